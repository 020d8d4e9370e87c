#include "cli/operands.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/address.h"
#include "format/registry.h"

/* A link to a folder is not followed, since it could lead in a circle. */
static bool is_real_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool add_folder(const char *folder, struct texts *addresses, struct error *error);

static bool add_entry(const char *path, struct texts *addresses, struct error *error)
{
    const struct format *project = format_of_project(path);
    if (project) {
        /* Otherwise the project's levels are files, which the search finds by itself. */
        return !project->has_members || address_list(path, addresses, error);
    }
    if (!address_seems_level(path)) {
        return !is_real_folder(path) || add_folder(path, addresses, error);
    }
    /* The pictures among levels are nearly always their art. */
    const struct format *format = format_for_name(path, NULL);
    if (!format || !format->is_image) {
        texts_add(addresses, path);
    }
    return true;
}

static bool add_folder(const char *folder, struct texts *addresses, struct error *error)
{
    struct texts names = {0};
    bool ok = file_list(folder, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        ok = names.items[i][0] == '.' || add_entry(path, addresses, error);
        free(path);
    }
    texts_clear(&names);
    return ok;
}

bool operand_expand(const char *operand, struct texts *addresses, struct error *error)
{
    const struct format *project = format_of_project(operand);
    if (project && project->has_members) {
        return address_list(operand, addresses, error);
    }
    if (text_equal(operand, "-") || !file_is_folder(operand) || address_seems_level(operand)) {
        texts_add(addresses, operand);
        return true;
    }
    const size_t before = addresses->count;
    if (!add_folder(operand, addresses, error)) {
        return false;
    }
    if (addresses->count == before) {
        error_set(error, "this folder holds no level");
        return error_in_file(error, operand);
    }
    return true;
}

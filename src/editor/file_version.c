#include "editor/file_version.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/table.h"
#include "format/address.h"

static uint64_t version_of_file(const char *address)
{
    char *path = address_path(address);
    struct stat status;
    const bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    free(path);
    if (!is_file) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec};
    return hash_bytes(0, facts, sizeof facts) | 1;
}

/* Covers both the file that lists the member and any file that it has of its own. */
static uint64_t version_of_member(const char *address, const struct format *format)
{
    char *path = address_path(address);
    char *own = format->file_of_member(path, address_member(address));
    const uint64_t version = version_of_file(address) + (own ? version_of_file(own) : 0);
    free(own);
    free(path);
    return version;
}

uint64_t file_version_of(const char *path, const struct format *format)
{
    if (format && format->file_of_member && address_member(path)) {
        return version_of_member(path, format);
    }
    if (!format || !format->folder_marker) {
        return version_of_file(path);
    }
    char *folder = file_is_folder(path) || !file_exists(path) ? text_copy(path) : path_folder(path);
    struct texts names = {0};
    struct error ignored; /* a folder that is not there has no version */
    uint64_t version = 0;
    file_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        char *file = path_join(folder, names.items[i]);
        version += names.items[i][0] == '.' ? 0 : version_of_file(file);
        free(file);
    }
    texts_clear(&names);
    free(folder);
    return version;
}

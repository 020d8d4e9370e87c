#include "format/tmx/project.h"

#include <dirent.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "syntax/json/json.h"

/* How many folders may lie between a project and a map. */
enum { MOST_DEPTH = 12 };

/*
 * The path of the folder's first project by name, or NULL. The caller frees it. Every load searches
 * all the folders above its map, so their names are not copied and sorted as file_list would.
 */
static char *project_in(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return NULL;
    }
    struct texts names = {0};
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (text_equal_nocase(path_extension(entry->d_name), "tiled-project")) {
            texts_add(&names, entry->d_name);
        }
    }
    closedir(listing);
    texts_sort(&names);
    char *path = names.count > 0 ? path_join(folder, names.items[0]) : NULL;
    texts_clear(&names);
    return path;
}

char *project_find(const char *start)
{
    char *folder = text_copy(start);
    char *path = project_in(folder);
    for (int depth = 0; !path && depth < MOST_DEPTH && !text_equal(folder, "/"); depth++) {
        char *above = path_folder(folder);
        free(folder);
        folder = above;
        path = project_in(folder);
    }
    free(folder);
    return path;
}

/* Takes a list of definitions, and returns those that have a name as a map. */
static struct value index_by_name(struct value list)
{
    struct value map = value_map();
    for (size_t i = 0; list.type == VALUE_LIST && i < list.count; i++) {
        const char *name = value_as_text(map_get(&list.items[i], "name"), "");
        if (*name) {
            map_set(&map, name, value_take(&list.items[i]));
        }
    }
    value_clear(&list);
    return map;
}

static void index_members(struct value *type, const char *folder)
{
    struct value *members = map_set(type, "members", index_by_name(map_take(type, "members")));
    for (size_t i = 0; i < members->count; i++) {
        struct value *member = &members->members[i].value;
        const char *spelling = value_as_text(map_get(member, "value"), "");
        if (*spelling && text_equal(value_as_text(map_get(member, "type"), NULL), "file")) {
            char *absolute = path_resolve(folder, spelling);
            map_set(member, "value", value_path(absolute, spelling));
            free(absolute);
        }
    }
}

static bool load_types(const char *path, struct value *types, struct error *error)
{
    struct buffer bytes = {0};
    struct value project = {0};
    const bool ok = file_read_at_most(path, LIMIT_JSON_BYTES, &bytes, error) &&
                    json_read(buffer_text(&bytes), bytes.size, &project, error) &&
                    (project.type == VALUE_MAP || error_at(error, 1, 1, "expected an object"));
    if (ok) {
        char *folder = path_folder(path);
        *types = index_by_name(map_take(&project, "propertyTypes"));
        for (size_t i = 0; i < types->count; i++) {
            index_members(&types->members[i].value, folder);
        }
        free(folder);
    }
    buffer_clear(&bytes);
    value_clear(&project);
    return ok || error_in_file(error, path);
}

struct value project_load_types(const char *path, struct report *report)
{
    struct value types = {0};
    struct error error;
    if (path && !load_types(path, &types, &error)) {
        report_failure(report, "opened without the classes and enums of its project", &error);
    }
    return types;
}

struct value project_read_types(const char *folder, struct report *report)
{
    char *path = project_find(folder);
    struct value types = project_load_types(path, report);
    free(path);
    return types;
}

const struct value *project_member(const struct value *types, const char *class_name,
                                   const char *member)
{
    return class_name ? map_get(map_get(map_get(types, class_name), "members"), member) : NULL;
}

const char *project_custom_type(const struct value *member)
{
    return value_as_text(map_get(member, "propertyType"), NULL);
}

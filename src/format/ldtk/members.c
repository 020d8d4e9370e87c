#include "format/ldtk/members.h"

#include <ctype.h>

#include "base/file.h"
#include "base/path.h"
#include "format/ldtk/identity.h"
#include "format/ldtk/output.h"
#include "format/ldtk/read.h"
#include "format/ldtk/refresh.h"
#include "format/ldtk/store.h"

enum { GAP_BETWEEN_LEVELS = 32 };

static bool check_identifier(const char *name, struct error *error)
{
    bool is_valid = *name && !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++) {
        is_valid = is_valid && (isalnum((unsigned char)*at) || *at == '_');
    }
    return is_valid ||
           error_set(
               error,
               "'%s' cannot name a level: use letters, digits and underscores, and no digit first",
               name);
}

static struct value *world_for(struct ldtk_project *project, const struct level *level)
{
    const struct value *worlds = tree_list(&project->file.root, "worlds");
    struct value *named = tree_find(&project->file.root, "worlds", "identifier",
                                    map_get(&level->fields, LDTK_WORLD_FIELD));
    if (worlds->count == 0) {
        return &project->file.root;
    }
    return named ? named : worlds->items;
}

/* Before LDtk 1.0, a linear world stored the places of its levels too. */
static void place_beside_others(const struct ldtk_project *project, const struct value *world,
                                struct value *summary)
{
    const bool on_grid = tree_says(world, "worldLayout", "GridVania");
    const bool goes_below = tree_says(world, "worldLayout", "LinearVertical");
    const char *along = goes_below ? "worldY" : "worldX";
    const int32_t step = on_grid ? MAX(tree_int(world, "worldGridWidth", 1), 1) : 1;
    int32_t end = 0;
    if (ldtk_world_is_linear(world) && ldtk_project_since(project, 1, 0)) {
        return;
    }
    FOR_ITEMS(other, world, "levels")
    {
        const int32_t edge = tree_int(other, along, 0) +
                             tree_int(other, goes_below ? "pxHei" : "pxWid", 0) +
                             (on_grid ? 0 : GAP_BETWEEN_LEVELS);
        end = MAX(end, edge);
    }
    map_set(summary, along, value_int((end + step - 1) / step * step));
    map_set(summary, goes_below ? "worldX" : "worldY", value_int(0));
}

/* Fails if that would replace another file, which the project need not list. */
static bool name_own_file(const struct ldtk_project *project, const struct ldtk_level *entry,
                          struct error *error)
{
    char *file_name = text_format("%s.ldtkl", tree_text(entry->summary, "identifier"));
    map_set(entry->summary, "externalRelPath",
            ldtk_own_file_spelling(project->file.path, file_name));
    char *old_path = entry->own_file->path;
    char *path = ldtk_level_path(project, entry);
    /* Where letter case does not count, the new name may be that of the old file. */
    const bool is_free = !file_exists(path) || (old_path && file_same(old_path, path));
    entry->own_file->path = path;
    free(old_path);
    free(file_name);
    return is_free || error_set(error, "%s exists", path);
}

static bool give_own_file(const struct ldtk_project *project, struct ldtk_level *entry,
                          struct error *error)
{
    struct ldtk_file *own_file = memory_new(1, sizeof *own_file);
    if (map_get(&project->file.root, "__header__")) {
        map_add(&own_file->root, "__header__", tree_copy(&project->file.root, "__header__"));
    }
    for (size_t i = 0; i < entry->summary->count; i++) {
        map_add(&own_file->root, entry->summary->members[i].key,
                value_copy(&entry->summary->members[i].value));
    }
    map_set(entry->summary, "layerInstances", (struct value){0});
    entry->own_file = own_file;
    return name_own_file(project, entry, error);
}

struct ldtk_level *ldtk_add_level(struct ldtk_project *project, const char *name,
                                  const struct level *level, struct error *error)
{
    struct value *root = &project->file.root;
    struct value *world = world_for(project, level);
    if (!check_identifier(name, error)) {
        return NULL;
    }
    if (!value_is(map_get(world, "levels"), VALUE_LIST)) {
        error_set(error, "expected a list of \"levels\"");
        return NULL;
    }
    struct value summary = tree_from_json(
        "{\"identifier\":0,\"iid\":0,\"uid\":0,\"worldX\":-1,\"worldY\":-1,\"worldDepth\":0,"
        "\"pxWid\":0,\"pxHei\":0,\"__bgColor\":0,\"bgColor\":null,\"useAutoIdentifier\":false,"
        "\"bgRelPath\":null,\"bgPos\":null,\"bgPivotX\":0.5,\"bgPivotY\":0.5,"
        "\"__smartColor\":0,\"__bgPos\":null,\"externalRelPath\":null,\"fieldInstances\":null,"
        "\"layerInstances\":[],\"__neighbours\":[]}");
    const int32_t uid = tree_int(root, "nextUid", 0);
    map_set(&summary, "identifier", value_text(name));
    map_set(&summary, "iid", ldtk_unique_iid());
    map_set(&summary, "uid", value_int(uid));
    tree_update(root, "nextUid", value_int(uid + 1));
    place_beside_others(project, world, &summary);
    list_add(map_find(world, "levels"), summary);
    ldtk_project_relist(project);
    struct ldtk_level *entry = ldtk_level_named(project, name);
    if (tree_flag(root, "externalLevels") && !give_own_file(project, entry, error)) {
        return NULL;
    }
    return entry;
}

/* Stores a project that was read from `path`, and deletes `obsolete`, which may be NULL. */
static bool store_project(const struct ldtk_project *project, const char *path,
                          const char *obsolete, struct error *error)
{
    const struct format_options options = {0};
    struct output output = {.path = path, .options = &options};
    bool ok = ldtk_output_files(project, &project->file, false, &output, error);
    if (ok && obsolete && ldtk_is_level_file(obsolete)) {
        output_add_companion(&output, obsolete);
    }
    ok = ok && ldtk_store(&output, error);
    output_clear(&output);
    return ok;
}

/* The caller clears `project`, even if this gives NULL. */
static struct ldtk_level *open_member(const char *path, const char *name,
                                      struct ldtk_project *project, struct error *error)
{
    return ldtk_project_read(path, NULL, NULL, project, error)
               ? ldtk_level_require(project, name, error)
               : NULL;
}

bool ldtk_take_level_out(struct ldtk_project *project, const struct ldtk_level *entry,
                         struct error *error)
{
    struct value *levels = map_find(entry->world, "levels");
    const size_t position = (size_t)(entry->summary - levels->items);
    if (levels->count == 1) {
        return error_set(error, "a world must keep at least one level");
    }
    value_clear(entry->summary);
    levels->count--;
    memmove(entry->summary, entry->summary + 1, (levels->count - position) * sizeof *levels->items);
    ldtk_project_relist(project);
    return true;
}

bool ldtk_remove_level(const char *path, const char *name, struct report *report,
                       struct error *error)
{
    struct ldtk_project project;
    const struct ldtk_level *entry = open_member(path, name, &project, error);
    char *own_file = entry ? ldtk_level_path(&project, entry) : NULL;
    const bool ok = entry && ldtk_take_level_out(&project, entry, error) &&
                    ldtk_refresh_project(&project, true, report, error) &&
                    store_project(&project, path, own_file, error);
    free(own_file);
    ldtk_project_clear(&project);
    return ok || error_in_file(error, path);
}

static bool rename_and_store(struct ldtk_project *project, struct ldtk_level *entry,
                             const char *name, struct error *error)
{
    struct value *body = ldtk_level_body(entry);
    map_set(body, "identifier", value_text(name));
    tree_update(body, "useAutoIdentifier", value_bool(false)); /* or LDtk would rename it back */
    if (!entry->own_file) {
        return store_project(project, project->file.path, NULL, error);
    }
    char *old_file = text_copy(entry->own_file->path);
    ldtk_refresh_summary(entry);
    bool ok = name_own_file(project, entry, error);
    const bool stays = file_same(old_file, entry->own_file->path);
    ok = ok && store_project(project, project->file.path, stays ? NULL : old_file, error);
    free(old_file);
    return ok;
}

bool ldtk_rename_level(const char *path, const char *name, const char *new_name,
                       struct error *error)
{
    struct ldtk_project project;
    struct ldtk_level *entry = open_member(path, name, &project, error);
    const bool ok = entry && check_identifier(new_name, error) &&
                    (!ldtk_level_named(&project, new_name) ||
                     error_set(error, "a level is already named %s", new_name)) &&
                    ldtk_level_load(&project, entry, error) &&
                    rename_and_store(&project, entry, new_name, error);
    ldtk_project_clear(&project);
    return ok || error_in_file(error, path);
}

#include "format/ldtk/members.h"

#include <ctype.h>

#include "base/path.h"
#include "format/ldtk/identity.h"
#include "format/ldtk/output.h"
#include "format/ldtk/read.h"
#include "format/ldtk/refresh.h"
#include "format/ldtk/store.h"

enum { GAP_BETWEEN_LEVELS = 32 };

static bool is_identifier(const char *name)
{
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_') {
            return false;
        }
    }
    return *name && !isdigit((unsigned char)*name);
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

static void place_beside_others(const struct value *world, struct value *summary)
{
    const bool on_grid = tree_says(world, "worldLayout", "GridVania");
    const int32_t step = on_grid ? MAX(tree_int(world, "worldGridWidth", 1), 1) : 1;
    int32_t right = 0;
    if (ldtk_world_is_linear(world)) {
        return;
    }
    FOR_ITEMS(other, world, "levels")
    {
        const int32_t edge = tree_int(other, "worldX", 0) + tree_int(other, "pxWid", 0) +
                             (on_grid ? 0 : GAP_BETWEEN_LEVELS);
        right = MAX(right, edge);
    }
    map_set(summary, "worldX", value_int((right + step - 1) / step * step));
    map_set(summary, "worldY", value_int(0));
}

static void give_own_file(const struct ldtk_project *project, struct ldtk_level *entry)
{
    struct ldtk_file *own_file = memory_new(1, sizeof *own_file);
    if (map_get(&project->file.root, "__header__")) {
        map_add(&own_file->root, "__header__", tree_copy(&project->file.root, "__header__"));
    }
    for (size_t i = 0; i < entry->summary->count; i++) {
        map_add(&own_file->root, entry->summary->members[i].key,
                value_copy(&entry->summary->members[i].value));
    }
    char *file_name = text_format("%s.ldtkl", tree_text(entry->summary, "identifier"));
    map_set(entry->summary, "externalRelPath",
            ldtk_own_file_spelling(project->file.path, file_name));
    map_set(entry->summary, "layerInstances", (struct value){0});
    free(file_name);
    own_file->path = ldtk_level_path(project, entry);
    entry->own_file = own_file;
}

struct ldtk_level *ldtk_add_level(struct ldtk_project *project, const char *name,
                                  const struct level *level, struct error *error)
{
    struct value *root = &project->file.root;
    struct value *world = world_for(project, level);
    if (!is_identifier(name)) {
        error_set(
            error,
            "'%s' cannot name a level: use letters, digits and underscores, and no digit first",
            name);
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
    map_set(&summary, "iid", ldtk_new_iid(tree_text(root, "iid"), name));
    map_set(&summary, "uid", value_int(uid));
    tree_update(root, "nextUid", value_int(uid + 1));
    place_beside_others(world, &summary);
    list_add(map_find(world, "levels"), summary);
    ldtk_project_relist(project);
    struct ldtk_level *entry = ldtk_level_named(project, name);
    if (tree_flag(root, "externalLevels")) {
        give_own_file(project, entry);
    }
    return entry;
}

/* Returns the path of the level's own file, which the caller frees, or NULL. */
static char *take_level_out(struct ldtk_project *project, const struct ldtk_level *entry)
{
    char *own_file = ldtk_level_path(project, entry);
    struct value *levels = map_find(entry->world, "levels");
    const size_t position = (size_t)(entry->summary - levels->items);
    value_clear(entry->summary);
    levels->count--;
    memmove(entry->summary, entry->summary + 1, (levels->count - position) * sizeof *levels->items);
    ldtk_project_relist(project);
    return own_file;
}

bool ldtk_remove_level(const char *path, const char *name, struct report *report,
                       struct error *error)
{
    const struct format_options options = {0};
    struct output output = {.path = path, .options = &options, .report = report};
    struct ldtk_project project;
    const struct ldtk_level *entry = ldtk_project_read(path, NULL, NULL, &project, error)
                                         ? ldtk_level_require(&project, name, error)
                                         : NULL;
    bool ok = entry && (tree_list(entry->world, "levels")->count > 1 ||
                        error_set(error, "a world must keep at least one level"));
    char *own_file = ok ? take_level_out(&project, entry) : NULL;
    ok = ok && ldtk_refresh_project(&project, true, report, error) &&
         ldtk_output_files(&project, &project.file, false, &output, error);
    if (ok && own_file && ldtk_is_level_file(own_file)) {
        output_add_companion(&output, own_file);
    }
    ok = ok && ldtk_store(&output, error);
    free(own_file);
    output_clear(&output);
    ldtk_project_clear(&project);
    return ok || error_in_file(error, path);
}

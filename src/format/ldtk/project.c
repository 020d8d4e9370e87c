#include "format/ldtk/project.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/table.h"
#include "format/ldtk/store.h"

enum { GAP_IN_LINEAR_WORLD = 48 };

bool ldtk_file_read(const char *path, const struct buffer *bytes, struct ldtk_file *out,
                    struct error *error)
{
    *out = (struct ldtk_file){.path = text_copy(path)};
    if (bytes) {
        buffer_add(&out->text, buffer_text(bytes), bytes->size);
    } else if (!file_read_at_most(path, LIMIT_JSON_BYTES, &out->text, error)) {
        return false;
    }
    if (ldtk_check_not_interrupted(&out->text, error)) {
        out->json = json_parse(&out->text, error);
    }
    out->root = json_to_value(out->json);
    return out->json || error_in_file(error, path);
}

void ldtk_file_clear(struct ldtk_file *file)
{
    free(file->path);
    free(file->json);
    buffer_clear(&file->text);
    value_clear(&file->root);
    *file = (struct ldtk_file){0};
}

/*
 * Returns whether `wanted` lies within `value`. If so, `*start` becomes the nearest known offset.
 */
static bool find_offset_of_value(const struct json *node, const struct value *value,
                                 const struct value *wanted, size_t *start)
{
    bool found = value == wanted;
    const struct json *child = json_first(node);
    for (size_t i = 0; !found && child && i < value->count; child = json_after(child), i++) {
        const bool is_map = value->type == VALUE_MAP;
        found = find_offset_of_value(child, is_map ? &value->members[i].value : &value->items[i],
                                     wanted, start);
    }
    if (found && *start == 0) {
        *start = json_span(node).start;
    }
    return found;
}

bool ldtk_file_blame(const struct ldtk_file *file, const struct value *value, struct error *error)
{
    size_t start = 0;
    if (find_offset_of_value(file->json, &file->root, value, &start)) {
        error_add_position(error, file->text.bytes, file->text.bytes + start);
    }
    return error_in_file(error, file->path);
}

static void list_world(struct ldtk_project *project, struct value *world)
{
    FOR_ITEMS(summary, world, "levels")
    {
        *ARRAY_PUSH(project->levels, project->level_count) = (struct ldtk_level){world, summary};
    }
}

static void free_levels(struct ldtk_level *levels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (levels[i].own_file) {
            ldtk_file_clear(levels[i].own_file);
            free(levels[i].own_file);
        }
    }
    free(levels);
}

void ldtk_project_relist(struct ldtk_project *project)
{
    struct ldtk_level *old = project->levels;
    const size_t old_count = project->level_count;
    project->levels = NULL;
    project->level_count = 0;
    project->defs = map_get(&project->file.root, "defs");
    list_world(project, &project->file.root);
    FOR_ITEMS(world, &project->file.root, "worlds")
    {
        list_world(project, world);
    }
    for (size_t i = 0; i < old_count; i++) {
        struct ldtk_level *same =
            old[i].own_file
                ? ldtk_level_named(project, tree_text(&old[i].own_file->root, "identifier"))
                : NULL;
        if (same && !same->own_file) {
            same->own_file = old[i].own_file;
            old[i].own_file = NULL;
        }
    }
    free_levels(old, old_count);
}

static bool check_level_names(const struct ldtk_project *project, struct error *error)
{
    struct table names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < project->level_count; i++) {
        const struct value *summary = project->levels[i].summary;
        const char *name = tree_text(summary, "identifier");
        if (*name == '\0' || strchr(name, '/') || table_get(&names, tree_hash_text(name))) {
            error_set(error, "a level needs an \"identifier\" of its own, without a slash");
            ok = ldtk_file_blame(&project->file, summary, error);
        }
        table_set(&names, tree_hash_text(name), 1);
    }
    table_clear(&names);
    return ok;
}

bool ldtk_project_read(const char *path, const struct buffer *bytes, const char *folder,
                       struct ldtk_project *out, struct error *error)
{
    *out = (struct ldtk_project){.folder = folder ? text_copy(folder) : file_real_folder(path)};
    if (!ldtk_file_read(path, bytes, &out->file, error)) {
        return false;
    }
    ldtk_project_relist(out);
    if (!value_is(map_get(out->defs, "layers"), VALUE_LIST)) {
        error_set(error, "not an LDtk project: expected \"defs\", with a list of \"layers\"");
        return ldtk_file_blame(&out->file, out->defs ? out->defs : &out->file.root, error);
    }
    return check_level_names(out, error);
}

bool ldtk_read_project_above(const char *path, struct ldtk_project *out, struct error *error)
{
    char *folder = file_real_folder(path);
    char *project = text_format("%s.ldtk", folder);
    *out = (struct ldtk_project){0};
    const bool ok =
        file_exists(project)
            ? ldtk_project_read(project, NULL, NULL, out, error)
            : error_set(error, "this is a level of an LDtk project, but %s is missing", project);
    free(project);
    free(folder);
    return ok;
}

struct ldtk_level *ldtk_read_project_of(const char *path, struct ldtk_project *out,
                                        struct error *error)
{
    const bool ok = ldtk_read_project_above(path, out, error);
    struct ldtk_level *found = NULL;
    for (size_t i = 0; ok && !found && i < out->level_count; i++) {
        char *own_file = ldtk_level_path(out, &out->levels[i]);
        found =
            own_file && text_equal(path_name(own_file), path_name(path)) ? &out->levels[i] : NULL;
        free(own_file);
    }
    if (ok && !found) {
        error_set(error, "no level of %s is kept in this file", out->file.path);
    }
    return found;
}

void ldtk_project_clear(struct ldtk_project *project)
{
    free_levels(project->levels, project->level_count);
    ldtk_file_clear(&project->file);
    free(project->folder);
    *project = (struct ldtk_project){0};
}

struct ldtk_level *ldtk_level_named(const struct ldtk_project *project, const char *name)
{
    for (size_t i = 0; i < project->level_count; i++) {
        if (tree_says(project->levels[i].summary, "identifier", name)) {
            return &project->levels[i];
        }
    }
    return NULL;
}

struct ldtk_level *ldtk_level_require(const struct ldtk_project *project, const char *name,
                                      struct error *error)
{
    struct ldtk_level *level = ldtk_level_named(project, name);
    if (level || (!name && project->level_count == 1)) {
        return level ? level : project->levels;
    }
    if (project->level_count == 0) {
        error_set(error, "the project has no levels");
    } else if (!name) {
        error_set(error,
                  "the project has %zu levels; name one, as %s#%s ('wowed levels' lists them)",
                  project->level_count, path_name(project->file.path),
                  tree_text(project->levels->summary, "identifier"));
    } else {
        struct suggestion nearest = suggestion_for(name);
        for (size_t i = 0; i < project->level_count; i++) {
            suggestion_offer(&nearest, tree_text(project->levels[i].summary, "identifier"));
        }
        error_set(error, "no level is named '%s'%s", name, nearest.hint);
    }
    return NULL;
}

char *ldtk_level_path(const struct ldtk_project *project, const struct ldtk_level *level)
{
    const char *spelling = tree_text(level->summary, "externalRelPath");
    const bool is_external = *spelling && !tree_get(level->summary, "layerInstances");
    return is_external ? path_resolve(project->folder, spelling) : NULL;
}

bool ldtk_level_parse(struct ldtk_level *level, const char *path, const struct buffer *bytes,
                      struct error *error)
{
    level->own_file = memory_new(1, sizeof *level->own_file);
    return ldtk_file_read(path, bytes, level->own_file, error);
}

bool ldtk_level_load(const struct ldtk_project *project, struct ldtk_level *level,
                     struct error *error)
{
    char *path = level->own_file ? NULL : ldtk_level_path(project, level);
    if (!path) {
        return true;
    }
    bool ok = ldtk_level_parse(level, path, NULL, error);
    const char *name = tree_text(level->summary, "identifier");
    if (ok && !tree_says(&level->own_file->root, "identifier", name)) {
        error_set(error, "the project expects the level %s in this file", name);
        ok = ldtk_file_blame(level->own_file, map_get(&level->own_file->root, "identifier"), error);
    }
    free(path);
    return ok;
}

bool ldtk_project_load_levels(struct ldtk_project *project, struct error *error)
{
    for (size_t i = 0; i < project->level_count; i++) {
        if (!ldtk_level_load(project, &project->levels[i], error)) {
            return false;
        }
    }
    return true;
}

struct value *ldtk_level_body(const struct ldtk_level *level)
{
    return level->own_file ? &level->own_file->root : level->summary;
}

bool ldtk_project_since(const struct ldtk_project *project, int major, int minor)
{
    const char *at = tree_text(&project->file.root, "jsonVersion");
    int64_t own_major;
    int64_t own_minor;
    if (!number_scan_int(&at, &own_major) || *at++ != '.' || !number_scan_int(&at, &own_minor)) {
        return true;
    }
    return own_major > major || (own_major == major && own_minor >= minor);
}

bool ldtk_world_is_linear(const struct value *world)
{
    return text_starts_with(tree_text(world, "worldLayout"), "Linear");
}

struct box ldtk_level_box(const struct ldtk_project *project, const struct ldtk_level *level)
{
    const struct value *own = level->summary;
    struct point corner = {tree_int(own, "worldX", 0), tree_int(own, "worldY", 0)};
    if (ldtk_world_is_linear(level->world)) {
        const bool across = tree_says(level->world, "worldLayout", "LinearHorizontal");
        double along = 0;
        for (const struct ldtk_level *other = project->levels; other < level; other++) {
            if (other->world == level->world) {
                along += tree_int(other->summary, across ? "pxWid" : "pxHei", 0);
                along += GAP_IN_LINEAR_WORLD;
            }
        }
        corner = across ? (struct point){along, 0} : (struct point){0, along};
    }
    return (struct box){corner.x, corner.y, corner.x + tree_int(own, "pxWid", 0),
                        corner.y + tree_int(own, "pxHei", 0)};
}

struct value ldtk_own_file_spelling(const char *project_path, const char *file_name)
{
    struct buffer spelling = {0};
    char *stem = path_stem(project_path);
    buffer_printf(&spelling, "%s/%s", stem, file_name);
    free(stem);
    return value_take_text(&spelling);
}

/* Respells every path to an image for a project that moves from one folder to another. */
static void move_paths(struct value *value, const char *from, const char *to)
{
    for (size_t i = 0; value->type == VALUE_LIST && i < value->count; i++) {
        move_paths(&value->items[i], from, to);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        struct member *member = &value->members[i];
        if (member->value.type == VALUE_TEXT &&
            text_lists("relPath __tilesetRelPath bgRelPath", member->key)) {
            char *absolute = path_resolve(from, member->value.bytes);
            char *spelling = path_spell(absolute, member->value.bytes, to);
            tree_update(value, member->key, value_text(spelling));
            free(spelling);
            free(absolute);
        }
        move_paths(&member->value, from, to);
    }
}

void ldtk_project_move(struct ldtk_project *project, const char *path, const char *folder)
{
    char *old_folder = project->folder;
    project->folder = text_copy(folder);
    if (!text_equal(path, "-")) {
        text_replace(&project->file.path, path);
    }
    move_paths(&project->file.root, old_folder, project->folder);
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_level *level = &project->levels[i];
        if (level->own_file) {
            move_paths(&level->own_file->root, old_folder, project->folder);
            map_set(level->summary, "externalRelPath",
                    ldtk_own_file_spelling(project->file.path, path_name(level->own_file->path)));
            free(level->own_file->path);
            level->own_file->path = ldtk_level_path(project, level);
        }
    }
    free(old_folder);
}

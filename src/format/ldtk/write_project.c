/* Saving, adding and removing a level, and gathering the files that this changes. */
#include <ctype.h>

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "format/ldtk/auto_layers.h"
#include "format/ldtk/helpers.h"
#include "format/ldtk/identity.h"
#include "format/ldtk/layout.h"
#include "format/ldtk/read.h"
#include "format/ldtk/store.h"
#include "format/ldtk/write.h"
#include "model/residue.h"

enum { GAP_BETWEEN_LEVELS = 32 };

void ldtk_file_write(const struct ldtk_project *project, const struct ldtk_file *file,
                     struct buffer *out)
{
    ldtk_layout_write(&file->root, file->json, &file->text,
                      tree_flag(&project->file.root, "minifyJson"), out);
}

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

/* Where a level's own file goes, from the project's folder. */
static struct value part_spelling(const char *project_path, const char *file_name)
{
    struct buffer spelling = {0};
    char *stem = path_stem(project_path);
    buffer_printf(&spelling, "%s/%s", stem, file_name);
    free(stem);
    return value_take_text(&spelling);
}

static void give_own_file(const struct ldtk_project *project, struct ldtk_level *entry)
{
    struct ldtk_file *part = memory_new(1, sizeof *part);
    if (map_get(&project->file.root, "__header__")) {
        map_add(&part->root, "__header__", tree_copy(&project->file.root, "__header__"));
    }
    for (size_t i = 0; i < entry->summary->count; i++) {
        map_add(&part->root, entry->summary->members[i].key,
                value_copy(&entry->summary->members[i].value));
    }
    char *file_name = text_format("%s.ldtkl", tree_text(entry->summary, "identifier"));
    map_set(entry->summary, "externalRelPath", part_spelling(project->file.path, file_name));
    map_set(entry->summary, "layerInstances", (struct value){0});
    free(file_name);
    part->path = ldtk_level_path(project, entry);
    entry->part = part;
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
        "\"pxWid\":0,"
        "\"pxHei\":0,\"__bgColor\":0,\"bgColor\":null,\"useAutoIdentifier\":false,\"bgRelPath\":"
        "null,"
        "\"bgPos\":null,\"bgPivotX\":0.5,\"bgPivotY\":0.5,\"__smartColor\":0,\"__bgPos\":null,"
        "\"externalRelPath\":null,\"fieldInstances\":null,\"layerInstances\":[],\"__neighbours\":[]"
        "}");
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

/* Makes the project a copy of itself that lives at the output's path, with level files of its own.
 */
static void move_project(struct ldtk_project *project, const struct output *output)
{
    char *old_folder = project->folder;
    project->folder = text_copy(output->folder);
    if (!text_equal(output->path, "-")) {
        text_replace(&project->file.path, output->path);
    }
    move_paths(&project->file.root, old_folder, project->folder);
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_level *level = &project->levels[i];
        if (level->part) {
            move_paths(&level->part->root, old_folder, project->folder);
            map_set(level->summary, "externalRelPath",
                    part_spelling(project->file.path, path_name(level->part->path)));
            free(level->part->path);
            level->part->path = ldtk_level_path(project, level);
        }
    }
    free(old_folder);
}

static bool differ_in(const struct value *a, const struct value *b, const char *key)
{
    const struct value *one = map_get(a, key);
    const struct value *other = map_get(b, key);
    return one && other ? !value_equal(one, other) : one != other;
}

static bool position_or_size_differs(const struct value *a, const struct value *b)
{
    return differ_in(a, b, "worldX") || differ_in(a, b, "worldY") ||
           differ_in(a, b, "worldDepth") || differ_in(a, b, "pxWid") || differ_in(a, b, "pxHei");
}

/* Whether other levels, or the table of contents, may be affected by the change. */
static bool differ_beyond_cells(const struct value *before, const struct value *body)
{
    FOR_ITEMS(instance, body, "layerInstances")
    {
        const struct value *old =
            tree_find(before, "layerInstances", "layerDefUid", map_get(instance, "layerDefUid"));
        if (differ_in(old, instance, "entityInstances")) {
            return true;
        }
    }
    return position_or_size_differs(before, body) || differ_in(before, body, "fieldInstances");
}

static bool refresh_project(struct ldtk_project *project, bool levels_moved, struct report *report,
                            struct error *error)
{
    if (!ldtk_project_load_levels(project, error)) {
        return false;
    }
    ldtk_refresh_references(project, report);
    ldtk_refresh_contents(project);
    if (levels_moved) {
        ldtk_refresh_neighbours(project);
    }
    return true;
}

static void note_what_only_ldtk_does(const struct value *root, struct report *report)
{
    const bool exports_images =
        tree_get(root, "imageExportMode") && !tree_says(root, "imageExportMode", "None");
    if (exports_images || tree_flag(root, "simplifiedExport") || tree_flag(root, "exportTiled")) {
        report_add(
            report, NOTE_INFO,
            "the files that LDtk exports from this project are out of date until LDtk saves it");
    }
}

static bool put_level(struct ldtk_project *project, struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error)
{
    struct value *body = ldtk_level_body(entry);
    struct value before = value_copy(body);
    bool ok = ldtk_write_level(project, entry, level, report, error);
    if (ok && !value_equal(&before, body)) {
        ldtk_refresh_level(project, entry);
        note_what_only_ldtk_does(&project->file.root, report);
        ok = ldtk_update_auto_tiles(project->defs, body, &before, error) &&
             (!differ_beyond_cells(&before, body) ||
              refresh_project(project, position_or_size_differs(&before, body), report, error));
    }
    value_clear(&before);
    return ok;
}

/* Adds the file to the output if it is the one that was named, or is new, or has changed. */
static bool add_file(const struct ldtk_project *project, const struct ldtk_file *file,
                     bool is_named, bool is_new, struct output *output, struct error *error)
{
    struct buffer bytes = {0};
    ldtk_file_write(project, file, &bytes);
    const bool changed = !text_equal(buffer_text(&bytes), buffer_text(&file->text));
    const bool fits = bytes.size <= LIMIT_JSON_BYTES;
    if (is_named) {
        /* The text that was parsed has lost any byte-order mark, which an untouched file keeps. */
        const struct buffer *kept =
            changed || output->existing.size == 0 ? &bytes : &output->existing;
        buffer_add(&output->bytes, kept->bytes, kept->size);
    } else if (changed || is_new) {
        buffer_add(output_add_companion(output, file->path), bytes.bytes, bytes.size);
    }
    buffer_clear(&bytes);
    return fits || error_set(error, "the file would pass the limit of %zu MiB for JSON",
                             LIMIT_JSON_BYTES / MEBI);
}

/* `named` is the file that the output's path stands for. */
static bool add_files(const struct ldtk_project *project, const struct ldtk_file *named,
                      bool are_new, struct output *output, struct error *error)
{
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_file *part = project->levels[i].part;
        if (part && !add_file(project, part, part == named, are_new, output, error)) {
            return false;
        }
    }
    if (output->companion_count > 0 && text_equal(output->path, "-")) {
        return error_set(error, "a project with separate level files cannot go through a pipe");
    }
    return add_file(project, &project->file, named == &project->file, are_new, output, error);
}

/* The project to write into: the one that is there, else a copy of the one that the level is from.
 */
static bool open_destination(const struct level *level, const struct output *output, char **name,
                             struct ldtk_project *project, struct error *error)
{
    const char *home = format_true_path(output->path, output->options);
    if (ldtk_is_level_file(home)) {
        struct ldtk_level *entry = ldtk_read_project_of(home, project, error);
        *name = entry ? text_copy(tree_text(entry->summary, "identifier")) : NULL;
        return entry != NULL;
    }
    *name = text_copy(output->member);
    if (output->existing.size > 0) {
        return ldtk_project_read(home, &output->existing, output->folder, project, error);
    }
    if (!ldtk_project_read(level->game->path, NULL, NULL, project, error) ||
        !ldtk_project_load_levels(project, error)) {
        return false;
    }
    move_project(project, output);
    return true;
}

static struct ldtk_level *choose_entry(struct ldtk_project *project, const char *name,
                                       const struct level *level, struct error *error)
{
    name =
        name ? name : value_as_text(residue_get(&level->residue, LDTK_STYLE, "identifier"), NULL);
    if (!name) {
        error_set(error, "name the level too, as %s#NAME", path_name(project->file.path));
        return NULL;
    }
    struct ldtk_level *entry = ldtk_level_named(project, name);
    if (!entry) {
        return ldtk_add_level(project, name, level, error);
    }
    return ldtk_level_load(project, entry, error) ? entry : NULL;
}

bool ldtk_write(const struct level *level, struct output *output, struct error *error)
{
    if (!level->game->deriver || !text_equal(level->game->name, LDTK_GAME)) {
        return error_set(error, "this level is of no LDtk project that can be found; convert it "
                                "with --game PROJECT.ldtk");
    }
    /* What a layer cannot hold is found by comparing it with the layer that was written. */
    struct level without_layers = *level;
    without_layers.layer_count = 0;
    output_report_foreign_residue(output, &without_layers, LDTK_CONTENT);
    struct ldtk_project project = {0};
    char *name = NULL;
    const bool to_level_file = ldtk_is_level_file(format_true_path(output->path, output->options));
    struct ldtk_level *entry = open_destination(level, output, &name, &project, error)
                                   ? choose_entry(&project, name, level, error)
                                   : NULL;
    const bool ok = entry && put_level(&project, entry, level, output->report, error) &&
                    add_files(&project, to_level_file ? entry->part : &project.file,
                              !to_level_file && output->existing.size == 0, output, error);
    ldtk_project_clear(&project);
    free(name);
    return ok;
}

/* Returns the path of the level's own file, which the caller frees, or NULL. */
static char *take_level_out(struct ldtk_project *project, const struct ldtk_level *entry)
{
    char *part = ldtk_level_path(project, entry);
    struct value *levels = map_find(entry->world, "levels");
    const size_t position = (size_t)(entry->summary - levels->items);
    value_clear(entry->summary);
    levels->count--;
    memmove(entry->summary, entry->summary + 1, (levels->count - position) * sizeof *levels->items);
    ldtk_project_relist(project);
    return part;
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
    char *part = ok ? take_level_out(&project, entry) : NULL;
    ok = ok && refresh_project(&project, true, report, error) &&
         add_files(&project, &project.file, false, &output, error);
    if (ok && part && ldtk_is_level_file(part)) {
        output_add_companion(&output, part);
    }
    ok = ok && ldtk_store(&output, error);
    free(part);
    output_clear(&output);
    ldtk_project_clear(&project);
    return ok || error_in_file(error, path);
}

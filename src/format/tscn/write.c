/* Saves by reading the scene's original text again, and editing it wherever the level differs. */
#include "base/file.h"
#include "base/path.h"
#include "format/tscn/nodes.h"
#include "format/tscn/scene.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

struct comparison {
    const struct level *level, *old_level;
    const struct grid *old;
};

static bool is_unchanged(void *context, struct cell cell, tile_id id)
{
    const struct comparison *both = context;
    const tile_id old = grid_get(both->old, cell);
    return old != TILE_EMPTY &&
           tile_equal(level_tile(both->level, id), level_tile(both->old_level, old));
}

static bool write_layers(struct scene *scene, const struct level *level, struct report *report,
                         struct error *error)
{
    if (level->layer_count != scene->level->layer_count) {
        return error_set(error, "layers cannot be added to a Godot scene or removed from it");
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        const struct layer *old = scene->level->layers[i];
        if (!text_equal(layer->name, old->name)) {
            return error_set(error, "the layers of a Godot scene cannot be renamed or reordered");
        }
        if (!layer_same_settings(layer, old)) {
            report_add(report, NOTE_LOSS, "the changed settings of layer '%s'", layer->name);
        }
        struct comparison both = {level, scene->level, &old->grid};
        if (i < scene->layer_count &&
            (layer->grid.count != old->grid.count ||
             !grid_visit(&layer->grid, BY_ROWS, is_unchanged, &both)) &&
            !scene_write_cells(level, layer, &scene->layers[i],
                               node_own_section(&scene->tree, scene->layers[i].node), error)) {
            return error_within(error, "layer %s", layer->name);
        }
    }
    return true;
}

/* Whether the output is a second file in the project of the scene that was read from `folder`. */
static bool is_copy_in_project(const struct level *level, const char *folder,
                               const struct output *output)
{
    const char *name = value_as_text(residue_get(&level->residue, SCENE_STYLE, "name"), NULL);
    if (!name || text_equal(output->path, "-")) {
        return false;
    }
    char *original = path_join(folder, name);
    char *project = scene_find_project(folder);
    char *new_project = scene_find_project(output->folder);
    const bool is_copy = project && new_project && file_same(project, new_project) &&
                         file_exists(original) &&
                         !file_same(original, format_true_path(output->path, output->options));
    free(new_project);
    free(project);
    free(original);
    return is_copy;
}

/* A projection counts as Tiled's residue, but one that the TileSets give is not lost. */
static void report_foreign_residue(struct output *output, const struct level *level,
                                   const struct scene *scene)
{
    struct level view = *level;
    if (projection_equal(&level->projection, &scene->level->projection)) {
        view.projection = (struct projection){0};
    }
    output_report_foreign_residue_only(output, &view, SCENE_CONTENT);
}

bool tscn_write(const struct level *level, struct output *output, struct error *error)
{
    const struct value *text = residue_get(&level->residue, SCENE_STYLE, "text");
    const char *folder = value_as_text(residue_get(&level->residue, SCENE_STYLE, "folder"), NULL);
    if (!value_is(text, VALUE_TEXT) || !folder) {
        return error_set(error,
                         "only a level that was read from a Godot scene can be saved as one");
    }
    struct scene scene = {.level = level_new(game_new(level->game->name))};
    scene.tree.files.alone =
        value_as_bool(residue_get(&level->residue, SCENE_STYLE, "alone"), false);
    const bool ok = scene_read(&scene, text->bytes, text->count, folder, error) &&
                    write_layers(&scene, level, output->report, error);
    if (ok) {
        scene_write_objects(&scene, level, output);
        report_foreign_residue(output, level, &scene);
        if (!residue_equal(&level->residue, &scene.level->residue)) {
            report_add(output->report, NOTE_LOSS,
                       "changes to the scene's other nodes and resources");
        }
        if (level->fields.count > 0 || level_has_edges(level) ||
            level->tilesets.count != scene.level->tilesets.count) {
            report_add(output->report, NOTE_LOSS,
                       "the level's own fields, edges or added tilesets");
        }
        if (is_copy_in_project(level, folder, output)) {
            /* Godot finds a scene by its uid before its path, so two must not share one. */
            section_set_attribute(scene.tree.file->text.first, "uid", NULL);
        }
        scene_text_write(&scene.tree.file->text, &output->bytes);
    }
    scene_clear(&scene);
    return ok;
}

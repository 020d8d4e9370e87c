/* Saving a level: which project it goes into, and what must then be refreshed there. */
#include "base/path.h"
#include "format/address.h"
#include "format/ldtk/auto_layers.h"
#include "format/ldtk/members.h"
#include "format/ldtk/output.h"
#include "format/ldtk/read.h"
#include "format/ldtk/refresh.h"
#include "format/ldtk/store.h"
#include "format/ldtk/write.h"
#include "model/residue.h"

static bool position_or_size_differs(const struct value *a, const struct value *b)
{
    return !tree_same_member(a, b, "worldX") || !tree_same_member(a, b, "worldY") ||
           !tree_same_member(a, b, "worldDepth") || !tree_same_member(a, b, "pxWid") ||
           !tree_same_member(a, b, "pxHei");
}

/* Whether other levels, or the table of contents, may be affected by the change. */
static bool differ_beyond_cells(const struct value *before, const struct value *body)
{
    FOR_ITEMS(instance, body, "layerInstances")
    {
        const struct value *old =
            tree_find(before, "layerInstances", "layerDefUid", map_get(instance, "layerDefUid"));
        if (!tree_same_member(old, instance, "entityInstances")) {
            return true;
        }
    }
    return position_or_size_differs(before, body) ||
           !tree_same_member(before, body, "fieldInstances");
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

/* Only a PNG can be measured, and `__bgPos` follows from the image's size. */
static void warn_of_stale_background(const struct ldtk_project *project, const struct value *before,
                                     const struct value *body, struct report *report)
{
    const bool resized =
        !tree_same_member(before, body, "pxWid") || !tree_same_member(before, body, "pxHei");
    const char *image = tree_text(body, "bgRelPath");
    if (resized && *image && !ldtk_measure_background(project, body, &(struct cell){0})) {
        report_add(
            report, NOTE_WARNING,
            "%s cannot be measured, so __bgPos is out of date until the level is edited in LDtk",
            image);
    }
}

/* Exchanges the auto tiles of the body's layers with the items of `held`, a list. */
static void swap_auto_tiles(struct value *body, struct value *held)
{
    const struct value *instances = tree_list(body, "layerInstances");
    for (size_t i = 0; i < held->count; i++) {
        struct value *tiles = map_find(&instances->items[i], "autoLayerTiles");
        if (tiles) {
            const struct value taken = *tiles;
            *tiles = held->items[i];
            held->items[i] = taken;
        }
    }
}

static bool put_level(struct ldtk_project *project, struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error)
{
    struct value *body = ldtk_level_body(entry);
    /* The auto tiles are most of a level, so they are set aside while it is copied and compared. */
    const size_t layers = tree_list(body, "layerInstances")->count;
    struct value held = {VALUE_LIST, .count = layers, .items = memory_new(layers, sizeof held)};
    swap_auto_tiles(body, &held);
    struct value before = value_copy(body);
    bool ok = ldtk_write_level(project, entry, level, report, error);
    const bool changed = ok && !value_equal(&before, body);
    swap_auto_tiles(body, &held);
    value_clear(&held);
    if (changed) {
        /* A duplicate takes its original's `__bgPos`, in case the image cannot be measured. */
        const struct ldtk_level *origin = ldtk_level_origin(project, level);
        const bool copies_background =
            origin && origin != entry && tree_same_member(origin->summary, body, "bgRelPath");
        if (copies_background) {
            tree_update(body, "__bgPos", tree_copy(origin->summary, "__bgPos"));
        }
        ldtk_refresh_level(project, entry);
        warn_of_stale_background(project, copies_background ? origin->summary : &before, body,
                                 report);
        note_what_only_ldtk_does(&project->file.root, report);
        ok =
            ldtk_update_auto_tiles(project->defs, body, &before, error) &&
            (!differ_beyond_cells(&before, body) ||
             ldtk_refresh_project(project, position_or_size_differs(&before, body), report, error));
    }
    value_clear(&before);
    return ok;
}

/* The project to write into: the one that is there, else a copy of the level's own. */
static bool open_destination(const struct level *level, const struct output *output, char **name,
                             struct ldtk_project *project, struct error *error)
{
    const char *home = format_true_path(output->path, output->options);
    if (ldtk_is_level_file(home)) {
        struct ldtk_level *entry = ldtk_read_project_of(home, project, error);
        *name = entry ? text_copy(tree_text(entry->summary, "identifier")) : NULL;
        if (!entry || output->existing.size == 0) {
            return entry != NULL;
        }
        const bool ok = ldtk_level_parse(entry, home, &output->existing, error);
        /* A merge may have left the file with the name from before a rename. */
        tree_update(ldtk_level_body(entry), "identifier", value_text(*name));
        return ok;
    }
    *name = text_copy(output->member);
    if (output->existing.size > 0) {
        char *path = address_path(home);
        const bool ok = ldtk_project_read(path, &output->existing, output->folder, project, error);
        free(path);
        return ok;
    }
    if (!ldtk_project_read(level->game->path, NULL, NULL, project, error) ||
        !ldtk_project_load_levels(project, error)) {
        return false;
    }
    ldtk_project_move(project, output->path, output->folder);
    return true;
}

/* The name of the level that this one was read from, which may have been renamed since; or NULL. */
static const char *name_as_read(const struct ldtk_project *project, const struct level *level)
{
    const struct ldtk_level *origin = ldtk_level_origin(project, level);
    return value_as_text(origin ? map_get(origin->summary, "identifier")
                                : residue_get(&level->residue, LDTK_STYLE, "identifier"),
                         NULL);
}

static struct ldtk_level *choose_entry(struct ldtk_project *project, const char *name,
                                       const struct level *level, struct error *error)
{
    name = name ? name : name_as_read(project, level);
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
                    ldtk_output_files(&project, to_level_file ? entry->own_file : &project.file,
                                      !to_level_file && output->existing.size == 0, output, error);
    ldtk_project_clear(&project);
    free(name);
    return ok;
}

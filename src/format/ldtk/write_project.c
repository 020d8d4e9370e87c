/* Saving a level: which project it goes into, and what must then be refreshed there. */
#include "base/path.h"
#include "format/ldtk/auto_layers.h"
#include "format/ldtk/members.h"
#include "format/ldtk/output.h"
#include "format/ldtk/read.h"
#include "format/ldtk/refresh.h"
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

static bool put_level(struct ldtk_project *project, struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error)
{
    struct value *body = ldtk_level_body(entry);
    struct value before = value_copy(body);
    bool ok = ldtk_write_level(project, entry, level, report, error);
    if (ok && !value_equal(&before, body)) {
        ldtk_refresh_level(project, entry);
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
    ldtk_project_move(project, output->path, output->folder);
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
                    ldtk_output_files(&project, to_level_file ? entry->own_file : &project.file,
                                      !to_level_file && output->existing.size == 0, output, error);
    ldtk_project_clear(&project);
    free(name);
    return ok;
}

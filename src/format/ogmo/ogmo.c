#include "format/ogmo/ogmo.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/game/game_file.h"
#include "format/ogmo/export.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/read.h"
#include "format/ogmo/search.h"
#include "format/ogmo/symbols.h"
#include "format/ogmo/write.h"
#include "syntax/json/json_tree.h"

/* The built-in game of levels that come without their project. */
static const char projectless_game[] = "ogmo";

static bool names_project(const char *path)
{
    return text_ends_with_nocase(path, ".ogmo");
}

/* Whether the export ids that Ogmo needs are known, from a project or from the level's style. */
static bool knows_export_ids(const struct level *level)
{
    return project_of(level->game) || lenient_flag(ogmo_style(&level->residue), "alone");
}

/* A .level opens even when the project that it names is gone. */
static bool lacks_project(const struct game *game)
{
    return game->path && names_project(game->path) && !project_of(game);
}

static bool is_native(const struct level *level)
{
    return knows_export_ids(level) || lacks_project(level->game) ||
           text_equal(level->game->name, projectless_game);
}

struct game *ogmo_read_game(const char *path, struct report *report, struct error *error)
{
    struct value json;
    char *absolute = path_absolute(path);
    struct game *game =
        project_load(path, &json, error) ? project_to_game(&json, absolute, report, error) : NULL;
    if (!game) {
        error_in_file(error, path);
    }
    value_clear(&json);
    free(absolute);
    return game;
}

static bool probe(const struct input *input)
{
    return !input->is_folder && (search_looks_like_ogmo(&input->bytes) ||
                                 (names_project(input->path) && input->bytes.size > 0));
}

static struct game *choose_game(const struct input *input, const struct json *json,
                                struct error *error)
{
    const struct format_options *options = input->options;
    if (options->game) {
        return game_load(options->game, NULL, input->report, error);
    }
    char *path = options->alone ? NULL : search_project(input, json);
    if (!path && !options->alone) {
        report_add(input->report, NOTE_WARNING,
                   "no .ogmo project found, so tile images and entity sizes are unknown; "
                   "--game names one");
    }
    struct game *game = path ? ogmo_read_game(path, input->report, error)
                             : game_load(projectless_game, NULL, input->report, error);
    free(path);
    return game;
}

static struct level *start_level_of(const struct json *json, const struct input *input,
                                    struct error *error)
{
    const char *home = input->options->home;
    char *path = path_join(input->folder, path_name(home ? home : input->path));
    struct value project = json_to_value(json);
    struct game *game = project_to_game(&project, path, input->report, error);
    value_clear(&project);
    free(path);
    return game ? level_new_default(game) : NULL;
}

static struct level *read_ogmo(struct input *input, struct error *error)
{
    struct json *json = json_parse(&input->bytes, error);
    if (!json) {
        return NULL;
    }
    struct level *level = NULL;
    if (names_project(input->path) ||
        (json_get(json, "levelPaths") && json_get(json, "entities"))) {
        level = start_level_of(json, input, error);
    } else {
        struct game *game = choose_game(input, json, error);
        level = game ? ogmo_read_level(json, game, input, error) : NULL;
    }
    free(json);
    return level;
}

/* A level finds its project only in its own folder or one above. */
static void warn_if_outside_project(const struct level *level, const struct output *output)
{
    if (!project_of(level->game) || !level->game->path || output->options->is_copy ||
        output->options->alone) {
        return;
    }
    char *home = file_real_folder(level->game->path);
    char *way = path_relative(output->folder, home);
    if (text_starts_with(way, "../")) {
        report_add(output->report, NOTE_WARNING,
                   "this is outside its project's folder, so opening it will need --game %s",
                   level->game->path);
    }
    free(way);
    free(home);
}

static bool write_ogmo(const struct level *level, struct output *output, struct error *error)
{
    if (names_project(format_true_path(output->path, output->options))) {
        return error_set(error, "a .ogmo file is a project; save the level as NAME.json");
    }
    if (lacks_project(level->game)) {
        return error_set(error, "the level's project %s is missing; --game names another",
                         level->game->path);
    }
    warn_if_outside_project(level, output);
    output_report_foreign_residue(output, level, OGMO_CONTENT);
    return knows_export_ids(level) ? ogmo_write_level(level, output, error)
                                   : export_with_project(level, output, error);
}

const struct format format_ogmo = {
    .name = "ogmo",
    .title = "Ogmo 3 level",
    .extensions = "json",
    .implies_layers = true,
    .probe = probe,
    .read = read_ogmo,
    .write = write_ogmo,
    .is_native = is_native,
    .align_tiles = ogmo_align_symbols,
    .tile_symbol = ogmo_tile_symbol,
    .creates_alike = true,
    .project_extension = "ogmo",
    .read_game = ogmo_read_game,
    .list_levels = ogmo_list_levels,
};

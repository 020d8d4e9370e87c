#include "format/level/game_reference.h"

#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/game/game_file.h"
#include "model/placeholder_game.h"
#include "syntax/data/data_value.h"

static void warn_missing(const struct input *input, const char *what)
{
    if (!input->options->alone) {
        report_add(input->report, NOTE_WARNING,
                   "the game definition %s is missing; what depends on it is kept as typed", what);
    }
}

static struct game *load_from_file(const char *reference, const struct input *input,
                                   struct error *error)
{
    char *path = path_resolve(input->folder, reference);
    char *name = path_stem(path);
    struct game *game;
    if (!input->options->alone && file_exists(path)) {
        game = game_load(reference, input->folder, input->report, error);
    } else {
        game = game_new_placeholder(name, path);
        warn_missing(input, path);
    }
    free(name);
    free(path);
    return game;
}

/* An unknown name is taken for a typing error, unless it is in quotes. */
static struct game *load_by_name(const char *name, bool quoted, const struct input *input,
                                 struct error *error)
{
    struct game *game = game_load(name, NULL, input->report, error);
    if (!game && (input->options->alone || (quoted && *error->file == '\0'))) {
        game = game_new_placeholder(name, NULL);
        warn_missing(input, name);
    }
    return game;
}

static struct game *load_referenced(const struct data_entry *pair, const struct input *input,
                                    struct error *error)
{
    char *reference = NULL;
    if (!data_path(pair, input->folder, &reference, error)) {
        return NULL;
    }
    struct game *game = game_reference_is_path(reference)
                            ? load_from_file(reference, input, error)
                            : load_by_name(reference, pair->quoted, input, error);
    if (!game && *error->file == '\0') {
        data_locate_error(pair, error);
    }
    free(reference);
    return game;
}

struct game *game_reference_load(const struct data_entry *node, const struct input *input,
                                 struct error *error)
{
    const struct data_entry *pair = data_find(node, "Game");
    struct game *game = NULL;
    if (input->options->game) {
        game = game_load(input->options->game, NULL, input->report, error);
    } else if (pair) {
        game = load_referenced(pair, input, error);
    } else {
        error_at(error, node->line, node->column, "expected Game in {%s, as Game=wow", node->key);
    }
    if (game) {
        game_reference_set_origin(game, input->folder);
    }
    return game;
}

bool game_reference_holds(const struct data_entry *pair, const char *folder,
                          const struct game *game)
{
    struct error ignored;
    char *reference = NULL;
    if (!pair || !data_path(pair, folder, &reference, &ignored)) {
        return false;
    }
    char *path = game_reference_is_path(reference) ? path_resolve(folder, reference) : NULL;
    const bool holds =
        text_equal(path, game->path) && (path || text_equal_nocase(reference, game->name));
    free(path);
    free(reference);
    return holds;
}

void game_reference_write(struct data_writer *out, const struct game *game, const char *folder)
{
    if (!game->path) {
        data_write_text(out, "Game", game->name, game_is_placeholder(game));
        return;
    }
    char *relative = path_relative(game->path, folder);
    char *spelling = text_format("%s%s", game_reference_is_path(relative) ? "" : "./", relative);
    data_write_path(out, "Game", spelling);
    free(spelling);
    free(relative);
}

struct kind kind_as_defined(const struct game *game, const struct kind *kind)
{
    if (kind->defined || game_is_placeholder(game)) {
        return *kind;
    }
    return (struct kind){.name = kind->name, .is_zone = kind->is_zone};
}

bool game_reference_read_tile(struct game *game, const char *text, struct tile *out,
                              struct error *error)
{
    if (game_is_placeholder(game) && !strchr(text, ':')) {
        placeholder_learn_tile(game, text, strcspn(text, "/"));
    }
    return game_parse_tile(game, text, out, error);
}

static bool is_built_in(const struct game *game)
{
    char *name = text_format("games/%s.game", game->name);
    const bool found = !game->path && !game->open && embedded_find(name);
    free(name);
    return found;
}

bool game_reference_write_tile(const struct game *game, struct tile tile, struct buffer *out,
                               struct error *error)
{
    const bool only_named = placeholder_tile_is_name_only(game, tile);
    if (only_named && !game_tile_type(game, tile)) {
        return error_set(error, "a tile is known only by its name in another level; give --game");
    }
    if (only_named || is_built_in(game)) {
        game_write_tile(game, tile, out);
    } else {
        tile_write(tile, out);
    }
    return true;
}

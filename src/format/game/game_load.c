/* Finds and loads game definitions. */
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "format/game/game_file.h"
#include "format/registry.h"
#include "model/residue.h"

#define ORIGIN_PART "level.style"

static struct game *load_file(const char *path, struct error *error)
{
    struct buffer bytes = {0};
    char *folder = file_real_folder(path);
    struct game *game = file_read_regular(path, &bytes, error)
                            ? game_read(bytes.bytes, bytes.size, folder, error)
                            : NULL;
    if (!game) {
        error_in_file(error, path);
    }
    free(folder);
    buffer_clear(&bytes);
    return game;
}

static struct game *load_named(const char *name, struct error *error);

/* Loads the game whose name differs from `name` only in letter case, or else sets `error`. */
static struct game *load_in_any_case(const char *name, struct error *error)
{
    struct texts names = {0};
    struct suggestion nearest = suggestion_for(name);
    const char *found = NULL;
    game_list(&names);
    for (size_t i = 0; i < names.count; i++) {
        if (text_equal_nocase(names.items[i], name)) {
            found = names.items[i];
        }
        suggestion_offer(&nearest, names.items[i]);
    }
    struct game *game = NULL;
    if (found && !texts_contain(&names, name)) {
        game = load_named(found, error);
    } else {
        error_set(error, "no game is named '%s'%s", name,
                  *nearest.hint ? nearest.hint
                                : "; expected wow, plain, or the path of a .game file");
    }
    texts_clear(&names);
    return game;
}

static struct game *load_named(const char *name, struct error *error)
{
    char *file_name = text_format("games/%s.game", name);
    char *users = path_of_user(USER_DATA, file_name);
    const struct embedded_file *built_in = embedded_find(file_name);
    struct game *game = NULL;
    const bool is_users = users && file_exists(users);
    if (is_users) {
        game = load_file(users, error);
    } else if (built_in) {
        game = game_read(built_in->bytes, built_in->size, "/", error);
    } else {
        game = load_in_any_case(name, error);
    }
    if (game && (is_users || built_in)) {
        /* Levels store the game's name, so it must be the name under which the game was found. */
        text_replace(&game->name, name);
    }
    free(users);
    free(file_name);
    return game;
}

bool game_reference_is_path(const char *reference)
{
    return format_of_project(reference) || text_ends_with_nocase(reference, ".game") ||
           strpbrk(reference, "/\\");
}

struct game *game_load(const char *reference, const char *folder, struct report *report,
                       struct error *error)
{
    if (!game_reference_is_path(reference)) {
        return load_named(reference, error);
    }
    char *path = path_resolve(folder, reference);
    const struct format *format = format_of_project(path);
    struct game *game = format && format->read_game ? format->read_game(path, report, error)
                                                    : load_file(path, error);
    if (game) {
        text_replace(&game->path, path);
    }
    free(path);
    return game;
}

const char *game_reference_origin(const struct game *game)
{
    return value_as_text(residue_get(&game->residue, ORIGIN_PART, "origin"), NULL);
}

void game_reference_set_origin(struct game *game, const char *folder)
{
    residue_set(&game->residue, ORIGIN_PART, "origin", value_text(folder));
}

static void add_name(struct texts *names, const char *file_name)
{
    char *name = path_stem(file_name);
    if (text_ends_with_nocase(file_name, ".game") && !texts_contain(names, name)) {
        texts_add(names, name);
    }
    free(name);
}

void game_list(struct texts *names)
{
    for (const struct embedded_file *file = embedded_files; file->name; file++) {
        add_name(names, file->name);
    }
    struct texts files = {0};
    struct error ignored; /* most users have no such folder */
    char *folder = path_of_user(USER_DATA, "games");
    if (folder && file_list(folder, &files, &ignored)) {
        for (size_t i = 0; i < files.count; i++) {
            add_name(names, files.items[i]);
        }
    }
    texts_clear(&files);
    free(folder);
}

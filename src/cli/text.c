/* wowed text: a level as lines, for git to compare. */
#include <inttypes.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/git_setup.h"
#include "cli/subcommand.h"
#include "diff/text_view.h"
#include "format/registry.h"

/* Leaves out the file's name, which git makes up anew each time. */
static bool print_unreadable(const char *path, const struct error *cause)
{
    struct buffer bytes = {0};
    struct buffer text = {0};
    struct error error;
    buffer_add_text(&text, "unreadable: ");
    text_add_printable(&text, cause->message);
    buffer_add_char(&text, '\n');
    if (file_read_regular(path, &bytes, &error)) {
        buffer_printf(&text, "%zu byte%s, checksum %08" PRIx32 "\n", bytes.size,
                      text_plural(bytes.size), (uint32_t)hash_bytes(0, bytes.bytes, bytes.size));
    }
    buffer_clear(&bytes);
    return console_print(&text);
}

/*
 * What a tile is called can depend on a project or a tileset near the level's home. An old version
 * may no longer fit those, and is then read by itself.
 */
static struct level *load_for_git(const char *path, const char *home, const char *game,
                                  struct error *error)
{
    struct format_options options = {.game = game, .home = home};
    /* Notes are dropped: they would land in the middle of git's output. */
    struct level *level = home ? format_load(path, &options, NULL, NULL, error) : NULL;
    options.alone = true;
    return level ? level : format_load(path, &options, NULL, NULL, error);
}

static int run_text(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    char *home = arguments_get(arguments, "--git") ? git_find_home(path) : NULL;
    struct error error;
    struct level *level = load_for_git(path, home, arguments_get(arguments, "--game"), &error);
    char *folder = path_folder(home ? home : path);
    free(home);
    if (!level && !arguments_get(arguments, "--tolerant")) {
        free(folder);
        return console_fail(&error);
    }
    const bool printed =
        level ? text_view_write(level, folder, console_print) : print_unreadable(path, &error);
    free(folder);
    level_free(level);
    return printed ? STATUS_DONE : STATUS_FAILED;
}

static const struct flag flags[] = {
    GAME_FLAG,
    {"--git", NULL, "use the project and tilesets of the tracked file that has this name"},
    {"--tolerant", NULL, "describe a file that cannot be read, instead of failing"},
    {0},
};

const struct subcommand subcommand_text = {
    .name = "text",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .summary = "Print a level as lines, for git diff or grep",
    .example = "wowed text caves.wowlv | grep enemy",
    .flags = flags,
    .run = run_text,
};

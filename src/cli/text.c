/* wowed text: a level as lines, for git to compare. */
#include <inttypes.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/git.h"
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
static struct level *load_for_git(const char *path, struct format_options options,
                                  struct error *error)
{
    /* Notes are dropped: they would land in the middle of git's output. */
    struct level *level = options.home ? format_load(path, &options, NULL, NULL, error) : NULL;
    options.alone = true;
    return level ? level : format_load(path, &options, NULL, NULL, error);
}

/* The level of a file that holds only one has no name. The caller clears `out`. */
static bool load_contents(const char *path, const struct format_options *options,
                          struct file_contents *out, struct error *error)
{
    const struct format *format = format_of_whole_file(path, options);
    if (format) {
        return format_load_contents(path, format, options, out, error);
    }
    struct level *level = load_for_git(path, *options, error);
    *ARRAY_PUSH(out->levels, out->count) = (struct named_level){.level = level};
    return level != NULL;
}

static bool print_contents(struct file_contents *contents, const char *folder)
{
    bool ok = console_print(&contents->rest);
    for (size_t i = 0; ok && i < contents->count; i++) {
        const struct named_level *member = &contents->levels[i];
        ok = text_view_write(member->level, member->name, folder, console_print);
    }
    return ok;
}

static int run_text(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    char *home = arguments_get(arguments, "--git") ? git_find_home(path) : NULL;
    char *folder = path_folder(home ? home : path);
    const struct format_options options = {.game = arguments_get(arguments, "--game"),
                                           .home = home};
    struct file_contents contents = {0};
    struct error error;
    bool printed = false;
    if (load_contents(path, &options, &contents, &error)) {
        printed = print_contents(&contents, folder);
    } else if (arguments_get(arguments, "--tolerant")) {
        printed = print_unreadable(path, &error);
    } else {
        console_fail(&error);
    }
    file_contents_clear(&contents);
    free(folder);
    free(home);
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

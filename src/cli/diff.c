/* wowed diff: what changed between two levels. Its statuses are those of diff(1). */
#include "diff/diff.h"
#include "base/memory.h"
#include "cli/console.h"
#include "cli/git_tools.h"
#include "cli/subcommand.h"
#include "diff/diff_picture.h"
#include "diff/match.h"
#include "syntax/json/json.h"

enum { DIFF_SAME, DIFF_DIFFERENT, DIFF_TROUBLE };

enum {
    MOST_PICTURES = 20,
    BYTES_BETWEEN_FLUSHES = 64 * 1024,
};

static bool print_if_full(struct buffer *text)
{
    return text->size < BYTES_BETWEEN_FLUSHES || console_print(text);
}

static bool print_json(const struct diff *diff)
{
    struct buffer text = {0};
    buffer_printf(&text, "{\n  \"same\": %s,\n  \"changes\": [", diff->count ? "false" : "true");
    for (size_t i = 0; i < diff->count; i++) {
        struct value change = change_as_json(diff, &diff->changes[i]);
        buffer_add_text(&text, i > 0 ? ",\n    " : "\n    ");
        json_write(&change, JSON_ONE_LINE, 0, &text);
        value_clear(&change);
        if (!print_if_full(&text)) {
            return false;
        }
    }
    buffer_add_text(&text, diff->count ? "\n  ]\n}\n" : "]\n}\n");
    return console_print(&text);
}

static bool print_lines(const struct diff *diff)
{
    const struct display display = console_display(&(struct display_overrides){0});
    struct art *old_art = art_new(diff->old, NULL, NULL);
    struct art *new_art = art_new(diff->new, NULL, NULL);
    size_t pictures_left = display.depth != DEPTH_NONE ? MOST_PICTURES : 0;
    struct buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < diff->count; i++) {
        const struct change *change = &diff->changes[i];
        change_write(diff, change, &text);
        if (change->type == CHANGE_TILES && pictures_left > 0) {
            pictures_left--;
            change_draw(diff, change, old_art, new_art, display, &text);
        }
        ok = print_if_full(&text);
    }
    art_free(old_art);
    art_free(new_art);
    return ok && console_print(&text);
}

static int run_diff(const struct arguments *arguments)
{
    if (arguments_get(arguments, "--edit")) {
        return run_difftool(arguments) == STATUS_DONE ? STATUS_DONE : DIFF_TROUBLE;
    }
    const struct format_options options = {.game = arguments_get(arguments, "--game"),
                                           .home = arguments_get(arguments, "--path")};
    struct level *old = console_load(arguments->operands.items[0], &options, NULL);
    struct level *new = console_load(arguments->operands.items[1], &options, NULL);
    int status = DIFF_TROUBLE;
    if (old && new) {
        match_tile_numbers(new, old);
        struct diff diff = diff_levels(old, new);
        if (arguments_get(arguments, "--json") ? print_json(&diff) : print_lines(&diff)) {
            status = diff.count > 0 ? DIFF_DIFFERENT : DIFF_SAME;
        }
        diff_clear(&diff);
    }
    level_free(old);
    level_free(new);
    return status;
}

static const struct flag flags[] = {
    {"--json", NULL, "print one JSON object"},
    {"--edit", NULL, "open NEW in the editor, with the changes marked on the map"},
    {"--path", "NAME", "where the level really lives, if these are temporary copies"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .fewest = 2,
    .most = 2,
    .summary = "Say what changed; status 0 if nothing, 1 if something, 2 on trouble",
    .example = "wowed diff caves.wowlv caves.level",
    .flags = flags,
    .run = run_diff,
};

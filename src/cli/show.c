/* wowed show: a level as text, in colour on a terminal. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "view/viewport_draw.h"

/* Without a terminal to fit, a level is shown whole up to these, and zoomed out beyond. */
enum { WIDEST = 2048, TALLEST = 1024 };

static int32_t terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : WIDEST;
}

/* All the tiles, and the objects if there are no tiles or they are close by. */
static struct area content_bounds(const struct document *document)
{
    enum { NEARBY = 16 };
    const struct level *level = document->level;
    const struct layer *grid = document_grid(document);
    const struct area tiles = level_bounds(level, grid);
    struct area all = tiles;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct area cells = object_cells(level_object_at(level, i), grid);
        all = area_union(all, area_is_empty(tiles)
                                  ? cells
                                  : area_intersection(cells, area_grown(tiles, NEARBY)));
    }
    return all;
}

static void draw_whole(const struct document *document, int32_t columns, struct display display,
                       struct buffer *out)
{
    const struct area content = content_bounds(document);
    struct camera camera = {.size = {columns, TALLEST}};
    if (area_is_empty(content)) {
        return;
    }
    camera_fit(&camera, content);
    camera.origin = area_corner(content);
    const struct area dots = camera_dots(&camera, content);
    camera.size = (struct cell){MIN(dots.right + 1, columns), MIN(dots.bottom / 2 + 1, TALLEST)};

    struct canvas canvas = {0};
    canvas_reset(&canvas, camera.size.x, camera.size.y, display);
    viewport_draw(&canvas, &(struct viewport){document, camera, canvas_area(&canvas), NULL});
    canvas_write(&canvas, out);
    canvas_clear(&canvas);
}

static int run_show(const struct arguments *arguments)
{
    const struct format_options options = {.game = arguments_get(arguments, "--game")};
    const char *width = arguments_get(arguments, "--width");
    struct display_overrides overrides = {0};
    int64_t columns = terminal_columns();
    struct error error;
    if (!console_read_overrides(arguments, &overrides, &error) ||
        (width && !number_parse_int(width, 2, 4 * WIDEST, &columns, &error))) {
        return console_fail_usage(&error);
    }
    struct level *level = console_load(arguments->operands.items[0], &options, NULL);
    if (!level) {
        return STATUS_FAILED;
    }
    struct document *document = document_new(level, NULL);
    struct buffer picture = {0};
    draw_whole(document, (int32_t)columns, console_display(&overrides), &picture);
    document_free(document);
    return console_print(&picture) ? STATUS_DONE : STATUS_FAILED;
}

static const struct flag flags[] = {
    {"--width", "COLUMNS", "zoom out to fit this width, instead of the terminal's"},
    GAME_FLAG,
    {"--colours", "DEPTH", "auto, direct, 256, 8 or none"},
    {"--glyphs", "SET", "auto, utf-8 or ascii"},
    {0},
};

const struct subcommand subcommand_show = {
    .name = "show",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .summary = "Print a level, zoomed out if it is wider than the terminal",
    .example = "wowed show caves.wowlv",
    .flags = flags,
    .run = run_show,
};

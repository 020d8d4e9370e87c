#include "diff/diff_picture.h"

#include "base/memory.h"

enum {
    CONTEXT_CELLS = 2,
    MOST_ACROSS = 17, /* squares in one picture, each two columns wide */
    MOST_DOWN = 9,
    MOST_SAMPLES = 8, /* along the side of a square that stands for many cells */
    INDENT = 4,
    GAP = 4,
    DIMMING_PERCENT = 65,
};

static const colour air = COLOUR(0x20232a);
static const colour mark = COLOUR(0xff6060);

enum { BEFORE, AFTER, VIEWS };

struct view {
    const struct level *level;
    const struct layer *layer; /* may be NULL */
    struct art *art;
};

static tile_id tile_at(const struct view *view, struct cell cell)
{
    return view->layer ? grid_get(&view->layer->grid, cell) : TILE_EMPTY;
}

static bool differs_at(const struct view *views, struct cell cell)
{
    const tile_id old = tile_at(&views[BEFORE], cell);
    const tile_id new = tile_at(&views[AFTER], cell);
    if (old == TILE_EMPTY || new == TILE_EMPTY) {
        return old != new;
    }
    return !tile_equal(level_tile(views[BEFORE].level, old), level_tile(views[AFTER].level, new));
}

/* The cell that stands for a square: a changed one if one is found, or else its middle. */
static struct cell representative_cell(const struct view *views, struct area square)
{
    const int32_t step = (area_width(square) + MOST_SAMPLES - 1) / MOST_SAMPLES;
    for (int32_t y = square.top; y <= square.bottom; y += step) {
        for (int32_t x = square.left; x <= square.right; x += step) {
            if (differs_at(views, (struct cell){x, y})) {
                return (struct cell){x, y};
            }
        }
    }
    return area_centre(square);
}

static void draw_square(struct canvas *canvas, struct cell at, const struct view *view,
                        struct cell cell, bool changed)
{
    const tile_id id = tile_at(view, cell);
    const colour shade =
        id == TILE_EMPTY ? COLOUR_NONE : art_tile_colour(view->art, level_tile(view->level, id));
    struct style style = {.foreground = mark, .background = air};
    const char *glyph = changed ? ". " : "  ";
    if (shade != COLOUR_NONE) {
        style.background = changed ? shade : colour_mix(shade, air, DIMMING_PERCENT);
        /* The brackets show a change of which the colour tells nothing, as a flip is. */
        style.foreground = colour_mix(shade, COLOUR(colour_luma(shade) < 128 ? 0xffffff : 0), 45);
        glyph = changed ? "[]" : "  ";
    }
    canvas_text(canvas, at, 2, glyph, style);
}

static int32_t squares_for(int32_t cells, int32_t cells_each)
{
    return MAX(1, (cells + cells_each - 1) / cells_each);
}

void change_draw(const struct diff *diff, const struct change *change, struct art *old_art,
                 struct art *new_art, struct display display, struct buffer *out)
{
    const struct view views[VIEWS] = {{diff->old, change->old, old_art},
                                      {diff->new, change->new, new_art}};
    const struct area shown = area_grown(diff->areas[change->area].area, CONTEXT_CELLS);
    const int32_t scale = MAX(squares_for(area_width(shown), MOST_ACROSS),
                              squares_for(area_height(shown), MOST_DOWN));
    const int32_t across = squares_for(area_width(shown), scale);
    const int32_t down = squares_for(area_height(shown), scale);
    const int32_t stride = 2 * across + GAP;

    struct canvas canvas = {0};
    canvas_reset(&canvas, INDENT + stride + 2 * across, down, display);
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            const struct area first = {0, 0, scale - 1, scale - 1};
            const struct cell cell = representative_cell(
                views, area_shifted(first, shown.left + x * scale, shown.top + y * scale));
            for (int32_t i = 0; i < VIEWS; i++) {
                draw_square(&canvas, (struct cell){INDENT + i * stride + 2 * x, y}, &views[i], cell,
                            differs_at(views, cell));
            }
        }
    }
    canvas_text(&canvas, (struct cell){INDENT + stride - GAP + 1, down / 2}, 2, "->",
                (struct style){0});
    canvas_write(&canvas, out);
    canvas_clear(&canvas);
}

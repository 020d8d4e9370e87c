#include "view/theme.h"

#include "canvas/palette.h"

#define PANEL COLOUR(0x1e2027)
#define BAR COLOUR(0x303343)
#define BLUE COLOUR(0x78c4ff)
#define BLACK COLOUR(0x000000)
#define WHITE COLOUR(0xffffff)
#define CYAN COLOUR(0x00ffff)
#define YELLOW COLOUR(0xffff00)

enum { LAST_BLOCK = 0x259F }; /* the end of the block characters, which begin at UPPER_HALF */

static const struct theme rich = {
    .text = {COLOUR(0xd4d6dc), PANEL},
    .faint = {COLOUR(0x8a8e9c), PANEL},
    .accent = {BLUE, PANEL, EMPHASIS_BOLD},
    .chosen = {WHITE, COLOUR(0x005f87), EMPHASIS_BOLD},
    .bar = {COLOUR(0xd4d6dc), BAR},
    .badge = {COLOUR(0x101218), BLUE, EMPHASIS_BOLD},
    .warning = {COLOUR(0xffd75f), BAR},
    .error = {WHITE, COLOUR(0x870000), EMPHASIS_BOLD},
    .cursor = {BLACK, WHITE},
};

static const struct theme eight = {
    .text = {WHITE, BLACK},
    .faint = {WHITE, BLACK},
    .accent = {CYAN, BLACK, EMPHASIS_BOLD},
    .chosen = {BLACK, CYAN},
    .bar = {WHITE, COLOUR(0x0000ff)},
    .badge = {BLACK, CYAN},
    .warning = {YELLOW, COLOUR(0x0000ff), EMPHASIS_BOLD},
    .error = {WHITE, COLOUR(0xff0000), EMPHASIS_BOLD},
    .cursor = {BLACK, COLOUR(0xff00ff)},
};

static const struct theme plain = {
    .accent = {.emphasis = EMPHASIS_BOLD},
    .chosen = {.emphasis = EMPHASIS_REVERSE},
    .bar = {.emphasis = EMPHASIS_REVERSE},
    .badge = {.emphasis = EMPHASIS_BOLD},
    .warning = {.emphasis = EMPHASIS_REVERSE | EMPHASIS_BOLD},
    .error = {.emphasis = EMPHASIS_REVERSE | EMPHASIS_BOLD},
    .cursor = {.emphasis = EMPHASIS_REVERSE | EMPHASIS_BOLD},
};

const struct theme *theme_for(struct display display)
{
    if (display.depth == DEPTH_NONE) {
        return &plain;
    }
    return display.depth == DEPTH_8 ? &eight : &rich;
}

struct style style_on(struct style style, struct style ground)
{
    style.background = ground.background;
    style.emphasis |= ground.emphasis & EMPHASIS_REVERSE;
    return style;
}

/* The terminal's background may be light or dark, and only middle tones can be read on both. */
static colour legible_anywhere(colour shade)
{
    enum { NEARLY_WHITE = 208, LIGHTEST = 150 };
    const int luma = colour_luma(shade);
    if (luma >= NEARLY_WHITE) {
        return COLOUR_NONE;
    }
    return luma > LIGHTEST ? colour_mix(COLOUR(0), shade, 100 * LIGHTEST / luma) : shade;
}

/* Blocks keep their colours, except that white ones would vanish on a light background. */
static colour legible_block(colour shade)
{
    return shade == WHITE ? COLOUR_NONE : shade;
}

/* Eight colours have no middle tones. Yellow text keeps its dark ground. */
static struct style on_any_of_eight(struct style style, bool is_block)
{
    const int number = palette_nearest_8(style.foreground);
    if (number == palette_nearest_8(YELLOW) && !is_block) {
        return style;
    }
    const bool is_white = number == palette_nearest_8(WHITE);
    return (struct style){is_white ? COLOUR_NONE : style.foreground, COLOUR_NONE, style.emphasis};
}

static void clear_cell(struct canvas_cell *cell, colour ground, enum colour_depth depth)
{
    struct style *style = &cell->style;
    if (cell->character == UPPER_HALF && style->foreground == ground) {
        cell->character = style->background == ground ? ' ' : LOWER_HALF;
        *style = (struct style){style->background, ground};
    }
    const bool is_block = cell->character >= UPPER_HALF && cell->character <= LAST_BLOCK;
    if (style->background == rich.cursor.background &&
        style->foreground == rich.cursor.foreground) {
        *style = (struct style){.emphasis = EMPHASIS_REVERSE};
    } else if (style->background == ground && depth == DEPTH_8 && cell->character != ' ') {
        *style = on_any_of_eight(*style, is_block);
    } else if (style->background == ground) {
        style->background = COLOUR_NONE;
        style->foreground =
            is_block ? legible_block(style->foreground) : legible_anywhere(style->foreground);
    }
}

void theme_clear_background(struct canvas *canvas, colour ground)
{
    const struct canvas_cell *end = canvas->cells + area_size(canvas_area(canvas));
    for (struct canvas_cell *cell = canvas->cells; cell < end; cell++) {
        clear_cell(cell, ground, canvas->display.depth);
    }
}

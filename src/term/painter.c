#include "term/painter.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "canvas/palette.h"
#include "term/scroll.h"

enum { DEFAULT_COLOUR = -1 };

void painter_init(struct painter *painter, enum colour_depth depth)
{
    *painter = (struct painter){0};
    if (depth != DEPTH_NONE && has_colors() && start_color() == OK && COLOR_PAIRS > 1) {
        painter->depth = depth;
        painter->has_default_colours = use_default_colors() == OK;
        painter->pair_limit = (size_t)MIN(COLOR_PAIRS - 1, INT16_MAX);
    }
    idlok(stdscr, TRUE);
}

void painter_clear(struct painter *painter)
{
    table_clear(&painter->pairs);
    canvas_clear(&painter->shown);
}

void painter_invalidate(struct painter *painter)
{
    canvas_clear(&painter->shown);
    erase();
    clearok(curscr, TRUE);
}

static int colour_number(const struct painter *painter, colour shade, int fallback)
{
    if (shade == COLOUR_NONE) {
        return painter->has_default_colours ? DEFAULT_COLOUR : fallback;
    }
    if (painter->depth == DEPTH_DIRECT) {
        /* Direct-colour terminals take numbers below 256 as palette indices; add a little green. */
        const int rgb = (int)(shade & 0xFFFFFF);
        return rgb < 0x100 ? rgb + 0x100 : rgb;
    }
    return painter->depth == DEPTH_256 ? palette_nearest_256(shade) : palette_nearest_8(shade);
}

/* Pair 0 is the default colours, and the fallback when the pairs run out. */
static int pair_for(struct painter *painter, struct style style)
{
    if (painter->depth == DEPTH_NONE ||
        (style.foreground == COLOUR_NONE && style.background == COLOUR_NONE)) {
        return 0;
    }
    const int foreground = colour_number(painter, style.foreground, COLOR_WHITE);
    const int background = colour_number(painter, style.background, COLOR_BLACK);
    const uint64_t key = table_pair(foreground, background);
    const uint32_t known = table_get(&painter->pairs, key);
    if (known) {
        return (int)known;
    }
    const int pair = (int)painter->pairs.count + 1;
    if (painter->pairs.count == painter->pair_limit ||
        init_extended_pair(pair, foreground, background) == ERR) {
        painter->out_of_pairs = true;
        return 0;
    }
    table_set(&painter->pairs, key, (uint32_t)pair);
    return pair;
}

static attr_t attributes_of(uint32_t emphasis)
{
    return (emphasis & EMPHASIS_BOLD ? A_BOLD : A_NORMAL) |
           (emphasis & EMPHASIS_REVERSE ? A_REVERSE : A_NORMAL) |
           (emphasis & EMPHASIS_UNDERLINE ? A_UNDERLINE : A_NORMAL);
}

/*
 * A space shows no foreground, so it may keep the style of the cell before it. Curses sends both
 * colours at each change of style, which makes those changes most of the bytes of a screen.
 */
static bool may_keep_style(const struct canvas_cell *cell, struct style previous)
{
    return cell->character == ' ' && cell->mark == 0 &&
           cell->style.background == previous.background && cell->style.emphasis == 0 &&
           previous.emphasis == 0;
}

/* `line` has room for the row. */
static void put_row(struct painter *painter, const struct canvas *canvas, int32_t y, cchar_t *line)
{
    const struct canvas_cell *cells = canvas_at(canvas, (struct cell){0, y});
    int count = 0;
    int pair = 0;
    struct style style = {0};
    for (int32_t x = 0; x < canvas->width; x++) {
        const struct canvas_cell *cell = &cells[x];
        if (x == 0 ||
            (memcmp(&cell->style, &style, sizeof style) != 0 && !may_keep_style(cell, style))) {
            style = cell->style;
            pair = pair_for(painter, style);
        }
        if (cell->character != 0) {
            /* Curses cannot place a character whose width the locale does not know. */
            const wchar_t character = (wchar_t)cell->character;
            const wchar_t text[] = {wcwidth(character) > 0 ? character : L'?', (wchar_t)cell->mark,
                                    L'\0'};
            setcchar(&line[count++], text, attributes_of(style.emphasis), 0, &pair);
        }
    }
    mvadd_wchnstr(y, 0, line, count);
}

/* Skips the rows that are the same in `old`, which may be NULL. */
static void put_rows(struct painter *painter, const struct canvas *canvas, const struct canvas *old)
{
    const size_t row_size = (size_t)canvas->width * sizeof *canvas->cells;
    cchar_t *line = memory_new((size_t)canvas->width + 1, sizeof *line);
    painter->out_of_pairs = false;
    for (struct cell at = {0, 0}; at.y < canvas->height; at.y++) {
        if (!old || memcmp(canvas_at(old, at), canvas_at(canvas, at), row_size) != 0) {
            put_row(painter, canvas, at.y, line);
        }
    }
    free(line);
}

/* The scroll gets a refresh of its own, so that curses detects it and has the terminal do it. */
static bool scroll_towards(const struct canvas *old, const struct canvas *canvas)
{
    const struct scrolling scrolling = scroll_find(old, canvas);
    if (scrolling.up == 0 || setscrreg(scrolling.top, scrolling.bottom) == ERR) {
        return false;
    }
    scrollok(stdscr, TRUE);
    scrl(scrolling.up);
    scrollok(stdscr, FALSE);
    setscrreg(0, LINES - 1);
    refresh();
    return true;
}

static void place_caret(const struct canvas *canvas)
{
    const bool shown = canvas->has_caret && move(canvas->caret.y, canvas->caret.x) == OK;
    leaveok(stdscr, !shown);
    if (!shown) {
        curs_set(0);
    }
    refresh();
    if (shown) {
        curs_set(1);
    }
}

void painter_draw(struct painter *painter, const struct canvas *canvas)
{
    struct canvas *shown = &painter->shown;
    const bool comparable = shown->width == canvas->width && shown->height == canvas->height;
    const bool scrolled = comparable && scroll_towards(shown, canvas);
    put_rows(painter, canvas, comparable && !scrolled ? shown : NULL);
    if (painter->out_of_pairs) {
        /* Most pairs belong to earlier frames. Start again with those that this one needs. */
        table_clear(&painter->pairs);
        reset_color_pairs();
        clearok(curscr, TRUE);
        put_rows(painter, canvas, NULL);
    }
    place_caret(canvas);

    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    canvas_clear(shown);
    *shown = *canvas;
    shown->cells = memory_copy(canvas->cells, count * sizeof *canvas->cells);
}

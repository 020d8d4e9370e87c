#include "term/painter.h"

#include <string.h>

#include "base/memory.h"
#include "canvas/palette.h"
#include "term/scroll.h"

/* A frame of more spans than this is sent from top to bottom. */
enum { MOST_REORDERED_SPANS = 12 };

/* A frame that changes fewer cells than this is not worth searching for rows that have moved. */
enum { FEWEST_SCROLLED_CELLS = 80 };

/* Up to this many blanks are cheaper to send again than to move past. */
enum { LONGEST_GAP = 3 };

/* Neighbouring cells of a row that have changed, and are to have the same background. */
struct span {
    struct cell at;
    int32_t count;
    bool followed; /* whether the next span starts where this one ends */
    colour background, old_background;
};

struct spans {
    struct span *items;
    size_t count;
};

void painter_init(struct painter *painter, enum colour_depth depth)
{
    *painter = (struct painter){.depth = depth};
    screen_writer_init(&painter->writer, depth);
}

void painter_clear(struct painter *painter)
{
    screen_writer_clear(&painter->writer);
    canvas_clear(&painter->shown);
    canvas_clear(&painter->wanted);
}

void painter_invalidate(struct painter *painter)
{
    canvas_clear(&painter->shown);
}

static colour nearest_number(enum colour_depth depth, colour shade)
{
    if (shade == COLOUR_NONE || depth == DEPTH_NONE) {
        return COLOUR_NONE;
    }
    if (depth == DEPTH_DIRECT) {
        /* Direct-colour terminals take numbers below 256 as palette indices; add a little green. */
        const colour rgb = shade & 0xFFFFFF;
        return COLOUR(rgb < 0x100 ? rgb + 0x100 : rgb);
    }
    return COLOUR(depth == DEPTH_256 ? palette_nearest_256(shade) : palette_nearest_8(shade));
}

static colour colour_number(struct painter *painter, colour shade)
{
    struct numbered_colour *known =
        &painter->colours[hash_number(shade) % COUNT_OF(painter->colours)];
    if (known->shade != shade) {
        *known = (struct numbered_colour){shade, nearest_number(painter->depth, shade)};
    }
    return known->number;
}

static bool is_same(const struct canvas_cell *a, const struct canvas_cell *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* Fills `wanted`, in which cells that the terminal would show alike are equal. */
static void number_colours(struct painter *painter, const struct canvas *canvas)
{
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    struct canvas_cell *cells = memory_resize(painter->wanted.cells, count, sizeof *cells);
    painter->wanted = *canvas;
    painter->wanted.cells = cells;
    for (size_t i = 0; i < count; i++) {
        const struct canvas_cell *cell = &canvas->cells[i];
        if (i > 0 && is_same(cell, cell - 1)) {
            cells[i] = cells[i - 1];
        } else if (screen_writer_is_blank(cell)) {
            cells[i] = (struct canvas_cell){.character = ' '};
            cells[i].style.background = colour_number(painter, cell->style.background);
        } else {
            cells[i] = *cell;
            cells[i].style.foreground = colour_number(painter, cell->style.foreground);
            cells[i].style.background = colour_number(painter, cell->style.background);
        }
    }
}

static struct canvas_cell *row_of(const struct canvas *canvas, int32_t y)
{
    return canvas_at(canvas, (struct cell){0, y});
}

/* It clears in the background of the last cell, which the panels and much of a level share. */
static void clear_screen(struct painter *painter)
{
    const struct canvas *wanted = &painter->wanted;
    const struct cell size = {wanted->width, wanted->height};
    const colour common = row_of(wanted, size.y - 1)[size.x - 1].style.background;
    const struct style blank = {.background = screen_writer_reset(&painter->writer, size, common)};
    canvas_reset(&painter->shown, size.x, size.y, wanted->display);
    canvas_fill(&painter->shown, canvas_area(wanted), blank);
}

/* Has the terminal move the rows that have moved, and moves those of `shown` to match. */
static bool scroll_rows(struct painter *painter)
{
    const struct canvas *shown = &painter->shown;
    const struct scrolling scrolling = scroll_find(shown, &painter->wanted);
    if (scrolling.up == 0 || !screen_writer_scroll(&painter->writer, scrolling)) {
        return false;
    }
    const size_t row_size = (size_t)shown->width * sizeof *shown->cells;
    const int32_t distance = abs(scrolling.up);
    const int32_t kept = scrolling.bottom - scrolling.top + 1 - distance;
    const int32_t from = scrolling.top + MAX(scrolling.up, 0);
    memmove(row_of(shown, from - scrolling.up), row_of(shown, from), (size_t)kept * row_size);
    /* No real cell has all its bits set, so the uncovered rows will be sent whole. */
    const int32_t uncovered = scrolling.top + (scrolling.up > 0 ? kept : 0);
    memset(row_of(shown, uncovered), 0xFF, (size_t)distance * row_size);
    return true;
}

/* Whether the span can take in the cell at `x` of its row, and any unchanged blanks before it. */
static bool can_extend(const struct span *span, const struct canvas_cell *row, int32_t x)
{
    const int32_t end = span->at.x + span->count;
    bool can = x - end <= LONGEST_GAP && row[x].style.background == span->background;
    for (int32_t gap = end; can && gap < x; gap++) {
        can = screen_writer_is_blank(&row[gap]) && row[gap].style.background == span->background;
    }
    return can;
}

static void find_spans_in_row(const struct painter *painter, int32_t y, struct spans *spans)
{
    const int32_t width = painter->wanted.width;
    const struct canvas_cell *old = row_of(&painter->shown, y);
    const struct canvas_cell *cells = row_of(&painter->wanted, y);
    if (memcmp(old, cells, (size_t)width * sizeof *cells) == 0) {
        return;
    }
    struct span *span = NULL;
    for (int32_t x = 0; x < width; x++) {
        if (is_same(&old[x], &cells[x])) {
            continue;
        }
        if (span && can_extend(span, cells, x)) {
            span->count = x - span->at.x + 1;
            continue;
        }
        if (span) {
            span->followed = span->at.x + span->count == x;
        }
        span = ARRAY_PUSH(spans->items, spans->count);
        *span = (struct span){{x, y}, 1, false, cells[x].style.background, old[x].style.background};
    }
}

/*
 * Changes of colour are most of the bytes of a small frame, such as a move of the cursor, and the
 * order of its spans can save one. The frame starts with the background that the terminal already
 * has. It ends with one that it also paints over, such as the cursor's or the status line's, since
 * the next frame is likely to need that too.
 */
enum turn { TURN_FIRST, TURN_BETWEEN, TURN_LAST, TURN_COUNT };

static enum turn turn_of(const struct span *span, const struct spans *spans, colour current)
{
    if (spans->count > MOST_REORDERED_SPANS || span->background == current) {
        return TURN_FIRST;
    }
    for (size_t i = 0; i < spans->count; i++) {
        if (spans->items[i].old_background == span->background) {
            return TURN_LAST;
        }
    }
    return TURN_BETWEEN;
}

static struct spans find_spans(const struct painter *painter)
{
    struct spans spans = {0};
    for (int32_t y = 0; y < painter->wanted.height; y++) {
        find_spans_in_row(painter, y, &spans);
    }
    return spans;
}

static size_t count_cells(const struct spans *spans)
{
    size_t count = 0;
    for (size_t i = 0; i < spans->count; i++) {
        count += (size_t)spans->items[i].count;
    }
    return count;
}

static void send_changes(struct painter *painter, bool may_scroll)
{
    struct spans spans = find_spans(painter);
    if (may_scroll && count_cells(&spans) >= FEWEST_SCROLLED_CELLS && scroll_rows(painter)) {
        free(spans.items);
        spans = find_spans(painter);
    }
    const colour current = painter->writer.style.background;
    for (enum turn turn = TURN_FIRST; turn < TURN_COUNT; turn++) {
        for (size_t i = 0; i < spans.count; i++) {
            const struct span *span = &spans.items[i];
            if (turn_of(span, &spans, current) == turn) {
                screen_writer_draw(&painter->writer, span->at,
                                   canvas_at(&painter->wanted, span->at), span->count,
                                   span->followed);
            }
        }
    }
    free(spans.items);
}

void painter_draw(struct painter *painter, const struct canvas *canvas)
{
    struct screen_writer *writer = &painter->writer;
    number_colours(painter, canvas);
    const bool known =
        painter->shown.width == canvas->width && painter->shown.height == canvas->height;
    if (!known) {
        clear_screen(painter);
    }
    send_changes(painter, known);

    const bool has_caret = canvas->has_caret && canvas_at(canvas, canvas->caret);
    if (has_caret) {
        screen_writer_move(writer, canvas->caret);
    }
    screen_writer_show_cursor(writer, has_caret);
    screen_writer_flush(writer);

    const struct canvas spare = painter->shown;
    painter->shown = painter->wanted;
    painter->wanted = spare;
}

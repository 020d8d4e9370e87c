/*
 * Commands for the terminal, in the sequences that terminfo gives. It remembers the cursor and the
 * style that the terminal was left with, and sends only what differs from those.
 *
 * The colours of styles here are not red, green and blue, but COLOUR(the terminal's number).
 */
#ifndef WOWED_TERM_SCREEN_WRITER_H
#define WOWED_TERM_SCREEN_WRITER_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/table.h"
#include "canvas/canvas.h"
#include "term/scroll.h"
#include "term/terminfo.h"

struct screen_writer {
    struct capabilities capabilities;
    struct buffer bytes; /* output that has not been sent yet */
    size_t style_end;    /* where in `bytes` the last change of style ends; 0 if there is none */
    struct cell size;
    struct cell cursor; /* the cursor's position; the row is -1 when it is unknown */
    bool cursor_shown;
    struct style style;
    /* Sequences whose parameters have been filled in, since terminfo is slow to do that. */
    struct buffer expansions;
    struct table expansion_offsets;
};

/* The terminal's entry must be loaded, and stay so until screen_writer_clear. */
void screen_writer_init(struct screen_writer *writer, enum colour_depth depth);
void screen_writer_clear(struct screen_writer *writer);

/*
 * Blanks a screen of `size` and hides the cursor, whatever state the terminal is in. Returns the
 * blanks' background, which is `background` unless the terminal can only erase in its own.
 */
colour screen_writer_reset(struct screen_writer *writer, struct cell size, colour background);

void screen_writer_move(struct screen_writer *writer, struct cell to);
void screen_writer_show_cursor(struct screen_writer *writer, bool shown);

/* Whether the cell shows only its background, so that its foreground does not matter. */
static inline bool screen_writer_is_blank(const struct canvas_cell *cell)
{
    return cell->character == ' ' && cell->mark == 0 &&
           !(cell->style.emphasis & (EMPHASIS_REVERSE | EMPHASIS_UNDERLINE));
}

/*
 * Draws `count` cells of one row, starting at `at`. They all have the same background. `followed`
 * says that the cell after them is to be drawn too, which affects only the number of bytes.
 */
void screen_writer_draw(struct screen_writer *writer, struct cell at,
                        const struct canvas_cell *cells, int32_t count, bool followed);

/* False if the terminal cannot do it. What the uncovered rows hold is unknown. */
bool screen_writer_scroll(struct screen_writer *writer, struct scrolling scrolling);

/* Leaves the cursor at the start of an empty last row, in the terminal's own style. */
void screen_writer_erase_last_row(struct screen_writer *writer);

/* Writes to standard output what has been added. A terminal that has gone is noticed on input. */
void screen_writer_flush(struct screen_writer *writer);

#endif

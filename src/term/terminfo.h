/* The terminal's entry in terminfo: choosing one, and reading what curses does not act on. */
#ifndef WOWED_TERM_TERMINFO_H
#define WOWED_TERM_TERMINFO_H

#include <curses.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "canvas/canvas.h"
#include "term/decoder.h"

/*
 * Starts curses on the entry that TERM names, or on a common one if there is none. Unless `depth`
 * is NULL, the entry is given that many colours first; otherwise COLORTERM may give it direct
 * colour. The caller ends and deletes the screen.
 */
SCREEN *terminfo_start_curses(const enum colour_depth *depth, struct error *error);

/* The rest are about the entry that curses was started on. */
enum colour_depth terminfo_depth(void);

/* Whether it follows ECMA-48, and so ignores any of xterm's modes that it lacks. */
bool terminfo_is_ansi(void);

void terminfo_add_keys(struct decoder *decoder);

/* Adds the bytes that undo what curses does to a terminal, for when endwin cannot be called. */
void terminfo_write_reset(struct buffer *out);

#endif

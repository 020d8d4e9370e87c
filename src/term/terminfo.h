/* The terminal's entry in terminfo: choosing one, and reading its sequences and keys. */
#ifndef WOWED_TERM_TERMINFO_H
#define WOWED_TERM_TERMINFO_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "canvas/canvas.h"
#include "term/decoder.h"

/* Loads the entry that TERM names, or else xterm's, which is built in. Refuses a dumb terminal. */
bool terminfo_load(struct error *error);
void terminfo_unload(void);

/* The rest are about the entry that is loaded. */
enum colour_depth terminfo_depth(void);

/* Columns and rows, for a terminal that cannot report them. */
struct cell terminfo_size(void);

/* Whether it follows ECMA-48, and so ignores any of xterm's modes that it lacks. */
bool terminfo_is_ansi(void);

void terminfo_add_keys(struct decoder *decoder);

enum capability {
    CAPABILITY_CLEAR,
    CAPABILITY_MOVE,   /* to a row and a column */
    CAPABILITY_COLUMN, /* to a column of the same row */
    CAPABILITY_RIGHT,  /* by a number of columns */
    CAPABILITY_HIDE_CURSOR,
    CAPABILITY_SHOW_CURSOR,
    CAPABILITY_ERASE, /* a number of cells, without moving */
    CAPABILITY_ERASE_TO_END,
    CAPABILITY_SCROLL_REGION, /* its first and last rows */
    CAPABILITY_SCROLL_UP,     /* by one row, from the region's last */
    CAPABILITY_SCROLL_DOWN,   /* by one row, from the region's first */
    CAPABILITY_PLAIN,
    CAPABILITY_BOLD,
    CAPABILITY_REVERSE,
    CAPABILITY_UNDERLINE,
    CAPABILITY_DEFAULT_COLOURS, /* absent if CAPABILITY_PLAIN already restores them */
    CAPABILITY_FOREGROUND,
    CAPABILITY_BACKGROUND,
    CAPABILITY_COUNT
};

struct capabilities {
    /* Borrowed from the terminfo entry; NULL for any that it lacks. */
    const char *strings[CAPABILITY_COUNT];
    bool erases_in_colour; /* erased cells get the current background */
    bool moves_in_style;   /* the cursor may move while an emphasis is on */
    bool wraps_at_once;    /* writing the last column starts a new row */
};

/* For a depth that is not the entry's own, the colours get the sequences that xterm uses. */
struct capabilities terminfo_capabilities(enum colour_depth depth);

/* Adds a capability's string with its parameters filled in, or nothing for NULL. */
void terminfo_expand(const char *string, int first, int second, struct buffer *out);

/* These add the bytes that switch to the editor's screen and keypad, and back to the shell's. */
void terminfo_write_start(struct buffer *out);
void terminfo_write_reset(struct buffer *out);

#endif

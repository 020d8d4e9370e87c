/* A grid of styled characters: what a screen shows, before any terminal is involved. */
#ifndef WOWED_CANVAS_CANVAS_H
#define WOWED_CANVAS_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/colour.h"
#include "base/geometry.h"

enum colour_depth { DEPTH_NONE, DEPTH_8, DEPTH_256, DEPTH_DIRECT };

/* What the terminal can show. */
struct display {
    enum colour_depth depth;
    bool unicode;
};

/* What the user has forced on the display, instead of what the terminal says of itself. */
struct display_overrides {
    bool has_depth;
    bool has_unicode;
    struct display display;
};

enum {
    MIDDLE_DOT = 0xB7,
    BULLET = 0x2022,
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    FULL_BLOCK = 0x2588,
    LEFT_HALF = 0x258C,
    LIGHT_SHADE = 0x2591,
    MEDIUM_SHADE = 0x2592,
    DARK_SHADE = 0x2593,
};

enum emphasis { EMPHASIS_BOLD = 1, EMPHASIS_REVERSE = 2, EMPHASIS_UNDERLINE = 4 };

struct style {
    colour foreground, background; /* COLOUR_NONE is the terminal's own */
    uint32_t emphasis;
};

struct canvas_cell {
    uint32_t character; /* printable; 0 in the second column of a wide one */
    uint32_t mark;      /* a combining character, or 0 */
    struct style style;
};

struct canvas {
    int32_t width, height;
    struct display display;
    struct canvas_cell *cells; /* row by row */
    bool has_caret;            /* whether the terminal's cursor shows, at `caret` */
    struct cell caret;
};

/* Sizes a zeroed or used canvas and fills it with unstyled spaces. */
void canvas_reset(struct canvas *canvas, int32_t width, int32_t height, struct display display);
void canvas_clear(struct canvas *canvas);

/*
 * The columns that a character takes, or -1 if that is unknown. Latin letters and wowed's own
 * glyphs are always known; any other character needs a UTF-8 locale.
 */
int canvas_known_width(uint32_t character);

struct area canvas_area(const struct canvas *canvas);

/* NULL outside the canvas. */
struct canvas_cell *canvas_at(const struct canvas *canvas, struct cell at);

/*
 * Drawing clips, never leaves half of a wide character, and replaces what the display cannot show
 * and control characters. A style without a background keeps the one that is there.
 */
void canvas_put(struct canvas *canvas, struct cell at, uint32_t character, struct style style);
void canvas_fill(struct canvas *canvas, struct area area, struct style style); /* with spaces */
void canvas_fill_with(struct canvas *canvas, struct area area, uint32_t character,
                      struct style style);

/* Draws at most `room` columns, with an ellipsis if it is cut, and returns how many it used. */
int32_t canvas_text(struct canvas *canvas, struct cell at, int32_t room, const char *text,
                    struct style style);

/* The columns that canvas_text would need for `size` bytes. */
int32_t canvas_text_width(const struct canvas *canvas, const char *text, size_t size);

/* Adds the rows as lines, with ANSI escapes for the styles unless the depth is DEPTH_NONE. */
void canvas_write(const struct canvas *canvas, struct buffer *out);

#endif

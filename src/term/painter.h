/* Brings the terminal's screen up to date with a canvas, by sending the cells that differ. */
#ifndef WOWED_TERM_PAINTER_H
#define WOWED_TERM_PAINTER_H

#include "canvas/canvas.h"
#include "term/screen_writer.h"

enum { PAINTER_REMEMBERED_COLOURS = 1024 };

struct painter {
    enum colour_depth depth;
    struct screen_writer writer;
    /* These two hold colours as the terminal numbers them. */
    struct canvas shown; /* what the terminal shows; without cells when that is unknown */
    struct canvas wanted;
    /* Recent colours and their numbers, indexed by a hash of the colour. */
    struct numbered_colour {
        colour shade, number;
    } colours[PAINTER_REMEMBERED_COLOURS];
};

/* The terminal's entry must be loaded, and stay so until painter_clear. */
void painter_init(struct painter *painter, enum colour_depth depth);
void painter_clear(struct painter *painter);

/* The canvas is as large as the screen. */
void painter_draw(struct painter *painter, const struct canvas *canvas);

/* Makes the next draw clear the screen and send everything. */
void painter_invalidate(struct painter *painter);

#endif

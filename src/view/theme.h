/* The colours of everything that is not the level, for each depth of colour. */
#ifndef WOWED_VIEW_THEME_H
#define WOWED_VIEW_THEME_H

#include "canvas/canvas.h"

struct theme {
    struct style text;
    struct style faint;
    struct style accent;
    struct style chosen;
    struct style bar; /* the status line */
    struct style badge;
    struct style warning;
    struct style error;
    struct style cursor;
};

/* With colour, every style has its own background, so a light terminal looks the same as a dark
 * one. */
const struct theme *theme_for(struct display display);

/* `style` with its foreground and emphasis on the background of `ground`. */
struct style style_on(struct style style, struct style ground);

/* Lets the terminal's own background show wherever a drawn canvas has `ground`. */
void theme_clear_background(struct canvas *canvas, colour ground);

#endif

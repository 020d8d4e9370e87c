/* The nearest colour that a terminal with a fixed palette has. */
#ifndef WOWED_CANVAS_PALETTE_H
#define WOWED_CANVAS_PALETTE_H

#include "base/colour.h"

/* From 16 to 255: the first sixteen differ from one terminal to the next. */
int palette_nearest_256(colour shade);

/* Black, red, green, yellow, blue, magenta, cyan or white, as 0 to 7. */
int palette_nearest_8(colour shade);

#endif

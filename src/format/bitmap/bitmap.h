/* Levels of one layer: PNG bitmaps, JSON grids and CSV. */
#ifndef WOWED_FORMAT_BITMAP_BITMAP_H
#define WOWED_FORMAT_BITMAP_BITMAP_H

#include "format/format.h"

extern const struct format format_png;
extern const struct format format_grid;
extern const struct format format_csv;

#endif

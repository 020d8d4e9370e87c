/*
 * The rows of a JSON grid, straight between text and cells. As a tree of values they would take
 * twenty times the memory.
 */
#ifndef WOWED_FORMAT_BITMAP_GRID_ROWS_H
#define WOWED_FORMAT_BITMAP_GRID_ROWS_H

#include "format/int_grid.h"

#define GRID_ROWS_KEY "data"

/*
 * Reads the rows of the JSON object in `text` into `layer`, and gives the level their size. Adds
 * the remainder to `rest`, with 0 for the rows and everything else on its line and column. It is
 * for a JSON parser to find what is wrong with that.
 */
bool grid_rows_read(const char *text, const struct input *input, struct level *level,
                    struct layer *layer, struct buffer *rest, struct error *error);

/* Adds the list of rows. */
bool grid_rows_write(const struct level *level, const struct int_grid *numbers,
                     struct output *output, struct error *error);

#endif

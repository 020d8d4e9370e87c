/* The symbols that stand for tiles in the rows of one layer. A zeroed legend is empty and ready. */
#ifndef WOWED_FORMAT_LEVEL_LEGEND_H
#define WOWED_FORMAT_LEVEL_LEGEND_H

#include "base/memory.h"
#include "model/level.h"
#include "syntax/data/data_file.h"
#include "syntax/data/data_writer.h"

enum { LONGEST_SYMBOL = 4 }; /* characters; enough for a different tile in every cell */

struct symbol {
    char text[4 * LONGEST_SYMBOL + 1];
    uint8_t size;
    tile_id id;
    uint32_t line; /* the line that defines the symbol; 0 for a new symbol */
};

struct legend {
    size_t length;          /* how many characters every symbol has */
    struct symbol *symbols; /* the first is the dots of an empty cell */
    size_t count;
    uint32_t by_byte[128]; /* each of these three leads to an index in `symbols`, plus one */
    struct table by_text;
    struct table by_id;
    uint64_t serial; /* where the search for an unused symbol goes on */
};

void legend_clear(struct legend *legend);

/* Reads the {Legend of a {Layer, if it has one, and numbers the tiles in `level`. */
bool legend_read(struct legend *legend, const struct data_entry *layer, struct level *level,
                 struct error *error);

/* The rare half of legend_scan, for a symbol of more than one byte. */
const struct symbol *legend_scan_wide(const struct legend *legend, const char **at,
                                      const char *end);

/* Gives the symbol at `*at`, and steps past it. NULL if there is none, still having stepped. */
static inline const struct symbol *legend_scan(const struct legend *legend, const char **at,
                                               const char *end)
{
    const uint8_t byte = (uint8_t) * *at;
    if (legend->length != 1 || byte >= COUNT_OF(legend->by_byte)) {
        return legend_scan_wide(legend, at, end);
    }
    ++*at;
    const uint32_t number = legend->by_byte[byte];
    return number > 0 ? &legend->symbols[number - 1] : NULL;
}

/* NULL if the tile has no symbol. */
const struct symbol *legend_symbol(const struct legend *legend, tile_id id);

/*
 * Gives a symbol to each tile of `grid` that lacks one. An empty legend gets the length that this
 * needs; any other returns false if it runs out.
 */
bool legend_cover(struct legend *legend, const struct level *level, const struct grid *grid);

/* Renumbers the tiles from one level's ids to another's. */
void legend_renumber(struct legend *legend, const tile_id *ids);

/* Writes a Tile line for each new symbol. */
bool legend_write(const struct legend *legend, const struct level *level, struct data_writer *out,
                  struct error *error);

#endif

/* Private to format/tmx/: the ids of a map's layers, or of its objects, each given out once. */
#ifndef WOWED_FORMAT_TMX_IDS_H
#define WOWED_FORMAT_TMX_IDS_H

#include <stddef.h>
#include <stdint.h>

/*
 * Turns the `ids` that things would like, 0 or less for none, into distinct ones, and returns how
 * many wishes it had to refuse. `*next` is the map's counter, which only grows; while it is 0, as
 * in maps from before there were ids, those without one go on without.
 */
size_t ids_assign(int64_t *ids, size_t count, int64_t *next);

#endif

/* Positions and sizes in a .level: cells where that is exact, otherwise pixels. */
#ifndef WOWED_FORMAT_LEVEL_PLACE_H
#define WOWED_FORMAT_LEVEL_PLACE_H

#include "model/level.h"
#include "syntax/data/data_file.h"
#include "syntax/data/data_writer.h"

/* The same to the last bit: 0 is not -0, and NaN is NaN. */
bool place_identical(struct point a, struct point b);

/* Each takes NULL for an absent pair. A length is cells of `layer`, unless it ends in px. */
bool place_read_cell(const struct data_entry *pair, struct cell *out, struct error *error);
bool place_read_lengths(const struct data_entry *pair, const struct layer *layer, struct point *out,
                        struct error *error);

/* As in "80,-20px", where the unit seems to cover both numbers and does not. */
bool place_unit_is_ambiguous(const char *text);

void place_write_pixels(struct data_writer *out, const char *key, struct point pixels);

/* The keys that say where an object is. */
#define PLACE_KEYS "At From To Size Anchor"

/* Each takes the kind as the game's definition has it; see kind_as_defined. */
bool place_read_object(const struct data_entry *node, const struct level *level,
                       const struct kind *kind, struct object *object, struct error *error);
void place_write_object(struct data_writer *out, const struct level *level, const struct kind *kind,
                        const struct object *object);

#endif

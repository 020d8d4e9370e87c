/* Private to format/tmx/: typed attributes, and the pairs of numbers that residue holds. */
#ifndef WOWED_FORMAT_TMX_ATTRIBUTES_H
#define WOWED_FORMAT_TMX_ATTRIBUTES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/geometry.h"
#include "syntax/xml/xml_tree.h"

/* Each leaves `out` alone if the element lacks the attribute. */
bool attribute_int(const struct value *element, const char *name, int32_t low, int32_t high,
                   int32_t *out, struct error *error);
bool attribute_real(const struct value *element, const char *name, double *out,
                    struct error *error);

/* As attribute_int, but it must be there. */
bool attribute_required(const struct value *element, const char *name, int32_t low, int32_t high,
                        int32_t *out, struct error *error);

/* The number as an attribute's text. */
struct value attribute_from_int(int64_t number);
struct value attribute_from_real(double number);

/* Turns the element's attribute that names a file, if it has one, into a path from `folder`. */
void attribute_mark_path(struct value *element, const char *folder);

struct value pair_from(struct point point);

/* Takes NULL. Leaves `out` alone unless `pair` is two finite numbers. */
bool pair_read(const struct value *pair, struct point *out);

/* The same for whole numbers from 1 to `most`. */
bool pair_read_size(const struct value *pair, int32_t most, struct cell *out);

/* The number in the six digits that Tiled saves of an object's place; 0 unless it is finite. */
double real_as_tiled_saves(double number);

#endif

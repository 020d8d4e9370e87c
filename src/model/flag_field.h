/*
 * Fields of the type FIELD_FLAGS, which hold any number of their choices at once. If the default is
 * a number, a value has a bit for each choice, from the lowest. Otherwise it is the choices' names,
 * joined by commas.
 */
#ifndef WOWED_MODEL_FLAG_FIELD_H
#define WOWED_MODEL_FLAG_FIELD_H

#include "model/field.h"

/* Such a field may have no more choices than this. */
enum { MOST_FLAGS = 31 };

/* Reads names joined by commas, in any order, or the number that stands for them. */
bool flag_field_parse(const struct field *field, const char *text, struct value *out,
                      struct error *error);

/* Adds the names of the bits in `value`. False, adding nothing, unless all of them have names. */
bool flag_field_format(const struct field *field, const struct value *value, struct buffer *out);

#endif

/*
 * The names of a field's choices, as a person types them.
 *
 * A field of the type FIELD_FLAGS holds any number of its choices at once. If its default is a
 * number, a value has a bit for each choice, from the lowest. Otherwise a value is the choices'
 * names, joined by commas.
 */
#ifndef WOWED_MODEL_FIELD_CHOICES_H
#define WOWED_MODEL_FIELD_CHOICES_H

#include "model/field.h"

/* A field of flags may have no more choices than this. */
enum { MOST_FLAGS = 31 };

/* The choice of that name, else one in another letter case. NULL, with an error, if none. */
const struct choice *choice_named(const struct field *field, const char *name, struct error *error);

/* Reads one name. */
bool choice_parse(const struct field *field, const char *text, struct value *out,
                  struct error *error);

/* Reads names joined by commas, in any order, or the number that stands for them. */
bool flags_parse(const struct field *field, const char *text, struct value *out,
                 struct error *error);

/* Adds the names of the bits in `value`. False, adding nothing, unless all of them have names. */
bool flags_format(const struct field *field, const struct value *value, struct buffer *out);

#endif

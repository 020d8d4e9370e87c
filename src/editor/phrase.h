/* Objects in words, in the syntax of the commands that make them. */
#ifndef WOWED_EDITOR_PHRASE_H
#define WOWED_EDITOR_PHRASE_H

#include "base/buffer.h"
#include "model/level.h"

/* Before the name of a layer, where an argument could also be a field or "level". */
#define LAYER_PREFIX "layer:"

/* "@SLOT.GENERATION" */
void phrase_key(struct key key, struct buffer *out);
bool key_read(const char *text, struct key *out);

/* "X Y", or "X1 Y1 X2 Y2" for a zone: in cells when that is exact, otherwise in pixels. */
void phrase_place(const struct level *level, const struct object *object, struct buffer *out);

/* " NAME=VALUE" for each field, those of the schema first. */
void phrase_fields(const struct schema *schema, const struct value *fields, struct buffer *out);

/* "NAME=VALUE", as one word. */
void phrase_field(const struct schema *schema, const char *name, const struct value *value,
                  struct buffer *out);

/* The line that `list` prints, without its end. */
void phrase_object(const struct level *level, struct key key, struct buffer *out);

#endif

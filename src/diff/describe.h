/* The parts of a level in a designer's words. All text that is added is safe to show. */
#ifndef WOWED_DIFF_DESCRIBE_H
#define WOWED_DIFF_DESCRIBE_H

#include "base/buffer.h"
#include "diff/property.h"
#include "model/level.h"

/* As it is if it is one plain word, otherwise in quotes. NULL counts as empty. */
void describe_word(const char *text, struct buffer *out);

/* "speed", or "tmx/class" for residue. */
void describe_property(const struct property *property, struct buffer *out);

/*
 * Bytes are summed up by size and checksum. A path is given from `folder` as its file spelt it, or
 * whole if `folder` is NULL.
 */
void describe_value(const struct property *property, const struct property_value *value,
                    const char *folder, struct buffer *out);

/* The same for --json: choices by name, bytes summed up, and null if it is not present. */
struct value property_value_as_json(const struct property *property,
                                    const struct property_value *value);

/* Adds " name=value" for each property that is content; an object's place and defaults aside. */
void describe_properties(struct subject subject, const char *folder, struct buffer *out);

/* "3,4", or "3,4 to 5,6". */
void describe_area(struct area area, struct buffer *out);

/* Cells of its layer, and pixels too where those are not exact: "2,-2 (40.5px,-24px)". */
void describe_place(const struct level *level, const struct object *object, struct buffer *out);

/* "coin at 3,4". */
void describe_object(const struct level *level, const struct object *object, struct buffer *out);

/* Describes the tile by its name if it has one, and TILE_EMPTY as "empty". */
void describe_tile(const struct level *level, tile_id id, struct buffer *out);

/* [left, top, right, bottom], for --json. */
struct value area_as_json(struct area area);

#endif

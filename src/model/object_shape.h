/* The shape of an object that is more than a point, a box or a tile. */
#ifndef WOWED_MODEL_OBJECT_SHAPE_H
#define WOWED_MODEL_OBJECT_SHAPE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/geometry.h"

enum shape_type {
    /* These three follow from an object's size and tile, and have no struct object_shape. */
    OBJECT_POINT,
    OBJECT_BOX,
    OBJECT_TILE,

    /* These fill the object's box. */
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_TEXT,

    /* These have vertices. */
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
};

/* One allocation, released with free. Functions that take a const one accept NULL. */
struct object_shape {
    enum shape_type type;
    bool inherited; /* the shape is a template's, unchanged, so it is no part of the content */
    size_t count;
    struct point vertices[]; /* relative to the object's position, before its rotation */
};

const char *shape_type_name(enum shape_type type);
bool shape_type_has_vertices(enum shape_type type);

/* Finds a type that has a struct object_shape, by its exact name. */
bool shape_type_named(const char *name, enum shape_type *out);

/* The vertices start at 0,0. */
struct object_shape *object_shape_new(enum shape_type type, size_t count);
struct object_shape *object_shape_new_text(const char *words);
struct object_shape *object_shape_copy(const struct object_shape *shape);
bool object_shape_equal(const struct object_shape *a, const struct object_shape *b);

/* What a text says, which is stored in place of vertices. "" for any other shape. */
const char *object_shape_words(const struct object_shape *shape);

/* NULL for one that is inherited. */
const struct object_shape *object_shape_own(const struct object_shape *shape);

/* Vertices as text: "0,0 32,0 32,-32". Reading gives NULL for anything else. */
void object_shape_write_vertices(const struct object_shape *shape, struct buffer *out);
struct object_shape *object_shape_read_vertices(enum shape_type type, const char *text);

/*
 * The type as text, with any vertices or quoted words: "ellipse", "polyline 0,0 32,0". The caller
 * frees the result of either. Each gives NULL for NULL, and reading does for text that is no shape.
 */
char *object_shape_text(const struct object_shape *shape);
struct object_shape *object_shape_read(const char *text);

#endif

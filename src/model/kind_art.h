/* The pictures of a kind's objects, as rectangles of tilesets' images. */
#ifndef WOWED_MODEL_KIND_ART_H
#define WOWED_MODEL_KIND_ART_H

#include "base/geometry.h"
#include "base/value.h"

/* How a picture fills its object's box. The object's anchor places one of another size. */
enum art_fit {
    FIT_STRETCH,
    FIT_INSIDE,    /* keeps its proportions, and all of it is shown */
    FIT_COVER,     /* keeps its proportions, and is cut to the box */
    FIT_CROP,      /* keeps its size, and is cut to the box */
    FIT_FULL_SIZE, /* keeps its size */
    FIT_REPEAT,    /* keeps its borders, and repeats what lies between them */
};

/* A picture, and which objects have it. */
struct art_option {
    char *field; /* the field that decides, or NULL for every object */
    /* What the field, or its first item, must hold. If null, it holds "x,y,width,height" instead.
     */
    struct value value;
    int32_t source; /* the tileset */
    struct area pixels;
};

struct kind_art {
    struct art_option *options; /* the first that applies is shown */
    size_t count;
    enum art_fit fit;
    struct cell near_borders, far_borders; /* in pixels: left and top, then right and bottom */
};

struct object;

void kind_art_clear(struct kind_art *art);

/* Reads text of exactly `count` whole numbers with commas between them. */
bool scan_coordinates(const char *text, size_t count, int32_t *out);

/* Finds the object's picture, or returns false if it has none. */
bool object_art(const struct object *object, int32_t *source, struct area *pixels);

#endif

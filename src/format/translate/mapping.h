/* The user's FROM=TO pairs, with both sides looked up. doc/converting.md has the notation. */
#ifndef WOWED_FORMAT_TRANSLATE_MAPPING_H
#define WOWED_FORMAT_TRANSLATE_MAPPING_H

#include <stdbool.h>
#include <stddef.h>

#include "format/format.h"

/* The types of term are listed in the order in which a bare name is tried. */
enum map_term_type { TERM_EMPTY, TERM_KIND, TERM_TILE, TERM_TERRAIN, TERM_LAYER, TERM_TILESET };

/* What one side of a pair names, borrowed from its level. */
struct map_term {
    enum map_term_type type;
    union {
        const struct kind *kind;
        struct tile tile;
        const struct terrain *terrain;
        const struct layer *layer;
        int32_t source;
    };
};

struct map_pair {
    const char *text; /* borrowed */
    struct map_term from, to;
    struct value fields; /* the fields to set on the objects that the pair makes */
    bool used;
};

struct mapping {
    struct map_pair *pairs;
    size_t count;
};

/* Whether the text has the form FROM=TO. */
bool mapping_check(const char *text, struct error *error);

/* Whether the pair's FROM is a colour. */
bool mapping_colour(const char *text, colour *out);

/* The tile that stands for the pixels of such a colour until they are translated. */
struct tile mapping_colour_tile(colour shade);

/* A tile by name or coordinates or, in a level of numbers, by its number. */
bool mapping_read_tile(const struct level *level, const char *text, struct map_term *out,
                       struct error *error);

bool mapping_read_terrain(const struct level *level, const char *name, struct map_term *out,
                          struct error *error);

/* Adds the kinds that are named to an open game. The caller clears `out`, even after a failure. */
bool mapping_read(const struct texts *texts, const struct level *from, struct level *to,
                  struct mapping *out, struct report *report, struct error *error);
void mapping_clear(struct mapping *mapping);

/*
 * The pair that covers a kind, a layer or a tile, now marked as used; or NULL. Of several, the most
 * particular wins, and then the last.
 */
const struct map_pair *mapping_use(struct mapping *mapping, struct map_term term);

void mapping_warn_unused(const struct mapping *mapping, struct report *report);

#endif

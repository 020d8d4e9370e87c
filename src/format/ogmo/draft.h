/* The project that is drawn up for a level of another game; see export.h. */
#ifndef WOWED_FORMAT_OGMO_DRAFT_H
#define WOWED_FORMAT_OGMO_DRAFT_H

#include "format/format.h"

/* What becomes of the tiles of one source. */
struct draft_source {
    int32_t source;
    struct tile_table tiles; /* the game's and the level's, unflipped */
    bool flipped;
    bool as_grid; /* then its tile with id N is the legend's symbol N */
    bool as_ids;
    char *label;
};

/* An Ogmo layer has one tileset, so a layer that mixes sources becomes several. */
struct draft_layer {
    const struct layer *from;
    size_t source; /* a position in `sources`; unused for a layer of objects */
};

struct draft {
    const struct level *level;
    const struct output *output;
    struct draft_source *sources;
    size_t source_count;
    struct table source_index;  /* a source to its position plus one */
    struct draft_layer *layers; /* from the bottom up */
    size_t layer_count;
    struct table kinds;   /* a kind's address to its position plus one */
    struct value project; /* its entities are the level's game's kinds, in order */
};

/* Each adds to the project. Export ids are left empty. */
bool draft_layers(struct draft *draft, struct error *error);
void draft_entities(struct draft *draft);

/* Of the kind's entity in the project. */
size_t draft_kind_position(const struct draft *draft, const struct kind *kind);

/* The value templates for a schema and any more that the maps in `fields` hold. */
struct value draft_values(const struct schema *schema, const struct value *const *fields,
                          size_t count);

/*
 * A value as Ogmo's field `to` holds it. `from` may be NULL. What Ogmo has no type for becomes
 * the text that a person would type.
 */
struct value draft_convert(const struct field *from, const struct value *value, enum field_type to);

/* Small pieces of JSON. */
struct value draft_vector(double x, double y);
struct value draft_colour(colour shade);

#endif

/* The project that is generated for a level of another game; see export.h. */
#ifndef WOWED_FORMAT_OGMO_PROJECT_BUILDER_H
#define WOWED_FORMAT_OGMO_PROJECT_BUILDER_H

#include "format/format.h"

/* What becomes of the tiles of one source. */
struct export_source {
    int32_t source;
    struct tile_table tiles; /* the game's and the level's, unflipped */
    bool flipped;            /* whether any of the tiles is used flipped */
    bool as_grid; /* exported as a grid layer, where tile id N is the legend's symbol N */
    bool as_ids;  /* tiles are written as ids rather than as coordinates */
    char *label;
};

/* An Ogmo layer has one tileset, so a layer that mixes sources becomes several. */
struct export_layer {
    const struct layer *from;
    size_t source; /* a position in `sources`; unused for a layer of objects */
};

struct project_builder {
    const struct level *level;
    struct output *output;
    struct export_source *sources;
    size_t source_count;
    struct table source_index;   /* maps a source to its index in `sources`, plus one */
    struct export_layer *layers; /* from the bottom up */
    size_t layer_count;
    struct table kinds;   /* maps a kind's address to its entity's position, plus one */
    struct value project; /* the project, with an entity for each kind that is defined or in use */
};

/* Each adds to the project. Export ids are left empty. */
bool builder_add_layers(struct project_builder *builder, struct error *error);
void builder_add_entities(struct project_builder *builder);

/* The position of the kind's entity in the project's list. */
size_t builder_kind_position(const struct project_builder *builder, const struct kind *kind);

/* The value templates for a schema and any more that the maps in `fields` hold. */
struct value builder_value_templates(const struct schema *schema, const struct value *const *fields,
                                     size_t count);

/*
 * A value as Ogmo's field `to` holds it. `from` may be NULL. What Ogmo has no type for becomes
 * the text that a person would type.
 */
struct value builder_convert_value(const struct field *from, const struct value *value,
                                   enum field_type to);

/* Small pieces of JSON. */
struct value ogmo_vector(double x, double y);
struct value ogmo_colour(colour shade);

#endif

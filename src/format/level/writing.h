/* Private to format/level/: the state and the steps of writing a .level afresh. */
#ifndef WOWED_FORMAT_LEVEL_WRITING_H
#define WOWED_FORMAT_LEVEL_WRITING_H

#include "format/format.h"
#include "format/level/legend.h"
#include "format/level/vocabulary.h"
#include "syntax/data/data_writer.h"

struct writing {
    const struct level *level;
    const char *folder;
    struct output *output; /* takes the attachments; NULL to write them as they stand */
    const struct format_options *options;
    struct error *error;
    struct data_writer out;
    struct buffer scratch;
};

void writing_clear(struct writing *to);

/* Refuses a level that the reader would refuse. */
bool check_level_writable(const struct level *level, struct error *error);

/* The whole {Level. */
bool writing_level(struct writing *to);

/*
 * Each writes a node's own entries, without its braces, and for the level without its residue.
 * `before` holds the fields as they were, or is NULL.
 */
void writing_level_keys(struct writing *to, bool imply_layers, const struct value *before);
void writing_tileset_keys(struct writing *to, const struct tileset *tileset);
void writing_layer_keys(struct writing *to, size_t position);
void writing_object_keys(struct writing *to, const struct object *object, bool explicit,
                         const struct value *before);

/* Each writes a whole node. */
void writing_tileset(struct writing *to, const struct tileset *tileset);
bool writing_layer(struct writing *to, size_t position);
void writing_object(struct writing *to, const struct object *object);

/* Whether the layer is just what the game implies, so that a file need not list it. */
bool writing_can_omit_layer(const struct level *level, size_t position);

/* The {Legend and the blocks of a layer. */
bool writing_cells(struct writing *to, const struct grid *grid);
bool writing_blocks(struct writing *to, const struct grid *grid, const struct legend *legend);

/* Adds a row's symbols as a pair's value. */
void writing_row_value(const struct buffer *symbols, struct buffer *out);

void writing_fields(struct writing *to, const struct value *fields, const struct value *before,
                    const struct schema *schema, const char *own_keys);
void writing_residue(struct writing *to, const struct value *residue);
void writing_level_residue(struct writing *to);

#endif

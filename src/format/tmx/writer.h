/* Private to format/tmx/: the state and the steps of writing a map. */
#ifndef WOWED_FORMAT_TMX_WRITER_H
#define WOWED_FORMAT_TMX_WRITER_H

#include "format/format.h"
#include "format/tmx/defaults.h"
#include "format/tmx/numbering.h"

/* What one of the level's layers holds, as the map will have it. */
struct layer_content {
    const struct grid *grid; /* the layer's own, or `spread` */
    struct grid spread;      /* its cells on the map's finer grid */
    struct cell size;        /* in a finite map */
    size_t first_object;     /* in `objects` */
};

/* A layer or a group, in the order of the file. */
struct layer_entry {
    const struct layer *layer;
    const struct layer_content *content; /* NULL for a group */
    size_t depth;
};

struct tmx_writer {
    struct output *output;
    struct tmx_map map;
    struct xml_writer xml;
    struct numbering numbering;
    struct layer_content *contents; /* parallel to the level's layers */

    struct layer_entry *entries;
    int64_t *entry_ids;
    size_t entry_count;

    const struct object **objects; /* by layer, then in order */
    int64_t *object_ids;
    int64_t next_layer_id, next_object_id;

    struct cell chunk_size;
    int compression_level;
    struct gid_text *gid_texts; /* by tile_id; made for the first layer of CSV */
    uint64_t gids_declared;
};

/* Each decides one matter, in this order, before anything is written. */
void tmx_plan_grid(struct tmx_writer *to);
void tmx_plan_layers(struct tmx_writer *to);
void tmx_plan_objects(struct tmx_writer *to);

/* `parent` is the element that each is writing into. */
void tmx_write_tilesets(struct tmx_writer *to, struct tmx_element *parent);
bool tmx_write_layers(struct tmx_writer *to, struct tmx_element *parent, struct error *error);
bool tmx_write_objects(struct tmx_writer *to, const struct layer_entry *entry,
                       struct tmx_element *parent, struct error *error);
bool tmx_write_cells(struct tmx_writer *to, const struct layer_entry *entry, struct error *error);

/* Fails once there are more bytes than wowed would read. */
bool tmx_within_limit(const struct tmx_writer *to, struct error *error);

/* Ends the lines with CRLF, if the level's file did. */
void tmx_restore_line_ends(const struct level *level, struct buffer *bytes);

bool tmx_write(const struct level *level, struct output *output, struct error *error);

#endif

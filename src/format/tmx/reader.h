/*
 * Private to format/tmx/: the state and the steps of reading a map. Each element goes into the
 * level as soon as it ends, so the tree never holds cells or more than one object.
 */
#ifndef WOWED_FORMAT_TMX_READER_H
#define WOWED_FORMAT_TMX_READER_H

#include "base/table.h"
#include "format/format.h"
#include "format/tmx/defaults.h"
#include "format/tmx/packing.h"
#include "syntax/xml/xml_read.h"

/* The gids from `first` up to the next range. */
struct gid_range {
    uint32_t first;
    int32_t source;
    int32_t columns;
    struct value listed; /* the tiles one by one, as text, for those that fit no tileset */
};

enum { ROW_PIECE = 1024, GID_CACHE = 4096 };

/* The cells of a <data> or a <chunk>, as they arrive. */
struct block {
    enum packing packing;
    struct cell corner, size;
    bool optional;  /* it may hold no cells at all */
    uint64_t left;  /* cells still to come, those in `piece` included */
    struct cell at; /* of `piece`, from the corner */
    size_t filled, wanted;
    tile_id piece[ROW_PIECE];

    uint64_t number; /* the gid so far */
    int digits;      /* or bytes, of that number */
    bool spaced;     /* white space has followed the digits */
    struct buffer base64;
};

struct open_group {
    struct layer layer; /* with its offset and visibility as they add up */
    size_t number;      /* in LAYER_GROUPS, from 1; 0 for the map itself */
    size_t earlier_layers;
};

struct tmx_reader {
    struct input *input;
    struct level *level; /* NULL until the map's properties have had their chance to name a game */
    struct tmx_map map;

    struct gid_range *ranges; /* sorted */
    size_t range_count;
    struct table sources;    /* that are taken */
    uint32_t highest_number; /* of the gids so far */
    size_t collection_slots;
    struct {
        uint32_t gid;
        tile_id id;
    } cache[GID_CACHE];

    struct value files; /* tilesets and templates: root elements by path, null if unreadable */
    struct table file_index;
    size_t file_bytes;
    char *project;      /* the path of the map's project, or NULL */
    struct value types; /* of the project; see project_read_types */

    struct open_group groups[DEEPEST_GROUP + 1];
    size_t depth;
    struct value group_list;
    struct layer *layer; /* the one being read */
    struct cell layer_size;
    bool has_data;
    struct block block;
    uint64_t gids_declared;
};

/*
 * The root element of the tileset or template file at `path`, valid until the next call. NULL,
 * with a warning, if it cannot be had; and in silence if the options forbid it.
 */
const struct value *tmx_read_file(struct tmx_reader *from, const struct value *path,
                                  const char *root);

bool tmx_read_tileset(struct tmx_reader *from, struct value *element, struct error *error);

/* read_gid.c. Takes the range. */
void tmx_add_gid_range(struct tmx_reader *from, struct gid_range range);

/* `gid` must name a tile, and not only flags. */
bool tmx_read_tile(struct tmx_reader *from, uint32_t gid, struct tile *out, struct error *error);
bool tmx_read_gid(const struct value *element, uint32_t *out, struct error *error);

bool tmx_read_group_begin(struct tmx_reader *from, const struct value *element,
                          struct error *error);
bool tmx_read_group_end(struct tmx_reader *from, struct value *element, struct error *error);
bool tmx_read_layer_begin(struct tmx_reader *from, const struct value *element,
                          enum layer_type type, struct error *error);
bool tmx_read_layer_end(struct tmx_reader *from, struct value *element, struct error *error);

bool tmx_read_data_begin(struct tmx_reader *from, const struct value *element, struct error *error);
bool tmx_read_chunk_begin(struct tmx_reader *from, const struct value *element,
                          struct error *error);
bool tmx_read_cell(struct tmx_reader *from, const struct value *element, struct error *error);
bool tmx_read_cell_text(void *context, const char *bytes, size_t size, struct error *error);
bool tmx_read_block_end(struct tmx_reader *from, struct error *error);

/* read_prototypes.c. `object` is the <object> in the template at `path`. */
void tmx_read_tile_prototypes(struct tmx_reader *from, const struct tileset *tileset);
void tmx_read_template_prototype(struct tmx_reader *from, const struct value *path,
                                 const struct value *object);

/* NULL if the gid is 0, or its tile has no class. */
const char *tmx_class_of_tile(struct tmx_reader *from, uint32_t gid);

/* The object for an element of the layer that is being read. The caller clears it, or adds it. */
bool tmx_make_object(struct tmx_reader *from, struct value *element, struct object *out,
                     struct error *error);
bool tmx_read_object(struct tmx_reader *from, struct value *element, struct error *error);

/* read_classes.c and read_templates.c. Each runs once the level is whole. */
void tmx_read_classes(struct tmx_reader *from);
void tmx_offer_templates(struct tmx_reader *from);

/* Parses the reader's input as xml_read does. */
typedef bool tmx_parser(struct tmx_reader *from, const struct xml_handler *handler,
                        struct value *document, struct error *error);

/* The first reads a map in any syntax, and the second one in XML. */
struct level *tmx_read_with(tmx_parser *parse, struct input *input, struct error *error);
struct level *tmx_read(struct input *input, struct error *error);

#endif

/* Private to format/level/: the state and the steps of reading a .level. */
#ifndef WOWED_FORMAT_LEVEL_READING_H
#define WOWED_FORMAT_LEVEL_READING_H

#include "format/format.h"
#include "format/level/vocabulary.h"
#include "syntax/data/data_value.h"

struct reading {
    struct level *level;
    const char *folder;
    const struct format_options *options;
    struct report *report;
    struct error *error;
    const struct data_entry *node; /* the file's "{Level" node */

    /* What was found: the node of each layer by its position, or NULL for one that is implied. */
    const struct data_entry **layer_nodes;
    bool implies_layers;

    struct table lines_seen; /* from the hash of a member's name to the last line that gave it */
    struct buffer name;      /* a reusable work buffer */
    size_t attached_bytes;
};

/* Fills an empty level, whose game is set, from `node`. */
bool reading_fill_level(struct reading *from);

/* Frees all but the level. */
void reading_clear(struct reading *from);

/* Finds the file's {Level and checks its format; NULL after an error. */
const struct data_entry *reading_find_level(const struct data_file *file, struct error *error);

/* Whether a child of {Level is an object. */
bool reading_is_object(const struct data_entry *entry);

/* The format's `read`. */
struct level *level_read(struct input *input, struct error *error);

bool reading_layers(struct reading *from);
bool reading_cells(struct reading *from, const struct data_entry *node, struct layer *layer);
bool reading_objects(struct reading *from);

/* Once all is read from `bytes`, warns of likely typing errors. */
void reading_warnings(const struct reading *from, const struct buffer *bytes);

/* As data_text, for what is no path. */
bool reading_text(struct reading *from, const struct data_entry *pair, char **out);

/* Makes a layer of objects that a missing game would have defined. */
const struct layer *reading_invent_layer(struct reading *from, const char *name);

/*
 * Reads the fields among a node's children, and checks that every other pair is one of `own_keys`,
 * given once. Only a placeholder game's schema is changed.
 */
bool reading_fields(struct reading *from, const struct data_entry *node, const char *own_keys,
                    struct schema *schema, struct value *fields);

/* Reads the parts of residue among a node's children. They replace any that `residue` has. */
bool reading_residue(struct reading *from, const struct data_entry *node, struct value *residue);

bool reading_progress(struct reading *from, const struct data_entry *entry);

#endif

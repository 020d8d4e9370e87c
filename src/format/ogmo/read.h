/* Reads an Ogmo level's JSON into the model. */
#ifndef WOWED_FORMAT_OGMO_READ_H
#define WOWED_FORMAT_OGMO_READ_H

#include "format/format.h"
#include "format/ogmo/encode.h"
#include "syntax/json/json_tree.h"

struct reader_state {
    struct level *level;
    struct input *input;
    struct ogmo_context context;
    struct table kinds; /* maps the hash of an export id to its kind's position, plus one */
    struct error *error;
};

/*
 * Takes `game`, which need not be a project. The input's bytes are the text that `json` came from:
 * they show the file's layout, and are then cleared.
 */
struct level *ogmo_read_level(const struct json *json, struct game *game, struct input *input,
                              struct error *error);

/* Fills in `kinds`. */
void ogmo_index_kinds(struct reader_state *state);

/* Adds the entities or decals in `list` to the plan's layer. */
bool ogmo_read_objects(struct reader_state *state, const struct ogmo_layer *ogmo_layer,
                       const struct json *list);

/* Adds the "values" of `json`, if it has any, to `fields`, and their spellings to `residue`. */
bool ogmo_read_values(struct reader_state *state, const struct entity_template *template,
                      const struct schema *schema, const struct value *json, struct value *fields,
                      struct value *residue);

/* Keeps the text under `key` in the style, unless it is absent or equals `fallback`. */
void ogmo_keep_text(const struct value *json, const char *key, const char *fallback,
                    struct value *residue);

#endif

/* From a level's JSON to the model. */
#ifndef WOWED_FORMAT_OGMO_READ_H
#define WOWED_FORMAT_OGMO_READ_H

#include "format/format.h"
#include "format/ogmo/encode.h"

struct reader_state {
    struct level *level;
    const struct input *input;
    struct ogmo_context context;
    struct table kinds; /* the hash of an export id to its kind's position plus one */
    struct error *error;
};

/* Takes `game`, which need not be a project. The input's bytes only show the file's layout. */
struct level *ogmo_read_level(const struct value *json, struct game *game,
                              const struct input *input, struct error *error);

/* Fills in `kinds`. */
void ogmo_index_kinds(struct reader_state *state);

/* Adds the entities or decals in `list` to the plan's layer. */
bool ogmo_read_objects(struct reader_state *state, const struct ogmo_layer *ogmo_layer,
                       const struct value *list);

/* Adds the "values" of `json`, if it has any, to `fields`, and their spellings to `residue`. */
bool ogmo_read_values(struct reader_state *state, const struct entity_template *template,
                      const struct schema *schema, const struct value *json, struct value *fields,
                      struct value *residue);

/* Keeps the text under `key` in the style, unless it is absent or is `usual`. */
void ogmo_keep_text(const struct value *json, const char *key, const char *usual,
                    struct value *residue);

#endif

/*
 * A .ogmo project as a game. The game's residue keeps the project's JSON and each kind's keeps its
 * template, so that levels need not repeat what the project says.
 */
#ifndef WOWED_FORMAT_OGMO_PROJECT_H
#define WOWED_FORMAT_OGMO_PROJECT_H

#include "base/report.h"
#include "model/game.h"

/* The kind of decals on the top decal layer, and of all that come without a project. */
#define DECAL_KIND "decal"

/* The source of the first grid layer's symbols. It leaves room below for tilesets to be added. */
enum { FIRST_LEGEND_SOURCE = 100 };

/* A payload is the member of a layer that holds its cells or objects. */
enum payload_type { PAYLOAD_TILES, PAYLOAD_GRID, PAYLOAD_ENTITIES, PAYLOAD_DECALS };

struct layer_payload {
    const char *key;
    enum payload_type type;
    bool as_coordinates; /* exportMode */
    bool in_rows;        /* arrayMode */
};

/* A null key ends the list. */
extern const struct layer_payload payloads[];

/* The one that a layer's template, or a layer's own header, asks for. */
const struct layer_payload *payload_by_modes(enum payload_type type, const struct value *modes);

/* NULL for no template, or one of a sort that wowed does not know. */
const struct layer_payload *payload_of_template(const struct value *template);

enum layer_type payload_layer_type(const struct layer_payload *payload);

/* The key under which a tile layer with this payload has its flips. */
const char *payload_flags_key(const struct layer_payload *payload);

/* Reads the file as JSON. The caller clears `json`. */
bool project_load(const char *path, struct value *json, struct error *error);

/* `path` is absolute, and images are sought from its folder. The caller frees the game. */
struct game *project_to_game(const struct value *json, const char *path, struct report *report,
                             struct error *error);

/* Each gives NULL if the game is no project, or the project has none. */
const struct value *project_of(const struct game *game);
const struct value *project_kind_template(const struct kind *kind);
const struct kind *project_decal_kind(const struct game *game, const struct value *layer_template);

/* Finds a layer by export id, else by name; either may be NULL. */
const struct layer *project_layer(const struct game *game, const char *export_id, const char *name);
const struct value *project_layer_template(const struct game *game, const struct layer *layer);

/* Eight digits, as Ogmo's export ids have. The caller frees them. */
char *project_invent_id(uint64_t salt, const char *name);

#endif

/* What the reader and the writers of a .level must agree on. doc/data-files.md describes it. */
#ifndef WOWED_FORMAT_LEVEL_VOCABULARY_H
#define WOWED_FORMAT_LEVEL_VOCABULARY_H

#include "format/level/place.h"
#include "model/level.h"

/* The newest format that can be read. */
enum { LEVEL_FORMAT = 2 };

/* The oldest format that can hold the level, which is the one to write. */
int level_format_needed(const struct level *level);

/* wowed's own keys and nodes. A field or a kind with such a name must be written explicitly. */
#define LEVEL_KEYS "Format Game Size Cell ImplyLayers ImplySpawn"
#define LEVEL_NODES "Layer Tileset Object"
#define LAYER_CHOICE_KEYS "Layer LayerNumber"
#define OBJECT_KEYS PLACE_KEYS " " LAYER_CHOICE_KEYS " Kind Shape Id"

#define FIELD_PREFIX "Field."
#define RESIDUE_PREFIX "Residue."

/* In the order of enum layer_type. */
#define LAYER_TYPES "tiles objects opaque"

/* The tag of a field's text while there is no definition to give it a type. */
#define UNTYPED_TAG "untyped"

/* Whether a field or a kind can go by its own name, where wowed has `own_names` for itself. */
bool name_can_be_bare(const char *name, const char *own_names);

/* Whether the numbers are finite and within what the largest cells can reach. */
bool level_size_is_valid(struct point size);
bool layer_offset_is_valid(struct point offset);

/* Which of the object layers with its name this one is, from 1 at the bottom. */
size_t object_layer_number(const struct level *level, const struct layer *layer);

/* Which of the layers with its name this one is, from 0 at the bottom. */
size_t layer_index_among_same_name(const struct level *level, size_t position);

/*
 * The index of the game's layer with that name, after skipping the first `namesakes` layers that
 * have it too. It is the game's `layer_count` if there is none.
 */
size_t game_layer_position(const struct game *game, const char *name, size_t namesakes);

/*
 * The settings that a {Layer node starts from, before its own keys apply: those of the game's layer
 * that game_layer_position finds, or else a blank tile layer's. The result shares the game's
 * memory, so it must not be freed, and a blank one has no name.
 */
struct layer layer_as_defined(const struct game *game, const char *name, size_t namesakes);

/* Whether the level's layers begin with the game's, which then need not be listed. */
bool level_implies_layers(const struct level *level);

/* Whether the game has a spawn, and the level has a layer for one but no spawn. */
bool level_lacks_spawn(const struct level *level);

#endif

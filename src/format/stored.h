/*
 * Between the model and the form in which a .level and the journal store it.
 *
 * Format 1 of both has no keys for much that the model knows, such as a polygon's points, and holds
 * it as the residue of the format that it came from. Reading unpacks that residue into the model,
 * and writing packs it again, so that old files become editable and old programs read new files.
 * Each feature is one pair of functions, which its own format's reader and writer use too.
 */
#ifndef WOWED_FORMAT_STORED_H
#define WOWED_FORMAT_STORED_H

#include "model/level.h"

/* Whether the level came from the format whose residue format 1 uses for all this. */
bool stored_form_is_own(const struct level *level);

/* Unpacks the level's own residue, and that of its tilesets and layers. */
void stored_unpack_structure(struct level *level);

/* The part of that which must be done again when one of the level's fields has been replaced. */
void stored_unpack_level_fields(struct level *level);

/* For an object that is about to join `level`, whose structure has been unpacked. */
void stored_unpack_object(const struct level *level, struct object *object);

/*
 * For a level that is complete: reads again what its templates and tilesets hand down, which is
 * never stored. With `alone`, no file is opened.
 */
void stored_read_inheritance(struct level *level, bool alone);

/* Each returns the fields or residue to store, which the caller clears. */
struct value stored_level_fields(const struct level *level);
struct value stored_level_residue(const struct level *level);
struct value stored_tileset_residue(const struct tileset *tileset);
struct value stored_layer_residue(const struct level *level, const struct layer *layer);

/*
 * The object to store: `object` itself if there is nothing to pack, else `copy`, filled in. The
 * caller zeroes `copy` before and clears it after.
 */
const struct object *stored_object(const struct level *level, const struct object *object,
                                   struct object *copy);

/*
 * Whether the object has a shape that a .level gives a key of format 2. One that came from Tiled,
 * or lies in a level of a built-in open game, is packed as Tiled's residue instead.
 */
bool stored_shape_needs_key(const struct level *level, const struct object *object);

/* Notes that the object's shape was read from that key, so that it goes on being written there. */
void stored_note_shape_key(struct object *object);

#endif

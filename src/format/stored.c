#include "format/stored.h"

#include "base/text.h"
#include "format/tmx/appearance.h"
#include "format/tmx/carried_numbers.h"
#include "format/tmx/field_types.h"
#include "format/tmx/inheritance.h"
#include "format/tmx/shape.h"
#include "format/tmx/structure.h"
#include "format/tscn/inheritance.h"
#include "model/residue.h"

/* Under RESIDUE_AS_READ, which a journal stores and a .level does not: the text of that key. */
#define SHAPE_KEY "shape"

bool stored_form_is_own(const struct level *level)
{
    return text_equal(level->game->name, "tiled") || map_get(&level->residue, "tmx") ||
           map_get(&level->residue, "tmx.style");
}

bool stored_shape_needs_key(const struct level *level, const struct object *object)
{
    const struct game *game = level->game;
    if (!object->shape || residue_get(&object->residue, RESIDUE_AS_READ, SHAPE_KEY)) {
        return object->shape != NULL;
    }
    return !game_is_generic(game) && !tmx_shape_was_residue(object);
}

void stored_note_shape_key(struct object *object)
{
    char *text = object_shape_text(object->shape);
    residue_set(&object->residue, RESIDUE_AS_READ, SHAPE_KEY, value_text(text ? text : ""));
    free(text);
}

static void unpack_shape(struct object *object)
{
    const struct value *key = residue_get(&object->residue, RESIDUE_AS_READ, SHAPE_KEY);
    if (!object->shape && key) {
        object->shape = object_shape_read(value_as_text(key, NULL));
    }
    tmx_shape_unpack(object);
}

static bool has_shape_to_pack(const struct object *object)
{
    return object->shape || residue_get(&object->residue, RESIDUE_AS_READ, SHAPE_KEY);
}

static void pack_shape(const struct level *level, struct object *object)
{
    if (!object->shape || stored_shape_needs_key(level, object)) {
        stored_note_shape_key(object);
    } else {
        tmx_shape_pack(object->shape, &object->residue);
    }
}

void stored_unpack_level_fields(struct level *level)
{
    tmx_types_unpack(level->game, &level->game->schema, &level->fields, &level->residue);
}

void stored_unpack_structure(struct level *level)
{
    stored_unpack_level_fields(level);
    tmx_types_unpack_residue(level->game, &level->residue);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        tmx_types_unpack_residue(level->game, &level->tilesets.items[i].residue);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        tmx_types_unpack_residue(level->game, &level->layers[i]->residue);
    }
    tmx_unpack_structure(level);
}

void stored_unpack_object(const struct level *level, struct object *object)
{
    tmx_types_unpack(level->game, &object->kind->schema, &object->fields, &object->residue);
    unpack_shape(object);
    tmx_numbers_unpack(&object->residue);
    tmx_unpack_object_appearance(object);
}

void stored_read_inheritance(struct level *level, bool alone)
{
    tmx_read_inheritance(level, alone);
    tscn_read_inheritance(level, alone);
}

/* Takes `residue`. This is the last step of packing, as it is the first of unpacking. */
static struct value with_types_packed(struct value residue)
{
    tmx_types_pack_residue(&residue);
    return residue;
}

static void pack_level(const struct level *level, struct value *fields, struct value *residue)
{
    *fields = value_copy(&level->fields);
    *residue = tmx_pack_map(level);
    tmx_types_pack(&level->game->schema, fields, residue);
}

struct value stored_level_fields(const struct level *level)
{
    struct value fields;
    struct value residue;
    pack_level(level, &fields, &residue);
    value_clear(&residue);
    return fields;
}

struct value stored_level_residue(const struct level *level)
{
    struct value fields;
    struct value residue;
    pack_level(level, &fields, &residue);
    value_clear(&fields);
    return with_types_packed(residue);
}

struct value stored_tileset_residue(const struct tileset *tileset)
{
    return with_types_packed(tmx_pack_tileset(tileset));
}

struct value stored_layer_residue(const struct level *level, const struct layer *layer)
{
    return with_types_packed(tmx_pack_layer(level, layer));
}

const struct object *stored_object(const struct level *level, const struct object *object,
                                   struct object *copy)
{
    if (!has_shape_to_pack(object) && !tmx_numbers_need_packing(&object->residue) &&
        !tmx_types_need_packing(&object->fields, &object->residue)) {
        return object;
    }
    *copy = object_copy(object);
    tmx_numbers_pack(&copy->residue);
    tmx_types_pack(&object->kind->schema, &copy->fields, &copy->residue);
    if (has_shape_to_pack(object)) {
        pack_shape(level, copy);
    }
    return copy;
}

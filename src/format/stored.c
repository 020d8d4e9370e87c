#include "format/stored.h"

#include "format/tmx/field_types.h"

void stored_unpack_level_fields(struct level *level)
{
    tmx_types_unpack(level->game, &level->game->schema, &level->fields, &level->residue);
}

void stored_unpack_outline(struct level *level)
{
    stored_unpack_level_fields(level);
}

void stored_unpack_object(const struct level *level, struct object *object)
{
    tmx_types_unpack(level->game, &object->kind->schema, &object->fields, &object->residue);
}

static void pack_level(const struct level *level, struct value *fields, struct value *residue)
{
    *fields = value_copy(&level->fields);
    *residue = value_copy(&level->residue);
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
    return residue;
}

struct value stored_tileset_residue(const struct tileset *tileset)
{
    return value_copy(&tileset->residue);
}

struct value stored_layer_residue(const struct level *level, const struct layer *layer)
{
    (void)level;
    return value_copy(&layer->residue);
}

const struct object *stored_object(const struct level *level, const struct object *object,
                                   struct object *copy)
{
    (void)level;
    if (!tmx_types_need_packing(&object->fields, &object->residue)) {
        return object;
    }
    *copy = object_copy(object);
    tmx_types_pack(&object->kind->schema, &copy->fields, &copy->residue);
    return copy;
}

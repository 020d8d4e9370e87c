#include "format/stored.h"

void stored_unpack_outline(struct level *level)
{
    (void)level;
}

void stored_unpack_object(const struct level *level, struct object *object)
{
    (void)level;
    (void)object;
}

struct value stored_level_residue(const struct level *level)
{
    return value_copy(&level->residue);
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
    (void)copy;
    return object;
}

#include "model/example.h"

#include "base/text.h"
#include "model/effective_fields.h"

static const struct object *recent_object(const struct level *level, const struct kind *kind)
{
    const size_t count = level_count_kind(level, kind) > 0 ? level->objects.count : 0;
    for (size_t i = count; i > 0; i--) {
        if (level_object_at(level, i - 1)->kind == kind) {
            return level_object_at(level, i - 1);
        }
    }
    return NULL;
}

/* Whether its looks come from a template or a tile, which its residue may describe further. */
static bool is_instance(const struct object *object)
{
    struct tile tile;
    return object_template_path(object) || object_tile(object, &tile);
}

static bool is_typeless(const struct kind *kind)
{
    return text_lists("point rectangle", kind->name);
}

const struct object *level_example_of(const struct level *level, const struct kind *kind)
{
    /* Only a level with tilesets of its own has instances that outrank a closed game's kinds. */
    if (kind->defined && !level->game->open && level->tilesets.count == 0) {
        return NULL;
    }
    enum shape_type shape;
    if (shape_type_named(kind->name, &shape) || game_is_placeholder(level->game)) {
        return NULL;
    }
    const struct object *recent = recent_object(level, kind);
    if (recent) {
        return kind->defined && (!is_instance(recent) || is_typeless(kind)) ? NULL : recent;
    }
    const struct prototype *prototype =
        prototypes_find(&level->prototypes, prototype_key_of_example(kind->name));
    return prototype ? prototype->example : NULL;
}

static void copy_field(const struct object *from, const char *name, struct object *to)
{
    const struct value *value = map_get(&from->fields, name);
    if (value) {
        map_set(&to->fields, name, value_copy(value));
    }
}

struct object object_like(const struct object *example, uint32_t layer)
{
    struct object copy = object_copy(example);
    struct object object = object_of_kind(example->kind, layer);
    object.position = example->position;
    object.size = example->size;
    object.anchor = example->anchor;
    object.shape = copy.shape;
    copy.shape = NULL;
    if (is_instance(example) || object_shape_type(example) == OBJECT_TEXT) {
        object.residue = value_take(&copy.residue);
        copy_field(example, TILE_FIELD, &object);
    }
    if (object_template_path(example)) {
        copy_field(example, ROTATION_FIELD, &object);
    }
    object_clear(&copy);
    return object;
}

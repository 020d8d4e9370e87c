#include "render/object_sprite.h"

#include "base/memory.h"
#include "render/kind_sprite.h"
#include "render/tile_image.h"

static struct placement place_tile(const struct level *level, const struct object *object,
                                   struct tile tile, const struct sprite *sprite)
{
    struct box box = object_box(object);
    /* A transposed picture keeps the bottom left corner, and trades its width for its height. */
    if (tile.flips & FLIP_TRANSPOSE) {
        box = (struct box){box.left, box.bottom - (box.right - box.left),
                           box.left + (box.bottom - box.top), box.bottom};
    }
    return placement_in(tile_fitted(level_tileset(level, tile.source), sprite, box));
}

static bool flag_of(const struct object *object, const char *name)
{
    return value_as_bool(object_field(object, name), false);
}

static double number_of(const struct object *object, const char *name, double fallback)
{
    return value_as_real(object_field(object, name), fallback);
}

/* A kind's image grows as the object does, and starts at the top left of its box. */
static struct placement place_kind_image(const struct object *object, const struct sprite *sprite)
{
    const struct point usual = object->kind->size;
    const struct box box = object_box(object);
    const double width = sprite->width * (usual.x > 0 ? object->size.x / usual.x : 1);
    const double height = sprite->height * (usual.y > 0 ? object->size.y / usual.y : 1);
    const double left = sprite->flips & FLIP_H ? box.right - width : box.left;
    const double top = sprite->flips & FLIP_V ? box.bottom - height : box.top;
    return placement_in((struct box){left, top, left + width, top + height});
}

/* An image that the object names has its own size, times a scale that may be negative. */
static struct placement place_named_image(const struct object *object, const struct sprite *sprite)
{
    const double width = sprite->width * number_of(object, "scaleX", 1);
    const double height = sprite->height * number_of(object, "scaleY", 1);
    const double left = object->position.x - width * number_of(object, "originX", 0.5);
    const double top = object->position.y - height * number_of(object, "originY", 0.5);
    return placement_in((struct box){left, top, left + width, top + height});
}

static bool find_named_image(struct art *art, const struct object *object, struct sprite *out)
{
    char *path = object_image_path(object);
    const struct value image = {.type = VALUE_PATH, .bytes = path};
    const bool found = path && art_image(art, &image, COLOUR_NONE, out);
    free(path);
    return found;
}

bool object_sprite(struct art *art, const struct object *object, struct object_sprite *out)
{
    const struct level *level = art_level(art);
    struct tile tile;
    if (object_tile(object, &tile) && art_sprite(art, art_first_frame(art, tile), &out->sprite)) {
        out->placement = place_tile(level, object, tile, &out->sprite);
    } else if (art_image(art, &object->kind->image, COLOUR_NONE, &out->sprite)) {
        out->sprite.flips |= flag_of(object, "flippedX") ? FLIP_H : 0;
        out->sprite.flips |= flag_of(object, "flippedY") ? FLIP_V : 0;
        out->placement = place_kind_image(object, &out->sprite);
    } else if (find_named_image(art, object, &out->sprite)) {
        out->placement = place_named_image(object, &out->sprite);
    } else if (!kind_sprite(art, object, out)) {
        return false;
    }
    out->placement = placement_rotated(out->placement, object->position, object_rotation(object));
    return true;
}

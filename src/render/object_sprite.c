#include "render/object_sprite.h"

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

bool object_sprite(struct art *art, const struct object *object, struct object_sprite *out)
{
    const struct level *level = art_level(art);
    struct tile tile;
    if (object_tile(object, &tile) && art_sprite(art, art_first_frame(art, tile), &out->sprite)) {
        out->placement = place_tile(level, object, tile, &out->sprite);
    } else {
        return false;
    }
    out->placement = placement_rotated(out->placement, object->position, object_rotation(object));
    return true;
}

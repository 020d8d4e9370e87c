#include "change/region.h"

#include "base/memory.h"
#include "change/cells.h"
#include "change/transfer.h"
#include "model/link.h"
#include "model/object_outline.h"
#include "model/object_owner.h"

bool region_spares(const struct region *region, uint32_t layer)
{
    for (size_t i = 0; i < region->spared_count; i++) {
        if (region->spared[i] == layer) {
            return true;
        }
    }
    return false;
}

static bool takes_tiles(const struct region *region, const struct layer *layer)
{
    return layer->type == LAYER_TILES && !region_spares(region, layer->id);
}

/* Returns the cells whose centres lie in the region. */
static struct cell_set region_cells(const struct region *region, const struct layer *layer)
{
    if (region->cells.mask) {
        return region->cells;
    }
    const struct box box = region->box;
    const struct point half = {layer->cell_width / 2.0, layer->cell_height / 2.0};
    const struct cell first =
        layer_cell_at(layer, (struct point){box.left + half.x, box.top + half.y});
    const struct cell last =
        layer_cell_at(layer, (struct point){box.right - half.x, box.bottom - half.y});
    return (struct cell_set){{first.x, first.y, last.x, last.y}, NULL};
}

/* With `is_closed`, an object whose centre lies on the right or the bottom edge counts too. */
static bool holds_object(struct box outer, bool is_closed, const struct level *level,
                         const struct object *object)
{
    const struct box box = object_bounds(object);
    if (object_is_area(object) && !object_stands_upright(object, &level->projection)) {
        return box.left >= outer.left && box.right <= outer.right && box.top >= outer.top &&
               box.bottom <= outer.bottom;
    }
    const struct point at =
        object_stands_upright(object, &level->projection) ? object->position : box_centre(box);
    if (at.x < outer.left || at.y < outer.top || at.x > outer.right || at.y > outer.bottom) {
        return false;
    }
    struct cell cell;
    return (at.x < outer.right && at.y < outer.bottom) ||
           (is_closed && !object_stands_for_cell(object, level_layer(level, object->layer), &cell));
}

static void list_objects(const struct region *region, bool is_closed, bool locked,
                         const struct level *level, struct keys *out)
{
    const struct box box = region->box;
    struct keys near = {0};
    if (region->cells.mask) {
        return;
    }
    level_objects_touching(
        level, (struct box){box.left - 1, box.top - 1, box.right + 1, box.bottom + 1}, &near);
    for (size_t i = 0; i < near.count; i++) {
        const struct object *object = level_object(level, near.items[i]);
        if (holds_object(box, is_closed, level, object) && !region_spares(region, object->layer) &&
            object_is_locked(object) == locked) {
            keys_add(out, near.items[i]);
        }
    }
    keys_clear(&near);
}

void region_objects(const struct region *region, const struct level *level, struct keys *out)
{
    list_objects(region, false, false, level, out);
}

size_t region_count_locked(const struct region *region, const struct level *level)
{
    struct keys keys = {0};
    list_objects(region, false, true, level, &keys);
    const size_t count = keys.count;
    keys_clear(&keys);
    return count;
}

static bool copy_frame(const struct level *level, struct level *clip, struct error *error)
{
    for (size_t i = 0; i < level->tilesets.count; i++) {
        tilesets_add_copy(&clip->tilesets, &level->tilesets.items[i]);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        struct layer *copy = level_add_layer_like(clip, level->layers[i], error);
        if (!copy) {
            return false;
        }
        copy->offset = (struct point){0};
    }
    return true;
}

static void copy_layer(const struct region *region, const struct level *level, size_t position,
                       struct level *clip)
{
    const struct layer *layer = level->layers[position];
    const struct transform transform = {.from = region->box};
    /* The layer is out while it is filled, so that the clip's totals count its cells. */
    struct layer *copy = level_remove_layer(clip, position);
    struct transfer transfer = {level, layer, region_cells(region, layer), &transform, copy};
    transfer.clip = clip;
    transfer_run(&transfer);
    copy->grid = transfer.cells;
    level_insert_layer(clip, position, copy);
}

static bool stays_behind(const struct object *object)
{
    return object->kind->limit == 1 || object_owner(object);
}

static bool copy_object(const struct region *region, const struct level *level,
                        const struct object *object, struct level *clip, struct error *error)
{
    const struct kind *kind =
        game_adopt_kind(clip->game, object->kind->name, object->kind->is_zone, error);
    if (!kind) {
        return false;
    }
    struct object copy = object_copy(object);
    copy.kind = kind;
    copy.layer = clip->layers[level_layer_position(level, object->layer)]->id;
    object_shift(&copy, (struct point){-region->box.left, -region->box.top});
    return level_add_object(clip, copy, NULL, error);
}

bool region_copy_objects(const struct region *region, const struct level *level,
                         const struct keys *keys, struct level *clip, struct error *error)
{
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    const struct point corner = {region->box.left, region->box.top};
    clip->projection = projection_from(&level->projection, transfer_first_cell(&frame, corner));
    bool ok = copy_frame(level, clip, error);
    for (size_t i = 0; ok && i < keys->count; i++) {
        const struct object *object = level_object(level, keys->items[i]);
        ok = stays_behind(object) || copy_object(region, level, object, clip, error);
    }
    links_finish_copy(clip, level);
    return ok;
}

bool region_copy(const struct region *region, const struct level *level, struct level *clip,
                 struct error *error)
{
    struct keys keys = {0};
    region_objects(region, level, &keys);
    const bool ok = region_copy_objects(region, level, &keys, clip, error);
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        if (takes_tiles(region, level->layers[i])) {
            copy_layer(region, level, i, clip);
        }
    }
    keys_clear(&keys);
    return ok;
}

bool region_erase_tiles(const struct region *region, struct history *history, struct error *error)
{
    const struct level *level = history_level(history);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        ok = !takes_tiles(region, layer) ||
             cells_erase_set(history, layer->id, region_cells(region, layer), error);
    }
    return ok;
}

bool region_erase(const struct region *region, struct history *history, struct error *error)
{
    const struct level *level = history_level(history);
    struct keys keys = {0};
    region_objects(region, level, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        if (!stays_behind(level_object(level, keys.items[i]))) {
            history_remove_object(history, keys.items[i]);
        }
    }
    keys_clear(&keys);
    return region_erase_tiles(region, history, error);
}

/*
 * A layer whose cells do not line up with the region is turned within the box of its own cells, so
 * that none of them lands on a cell outside.
 */
static bool fit_turn_to_cells(const struct layer *layer, struct area cells,
                              struct transform *transform, struct error *error)
{
    const struct box region = transform->from;
    const struct box own = layer_box(layer, cells);
    const bool same_shape = own.right - own.left - (own.bottom - own.top) ==
                            region.right - region.left - (region.bottom - region.top);
    transform->from = own;
    transform->to =
        point_sum(transform->to, (struct point){own.left - region.left, own.top - region.top});
    return same_shape || !(transform->flips & FLIP_TRANSPOSE) ||
           error_set(error, "the region cuts through cells of the layer %s", layer->name);
}

static bool lies_outside(void *set, struct cell cell, tile_id id)
{
    (void)id;
    return !cell_set_contains(set, cell);
}

static bool move_layer(const struct region *region, struct history *history,
                       const struct layer *layer, struct transform transform, struct error *error)
{
    const struct level *level = history_level(history);
    struct cell_set cells = region_cells(region, layer);
    struct transfer transfer = {level, layer, cells, &transform, layer, history};
    /* Without tiles, only the main layer can stand in the way of a turn. */
    if (layer != level_main_layer(level) &&
        grid_visit(&layer->grid, BY_ROWS, lies_outside, &cells)) {
        return true;
    }
    if (transform.flips != 0 && (!transfer_check_turn(level, layer, transform.flips, error) ||
                                 !fit_turn_to_cells(layer, cells.area, &transform, error))) {
        return false;
    }
    transfer.stays_in_area = transform.flips != 0;
    transfer_run(&transfer);
    const bool fits = area_encloses(level_cells_within(level, layer), grid_bounds(&transfer.cells));
    const bool ok = (fits || error_set(error, "that would push tiles out of the level")) &&
                    cells_erase_set(history, layer->id, transfer.wanted, error) &&
                    cells_overlay(history, layer, &transfer.cells, error);
    grid_clear(&transfer.cells);
    return ok;
}

bool region_move(const struct region *region, struct history *history, uint32_t flips,
                 struct point to, struct error *error)
{
    const struct level *level = history_level(history);
    const struct transform transform = {region->box, flips, to};
    struct keys keys = {0};
    /* A turn takes an object from one edge to the other, and the next must find it there. */
    list_objects(region, flips != 0, false, level, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        struct object moved = object_copy(level_object(level, keys.items[i]));
        const struct layer *layer = level_layer(level, moved.layer);
        transform_object(&transform, &level->projection, &moved, layer, layer);
        history_replace_object(history, keys.items[i], moved);
    }
    keys_clear(&keys);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        ok = !takes_tiles(region, layer) || move_layer(region, history, layer, transform, error);
    }
    return ok;
}

bool check_room_for_kind(const struct level *level, const struct kind *kind, struct error *error)
{
    return kind->limit == 0 || level_count_kind(level, kind) < kind->limit ||
           error_set(error, "a level may have only %zu %s; move one instead", kind->limit,
                     kind->name);
}

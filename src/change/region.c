#include "change/region.h"

#include "base/memory.h"
#include "base/number.h"
#include "change/adopt_tilesets.h"
#include "change/paint.h"
#include "change/transform.h"
#include "model/link.h"
#include "model/object_outline.h"
#include "model/object_owner.h"

static bool is_spared(const struct region *region, uint32_t layer)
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
    return layer->type == LAYER_TILES && !is_spared(region, layer->id);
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

static void list_objects(const struct region *region, bool is_closed, const struct level *level,
                         struct keys *out)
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
        if (holds_object(box, is_closed, level, object) && !is_spared(region, object->layer) &&
            !object_is_locked(object)) {
            keys_add(out, near.items[i]);
        }
    }
    keys_clear(&near);
}

void region_objects(const struct region *region, const struct level *level, struct keys *out)
{
    list_objects(region, false, level, out);
}

/* A cell that has left the area by one edge comes in again by the opposite one. */
static struct cell area_wrap(struct area area, struct cell cell)
{
    return (struct cell){area.left + number_wrap(cell.x - area.left, MAX(area_width(area), 1)),
                         area.top + number_wrap(cell.y - area.top, MAX(area_height(area), 1))};
}

/* Chunk by chunk, so that the cost follows the cells there are rather than the area. */
static void copy_cells(const struct grid *from, struct area area, struct cell by, struct grid *to)
{
    for (size_t i = 0; i < from->chunk_count; i++) {
        const struct chunk *chunk = from->chunks[i];
        const struct area part = area_intersection(chunk_area(chunk), area);
        for (int32_t y = part.top; chunk->count > 0 && y <= part.bottom; y++) {
            grid_set_row(to, (struct cell){part.left + by.x, y + by.y}, (size_t)area_width(part),
                         &chunk->cells[y - chunk->corner.y][part.left - chunk->corner.x]);
        }
    }
}

bool cells_erase(struct history *history, uint32_t layer, struct area area, struct error *error)
{
    const struct grid *grid = &level_layer(history_level(history), layer)->grid;
    bool ok = true;
    for (size_t i = 0; ok && i < grid->chunk_count; i++) {
        const struct area part = area_intersection(chunk_area(grid->chunks[i]), area);
        for (int32_t y = part.top; ok && grid->chunks[i]->count > 0 && y <= part.bottom; y++) {
            ok = history_fill_row(history, layer, (struct cell){part.left, y},
                                  (size_t)area_width(part), TILE_EMPTY, error);
        }
    }
    return ok;
}

static bool erase_set(struct history *history, uint32_t layer, struct cell_set set,
                      struct error *error)
{
    if (!set.mask) {
        return cells_erase(history, layer, set.area, error);
    }
    struct spans spans = {0};
    spans_of_tile(set.mask, area_everything(), MASK_MEMBER, &spans);
    bool ok = true;
    for (size_t i = 0; ok && i < spans.count; i++) {
        const struct span span = spans.items[i];
        const struct cell start = {set.area.left + span.start.x, set.area.top + span.start.y};
        ok = history_fill_row(history, layer, start, (size_t)span.count, TILE_EMPTY, error);
    }
    spans_clear(&spans);
    return ok;
}

/* Sets the cells that `cells` has, as far as they lie within the level. */
static bool overlay_cells(struct history *history, const struct layer *layer,
                          const struct grid *cells, struct error *error)
{
    const struct area inside = level_cells_within(history_level(history), layer);
    bool ok = true;
    for (size_t i = 0; ok && i < cells->chunk_count; i++) {
        const struct chunk *chunk = cells->chunks[i];
        const struct area part = area_intersection(chunk_area(chunk), inside);
        const size_t width = (size_t)area_width(part);
        for (int32_t y = part.top; ok && y <= part.bottom; y++) {
            const tile_id *over = &chunk->cells[y - chunk->corner.y][part.left - chunk->corner.x];
            tile_id ids[CHUNK_SIDE];
            grid_get_row(&layer->grid, (struct cell){part.left, y}, width, ids);
            for (size_t x = 0; x < width; x++) {
                if (over[x] != TILE_EMPTY) {
                    ids[x] = over[x];
                }
            }
            ok =
                history_set_row(history, layer->id, (struct cell){part.left, y}, width, ids, error);
        }
    }
    return ok;
}

bool cells_shift(struct history *history, uint32_t layer, struct area area, struct cell by,
                 struct error *error)
{
    const struct layer *target = level_layer(history_level(history), layer);
    struct grid moved = {0};
    copy_cells(&target->grid, area, by, &moved);
    const bool ok =
        cells_erase(history, layer, area, error) && overlay_cells(history, target, &moved, error);
    grid_clear(&moved);
    return ok;
}

struct line_shift {
    const struct projection *projection;
    struct area area, inside;
    int32_t direction;
    struct grid cells;
};

static bool shift_with_line(void *context, struct cell cell, tile_id id)
{
    struct line_shift *shift = context;
    if (area_contains(shift->area, cell)) {
        const bool moves = projection_shifts(shift->projection, cell) == (shift->direction < 0);
        const struct cell by = projection_along(shift->projection, moves ? shift->direction : 0);
        grid_set(&shift->cells,
                 area_wrap(shift->inside, (struct cell){cell.x + by.x, cell.y + by.y}), id);
    }
    return true;
}

bool cells_restagger(struct history *history, uint32_t layer, struct area area, int32_t direction,
                     struct error *error)
{
    const struct level *level = history_level(history);
    const struct layer *target = level_layer(level, layer);
    const struct area inside = level_cells_within(level, target);
    struct line_shift shift = {&level->projection, area_intersection(area, inside), inside,
                               direction};
    grid_visit(&target->grid, BY_ROWS, shift_with_line, &shift);
    const bool ok = cells_erase(history, layer, shift.area, error) &&
                    overlay_cells(history, target, &shift.cells, error);
    grid_clear(&shift.cells);
    return ok;
}

/* The cells of one layer, on their way to another that may be in another level. */
struct transfer {
    const struct level *level;
    const struct layer *from;
    struct cell_set wanted;
    const struct transform *transform;
    const struct layer *to;
    struct history *history; /* the history of the level that holds `to`; NULL if that is `clip` */
    struct level *clip;
    struct grid cells;
    const struct source_map *sources; /* may be NULL */
    const struct projection *to_grid; /* NULL unless both grids are staggered in one direction */
    int32_t drift;      /* half cells by which the whole shape ends up off its place */
    bool stays_in_area; /* the cells are being turned in place */
};

/* Returns the cell at the top left of a box that starts at `corner`. */
static struct cell first_cell(const struct layer *layer, struct point corner)
{
    return layer_cell_at(layer, (struct point){corner.x + layer->cell_width / 2.0,
                                               corner.y + layer->cell_height / 2.0});
}

static struct cell plain_destination(const struct transfer *transfer, struct cell cell)
{
    return layer_cell_at(transfer->to,
                         transform_point(transfer->transform, layer_centre(transfer->from, cell)));
}

/* By how many half cells the stagger of the two grids would put the cell short of its place. */
static int32_t stagger_error(const struct transfer *transfer, struct cell cell)
{
    const uint32_t along = projection_along(transfer->to_grid, 1).x ? FLIP_H : FLIP_V;
    const int32_t was = projection_shifts(&transfer->level->projection, cell);
    return (transfer->transform->flips & along ? -was : was) -
           projection_shifts(transfer->to_grid, plain_destination(transfer, cell));
}

/*
 * On a staggered grid, a shape would shear if it were mirrored, or moved by an odd number of lines.
 * Its first line sets the drift, and the others are corrected to match. A turn in place must not
 * drift, since the opposite turn would not bring it back.
 */
static void align_stagger(struct transfer *transfer)
{
    const struct projection *from = &transfer->level->projection;
    const struct projection *to = &history_level(transfer->history)->projection;
    if (!projection_is_staggered(from) || !projection_is_staggered(to) ||
        !cell_equal(projection_along(from, 1), projection_along(to, 1))) {
        return;
    }
    const struct box box = transfer->transform->from;
    transfer->to_grid = to;
    const int32_t first =
        stagger_error(transfer, first_cell(transfer->from, (struct point){box.left, box.top}));
    transfer->drift = first % 2;
    if (transfer->drift != 0 && transfer->stays_in_area) {
        transfer->to_grid = NULL;
    }
}

static struct cell destination_cell(const struct transfer *transfer, struct cell cell)
{
    const struct cell plain = plain_destination(transfer, cell);
    if (!transfer->to_grid) {
        return plain;
    }
    const struct cell by =
        projection_along(transfer->to_grid, (stagger_error(transfer, cell) - transfer->drift) / 2);
    const struct cell to = {plain.x + by.x, plain.y + by.y};
    /* The last cell of a shifted line sticks out of the area, and has no mirror image in it. */
    return transfer->stays_in_area ? area_wrap(transfer->wanted.area, to) : to;
}

/* Turning a cell that is not a square by a quarter would put two tiles in one cell. */
static bool check_turnable(const struct level *level, const struct layer *layer, uint32_t flips,
                           struct error *error)
{
    const bool is_square =
        layer->cell_width == layer->cell_height && !projection_is_staggered(&level->projection);
    return is_square || !(flips & FLIP_TRANSPOSE) ||
           error_set(error, "the cells of the layer %s are not square, so they cannot be rotated",
                     layer->name);
}

static bool transfer_cell(void *context, struct cell cell, tile_id id)
{
    struct transfer *transfer = context;
    if (cell_set_contains(&transfer->wanted, cell)) {
        struct tile tile = level_tile_turned(transfer->level, level_tile(transfer->level, id),
                                             transfer->transform->flips);
        if (transfer->sources) {
            tile.source = source_map_get(transfer->sources, tile.source);
        }
        grid_set(&transfer->cells, destination_cell(transfer, cell),
                 transfer->history ? history_adopt_tile(transfer->history, transfer->level, tile)
                                   : level_adopt_tile(transfer->clip, transfer->level, tile));
    }
    return true;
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
    grid_visit(&layer->grid, BY_ROWS, transfer_cell, &transfer);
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
    clip->projection = projection_from(&level->projection, first_cell(&frame, corner));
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

static bool erase_tiles(const struct region *region, struct history *history, struct error *error)
{
    const struct level *level = history_level(history);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        ok = !takes_tiles(region, layer) ||
             erase_set(history, layer->id, region_cells(region, layer), error);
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
    return erase_tiles(region, history, error);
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
    if (transform.flips != 0 && (!check_turnable(level, layer, transform.flips, error) ||
                                 !fit_turn_to_cells(layer, cells.area, &transform, error))) {
        return false;
    }
    transfer.stays_in_area = transform.flips != 0;
    align_stagger(&transfer);
    grid_visit(&layer->grid, BY_ROWS, transfer_cell, &transfer);
    const bool fits = area_encloses(level_cells_within(level, layer), grid_bounds(&transfer.cells));
    const bool ok = (fits || error_set(error, "that would push tiles out of the level")) &&
                    erase_set(history, layer->id, transfer.wanted, error) &&
                    overlay_cells(history, layer, &transfer.cells, error);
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
    list_objects(region, flips != 0, level, &keys);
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

/* The level's layer of the same name and type; of several, the one in the same position. */
static const struct layer *matching_layer(const struct level *level, const struct level *clip,
                                          const struct layer *layer)
{
    const size_t position = level_layer_position(clip, layer->id);
    const struct layer *found = level_layer_named(level, layer->name);
    if (found && position < level->layer_count &&
        level_layer_named(level, level->layers[position]->name) == found) {
        found = level->layers[position];
    }
    return found && found->type == layer->type ? found : NULL;
}

struct source_check {
    const struct level *clip;
    const struct source_map *sources;
    const struct layer *to;
    struct error *error;
};

static bool check_cell_source(void *context, struct cell cell, tile_id id)
{
    const struct source_check *source_check = context;
    (void)cell;
    struct tile tile = level_tile(source_check->clip, id);
    tile.source = source_map_get(source_check->sources, tile.source);
    return paint_check_source(source_check->to, tile, source_check->error);
}

static bool paste_layer(const struct level *clip, const struct layer *layer,
                        const struct pasting *pasting, const struct transform *transform,
                        const struct source_map *sources, struct history *history,
                        struct error *error)
{
    const struct level *level = history_level(history);
    const struct layer *to = matching_layer(level, clip, layer);
    if (!to) {
        to = level_layer(level, pasting->chosen_layer);
    }
    if (!to || to->type != LAYER_TILES) {
        return error_set(error, "this level has no layer for the tiles of '%s'", layer->name);
    }
    if (is_spared(&pasting->at, to->id)) {
        return error_set(error, "the layer %s is locked or hidden", to->name);
    }
    if (!grid_visit(&layer->grid, BY_ROWS, check_cell_source,
                    &(struct source_check){clip, sources, to, error})) {
        return false;
    }
    if (!check_turnable(level, to, transform->flips, error)) {
        return false;
    }
    struct transfer transfer = {clip, layer, {area_everything(), NULL}, transform, to, history};
    transfer.sources = sources;
    align_stagger(&transfer);
    grid_visit(&layer->grid, BY_ROWS, transfer_cell, &transfer);
    const bool ok = overlay_cells(history, to, &transfer.cells, error);
    grid_clear(&transfer.cells);
    return ok;
}

bool check_room_for_kind(const struct level *level, const struct kind *kind, struct error *error)
{
    return kind->limit == 0 || level_count_kind(level, kind) < kind->limit ||
           error_set(error, "a level may have only %zu %s; move one instead", kind->limit,
                     kind->name);
}

static bool paste_object(const struct level *clip, const struct object *object,
                         const struct pasting *pasting, const struct transform *transform,
                         const struct source_map *sources, struct id_map *ids,
                         struct history *history, struct keys *pasted, struct error *error)
{
    const struct level *level = history_level(history);
    const struct kind *kind =
        level->game->open || !object->kind->defined
            ? history_adopt_kind(history, object->kind->name, object->kind->is_zone, error)
            : game_require_kind(level->game, object->kind->name, error);
    if (!kind || kind->limit == 1) {
        return kind != NULL;
    }
    if (!check_room_for_kind(level, kind, error)) {
        return false;
    }
    const struct layer *from = level_layer(clip, object->layer);
    const struct layer *to = matching_layer(level, clip, from);
    if (!to) {
        to = level_layer_for(level, kind);
    }
    if (!to || is_spared(&pasting->at, to->id)) {
        return error_set(error, "this level has no unlocked layer for the %s", kind->name);
    }
    struct object copy = object_copy(object);
    struct key key;
    copy.kind = kind;
    copy.layer = to->id;
    source_map_apply(sources, &copy);
    object_relink(&copy, ids);
    transform_object(transform, &level->projection, &copy, from, to);
    if (!history_add_object(history, copy, &key, error)) {
        return false;
    }
    keys_add(pasted, key);
    return true;
}

bool region_paste(const struct level *clip, const struct pasting *pasting, struct history *history,
                  struct keys *pasted, struct error *error)
{
    const struct transform transform = {
        .from = {0, 0, pasting->size.x, pasting->size.y},
        .flips = pasting->flips,
        .to = {pasting->at.box.left, pasting->at.box.top},
    };
    struct keys keys = {0};
    struct source_map sources = {0};
    bool ok = (!pasting->opaque || erase_tiles(&pasting->at, history, error)) &&
              adopt_tilesets(clip, history, &sources, error);
    for (size_t i = 0; ok && i < clip->layer_count; i++) {
        ok = clip->layers[i]->grid.count == 0 ||
             paste_layer(clip, clip->layers[i], pasting, &transform, &sources, history, error);
    }
    struct id_map ids = links_plan_paste(clip, history_level(history));
    level_objects(clip, NULL, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        ok = paste_object(clip, level_object(clip, keys.items[i]), pasting, &transform, &sources,
                          &ids, history, pasted, error);
    }
    id_map_clear(&ids);
    source_map_clear(&sources);
    keys_clear(&keys);
    return ok;
}

#include "change/region.h"

#include "base/memory.h"
#include "change/adopt_tilesets.h"
#include "change/paint.h"
#include "change/transform.h"
#include "model/link.h"
#include "model/object_outline.h"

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

/* The cells whose centres lie in the region. */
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

static bool holds_object(const struct region *region, const struct object *object)
{
    const struct box outer = region->box;
    const struct box box = object_bounds(object);
    if (object_is_area(object)) {
        return box.left >= outer.left && box.right <= outer.right && box.top >= outer.top &&
               box.bottom <= outer.bottom;
    }
    const struct point centre = box_centre(box);
    return centre.x >= outer.left && centre.x < outer.right && centre.y >= outer.top &&
           centre.y < outer.bottom;
}

void region_objects(const struct region *region, const struct level *level, struct keys *out)
{
    struct keys near = {0};
    if (region->cells.mask) {
        return;
    }
    level_objects_touching(level, region->box, &near);
    for (size_t i = 0; i < near.count; i++) {
        const struct object *object = level_object(level, near.items[i]);
        if (holds_object(region, object) && !is_spared(region, object->layer)) {
            keys_add(out, near.items[i]);
        }
    }
    keys_clear(&near);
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

/* The cells of one layer, on their way to another that may be in another level. */
struct transfer {
    const struct level *level;
    const struct layer *from;
    struct cell_set wanted;
    const struct transform *transform;
    const struct layer *to;
    struct history *history; /* of the level that holds `to`; NULL if that is `clip` */
    struct level *clip;
    struct grid cells;
    const struct source_map *sources; /* may be NULL */
    /* The two grids, each seen from the corner of the cells; both zeroed if that is no matter. */
    struct projection from_grid, to_grid;
    struct cell from_corner;
};

/* The cell at the top left of a box that starts at `corner`. */
static struct cell first_cell(const struct layer *layer, struct point corner)
{
    return layer_cell_at(layer, (struct point){corner.x + layer->cell_width / 2.0,
                                               corner.y + layer->cell_height / 2.0});
}

/* On a staggered grid, a shape that moves by an odd number of lines would otherwise shear. */
static void align_stagger(struct transfer *transfer)
{
    const struct transform *transform = transfer->transform;
    if (transform->flips == 0) {
        const struct point corner = {transform->from.left, transform->from.top};
        transfer->from_corner = first_cell(transfer->from, corner);
        transfer->from_grid = projection_from(&transfer->level->projection, transfer->from_corner);
        transfer->to_grid = projection_from(&history_level(transfer->history)->projection,
                                            first_cell(transfer->to, transform->to));
    }
}

static struct cell destination(const struct transfer *transfer, struct cell cell)
{
    const struct point centre =
        transform_point(transfer->transform, layer_centre(transfer->from, cell));
    const struct cell to = layer_cell_at(transfer->to, centre);
    const struct cell within = {cell.x - transfer->from_corner.x, cell.y - transfer->from_corner.y};
    const struct cell by = projection_correction(&transfer->from_grid, &transfer->to_grid, within);
    return (struct cell){to.x + by.x, to.y + by.y};
}

static bool transfer_cell(void *context, struct cell cell, tile_id id)
{
    struct transfer *transfer = context;
    if (cell_set_contains(&transfer->wanted, cell)) {
        struct tile tile =
            tile_flipped(level_tile(transfer->level, id), transfer->transform->flips);
        if (transfer->sources) {
            tile.source = source_map_get(transfer->sources, tile.source);
        }
        grid_set(&transfer->cells, destination(transfer, cell),
                 transfer->history ? history_tile_id(transfer->history, tile)
                                   : level_tile_id(transfer->clip, tile));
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

static bool is_unique(const struct object *object)
{
    return object->kind->limit == 1;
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
        ok = is_unique(object) || copy_object(region, level, object, clip, error);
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
        if (!is_unique(level_object(level, keys.items[i]))) {
            history_remove_object(history, keys.items[i]);
        }
    }
    keys_clear(&keys);
    return erase_tiles(region, history, error);
}

static bool move_layer(const struct region *region, struct history *history,
                       const struct layer *layer, const struct transform *transform,
                       struct error *error)
{
    const struct level *level = history_level(history);
    struct transfer transfer = {level,     layer, region_cells(region, layer),
                                transform, layer, history};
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
    region_objects(region, level, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        struct object moved = object_copy(level_object(level, keys.items[i]));
        const struct layer *layer = level_layer(level, moved.layer);
        transform_object(&transform, &moved, layer, layer);
        history_replace_object(history, keys.items[i], moved);
    }
    keys_clear(&keys);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        ok = !takes_tiles(region, layer) || move_layer(region, history, layer, &transform, error);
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
    transform_object(transform, &copy, from, to);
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

/* Creates and frees a level, and manages its layers and cells. Objects are in level_objects.c. */
#include "model/level.h"
#include "model/derived.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "model/object_index.h"

struct level *level_new(struct game *game)
{
    static uint64_t last_id_space;
    struct level *level = memory_new(1, sizeof *level);
    level->id_space = ++last_id_space;
    level->game = game;
    level->index = memory_new(1, sizeof *level->index);
    arena_init(&level->objects, sizeof(struct object));
    return level;
}

void level_free(struct level *level)
{
    if (!level) {
        return;
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        object_clear(arena_item_at(&level->objects, i));
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        layer_free(level->layers[i]);
    }
    free(level->layers);
    groups_clear(&level->groups);
    arena_clear(&level->objects);
    spatial_clear(&level->index->spatial);
    table_clear(&level->index->kind_counts);
    table_clear(&level->index->slots_by_id);
    table_clear(&level->index->layer_positions);
    free(level->index->tour.stops);
    free(level->index);
    tile_table_clear(&level->tiles);
    tilesets_clear(&level->tilesets);
    buffer_clear(&level->source);
    prototypes_clear(&level->prototypes);
    value_clear(&level->fields);
    value_clear(&level->residue);
    game_free(level->game);
    free(level);
}

const struct value *level_field(const struct level *level, const char *name)
{
    return schema_value(&level->game->schema, &level->fields, name);
}

const struct tileset *level_tileset(const struct level *level, int32_t source)
{
    const struct tileset *own = tilesets_find(&level->tilesets, source);
    return own ? own : tilesets_find(&level->game->tilesets, source);
}

struct layer *level_add_layer_like(struct level *level, const struct layer *model,
                                   struct error *error)
{
    if (level->layer_count >= LIMIT_LAYERS) {
        error_set(error, "more than the limit of %zu layers", LIMIT_LAYERS);
        return NULL;
    }
    struct layer *layer = layer_new_like(model);
    layer->id = ++level->last_layer_id;
    level_insert_layer(level, level->layer_count, layer);
    return layer;
}

struct layer *level_add_layer(struct level *level, const char *name, enum layer_type type,
                              struct error *error)
{
    struct layer model = level_cell_layout(level, NULL);
    model.type = type;
    struct layer *layer = level_add_layer_like(level, &model, error);
    if (layer) {
        layer->name = text_copy(name);
    }
    return layer;
}

void level_insert_layer(struct level *level, size_t position, struct layer *layer)
{
    *ARRAY_PUSH(level->layers, level->layer_count) = NULL;
    memmove(&level->layers[position + 1], &level->layers[position],
            (level->layer_count - 1 - position) * sizeof *level->layers);
    level->layers[position] = layer;
    level->cell_count += layer->grid.count;
    level->chunk_count += layer->grid.chunk_count;
}

struct layer *level_remove_layer(struct level *level, size_t position)
{
    struct layer *layer = level->layers[position];
    level->layer_count--;
    memmove(&level->layers[position], &level->layers[position + 1],
            (level->layer_count - position) * sizeof *level->layers);
    level->cell_count -= layer->grid.count;
    level->chunk_count -= layer->grid.chunk_count;
    return layer;
}

/* `number` counts from 1. Until layers are moved or removed, each one's number is its id. */
static bool is_layer_number(const struct level *level, uint32_t id, size_t number)
{
    return number > 0 && number <= level->layer_count && level->layers[number - 1]->id == id;
}

size_t level_layer_position(const struct level *level, uint32_t id)
{
    if (is_layer_number(level, id, id)) {
        return id - 1;
    }
    struct table *known = &level->index->layer_positions;
    const size_t last_seen = table_get(known, id);
    if (is_layer_number(level, id, last_seen)) {
        return last_seen - 1;
    }
    size_t position = 0;
    while (position < level->layer_count && level->layers[position]->id != id) {
        position++;
    }
    if (position < level->layer_count) {
        table_set(known, id, (uint32_t)position + 1);
    }
    return position;
}

/* An edit asks for its layer many times, so the usual case makes no further call. */
static struct layer *find_layer(const struct level *level, uint32_t id)
{
    const size_t position =
        is_layer_number(level, id, id) ? id - 1 : level_layer_position(level, id);
    return position < level->layer_count ? level->layers[position] : NULL;
}

const struct layer *level_layer(const struct level *level, uint32_t id)
{
    return find_layer(level, id);
}

struct layer *level_edit_layer(struct level *level, uint32_t id)
{
    return find_layer(level, id);
}

const struct layer *level_layer_named(const struct level *level, const char *name)
{
    const struct layer *near = NULL;
    for (size_t i = level->layer_count; i > 0; i--) {
        const struct layer *layer = level->layers[i - 1];
        if (text_equal(layer->name, name)) {
            return layer;
        }
        if (!near && text_equal_nocase(layer->name, name)) {
            near = layer;
        }
    }
    return near;
}

/* Returns the layer of that type and name, else the top one of that type. */
static const struct layer *prefer_layer(const struct level *level, enum layer_type type,
                                        const char *name)
{
    const struct layer *top = NULL;
    for (size_t i = level->layer_count; i > 0; i--) {
        const struct layer *layer = level->layers[i - 1];
        if (layer->type == type && text_equal(layer->name, name)) {
            return layer;
        }
        if (layer->type == type && !top && !layer_is_derived(layer)) {
            top = layer;
        }
    }
    return top;
}

const struct layer *level_require_layer(const struct level *level, const char *name,
                                        struct error *error)
{
    const struct layer *layer = level_layer_named(level, name);
    if (!layer) {
        struct suggestion nearest = suggestion_for(name);
        for (size_t i = 0; i < level->layer_count; i++) {
            suggestion_offer(&nearest, level->layers[i]->name);
        }
        error_set(error, "no layer is named '%s'%s", name, nearest.hint);
    }
    return layer;
}

const struct layer *level_main_layer(const struct level *level)
{
    return prefer_layer(level, LAYER_TILES, "main");
}

struct layer level_cell_layout(const struct level *level, const struct layer *layer)
{
    struct cell cell = {level->game->cell_width, level->game->cell_height};
    if (layer) {
        cell = layer_cell_size(layer);
    } else if (level->projection.tile_size.x > 0) {
        cell = projection_step(&level->projection);
    }
    struct layer frame = layer_blank(LAYER_TILES, cell.x, cell.y);
    if (layer) {
        frame.id = layer->id;
        frame.offset = layer->offset;
    }
    return frame;
}

const struct layer *level_layer_for(const struct level *level, const struct kind *kind)
{
    return prefer_layer(level, LAYER_OBJECTS, kind->layer);
}

tile_id level_tile_id(struct level *level, struct tile tile)
{
    return tile_table_add(&level->tiles, tile);
}

struct tile level_tile(const struct level *level, tile_id id)
{
    return level->tiles.tiles[id - 1];
}

/* Takes the layer out of the level's totals while its cells change. */
static bool begin_row(struct level *level, const struct layer *layer, struct cell start,
                      size_t count, struct error *error)
{
    if (!area_contains(area_everything(), start) ||
        count > (size_t)(LIMIT_COORDINATE - start.x) + 1) {
        return error_set(error, "cells at %" PRId32 ",%" PRId32 " pass the limit of %d from 0",
                         start.x, start.y, LIMIT_COORDINATE);
    }
    level->cell_count -= layer->grid.count;
    level->chunk_count -= layer->grid.chunk_count;
    return true;
}

static bool end_row(struct level *level, const struct layer *layer, struct error *error)
{
    level->cell_count += layer->grid.count;
    level->chunk_count += layer->grid.chunk_count;
    if (level->cell_count > LIMIT_CELLS) {
        return error_set(error, "more than the limit of %zu Mi cells", LIMIT_CELLS / MEBI);
    }
    if (level->chunk_count > LIMIT_CHUNKS) {
        return error_set(error, "cells are scattered over more than the limit of %zu %dx%d chunks",
                         LIMIT_CHUNKS, CHUNK_SIDE, CHUNK_SIDE);
    }
    return true;
}

bool level_put_cell(struct level *level, struct layer *layer, struct cell cell, tile_id id,
                    struct error *error)
{
    return level_put_row(level, layer, cell, 1, &id, error);
}

bool level_put_row(struct level *level, struct layer *layer, struct cell start, size_t count,
                   const tile_id *ids, struct error *error)
{
    if (!begin_row(level, layer, start, count, error)) {
        return false;
    }
    grid_set_row(&layer->grid, start, count, ids);
    return end_row(level, layer, error);
}

bool level_fill_row(struct level *level, struct layer *layer, struct cell start, size_t count,
                    tile_id id, struct error *error)
{
    if (!begin_row(level, layer, start, count, error)) {
        return false;
    }
    grid_fill_row(&layer->grid, start, count, id);
    return end_row(level, layer, error);
}

bool level_has_edges(const struct level *level)
{
    return level->size.x > 0 && level->size.y > 0;
}

struct area level_cells_within(const struct level *level, const struct layer *layer)
{
    if (!level_has_edges(level)) {
        return area_everything();
    }
    const struct box box = {layer->offset.x, layer->offset.y, level->size.x, level->size.y};
    return layer_cells_under(layer, box);
}

struct area level_bounds(const struct level *level, const struct layer *layer)
{
    if (level_has_edges(level)) {
        return level_cells_within(level, layer);
    }
    struct area bounds = AREA_EMPTY;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *other = level->layers[i];
        if (other->grid.count > 0) {
            const struct box box = layer_box(other, grid_bounds(&other->grid));
            bounds = area_union(bounds, layer_cells_under(layer, box));
        }
    }
    return bounds;
}

const struct object *level_object_at(const struct level *level, size_t position)
{
    return arena_item_at(&level->objects, position);
}

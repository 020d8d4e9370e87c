/* The writing half of journal/effects.h. Each function has its counterpart in effects_read.c. */
#include "base/memory.h"
#include "base/text.h"
#include "format/stored.h"
#include "journal/effects.h"
#include "journal/wire.h"
#include "model/level_projection.h"
#include "model/tile_stack.h"

void recorder_clear(struct recorder *recorder)
{
    table_clear(&recorder->kinds);
    *recorder = (struct recorder){0};
}

static void add_tile(const struct game *game, struct tile tile, struct buffer *out)
{
    /* A placeholder game gets its tiles' names from the level, so the journal must store them. */
    const struct tile_type *type = game_is_placeholder(game) ? game_tile_type(game, tile) : NULL;
    wire_add_count(out, EFFECT_TILE);
    wire_add_int(out, tile.source);
    wire_add_cell(out, (struct cell){tile.x, tile.y});
    wire_add_int(out, tile.alternative);
    wire_add_count(out, tile.flips);
    wire_add_text(out, type ? type->name : NULL);
}

static void add_kind(const struct kind *kind, struct buffer *out)
{
    wire_add_count(out, EFFECT_KIND);
    wire_add_text(out, kind->name);
    wire_add_count(out, kind->is_zone);
    wire_add_count(out, kind->defined);
    wire_add_text(out, kind->layer);
    wire_add_point(out, kind->size);
    wire_add_point(out, kind->anchor);
    wire_add_point(out, kind->inset);
    wire_add_value(out, &kind->residue);
}

/* Neither table ever shrinks, so what is new lies at its end. */
static void add_new_tiles_and_kinds(struct recorder *recorder, const struct level *level,
                                    struct buffer *out)
{
    while (recorder->tile_count < level->tiles.count) {
        add_tile(level->game, level->tiles.tiles[recorder->tile_count++], out);
    }
    for (size_t i = recorder->kinds.count; i < level->game->kind_count; i++) {
        add_kind(level->game->kinds[i], out);
        table_set(&recorder->kinds, (uintptr_t)level->game->kinds[i], (uint32_t)i + 1);
    }
}

static void add_new_stacks(struct recorder *recorder, const struct level *level, struct buffer *out)
{
    const struct value *stacks = level_stacks(level);
    while (stacks && recorder->stack_count < stacks->count) {
        const struct member *stack = &stacks->members[recorder->stack_count++];
        wire_add_count(out, EFFECT_STACK);
        wire_add_text(out, stack->key);
        wire_add_value(out, &stack->value);
    }
}

/* Records the tiles of an area as runs. `ids` lists them row by row. */
static void add_cells(uint32_t layer, struct area area, const tile_id *ids, struct buffer *out)
{
    wire_add_count(out, EFFECT_CELLS);
    wire_add_count(out, layer);
    wire_add_cell(out, area_corner(area));
    wire_add_int(out, area_width(area));
    wire_add_int(out, area_height(area));
    const size_t count = (size_t)area_size(area);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && ids[end] == ids[start]) {
            end++;
        }
        wire_add_count(out, end - start);
        wire_add_count(out, ids[start]);
    }
}

static void add_area(const struct layer *layer, struct area area, struct buffer *out)
{
    tile_id ids[MOST_CELLS_IN_EFFECT] = {0};
    const size_t width = (size_t)area_width(area);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        tile_id *row = ids + (size_t)(y - area.top) * width;
        grid_get_row(&layer->grid, (struct cell){area.left, y}, width, row);
    }
    add_cells(layer->id, area, ids, out);
}

static void add_row(const struct layer *layer, struct cell start, uint32_t count,
                    struct buffer *out)
{
    const int32_t last = start.x + (int32_t)count - 1;
    for (int32_t x = start.x; x <= last; x += MOST_CELLS_IN_EFFECT) {
        const int32_t right = MIN(last, x + MOST_CELLS_IN_EFFECT - 1);
        add_area(layer, (struct area){x, start.y, right, start.y}, out);
    }
}

static void add_units(const struct object *object, struct buffer *out)
{
    if (units_are_auto(object->position_units) && units_are_auto(object->size_units)) {
        return;
    }
    wire_add_count(out, EFFECT_UNITS);
    wire_add_count(out, object->position_units.x);
    wire_add_count(out, object->position_units.y);
    wire_add_count(out, object->size_units.x);
    wire_add_count(out, object->size_units.y);
}

static void add_object(const struct recorder *recorder, const struct level *level, struct key key,
                       struct buffer *out)
{
    const struct object *object = level_object(level, key);
    if (object) {
        add_units(object, out);
    }
    wire_add_count(out, object ? EFFECT_OBJECT : EFFECT_NO_OBJECT);
    wire_add_count(out, (uint64_t)key.generation << 32 | key.slot);
    if (object) {
        wire_add_count(out, table_get(&recorder->kinds, (uintptr_t)object->kind) - 1);
        wire_add_count(out, object->layer);
        wire_add_count(out, object->order);
        wire_add_int(out, object->file_id);
        wire_add_point(out, object->position);
        wire_add_point(out, object->size);
        wire_add_point(out, object->anchor);
        struct object copy = {0};
        const struct object *stored = stored_object(level, object, &copy);
        wire_add_value(out, &stored->fields);
        wire_add_value(out, &stored->residue);
        object_clear(&copy);
    }
}

/* The fields that changed have all been removed; putting them back in order keeps their places. */
static void add_fields(const struct level *level, const struct texts *names, struct buffer *out)
{
    for (size_t i = 0; names->count > 0 && i < level->fields.count; i++) {
        const struct member *field = &level->fields.members[i];
        if (texts_contain(names, field->key)) {
            wire_add_count(out, EFFECT_FIELD);
            wire_add_text(out, field->key);
            wire_add_count(out, i);
            wire_add_value(out, &field->value);
        }
    }
}

static void add_size(const struct level *level, struct buffer *out)
{
    wire_add_count(out, EFFECT_SIZE);
    wire_add_point(out, level_size_in_tiles(level));
}

static void add_offset(const struct layer *layer, struct buffer *out)
{
    wire_add_count(out, EFFECT_OFFSET);
    wire_add_count(out, layer->id);
    wire_add_point(out, layer->offset);
}

static void add_hidden(const struct layer *layer, struct buffer *out)
{
    wire_add_count(out, EFFECT_HIDDEN);
    wire_add_count(out, layer->id);
    wire_add_count(out, layer->hidden);
}

/* Of a layer's settings, only its offset and visibility have effects of their own. */
static bool changes_structure(const struct level *level, const struct delta *delta)
{
    const struct layer *layer = level_layer(level, delta->layer);
    if (delta->type == DELTA_LAYER_SETTINGS && layer) {
        struct layer other = *delta->settings;
        other.offset = layer->offset;
        other.hidden = layer->hidden;
        return !layer_identical_settings(layer, &other);
    }
    return delta->type == DELTA_LAYER || delta->type == DELTA_LAYER_ORDER ||
           delta->type == DELTA_TILESET || delta->type == DELTA_SETTINGS;
}

bool recorder_add_edit(struct recorder *recorder, const struct level *level,
                       const struct delta *deltas, size_t count, struct buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        if (changes_structure(level, &deltas[i])) {
            return false;
        }
    }
    struct texts fields = {0};
    add_new_stacks(recorder, level, out);
    add_new_tiles_and_kinds(recorder, level, out);
    for (const struct delta *delta = deltas; delta < deltas + count; delta++) {
        switch (delta->type) {
        case DELTA_CELLS:
            add_row(level_layer(level, delta->layer), delta->cells.start, delta->cells.count, out);
            break;
        case DELTA_OBJECT:
            add_object(recorder, level, delta->object.key, out);
            break;
        case DELTA_OBJECT_FIELD:
            add_object(recorder, level, delta->field.owner, out);
            break;
        case DELTA_FIELD:
            wire_add_count(out, EFFECT_NO_FIELD);
            wire_add_text(out, delta->field.name);
            texts_add(&fields, delta->field.name);
            break;
        case DELTA_LAYER_SETTINGS:
            add_offset(level_layer(level, delta->layer), out);
            add_hidden(level_layer(level, delta->layer), out);
            break;
        case DELTA_SIZE:
            add_size(level, out);
            break;
        case DELTA_LAYER:
        case DELTA_LAYER_ORDER:
        case DELTA_TILESET:
        case DELTA_SETTINGS:
        case DELTA_FLAG:
            break;
        }
    }
    add_fields(level, &fields, out);
    texts_clear(&fields);
    return true;
}

/* Writes `residue` to `out`, and then frees it. */
static void add_residue(struct value residue, struct buffer *out)
{
    wire_add_value(out, &residue);
    value_clear(&residue);
}

static void add_tilesets(const struct tilesets *tilesets, struct buffer *out)
{
    wire_add_count(out, tilesets->count);
    for (size_t i = 0; i < tilesets->count; i++) {
        const struct tileset *tileset = &tilesets->items[i];
        wire_add_int(out, tileset->source);
        wire_add_text(out, tileset->name);
        wire_add_value(out, &tileset->image);
        wire_add_int(out, tileset->tile_width);
        wire_add_int(out, tileset->tile_height);
        wire_add_cell(out, tileset->margin);
        wire_add_cell(out, tileset->spacing);
        wire_add_int(out, tileset->columns);
        wire_add_int(out, tileset->rows);
        add_residue(stored_tileset_residue(tileset), out);
    }
}

static void add_layer(const struct level *level, const struct layer *layer, struct buffer *out)
{
    wire_add_count(out, layer->id);
    wire_add_text(out, layer->name);
    wire_add_count(out, layer->type == LAYER_TILES);
    wire_add_count(out, layer->type == LAYER_OBJECTS);
    const struct cell cell = level_cell_in_tiles(level, layer);
    wire_add_int(out, cell.x);
    wire_add_int(out, cell.y);
    wire_add_int(out, layer->source);
    wire_add_count(out, layer->backdrop);
    wire_add_count(out, layer->hidden);
    add_residue(stored_layer_residue(level, layer), out);
}

static void add_game(const struct game *game, struct buffer *out)
{
    wire_add_text(out, game->name);
    wire_add_text(out, game->path);
    wire_add_count(out, game_is_placeholder(game));
    wire_add_int(out, game->cell_width);
    wire_add_int(out, game->cell_height);
    wire_add_value(out, &game->residue);
}

static void add_outline(const struct level *level, struct buffer *out)
{
    add_game(level->game, out);
    add_tilesets(&level->tilesets, out);
    add_tilesets(&level->game->tilesets, out);
    struct value fields = stored_level_fields(level);
    wire_add_value(out, &fields);
    value_clear(&fields);
    add_residue(stored_level_residue(level), out);
    wire_add_bytes(out, level->source.bytes, level->source.size);
    wire_add_count(out, level->last_order);
    wire_add_count(out, level->last_layer_id);
    wire_add_count(out, level->layer_count);
    for (size_t i = 0; i < level->layer_count; i++) {
        add_layer(level, level->layers[i], out);
    }
}

static void add_grid(const struct layer *layer, struct buffer *out)
{
    for (size_t i = 0; i < layer->grid.chunk_count; i++) {
        const struct chunk *chunk = layer->grid.chunks[i];
        if (chunk->count > 0) {
            add_area(layer, area_intersection(chunk_area(chunk), area_everything()), out);
        }
    }
}

void recorder_add_checkpoint(struct recorder *recorder, const struct level *level,
                             struct buffer *out)
{
    const struct value *stacks = level_stacks(level);
    recorder->stack_count = stacks ? stacks->count : 0; /* the outline has them, as residue */
    add_outline(level, out);
    add_size(level, out);
    add_new_tiles_and_kinds(recorder, level, out);
    for (size_t i = 0; i < level->layer_count; i++) {
        add_offset(level->layers[i], out);
        add_grid(level->layers[i], out);
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        add_object(recorder, level, arena_key_at(&level->objects, i), out);
    }
}

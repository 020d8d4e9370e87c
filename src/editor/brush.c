#include "editor/brush.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

/* The palette lists no more tiles than this; the rest are in the atlas, or can be typed. */
enum { MOST_SWATCHES = 20000 };

/* Wang colours past this many are not offered, since each name is compared with all the others. */
enum { MOST_TERRAINS = 2000 };

struct palette {
    const struct layer *layer;
    struct tile_table seen;
    struct swatch *swatches;
    size_t count;
};

static bool layer_accepts(const struct layer *layer, struct tile tile)
{
    return !layer || layer->source == ANY_SOURCE || layer->source == tile.source;
}

static void add_swatch(struct palette *palette, struct tile tile, const char *group)
{
    tile.flips = 0;
    if (layer_accepts(palette->layer, tile) && palette->count < MOST_SWATCHES &&
        tile_table_add(&palette->seen, tile) > palette->count) {
        *ARRAY_PUSH(palette->swatches, palette->count) = (struct swatch){tile, group};
    }
}

static void add_declared_swatches(struct palette *palette, const struct tileset *set)
{
    struct tile *tiles = tileset_declared_tiles(set);
    for (size_t i = 0; i < set->tile_data.count; i++) {
        add_swatch(palette, tiles[i], set->name);
    }
    free(tiles);
}

static void add_tileset_swatches(struct palette *palette, const struct game *game,
                                 const struct tilesets *tilesets)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        const struct tileset *set = &tilesets->items[i];
        const bool collection = set->image.type == VALUE_LIST;
        const int64_t columns = collection ? (int64_t)set->image.count : set->columns;
        const int64_t count = collection ? columns : columns * set->rows;
        if (game_lists_source(game, set->source)) {
            continue;
        }
        if (set->declares_tiles) {
            add_declared_swatches(palette, set);
            continue;
        }
        for (int64_t n = 0; n < MIN(count, MOST_SWATCHES); n++) {
            const struct tile tile = {set->source, (int32_t)(n % columns), (int32_t)(n / columns)};
            if (!collection || set->image.items[n].type != VALUE_NULL) {
                add_swatch(palette, tile, set->name);
            }
        }
    }
}

struct swatch *brush_palette(const struct level *level, const struct layer *layer, size_t *count)
{
    const struct game *game = level->game;
    struct palette palette = {.layer = layer};
    for (size_t group = 0; group < game->group_count; group++) {
        for (int named = 1; named >= 0; named--) {
            for (size_t i = 0; i < game->tile_index.count; i++) {
                const struct tile_type *type = &game->tile_types[i];
                if (type->group == game->groups[group] && (type->name != NULL) == named) {
                    add_swatch(&palette, type->tile, type->group);
                }
            }
        }
    }
    add_tileset_swatches(&palette, game, &level->tilesets);
    add_tileset_swatches(&palette, game, &game->tilesets);
    for (size_t i = 0; i < level->tiles.count; i++) {
        add_swatch(&palette, level->tiles.tiles[i], "others in this level");
    }
    tile_table_clear(&palette.seen);
    *count = palette.count;
    return palette.swatches;
}

static struct tile first_tile(const struct level *level, const struct layer *layer)
{
    if (level->game->has_ground && layer_accepts(layer, level->game->ground)) {
        return level->game->ground;
    }
    for (size_t i = 0; i < level->tiles.count; i++) {
        if (layer_accepts(layer, level->tiles.tiles[i])) {
            return level->tiles.tiles[i];
        }
    }
    size_t count;
    struct swatch *swatches = brush_palette(level, layer, &count);
    const struct tile fallback = {.source = layer ? MAX(layer->source, 0) : 0};
    const struct tile tile = count > 0 ? swatches[0].tile : fallback;
    free(swatches);
    return tile;
}

/* Returns the brush's terrain of that name in any letter case, or NULL if there is none. */
static struct terrain *terrain_named(const struct brush *brush, const char *name)
{
    for (size_t i = 0; i < brush->terrain_count; i++) {
        if (text_equal_nocase(brush->terrains[i].name, name)) {
            return &brush->terrains[i];
        }
    }
    return NULL;
}

/* Returns "SET/COLOUR", using the colour's number if it has no name. The caller frees it. */
static char *wang_terrain_full_name(const struct terrain *terrain)
{
    const char *name = terrain->wang->colour_names.items[terrain->colour - 1];
    return *name ? text_format("%s/%s", terrain->wang->name, name)
                 : text_format("%s/%d", terrain->wang->name, terrain->colour);
}

/* The colour's own name if that is free, else its full name, else that with a number. */
static char *unused_name(const struct brush *brush, const struct terrain *terrain)
{
    const char *own = terrain->wang->colour_names.items[terrain->colour - 1];
    if (*own && !text_equal_nocase(own, "empty") && !terrain_named(brush, own)) {
        return text_copy(own);
    }
    char *full = wang_terrain_full_name(terrain);
    if (!terrain_named(brush, full)) {
        return full;
    }
    char *numbered = text_format("%s-%zu", full, brush->terrain_count + 1);
    free(full);
    return numbered;
}

static void add_wang_terrains(struct brush *brush, const struct level *level)
{
    brush->wang_sets = wang_indexes_of(level);
    brush->tileset_count = level->tilesets.count;
    for (size_t i = 0; i < brush->wang_sets.count; i++) {
        const struct wang_index *set = &brush->wang_sets.items[i];
        const size_t room = MOST_TERRAINS - MIN(brush->terrain_count, MOST_TERRAINS);
        for (size_t number = 1; number <= MIN(set->colour_names.count, room); number++) {
            struct terrain terrain = wang_terrain(set, (uint8_t)number);
            if (terrain.count > 0) {
                terrain.name = unused_name(brush, &terrain);
                brush_add_terrain(brush, terrain);
            }
        }
    }
}

static void remove_wang_terrains(struct brush *brush)
{
    size_t kept = 0;
    for (size_t i = 0; i < brush->terrain_count; i++) {
        if (brush->terrains[i].wang) {
            terrain_clear(&brush->terrains[i]);
        } else {
            brush->terrains[kept++] = brush->terrains[i];
        }
    }
    brush->terrain_count = kept;
    wang_indexes_clear(&brush->wang_sets);
}

void brush_follow_tilesets(struct brush *brush, const struct level *level)
{
    if (brush->tileset_count == level->tilesets.count) {
        return;
    }
    char *chosen = brush->is_terrain ? text_copy(brush->terrains[brush->terrain].name) : NULL;
    remove_wang_terrains(brush);
    add_wang_terrains(brush, level);
    const struct terrain *again = chosen ? terrain_named(brush, chosen) : NULL;
    brush->is_terrain = false;
    if (again) {
        brush_set_terrain(brush, again);
    }
    free(chosen);
}

void brush_init(struct brush *brush, const struct level *level, const struct layer *layer)
{
    *brush = (struct brush){.tiles = {first_tile(level, layer)}, .tile_count = 1};
    for (size_t i = 0; i < level->game->terrain_count; i++) {
        const struct terrain *known = &level->game->terrains[i];
        struct terrain copy = {.name = text_copy(known->name)};
        for (size_t j = 0; j < known->count; j++) {
            terrain_add_piece(&copy, known->pieces[j].openings, known->pieces[j].tile);
        }
        brush_add_terrain(brush, copy);
    }
    add_wang_terrains(brush, level);
}

void brush_clear(struct brush *brush)
{
    for (size_t i = 0; i < brush->terrain_count; i++) {
        terrain_clear(&brush->terrains[i]);
    }
    free(brush->terrains);
    wang_indexes_clear(&brush->wang_sets);
    *brush = (struct brush){0};
}

static void note_recent(struct brush *brush, struct tile tile)
{
    size_t position = 0;
    while (position < brush->recent_count &&
           !tile_same_alternative(brush->recent[position], tile)) {
        position++;
    }
    position = MIN(position, MOST_RECENT_TILES - 1);
    brush->recent_count = MAX(brush->recent_count, position + 1);
    memmove(&brush->recent[1], &brush->recent[0], position * sizeof tile);
    brush->recent[0] = tile;
}

void brush_set_tiles(struct brush *brush, const struct tile *tiles, size_t count)
{
    memmove(brush->tiles, tiles, count * sizeof *tiles);
    brush->tile_count = count;
    brush->is_terrain = false;
    note_recent(brush, brush->tiles[0]);
}

void brush_set_terrain(struct brush *brush, const struct terrain *terrain)
{
    brush->tiles[0] = terrain_sample(terrain);
    brush->tile_count = 1;
    brush->is_terrain = true;
    brush->terrain = (size_t)(terrain - brush->terrains);
}

void brush_adapt_to_layer(struct brush *brush, const struct level *level, const struct layer *layer)
{
    if (!layer_accepts(layer, brush->tiles[0])) {
        const struct tile tile = first_tile(level, layer);
        brush_set_tiles(brush, &tile, 1);
    }
}

const struct terrain *brush_add_terrain(struct brush *brush, struct terrain terrain)
{
    struct terrain *old = terrain_named(brush, terrain.name);
    struct terrain *place = old ? old : ARRAY_PUSH(brush->terrains, brush->terrain_count);
    terrain_clear(place);
    *place = terrain;
    return place;
}

const struct terrain *brush_find_terrain(const struct brush *brush, const char *name,
                                         struct error *error)
{
    const struct terrain *named = terrain_named(brush, name);
    if (named) {
        return named;
    }
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < brush->terrain_count; i++) {
        char *full = brush->terrains[i].wang ? wang_terrain_full_name(&brush->terrains[i]) : NULL;
        const bool matches = full && text_equal_nocase(full, name);
        free(full);
        if (matches) {
            return &brush->terrains[i];
        }
        suggestion_offer(&nearest, brush->terrains[i].name);
    }
    error_set(error, "no terrain is named '%s'%s", name,
              brush->terrain_count > 0 ? nearest.hint : "; 'learn' makes one from drawn tiles");
    return NULL;
}

struct paint brush_terrain_paint(const struct brush *brush, const struct terrain *terrain)
{
    return (struct paint){
        .terrain = terrain,
        .varied = brush->varied,
        .mended = brush->terrains,
        .mended_count = brush->terrain_count,
    };
}

struct paint brush_paint(const struct brush *brush)
{
    if (brush->is_terrain) {
        return brush_terrain_paint(brush, &brush->terrains[brush->terrain]);
    }
    return (struct paint){.tiles = brush->tiles, .tile_count = brush->tile_count};
}

void brush_describe(const struct brush *brush, const struct game *game, struct buffer *out)
{
    if (brush->is_terrain) {
        buffer_printf(out, "%s %s", brush->terrains[brush->terrain].name,
                      brush->varied ? "varied" : "terrain");
        return;
    }
    game_write_tile(game, brush->tiles[0], out);
    if (brush->tile_count > 1) {
        buffer_printf(out, " +%zu", brush->tile_count - 1);
    }
}

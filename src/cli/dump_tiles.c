#include "cli/dump_tiles.h"

#include <inttypes.h>
#include <zlib.h>

#include "base/memory.h"
#include "cli/plain_value.h"
#include "format/int_grid.h"

/* Tiles that the game does not list get ids from here up to INT32_MAX. */
enum { FIRST_COMPUTED_ID = 1 << 30 };

static struct tile without_flips(struct tile tile)
{
    tile.flips = 0;
    return tile;
}

/* "TILESET:X,Y", with the tileset's name, since its number can differ from level to level. */
static void write_atlas_place(const struct level *level, struct tile tile, struct buffer *out)
{
    const struct tileset *tileset = level_tileset(level, tile.source);
    if (!tileset || !tileset->name || *tileset->name == '\0') {
        tile_write(tile, out);
        return;
    }
    buffer_printf(out, "%s:%" PRId32 ",%" PRId32, tileset->name, tile.x, tile.y);
    if (tile.alternative != 0) {
        buffer_printf(out, "#%" PRId32, tile.alternative);
    }
}

static int64_t preferred_id(const struct level *level, struct tile tile)
{
    const int64_t number = int_grid_number(tile);
    if (int_grid_is_numbered(level) && number != 0 && tile_equal(tile, int_grid_tile(number))) {
        return number;
    }
    const tile_id position = tile_table_find(&level->game->tile_index, tile);
    if (position != TILE_EMPTY) {
        return position;
    }
    struct buffer place = {0};
    write_atlas_place(level, tile, &place);
    const uLong checksum = crc32_z(0, (const Bytef *)place.bytes, place.size);
    buffer_clear(&place);
    return FIRST_COMPUTED_ID + (int64_t)(checksum % FIRST_COMPUTED_ID);
}

static struct tile_table find_used(const struct level *level)
{
    struct tile_table used = {0};
    uint32_t *tally = memory_new(level->tiles.count + 1, sizeof *tally);
    for (size_t i = 0; i < level->layer_count; i++) {
        grid_tally(&level->layers[i]->grid, tally);
    }
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (tally[id] > 0) {
            tile_table_add(&used, without_flips(level_tile(level, id)));
        }
    }
    free(tally);
    for (size_t i = 0; i < level->objects.count; i++) {
        struct tile tile;
        if (object_tile(level_object_at(level, i), &tile)) {
            tile_table_add(&used, without_flips(tile));
        }
    }
    return used;
}

struct dump_tiles dump_tiles_collect(const struct level *level, struct report *report)
{
    struct dump_tiles tiles = {find_used(level)};
    struct table taken = {0};
    tiles.ids = memory_new(tiles.used.count + 1, sizeof *tiles.ids);
    for (size_t i = 0; i < tiles.used.count; i++) {
        uint64_t id = (uint64_t)preferred_id(level, tiles.used.tiles[i]);
        if (table_get(&taken, id)) {
            report_add(report, NOTE_WARNING,
                       "two tiles compete for an id, so one has another in this level; "
                       "give their tilesets different names");
        }
        while (id == 0 || table_get(&taken, id)) {
            id++;
        }
        table_set(&taken, id, 1);
        tiles.ids[i] = (int64_t)id;
    }
    table_clear(&taken);
    return tiles;
}

void dump_tiles_clear(struct dump_tiles *tiles)
{
    tile_table_clear(&tiles->used);
    free(tiles->ids);
    tiles->ids = NULL;
}

int64_t dump_tiles_id(const struct dump_tiles *tiles, struct tile tile)
{
    const tile_id position = tile_table_find(&tiles->used, without_flips(tile));
    return position == TILE_EMPTY ? 0 : tiles->ids[position - 1];
}

static struct value describe_tile(const struct level *level, struct tile tile, int64_t id)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    const struct collision collision = level_tile_collision(level, tile);
    struct buffer name = {0};
    if (type && type->name) {
        game_write_tile(level->game, tile, &name);
    } else {
        write_atlas_place(level, tile, &name);
    }
    struct value entry = value_map();
    map_add(&entry, "id", value_int(id));
    map_add(&entry, "name", value_take_text(&name));
    map_add(&entry, "source", value_int(tile.source));
    map_add(&entry, "x", value_int(tile.x));
    map_add(&entry, "y", value_int(tile.y));
    map_add(&entry, "alternative", value_int(tile.alternative));
    map_add(&entry, "solid", value_bool(collision.solid));
    map_add(&entry, "one_way", value_bool(collision.one_way));
    return entry;
}

static int compare_ids(const void *left, const void *right)
{
    const int64_t a = value_as_int(map_get(left, "id"), 0);
    const int64_t b = value_as_int(map_get(right, "id"), 0);
    return (a > b) - (a < b);
}

struct value dump_tiles_describe(const struct dump_tiles *tiles, const struct level *level)
{
    struct value list = value_list();
    for (size_t i = 0; i < tiles->used.count; i++) {
        list_add(&list, describe_tile(level, tiles->used.tiles[i], tiles->ids[i]));
    }
    if (list.count > 1) {
        qsort(list.items, list.count, sizeof *list.items, compare_ids);
    }
    return list;
}

static struct value describe_tileset(const struct tileset *tileset, const char *folder)
{
    struct value entry = value_map();
    map_add(&entry, "source", value_int(tileset->source));
    map_add(&entry, "name", value_text(tileset->name ? tileset->name : ""));
    map_add(&entry, "image",
            tileset->image.type == VALUE_BYTES ? (struct value){0}
                                               : plain_value(NULL, &tileset->image, folder));
    map_add(&entry, "tile_width", value_int(tileset->tile_width));
    map_add(&entry, "tile_height", value_int(tileset->tile_height));
    map_add(&entry, "margin_x", value_int(tileset->margin.x));
    map_add(&entry, "margin_y", value_int(tileset->margin.y));
    map_add(&entry, "spacing_x", value_int(tileset->spacing.x));
    map_add(&entry, "spacing_y", value_int(tileset->spacing.y));
    return entry;
}

struct value dump_tilesets_describe(const struct level *level, const char *folder)
{
    struct value list = value_list();
    for (size_t i = 0; i < level->tilesets.count; i++) {
        list_add(&list, describe_tileset(&level->tilesets.items[i], folder));
    }
    for (size_t i = 0; i < level->game->tilesets.count; i++) {
        const struct tileset *tileset = &level->game->tilesets.items[i];
        if (!tilesets_find(&level->tilesets, tileset->source)) {
            list_add(&list, describe_tileset(tileset, folder));
        }
    }
    return list;
}

#include "model/tileset.h"

#include "base/memory.h"
#include "base/text.h"

/* The number of a declared tile has its row, column and alternative, in this many bits each. */
enum { PART_BITS = 16, LARGEST_PART = (1 << PART_BITS) - 1 };

const char *const alignment_names[] = {
    "unspecified", "topleft",    "top",    "topright",    "left", "center",
    "right",       "bottomleft", "bottom", "bottomright", NULL,
};

void tileset_clear(struct tileset *tileset)
{
    free(tileset->name);
    value_clear(&tileset->image);
    tile_data_table_clear(&tileset->tile_data);
    wang_sets_clear(&tileset->wang_sets);
    value_clear(&tileset->residue);
}

struct tileset tileset_copy(const struct tileset *tileset)
{
    struct tileset copy = *tileset;
    copy.name = text_copy(tileset->name);
    copy.image = value_copy(&tileset->image);
    copy.tile_data = tile_data_table_copy(&tileset->tile_data);
    copy.wang_sets = wang_sets_copy(&tileset->wang_sets);
    copy.residue = value_copy(&tileset->residue);
    return copy;
}

bool tileset_same(const struct tileset *a, const struct tileset *b)
{
    if (a->image.type == VALUE_NULL || b->image.type == VALUE_NULL) {
        return text_equal(a->name, b->name);
    }
    return value_equal(&a->image, &b->image) && a->tile_width == b->tile_width &&
           a->tile_height == b->tile_height && cell_equal(a->margin, b->margin) &&
           cell_equal(a->spacing, b->spacing);
}

uint64_t tileset_tile_number(const struct tileset *tileset, struct tile tile)
{
    if (!tileset->declares_tiles) {
        return (uint64_t)((int64_t)tile.y * MAX(0, tileset->columns) + tile.x);
    }
    const uint64_t place = (uint64_t)tile.y << PART_BITS | (uint64_t)tile.x;
    return place << PART_BITS | (uint64_t)tile.alternative;
}

static bool has_number(const struct tileset *tileset, struct tile tile)
{
    if (tile.x < 0 || tile.y < 0) {
        return false;
    }
    if (tileset->declares_tiles) {
        return tile.alternative >= 0 && MAX(MAX(tile.x, tile.y), tile.alternative) <= LARGEST_PART;
    }
    return tileset->columns > 0 ? tile.x < tileset->columns : tile.y == 0;
}

const struct tile_data *tileset_tile_data(const struct tileset *tileset, struct tile tile)
{
    if (!tileset || !has_number(tileset, tile)) {
        return NULL;
    }
    return tile_data_find(&tileset->tile_data, tileset_tile_number(tileset, tile));
}

static int compare_tiles(const void *left, const void *right)
{
    const struct tile *a = left;
    const struct tile *b = right;
    if (a->y != b->y) {
        return a->y - b->y;
    }
    return a->x != b->x ? a->x - b->x : a->alternative - b->alternative;
}

struct tile *tileset_declared_tiles(const struct tileset *tileset)
{
    const struct tile_data_table *table = &tileset->tile_data;
    struct tile *tiles = memory_new(table->count, sizeof *tiles);
    for (size_t i = 0; i < table->count; i++) {
        const uint64_t number = table->entries[i].number;
        tiles[i] = (struct tile){
            .source = tileset->source,
            .x = (int32_t)(number >> PART_BITS & LARGEST_PART),
            .y = (int32_t)(number >> 2 * PART_BITS),
            .alternative = (int32_t)(number & LARGEST_PART),
        };
    }
    qsort(tiles, table->count, sizeof *tiles, compare_tiles);
    return tiles;
}

void tilesets_clear(struct tilesets *tilesets)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        tileset_clear(&tilesets->items[i]);
    }
    free(tilesets->items);
    *tilesets = (struct tilesets){0};
}

struct tileset *tilesets_add(struct tilesets *tilesets, int32_t source, const char *name)
{
    struct tileset *tileset = ARRAY_PUSH(tilesets->items, tilesets->count);
    tileset->source = source;
    tileset->name = text_copy(name);
    return tileset;
}

struct tileset *tilesets_add_copy(struct tilesets *tilesets, const struct tileset *tileset)
{
    const struct tileset copy = tileset_copy(tileset);
    struct tileset *added = ARRAY_PUSH(tilesets->items, tilesets->count);
    *added = copy;
    return added;
}

const struct tileset *tilesets_find(const struct tilesets *tilesets, int32_t source)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        if (tilesets->items[i].source == source) {
            return &tilesets->items[i];
        }
    }
    return NULL;
}

const struct value *tileset_own_image(const struct tileset *tileset, struct tile tile)
{
    const struct value *image = tileset->image.type == VALUE_LIST && tile.y == 0 && tile.x >= 0
                                    ? value_child(&tileset->image, (size_t)tile.x)
                                    : NULL;
    return value_is(image, VALUE_NULL) ? NULL : image;
}

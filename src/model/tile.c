#include "model/tile.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

/* These letters are in the order of the bits of enum tile_flip. */
static const char flip_letters[] = "hvt";

bool tile_same_art(struct tile a, struct tile b)
{
    return a.source == b.source && a.x == b.x && a.y == b.y;
}

bool tile_same_alternative(struct tile a, struct tile b)
{
    return tile_same_art(a, b) && a.alternative == b.alternative;
}

bool tile_equal(struct tile a, struct tile b)
{
    return tile_same_alternative(a, b) && a.flips == b.flips;
}

struct tile tile_flipped(struct tile tile, uint32_t flips)
{
    /* Transposing afterwards trades the axes along which the tile was already flipped. */
    const bool along_one_axis = !(tile.flips & FLIP_H) != !(tile.flips & FLIP_V);
    if ((flips & FLIP_TRANSPOSE) && along_one_axis) {
        tile.flips ^= FLIP_H | FLIP_V;
    }
    tile.flips ^= flips;
    return tile;
}

void tile_write_flips(uint32_t flips, struct buffer *out)
{
    if (flips != 0) {
        buffer_add_char(out, '/');
    }
    for (uint32_t bit = 0; flip_letters[bit]; bit++) {
        if (flips & 1U << bit) {
            buffer_add_char(out, flip_letters[bit]);
        }
    }
}

void tile_write(struct tile tile, struct buffer *out)
{
    number_add_int(out, tile.source);
    buffer_add_char(out, ':');
    number_add_int(out, tile.x);
    buffer_add_char(out, ',');
    number_add_int(out, tile.y);
    if (tile.alternative != 0) {
        buffer_add_char(out, '#');
        number_add_int(out, tile.alternative);
    }
    tile_write_flips(tile.flips, out);
}

static const char *skip_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    return at;
}

bool tile_read_flips(const char *text, uint32_t *out)
{
    *out = 0;
    for (text = skip_spaces(text); *text; text++) {
        const char *letter = strchr(flip_letters, *text | 0x20);
        const uint32_t flip = letter ? 1U << (letter - flip_letters) : 0;
        if (flip == 0 || (*out & flip)) {
            return false;
        }
        *out |= flip;
    }
    return *out != 0;
}

/* Reads a number with any spaces around it. */
static bool read_part(const char **at, int32_t *out)
{
    int64_t number;
    *at = skip_spaces(*at);
    if (!number_scan_int(at, &number) || number < INT32_MIN || number > INT32_MAX) {
        return false;
    }
    *at = skip_spaces(*at);
    *out = (int32_t)number;
    return true;
}

bool tile_read(const char *text, struct tile *out)
{
    *out = (struct tile){0};
    if (!read_part(&text, &out->source) || *text++ != ':' || !read_part(&text, &out->x) ||
        *text++ != ',' || !read_part(&text, &out->y)) {
        return false;
    }
    if (*text == '#') {
        text++;
        if (!read_part(&text, &out->alternative)) {
            return false;
        }
    }
    return *text == '\0' || (*text == '/' && tile_read_flips(text + 1, &out->flips));
}

void tile_table_clear(struct tile_table *table)
{
    free(table->tiles);
    table_clear(&table->index);
    *table = (struct tile_table){0};
}

/* Finds the tile, or the index key that is free for it. Tiles that hash alike take the next key. */
static tile_id find_tile_id(const struct tile_table *table, struct tile tile, uint64_t *key)
{
    const uint64_t variety = table_pair(tile.source, tile.alternative) * 8 + tile.flips;
    for (*key = hash_number(table_pair(tile.x, tile.y) ^ hash_number(variety));; ++*key) {
        const tile_id id = table_get(&table->index, *key);
        if (id == TILE_EMPTY || tile_equal(table->tiles[id - 1], tile)) {
            return id;
        }
    }
}

tile_id tile_table_find(const struct tile_table *table, struct tile tile)
{
    uint64_t key;
    return find_tile_id(table, tile, &key);
}

tile_id tile_table_add(struct tile_table *table, struct tile tile)
{
    uint64_t key;
    tile_id id = find_tile_id(table, tile, &key);
    if (id == TILE_EMPTY) {
        *ARRAY_PUSH(table->tiles, table->count) = tile;
        id = (tile_id)table->count;
        table_set(&table->index, key, id);
    }
    return id;
}

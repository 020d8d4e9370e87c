/* Reads the tilesets, tiles and terrains of a .game file. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "format/game/definition.h"

#define OUTLINE_PREFIX "outline="
#define WORDS_PREFIX "words="

enum { LARGEST_TILE = 64 };

/* A bare file name is looked for in the user's folder of art; anything else is a path. */
static bool read_image(struct definition *from, const struct data_entry *pair, struct value *image)
{
    char *spelling = NULL;
    if (!data_path(pair, from->folder, &spelling, from->error)) {
        return false;
    }
    char *path = path_resolve(from->folder, spelling);
    const bool bare = !data_starts_with_path(pair) && !strpbrk(spelling, "/\\");
    *image = bare ? value_text(spelling) : value_path(path, NULL);
    free(path);
    free(spelling);
    return true;
}

bool definition_tileset(struct definition *from, const struct data_entry *node)
{
    struct game *game = from->game;
    int32_t source = 0;
    bool has_flips = true;
    if (!data_check(node, "Source! Name Image Size Margin Spacing Columns Rows Flips",
                    from->error) ||
        !data_bool(data_find(node, "Flips"), &has_flips, from->error) ||
        !data_int(data_find(node, "Source"), 0, INT32_MAX, &source, from->error)) {
        return false;
    }
    if (tilesets_find(&game->tilesets, source) || game->tilesets.count >= LIMIT_TILESETS) {
        return error_at(from->error, node->line, node->column,
                        "each tileset needs its own Source, and there may be at most %zu",
                        LIMIT_TILESETS);
    }
    struct tileset *set = tilesets_add(&game->tilesets, source, "tiles");
    const struct data_entry *image = data_find(node, "Image");
    set->lacks_flips = !has_flips;
    set->tile_width = game->cell_width;
    set->tile_height = game->cell_height;
    return definition_text(from, node, "Name", &set->name) &&
           (!image || read_image(from, image, &set->image)) &&
           data_pixels(data_find(node, "Size"), 1, &set->tile_width, &set->tile_height,
                       from->error) &&
           data_pixels(data_find(node, "Margin"), 0, &set->margin.x, &set->margin.y, from->error) &&
           data_pixels(data_find(node, "Spacing"), 0, &set->spacing.x, &set->spacing.y,
                       from->error) &&
           data_int(data_find(node, "Columns"), 1, LIMIT_CELL_PIXELS, &set->columns, from->error) &&
           data_int(data_find(node, "Rows"), 1, LIMIT_CELL_PIXELS, &set->rows, from->error);
}

static bool read_size(const char *word, struct tile_type *type)
{
    int64_t width;
    int64_t height;
    if (!number_scan_int(&word, &width) || *word++ != 'x' || !number_scan_int(&word, &height) ||
        *word != '\0' || MIN(width, height) < 1 || MAX(width, height) > LARGEST_TILE) {
        return false;
    }
    type->width = (int32_t)width;
    type->height = (int32_t)height;
    return true;
}

/* What may follow the glyph: up to two colours, how it collides, a size, and how it is named. */
static bool read_tile_option(const char *word, struct tile_type *type, struct error *error)
{
    colour *shade =
        type->look.foreground == COLOUR_NONE ? &type->look.foreground : &type->look.background;
    const bool one_way = text_equal_nocase(word, "one-way");
    if (one_way || text_equal_nocase(word, "solid")) {
        type->solid = true;
        type->one_way |= one_way;
        return true;
    }
    if (text_equal_nocase(word, "by-place")) {
        type->by_place = true;
        return true;
    }
    if (text_starts_with(word, WORDS_PREFIX)) {
        text_replace(&type->words, word + strlen(WORDS_PREFIX));
        return true;
    }
    if (text_starts_with(word, OUTLINE_PREFIX)) {
        type->solid = true;
        return (type->outline.count == 0 &&
                polygon_read(word + strlen(OUTLINE_PREFIX), ';', &type->outline)) ||
               error_set(error, "expected one outline such as outline=0,16;16,0;16,16, not '%s'",
                         word);
    }
    return (*shade == COLOUR_NONE && colour_parse(word, shade)) || read_size(word, type) ||
           error_set(error, "expected #INK, #PAPER, solid or a size such as 4x4, not '%s'", word);
}

static bool read_tile(struct definition *from, const char *text, const char *group,
                      const char *group_words)
{
    struct error *error = from->error;
    struct tile tile;
    if (!definition_words(from, text)) {
        return false;
    }
    const char *const *words = from->words.items;
    if (from->words.count < 3 || !tile_read(words[0], &tile) || tile.flips || tile.alternative) {
        return error_set(error, "expected SOURCE:X,Y NAME GLYPH, then any colours");
    }
    const char *name = text_equal(words[1], "-") ? NULL : words[1];
    if (name && (strpbrk(name, ":/ ") || !*name || text_equal_nocase(name, "empty"))) {
        return error_set(error, "'%s' cannot be a tile's name", name);
    }
    struct tile_type *type = game_add_tile(from->game, tile, name, group);
    if (!type) {
        return error_set(error, "the tile %s, or its name, is defined already", words[0]);
    }
    type->words = text_copy(group_words);
    bool ok = definition_glyph(words[2], &type->look, error);
    for (size_t i = 3; ok && i < from->words.count; i++) {
        ok = read_tile_option(words[i], type, error);
    }
    return ok;
}

bool definition_group(struct definition *from, const struct data_entry *node)
{
    if (!data_check(node, "Name! Words Tile*", from->error) ||
        !definition_check_room(from, node, from->game->group_count, MOST_DEFINED)) {
        return false;
    }
    const char *group = data_find(node, "Name")->value;
    const struct data_entry *words = data_find(node, "Words");
    for (const struct data_entry *pair = data_first(node); pair; pair = data_next(node, pair)) {
        if (text_equal_nocase(pair->key, "Tile") &&
            !read_tile(from, pair->value, group, words ? words->value : NULL)) {
            return data_locate_error(pair, from->error);
        }
    }
    return true;
}

static bool read_opening(const char *word, uint32_t *openings, struct error *error)
{
    static const char *const names[] = {
        "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right",
    };
    for (uint32_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (text_equal_nocase(word, names[bit])) {
            *openings |= 1U << bit;
            return true;
        }
    }
    return error_set(
        error, "expected top, bottom, left, right or a corner such as top-left, not '%s'", word);
}

static bool read_piece(struct definition *from, const char *text, struct terrain *terrain)
{
    struct tile tile;
    uint32_t openings = 0;
    bool ok = definition_words(from, text) &&
              game_parse_tile(from->game, from->words.count ? from->words.items[0] : "", &tile,
                              from->error);
    for (size_t i = 1; ok && i < from->words.count; i++) {
        ok = read_opening(from->words.items[i], &openings, from->error);
    }
    if (ok) {
        terrain_add_piece(terrain, openings, tile);
    }
    return ok;
}

bool definition_terrain(struct definition *from, const struct data_entry *node)
{
    if (!data_check(node, "Name! Piece*", from->error) ||
        !definition_check_room(from, node, from->game->terrain_count, MOST_DEFINED)) {
        return false;
    }
    struct terrain *terrain = ARRAY_PUSH(from->game->terrains, from->game->terrain_count);
    terrain->name = definition_name(from, node);
    if (!terrain->name) {
        return false;
    }
    for (const struct data_entry *pair = data_first(node); pair; pair = data_next(node, pair)) {
        if (text_equal_nocase(pair->key, "Piece") && !read_piece(from, pair->value, terrain)) {
            return data_locate_error(pair, from->error);
        }
    }
    return terrain->count > 0 ||
           error_at(from->error, node->line, node->column, "expected Piece in {%s", node->key);
}

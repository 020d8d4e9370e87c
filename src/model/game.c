#include "model/game.h"

#include <string.h>

#include "base/ascii.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "model/derived.h"

enum { USUAL_CELL_PIXELS = 16 };

struct game *game_new(const char *name)
{
    struct game *game = memory_new(1, sizeof *game);
    game->name = text_copy(name);
    game->cell_width = USUAL_CELL_PIXELS;
    game->cell_height = USUAL_CELL_PIXELS;
    return game;
}

struct game *game_new_placeholder(const char *name, const char *path)
{
    struct game *game = game_new(name);
    game->path = text_copy(path);
    game->open = true;
    return game;
}

bool game_is_placeholder(const struct game *game)
{
    /* A real definition always has a layer, so a game with none is a placeholder. */
    return game->open && game->layer_count == 0;
}

bool game_is_generic(const struct game *game)
{
    return game->open && !game->path && !game_is_placeholder(game);
}

static void kind_free(struct kind *kind)
{
    for (size_t i = 0; i < kind->effect_count; i++) {
        kind_effect_clear(&kind->effects[i]);
    }
    free(kind->effects);
    free(kind->name);
    free(kind->help);
    free(kind->layer);
    value_clear(&kind->image);
    free(kind->image_folder);
    kind_art_clear(&kind->art);
    schema_clear(&kind->schema);
    value_clear(&kind->residue);
    free(kind);
}

static void rule_clear(struct rule *rule)
{
    free(rule->name);
    free(rule->kind);
    free(rule->field);
    free(rule->value);
    free(rule->message);
}

static void free_tiles(struct game *game)
{
    for (size_t i = 0; i < game->tile_index.count; i++) {
        free(game->tile_types[i].name);
        free(game->tile_types[i].words);
        free(game->tile_types[i].outline.points);
    }
    for (size_t i = 0; i < game->group_count; i++) {
        free(game->groups[i]);
    }
    for (size_t i = 0; i < game->terrain_count; i++) {
        terrain_clear(&game->terrains[i]);
    }
    free(game->tile_types);
    free(game->groups);
    free(game->terrains);
    tile_table_clear(&game->tile_index);
    table_clear(&game->tile_names);
    tilesets_clear(&game->tilesets);
}

void game_free(struct game *game)
{
    if (!game) {
        return;
    }
    if (game->deriver) {
        game->deriver->free(game->deriver);
    }
    for (size_t i = 0; i < game->layer_count; i++) {
        layer_free(game->layers[i]);
    }
    for (size_t i = 0; i < game->kind_count; i++) {
        kind_free(game->kinds[i]);
    }
    for (size_t i = 0; i < game->rule_count; i++) {
        rule_clear(&game->rules[i]);
    }
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        free(game->tool_names[i]);
    }
    free_tiles(game);
    movement_free(game->movement);
    free(game->layers);
    free(game->kinds);
    table_clear(&game->kind_names);
    free(game->rules);
    schema_clear(&game->schema);
    value_clear(&game->residue);
    free(game->name);
    free(game->title);
    free(game->path);
    free(game);
}

struct layer *game_add_layer(struct game *game, const char *name, enum layer_type type)
{
    struct layer *layer = memory_new(1, sizeof *layer);
    *layer = layer_blank(type, game->cell_width, game->cell_height);
    layer->name = text_copy(name);
    *ARRAY_PUSH(game->layers, game->layer_count) = layer;
    return layer;
}

static uint64_t hash_nocase(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = hash_number(hash + (unsigned char)ascii_lower(*name));
    }
    return hash;
}

struct kind *game_add_kind(struct game *game, const char *name, bool is_zone)
{
    struct kind *kind = memory_new(1, sizeof *kind);
    kind->name = text_copy(name);
    kind->defined = true;
    kind->is_zone = is_zone;
    kind->tool = is_zone ? TOOL_ZONES : TOOL_OBJECTS;
    kind->look.foreground = colour_from_seed(hash_bytes(0, name, strlen(name)));
    *ARRAY_PUSH(game->kinds, game->kind_count) = kind;
    uint64_t key = hash_nocase(name);
    while (table_get(&game->kind_names, key) > 0) {
        key++;
    }
    table_set(&game->kind_names, key, (uint32_t)game->kind_count);
    return kind;
}

static const char *intern_group(struct game *game, const char *name)
{
    for (size_t i = game->group_count; i > 0; i--) {
        if (text_equal(game->groups[i - 1], name)) {
            return game->groups[i - 1];
        }
    }
    char *group = text_copy(name);
    *ARRAY_PUSH(game->groups, game->group_count) = group;
    return group;
}

/* Finds the tile named by `length` bytes, or the index key that is free for that name. */
static const struct tile_type *find_named(const struct game *game, const char *name, size_t length,
                                          uint64_t *key)
{
    for (*key = hash_bytes(0, name, length);; ++*key) {
        const uint32_t number = table_get(&game->tile_names, *key);
        if (number == 0) {
            return NULL;
        }
        const struct tile_type *type = &game->tile_types[number - 1];
        if (strncmp(type->name, name, length) == 0 && type->name[length] == '\0') {
            return type;
        }
    }
}

struct tile_type *game_add_tile(struct game *game, struct tile tile, const char *name,
                                const char *group)
{
    uint64_t key = 0;
    if (game_tile_type(game, tile) || (name && find_named(game, name, strlen(name), &key))) {
        return NULL;
    }
    const struct tile plain = {.source = tile.source, .x = tile.x, .y = tile.y};
    size_t count = game->tile_index.count;
    struct tile_type *type = ARRAY_PUSH(game->tile_types, count);
    const tile_id number = tile_table_add(&game->tile_index, plain);
    *type = (struct tile_type){.tile = plain, .name = text_copy(name), .width = 1, .height = 1};
    type->group = intern_group(game, group ? group : "tiles");
    if (name) {
        table_set(&game->tile_names, key, number);
    }
    return type;
}

struct kind *game_kind_alike(const struct game *game, const char *name, size_t skip)
{
    uint32_t number;
    for (uint64_t key = hash_nocase(name); (number = table_get(&game->kind_names, key)) > 0;
         key++) {
        if (text_equal_nocase(game->kinds[number - 1]->name, name) && skip-- == 0) {
            return game->kinds[number - 1];
        }
    }
    return NULL;
}

/* The kind with exactly that name, else the first whose name differs only in letter case. */
static struct kind *find_kind(const struct game *game, const char *name)
{
    struct kind *alike = NULL;
    uint32_t number;
    for (uint64_t key = hash_nocase(name); (number = table_get(&game->kind_names, key)) > 0;
         key++) {
        struct kind *kind = game->kinds[number - 1];
        if (text_equal(kind->name, name)) {
            return kind;
        }
        if (!alike && text_equal_nocase(kind->name, name)) {
            alike = kind;
        }
    }
    return alike;
}

struct kind *game_kind_exact(const struct game *game, const char *name)
{
    struct kind *kind = name ? find_kind(game, name) : NULL;
    return kind && text_equal(kind->name, name) ? kind : NULL;
}

const struct kind *game_kind(const struct game *game, const char *name)
{
    return name ? find_kind(game, name) : NULL;
}

const struct kind *game_kind_with_role(const struct game *game, enum role role)
{
    for (size_t i = 0; i < game->kind_count; i++) {
        if (game->kinds[i]->role == role) {
            return game->kinds[i];
        }
    }
    return NULL;
}

const struct terrain *game_terrain(const struct game *game, const char *name)
{
    for (size_t i = 0; i < game->terrain_count; i++) {
        if (text_equal_nocase(game->terrains[i].name, name)) {
            return &game->terrains[i];
        }
    }
    return NULL;
}

const struct tile_type *game_tile_type(const struct game *game, struct tile tile)
{
    const struct tile plain = {.source = tile.source, .x = tile.x, .y = tile.y};
    const tile_id number = tile_table_find(&game->tile_index, plain);
    return number == TILE_EMPTY ? NULL : &game->tile_types[number - 1];
}

colour game_tile_colour(const struct game *game, struct tile tile)
{
    const struct tile_type *type = game_tile_type(game, tile);
    const colour own = type
                           ? (type->look.background ? type->look.background : type->look.foreground)
                           : COLOUR_NONE;
    return own ? own : colour_from_seed(table_pair(tile.x, tile.y));
}

bool game_lists_source(const struct game *game, int32_t source)
{
    for (size_t i = 0; i < game->tile_index.count; i++) {
        if (game->tile_types[i].tile.source == source) {
            return true;
        }
    }
    return false;
}

const struct kind *game_require_kind(const struct game *game, const char *name, struct error *error)
{
    const struct kind *kind = game_kind(game, name);
    if (!kind) {
        struct suggestion nearest = suggestion_for(name);
        for (size_t i = 0; i < game->kind_count; i++) {
            suggestion_offer(&nearest, game->kinds[i]->name);
        }
        error_set(error, "the game %s has no kind '%s'%s", game->name, name, nearest.hint);
    }
    return kind;
}

const struct kind *game_adopt_kind(struct game *game, const char *name, bool is_zone,
                                   struct error *error)
{
    const struct kind *known = game_kind_exact(game, name);
    if (known) {
        return known;
    }
    if (game->kind_count >= LIMIT_KINDS) {
        error_set(error, "more than the limit of %zu kinds of object", LIMIT_KINDS);
        return NULL;
    }
    struct kind *kind = game_add_kind(game, name, is_zone);
    kind->defined = false;
    return kind;
}

/*
 * Searches all tile types for a name in any letter case. If none has it, the error suggests the
 * nearest name.
 */
static const struct tile_type *search_names(const struct game *game, const char *name,
                                            struct error *error)
{
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < game->tile_index.count; i++) {
        const struct tile_type *type = &game->tile_types[i];
        if (text_equal_nocase(type->name, name)) {
            return type;
        }
        if (type->name) {
            suggestion_offer(&nearest, type->name);
        }
    }
    error_set(error, "no tile is named '%s'%s", name,
              *nearest.hint ? nearest.hint : "; expected a name or SOURCE:X,Y");
    return NULL;
}

bool game_parse_tile(const struct game *game, const char *text, struct tile *out,
                     struct error *error)
{
    if (tile_read(text, out)) {
        return true;
    }
    if (strchr(text, ':')) {
        return error_set(error, "expected a tile as SOURCE:X,Y or SOURCE:X,Y/hvt, not '%s'", text);
    }
    uint64_t key;
    const size_t length = strcspn(text, "/");
    const struct tile_type *type = find_named(game, text, length, &key);
    if (!type) {
        char *name = memory_copy(text, length);
        type = search_names(game, name, error);
        free(name);
    }
    if (!type) {
        return false;
    }
    *out = type->tile;
    if (text[length] == '/' && !tile_read_flips(text + length + 1, &out->flips)) {
        return error_set(error, "expected any of h, v and t after the slash in '%s'", text);
    }
    return true;
}

void game_write_tile(const struct game *game, struct tile tile, struct buffer *out)
{
    const struct tile_type *type = game_tile_type(game, tile);
    if (type && type->name && !type->by_place && tile.alternative == 0) {
        buffer_add_text(out, type->name);
        tile_write_flips(tile.flips, out);
    } else {
        tile_write(tile, out);
    }
}

#include "format/tmx/numbering.h"

#include "format/tileset_image.h"
#include "format/tmx/gid.h"

/* For a tileset of unknown size. Tiled may spend memory on every number below the highest. */
enum { OPEN_ROOM = 65536 };

static uint32_t stored_firstgid(const struct tileset *tileset)
{
    const int64_t first = value_as_int(residue_get(&tileset->residue, STYLE, "firstgid"), 0);
    return first > 0 && first <= GID_NUMBER ? (uint32_t)first : 0;
}

static void add_set(struct numbering *numbering, const struct tileset *tileset, bool of_game,
                    const struct format_options *options)
{
    const uint32_t first = of_game ? 0 : stored_firstgid(tileset);
    struct numbered_set *set = ARRAY_PUSH(numbering->sets, numbering->count);
    *set = (struct numbered_set){tileset, of_game, first > 0, first};
    set->columns = tileset->image.type == VALUE_LIST ? 0 : MAX(tileset->columns, 0);
    set->count = CLAMP(tmx_tile_count(tileset), 0, INT32_MAX);
    /* Tiled goes by the image, and may find another column in it than its own editor did. */
    if (!set->numbered_by_map && !options->alone && image_measure(&tileset->image, &set->pixels)) {
        const struct cell fitting = image_tiles_in(tileset, set->pixels);
        set->columns = fitting.x;
        set->count = MIN((int64_t)fitting.x * fitting.y, INT32_MAX);
    }
    set->room = set->count > 0 ? set->count : OPEN_ROOM;
    table_set(&numbering->by_source, (uint64_t)tileset->source, (uint32_t)numbering->count);
}

/* If two tilesets share a firstgid, as happens after an empty one, the later owns the gids. */
static int64_t stored_gid_capacity(const struct numbering *numbering, size_t position)
{
    const uint32_t first = numbering->sets[position].first;
    uint32_t end = GID_NUMBER + 1;
    for (size_t i = 0; i < numbering->count; i++) {
        const uint32_t other = numbering->sets[i].first;
        if (other > first || (other == first && i > position)) {
            end = MIN(end, other);
        }
    }
    return end - first;
}

static void list_sets(struct numbering *numbering, const struct level *level,
                      const struct format_options *options)
{
    const struct tilesets *own = &level->tilesets;
    const struct tilesets *of_game = &level->game->tilesets;
    for (size_t i = 0; i < own->count; i++) {
        if (stored_firstgid(&own->items[i]) > 0) {
            add_set(numbering, &own->items[i], false, options);
        }
    }
    for (size_t i = 0; i < numbering->count; i++) {
        numbering->sets[i].room = stored_gid_capacity(numbering, i);
    }
    for (size_t i = 0; i < own->count; i++) {
        if (stored_firstgid(&own->items[i]) == 0) {
            add_set(numbering, &own->items[i], false, options);
        }
    }
    for (size_t i = 0; i < of_game->count; i++) {
        if (!table_get(&numbering->by_source, (uint64_t)of_game->items[i].source)) {
            add_set(numbering, &of_game->items[i], true, options);
        }
    }
}

/* The set that can number the tile, and the tile's index in it; or NULL. */
static struct numbered_set *locate_tile(const struct numbering *numbering, struct tile tile,
                                        int64_t *index)
{
    const uint32_t number = table_get(&numbering->by_source, (uint64_t)tile.source);
    if (number == 0 || tile.x < 0 || tile.y < 0) {
        return NULL;
    }
    struct numbered_set *set = &numbering->sets[number - 1];
    const bool in_row = set->columns > 0 ? tile.x < set->columns : tile.y == 0;
    const bool plain = tile.alternative == 0 || (tile.alternative == 1 && set->numbered_by_map);
    *index = (int64_t)tile.y * set->columns + tile.x;
    return in_row && plain && *index < set->room ? set : NULL;
}

static void note_use(struct numbering *numbering, struct tile tile)
{
    int64_t index;
    struct numbered_set *set = locate_tile(numbering, tile, &index);
    if (set) {
        set->used = MAX(set->used, index + 1);
    } else {
        tile.flips = 0;
        tile_table_add(&numbering->orphans, tile);
    }
}

/* The level's table also remembers tiles that were erased, so only the cells can tell. */
static void note_uses(struct numbering *numbering, const struct level *level)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        grid_tally(&level->layers[i]->grid, numbering->gids);
    }
    numbering->gids[TILE_EMPTY] = 0;
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (numbering->gids[id]) {
            note_use(numbering, level_tile(level, id));
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        struct tile tile;
        if (tmx_object_tile(level_object_at(level, i), &tile)) {
            note_use(numbering, tile);
        }
    }
}

/* A tileset that will not be written keeps a firstgid of 0. */
static bool assign_firsts(struct numbering *numbering, bool names_game, struct error *error)
{
    int64_t next = 1;
    int64_t needed = 1;
    size_t written = numbering->orphans.count > 0;
    for (size_t i = 0; i < numbering->count; i++) {
        struct numbered_set *set = &numbering->sets[i];
        if (set->of_game && !names_game && set->used == 0) {
            continue;
        }
        if (!set->numbered_by_map) {
            set->first = (uint32_t)MIN(next, GID_NUMBER);
            set->count = MAX(set->count, set->used);
            needed = next + MAX(set->used, 1);
        }
        next = MAX(next, set->first + MAX(MAX(set->count, set->used), 1));
        written++;
    }
    if (numbering->orphans.count > 0) {
        numbering->first_orphan = (uint32_t)MIN(next, GID_NUMBER);
        needed = next + (int64_t)numbering->orphans.count;
    }
    if (written > LIMIT_TILESETS) {
        return error_set(error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
    }
    return needed <= (int64_t)GID_NUMBER + 1 ||
           error_set(error, "the tilesets hold more tiles than the 28 bits of a gid can number");
}

bool numbering_init(struct numbering *numbering, const struct tmx_map *map,
                    const struct format_options *options, struct error *error)
{
    const struct level *level = map->level;
    *numbering = (struct numbering){.gids = memory_new(level->tiles.count + 1, sizeof(uint32_t))};
    list_sets(numbering, level, options);
    note_uses(numbering, level);
    if (!assign_firsts(numbering, map->names_game, error)) {
        return false;
    }
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (numbering->gids[id]) {
            numbering->gids[id] = numbering_gid(numbering, level_tile(level, id));
        }
    }
    return true;
}

void numbering_clear(struct numbering *numbering)
{
    free(numbering->sets);
    free(numbering->gids);
    table_clear(&numbering->by_source);
    tile_table_clear(&numbering->orphans);
}

uint32_t numbering_gid(const struct numbering *numbering, struct tile tile)
{
    const uint32_t flags = gid_flags(tile.flips);
    int64_t index;
    const struct numbered_set *set = locate_tile(numbering, tile, &index);
    if (set) {
        return (set->first + (uint32_t)index) | flags | (tile.alternative ? GID_HEXAGON_TURN : 0);
    }
    tile.flips = 0;
    return (numbering->first_orphan + tile_table_find(&numbering->orphans, tile) - 1) | flags;
}

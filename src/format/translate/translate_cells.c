/* The cells of one layer, from one game to another. */
#include "base/memory.h"
#include "base/path.h"
#include "format/bitmap/int_grid.h"
#include "format/translate/translation.h"

/* What becomes of the cells that hold one tile. */
struct fate {
    bool decided;
    const struct pair *pair; /* may be NULL */
    struct thing becomes;
    tile_id id; /* in the new level; for a terrain, a stand-in until its edges are picked */
    bool lost;
    size_t count;
};

struct pass {
    struct translation *work;
    const struct layer *layer;
    struct layer *target;
    struct fate *fates; /* by tile id */
    bool has_terrain;
    bool has_objects;
    size_t covered; /* cells of the target that were there before */
};

static struct thing tile_thing(struct tile tile)
{
    return (struct thing){SORT_TILE, .tile = tile};
}

static struct thing follow_pair(const struct translation *work, const struct pair *pair,
                                struct tile tile)
{
    if (pair->to.sort == SORT_TILESET) {
        tile.source = pair->to.source;
        return tile_thing(tile);
    }
    const bool names_any_way_up = pair->from.sort == SORT_TILE && pair->from.tile.flips == 0;
    if (pair->to.sort == SORT_TILE && names_any_way_up && !int_grid_is_numbered(work->to)) {
        return tile_thing(tile_flipped(pair->to.tile, tile.flips));
    }
    return pair->to;
}

static const char *image_name(const struct tileset *tileset)
{
    return tileset ? path_name(value_as_text(&tileset->image, "")) : "";
}

/* The tile of the same name, or at the same place in an image of the same name. */
static bool find_namesake(const struct translation *work, struct tile tile, struct tile *out)
{
    const struct game *game = work->to->game;
    const struct tile_type *type = game_tile_type(work->from->game, tile);
    struct error ignored;
    if (type && type->name && game_parse_tile(game, type->name, out, &ignored)) {
        out->flips = tile.flips;
        out->alternative = tile.alternative;
        return true;
    }
    const struct tileset *old = level_tileset(work->from, tile.source);
    for (size_t i = 0; *image_name(old) && i < game->tilesets.count; i++) {
        const struct tileset *tileset = &game->tilesets.items[i];
        if (text_equal(image_name(tileset), image_name(old)) &&
            tileset->tile_width == old->tile_width && tileset->tile_height == old->tile_height) {
            *out = tile;
            out->source = tileset->source;
            return true;
        }
    }
    return false;
}

/* A game that says nothing of a tile is not saying that it is decoration. */
static bool counts_as_solid(const struct level *level, struct tile tile)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    return !type || type->solid;
}

/* The level's own tilesets were copied; one from its old game comes along when it is needed. */
static void bring_tileset(struct translation *work, int32_t source)
{
    const struct tileset *tileset = level_tileset(work->from, source);
    if (tileset && !level_tileset(work->to, source)) {
        tilesets_add_copy(&work->to->tilesets, tileset);
    }
}

static void decide(struct pass *pass, struct tile tile, struct fate *fate)
{
    struct translation *work = pass->work;
    const bool numbered = int_grid_is_numbered(work->from);
    const bool chosen_ground = work->options->tile || work->options->terrain;
    const bool may_be_ground =
        work->manner == MANNER_FLAT || numbered ||
        (work->manner == MANNER_FOREIGN && counts_as_solid(work->from, tile));
    struct tile namesake;
    fate->decided = true;
    fate->pair = mapping_use(&work->mapping, tile_thing(tile));
    if (fate->pair) {
        fate->becomes = follow_pair(work, fate->pair, tile);
    } else if (work->manner == MANNER_FOREIGN && !(numbered && chosen_ground) &&
               find_namesake(work, tile, &namesake)) {
        fate->becomes = tile_thing(namesake);
    } else if (may_be_ground && work->ground.sort != SORT_EMPTY) {
        fate->becomes = work->ground;
        work->ground_used = true;
    } else if (work->manner == MANNER_VERBATIM) {
        fate->becomes = tile_thing(tile);
        bring_tileset(work, tile.source);
    } else {
        fate->lost = true;
    }

    if (fate->becomes.sort == SORT_TILE) {
        fate->id = level_tile_id(work->to, fate->becomes.tile);
    } else if (fate->becomes.sort == SORT_TERRAIN) {
        fate->id = level_tile_id(work->to, fate->becomes.terrain->pieces[0].tile);
    }
    pass->has_terrain |= fate->becomes.sort == SORT_TERRAIN;
    pass->has_objects |= fate->becomes.sort == SORT_KIND;
}

static struct cell shifted(const struct pass *pass, struct cell cell)
{
    return (struct cell){cell.x + pass->work->shift.x, cell.y + pass->work->shift.y};
}

static bool carry_row(struct pass *pass, struct cell start, const tile_id *old)
{
    tile_id ids[CHUNK_SIDE];
    size_t first = CHUNK_SIDE;
    size_t end = 0;
    start = shifted(pass, start);
    grid_get_row(&pass->target->grid, start, CHUNK_SIDE, ids);
    for (size_t x = 0; x < CHUNK_SIDE; x++) {
        struct fate *fate = &pass->fates[old[x]];
        if (!fate->decided) {
            decide(pass, level_tile(pass->work->from, old[x]), fate);
        }
        fate->count++;
        /* What a grid has already is an object that was given a number, and that stays in front. */
        const bool taken = ids[x] != TILE_EMPTY && pass->work->manner == MANNER_FLAT;
        if (fate->id != TILE_EMPTY && !taken) {
            pass->covered += ids[x] != TILE_EMPTY && ids[x] != fate->id;
            ids[x] = fate->id;
            first = MIN(first, x);
            end = x + 1;
        }
    }
    start.x += (int32_t)first;
    return end == 0 || level_put_row(pass->work->to, pass->target, start, end - first, &ids[first],
                                     pass->work->error);
}

static bool carry_chunks(struct pass *pass)
{
    const struct grid *grid = &pass->layer->grid;
    for (size_t i = 0; i < grid->chunk_count; i++) {
        const struct chunk *chunk = grid->chunks[i];
        for (int32_t y = 0; y < CHUNK_SIDE; y++) {
            const struct cell start = {chunk->corner.x, chunk->corner.y + y};
            if (!carry_row(pass, start, chunk->cells[y])) {
                return false;
            }
        }
        if (!format_progress(pass->work->options, i, grid->chunk_count, pass->work->error)) {
            return false;
        }
    }
    return true;
}

static bool pick_edges(void *context, struct cell old, tile_id id)
{
    const struct pass *pass = context;
    const struct fate *fate = &pass->fates[id];
    if (fate->becomes.sort != SORT_TERRAIN) {
        return true;
    }
    struct level *level = pass->work->to;
    const struct terrain *terrain = fate->becomes.terrain;
    const struct cell cell = shifted(pass, old);
    uint32_t openings = 0;
    for (uint32_t bit = 0; bit < NEIGHBOUR_COUNT; bit++) {
        const struct cell beside = terrain_neighbour(cell, bit);
        const tile_id other = grid_get(&pass->target->grid, beside);
        const bool closed =
            other == fate->id ||
            (other != TILE_EMPTY && (counts_as_solid(level, level_tile(level, other)) ||
                                     terrain_has(terrain, level_tile(level, other))));
        openings |= closed ? 0 : 1U << bit;
    }
    const tile_id piece = level_tile_id(level, terrain_pick(terrain, openings)->tile);
    return level_put_cell(level, pass->target, cell, piece, pass->work->error);
}

static bool has_pair(const struct pass *pass, int32_t x, int32_t y, const struct pair *pair)
{
    return pass->fates[grid_get(&pass->layer->grid, (struct cell){x, y})].pair == pair;
}

/* Whether row `y` has a run of the pair's cells from exactly the left of `run` to its right. */
static bool has_run(const struct pass *pass, struct area run, int32_t y, const struct pair *pair)
{
    for (int32_t x = run.left - 1; x <= run.right + 1; x++) {
        if (has_pair(pass, x, y, pair) != (x >= run.left && x <= run.right)) {
            return false;
        }
    }
    return true;
}

/* Equal runs, one above another, make one zone. It is empty unless `cell` is its first corner. */
static struct area zone_from(const struct pass *pass, struct cell cell, const struct pair *pair)
{
    struct area zone = area_between(cell, cell);
    if (has_pair(pass, cell.x - 1, cell.y, pair)) {
        return AREA_EMPTY;
    }
    while (has_pair(pass, zone.right + 1, cell.y, pair)) {
        zone.right++;
    }
    if (has_run(pass, zone, cell.y - 1, pair)) {
        return AREA_EMPTY;
    }
    while (has_run(pass, zone, zone.bottom + 1, pair)) {
        zone.bottom++;
    }
    return zone;
}

static bool make_object(void *context, struct cell cell, tile_id id)
{
    const struct pass *pass = context;
    const struct fate *fate = &pass->fates[id];
    if (fate->becomes.sort != SORT_KIND) {
        return true;
    }
    const struct area area =
        fate->becomes.kind->is_zone ? zone_from(pass, cell, fate->pair) : area_between(cell, cell);
    const struct cell shift = pass->work->shift;
    return area_is_empty(area) || translate_cells_to_object(pass->work, fate->pair, pass->target,
                                                            area_shifted(area, shift.x, shift.y));
}

static void report_losses(const struct pass *pass)
{
    const struct level *level = pass->work->from;
    struct report *losses = pass->work->losses;
    struct buffer name = {0};
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct fate *fate = &pass->fates[id];
        if (fate->lost) {
            buffer_truncate(&name, 0);
            game_write_tile(level->game, level_tile(level, id), &name);
            report_add(losses, NOTE_LOSS, "the tile %s, in %zu cell%s of layer '%s'",
                       buffer_text(&name), fate->count, text_plural(fate->count),
                       pass->layer->name);
        }
    }
    if (pass->covered > 0) {
        report_add(losses, NOTE_LOSS, "%zu cell%s that layer '%s' would cover", pass->covered,
                   text_plural(pass->covered), pass->layer->name);
    }
    buffer_clear(&name);
}

bool translate_cells(struct translation *work, const struct layer *layer, struct layer *target)
{
    struct pass pass = {.work = work, .layer = layer, .target = target};
    pass.fates = memory_new(work->from->tiles.count + 1, sizeof *pass.fates);
    pass.fates[TILE_EMPTY].decided = true;
    const bool ok = carry_chunks(&pass) &&
                    (!pass.has_terrain || grid_visit(&layer->grid, BY_ROWS, pick_edges, &pass)) &&
                    (!pass.has_objects || grid_visit(&layer->grid, BY_ROWS, make_object, &pass));
    report_losses(&pass);
    free(pass.fates);
    return ok;
}

/* Translates the cells of one layer from one game to another. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/path.h"
#include "format/int_grid.h"
#include "format/translate/translation.h"

/* What becomes of the cells that hold one tile. */
struct tile_outcome {
    bool decided;
    const struct map_pair *pair; /* may be NULL */
    struct map_term becomes;
    /* The tile in the new level; for a terrain, any of its tiles until edges are picked. */
    tile_id id;
    bool lost;
    size_t count;
};

struct layer_job {
    struct translation *translation;
    const struct layer *layer;
    struct layer *target;
    struct tile_outcome *outcomes; /* indexed by tile id */
    bool has_terrain;
    bool has_objects;
    size_t covered; /* cells of the target that were there before */
};

static struct map_term tile_term(struct tile tile)
{
    return (struct map_term){TERM_TILE, .tile = tile};
}

static struct map_term follow_pair(const struct translation *translation,
                                   const struct map_pair *pair, struct tile tile)
{
    if (pair->to.type == TERM_TILESET) {
        tile.source = pair->to.source;
        return tile_term(tile);
    }
    const bool matches_any_flip = pair->from.type == TERM_TILE && pair->from.tile.flips == 0;
    if (pair->to.type == TERM_TILE && matches_any_flip && !int_grid_is_numbered(translation->to)) {
        return tile_term(tile_flipped(pair->to.tile, tile.flips));
    }
    return pair->to;
}

static const char *image_name(const struct tileset *tileset)
{
    return tileset ? path_name(value_as_text(&tileset->image, "")) : "";
}

/* Finds the tile of the same name, or at the same place in an image of the same name. */
static bool find_same_tile(const struct translation *translation, struct tile tile,
                           struct tile *out)
{
    const struct game *game = translation->to->game;
    const struct tile_type *type = game_tile_type(translation->from->game, tile);
    struct error ignored;
    if (type && type->name && game_parse_tile(game, type->name, out, &ignored)) {
        out->flips = tile.flips;
        out->alternative = tile.alternative;
        return true;
    }
    const struct tileset *old = level_tileset(translation->from, tile.source);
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

/* A tile that the game does not describe is taken for solid. */
static bool counts_as_solid(const struct level *level, struct tile tile)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    return !type || type->solid;
}

/* The level's own tilesets were copied; one from its old game comes along when it is needed. */
static void copy_tileset(struct translation *translation, int32_t source)
{
    const struct tileset *tileset = level_tileset(translation->from, source);
    if (tileset && !level_tileset(translation->to, source)) {
        tilesets_add_copy(&translation->to->tilesets, tileset);
    }
}

static void decide_outcome(struct layer_job *job, struct tile tile, struct tile_outcome *outcome)
{
    struct translation *translation = job->translation;
    const bool numbered = int_grid_is_numbered(translation->from);
    const bool chosen_ground = translation->options->tile || translation->options->terrain;
    const bool may_be_ground =
        translation->mode == TRANSLATE_TO_INT_GRID || numbered ||
        (translation->mode == TRANSLATE_TO_GAME && counts_as_solid(translation->from, tile));
    struct tile same_tile;
    outcome->decided = true;
    outcome->pair = mapping_use(&translation->mapping, tile_term(tile));
    if (outcome->pair) {
        outcome->becomes = follow_pair(translation, outcome->pair, tile);
    } else if (translation->mode == TRANSLATE_TO_GAME && !(numbered && chosen_ground) &&
               find_same_tile(translation, tile, &same_tile)) {
        outcome->becomes = tile_term(same_tile);
    } else if (may_be_ground && translation->ground.type != TERM_EMPTY) {
        outcome->becomes = translation->ground;
        translation->ground_used = true;
    } else if (translation->mode == TRANSLATE_COPY) {
        outcome->becomes = tile_term(tile);
        copy_tileset(translation, tile.source);
    } else {
        outcome->lost = true;
    }

    if (outcome->becomes.type == TERM_TILE) {
        outcome->id = level_tile_id(translation->to, outcome->becomes.tile);
    } else if (outcome->becomes.type == TERM_TERRAIN) {
        outcome->id = level_tile_id(translation->to, outcome->becomes.terrain->pieces[0].tile);
    }
    job->has_terrain |= outcome->becomes.type == TERM_TERRAIN;
    job->has_objects |= outcome->becomes.type == TERM_KIND;
}

static struct cell shift_to_target(const struct layer_job *job, struct cell cell)
{
    return (struct cell){cell.x + job->translation->shift.x, cell.y + job->translation->shift.y};
}

static bool translate_row(struct layer_job *job, struct cell start, const tile_id *old)
{
    tile_id ids[CHUNK_SIDE];
    size_t first = CHUNK_SIDE;
    size_t end = 0;
    start = shift_to_target(job, start);
    grid_get_row(&job->target->grid, start, CHUNK_SIDE, ids);
    for (size_t x = 0; x < CHUNK_SIDE; x++) {
        struct tile_outcome *outcome = &job->outcomes[old[x]];
        if (!outcome->decided) {
            decide_outcome(job, level_tile(job->translation->from, old[x]), outcome);
        }
        outcome->count++;
        /* In an int grid, objects were painted first, and tiles must not cover them. */
        const bool taken = ids[x] != TILE_EMPTY && job->translation->mode == TRANSLATE_TO_INT_GRID;
        if (outcome->id != TILE_EMPTY && !taken) {
            job->covered += ids[x] != TILE_EMPTY && ids[x] != outcome->id;
            ids[x] = outcome->id;
            first = MIN(first, x);
            end = x + 1;
        }
    }
    start.x += (int32_t)first;
    return end == 0 || level_put_row(job->translation->to, job->target, start, end - first,
                                     &ids[first], job->translation->error);
}

static bool translate_chunks(struct layer_job *job)
{
    const struct grid *grid = &job->layer->grid;
    for (size_t i = 0; i < grid->chunk_count; i++) {
        const struct chunk *chunk = grid->chunks[i];
        for (int32_t y = 0; y < CHUNK_SIDE; y++) {
            const struct cell start = {chunk->corner.x, chunk->corner.y + y};
            if (!translate_row(job, start, chunk->cells[y])) {
                return false;
            }
        }
        if (!format_progress(job->translation->options, i, grid->chunk_count,
                             job->translation->error)) {
            return false;
        }
    }
    return true;
}

static bool pick_edges(void *context, struct cell old, tile_id id)
{
    const struct layer_job *job = context;
    const struct tile_outcome *outcome = &job->outcomes[id];
    if (outcome->becomes.type != TERM_TERRAIN) {
        return true;
    }
    struct level *level = job->translation->to;
    const struct terrain *terrain = outcome->becomes.terrain;
    const struct cell cell = shift_to_target(job, old);
    uint32_t openings = 0;
    for (uint32_t bit = 0; bit < NEIGHBOUR_COUNT; bit++) {
        const struct cell beside = terrain_neighbour(cell, bit);
        const tile_id other = grid_get(&job->target->grid, beside);
        const bool closed =
            other == outcome->id ||
            (other != TILE_EMPTY && (counts_as_solid(level, level_tile(level, other)) ||
                                     terrain_has(terrain, level_tile(level, other))));
        openings |= closed ? 0 : 1U << bit;
    }
    const tile_id piece = level_tile_id(level, terrain_pick(terrain, openings)->tile);
    return level_put_cell(level, job->target, cell, piece, job->translation->error);
}

static bool has_pair(const struct layer_job *job, int32_t x, int32_t y, const struct map_pair *pair)
{
    return job->outcomes[grid_get(&job->layer->grid, (struct cell){x, y})].pair == pair;
}

/*
 * Returns whether row `y` has a run of the pair's cells from exactly the left of `run` to its
 * right.
 */
static bool has_run(const struct layer_job *job, struct area run, int32_t y,
                    const struct map_pair *pair)
{
    for (int32_t x = run.left - 1; x <= run.right + 1; x++) {
        if (has_pair(job, x, y, pair) != (x >= run.left && x <= run.right)) {
            return false;
        }
    }
    return true;
}

/* Joins equal runs in successive rows into a zone. Empty unless `cell` is its top left corner. */
static struct area zone_from(const struct layer_job *job, struct cell cell,
                             const struct map_pair *pair)
{
    struct area zone = area_between(cell, cell);
    if (has_pair(job, cell.x - 1, cell.y, pair)) {
        return AREA_EMPTY;
    }
    while (has_pair(job, zone.right + 1, cell.y, pair)) {
        zone.right++;
    }
    if (has_run(job, zone, cell.y - 1, pair)) {
        return AREA_EMPTY;
    }
    while (has_run(job, zone, zone.bottom + 1, pair)) {
        zone.bottom++;
    }
    return zone;
}

static bool make_object(void *context, struct cell cell, tile_id id)
{
    const struct layer_job *job = context;
    const struct tile_outcome *outcome = &job->outcomes[id];
    if (outcome->becomes.type != TERM_KIND) {
        return true;
    }
    const struct area area = outcome->becomes.kind->is_zone ? zone_from(job, cell, outcome->pair)
                                                            : area_between(cell, cell);
    const struct cell shift = job->translation->shift;
    return area_is_empty(area) ||
           translate_cells_to_object(job->translation, outcome->pair, job->target,
                                     area_shifted(area, shift.x, shift.y));
}

static void report_losses(const struct layer_job *job)
{
    const struct level *level = job->translation->from;
    struct report *losses = job->translation->losses;
    struct buffer name = {0};
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct tile_outcome *outcome = &job->outcomes[id];
        if (outcome->lost) {
            buffer_truncate(&name, 0);
            game_write_tile(level->game, level_tile(level, id), &name);
            report_add(losses, NOTE_LOSS, "the tile %s, in %zu cell%s of layer '%s'",
                       buffer_text(&name), outcome->count, text_plural(outcome->count),
                       job->layer->name);
        }
    }
    if (job->covered > 0) {
        report_add(losses, NOTE_LOSS, "%zu cell%s that layer '%s' would cover", job->covered,
                   text_plural(job->covered), job->layer->name);
    }
    buffer_clear(&name);
}

/* Warns if a tile that --map does not name shares the ground's number with a different tile. */
static void warn_of_merged_tiles(const struct layer_job *job)
{
    enum { MOST_NAMED = 3 };
    const struct translation *translation = job->translation;
    const struct level *level = translation->from;
    struct tile_table merged = {0};
    bool has_unmapped = false;
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct tile_outcome *outcome = &job->outcomes[id];
        if (outcome->id != TILE_EMPTY && outcome->becomes.type == TERM_TILE &&
            tile_equal(outcome->becomes.tile, translation->ground.tile)) {
            struct tile tile = level_tile(level, id);
            tile.flips = 0;
            tile_table_add(&merged, tile);
            has_unmapped |= !outcome->pair;
        }
    }
    struct buffer names = {0};
    for (size_t i = 0; i < MIN(merged.count, MOST_NAMED); i++) {
        buffer_add_text(&names, i > 0 ? ", " : "");
        game_write_tile(level->game, merged.tiles[i], &names);
    }
    if (merged.count > 1 && has_unmapped) {
        report_add(translation->report, NOTE_WARNING,
                   "%zu different tiles (%s%s) all become the number %" PRId64
                   "; --map TILE=N gives one its own, and 'wowed dump' keeps them all",
                   merged.count, buffer_text(&names), merged.count > MOST_NAMED ? ", ..." : "",
                   int_grid_number(translation->ground.tile));
    }
    buffer_clear(&names);
    tile_table_clear(&merged);
}

bool translate_cells(struct translation *translation, const struct layer *layer,
                     struct layer *target)
{
    struct layer_job job = {.translation = translation, .layer = layer, .target = target};
    job.outcomes = memory_new(translation->from->tiles.count + 1, sizeof *job.outcomes);
    job.outcomes[TILE_EMPTY].decided = true;
    const bool ok = translate_chunks(&job) &&
                    (!job.has_terrain || grid_visit(&layer->grid, BY_ROWS, pick_edges, &job)) &&
                    (!job.has_objects || grid_visit(&layer->grid, BY_ROWS, make_object, &job));
    report_losses(&job);
    if (translation->warns_of_merged_tiles) {
        warn_of_merged_tiles(&job);
    }
    free(job.outcomes);
    return ok;
}

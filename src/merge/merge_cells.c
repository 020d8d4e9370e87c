/* Merges tile layers cell by cell, visiting only the cells that they changed. */
#include "base/memory.h"
#include "base/number.h"
#include "diff/describe.h"
#include "merge/merge_context.h"
#include "model/mask.h"

struct cell_merge {
    struct merge_context *merge;
    tile_id *base_in_ours, *base_in_theirs, *theirs_in_ours;
    bool *orphaned; /* by their tile id: we have removed its tileset */

    /* The current layer, and its latest run of adjacent, identical conflicts. */
    const struct layer_match *layer_match;
    struct area within;
    struct area clash;
    tile_id clashing[SIDE_COUNT];
};

static struct conflict_site site_of_run(const struct cell_merge *state, struct area run)
{
    const size_t layer = (size_t)(state->layer_match - state->merge->layer_matches);
    const struct box box = layer_box(state->layer_match->merged, run);
    struct conflict_site site = conflict_site_of("cells", table_pair((int32_t)layer, run.top));
    site.id += (uint64_t)run.left;
    site.more_ids = (uint32_t)(run.right - run.left);
    site.is_on_map = true;
    site.boxes[OURS] = site.boxes[THEIRS] = box;
    return site;
}

static void flush_conflict_run(struct cell_merge *state)
{
    if (area_is_empty(state->clash)) {
        return;
    }
    struct merge_context *merge = state->merge;
    struct buffer place = {0};
    struct buffer tiles[SIDE_COUNT] = {0};
    if (conflict_is_listed(merge)) {
        buffer_add_text(&place, area_width(state->clash) > 1 ? "tiles on " : "tile on ");
        describe_word(state->layer_match->merged->name, &place);
        buffer_add_text(&place, " at ");
        describe_area(state->clash, &place);
        describe_tile(merge->ours, state->clashing[OURS], &tiles[OURS]);
        describe_tile(merge->theirs, state->clashing[THEIRS], &tiles[THEIRS]);
        if (!area_encloses(state->within, state->clash)) {
            buffer_add_text(&tiles[OURS], " (outside the level)");
        } else if (state->orphaned[state->clashing[THEIRS]]) {
            buffer_add_text(&tiles[THEIRS], " (of a removed tileset)");
        }
    }
    conflict_add(merge, site_of_run(state, state->clash), &place, tiles);
    state->clash = AREA_EMPTY;
}

static void add_cell_conflict(struct cell_merge *state, struct cell cell, tile_id ours,
                              tile_id theirs)
{
    const struct area clash = state->clash;
    if (area_is_empty(clash) || cell.y != clash.top || cell.x != clash.right + 1 ||
        ours != state->clashing[OURS] || theirs != state->clashing[THEIRS]) {
        flush_conflict_run(state);
    }
    state->clash = area_union(state->clash, area_between(cell, cell));
    state->clashing[OURS] = ours;
    state->clashing[THEIRS] = theirs;
}

void forget_tile_numbers(struct merge_context *merge)
{
    for (size_t i = 0; i < merge->ours->tilesets.count; i++) {
        merge->ours->tilesets.items[i].first_number = 0;
    }
}

void restore_tileset(struct merge_context *merge, int32_t source)
{
    tilesets_add_copy(&merge->ours->tilesets, tilesets_find(&merge->theirs->tilesets, source));
    forget_tile_numbers(merge);
}

/* Brings back the tileset and the edges that their tile needs, if we have taken those away. */
static void make_room_for(const struct cell_merge *state, struct cell cell, tile_id theirs)
{
    struct merge_context *merge = state->merge;
    if (theirs == TILE_EMPTY) {
        return;
    }
    const int32_t source = level_tile(merge->theirs, theirs).source;
    if (state->orphaned[theirs] && !level_tileset(merge->ours, source)) {
        restore_tileset(merge, source);
    }
    const struct area within = level_cells_within(merge->ours, state->layer_match->merged);
    struct point size = merge->ours->size;
    if (cell.x < within.left || cell.x > within.right) {
        size.x = merge->theirs->size.x;
    }
    if (cell.y < within.top || cell.y > within.bottom) {
        size.y = merge->theirs->size.y;
    }
    if (!area_contains(within, cell)) {
        history_set_size(merge->out->history,
                         level_has_edges(merge->theirs) ? size : merge->theirs->size);
    }
}

/* Whether the cell should take their tile. The ids are each in their own level. */
static bool takes_theirs(struct cell_merge *state, struct cell cell, tile_id base, tile_id ours,
                         tile_id theirs)
{
    if (ours == state->theirs_in_ours[theirs]) {
        return false;
    }
    const struct choices *choices = &state->merge->options->choices;
    const uint64_t id = site_of_run(state, area_between(cell, cell)).id;
    const bool fits = theirs == TILE_EMPTY || area_contains(state->within, cell);
    if (ours == state->base_in_ours[base] && fits && !state->orphaned[theirs]) {
        /* Their size may have been chosen, which leaves room for a tile that was refused. */
        return !choices_name(choices, id, OURS);
    }
    add_cell_conflict(state, cell, ours, theirs);
    if (choices_get(choices, id) == OURS) {
        return false;
    }
    make_room_for(state, cell, theirs);
    return true;
}

/* A restored layer starts empty, so all their cells count as new. */
static const struct layer *base_of_cells(const struct layer_match *layer_match)
{
    return layer_match->restored ? NULL : layer_match->base;
}

static bool merge_chunk(struct cell_merge *state, const struct mask *changed)
{
    const struct layer_match *layer_match = state->layer_match;
    const struct chunk *base = chunk_or_empty(base_of_cells(layer_match), changed->corner);
    const struct chunk *theirs = chunk_or_empty(layer_match->sides[THEIRS], changed->corner);
    const struct chunk ours = *chunk_or_empty(layer_match->merged, changed->corner);
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        tile_id run[CHUNK_SIDE];
        int32_t length = 0;
        /* The step past the end writes the last run. */
        for (int32_t x = 0; x <= CHUNK_SIDE; x++) {
            const struct cell cell = {changed->corner.x + x, changed->corner.y + y};
            if (x < CHUNK_SIDE && (changed->rows[y] >> x & 1) &&
                takes_theirs(state, cell, base->cells[y][x], ours.cells[y][x],
                             theirs->cells[y][x])) {
                run[length++] = state->theirs_in_ours[theirs->cells[y][x]];
                continue;
            }
            if (length > 0 && !history_set_row(state->merge->out->history, layer_match->merged->id,
                                               (struct cell){cell.x - length, cell.y},
                                               (size_t)length, run, state->merge->error)) {
                return false;
            }
            length = 0;
        }
    }
    return true;
}

static bool merge_layer(struct cell_merge *state, struct layer_match *layer_match)
{
    if (!layer_match->sides[THEIRS]) {
        return true;
    }
    struct masks changed = masks_of_changes(base_of_cells(layer_match), layer_match->sides[THEIRS],
                                            state->base_in_theirs);
    layer_match->touched[THEIRS] |= changed.count > 0;
    bool ok = true;
    if (layer_match->merged) {
        state->layer_match = layer_match;
        state->within = level_cells_within(state->merge->ours, layer_match->merged);
        for (size_t i = 0; ok && i < changed.count; i++) {
            ok = merge_chunk(state, &changed.items[i]);
        }
        flush_conflict_run(state);
    }
    masks_clear(&changed);
    return ok;
}

static bool paints_outside(const struct masks *changed, const struct layer *layer,
                           struct area within)
{
    for (size_t i = 0; i < changed->count; i++) {
        const struct mask *mask = &changed->items[i];
        const struct chunk *chunk = chunk_or_empty(layer, mask->corner);
        for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            const int32_t x = at % CHUNK_SIDE;
            const int32_t y = at / CHUNK_SIDE;
            if ((mask->rows[y] >> x & 1) && chunk->cells[y][x] != TILE_EMPTY &&
                !area_contains(within, (struct cell){mask->corner.x + x, mask->corner.y + y})) {
                return true;
            }
        }
    }
    return false;
}

struct erasure {
    struct merge_context *merge;
    int32_t source; /* of tiles to erase wherever they are, or ANY_SOURCE for none */
    uint32_t layer;
    struct area kept;
};

static bool erase_if_unwanted(void *context, struct cell cell, tile_id id)
{
    const struct erasure *erasure = context;
    struct merge_context *merge = erasure->merge;
    if (!area_contains(erasure->kept, cell) ||
        level_tile(merge->ours, id).source == erasure->source) {
        return history_set_cell(merge->out->history, erasure->layer, cell, TILE_EMPTY,
                                merge->error);
    }
    return true;
}

void erase_stranded_cells(struct merge_context *merge, int32_t removed_source)
{
    for (size_t i = 0; i < merge->ours->layer_count; i++) {
        const struct layer *layer = merge->ours->layers[i];
        struct erasure erasure = {merge, removed_source, layer->id,
                                  level_cells_within(merge->ours, layer)};
        grid_visit(&layer->grid, BY_ROWS, erase_if_unwanted, &erasure);
    }
}

static void describe_size(struct point size, struct buffer *out)
{
    number_add_real(out, size.x);
    buffer_add_char(out, 'x');
    number_add_real(out, size.y);
}

/* Notes which layers we have painted, and settles a new size that would cut our work off. */
static void scan_our_changes(struct cell_merge *state, struct point our_size)
{
    struct merge_context *merge = state->merge;
    const struct point size = merge->ours->size;
    const bool resized = !point_equal(size, our_size);
    bool cut_off = false;
    for (size_t i = 0; i < merge->layer_match_count; i++) {
        struct layer_match *layer_match = &merge->layer_matches[i];
        const struct layer *ours = layer_match->sides[OURS];
        if (ours && (resized || !layer_match->sides[THEIRS])) {
            struct masks changed = masks_of_changes(layer_match->base, ours, state->base_in_ours);
            layer_match->touched[OURS] |= changed.count > 0;
            cut_off |=
                resized && paints_outside(&changed, ours, level_cells_within(merge->ours, ours));
            masks_clear(&changed);
        }
    }
    if (cut_off) {
        struct buffer place = {0};
        struct buffer sizes[SIDE_COUNT] = {0};
        buffer_add_text(&place, "level: size");
        describe_size(our_size, &sizes[OURS]);
        buffer_add_text(&sizes[OURS], " (with new tiles near the edge)");
        describe_size(merge->theirs->size, &sizes[THEIRS]);
        if (conflict_add(merge, conflict_site_of("size", 0), &place, sizes) == OURS) {
            history_set_size(merge->out->history, our_size);
        } else {
            erase_stranded_cells(merge, ANY_SOURCE);
        }
    }
}

bool merge_cells(struct merge_context *merge, struct point our_size)
{
    const struct level *theirs = merge->theirs;
    struct cell_merge state = {.merge = merge, .clash = AREA_EMPTY};
    state.theirs_in_ours = memory_new(theirs->tiles.count + 1, sizeof *state.theirs_in_ours);
    state.orphaned = memory_new(theirs->tiles.count + 1, sizeof *state.orphaned);
    for (tile_id id = 1; id <= theirs->tiles.count; id++) {
        const struct tile tile = level_tile(theirs, id);
        state.theirs_in_ours[id] = history_adopt_tile(merge->out->history, theirs, tile);
        state.orphaned[id] = !level_tileset(merge->ours, tile.source) &&
                             tilesets_find(&theirs->tilesets, tile.source);
    }
    state.base_in_ours = tile_ids_in(merge->base, merge->ours);
    state.base_in_theirs = tile_ids_in(merge->base, theirs);

    scan_our_changes(&state, our_size);
    bool ok = true;
    for (size_t i = 0; ok && i < merge->layer_match_count; i++) {
        ok = merge_layer(&state, &merge->layer_matches[i]);
    }
    free(state.base_in_ours);
    free(state.base_in_theirs);
    free(state.theirs_in_ours);
    free(state.orphaned);
    return ok;
}

/*
 * Cells are settled one at a time: first those of the stroke, then each neighbour that no longer
 * agrees with a settled cell. A cell takes the tile that comes nearest to the colours wanted at its
 * places. If that tile still disagrees with a settled neighbour, the neighbour chooses again.
 */
#include "change/wang_fill.h"

#include <string.h>

#include "base/memory.h"

/* These bound the work for a set whose tiles cannot be made to agree. */
enum { FARTHEST_MENDING = 12, MOST_CHOICES_OF_A_CELL = 32, MOST_OVERRULINGS = 16 };

/*
 * What it costs to miss a wanted colour, before that is multiplied by the square of how far it is
 * missed. Each outweighs all eight places at the one before.
 */
#define PREFERRED UINT64_C(1)
#define AGREED (UINT64_C(1) << 12)
#define PAINTED (UINT64_C(1) << 40)
#define FIXED (UINT64_C(1) << 50)

enum { FARTHEST_MISS = 8 };

/* What a cell's next tile should be like. */
struct wishes {
    uint64_t weights[NEIGHBOUR_COUNT]; /* 0 where any colour will do */
    uint8_t colours[NEIGHBOUR_COUNT];
    uint8_t shown;      /* a colour that the tile must show, or NO_COLOUR */
    bool needs_opening; /* the tile must have an edge or corner without a colour */
};

/* A cell that waits to be mended, and how many cells lie between it and the stroke. */
struct pending {
    struct cell cell;
    uint32_t depth;
};

struct filler {
    const struct level *level;
    const struct layer *layer;
    const struct wang_stroke *stroke;
    const struct wang_index *set;
    struct area inside;
    struct grid painted; /* 1 in the cells of the stroke */
    struct grid *plan;
    struct grid choices; /* how often each cell has chosen */
    /* For each edge and corner, how often a cell has forced its colour. */
    struct grid overrulings[NEIGHBOUR_COUNT];
    struct pending *queue;
    size_t queue_count;
    struct grid queued; /* 1 in the cells that are still to come in the queue */

    /* The tiles that suit the latest wishes best. Most cells of a stroke wish for the same. */
    struct wishes wishes;
    const struct wang_tile **best;
    size_t best_count;
    uint64_t best_cost;
};

/* A cell that has a share in a place, and which of its own places that is. */
struct sharer {
    struct cell cell;
    uint32_t place;
};

/* On a staggered grid a tile's top edge faces up and to the right, as on an isometric one. */
static struct cell step_from(const struct projection *projection, struct cell cell,
                             struct cell step)
{
    if (!projection_is_staggered(projection)) {
        return (struct cell){cell.x + step.x, cell.y + step.y};
    }
    const struct cell halves = {step.x - step.y, step.x + step.y};
    const int32_t shift = projection_shifts(projection, cell) ? 1 : -1;
    if (projection->stagger_axis == STAGGER_COLUMNS) {
        return (struct cell){cell.x + halves.x,
                             cell.y + (halves.y + shift * abs(halves.y % 2)) / 2};
    }
    return (struct cell){cell.x + (halves.x + shift * abs(halves.x % 2)) / 2, cell.y + halves.y};
}

/* Lists the other cells in the level that meet at a place: one at an edge, three at a corner. */
static size_t list_sharers(const struct filler *filler, struct cell cell, uint32_t place,
                           struct sharer *out)
{
    const struct cell toward = terrain_neighbour((struct cell){0}, place);
    const struct cell steps[] = {toward, {toward.x, 0}, {0, toward.y}};
    const size_t step_count = toward.x != 0 && toward.y != 0 ? COUNT_OF(steps) : 1;
    size_t count = 0;
    for (size_t i = 0; i < step_count; i++) {
        const struct cell near = step_from(&filler->level->projection, cell, steps[i]);
        const struct cell back = {toward.x - 2 * steps[i].x, toward.y - 2 * steps[i].y};
        if (area_contains(filler->inside, near)) {
            out[count++] = (struct sharer){near, wang_place_toward(back)};
        }
    }
    return count;
}

/* The cell's tile as planned so far. NULL if it is empty, or has a tile from outside the set. */
static const struct wang_tile *tile_at(const struct filler *filler, struct cell cell)
{
    const tile_id planned = grid_get(filler->plan, cell);
    if (planned != TILE_EMPTY) {
        return &filler->set->tiles[planned - 1];
    }
    const tile_id id = grid_get(&filler->layer->grid, cell);
    return id == TILE_EMPTY ? NULL : wang_find(filler->set, level_tile(filler->level, id));
}

static uint8_t colour_of(const struct wang_tile *tile, uint32_t place)
{
    return tile ? tile->places[place] : NO_COLOUR;
}

static bool is_painted(const struct filler *filler, struct cell cell)
{
    return grid_get(&filler->painted, cell) != TILE_EMPTY;
}

static bool may_change(const struct filler *filler, struct cell cell)
{
    return !filler->stroke->within || cell_set_contains(filler->stroke->within, cell);
}

/* Returns the terrain that a cell of a set with centres has once the stroke is done. */
static uint8_t centre_at(const struct filler *filler, struct cell cell)
{
    if (is_painted(filler, cell)) {
        return filler->stroke->colour;
    }
    const struct wang_tile *tile = tile_at(filler, cell);
    return tile ? tile->centre : NO_COLOUR;
}

/* Asks for a colour at one place of a tile. The wish with the greatest weight holds. */
static void wish_for_colour(struct wishes *wishes, uint32_t place, uint8_t colour_id,
                            uint64_t weight)
{
    if (weight > wishes->weights[place]) {
        wishes->weights[place] = weight;
        wishes->colours[place] = colour_id;
    }
}

/* A place gains weight each time it is overruled, so two cells do not undo each other for ever. */
static void wish_to_agree(const struct filler *filler, struct sharer sharer, uint32_t place,
                          struct wishes *wishes)
{
    const struct wang_tile *tile = tile_at(filler, sharer.cell);
    const uint8_t colour_id = colour_of(tile, sharer.place);
    const uint32_t choices = grid_get(&filler->choices, sharer.cell);
    if (is_painted(filler, sharer.cell)) {
        wish_for_colour(wishes, place, colour_id, choices > 0 ? FIXED : 0);
    } else if (tile && !may_change(filler, sharer.cell)) {
        wish_for_colour(wishes, place, colour_id, FIXED);
    } else if (tile) {
        const uint32_t overrulings = grid_get(&filler->overrulings[sharer.place], sharer.cell);
        wish_for_colour(wishes, place, colour_id, choices > 0 ? AGREED << overrulings : PREFERRED);
    }
}

/*
 * A terrain with a centre reaches a place only if every cell that meets there is of it. Returns
 * whether that settles the place. If so the neighbours have no say, or one that lacks a fitting
 * tile would spread its fault.
 */
static bool wish_to_connect(const struct filler *filler, const struct sharer *sharers, size_t count,
                            uint32_t place, struct wishes *wishes)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t other = centre_at(filler, sharers[i].cell);
        if (other != wishes->shown) {
            wish_for_colour(wishes, place, other, other == NO_COLOUR ? AGREED : PREFERRED);
            return other == NO_COLOUR;
        }
    }
    wish_for_colour(wishes, place, wishes->shown, PAINTED);
    return wishes->shown != NO_COLOUR;
}

/* Returns the places of a painted cell that get the stroke's colour, as bits. */
static uint32_t painted_places(const struct filler *filler, struct cell cell)
{
    const struct terrain *replaced = filler->stroke->replaced;
    const tile_id id = replaced ? grid_get(&filler->layer->grid, cell) : TILE_EMPTY;
    const struct terrain_piece *piece =
        id == TILE_EMPTY ? NULL : terrain_find_piece(replaced, level_tile(filler->level, id));
    if (!piece) {
        return UINT32_MAX;
    }
    return ~(replaced->wang ? piece->openings : terrain_open_places(piece->openings));
}

static void gather_wishes(const struct filler *filler, struct cell cell, struct wishes *wishes)
{
    const struct wang_index *set = filler->set;
    const struct wang_tile *own = tile_at(filler, cell);
    const bool painted = is_painted(filler, cell);
    const uint32_t places = painted ? painted_places(filler, cell) : 0;
    *wishes = (struct wishes){0};
    wishes->shown = centre_at(filler, cell);
    wishes->needs_opening = !painted && !own;
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        if (!(set->used_places & 1U << place)) {
            continue;
        }
        struct sharer sharers[3];
        const size_t count = list_sharers(filler, cell, place, sharers);
        if (set->has_centres && wish_to_connect(filler, sharers, count, place, wishes)) {
            continue;
        }
        if (!set->has_centres && places & 1U << place) {
            wish_for_colour(wishes, place, filler->stroke->colour, PAINTED);
        }
        for (size_t i = 0; i < count; i++) {
            wish_to_agree(filler, sharers[i], place, wishes);
        }
        wish_for_colour(wishes, place, colour_of(own, place), PREFERRED);
    }
}

/* Returns how badly the tile misses the wishes, or UINT64_MAX if it cannot be used at all. */
static uint64_t mismatch_cost(const struct wang_index *set, const struct wang_tile *tile,
                              const struct wishes *wishes)
{
    uint64_t cost = 0;
    bool has_opening = false;
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        const uint64_t weight = wishes->weights[place];
        const uint32_t distance = wang_distance(set, wishes->colours[place], tile->places[place]);
        const uint64_t miss = MIN(distance, FARTHEST_MISS);
        cost += weight * miss * miss;
        has_opening |= weight > 0 && tile->places[place] == NO_COLOUR;
    }
    /* Of tiles that miss alike, one that is of the terrain beats one that only borders on it. */
    if (set->has_centres && cost >= AGREED && tile->centre != wishes->shown) {
        cost += PREFERRED;
    }
    const bool shows = wishes->shown == NO_COLOUR || wang_tile_shows(tile, wishes->shown);
    return shows && (has_opening || !wishes->needs_opening) ? cost : UINT64_MAX;
}

static void find_best_tiles(struct filler *filler)
{
    const struct wang_index *set = filler->set;
    filler->best_cost = UINT64_MAX - 1;
    filler->best_count = 0;
    for (size_t i = 0; i < set->paintable_count; i++) {
        const struct wang_tile *tile = &set->tiles[set->paintable[i]];
        const uint64_t cost = mismatch_cost(set, tile, &filler->wishes);
        if (cost < filler->best_cost) {
            filler->best_cost = cost;
            filler->best_count = 0;
        }
        if (cost == filler->best_cost) {
            filler->best[filler->best_count++] = tile;
        }
    }
}

/* Picks one of the best tiles by their probabilities, or the first if all of those are 0. */
static const struct wang_tile *pick_weighted_tile(const struct filler *filler, struct cell cell)
{
    double total = 0;
    for (size_t i = 0; i < filler->best_count; i++) {
        total += filler->best[i]->probability;
    }
    const uint64_t seed =
        hash_number(table_pair(cell.x, cell.y)) + grid_get(&filler->choices, cell);
    double left = total * ((double)(uint32_t)hash_number(seed) / (UINT32_MAX + 1.0));
    for (size_t i = 0; i < filler->best_count; i++) {
        left -= filler->best[i]->probability;
        if (left < 0) {
            return filler->best[i];
        }
    }
    return filler->best[0];
}

static bool same_wishes(const struct wishes *a, const struct wishes *b)
{
    return a->shown == b->shown && a->needs_opening == b->needs_opening &&
           memcmp(a->weights, b->weights, sizeof a->weights) == 0 &&
           memcmp(a->colours, b->colours, sizeof a->colours) == 0;
}

/* Returns the tile that best suits the cell, or NULL if the cell is best left as it is. */
static const struct wang_tile *choose_tile(struct filler *filler, struct cell cell)
{
    struct wishes wishes;
    gather_wishes(filler, cell, &wishes);
    if (filler->best_count == 0 || !same_wishes(&wishes, &filler->wishes)) {
        filler->wishes = wishes;
        find_best_tiles(filler);
    }
    const struct wang_tile *own = tile_at(filler, cell);
    const bool cannot_follow = filler->best_cost >= FIXED && !is_painted(filler, cell);
    const bool fits_already = own && mismatch_cost(filler->set, own, &wishes) <= filler->best_cost;
    if (filler->best_count == 0 || cannot_follow || fits_already) {
        return NULL;
    }
    return pick_weighted_tile(filler, cell);
}

static void plan_cell(struct filler *filler, struct cell cell)
{
    const struct wang_tile *tile = choose_tile(filler, cell);
    if (tile) {
        grid_set(filler->plan, cell, (tile_id)(tile - filler->set->tiles) + 1);
    }
    grid_set(&filler->choices, cell, grid_get(&filler->choices, cell) + 1);
}

/* Cells without a tile of the set are only drawn into at the rim of the stroke. */
static bool needs_mending(const struct filler *filler, struct sharer sharer, uint8_t colour_id,
                          uint32_t depth)
{
    if (is_painted(filler, sharer.cell) || !may_change(filler, sharer.cell)) {
        return false;
    }
    const struct wang_tile *tile = tile_at(filler, sharer.cell);
    if (filler->set->has_centres && depth == 0) {
        return tile != NULL;
    }
    return (tile || depth == 0) && colour_of(tile, sharer.place) != colour_id;
}

/* `places` are those of the cell that its neighbours have to follow, as bits. */
static void queue_neighbours(struct filler *filler, struct cell cell, uint32_t places,
                             uint32_t depth)
{
    const struct wang_tile *tile = tile_at(filler, cell);
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        struct sharer sharers[3];
        const size_t count = places & 1U << place ? list_sharers(filler, cell, place, sharers) : 0;
        for (size_t i = 0; i < count; i++) {
            if (!grid_get(&filler->queued, sharers[i].cell) &&
                needs_mending(filler, sharers[i], colour_of(tile, place), depth)) {
                grid_set(&filler->queued, sharers[i].cell, 1);
                *ARRAY_PUSH(filler->queue, filler->queue_count) =
                    (struct pending){sharers[i].cell, depth};
            }
        }
    }
}

static void note_overruling(struct filler *filler, struct cell cell, uint32_t place)
{
    uint32_t count = 1;
    while (count < MOST_OVERRULINGS && AGREED << count <= filler->wishes.weights[place]) {
        count++;
    }
    grid_set(&filler->overrulings[place], cell, count);
}

/*
 * Neighbours follow the places that changed, and those where the cell could not give way. Older
 * disagreements in the level are left alone.
 */
static void mend_cell(struct filler *filler, struct pending pending)
{
    const struct wang_tile *before = tile_at(filler, pending.cell);
    plan_cell(filler, pending.cell);
    const struct wang_tile *after = tile_at(filler, pending.cell);
    uint32_t places = 0;
    for (uint32_t place = 0; after && place < NEIGHBOUR_COUNT; place++) {
        const bool is_contested = filler->wishes.weights[place] >= AGREED;
        if (is_contested && after->places[place] != filler->wishes.colours[place]) {
            note_overruling(filler, pending.cell, place);
        }
        if (is_contested || after->places[place] != colour_of(before, place)) {
            places |= 1U << place;
        }
    }
    if (pending.depth < FARTHEST_MENDING && filler->best_cost < FIXED) {
        queue_neighbours(filler, pending.cell, places & filler->set->used_places,
                         pending.depth + 1);
    }
}

static bool settle_painted(void *context, struct cell cell, tile_id id)
{
    struct filler *filler = context;
    (void)id;
    if (filler->stroke->colour == NO_COLOUR) {
        grid_set(&filler->choices, cell, 1);
    } else {
        plan_cell(filler, cell);
    }
    queue_neighbours(filler, cell, filler->set->used_places, 0);
    return true;
}

void wang_plan(const struct level *level, const struct layer *layer,
               const struct wang_stroke *stroke, struct grid *plan)
{
    struct filler filler = {level, layer, stroke, stroke->set, level_cells_within(level, layer)};
    filler.plan = plan;
    filler.best = memory_new(stroke->set->paintable_count, sizeof *filler.best);
    for (size_t i = 0; i < stroke->span_count; i++) {
        grid_fill_row(&filler.painted, stroke->spans[i].start, (size_t)stroke->spans[i].count, 1);
    }
    grid_visit(&filler.painted, BY_ROWS, settle_painted, &filler);
    for (size_t next = 0; next < filler.queue_count; next++) {
        grid_set(&filler.queued, filler.queue[next].cell, TILE_EMPTY);
        if (grid_get(&filler.choices, filler.queue[next].cell) < MOST_CHOICES_OF_A_CELL) {
            mend_cell(&filler, filler.queue[next]);
        }
    }
    grid_clear(&filler.painted);
    grid_clear(&filler.choices);
    grid_clear(&filler.queued);
    for (size_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        grid_clear(&filler.overrulings[place]);
    }
    free(filler.queue);
    free(filler.best);
}

struct writing {
    struct history *history;
    const struct layer *layer;
    const struct wang_index *set;
    struct error *error;
};

static bool write_cell(void *context, struct cell cell, tile_id planned)
{
    const struct writing *writing = context;
    const struct tile tile = writing->set->tiles[planned - 1].tile;
    return history_set_cell(writing->history, writing->layer->id, cell,
                            history_tile_id(writing->history, tile), writing->error);
}

bool wang_fill(struct history *history, const struct layer *layer, const struct wang_stroke *stroke,
               struct error *error)
{
    struct writing writing = {history, layer, stroke->set, error};
    struct grid plan = {0};
    wang_plan(history_level(history), layer, stroke, &plan);
    const bool ok = grid_visit(&plan, BY_ROWS, write_cell, &writing);
    grid_clear(&plan);
    return ok;
}

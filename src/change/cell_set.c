#include "change/cell_set.h"
#include "model/flip.h"

bool cell_set_contains(const struct cell_set *set, struct cell cell)
{
    const struct cell within = {cell.x - set->area.left, cell.y - set->area.top};
    return area_contains(set->area, cell) &&
           (!set->mask || grid_get(set->mask, within) == MASK_MEMBER);
}

void spans_keep_within(struct spans *spans, const struct cell_set *set)
{
    struct spans kept = {0};
    for (size_t i = 0; i < spans->count; i++) {
        const struct span span = spans->items[i];
        const int32_t right = MIN(span.start.x + span.count - 1, set->area.right);
        for (int32_t x = MAX(span.start.x, set->area.left); x <= right; x++) {
            const struct cell cell = {x, span.start.y};
            spans_add(&kept, cell, cell_set_contains(set, cell));
        }
    }
    spans_clear(spans);
    *spans = kept;
}

struct grid mask_of_spans(const struct spans *spans, struct cell corner)
{
    struct grid mask = {0};
    for (size_t i = 0; i < spans->count; i++) {
        const struct span span = spans->items[i];
        const struct cell start = {span.start.x - corner.x, span.start.y - corner.y};
        grid_fill_row(&mask, start, (size_t)span.count, MASK_MEMBER);
    }
    return mask;
}

struct turning {
    struct cell last; /* the bottom right cell, before turning */
    uint32_t flips;
    struct grid turned;
};

static bool turn_cell(void *context, struct cell cell, tile_id id)
{
    struct turning *turning = context;
    grid_set(&turning->turned, cell_flipped(cell, turning->last, turning->flips), id);
    return true;
}

void mask_turn(struct grid *mask, struct cell size, uint32_t flips)
{
    struct turning turning = {{size.x - 1, size.y - 1}, flips};
    grid_visit(mask, BY_ROWS, turn_cell, &turning);
    grid_clear(mask);
    *mask = turning.turned;
}

#include "change/cell_set.h"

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
    struct cell size; /* the size after turning */
    uint32_t flips;
    struct grid turned;
};

static bool turn_cell(void *context, struct cell cell, tile_id id)
{
    struct turning *turning = context;
    if (turning->flips & FLIP_TRANSPOSE) {
        cell = (struct cell){cell.y, cell.x};
    }
    if (turning->flips & FLIP_H) {
        cell.x = turning->size.x - 1 - cell.x;
    }
    if (turning->flips & FLIP_V) {
        cell.y = turning->size.y - 1 - cell.y;
    }
    grid_set(&turning->turned, cell, id);
    return true;
}

void mask_turn(struct grid *mask, struct cell size, uint32_t flips)
{
    struct turning turning = {flips & FLIP_TRANSPOSE ? (struct cell){size.y, size.x} : size, flips};
    grid_visit(mask, BY_ROWS, turn_cell, &turning);
    grid_clear(mask);
    *mask = turning.turned;
}

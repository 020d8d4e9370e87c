#include "change/derive.h"

#include "model/derived.h"

static bool may_change_everything(const struct deriver *deriver, const struct delta *delta)
{
    if (delta->type == DELTA_FIELD) {
        return texts_contain(&deriver->fields, delta->field.name);
    }
    return delta->type == DELTA_SIZE || delta->type == DELTA_LAYER ||
           delta->type == DELTA_LAYER_SETTINGS;
}

static struct area area_of(const struct delta *row)
{
    const struct cell start = row->cells.start;
    return (struct area){start.x, start.y, start.x + (int32_t)row->cells.count - 1, start.y};
}

/* Neighbouring rows are handled together, since what follows from them overlaps. */
static bool adjoins(const struct delta *delta, uint32_t layer, struct area area)
{
    return delta->type == DELTA_CELLS && delta->layer == layer &&
           !area_is_empty(area_intersection(area_grown(area, CHUNK_SIDE), area_of(delta)));
}

void derive_after(struct level *level, const struct delta *deltas, size_t count)
{
    const struct deriver *deriver = level->game->deriver;
    for (size_t i = 0; i < count; i++) {
        if (may_change_everything(deriver, &deltas[i])) {
            level_derive_all(level);
            return;
        }
    }
    for (size_t i = 0; i < count;) {
        const struct delta *first = &deltas[i++];
        if (first->type == DELTA_CELLS) {
            struct area area = area_of(first);
            while (i < count && adjoins(&deltas[i], first->layer, area)) {
                area = area_union(area, area_of(&deltas[i++]));
            }
            deriver->update(deriver, level, level_layer(level, first->layer), area);
        }
    }
}

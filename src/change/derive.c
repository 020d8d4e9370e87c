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

/* Neighbouring rows are handled together, since what follows from them overlaps. */
static bool adjoins(const struct delta *delta, uint32_t layer, struct area area)
{
    return delta->type == DELTA_CELLS && delta->layer == layer &&
           !area_is_empty(area_intersection(area_grown(area, CHUNK_SIDE), delta_row(delta)));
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
            struct area area = delta_row(first);
            while (i < count && adjoins(&deltas[i], first->layer, area)) {
                area = area_union(area, delta_row(&deltas[i++]));
            }
            deriver->update(deriver, level, level_layer(level, first->layer), area);
        }
    }
}

#include "base/memory.h"
#include "base/text.h"
#include "diff/match.h"
#include "format/registry.h"

static bool same_name(const struct layer *a, const struct layer *b)
{
    return a->type == b->type && text_equal(a->name, b->name);
}

static size_t content_count(const struct layer *layer)
{
    return layer->grid.count + layer->object_count;
}

static bool similar_in_size(const struct layer *a, const struct layer *b)
{
    return a->type == b->type &&
           2 * MIN(content_count(a), content_count(b)) >= MAX(content_count(a), content_count(b));
}

/* Searches upward from `start`, wrapping around. A layer of similar size is preferred. */
static uint32_t find_by_name(const struct level *old, const bool *taken, size_t start,
                             const struct layer *layer)
{
    uint32_t found = UNMATCHED;
    for (size_t step = 0; step < old->layer_count; step++) {
        const size_t at = (start + step) % old->layer_count;
        if (taken[at] || !same_name(old->layers[at], layer)) {
            continue;
        }
        if (similar_in_size(old->layers[at], layer)) {
            return (uint32_t)at;
        }
        if (found == UNMATCHED) {
            found = (uint32_t)at;
        }
    }
    return found;
}

uint32_t *match_layers(const struct level *old, const struct level *new)
{
    uint32_t *partners = memory_new(new->layer_count, sizeof *partners);
    bool *taken = memory_new(old->layer_count, sizeof *taken);
    for (size_t i = 0, next = 0; i < new->layer_count; i++) {
        partners[i] = find_by_name(old, taken, next, new->layers[i]);
        if (partners[i] != UNMATCHED) {
            taken[partners[i]] = true;
            next = partners[i] + 1;
        }
    }
    for (size_t i = 0, next = 0; i < new->layer_count; i++) {
        if (partners[i] == UNMATCHED && next < old->layer_count && !taken[next] &&
            similar_in_size(old->layers[next], new->layers[i])) {
            partners[i] = (uint32_t)next;
            taken[next] = true;
        }
        if (partners[i] != UNMATCHED) {
            next = partners[i] + 1;
        }
    }
    free(taken);
    return partners;
}

void match_tile_numbers(struct level *level, struct level *model)
{
    uint32_t *partners = match_layers(model, level);
    for (const struct format *const *format = formats; *format; format++) {
        for (size_t i = 0; (*format)->align_tiles && i < level->layer_count; i++) {
            if (partners[i] != UNMATCHED) {
                (*format)->align_tiles(level, level->layers[i], model->layers[partners[i]]);
            }
        }
    }
    free(partners);
}

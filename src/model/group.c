#include "model/group.h"

#include "base/memory.h"

void groups_clear(struct groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        layer_free(groups->items[i]);
    }
    free(groups->items);
    *groups = (struct groups){0};
}

void groups_add(struct groups *groups, struct layer *group)
{
    *ARRAY_PUSH(groups->items, groups->count) = group;
}

struct groups groups_copy(const struct groups *groups)
{
    struct groups copy = {0};
    for (size_t i = 0; i < groups->count; i++) {
        groups_add(&copy, layer_new_like(groups->items[i]));
    }
    return copy;
}

size_t groups_position(const struct groups *groups, uint32_t id)
{
    size_t position = 0;
    while (position < groups->count && groups->items[position]->id != id) {
        position++;
    }
    return position;
}

const struct layer *groups_parent(const struct groups *groups, const struct layer *layer)
{
    const size_t position = groups_position(groups, layer->group);
    return position < groups->count ? groups->items[position] : NULL;
}

bool groups_hold(const struct groups *groups, const struct layer *group, const struct layer *layer)
{
    while (layer && layer != group) {
        layer = groups_parent(groups, layer);
    }
    return layer != NULL;
}

bool groups_own_hidden(const struct groups *groups, const struct layer *layer)
{
    const struct layer *parent = groups_parent(groups, layer);
    return layer->hidden && (layer->hidden_itself || !parent || !parent->hidden);
}

bool groups_equal(const struct groups *a, const struct groups *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const size_t counterpart = groups_position(b, a->items[i]->id);
        if (counterpart == b->count || !layer_same_settings(a->items[i], b->items[counterpart])) {
            return false;
        }
    }
    return a->count == b->count;
}

/* Moves the group at `position` to `sorted`, after any of its ancestors that are still to move. */
static void move_after_ancestors(struct groups *groups, size_t position, bool *visited,
                                 struct groups *sorted)
{
    struct layer *group = groups->items[position];
    const size_t parent = groups_position(groups, group->group);
    visited[position] = true;
    if (parent < groups->count && !visited[parent]) {
        move_after_ancestors(groups, parent, visited, sorted);
    }
    if (groups_position(sorted, group->group) == sorted->count) {
        group->group = NO_GROUP;
    }
    groups_add(sorted, group);
}

void groups_sort(struct groups *groups)
{
    struct groups sorted = {0};
    bool *visited = memory_new(groups->count, sizeof *visited);
    for (size_t i = 0; i < groups->count; i++) {
        if (!visited[i]) {
            move_after_ancestors(groups, i, visited, &sorted);
        }
    }
    free(visited);
    free(groups->items);
    *groups = sorted;
}

double groups_opacity(const struct groups *groups, const struct layer *layer)
{
    double opacity = layer->opacity;
    uint32_t parent = layer->group;
    for (size_t i = groups->count; i > 0 && parent != NO_GROUP; i--) {
        if (groups->items[i - 1]->id == parent) {
            opacity *= groups->items[i - 1]->opacity;
            parent = groups->items[i - 1]->group;
        }
    }
    return opacity;
}

static colour multiply_tints(colour a, colour b)
{
    if (a == COLOUR_NONE || b == COLOUR_NONE) {
        return a == COLOUR_NONE ? b : a;
    }
    colour product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const uint32_t part = (a >> shift & UINT8_MAX) * (b >> shift & UINT8_MAX);
        product |= (part + UINT8_MAX / 2) / UINT8_MAX << shift;
    }
    return product;
}

colour groups_tint(const struct groups *groups, const struct layer *layer)
{
    colour tint = layer->tint;
    uint32_t parent = layer->group;
    for (size_t i = groups->count; i > 0 && parent != NO_GROUP; i--) {
        if (groups->items[i - 1]->id == parent) {
            tint = multiply_tints(tint, groups->items[i - 1]->tint);
            parent = groups->items[i - 1]->group;
        }
    }
    return tint;
}

#include "play/frontier.h"

#include "base/memory.h"

void frontier_add(struct frontier *frontier, struct candidate candidate)
{
    size_t at = frontier->count;
    *ARRAY_PUSH(frontier->items, frontier->count) = candidate;
    while (at > 0 && candidate.rank < frontier->items[(at - 1) / 2].rank) {
        frontier->items[at] = frontier->items[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    frontier->items[at] = candidate;
}

struct candidate frontier_take_best(struct frontier *frontier)
{
    struct candidate *items = frontier->items;
    const struct candidate best = items[0];
    const struct candidate moved = items[--frontier->count];
    size_t at = 0;
    for (size_t child = 1; child < frontier->count; child = 2 * at + 1) {
        child += child + 1 < frontier->count && items[child + 1].rank < items[child].rank;
        if (items[child].rank >= moved.rank) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = moved;
    return best;
}

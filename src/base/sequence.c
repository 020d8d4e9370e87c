#include "base/sequence.h"

#include "base/memory.h"

static void append(struct sequence *sequence, uint32_t item)
{
    *ARRAY_PUSH(sequence->items, sequence->count) = item;
}

void sequence_add(struct sequence sides[SIDE_COUNT], enum side side, uint32_t item,
                  struct order_entry *entries)
{
    append(&sides[side], item);
    entries[item].in_side[side] = (uint32_t)sides[side].count;
}

void sequence_clear(struct sequence *sequence)
{
    free(sequence->items);
    *sequence = (struct sequence){0};
}

static bool is_shared(const struct order_entry *entry)
{
    return entry->in_side[OURS] > 0 && entry->in_side[THEIRS] > 0;
}

enum reference_order { BASE_ORDER, OUR_ORDER };

/* Whether the items that all three versions have are in the reference order. */
static bool is_in_reference_order(const struct sequence *sequence,
                                  const struct order_entry *entries, enum reference_order reference)
{
    uint32_t last = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        const struct order_entry *entry = &entries[sequence->items[i]];
        const uint32_t rank = reference == OUR_ORDER ? entry->in_side[OURS] : entry->in_base;
        if (is_shared(entry) && entry->in_base > 0) {
            if (rank < last) {
                return false;
            }
            last = rank;
        }
    }
    return true;
}

/* Adds what each side alone has, from its position in `starts` up to the next shared item. */
static void add_runs(const struct sequence sides[SIDE_COUNT], const struct order_entry *entries,
                     const uint32_t starts[SIDE_COUNT], struct sequence *out)
{
    const bool both = starts[OURS] < sides[OURS].count && starts[THEIRS] < sides[THEIRS].count;
    const bool theirs_first = both && entries[sides[THEIRS].items[starts[THEIRS]]].tie_break <
                                          entries[sides[OURS].items[starts[OURS]]].tie_break;
    for (int turn = 0; turn < SIDE_COUNT; turn++) {
        const int side = (turn + theirs_first) % SIDE_COUNT;
        const struct sequence *run = &sides[side];
        for (size_t i = starts[side]; i < run->count && !is_shared(&entries[run->items[i]]); i++) {
            append(out, run->items[i]);
        }
    }
}

bool sequence_merge(const struct sequence sides[SIDE_COUNT], const struct order_entry *entries,
                    enum side preferred, struct sequence *out)
{
    const bool ours_kept = is_in_reference_order(&sides[OURS], entries, BASE_ORDER);
    const bool theirs_kept = is_in_reference_order(&sides[THEIRS], entries, BASE_ORDER);
    const bool follows_theirs = !theirs_kept && (ours_kept || preferred == THEIRS);
    const struct sequence *leader = &sides[follows_theirs ? THEIRS : OURS];
    add_runs(sides, entries, (uint32_t[SIDE_COUNT]){0}, out);
    for (size_t i = 0; i < leader->count; i++) {
        const struct order_entry *entry = &entries[leader->items[i]];
        if (is_shared(entry)) {
            append(out, leader->items[i]);
            add_runs(sides, entries, entry->in_side, out);
        }
    }
    return ours_kept || theirs_kept || is_in_reference_order(&sides[THEIRS], entries, OUR_ORDER);
}

#include "merge/sequence.h"

#include "base/memory.h"

static void append(struct sequence *sequence, uint32_t item)
{
    *ARRAY_PUSH(sequence->items, sequence->count) = item;
}

void sequence_add(struct sequence sides[SIDE_COUNT], enum side side, uint32_t item,
                  struct standing *standings)
{
    append(&sides[side], item);
    standings[item].in_side[side] = (uint32_t)sides[side].count;
}

void sequence_clear(struct sequence *sequence)
{
    free(sequence->items);
    *sequence = (struct sequence){0};
}

static bool is_shared(const struct standing *standing)
{
    return standing->in_side[OURS] > 0 && standing->in_side[THEIRS] > 0;
}

enum model { BASE_ORDER, OUR_ORDER };

/* Whether the things that all three versions have come in the order of `model`. */
static bool follows(const struct sequence *sequence, const struct standing *standings,
                    enum model model)
{
    uint32_t last = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        const struct standing *standing = &standings[sequence->items[i]];
        const uint32_t rank = model == OUR_ORDER ? standing->in_side[OURS] : standing->in_base;
        if (is_shared(standing) && standing->in_base > 0) {
            if (rank < last) {
                return false;
            }
            last = rank;
        }
    }
    return true;
}

/* Adds what each side alone has, from its position in `starts` up to the next shared thing. */
static void add_runs(const struct sequence sides[SIDE_COUNT], const struct standing *standings,
                     const uint32_t starts[SIDE_COUNT], struct sequence *out)
{
    const bool both = starts[OURS] < sides[OURS].count && starts[THEIRS] < sides[THEIRS].count;
    const bool theirs_first = both && standings[sides[THEIRS].items[starts[THEIRS]]].precedence <
                                          standings[sides[OURS].items[starts[OURS]]].precedence;
    for (int turn = 0; turn < SIDE_COUNT; turn++) {
        const int side = (turn + theirs_first) % SIDE_COUNT;
        const struct sequence *run = &sides[side];
        for (size_t i = starts[side]; i < run->count && !is_shared(&standings[run->items[i]]);
             i++) {
            append(out, run->items[i]);
        }
    }
}

bool sequence_merge(const struct sequence sides[SIDE_COUNT], const struct standing *standings,
                    struct sequence *out)
{
    const bool ours_kept = follows(&sides[OURS], standings, BASE_ORDER);
    const bool theirs_kept = follows(&sides[THEIRS], standings, BASE_ORDER);
    const struct sequence *leader = &sides[ours_kept && !theirs_kept ? THEIRS : OURS];
    add_runs(sides, standings, (uint32_t[SIDE_COUNT]){0}, out);
    for (size_t i = 0; i < leader->count; i++) {
        const struct standing *standing = &standings[leader->items[i]];
        if (is_shared(standing)) {
            append(out, leader->items[i]);
            add_runs(sides, standings, standing->in_side, out);
        }
    }
    return ours_kept || theirs_kept || follows(&sides[THEIRS], standings, OUR_ORDER);
}

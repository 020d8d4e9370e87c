/* The course of a merge. Its stages are in merge_*.c. */
#include "merge/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "format/level/placeholder_game.h"
#include "merge/merging.h"
#include "model/digest.h"

static bool run_stages(struct merging *merging)
{
    const struct point our_size = merging->ours->size;
    merge_properties(merging, SUBJECT_LEVEL, merging->base, merging->ours, merging->theirs,
                     "level");
    if (!merge_tilesets(merging) || !merge_layers(merging) || !merge_cells(merging, our_size) ||
        !merge_objects(merging)) {
        return false;
    }
    finish_layers(merging);
    finish_tilesets(merging);
    history_commit(merging->out->history, 0);
    return true;
}

bool merge_levels(struct level *base, struct level *ours, struct level *theirs, struct merge *out,
                  struct report *report, struct error *error)
{
    *out = (struct merge){.history = history_new(ours)};
    if (!text_equal(ours->game->name, theirs->game->name)) {
        return error_set(error, "cannot merge a level of the game %s into one of the game %s",
                         theirs->game->name, ours->game->name);
    }
    if (!placeholder_learn_from(ours->game, theirs->game, error)) {
        return false;
    }
    if (base) {
        align_symbols(base, ours);
    }
    align_symbols(theirs, ours);

    struct level *blank = base ? NULL : level_new(game_new(ours->game->name));
    renumber_tilesets(base ? base : blank, ours, theirs);
    struct merging merging = {out, base ? base : blank, ours, theirs, report, error};
    const bool ok = run_stages(&merging);
    free(merging.lineages);
    free(merging.identities[OURS]);
    free(merging.identities[THEIRS]);
    level_free(blank);
    return ok;
}

/* Gives the object the highest order of all. */
static void move_to_end(struct history *history, struct key *key)
{
    struct error unreachable; /* there is room for the one that has just left */
    const struct object moved = object_copy(level_object(history_level(history), *key));
    history_remove_object(history, *key);
    history_add_object(history, moved, key, &unreachable);
}

bool merge_settle_order(struct merge *merge)
{
    const struct level *level = history_level(merge->history);
    /* Source text is disturbed as little as equality allows: only within a kind. */
    const bool by_kind = level->source.size > 0;
    struct table latest = {0}; /* for each run of objects, the index of its last, plus one */
    for (uint32_t i = 0; i < merge->order.count; i++) {
        const struct object *object = level_object(level, merge->order.items[i]);
        if (!object) {
            continue;
        }
        const uint64_t run = digest_number(object->layer, by_kind ? (uintptr_t)object->kind : 0);
        const uint32_t last = table_get(&latest, run);
        if (last > 0 && level_object(level, merge->order.items[last - 1])->order > object->order) {
            move_to_end(merge->history, &merge->order.items[i]);
        }
        table_set(&latest, run, i + 1);
    }
    table_clear(&latest);
    keys_clear(&merge->order);
    return history_commit(merge->history, 0);
}

void merge_clear(struct merge *merge)
{
    for (size_t i = 0; i < merge->listed; i++) {
        free(merge->conflicts[i].place);
        free(merge->conflicts[i].ours);
        free(merge->conflicts[i].theirs);
    }
    free(merge->conflicts);
    keys_clear(&merge->order);
    if (merge->history) {
        history_free(merge->history);
    }
    *merge = (struct merge){0};
}

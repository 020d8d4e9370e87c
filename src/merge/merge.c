/* Runs the stages of a merge, which are in merge_*.c. */
#include "merge/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "merge/merge_context.h"
#include "merge/offsets.h"
#include "merge/visibility.h"
#include "model/digest.h"
#include "model/placeholder_game.h"

static bool run_stages(struct merge_context *merge, struct level *theirs)
{
    const struct point our_size = merge->ours->size;
    match_all_layers(merge);
    merge_ids(merge, theirs);
    merge_properties(merge, SUBJECT_LEVEL, merge->base, merge->ours, merge->theirs,
                     conflict_site_of("level", 0), "level");
    if (!merge_tilesets(merge) || !merge_layers(merge) || !merge_cells(merge, our_size) ||
        !merge_objects(merge)) {
        return false;
    }
    apply_layer_removals(merge);
    apply_tileset_removals(merge);
    warn_of_broken_links(merge);
    return true;
}

/* `ours` is the level of the history in `out`, whose transaction is left open. */
static bool merge_uncommitted(struct level *base, struct level *ours, struct level *theirs,
                              const struct merge_options *options, struct merge *out,
                              struct report *report, struct error *error)
{
    if (!text_equal(ours->game->name, theirs->game->name)) {
        return error_set(error, "cannot merge a level of the game %s into one of the game %s",
                         theirs->game->name, ours->game->name);
    }
    if (!placeholder_learn_from(ours->game, theirs->game, error)) {
        return false;
    }
    if (base) {
        match_tile_numbers(base, ours);
    }
    match_tile_numbers(theirs, ours);

    struct level *blank = base ? NULL : level_new(game_new(ours->game->name));
    base = base ? base : blank;
    renumber_tilesets(base, ours, theirs);

    struct history *base_history = history_new(base);
    struct history *their_history = history_new(theirs);
    offsets_align(base_history, out->history, their_history);
    history_take_level(their_history);

    struct merge_context merge = {out, base, ours, theirs, options, report, error};
    visibility_separate(base);
    visibility_separate(ours);
    visibility_separate(theirs);
    const bool ok = run_stages(&merge, theirs);
    visibility_inherit(base);
    visibility_inherit(ours);
    history_rollback(base_history);
    history_take_level(base_history);
    table_clear(&merge.link_targets);
    free(merge.layer_matches);
    free(merge.identities[OURS]);
    free(merge.identities[THEIRS]);
    level_free(blank);
    return ok;
}

bool merge_levels(struct level *base, struct level *ours, struct level *theirs,
                  const struct merge_options *options, struct merge *out, struct report *report,
                  struct error *error)
{
    static const struct merge_options defaults;
    *out = (struct merge){.history = history_new(ours)};
    const bool ok =
        merge_uncommitted(base, ours, theirs, options ? options : &defaults, out, report, error);
    history_commit(out->history, 0);
    return ok;
}

/* Gives the object the highest order of all. */
static void move_to_end(struct history *history, struct key *key)
{
    struct error unreachable; /* adding cannot fail right after a removal */
    const struct object moved = object_copy(level_object(history_level(history), *key));
    history_remove_object(history, *key);
    history_add_object(history, moved, key, &unreachable);
}

static void reorder_objects(struct merge *merge)
{
    const struct level *level = history_level(merge->history);
    /* Reordering an object rewrites its text in a .level, so there it is done only within a kind.
     */
    const bool by_kind = level->source.size > 0;
    struct table latest = {0}; /* by layer and kind: the index of its last object, plus one */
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
}

bool merge_apply_order(struct merge *merge)
{
    reorder_objects(merge);
    return history_commit(merge->history, 0);
}

bool merge_into(struct history *history, struct level *old, struct level *new, bool reorders,
                struct error *error)
{
    const struct merge_options options = {.choices.usual = THEIRS};
    struct merge merge = {.history = history};
    struct level *level = history_edit_settings(history);
    const bool ok = merge_uncommitted(old, level, new, &options, &merge, NULL, error);
    if (ok && (reorders || level->source.size == 0)) {
        reorder_objects(&merge);
    }
    merge.history = NULL;
    merge_clear(&merge);
    return ok;
}

void merge_clear(struct merge *merge)
{
    conflict_list_free(merge->conflicts, merge->listed);
    keys_clear(&merge->order);
    if (merge->history) {
        history_free(merge->history);
    }
    *merge = (struct merge){0};
}

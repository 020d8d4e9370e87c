/* Merges the list of layers and their properties. Their content is for other stages. */
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/object_matches.h"
#include "model/digest.h"
#include "model/mask.h"

static uint32_t add_layer_match(struct merge_context *merge, const struct layer *base)
{
    *ARRAY_PUSH(merge->layer_matches, merge->layer_match_count) =
        (struct layer_match){.base = base};
    return (uint32_t)merge->layer_match_count - 1;
}

/* A layer that both sides added under one name is one layer. */
static uint32_t match_added_layer(struct merge_context *merge, enum side side,
                                  const struct layer *layer)
{
    for (size_t i = merge->base->layer_count; side == THEIRS && i < merge->layer_match_count; i++) {
        const struct layer *const *sides = merge->layer_matches[i].sides;
        if (sides[OURS] && !sides[THEIRS] && sides[OURS]->type == layer->type &&
            text_equal(sides[OURS]->name, layer->name)) {
            return (uint32_t)i;
        }
    }
    return add_layer_match(merge, NULL);
}

static void match_side(struct merge_context *merge, enum side side, const struct level *level)
{
    uint32_t *identities = match_layers(merge->base, level);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (identities[i] == UNMATCHED) {
            identities[i] = match_added_layer(merge, side, level->layers[i]);
        }
        struct layer_match *layer_match = &merge->layer_matches[identities[i]];
        layer_match->sides[side] = level->layers[i];
        layer_match->touched[side] =
            subjects_differ(SUBJECT_LAYER, layer_match->base, level->layers[i]);
        if (side == OURS) {
            layer_match->merged = level->layers[i];
        }
    }
    merge->identities[side] = identities;
    merge->layer_counts[side] = level->layer_count;
}

void match_all_layers(struct merge_context *merge)
{
    for (size_t i = 0; i < merge->base->layer_count; i++) {
        add_layer_match(merge, merge->base->layers[i]);
    }
    match_side(merge, OURS, merge->ours);
    match_side(merge, THEIRS, merge->theirs);
}

static struct conflict_site site_of(const struct merge_context *merge,
                                    const struct layer_match *layer_match)
{
    return conflict_site_of("layer", (uint64_t)(layer_match - merge->layer_matches));
}

static bool has_their_paint(const struct merge_context *merge,
                            const struct layer_match *layer_match)
{
    tile_id *base_in_theirs = tile_ids_in(merge->base, merge->theirs);
    struct masks changed =
        masks_of_changes(layer_match->base, layer_match->sides[THEIRS], base_in_theirs);
    const bool painted = changed.count > 0;
    masks_clear(&changed);
    free(base_in_theirs);
    return painted;
}

/*
 * A layer that we removed and they changed is a conflict. Where theirs is chosen, the layer has to
 * be back before cells and objects are merged, so this looks ahead for their changes.
 */
static void choose_layers_to_restore(struct merge_context *merge)
{
    bool objects_were_matched = false;
    for (size_t i = 0; i < merge->base->layer_count; i++) {
        struct layer_match *layer_match = &merge->layer_matches[i];
        if (layer_match->sides[OURS] || !layer_match->sides[THEIRS] ||
            conflict_choice(merge, site_of(merge, layer_match)) == OURS) {
            continue;
        }
        if (!objects_were_matched) {
            /* Matching the objects notes which layers they have touched. */
            struct object_matches matches;
            object_matches_init(&matches, merge);
            object_matches_clear(&matches);
            objects_were_matched = true;
        }
        layer_match->touched[THEIRS] |= has_their_paint(merge, layer_match);
        layer_match->restored = layer_match->touched[THEIRS];
    }
}

bool merge_layers(struct merge_context *merge)
{
    choose_layers_to_restore(merge);
    for (size_t i = 0; i < merge->layer_match_count; i++) {
        struct layer_match *layer_match = &merge->layer_matches[i];
        const struct layer *theirs = layer_match->sides[THEIRS];
        if (theirs && layer_match->merged) {
            struct buffer place = conflict_label("layer", layer_match->merged->name);
            merge_properties(merge, SUBJECT_LAYER, layer_match->base, layer_match->merged, theirs,
                             site_of(merge, layer_match), buffer_text(&place));
            buffer_clear(&place);
        } else if (theirs && (!layer_match->base || layer_match->restored)) {
            /* On top for now, which leaves ours in their positions. */
            uint32_t id;
            if (!history_add_layer(merge->out->history, merge->ours->layer_count, theirs, &id,
                                   merge->error)) {
                return false;
            }
            layer_match->merged = level_edit_layer(merge->ours, id);
        }
    }
    return true;
}

static void merge_removal(struct merge_context *merge, struct layer_match *layer_match)
{
    if (!layer_match->base || (layer_match->sides[OURS] && layer_match->sides[THEIRS])) {
        return;
    }
    const enum side keeper = layer_match->sides[OURS] ? OURS : THEIRS;
    if (layer_match->touched[keeper]) {
        struct buffer place = conflict_label("layer", layer_match->base->name);
        const enum side remover = keeper == OURS ? THEIRS : OURS;
        if (conflict_add_removal(merge, site_of(merge, layer_match), &place, remover, "changed") ==
            keeper) {
            return;
        }
    }
    if (layer_match->merged) {
        history_remove_layer(merge->out->history, layer_match->merged->id);
        layer_match->merged = NULL;
    }
}

static void add_order_conflict(struct merge_context *merge, struct conflict_site site,
                               const struct sequence sides[SIDE_COUNT])
{
    struct buffer place = {0};
    struct buffer names[SIDE_COUNT] = {0};
    buffer_add_text(&place, "order of layers");
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            buffer_add_text(&names[side], i > 0 ? " " : "");
            describe_word(merge->layer_matches[sides[side].items[i]].merged->name, &names[side]);
        }
    }
    conflict_add(merge, site, &place, names);
}

static void order_layers(struct merge_context *merge)
{
    struct order_entry *entries = memory_new(merge->layer_match_count, sizeof *entries);
    struct sequence sides[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < merge->layer_counts[side]; i++) {
            const uint32_t identity = merge->identities[side][i];
            const struct layer_match *layer_match = &merge->layer_matches[identity];
            if (layer_match->merged) {
                entries[identity].in_base = layer_match->base ? identity + 1 : 0;
                entries[identity].tie_break = digest_text(0, layer_match->merged->name);
                sequence_add(sides, side, identity, entries);
            }
        }
    }
    struct sequence merged = {0};
    const struct conflict_site site = conflict_site_of("order of layers", 0);
    if (!sequence_merge(sides, entries, conflict_choice(merge, site), &merged)) {
        add_order_conflict(merge, site, sides);
    }
    for (size_t i = 0; i < merged.count; i++) {
        history_move_layer(merge->out->history, merge->layer_matches[merged.items[i]].merged->id,
                           i);
    }
    sequence_clear(&merged);
    sequence_clear(&sides[OURS]);
    sequence_clear(&sides[THEIRS]);
    free(entries);
}

void apply_layer_removals(struct merge_context *merge)
{
    for (size_t i = 0; i < merge->layer_match_count; i++) {
        merge_removal(merge, &merge->layer_matches[i]);
    }
    order_layers(merge);
}

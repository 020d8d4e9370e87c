/* Merges the list of layers and their properties. Their content is for other stages. */
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/merging.h"
#include "model/digest.h"

static uint32_t add_lineage(struct merging *merging, const struct layer *base)
{
    *ARRAY_PUSH(merging->lineages, merging->lineage_count) = (struct lineage){.base = base};
    return (uint32_t)merging->lineage_count - 1;
}

/* A layer that both sides added under one name is one layer. */
static uint32_t lineage_for_addition(struct merging *merging, enum side side,
                                     const struct layer *layer)
{
    for (size_t i = merging->base->layer_count; side == THEIRS && i < merging->lineage_count; i++) {
        const struct layer *const *sides = merging->lineages[i].sides;
        if (sides[OURS] && !sides[THEIRS] && sides[OURS]->type == layer->type &&
            text_equal(sides[OURS]->name, layer->name)) {
            return (uint32_t)i;
        }
    }
    return add_lineage(merging, NULL);
}

static void trace_side(struct merging *merging, enum side side, const struct level *level)
{
    uint32_t *identities = match_layers(merging->base, level);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (identities[i] == UNMATCHED) {
            identities[i] = lineage_for_addition(merging, side, level->layers[i]);
        }
        struct lineage *lineage = &merging->lineages[identities[i]];
        lineage->sides[side] = level->layers[i];
        lineage->touched[side] = things_differ(SUBJECT_LAYER, lineage->base, level->layers[i]);
        lineage->merged = side == OURS ? level->layers[i] : lineage->merged;
    }
    merging->identities[side] = identities;
    merging->layer_counts[side] = level->layer_count;
}

static struct buffer place_of(const struct layer *layer)
{
    struct buffer place = {0};
    buffer_add_text(&place, "layer ");
    describe_word(layer->name, &place);
    return place;
}

bool merge_layers(struct merging *merging)
{
    for (size_t i = 0; i < merging->base->layer_count; i++) {
        add_lineage(merging, merging->base->layers[i]);
    }
    trace_side(merging, OURS, merging->ours);
    trace_side(merging, THEIRS, merging->theirs);
    for (size_t i = 0; i < merging->lineage_count; i++) {
        struct lineage *lineage = &merging->lineages[i];
        const struct layer *theirs = lineage->sides[THEIRS];
        if (theirs && lineage->merged) {
            struct buffer place = place_of(lineage->merged);
            merge_properties(merging, SUBJECT_LAYER, lineage->base, lineage->merged, theirs,
                             buffer_text(&place));
            buffer_clear(&place);
        } else if (theirs && !lineage->base) {
            /* On top for now, which leaves ours in their positions. */
            uint32_t id;
            if (!history_add_layer(merging->out->history, merging->ours->layer_count, theirs, &id,
                                   merging->error)) {
                return false;
            }
            lineage->merged = level_edit_layer(merging->ours, id);
        }
    }
    return true;
}

static void settle_removal(struct merging *merging, struct lineage *lineage)
{
    if (!lineage->base || (lineage->sides[OURS] && lineage->sides[THEIRS])) {
        return;
    }
    const enum side keeper = lineage->sides[OURS] ? OURS : THEIRS;
    if (lineage->touched[keeper]) {
        struct buffer place = place_of(lineage->base);
        conflict_add_removal(merging, &place, keeper == OURS ? THEIRS : OURS, "changed");
    } else if (lineage->merged) {
        history_remove_layer(merging->out->history, lineage->merged->id);
        lineage->merged = NULL;
    }
}

static void add_order_conflict(struct merging *merging, const struct sequence sides[SIDE_COUNT])
{
    struct buffer place = {0};
    struct buffer names[SIDE_COUNT] = {0};
    buffer_add_text(&place, "order of layers");
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            buffer_add_text(&names[side], i > 0 ? " " : "");
            describe_word(merging->lineages[sides[side].items[i]].merged->name, &names[side]);
        }
    }
    conflict_add(merging, &place, &names[OURS], &names[THEIRS]);
}

static void order_layers(struct merging *merging)
{
    struct standing *standings = memory_new(merging->lineage_count, sizeof *standings);
    struct sequence sides[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < merging->layer_counts[side]; i++) {
            const uint32_t identity = merging->identities[side][i];
            const struct lineage *lineage = &merging->lineages[identity];
            if (lineage->merged) {
                standings[identity].in_base = lineage->base ? identity + 1 : 0;
                standings[identity].precedence = digest_text(0, lineage->merged->name);
                sequence_add(sides, side, identity, standings);
            }
        }
    }
    struct sequence merged = {0};
    if (!sequence_merge(sides, standings, &merged)) {
        add_order_conflict(merging, sides);
    }
    for (size_t i = 0; i < merged.count; i++) {
        merging->ours->layers[i] = merging->lineages[merged.items[i]].merged;
    }
    sequence_clear(&merged);
    sequence_clear(&sides[OURS]);
    sequence_clear(&sides[THEIRS]);
    free(standings);
}

void finish_layers(struct merging *merging)
{
    for (size_t i = 0; i < merging->lineage_count; i++) {
        settle_removal(merging, &merging->lineages[i]);
    }
    order_layers(merging);
}

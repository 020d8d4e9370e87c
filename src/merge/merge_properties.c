/* Merges one thing property by property, and records conflicts. */
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/merging.h"
#include "model/attachment.h"
#include "model/residue.h"

void conflict_add(struct merging *merging, struct buffer *place, struct buffer *ours,
                  struct buffer *theirs)
{
    struct merge *merge = merging->out;
    if (merge->conflict_count++ < MOST_CONFLICTS_LISTED) {
        *ARRAY_PUSH(merge->conflicts, merge->listed) =
            (struct conflict){buffer_take(place), buffer_take(ours), buffer_take(theirs)};
    }
    buffer_clear(place);
    buffer_clear(ours);
    buffer_clear(theirs);
}

void conflict_add_removal(struct merging *merging, struct buffer *place, enum side remover,
                          const char *deed)
{
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_add_text(&sides[OURS], remover == OURS ? "removed" : deed);
    buffer_add_text(&sides[THEIRS], remover == THEIRS ? "removed" : deed);
    conflict_add(merging, place, &sides[OURS], &sides[THEIRS]);
}

static const struct value *value_of(const struct reading *reading)
{
    return reading->present ? &reading->value : NULL;
}

static bool same(const struct value *a, const struct value *b)
{
    return a && b ? value_equal(a, b) : a == b;
}

/* Maps merge key by key, but for one that holds a file. */
static bool is_divisible(const struct value *value)
{
    return value_is(value, VALUE_MAP) && !attachment_is(value);
}

/* Merges into `ours`. Returns false if any part was in conflict. */
static bool merge_maps(const struct value *base, struct value *ours, const struct value *theirs)
{
    bool clean = true;
    for (size_t i = 0; i < theirs->count; i++) {
        const struct member *member = &theirs->members[i];
        const struct value *was = map_get(base, member->key);
        struct value *own = map_find(ours, member->key);
        if (same(own, &member->value) || same(was, &member->value)) {
            continue;
        }
        if (same(was, own)) {
            map_set(ours, member->key, value_copy(&member->value));
        } else if (!is_divisible(own) || !is_divisible(&member->value) ||
                   !merge_maps(was, own, &member->value)) {
            clean = false;
        }
    }
    for (size_t i = 0; value_is(base, VALUE_MAP) && i < base->count; i++) {
        const struct member *member = &base->members[i];
        const struct value *own = map_get(ours, member->key);
        if (!own || map_get(theirs, member->key)) {
            continue;
        }
        if (same(own, &member->value)) {
            map_remove(ours, member->key);
        } else {
            clean = false;
        }
    }
    return clean;
}

void merge_style(const struct value *base, struct value *ours, const struct value *theirs)
{
    for (size_t i = 0; i < theirs->count; i++) {
        const struct member *part = &theirs->members[i];
        struct value *own = map_find(ours, part->key);
        if (residue_is_style(part->key) && is_divisible(own) && is_divisible(&part->value)) {
            merge_maps(map_get(base, part->key), own, &part->value);
        }
    }
}

struct decision {
    struct property property;
    struct reading reading;
};

/* Decisions wait until the comparison is over, since it walks the very maps that they change. */
struct arbitration {
    struct merging *merging;
    struct subject base;
    const void *sides[SIDE_COUNT];
    const char *place;
    struct decision *decisions;
    size_t count;
    bool box_in_conflict;
};

/*
 * Position, size and anchor make one box: parts from both sides would be a box that neither drew.
 */
static bool is_part_of_box(const struct arbitration *arbitration, const struct property *property)
{
    return arbitration->base.type == SUBJECT_OBJECT && property->member;
}

static void describe_side(const struct arbitration *arbitration, enum side side,
                          const struct property *property, const struct reading *reading,
                          struct buffer *out)
{
    const struct merging *merging = arbitration->merging;
    if (is_part_of_box(arbitration, property) && !text_equal(property->name, "anchor")) {
        describe_place(side == OURS ? merging->ours : merging->theirs, arbitration->sides[side],
                       out);
    } else {
        describe_reading(property, reading, NULL, out);
    }
}

static void add_property_conflict(const struct arbitration *arbitration,
                                  const struct property *property, const struct reading *ours,
                                  const struct reading *theirs)
{
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_printf(&place, "%s: ", arbitration->place);
    describe_property(property, &place);
    describe_side(arbitration, OURS, property, ours, &sides[OURS]);
    describe_side(arbitration, THEIRS, property, theirs, &sides[THEIRS]);
    conflict_add(arbitration->merging, &place, &sides[OURS], &sides[THEIRS]);
}

static void arbitrate(void *context, const struct property *property, const struct reading *ours,
                      const struct reading *theirs)
{
    struct arbitration *arbitration = context;
    struct reading base = property_read(property, arbitration->base);
    bool clean = true;
    if (reading_equal(&base, ours)) {
        *ARRAY_PUSH(arbitration->decisions, arbitration->count) = (struct decision){
            *property, {theirs->present, value_copy(&theirs->value), theirs->is_default}};
    } else if (is_divisible(value_of(ours)) && is_divisible(value_of(theirs))) {
        struct decision *decision = ARRAY_PUSH(arbitration->decisions, arbitration->count);
        *decision = (struct decision){*property, {true, value_copy(&ours->value)}};
        clean = merge_maps(value_of(&base), &decision->reading.value, &theirs->value);
    } else {
        clean = reading_equal(&base, theirs);
    }
    const bool of_box = is_part_of_box(arbitration, property);
    if (!clean && property->sort != PROPERTY_DERIVED && !(of_box && arbitration->box_in_conflict)) {
        add_property_conflict(arbitration, property, ours, theirs);
        arbitration->box_in_conflict |= of_box;
    }
    value_clear(&base.value);
}

void merge_properties(struct merging *merging, enum subject_type type, const void *base, void *ours,
                      const void *theirs, const char *place)
{
    struct arbitration arbitration = {merging, {type, base}, {ours, theirs}, place};
    properties_compare((struct subject){type, ours}, (struct subject){type, theirs}, arbitrate,
                       &arbitration);
    for (size_t i = 0; i < arbitration.count; i++) {
        struct decision *decision = &arbitration.decisions[i];
        if (!arbitration.box_in_conflict || !is_part_of_box(&arbitration, &decision->property)) {
            property_write(&decision->property, type, ours, &decision->reading);
        }
        value_clear(&decision->reading.value);
    }
    free(arbitration.decisions);
}

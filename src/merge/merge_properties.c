/* Merges a level, layer, tileset or object property by property, and records conflicts. */
#include "base/declared_type.h"
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/merge_context.h"
#include "model/attachment.h"
#include "model/residue.h"

void conflict_add(struct merge_context *merge, struct buffer *place, struct buffer *ours,
                  struct buffer *theirs)
{
    struct merge *out = merge->out;
    if (out->conflict_count++ < MOST_CONFLICTS_LISTED) {
        *ARRAY_PUSH(out->conflicts, out->listed) =
            (struct conflict){buffer_take(place), buffer_take(ours), buffer_take(theirs)};
    }
    buffer_clear(place);
    buffer_clear(ours);
    buffer_clear(theirs);
}

void conflict_add_removal(struct merge_context *merge, struct buffer *place, enum side remover,
                          const char *other_change)
{
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_add_text(&sides[OURS], remover == OURS ? "removed" : other_change);
    buffer_add_text(&sides[THEIRS], remover == THEIRS ? "removed" : other_change);
    conflict_add(merge, place, &sides[OURS], &sides[THEIRS]);
}

static const struct value *value_of(const struct property_value *value)
{
    return value->present ? &value->value : NULL;
}

static bool same(const struct value *a, const struct value *b)
{
    return a && b ? value_equal(a, b) : a == b;
}

/* Maps merge key by key, except an attachment, which is one file. */
static bool merges_by_key(const struct value *value)
{
    return value_is(value, VALUE_MAP) && !attachment_is(value);
}

/* Merges into `ours`. Returns false if any part was in conflict. */
static bool merge_maps(const struct value *base, struct value *ours, const struct value *theirs)
{
    bool clean = true;
    if (base && declared_types_agree(base, ours)) {
        ours->declared = theirs->declared;
    } else if (!declared_types_agree(ours, theirs)) {
        clean = base && declared_types_agree(base, theirs);
    }
    for (size_t i = 0; i < theirs->count; i++) {
        const struct member *member = &theirs->members[i];
        const struct value *was = map_get(base, member->key);
        struct value *own = map_find(ours, member->key);
        if (same(own, &member->value) || same(was, &member->value)) {
            continue;
        }
        if (same(was, own)) {
            map_set(ours, member->key, value_copy(&member->value));
        } else if (!merges_by_key(own) || !merges_by_key(&member->value) ||
                   !merge_maps(was, own, &member->value)) {
            clean = false;
        }
    }
    for (size_t i = 0; base && base->type == VALUE_MAP && i < base->count; i++) {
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
        if (!residue_is_style(part->key) || !merges_by_key(&part->value)) {
            continue;
        }
        if (merges_by_key(own)) {
            merge_maps(map_get(base, part->key), own, &part->value);
        } else if (!own && !map_get(base, part->key)) {
            map_add(ours, part->key, value_copy(&part->value));
        }
    }
}

struct pending_write {
    struct property property;
    struct property_value value;
};

/* Writes are put off until the comparison ends, because it iterates over the same maps. */
struct property_merge {
    struct merge_context *merge;
    struct subject base;
    const void *sides[SIDE_COUNT];
    const char *place;
    struct pending_write *writes;
    size_t count;
    bool box_in_conflict;
};

/*
 * Position, size and anchor make one box: parts from both sides would be a box that neither drew.
 */
static bool is_part_of_box(const struct property_merge *state, const struct property *property)
{
    return state->base.type == SUBJECT_OBJECT && property->member;
}

static void describe_side(const struct property_merge *state, enum side side,
                          const struct property *property, const struct property_value *value,
                          struct buffer *out)
{
    const struct merge_context *merge = state->merge;
    if (is_part_of_box(state, property) && !text_equal(property->name, "anchor")) {
        describe_place(side == OURS ? merge->ours : merge->theirs, state->sides[side], out);
    } else {
        describe_value(property, value, NULL, out);
    }
}

static void add_property_conflict(const struct property_merge *state,
                                  const struct property *property,
                                  const struct property_value *ours,
                                  const struct property_value *theirs)
{
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_printf(&place, "%s: ", state->place);
    describe_property(property, &place);
    describe_side(state, OURS, property, ours, &sides[OURS]);
    describe_side(state, THEIRS, property, theirs, &sides[THEIRS]);
    conflict_add(state->merge, &place, &sides[OURS], &sides[THEIRS]);
}

static void merge_property(void *context, const struct property *property,
                           const struct property_value *ours, const struct property_value *theirs)
{
    struct property_merge *state = context;
    struct property_value base = property_read(property, state->base);
    bool clean = true;
    if (property_value_equal(&base, ours)) {
        *ARRAY_PUSH(state->writes, state->count) = (struct pending_write){
            *property,
            {theirs->present, value_copy(&theirs->value), theirs->is_default, theirs->units}};
    } else if (merges_by_key(value_of(ours)) && merges_by_key(value_of(theirs))) {
        struct pending_write *write = ARRAY_PUSH(state->writes, state->count);
        *write = (struct pending_write){*property, {true, value_copy(&ours->value)}};
        clean = merge_maps(value_of(&base), &write->value.value, &theirs->value);
    } else {
        clean = property_value_equal(&base, theirs);
    }
    const bool of_box = is_part_of_box(state, property);
    if (!clean && property->class != PROPERTY_DERIVED && !(of_box && state->box_in_conflict)) {
        add_property_conflict(state, property, ours, theirs);
        state->box_in_conflict |= of_box;
    }
    value_clear(&base.value);
}

void merge_properties(struct merge_context *merge, enum subject_type type, const void *base,
                      void *ours, const void *theirs, const char *place)
{
    struct property_merge state = {merge, {type, base}, {ours, theirs}, place};
    properties_compare((struct subject){type, ours}, (struct subject){type, theirs}, merge_property,
                       &state);
    for (size_t i = 0; i < state.count; i++) {
        struct pending_write *write = &state.writes[i];
        if (!state.box_in_conflict || !is_part_of_box(&state, &write->property)) {
            property_write(&write->property, type, ours, &write->value);
        }
        value_clear(&write->value.value);
    }
    free(state.writes);
}

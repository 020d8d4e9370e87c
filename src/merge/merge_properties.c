/* Merges a level, layer, tileset or object property by property. */
#include "base/declared_type.h"
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/merge_context.h"
#include "model/attachment.h"
#include "model/digest.h"
#include "model/residue.h"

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

/* Merges into `ours`. Returns false if any part was in conflict; `winner` has its way there. */
static bool merge_maps(const struct value *base, struct value *ours, const struct value *theirs,
                       enum side winner)
{
    bool clean = true;
    if (base && declared_types_agree(base, ours)) {
        ours->declared = theirs->declared;
    } else if (!declared_types_agree(ours, theirs)) {
        clean = base && declared_types_agree(base, theirs);
        if (!clean && winner == THEIRS) {
            ours->declared = theirs->declared;
        }
    }
    for (size_t i = 0; i < theirs->count; i++) {
        const struct member *member = &theirs->members[i];
        const struct value *was = map_get(base, member->key);
        struct value *own = map_find(ours, member->key);
        if (same(own, &member->value) || same(was, &member->value)) {
            continue;
        }
        const bool untouched = same(was, own);
        if (!untouched && merges_by_key(own) && merges_by_key(&member->value)) {
            clean &= merge_maps(was, own, &member->value, winner);
            continue;
        }
        clean &= untouched;
        if (untouched || winner == THEIRS) {
            map_set(ours, member->key, value_copy(&member->value));
        }
    }
    for (size_t i = 0; base && base->type == VALUE_MAP && i < base->count; i++) {
        const struct member *member = &base->members[i];
        const struct value *own = map_get(ours, member->key);
        if (!own || map_get(theirs, member->key)) {
            continue;
        }
        const bool untouched = same(own, &member->value);
        clean &= untouched;
        if (untouched || winner == THEIRS) {
            map_remove(ours, member->key);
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
            merge_maps(map_get(base, part->key), own, &part->value, OURS);
        } else if (!own && !map_get(base, part->key)) {
            map_add(ours, part->key, value_copy(&part->value));
        }
    }
}

struct pending_write {
    struct property property;
    struct property_value value;
    bool is_won; /* only they changed it, or their side was chosen */
};

/* Writes are put off until the comparison ends, because it iterates over the same maps. */
struct property_merge {
    struct merge_context *merge;
    struct subject base;
    const void *sides[SIDE_COUNT];
    struct conflict_site site;
    const char *place;
    struct pending_write *writes;
    size_t count;
    bool box_in_conflict;
    bool took_theirs; /* at any conflict about a member */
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

static struct conflict_site site_of_property(const struct property_merge *state,
                                             const struct property *property)
{
    struct conflict_site site = state->site;
    if (!is_part_of_box(state, property)) {
        site.id = digest_number(site.id, property->class);
        site.id = digest_text(site.id, property->part ? property->part : "");
        site.id = digest_text(site.id, property->name ? property->name : "");
    }
    return site;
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
    conflict_add(state->merge, site_of_property(state, property), &place, sides);
}

static void merge_property(void *context, const struct property *property,
                           const struct property_value *ours, const struct property_value *theirs)
{
    struct property_merge *state = context;
    const enum side winner = conflict_choice(state->merge, site_of_property(state, property));
    struct property_value base = property_read(property, state->base);
    struct pending_write *write = ARRAY_PUSH(state->writes, state->count);
    *write = (struct pending_write){*property, *theirs, property_value_equal(&base, ours)};
    bool in_conflict;
    if (!write->is_won && merges_by_key(value_of(ours)) && merges_by_key(value_of(theirs))) {
        *write = (struct pending_write){*property, {true, value_copy(&ours->value)}, true};
        in_conflict = !merge_maps(value_of(&base), &write->value.value, &theirs->value, winner);
    } else {
        write->value.value = value_copy(&theirs->value);
        in_conflict = !write->is_won && !property_value_equal(&base, theirs);
    }
    const bool of_box = is_part_of_box(state, property);
    if (in_conflict && property->class != PROPERTY_DERIVED && !(of_box && state->box_in_conflict)) {
        add_property_conflict(state, property, ours, theirs);
        state->box_in_conflict |= of_box;
        state->took_theirs |= winner == THEIRS && property->member;
        write->is_won |= winner == THEIRS;
    }
    value_clear(&base.value);
}

/* A box comes whole from one side, and derived members go with those that they follow from. */
static bool is_wanted(const struct property_merge *state, const struct pending_write *write)
{
    if (state->box_in_conflict && is_part_of_box(state, &write->property)) {
        return state->took_theirs;
    }
    return write->is_won || (write->property.class == PROPERTY_DERIVED && state->took_theirs);
}

void merge_properties(struct merge_context *merge, enum subject_type type, const void *base,
                      void *ours, const void *theirs, struct conflict_site site, const char *place)
{
    struct property_merge state = {merge, {type, base}, {ours, theirs}, site, place};
    properties_compare((struct subject){type, ours}, (struct subject){type, theirs}, merge_property,
                       &state);
    for (size_t i = 0; i < state.count; i++) {
        struct pending_write *write = &state.writes[i];
        if (is_wanted(&state, write)) {
            property_write(&write->property, type, ours, &write->value);
        }
        value_clear(&write->value.value);
    }
    free(state.writes);
}

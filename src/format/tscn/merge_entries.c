/* Merges the attributes and entries of a section that both sides have. */
#include "base/line_merge.h"
#include "format/tscn/geometry.h"
#include "format/tscn/merge.h"
#include "model/digest.h"

enum { LONGEST_SHOWN = 60 };

struct entry_merge {
    struct scene_merge *merge;
    const struct section_versions *section;
    bool is_header;
    struct matches matches;
};

struct conflict_site section_site(const struct scene_merge *merge,
                                  const struct section_versions *section, const char *topic)
{
    struct conflict_site site = {.id = digest_text(section->id, topic)};
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        const uint32_t number = table_get(&merge->objects[i], (uintptr_t)section->in[i]);
        if (number == 0) {
            continue;
        }
        const struct box box = object_box(level_object_at(merge->versions[i].level, number - 1));
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            site.boxes[side] = side == i || !site.is_on_map ? box : site.boxes[side];
        }
        site.is_on_map = true;
    }
    return site;
}

static const char *value_in(const struct match *match, size_t version)
{
    const struct scene_entry *entry = match ? match->in[version] : NULL;
    return entry ? entry->value : NULL;
}

/* For comments and spacing, which never conflict. */
static char *merge_spelling(const char *base, char *ours, char *theirs)
{
    return text_equal(base, ours) ? theirs : ours;
}

/*
 * Godot numbers the items of some lists in their keys, as in "layer_1/tile_data" and
 * "tracks/2/keys". If the item's name or path has changed, the number may now mean another.
 */
static bool is_same_item(const struct entry_merge *state, const char *key)
{
    static const char *const titles[] = {"name", "path"};
    const char *slash = strrchr(key, '/');
    bool is_same = true;
    for (size_t i = 0; slash && i < COUNT_OF(titles); i++) {
        char *title = text_format("%.*s/%s", (int)(slash - key), key, titles[i]);
        const struct match *match = matches_find(&state->matches, digest_text(0, title));
        is_same = is_same && text_equal(value_in(match, OURS), value_in(match, THEIRS));
        free(title);
    }
    return is_same;
}

/* Merges cells, or the lines of a long value such as a script. The caller frees the result. */
static char *merge_in_parts(struct entry_merge *state, const struct match *match, const char *key)
{
    if (state->is_header || !is_same_item(state, key)) {
        return NULL;
    }
    char *cells = merge_layer_cells(state->merge, state->section, key);
    if (cells || !match->in[BASE] || !match->in[OURS] || !match->in[THEIRS]) {
        return cells;
    }
    struct buffer text = {0};
    if (line_merge(value_in(match, BASE), value_in(match, OURS), value_in(match, THEIRS), &text) &&
        scene_text_is_value(buffer_text(&text))) {
        return buffer_take(&text);
    }
    buffer_clear(&text);
    return NULL;
}

const char *describe_entry_value(const char *value)
{
    if (!value) {
        return "not set";
    }
    return strlen(value) > LONGEST_SHOWN || strchr(value, '\n') ? "changed" : value;
}

static enum side add_conflict(struct entry_merge *state, const struct match *match, const char *key)
{
    const struct section_versions *section = state->section;
    struct conflict_site site = section_site(state->merge, section, key);
    site.id += state->is_header;
    char *place = text_format("%s%s%s: %s", section->in[OURS]->tag, *section->name ? " " : "",
                              section->name, key);
    const enum side side = file_merge_conflict(state->merge->job, site, place,
                                               describe_entry_value(value_in(match, OURS)),
                                               describe_entry_value(value_in(match, THEIRS)));
    free(place);
    return side;
}

bool is_geometry_key(const struct scene_section *section, const char *key)
{
    const char *node_keys = "position rotation scale skew polygon shape curve";
    return text_lists(section_is(section, "node") ? node_keys : SHAPE_KEYS, key);
}

/* Whether a conflict about a whole geometry has decided the entry. Only then is `winner` set. */
static bool geometry_winner(const struct scene_merge *merge, const struct section_versions *section,
                            const char *key, enum side *winner)
{
    const uint32_t number = table_get(&merge->geometry_winners, section->id);
    if (number == 0 || !is_geometry_key(section->in[OURS], key)) {
        return false;
    }
    *winner = (enum side)(number - 1);
    return true;
}

/* The entry as it is to be written. It has no value if it is to be left out. */
static struct scene_entry merge_entry(struct entry_merge *state, const struct match *match)
{
    const struct scene_entry *base = match->in[BASE];
    const struct scene_entry *ours = match->in[OURS];
    const struct scene_entry *theirs = match->in[THEIRS];
    if (!ours && !theirs) {
        return (struct scene_entry){0};
    }
    struct scene_entry merged = ours ? *ours : *theirs;
    if (base && ours && theirs) {
        merged.before = merge_spelling(base->before, ours->before, theirs->before);
        merged.after = merge_spelling(base->after, ours->after, theirs->after);
    }
    /* If each side made the node, one that leaves a property at its default has chosen that. */
    const struct section_versions *section = state->section;
    const bool has_base = section->in[BASE] || !section_defines_node(section->in[OURS]);
    enum side side = OURS;
    if (!state->is_header && geometry_winner(state->merge, section, merged.key, &side)) {
        const struct scene_entry *won = match->in[side];
        merged.value = won ? won->value : NULL;
        return merged;
    }
    if (has_base && text_equal(value_in(match, BASE), value_in(match, OURS))) {
        side = THEIRS;
    } else if (text_equal(value_in(match, OURS), value_in(match, THEIRS)) ||
               (has_base && text_equal(value_in(match, BASE), value_in(match, THEIRS))) ||
               (state->is_header && text_lists(BOOKKEEPING_KEYS " format", merged.key))) {
        side = OURS;
    } else {
        merged.value = merge_in_parts(state, match, merged.key);
        if (merged.value) {
            *ARRAY_PUSH(state->merge->made.items, state->merge->made.count) = merged.value;
            return merged;
        }
        side = add_conflict(state, match, merged.key);
    }
    const struct scene_entry *chosen = match->in[side];
    merged.value = chosen ? chosen->value : NULL;
    return merged;
}

/* The order counts: a script's variables, for one, must come after the script. */
static struct scene_entries merge_entries(struct scene_merge *merge,
                                          const struct section_versions *section, bool is_header)
{
    struct entry_merge state = {merge, section, is_header};
    for (size_t version = 0; version < VERSION_COUNT; version++) {
        const struct scene_section *own = section->in[version];
        const struct scene_entries none = {0};
        const struct scene_entries *list = !own        ? &none
                                           : is_header ? &own->attributes
                                                       : &own->entries;
        for (size_t i = 0; i < list->count; i++) {
            matches_add(&state.matches, version, digest_text(0, list->items[i].key),
                        &list->items[i]);
        }
    }
    struct scene_entry *merged = memory_new(state.matches.count, sizeof *merged);
    for (size_t i = 0; i < state.matches.count; i++) {
        merged[i] = merge_entry(&state, &state.matches.items[i]);
        state.matches.items[i].is_kept = merged[i].value != NULL;
    }
    struct sequence order = {0};
    struct scene_entries result = {0};
    matches_order(&state.matches, OURS, &order);
    for (size_t i = 0; i < order.count; i++) {
        *ARRAY_PUSH(result.items, result.count) = merged[order.items[i]];
    }
    sequence_clear(&order);
    free(merged);
    matches_clear(&state.matches);
    return result;
}

struct scene_section merge_section(struct scene_merge *merge,
                                   const struct section_versions *section)
{
    const struct scene_section *base = section->in[BASE];
    const struct scene_section *theirs = section->in[THEIRS];
    struct scene_section merged = *section->in[OURS];
    merged.attributes = merge_entries(merge, section, true);
    merged.entries = merge_entries(merge, section, false);
    if (base) {
        merged.before = merge_spelling(base->before, merged.before, theirs->before);
        merged.after = merge_spelling(base->after, merged.after, theirs->after);
    }
    return merged;
}

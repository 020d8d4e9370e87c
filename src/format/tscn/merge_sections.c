/* Merges the list of a scene's sections, and writes it out. */
#include "format/tscn/merge.h"
#include "syntax/godot/scene_value.h"

/* In the order that Godot needs. */
static const char *const tags[] = {"gd_scene", "ext_resource", "sub_resource", "resource",
                                   "node",     "connection",   "editable"};

struct section_merge {
    struct scene_merge *merge;
    struct matches matches;
    struct scene_section *merged; /* parallel to the matches; set where a side has the section */
    struct sequence unsearched;   /* kept sections whose resources may not be kept yet */
};

static void match_sections(struct matches *matches, size_t version, const struct scene *scene)
{
    for (const struct scene_section *at = scene->tree.file->text.first; at; at = at->next) {
        char *name = section_name(at);
        struct match *match = matches_add(matches, version, section_id(at->tag, name), at);
        /* Of two nodes that are added at one place, the deeper is a child of the node before. */
        uint64_t depth = 0;
        for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
            depth++;
        }
        match->tie_break = ~(depth << 32 | (uint32_t)match->id);
        free(name);
    }
}

static struct scene_section merge_match(struct scene_merge *merge, const struct match *match)
{
    if (!match->in[OURS] || !match->in[THEIRS]) {
        const struct scene_section *only = match->in[match->in[OURS] ? OURS : THEIRS];
        return only ? *only : (struct scene_section){0};
    }
    char *name = section_name(match->in[OURS]);
    const struct section_versions versions = {
        {match->in[OURS], match->in[THEIRS], match->in[BASE]}, name, match->id};
    const struct scene_section merged = merge_section(merge, &versions);
    free(name);
    return merged;
}

static void keep(struct section_merge *state, struct match *match)
{
    match->is_kept = true;
    *ARRAY_PUSH(state->unsearched.items, state->unsearched.count) =
        (uint32_t)(match - state->matches.items);
}

static void keep_resources_of(struct section_merge *state, const struct scene_entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        for (const char *at = entries->items[i].value; (at = scene_find_reference(at)); at++) {
            for (enum side side = 0; side < SIDE_COUNT; side++) {
                const struct scene_file *file = state->merge->versions[side].tree.file;
                struct match *used =
                    matches_find_section(&state->matches, scene_file_find(file, at));
                if (used && !used->is_kept) {
                    keep(state, used);
                }
            }
        }
    }
}

/* Godot drops a resource with its last use, but the other side may have added another use. */
static void keep_used_resources(struct section_merge *state)
{
    for (size_t i = 0; i < state->matches.count; i++) {
        if (state->matches.items[i].is_kept) {
            keep(state, &state->matches.items[i]);
        }
    }
    for (size_t i = 0; i < state->unsearched.count; i++) {
        const struct scene_section *section = &state->merged[state->unsearched.items[i]];
        keep_resources_of(state, &section->attributes);
        keep_resources_of(state, &section->entries);
    }
    sequence_clear(&state->unsearched);
}

static struct sequence merge_order(const struct section_merge *state)
{
    struct file_merge *job = state->merge->job;
    const struct conflict_site site = {section_id("order", ""), .is_order = true};
    struct sequence order = {0};
    if (!matches_order(&state->matches, choices_get(job->choices, site.id), &order)) {
        file_merge_conflict(job, site, "order of nodes", "reordered", "reordered another way");
    }
    return order;
}

/* A section without entries has a blank line above it only if it is the first of its tag. */
static void space_like_godot(struct scene_merge *merge, struct scene_section *section,
                             const struct scene_section *previous)
{
    const size_t length = strlen(section->before);
    if (text_lists("ext_resource connection editable", section->tag) &&
        strspn(section->before, "\r\n") == length) {
        const char *end = previous->line_end;
        section->before = text_format("%s%s", end, section_is(previous, section->tag) ? "" : end);
        *ARRAY_PUSH(merge->made.items, merge->made.count) = section->before;
    }
}

static void count_load_steps(struct scene_merge *merge, struct scene_section *header)
{
    size_t steps = 1;
    for (const struct scene_section *at = header->next; at; at = at->next) {
        steps += text_lists("ext_resource sub_resource", at->tag);
    }
    for (size_t i = 0; i < header->attributes.count; i++) {
        struct scene_entry *entry = &header->attributes.items[i];
        if (text_equal(entry->key, "load_steps")) {
            entry->value = text_format("%zu", steps);
            *ARRAY_PUSH(merge->made.items, merge->made.count) = entry->value;
        }
    }
}

static void write_sections(struct section_merge *state, const struct sequence *order,
                           struct buffer *out)
{
    /* Each version starts with its header, so that is the first match. */
    struct scene_section *last = &state->merged[0];
    const struct scene_text text = {last, state->merge->versions[OURS].tree.file->text.after};
    for (size_t tag = 1; tag < COUNT_OF(tags); tag++) {
        for (size_t i = 0; i < order->count; i++) {
            struct scene_section *section = &state->merged[order->items[i]];
            if (section_is(section, tags[tag])) {
                space_like_godot(state->merge, section, last);
                last->next = section;
                last = section;
            }
        }
    }
    last->next = NULL;
    count_load_steps(state->merge, text.first);
    scene_text_write(&text, out);
}

void merge_sections(struct scene_merge *merge, struct buffer *out)
{
    struct section_merge state = {merge};
    for (size_t i = 0; i < (merge->has_base ? VERSION_COUNT : SIDE_COUNT); i++) {
        match_sections(&state.matches, i, &merge->versions[i]);
    }
    merge_removals(merge, &state.matches);
    merge_geometry(merge, &state.matches);
    state.merged = memory_new(state.matches.count, sizeof *state.merged);
    for (size_t i = 0; i < state.matches.count; i++) {
        state.merged[i] = merge_match(merge, &state.matches.items[i]);
    }
    keep_used_resources(&state);
    struct sequence order = merge_order(&state);
    write_sections(&state, &order, out);
    for (size_t i = 0; i < state.matches.count; i++) {
        if (state.matches.items[i].in[OURS] && state.matches.items[i].in[THEIRS]) {
            free(state.merged[i].attributes.items);
            free(state.merged[i].entries.items);
        }
    }
    sequence_clear(&order);
    free(state.merged);
    matches_clear(&state.matches);
}

#include "format/tscn/matches.h"

#include "base/memory.h"
#include "base/text.h"
#include "format/tscn/files.h"
#include "model/digest.h"

struct match *matches_find(const struct matches *matches, uint64_t id)
{
    const uint32_t number = table_get(&matches->index, id);
    return number > 0 ? &matches->items[number - 1] : NULL;
}

struct match *matches_add(struct matches *matches, size_t version, uint64_t id, const void *item)
{
    const uint32_t repeats = table_get(&matches->repeats[version], id);
    table_set(&matches->repeats[version], id, repeats + 1);
    id = repeats > 0 ? digest_number(id, repeats) : id;
    struct match *match = matches_find(matches, id);
    if (!match) {
        match = ARRAY_PUSH(matches->items, matches->count);
        *match = (struct match){id, .tie_break = id};
        table_set(&matches->index, id, (uint32_t)matches->count);
    }
    match->in[version] = item;
    struct sequence *order = &matches->orders[version];
    *ARRAY_PUSH(order->items, order->count) = (uint32_t)(match - matches->items);
    return match;
}

void matches_clear(struct matches *matches)
{
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        table_clear(&matches->repeats[i]);
        sequence_clear(&matches->orders[i]);
    }
    table_clear(&matches->index);
    free(matches->items);
}

bool matches_order(const struct matches *matches, enum side preferred, struct sequence *out)
{
    struct order_entry *entries = memory_new(matches->count, sizeof *entries);
    struct sequence sides[SIDE_COUNT] = {0};
    for (size_t i = 0; i < matches->orders[BASE].count; i++) {
        entries[matches->orders[BASE].items[i]].in_base = (uint32_t)i + 1;
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < matches->orders[side].count; i++) {
            const uint32_t position = matches->orders[side].items[i];
            entries[position].tie_break = matches->items[position].tie_break;
            if (matches->items[position].is_kept) {
                sequence_add(sides, side, position, entries);
            }
        }
    }
    const bool agree = sequence_merge(sides, entries, preferred, out);
    sequence_clear(&sides[OURS]);
    sequence_clear(&sides[THEIRS]);
    free(entries);
    return agree;
}

/* Adds the attribute's content after `lead`, if the section has it. */
static void add_attribute(const struct scene_section *section, const char *lead, const char *key,
                          struct buffer *out)
{
    char *content = section_text(section, key);
    const char *text = content ? content : section_attribute(section, key);
    if (text) {
        buffer_add_text(out, lead);
        buffer_add_text(out, text);
    }
    free(content);
}

char *section_name(const struct scene_section *section)
{
    struct buffer name = {0};
    const char *parent = section_attribute(section, "parent");
    if (section_is(section, "connection")) {
        add_attribute(section, "", "from", &name);
        add_attribute(section, ":", "signal", &name);
        add_attribute(section, " to ", "to", &name);
        add_attribute(section, ":", "method", &name);
    } else if (!section_is(section, "node")) {
        add_attribute(section, "", section_is(section, "editable") ? "path" : "id", &name);
    } else if (!parent) {
        buffer_add_text(&name, ".");
    } else if (text_equal(parent, "\".\"")) {
        add_attribute(section, "", "name", &name);
    } else {
        add_attribute(section, "", "parent", &name);
        add_attribute(section, "/", "name", &name);
    }
    return buffer_take(&name);
}

uint64_t section_id(const char *tag, const char *name)
{
    return digest_text(digest_text(0, tag), name);
}

struct match *matches_find_section(const struct matches *matches,
                                   const struct scene_section *section)
{
    char *name = section ? section_name(section) : NULL;
    struct match *match = name ? matches_find(matches, section_id(section->tag, name)) : NULL;
    free(name);
    return match;
}

static uint64_t digest_entries(const struct scene_entries *entries, const char *omitted)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const struct scene_entry *entry = &entries->items[i];
        if (!text_lists(omitted, entry->key)) {
            sum += digest_text(digest_text(0, entry->key), entry->value);
        }
    }
    return sum;
}

uint64_t section_digest(const struct scene_section *section, const char *omitted)
{
    return digest_number(digest_entries(&section->attributes, omitted),
                         digest_entries(&section->entries, ""));
}

bool section_defines_node(const struct scene_section *section)
{
    return section_is(section, "node") &&
           (section_attribute(section, "type") || section_attribute(section, "instance") ||
            section_attribute(section, "instance_placeholder"));
}

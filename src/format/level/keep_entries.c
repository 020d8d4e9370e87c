/* Keeping a .level's layout: the keys, fields and residue of one node. */
#include <string.h>

#include "base/memory.h"
#include "format/level/keeping.h"
#include "syntax/data/lines.h"

/* Fields have an order among themselves, and so have parts of residue. */
enum sort { SORT_OWN, SORT_FIELD, SORT_RESIDUE, SORT_COUNT };

struct item {
    const struct data_entry *entry;
    enum sort sort;
    uint64_t identity; /* the same however the key is spelt */
    const char *lines; /* for one that was just written */
    size_t size;
};

struct items {
    struct data_file file;
    struct item *all;
    size_t count;
    struct table index;
};

static void items_clear(struct items *items)
{
    data_file_clear(&items->file);
    free(items->all);
    table_clear(&items->index);
}

static const struct item *items_find(const struct items *items, const struct item *like)
{
    const uint32_t number = table_get(&items->index, like->identity);
    return number > 0 ? &items->all[number - 1] : NULL;
}

/* Sets `name` to what the entry's key stands for. */
static enum sort classify(const struct data_entry *entry, struct node_keys keys,
                          struct buffer *name)
{
    struct error unreachable; /* every key here has been read, or was just written */
    const char *field = data_after_prefix(entry, FIELD_PREFIX);
    const char *part = data_after_prefix(entry, RESIDUE_PREFIX);
    if (field || part) {
        data_read_name(field ? field : part, name, &unreachable);
        return field ? SORT_FIELD : SORT_RESIDUE;
    }
    buffer_truncate(name, 0);
    if (keys.own && !text_lists(keys.own, entry->key)) {
        const struct field *known = schema_find(keys.schema, entry->key);
        buffer_add_text(name, known ? known->name : entry->key);
        return SORT_FIELD;
    }
    for (const char *at = entry->key; *at; at++) {
        buffer_add_char(name, (char)(*at | 0x20));
    }
    return SORT_OWN;
}

static bool is_part_of_its_own(const struct data_entry *entry, struct node_keys keys)
{
    return !entry->value && !data_after_prefix(entry, FIELD_PREFIX) &&
           !data_after_prefix(entry, RESIDUE_PREFIX) && (keys.own || !data_is_node(entry, "Image"));
}

static void list_children(struct items *items, const struct data_entry *node, struct node_keys keys)
{
    struct buffer name = {0};
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        if (is_part_of_its_own(child, keys)) {
            continue;
        }
        const enum sort sort = classify(child, keys, &name);
        const uint64_t identity = hash_bytes(hash_number(sort), buffer_text(&name), name.size);
        *ARRAY_PUSH(items->all, items->count) =
            (struct item){.entry = child, .sort = sort, .identity = identity};
        table_set(&items->index, identity, (uint32_t)items->count);
    }
    buffer_clear(&name);
}

static bool list_written(struct items *items, const struct buffer *text, struct node_keys keys,
                         struct error *error)
{
    if (!data_file_read(&items->file, text->bytes, text->size, error)) {
        return false;
    }
    list_children(items, items->file.entries, keys);
    struct line line = {.next = buffer_text(text)};
    for (size_t i = 0; i < items->count; i++) {
        struct item *item = &items->all[i];
        item->lines = line.next;
        while (line.number < item->entry->end_line && line_next(&line)) {
            item->size = (size_t)(line.next - item->lines);
        }
    }
    return true;
}

static bool is_stale(const struct item *item, struct node_keys keys)
{
    return item->sort == SORT_OWN && text_lists(keys.stale, item->entry->key);
}

struct versions {
    struct items source, was, now;
    /* The line before which a new item of each sort goes; 0 to follow everything so far. */
    uint32_t next_line[SORT_COUNT];
};

static void keep_item(struct keeping *keep, struct versions *versions, const struct item *item,
                      struct node_keys keys)
{
    const struct item *typed = items_find(&versions->source, item);
    const struct item *was = items_find(&versions->was, item);
    bool changed = !was || is_stale(item, keys) || was->size != item->size ||
                   memcmp(was->lines, item->lines, item->size) != 0;
    uint32_t *next_line = &versions->next_line[item->sort];
    uint32_t *furthest = &versions->next_line[SORT_OWN];
    if (typed && item->sort != SORT_OWN && typed->entry->line < *next_line) {
        data_patch_remove(keep->patch, typed->entry, true);
        typed = NULL;
        changed = true;
    }
    if (!typed) {
        data_patch_insert(keep->patch, *next_line > 0 ? *next_line : *furthest, item->lines,
                          changed ? item->size : 0);
        return;
    }
    if (changed) {
        data_patch_replace(keep->patch, typed->entry, item->lines, item->size);
    }
    *next_line = MAX(*next_line, typed->entry->end_line + 1);
    *furthest = MAX(*furthest, *next_line);
}

static void keep_items(struct keeping *keep, struct versions *versions, struct node_keys keys)
{
    for (size_t i = 0; i < versions->source.count; i++) {
        const struct item *typed = &versions->source.all[i];
        if (versions->next_line[typed->sort] == 0) {
            versions->next_line[typed->sort] = typed->entry->line;
        }
        if (!items_find(&versions->now, typed) &&
            (items_find(&versions->was, typed) || is_stale(typed, keys))) {
            data_patch_remove(keep->patch, typed->entry, false);
        }
    }
    for (size_t i = 0; i < versions->now.count; i++) {
        keep_item(keep, versions, &versions->now.all[i], keys);
    }
}

bool keeping_entries(struct keeping *keep, const struct data_entry *node, struct node_keys keys)
{
    if (*keys.stale == '\0' && keeping_writers_agree(keep)) {
        return true;
    }
    struct versions versions = {.next_line[SORT_OWN] = node->line + 1};
    const bool ok = list_written(&versions.was, &keep->was.out.text, keys, keep->now->error) &&
                    list_written(&versions.now, &keep->now->out.text, keys, keep->now->error);
    if (ok) {
        list_children(&versions.source, node, keys);
        keep_items(keep, &versions, keys);
    }
    items_clear(&versions.source);
    items_clear(&versions.was);
    items_clear(&versions.now);
    return ok;
}

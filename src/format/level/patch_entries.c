/* Patching a .level: the keys, fields and residue of one node. */
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "format/level/source_patcher.h"
#include "syntax/data/lines.h"

/* Order is kept within the fields, and within the residue, but not between categories. */
enum category { CATEGORY_OWN, CATEGORY_FIELD, CATEGORY_RESIDUE, CATEGORY_COUNT };

struct item {
    const struct data_entry *entry;
    enum category category;
    uint64_t identity; /* the same however the key is spelt */
    const char *lines; /* the item's text, if a writer made it */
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
static enum category classify(const struct data_entry *entry, struct node_keys keys,
                              struct buffer *name)
{
    struct error unreachable; /* every key here has been read, or was just written */
    const char *field = data_after_prefix(entry, FIELD_PREFIX);
    const char *part = data_after_prefix(entry, RESIDUE_PREFIX);
    if (field || part) {
        data_read_name(field ? field : part, name, &unreachable);
        return field ? CATEGORY_FIELD : CATEGORY_RESIDUE;
    }
    buffer_truncate(name, 0);
    if (keys.own && !text_lists(keys.own, entry->key)) {
        const struct field *known = schema_find(keys.schema, entry->key);
        buffer_add_text(name, known ? known->name : entry->key);
        return CATEGORY_FIELD;
    }
    for (const char *at = entry->key; *at; at++) {
        buffer_add_char(name, ascii_lower(*at));
    }
    return CATEGORY_OWN;
}

static bool is_patched_separately(const struct data_entry *entry, struct node_keys keys)
{
    return !entry->value && !data_after_prefix(entry, FIELD_PREFIX) &&
           !data_after_prefix(entry, RESIDUE_PREFIX) && (keys.own || !data_is_node(entry, "Image"));
}

static void list_children(struct items *items, const struct data_entry *node, struct node_keys keys)
{
    struct buffer name = {0};
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        if (is_patched_separately(child, keys)) {
            continue;
        }
        const enum category category = classify(child, keys, &name);
        const uint64_t identity = hash_bytes(hash_number(category), buffer_text(&name), name.size);
        *ARRAY_PUSH(items->all, items->count) =
            (struct item){.entry = child, .category = category, .identity = identity};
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
    return item->category == CATEGORY_OWN && text_lists(keys.stale, item->entry->key);
}

struct versions {
    struct items source, old, new;
    /* The line before which a new item of each category goes; 0 to follow everything so far. */
    uint32_t next_line[CATEGORY_COUNT];
};

static void patch_item(struct source_patcher *patcher, struct versions *versions,
                       const struct item *item, struct node_keys keys)
{
    const struct item *typed = items_find(&versions->source, item);
    const struct item *old = items_find(&versions->old, item);
    bool changed = !old || is_stale(item, keys) || old->size != item->size ||
                   memcmp(old->lines, item->lines, item->size) != 0;
    uint32_t *next_line = &versions->next_line[item->category];
    uint32_t *furthest = &versions->next_line[CATEGORY_OWN];
    if (typed && item->category != CATEGORY_OWN && typed->entry->line < *next_line) {
        data_patch_remove(patcher->patch, typed->entry, true);
        typed = NULL;
        changed = true;
    }
    if (!typed) {
        data_patch_insert(patcher->patch, *next_line > 0 ? *next_line : *furthest, item->lines,
                          changed ? item->size : 0);
        return;
    }
    if (changed) {
        data_patch_replace(patcher->patch, typed->entry, item->lines, item->size);
    }
    *next_line = MAX(*next_line, typed->entry->end_line + 1);
    *furthest = MAX(*furthest, *next_line);
}

static void patch_items(struct source_patcher *patcher, struct versions *versions,
                        struct node_keys keys)
{
    for (size_t i = 0; i < versions->source.count; i++) {
        const struct item *typed = &versions->source.all[i];
        if (versions->next_line[typed->category] == 0) {
            versions->next_line[typed->category] = typed->entry->line;
        }
        if (!items_find(&versions->new, typed) &&
            (items_find(&versions->old, typed) || is_stale(typed, keys))) {
            data_patch_remove(patcher->patch, typed->entry, false);
        }
    }
    for (size_t i = 0; i < versions->new.count; i++) {
        patch_item(patcher, versions, &versions->new.all[i], keys);
    }
}

bool patch_entries(struct source_patcher *patcher, const struct data_entry *node,
                   struct node_keys keys)
{
    if (*keys.stale == '\0' && patcher_writers_agree(patcher)) {
        return true;
    }
    struct versions versions = {.next_line[CATEGORY_OWN] = node->line + 1};
    const bool ok =
        list_written(&versions.old, &patcher->old.out.text, keys, patcher->new->error) &&
        list_written(&versions.new, &patcher->new->out.text, keys, patcher->new->error);
    if (ok) {
        list_children(&versions.source, node, keys);
        patch_items(patcher, &versions, keys);
    }
    items_clear(&versions.source);
    items_clear(&versions.old);
    items_clear(&versions.new);
    return ok;
}

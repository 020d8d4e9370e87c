#include "format/level/notation.h"

#include <string.h>

#include "base/literal.h"
#include "base/memory.h"
#include "base/path.h"
#include "syntax/data/data_value.h"

enum {
    LINE_BUDGET = 100,     /* roughly how many characters a container may take on one line */
    NUMBERS_BUDGET = 1000, /* the same for a list of only numbers, as a line each would be worse */
    DEEPEST_NODE = 48,
};

/* A member with one of these names is quoted. */
static const char own_keys[] = "Item Tag";

bool notation_read_path(const struct data_entry *pair, const char *folder, struct value *out,
                        struct error *error)
{
    char *spelling = NULL;
    if (!data_path(pair, folder, &spelling, error)) {
        return false;
    }
    char *path = path_resolve(folder, spelling);
    *out = *spelling ? value_path(path, spelling) : value_text("");
    free(path);
    free(spelling);
    return true;
}

static bool read_child(const struct data_entry *child, const char *folder, struct value *container,
                       struct error *error)
{
    if (data_is_pair(child, "Tag")) {
        return data_text(child, folder, &container->tag, error);
    }
    const bool item = text_equal_nocase(child->key, "Item");
    if (container->count > 0 && item != (container->type == VALUE_LIST)) {
        return error_at(error, child->line, child->column,
                        "expected either Item lines, for a list, or named members, for a map");
    }
    if (item) {
        return notation_read(child, folder, list_add(container, (struct value){0}), error);
    }
    struct buffer key = {0};
    const bool ok = (data_read_name(child->key, &key, error) ||
                     error_on_line(error, child->line, child->column)) &&
                    notation_read(child, folder,
                                  map_add(container, buffer_text(&key), (struct value){0}), error);
    buffer_clear(&key);
    return ok;
}

bool notation_read(const struct data_entry *entry, const char *folder, struct value *out,
                   struct error *error)
{
    *out = (struct value){0};
    if (!entry->value) {
        *out = value_map();
        bool ok = true;
        for (const struct data_entry *child = data_first(entry); ok && child;
             child = data_next(entry, child)) {
            ok = read_child(child, folder, out, error);
        }
        return ok;
    }
    if (entry->quoted) {
        *out = value_sized_text(entry->value, entry->value_size);
        return true;
    }
    if (text_starts_with(entry->value, "@(")) {
        return notation_read_path(entry, folder, out, error);
    }
    return literal_read(entry->value, folder, out, error) || data_locate_error(entry, error);
}

/* Whether the spelling is not the normal form of its path, as in "./a" or "a//b". */
static bool is_unnormalised(const char *spelling)
{
    while (text_starts_with(spelling, "../")) {
        spelling += strlen("../");
    }
    return strchr(spelling, '\\') || strstr(spelling, "./") || strstr(spelling, "//") ||
           text_ends_with_nocase(spelling, "/");
}

static bool loses_spelling(const struct value *path, const char *spelt)
{
    return path->tag && !text_equal(path->tag, spelt) && is_unnormalised(path->tag);
}

bool notation_write_path(struct data_writer *out, const char *key, const struct value *path,
                         const char *folder)
{
    char *spelt = path_spell(path->bytes, path->tag, folder);
    const bool faithful = *spelt && !loses_spelling(path, spelt);
    if (faithful) {
        data_write_path(out, key, spelt);
    }
    free(spelt);
    return faithful;
}

static void write_path(struct data_writer *out, const char *key, const struct value *path,
                       const char *folder)
{
    char *spelt = path_spell(path->bytes, path->tag, folder);
    const bool tagged = loses_spelling(path, spelt);
    if (!tagged && *spelt && data_marks_path(spelt)) {
        data_write_path(out, key, spelt);
    } else {
        struct buffer *text = data_begin_pair(out, key);
        if (tagged) {
            text_add_quoted(text, path->tag, strlen(path->tag));
            buffer_add_char(text, '(');
        }
        literal_write(path, folder, text);
        buffer_add_text(text, tagged ? ")" : "");
        data_end_pair(out);
    }
    free(spelt);
}

/* Takes the value's rough width from `budget`. A path never fits, so that it gets its @(path). */
static bool fits_on_line(const struct value *value, size_t *budget)
{
    const bool container = value->type == VALUE_LIST || value->type == VALUE_MAP;
    const size_t width = 4 + (container ? 0 : value->count) + (value->tag ? strlen(value->tag) : 0);
    if (value->type == VALUE_PATH || width > *budget) {
        return false;
    }
    *budget -= width;
    for (size_t i = 0; container && i < value->count; i++) {
        const bool list = value->type == VALUE_LIST;
        *budget -= list ? 0 : MIN(*budget, strlen(value->members[i].key) + 4);
        if (!fits_on_line(list ? &value->items[i] : &value->members[i].value, budget)) {
            return false;
        }
    }
    return true;
}

static bool needs_node(const struct value *value)
{
    if ((value->type != VALUE_LIST && value->type != VALUE_MAP) || value->count == 0) {
        return false;
    }
    bool numbers = value->type == VALUE_LIST;
    for (size_t i = 0; numbers && i < value->count; i++) {
        numbers = value_is_number(&value->items[i]);
    }
    size_t budget = numbers ? NUMBERS_BUDGET : LINE_BUDGET;
    return !fits_on_line(value, &budget);
}

static void write_node(struct data_writer *out, const char *key, const struct value *value,
                       const char *folder)
{
    struct buffer name = {0};
    data_open(out, key);
    if (value->tag) {
        data_write_text(out, "Tag", value->tag, false);
    }
    for (size_t i = 0; i < value->count; i++) {
        if (value->type == VALUE_LIST) {
            notation_write(out, "Item", &value->items[i], folder);
            continue;
        }
        const struct member *member = &value->members[i];
        buffer_truncate(&name, 0);
        data_add_name(&name, member->key, text_lists(own_keys, member->key));
        notation_write(out, buffer_text(&name), &member->value, folder);
    }
    data_close(out);
    buffer_clear(&name);
}

void notation_write(struct data_writer *out, const char *key, const struct value *value,
                    const char *folder)
{
    if (value->type == VALUE_PATH) {
        write_path(out, key, value, folder);
    } else if (out->depth < DEEPEST_NODE && needs_node(value)) {
        write_node(out, key, value, folder);
    } else {
        literal_write(value, folder, data_begin_pair(out, key));
        data_end_pair(out);
    }
}

#include "format/ldtk/layout.h"

#include "base/text.h"
#include "syntax/json/json.h"

/* LDtk estimates the length of a container, and spreads a long one over several lines. */
enum {
    LONGEST_UNSPREAD = 85,
    MOST_CHILDREN_MEASURED = 5,
    LENGTH_OF_KEY = 10,
    LENGTH_OF_LIST = 99,
    FEW_NUMBERS = 50,
    NUMBERS_PER_LINE = 35,
};

struct writer {
    struct buffer *out;
    bool minified;
    const char *newline;
    const char *old_text;
    size_t copied; /* how much of the old text has been dealt with */
    size_t indent; /* the tabs that start the line on which that ends */
};

static bool is_number_list(const struct value *value)
{
    return value->type == VALUE_LIST && value->count > 0 && value_is_number(&value->items[0]);
}

static const struct value *child_of(const struct value *container, size_t at)
{
    return container->type == VALUE_MAP ? &container->members[at].value : &container->items[at];
}

static size_t text_length(const struct value *text)
{
    size_t length = 2;
    for (size_t i = 0; i < text->count; i++) {
        const bool continues_character = (text->bytes[i] & 0xC0) == 0x80;
        length += text->bytes[i] == '\n' || text->bytes[i] == '\\' ? 2 : !continues_character;
    }
    return length;
}

static size_t rough_length(const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOL:
        return value->boolean ? 4 : 5;
    case VALUE_REAL:
        return 5;
    case VALUE_TEXT:
        return text_length(value);
    case VALUE_MAP:
        return LENGTH_OF_KEY * value->count;
    case VALUE_LIST:
        if (is_number_list(value) && value->count < FEW_NUMBERS) {
            return value->count;
        }
        return value->count == 0 ? 2 : LENGTH_OF_LIST;
    default:
        return 4;
    }
}

static bool is_long(const struct value *container)
{
    if (container->count > MOST_CHILDREN_MEASURED) {
        return rough_length(container) > LONGEST_UNSPREAD;
    }
    size_t length = 0;
    for (size_t i = 0; i < container->count; i++) {
        length += rough_length(child_of(container, i));
    }
    return length > LONGEST_UNSPREAD;
}

static void start_line(const struct writer *writer, size_t indent)
{
    buffer_add_text(writer->out, writer->newline);
    buffer_add_repeated(writer->out, '\t', indent);
}

static void write_numbers(const struct writer *writer, const struct value *list, size_t indent)
{
    const bool spread = list->count > LONGEST_UNSPREAD;
    buffer_add_char(writer->out, '[');
    for (size_t i = 0; i <= list->count; i++) {
        if (spread && i % NUMBERS_PER_LINE == 0) {
            start_line(writer, indent + 1);
        }
        if (i < list->count) {
            json_write(&list->items[i], JSON_COMPACT, 0, writer->out);
            buffer_add_text(writer->out, i + 1 < list->count ? "," : "");
        }
    }
    if (spread) {
        start_line(writer, indent);
    }
    buffer_add_char(writer->out, ']');
}

static void write_key(const struct writer *writer, const struct member *member)
{
    const struct value key = {VALUE_TEXT, .count = strlen(member->key), .bytes = member->key};
    const bool is_empty_map = member->value.type == VALUE_MAP && member->value.count == 0;
    json_write(&key, JSON_COMPACT, 0, writer->out);
    buffer_add_text(writer->out, is_empty_map ? " : " : ": ");
}

static void write_value(const struct writer *writer, const struct value *value, size_t indent,
                        bool always_spread)
{
    const bool is_map = value->type == VALUE_MAP;
    if (writer->minified || (!is_map && value->type != VALUE_LIST) || value->count == 0) {
        json_write(value, JSON_COMPACT, 0, writer->out);
        return;
    }
    if (is_number_list(value)) {
        write_numbers(writer, value, indent);
        return;
    }
    const bool spread = always_spread || is_long(value);
    const char *gap = is_map || value->count > 1 || value->items[0].type == VALUE_BOOL ? " " : "";
    buffer_add_char(writer->out, is_map ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        buffer_add_text(writer->out, i > 0 ? "," : "");
        if (spread) {
            start_line(writer, indent + 1);
        } else {
            buffer_add_text(writer->out, gap);
        }
        if (is_map) {
            write_key(writer, &value->members[i]);
        }
        write_value(writer, child_of(value, i), indent + spread,
                    is_map && text_equal(value->members[i].key, "__header__"));
    }
    if (spread) {
        start_line(writer, indent);
    } else {
        buffer_add_text(writer->out, gap);
    }
    buffer_add_char(writer->out, is_map ? '}' : ']');
}

/* Whether each child of `old` has a known place in the text, and a counterpart in `value`. */
static bool has_same_outline(const struct json *old, const struct value *value)
{
    const bool both_maps = json_is_object(old) && value->type == VALUE_MAP;
    if ((!both_maps && !(json_is_list(old) && value->type == VALUE_LIST)) ||
        json_count(old) != value->count) {
        return false;
    }
    const struct json *child = json_first(old);
    for (size_t i = 0; child; child = json_after(child), i++) {
        if (both_maps ? !text_equal(json_key(child), value->members[i].key)
                      : !json_is_object(child)) {
            return false;
        }
    }
    return true;
}

/* Copies the old text up to `end`, and notes the indent of any line that starts there. */
static void copy_old_text(struct writer *writer, size_t end)
{
    const char *text = writer->old_text;
    size_t line = end;
    while (line > writer->copied && text[line - 1] != '\n') {
        line--;
    }
    if (line > writer->copied) {
        writer->indent = strspn(text + line, "\t");
    }
    buffer_add(writer->out, text + writer->copied, end - writer->copied);
}

/* A long list is compared item by item, so that no copy of it is made. */
static bool is_unchanged(const struct json *old, const struct value *value)
{
    if (json_is_list(old) && value->type == VALUE_LIST) {
        const struct json *child = json_first(old);
        size_t same = 0;
        while (child && same < value->count && is_unchanged(child, &value->items[same])) {
            child = json_after(child);
            same++;
        }
        return !child && same == value->count;
    }
    struct value was = json_to_value(old);
    const bool same = value_identical(&was, value);
    value_clear(&was);
    return same;
}

static void write_changes(struct writer *writer, const struct json *old, const struct value *value)
{
    if (has_same_outline(old, value)) {
        size_t at = 0;
        for (const struct json *child = json_first(old); child; child = json_after(child)) {
            write_changes(writer, child, child_of(value, at++));
        }
        return;
    }
    if (!is_unchanged(old, value)) {
        const struct json_span span = json_span(old);
        copy_old_text(writer, span.start);
        write_value(writer, value, writer->indent, span.start == 0);
        writer->copied = span.end;
    }
}

void ldtk_layout_write(const struct value *root, const struct json *old,
                       const struct buffer *old_text, bool minified, struct buffer *out)
{
    const char *text = buffer_text(old_text);
    struct writer writer = {out, minified, strstr(text, "\r\n") ? "\r\n" : "\n", text};
    if (old) {
        write_changes(&writer, old, root);
        buffer_add(out, text + writer.copied, old_text->size - writer.copied);
    } else {
        write_value(&writer, root, 0, true);
    }
}

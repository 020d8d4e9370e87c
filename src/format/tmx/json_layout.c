#include "format/tmx/json_layout.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "syntax/json/json.h"

enum {
    INDENT = 4,
    LAST_ASCII = 0x7F,
    FIRST_PAIRED = 0x10000, /* characters from here on are two UTF-16 surrogates */
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_VALUES = 0x400,
};

static void write_character(uint32_t character, struct buffer *out)
{
    static const char special[] = "\"\\/\b\f\n\r\t";
    static const char letters[] = "\"\\/bfnrt";
    const bool is_ascii = character <= LAST_ASCII;
    const char *found = is_ascii && character ? strchr(special, (int)character) : NULL;
    if (found) {
        buffer_printf(out, "\\%c", letters[found - special]);
    } else if (is_ascii && character >= ' ') {
        buffer_add_char(out, (char)character);
    } else if (character < FIRST_PAIRED) {
        buffer_printf(out, "\\u%04" PRIx32, character);
    } else {
        write_character(HIGH_SURROGATE + (character - FIRST_PAIRED) / SURROGATE_VALUES, out);
        write_character(LOW_SURROGATE + (character - FIRST_PAIRED) % SURROGATE_VALUES, out);
    }
}

/* The text has been through an XML or JSON parser, so it is valid UTF-8. */
static void write_string(const char *bytes, size_t size, struct buffer *out)
{
    buffer_add_char(out, '"');
    for (const char *end = bytes + size; bytes < end;) {
        write_character(utf8_next(&bytes, end), out);
    }
    buffer_add_char(out, '"');
}

static void start_line(const struct tiled_layout *layout, size_t spaces, struct buffer *out)
{
    if (!layout->compact) {
        buffer_add_char(out, '\n');
        buffer_add_repeated(out, ' ', spaces);
    }
}

/* Comes between two items of a list, of which `count` have been written. */
static void separate_items(const struct tiled_layout *layout, size_t count, size_t depth,
                           struct buffer *out)
{
    buffer_add_char(out, ',');
    if (layout->row_length > 0 && count % layout->row_length == 0) {
        start_line(layout, depth * INDENT, out);
    } else if (!layout->compact) {
        buffer_add_char(out, ' ');
    }
}

static void write_list(const struct tiled_layout *layout, struct value *list, size_t depth,
                       struct buffer *out)
{
    buffer_add_char(out, '[');
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0) {
            separate_items(layout, i, depth, out);
        }
        tiled_layout_write(layout, &list->items[i], depth + 1, out);
    }
    buffer_add_char(out, ']');
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct member *)a)->key, ((const struct member *)b)->key);
}

static void write_map(const struct tiled_layout *layout, struct value *map, size_t depth,
                      struct buffer *out)
{
    const size_t indent = depth * INDENT;
    if (depth > 0) {
        start_line(layout, indent, out);
    }
    buffer_add_char(out, '{');
    if (map->count == 0) {
        start_line(layout, 0, out);
    } else {
        qsort(map->members, map->count, sizeof *map->members, compare_keys);
        map_reindex(map);
    }
    for (size_t i = 0; i < map->count; i++) {
        struct member *member = &map->members[i];
        buffer_add_text(out, i > 0 ? "," : "");
        if (i > 0 || depth > 0) {
            start_line(layout, indent + 1, out);
        } else if (!layout->compact) {
            buffer_add_char(out, ' ');
        }
        write_string(member->key, strlen(member->key), out);
        buffer_add_char(out, ':');
        tiled_layout_write(layout, &member->value, depth + 1, out);
    }
    start_line(layout, indent, out);
    buffer_add_char(out, '}');
}

void tiled_layout_write(const struct tiled_layout *layout, struct value *value, size_t depth,
                        struct buffer *out)
{
    switch (value->type) {
    case VALUE_LIST:
        write_list(layout, value, depth, out);
        break;
    case VALUE_MAP:
        write_map(layout, value, depth, out);
        break;
    case VALUE_TEXT:
        write_string(value->bytes, value->count, out);
        break;
    case VALUE_BYTES:
        buffer_add(out, value->bytes, value->count);
        break;
    default:
        json_write(value, JSON_COMPACT, 0, out);
    }
}

/* Copies up to `most` gids, with ", " or "," between them. Returns where it stopped. */
static const char *copy_row(const char *at, const char *end, size_t most, bool compact,
                            struct buffer *out)
{
    enum { LONGEST_GID = sizeof "4294967295, " };
    const size_t left = (size_t)(end - at);
    char *to = buffer_extend(out, most < left / LONGEST_GID ? most * LONGEST_GID : 2 * left);
    for (; at < end; at++) {
        if (ascii_is_digit(*at)) {
            *to++ = *at;
        } else if (*at == ',') {
            if (--most == 0) {
                break;
            }
            *to++ = ',';
            *to = ' ';
            to += !compact;
        }
    }
    buffer_truncate(out, (size_t)(to - out->bytes));
    return at;
}

void tiled_layout_write_gids(const struct tiled_layout *layout, const struct buffer *csv,
                             size_t depth, struct buffer *out)
{
    const size_t row_length = layout->row_length > 0 ? layout->row_length : SIZE_MAX;
    const char *at = buffer_text(csv);
    const char *end = at + csv->size;
    buffer_add_char(out, '[');
    while ((at = copy_row(at, end, row_length, layout->compact, out)) < end) {
        separate_items(layout, row_length, depth, out);
        at++;
    }
    buffer_add_char(out, ']');
}

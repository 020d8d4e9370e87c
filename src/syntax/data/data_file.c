#include "syntax/data/data_file.h"

#include <string.h>
#include <strings.h>

#include "base/ascii.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "syntax/data/lines.h"

struct parser {
    struct data_file *file;
    struct line line;
    size_t open[LIMIT_NESTING + 1]; /* indices of the nodes not yet closed */
    size_t depth;
    struct error *error;
};

/* Ends a string within the file's own text, and returns it writable. */
static char *terminate_in_place(struct parser *parser, const char *start, size_t size)
{
    char *text = parser->file->text.bytes + (start - parser->file->text.bytes);
    text[size] = '\0';
    return text;
}

static struct data_entry *add_entry(struct parser *parser)
{
    struct data_entry *entry = ARRAY_PUSH(parser->file->entries, parser->file->count);
    entry->line = parser->line.number;
    entry->end_line = parser->line.number;
    entry->column = line_column(&parser->line, parser->line.text);
    return entry;
}

static bool fail_at(const struct parser *parser, const char *at, const char *problem)
{
    return error_at(parser->error, parser->line.number, line_column(&parser->line, at), "%s",
                    problem);
}

static bool open_node(struct parser *parser)
{
    const struct line *line = &parser->line;
    const char *name = blanks_skip(line->text + 1);
    const char *end = line->text + line->size;
    if (name >= end) {
        return fail_at(parser, end, "expected the node's name after '{'");
    }
    const char *stray = name + strcspn(name, "{}=\r\n");
    if (stray < end) {
        return fail_at(parser, stray, "expected the end of the line; '{Name' stands alone");
    }
    if (parser->depth == LIMIT_NESTING) {
        return error_at(parser->error, line->number, line_column(line, line->text),
                        "nested past the limit of %d levels", LIMIT_NESTING);
    }
    parser->open[++parser->depth] = parser->file->count;
    struct data_entry *node = add_entry(parser);
    node->key = terminate_in_place(parser, name, (size_t)(end - name));
    return true;
}

static void end_node(struct parser *parser, size_t index)
{
    struct data_entry *node = &parser->file->entries[index];
    node->end_line = parser->line.number;
    node->descendants = (uint32_t)(parser->file->count - index - 1);
}

static bool close_node(struct parser *parser)
{
    const struct line *line = &parser->line;
    if (line->size > 1) {
        return fail_at(parser, blanks_skip(line->text + 1),
                       "expected the end of the line; '}' stands alone");
    }
    if (parser->depth == 0) {
        return fail_at(parser, line->text, "this '}' closes nothing");
    }
    end_node(parser, parser->open[parser->depth--]);
    return true;
}

/* Decodes in place if the whole value is one quoted string; no escape is longer once decoded. */
static bool unquote(struct data_entry *pair, char *value, struct error *error)
{
    if (pair->value_size < 2 || value[0] != '"' || value[pair->value_size - 1] != '"') {
        return true;
    }
    struct buffer decoded = {0};
    const char *at = value;
    const bool ok = text_read_quoted(&at, &decoded, error) || data_locate_error(pair, error);
    if (ok && *at == '\0') {
        pair->quoted = true;
        pair->value_size = (uint32_t)decoded.size;
        memcpy(value, buffer_text(&decoded), decoded.size + 1);
    }
    buffer_clear(&decoded);
    return ok;
}

static bool read_pair(struct parser *parser)
{
    const struct line *line = &parser->line;
    const char *equals = memchr(line->text, '=', line->size);
    if (!equals || equals == line->text) {
        return fail_at(parser, line->text, "expected Key=Value, '{Name' or '}'");
    }
    const char *end = line->text + line->size;
    const char *value = MIN(blanks_skip(equals + 1), end);
    struct data_entry *pair = add_entry(parser);
    pair->value_column = line_column(line, value);
    pair->padding = (uint32_t)utf8_length(equals + 1, (size_t)(value - equals - 1));
    pair->value_size = (uint32_t)(end - value);
    pair->key = terminate_in_place(parser, line->text,
                                   blanks_trim(line->text, (size_t)(equals - line->text)));
    char *text = terminate_in_place(parser, value, pair->value_size);
    pair->value = text;
    return unquote(pair, text, parser->error);
}

static bool read_line(struct parser *parser)
{
    if (line_is_blank_or_comment(&parser->line)) {
        return true;
    }
    if (parser->file->count > LIMIT_DATA_ENTRIES) {
        return error_at(parser->error, parser->line.number, 1,
                        "more than the limit of %zu Mi lines", LIMIT_DATA_ENTRIES / MEBI);
    }
    if (*parser->line.text == '{') {
        return open_node(parser);
    }
    return *parser->line.text == '}' ? close_node(parser) : read_pair(parser);
}

bool data_file_read(struct data_file *file, const char *bytes, size_t size, struct error *error)
{
    *file = (struct data_file){0};
    buffer_add(&file->text, bytes, size);
    if (!encoding_decode(&file->text, error)) {
        return false;
    }
    struct parser parser = {.file = file, .line.next = buffer_text(&file->text), .error = error};
    *ARRAY_PUSH(file->entries, file->count) =
        (struct data_entry){.key = "", .line = 1, .column = 1};
    while (line_next(&parser.line)) {
        if (!read_line(&parser)) {
            return false;
        }
    }
    if (parser.depth > 0) {
        const struct data_entry *node = &file->entries[parser.open[parser.depth]];
        return error_at(error, node->line, node->column,
                        "{%s is never closed; expected '}' before the end of the file", node->key);
    }
    end_node(&parser, 0);
    return true;
}

void data_file_clear(struct data_file *file)
{
    buffer_clear(&file->text);
    free(file->entries);
    *file = (struct data_file){0};
}

const struct data_entry *data_first(const struct data_entry *node)
{
    return node->descendants > 0 ? node + 1 : NULL;
}

const struct data_entry *data_next(const struct data_entry *node, const struct data_entry *child)
{
    const struct data_entry *next = child + child->descendants + 1;
    return next <= node + node->descendants ? next : NULL;
}

/* Most keys that a search meets differ in their first letter, which saves comparing them whole. */
static bool same_first_letter(const struct data_entry *entry, const char *name)
{
    return ascii_lower(*entry->key) == ascii_lower(*name);
}

const struct data_entry *data_find(const struct data_entry *node, const char *key)
{
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        if (data_is_pair(child, key)) {
            return child;
        }
    }
    return NULL;
}

const struct data_entry *data_find_node(const struct data_entry *node, const char *name)
{
    const struct data_entry *child = data_first(node);
    while (child && !data_is_node(child, name)) {
        child = data_next(node, child);
    }
    return child;
}

bool data_is_pair(const struct data_entry *entry, const char *key)
{
    return entry->value && same_first_letter(entry, key) && text_equal_nocase(entry->key, key);
}

bool data_is_node(const struct data_entry *entry, const char *name)
{
    return !entry->value && same_first_letter(entry, name) && text_equal_nocase(entry->key, name);
}

bool data_starts_with_path(const struct data_entry *pair)
{
    return !pair->quoted && strncasecmp(pair->value, DATA_PATH, strlen(DATA_PATH)) == 0;
}

const char *data_after_prefix(const struct data_entry *entry, const char *prefix)
{
    if (!same_first_letter(entry, prefix)) {
        return NULL;
    }
    const size_t length = strlen(prefix);
    return strncasecmp(entry->key, prefix, length) == 0 ? entry->key + length : NULL;
}

uint32_t data_column(const struct data_entry *pair, const char *at)
{
    return pair->value_column + pair->quoted +
           (uint32_t)utf8_length(pair->value, (size_t)(at - pair->value));
}

bool data_expand(const struct data_entry *pair, const char *folder, struct buffer *out,
                 struct error *error)
{
    const char *at = pair->value;
    const char *variable = pair->quoted ? NULL : strstr(at, "@(");
    for (; variable; variable = strstr(at, "@(")) {
        const size_t length = strcspn(variable, ")");
        char *name = memory_copy(variable, length + (variable[length] != '\0'));
        const bool known = text_equal_nocase(name, DATA_PATH);
        if (!known) {
            error_at(error, pair->line, data_column(pair, variable),
                     "unknown variable %s; expected @(path), or quotes around the value", name);
        }
        free(name);
        if (!known) {
            return false;
        }
        buffer_add(out, at, (size_t)(variable - at));
        buffer_printf(out, "%s/", folder);
        at = variable + length + 1;
    }
    buffer_add(out, at, pair->value_size - (size_t)(at - pair->value));
    return true;
}

bool data_locate_error(const struct data_entry *pair, struct error *error)
{
    return error_on_line(error, pair->line, pair->value_column);
}

bool data_fail_unknown(const struct data_entry *node, const struct data_entry *entry,
                       const struct texts *known, struct error *error)
{
    char *typed = text_format("%s%s", entry->value ? "" : "{", entry->key);
    struct suggestion nearest = suggestion_for(typed);
    struct buffer list = {0};
    for (size_t i = 0; i < known->count; i++) {
        suggestion_offer(&nearest, known->items[i]);
        buffer_printf(&list, "%s%s", i > 0 ? ", " : "; expected ", known->items[i]);
    }
    error_at(error, entry->line, entry->column, "unknown %s '%s'%s%s%s",
             entry->value ? "key" : "node", typed, *node->key ? " in {" : "", node->key,
             *nearest.hint ? nearest.hint : buffer_text(&list));
    buffer_clear(&list);
    free(typed);
    return false;
}

void data_list_words(const char *words, const char *prefix, struct texts *out)
{
    while (*words) {
        const size_t length = strcspn(words, " ");
        *ARRAY_PUSH(out->items, out->count) = text_format("%s%.*s", prefix, (int)length, words);
        words += length + strspn(words + length, " ");
    }
}

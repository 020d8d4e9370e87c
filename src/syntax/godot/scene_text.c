#include "syntax/godot/scene_text.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "syntax/godot/scene_value.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { MOST_ENTRIES_UNINDEXED = 32 };

struct parser {
    const char *text;
    const char *at;
    const char *counted; /* how far `line` is up to date */
    uint32_t line;
    size_t entry_count;
    struct error *error;
};

static bool fail(const struct parser *parser, const char *cause)
{
    error_set(parser->error, "%s", cause);
    error_add_position(parser->error, parser->text, parser->at);
    return false;
}

static uint32_t current_line(struct parser *parser)
{
    for (; parser->counted < parser->at; parser->counted++) {
        parser->line += *parser->counted == '\n';
    }
    return parser->line;
}

static char *copy_since(const struct parser *parser, const char *start)
{
    return memory_copy(start, (size_t)(parser->at - start));
}

static const char *skip_space_and_comments(const char *at)
{
    at += strspn(at, " \t\r\n");
    while (*at == ';') {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\r\n");
    }
    return at;
}

static bool skip_string(struct parser *parser)
{
    const char *end = scene_string_end(parser->at);
    if (!end) {
        return fail(parser, "this string has no closing quote");
    }
    parser->at = end;
    return true;
}

/* Steps from an opening bracket to just past its partner. */
static bool skip_brackets(struct parser *parser)
{
    const char *open[LIMIT_NESTING];
    size_t depth = 0;
    do {
        const char next = *parser->at;
        if (next == '"') {
            if (!skip_string(parser)) {
                return false;
            }
        } else if (next == ';') {
            parser->at = skip_space_and_comments(parser->at);
        } else if (next == '(' || next == '[' || next == '{') {
            if (depth == LIMIT_NESTING) {
                return fail(parser, "brackets are nested too deeply");
            }
            open[depth++] = parser->at++;
        } else if (depth > 0 && next == *open[depth - 1] + (next == ')' ? 1 : 2)) {
            depth--; /* in ASCII, a closing bracket is one or two after its partner */
            parser->at++;
        } else {
            parser->at = depth > 0 ? open[depth - 1] : parser->at;
            return fail(parser, "this bracket is not closed");
        }
        parser->at += depth > 0 ? strcspn(parser->at, "\";()[]{}") : 0;
    } while (depth > 0);
    return true;
}

/* A value is a string, a number, a constant, or brackets with perhaps a name before them. */
static bool skip_value(struct parser *parser)
{
    const char *start = parser->at;
    parser->at += *start == '&' || *start == '^' || *start == '@';
    if (*parser->at == '"') {
        return skip_string(parser);
    }
    parser->at = start + strspn(start, WORD "+-.#");
    const size_t gap = parser->at > start ? strspn(parser->at, " \t") : 0;
    parser->at += parser->at[gap] == '(' ? gap : 0;
    const char *word_end = parser->at;
    while (*parser->at && strchr("([{", *parser->at)) {
        if (!skip_brackets(parser)) {
            return false;
        }
    }
    if (parser->at == word_end && !scene_is_bare_value(start, (size_t)(word_end - start))) {
        parser->at = start;
        return fail(parser, "expected a value, such as 1.5, true, \"text\" or Vector2(1, 2)");
    }
    return true;
}

static bool skip_rest_of_line(struct parser *parser)
{
    parser->at += strspn(parser->at, " \t");
    if (*parser->at == ';') {
        parser->at += strcspn(parser->at, "\r\n");
    }
    return !*parser->at || *parser->at == '\r' || *parser->at == '\n' ||
           fail(parser, "expected the end of the line");
}

static uint64_t hash_key(const char *key)
{
    return hash_bytes(0, key, strlen(key));
}

/* Brings the index up to date after the entries from `first` on have been added or moved. */
static void index_entries(struct scene_entries *entries, size_t first)
{
    if (entries->index.count == 0 && entries->count <= MOST_ENTRIES_UNINDEXED) {
        return;
    }
    for (size_t i = entries->index.count > 0 ? first : 0; i < entries->count; i++) {
        table_set(&entries->index, hash_key(entries->items[i].key), (uint32_t)i + 1);
    }
}

/* `start` is where the text that belongs to the entry begins. */
static bool read_entry(struct parser *parser, const char *start, struct scene_entries *entries)
{
    if (++parser->entry_count > LIMIT_SCENE_ENTRIES) {
        return fail(parser, "the file passes the limit of 4 Mi sections and entries");
    }
    struct scene_entry *entry = ARRAY_PUSH(entries->items, entries->count);
    const char *key = parser->at;
    entry->line = current_line(parser);
    if (*key != '"') {
        parser->at += strcspn(key, "= \t\r\n\"[]");
        entry->key = copy_since(parser, key);
    } else if (skip_string(parser)) {
        entry->key = scene_string(key);
    } else {
        return false;
    }
    parser->at += strspn(parser->at, " \t");
    if (*parser->at != '=' || parser->at == key) {
        return fail(parser, "expected a name and '='");
    }
    parser->at += 1 + strspn(parser->at + 1, " \t");
    entry->before = copy_since(parser, start);
    const char *value = parser->at;
    if (!skip_value(parser)) {
        return false;
    }
    entry->value = copy_since(parser, value);
    index_entries(entries, entries->count - 1);
    return true;
}

static bool read_header(struct parser *parser, struct scene_section *section)
{
    const char *tag = ++parser->at;
    section->line = current_line(parser);
    parser->at += strspn(tag, WORD);
    section->tag = copy_since(parser, tag);
    for (;;) {
        const char *start = parser->at;
        parser->at += strspn(start, " \t\r\n");
        if (*parser->at == ']') {
            parser->at++;
            const bool ok = skip_rest_of_line(parser);
            section->after = copy_since(parser, start);
            return ok;
        }
        if (!*parser->at || *parser->at == '[') {
            parser->at = start;
            return fail(parser, "this header has no closing ']'");
        }
        if (!read_entry(parser, start, &section->attributes)) {
            return false;
        }
    }
}

static bool read_line(struct parser *parser, const char *start, struct scene_entries *entries)
{
    if (!read_entry(parser, start, entries)) {
        return false;
    }
    const char *end = parser->at;
    const bool ok = skip_rest_of_line(parser);
    entries->items[entries->count - 1].after = parser->at > end ? copy_since(parser, end) : NULL;
    return ok;
}

static const char *skip_byte_order_mark(const char *bytes)
{
    return text_starts_with(bytes, BYTE_ORDER_MARK) ? bytes + strlen(BYTE_ORDER_MARK) : bytes;
}

bool scene_text_probe(const char *bytes, size_t size)
{
    return size > 0 &&
           text_starts_with(skip_space_and_comments(skip_byte_order_mark(bytes)), "[gd_scene");
}

bool scene_text_read(const char *bytes, size_t size, struct scene_text *out, struct error *error)
{
    struct parser parser = {bytes, bytes, bytes, .line = 1, .error = error};
    *out = (struct scene_text){0};
    if (skip_byte_order_mark(bytes) != bytes) {
        return fail(&parser, "the file starts with a byte-order mark, which Godot does not accept");
    }
    if (strlen(bytes) != size) {
        parser.at += strlen(bytes);
        return fail(&parser, "there is a NUL byte; Godot's text files are UTF-8");
    }
    const char *line_end = bytes[strcspn(bytes, "\r\n")] == '\r' ? "\r\n" : "\n";
    struct scene_section *section = NULL;
    for (bool ok = true; ok;) {
        const char *start = parser.at;
        parser.at = skip_space_and_comments(start);
        if (*parser.at == '[' && ++parser.entry_count <= LIMIT_SCENE_ENTRIES) {
            struct scene_section **slot = section ? &section->next : &out->first;
            *slot = memory_new(1, sizeof *section);
            (*slot)->previous = section;
            section = *slot;
            section->before = copy_since(&parser, start);
            section->line_end = line_end;
            ok = read_header(&parser, section);
        } else if (!section) {
            return fail(&parser, "expected a header, such as [gd_scene format=3]");
        } else if (*parser.at) {
            ok = read_line(&parser, start, &section->entries);
        } else {
            out->after = text_copy(start);
            return true;
        }
    }
    return false;
}

bool scene_text_is_value(const char *text)
{
    struct error ignored;
    struct parser parser = {text, text, text, .error = &ignored};
    return skip_value(&parser) && !*parser.at;
}

static void write_entries(const struct scene_entries *entries, struct buffer *out)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct scene_entry *entry = &entries->items[i];
        buffer_add_text(out, entry->before);
        buffer_add_text(out, entry->value);
        buffer_add_text(out, entry->after ? entry->after : "");
    }
}

void scene_text_write(const struct scene_text *text, struct buffer *out)
{
    const char *written_tag = NULL;
    for (const struct scene_section *section = text->first; section; section = section->next) {
        if (!section->removed) {
            /* A run keeps its blank line when its first section is removed. */
            if (section->previous && section->previous->removed &&
                !text_equal(section->tag, written_tag) &&
                text_equal(section->before, section->line_end)) {
                buffer_add_text(out, section->line_end);
            }
            written_tag = section->tag;
            buffer_printf(out, "%s[%s", section->before, section->tag);
            write_entries(&section->attributes, out);
            buffer_add_text(out, section->after);
            write_entries(&section->entries, out);
        }
    }
    buffer_add_text(out, text->after);
}

static void entry_clear(struct scene_entry *entry)
{
    free(entry->key);
    free(entry->value);
    free(entry->before);
    free(entry->after);
}

static void entries_clear(struct scene_entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        entry_clear(&entries->items[i]);
    }
    free(entries->items);
    table_clear(&entries->index);
}

void scene_text_clear(struct scene_text *text)
{
    while (text->first) {
        struct scene_section *section = text->first;
        text->first = section->next;
        entries_clear(&section->attributes);
        entries_clear(&section->entries);
        free(section->tag);
        free(section->before);
        free(section->after);
        free(section);
    }
    free(text->after);
    text->after = NULL;
}

static void join(struct scene_section *previous, struct scene_section *next)
{
    previous->next = next;
    if (next) {
        next->previous = previous;
    }
}

void sections_move(struct scene_section *first, struct scene_section *last,
                   struct scene_section *previous)
{
    join(first->previous, last->next);
    join(last, previous->next);
    join(previous, first);
}

struct scene_section *section_insert(struct scene_section *previous, const char *tag)
{
    /* Godot leaves a blank line between sections, except in a run of those that have no entries. */
    const bool joins_run =
        text_equal(previous->tag, tag) && text_lists("ext_resource connection editable", tag);
    struct scene_section *section = memory_new(1, sizeof *section);
    section->tag = text_copy(tag);
    section->line_end = previous->line_end;
    section->before = text_format("%s%s", section->line_end, joins_run ? "" : section->line_end);
    section->after = text_copy("]");
    join(section, previous->next);
    join(previous, section);
    return section;
}

/* Of two entries with one key, Godot uses the later. */
static struct scene_entry *find(const struct scene_entries *entries, const char *key)
{
    const size_t end =
        entries->index.count > 0 ? table_get(&entries->index, hash_key(key)) : entries->count;
    for (size_t i = end; i > 0; i--) {
        if (text_equal(entries->items[i - 1].key, key)) {
            return &entries->items[i - 1];
        }
    }
    return NULL;
}

const struct scene_entry *section_entry(const struct scene_section *section, const char *key)
{
    return section ? find(&section->entries, key) : NULL;
}

const char *section_value(const struct scene_section *section, const char *key)
{
    const struct scene_entry *entry = section_entry(section, key);
    return entry ? entry->value : NULL;
}

const char *section_attribute(const struct scene_section *section, const char *key)
{
    const struct scene_entry *entry = section ? find(&section->attributes, key) : NULL;
    return entry ? entry->value : NULL;
}

/* A new entry is put at `position`, and spelt as `lead`, the key, `sign` and the value. */
static void set(struct scene_entries *entries, const char *key, const char *value, size_t position,
                const char *lead, const char *sign)
{
    struct scene_entry *entry = find(entries, key);
    if (!value) {
        for (; entry; entry = find(entries, key)) {
            const size_t later = --entries->count - (size_t)(entry - entries->items);
            entry_clear(entry);
            memmove(entry, entry + 1, later * sizeof *entry);
            table_clear(&entries->index);
        }
    } else if (entry) {
        text_replace(&entry->value, value);
    } else {
        const bool is_plain = *key && !key[strspn(key, WORD "/:-.")];
        char *spelling = is_plain ? text_copy(key) : scene_quote(key);
        (void)ARRAY_PUSH(entries->items, entries->count);
        entry = &entries->items[position];
        memmove(entry + 1, entry, (entries->count - 1 - position) * sizeof *entry);
        *entry = (struct scene_entry){text_copy(key), text_copy(value),
                                      .before = text_format("%s%s%s", lead, spelling, sign)};
        free(spelling);
        index_entries(entries, position);
    }
}

void section_set_value(struct scene_section *section, const char *key, const char *value)
{
    set(&section->entries, key, value, section->entries.count, section->line_end, " = ");
}

void section_set_first_value(struct scene_section *section, const char *key, const char *value)
{
    set(&section->entries, key, value, 0, section->line_end, " = ");
}

void section_set_attribute(struct scene_section *section, const char *key, const char *value)
{
    set(&section->attributes, key, value, section->attributes.count, " ", "=");
}

#include "syntax/xml/xml_write.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/xml/xml_read.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool is_character(uint32_t character)
{
    if (character < ' ') {
        return character == '\t' || character == '\n' || character == '\r';
    }
    return character != 0xFFFE && character != 0xFFFF && character != UTF8_INVALID;
}

bool xml_can_hold(const char *bytes, size_t size)
{
    for (const char *at = bytes; at < bytes + size;) {
        if (!is_character(utf8_next(&at, bytes + size))) {
            return false;
        }
    }
    return true;
}

static const char *escape_for(uint32_t character, bool in_attribute)
{
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\r':
        return "&#13;";
    case '\n':
        return in_attribute ? "&#10;" : NULL;
    case '\t':
        return in_attribute ? "&#9;" : NULL;
    default:
        return NULL;
    }
}

static void add_escaped(struct xml_writer *writer, const char *bytes, size_t size,
                        bool in_attribute)
{
    const char *end = bytes + size;
    const char *unwritten = bytes;
    for (const char *at = bytes; at < end;) {
        const char *start = at;
        const uint32_t character = utf8_next(&at, end);
        const char *escape = escape_for(character, in_attribute);
        if (!escape && is_character(character)) {
            continue;
        }
        buffer_add(writer->out, unwritten, (size_t)(start - unwritten));
        unwritten = at;
        if (escape) {
            buffer_add_text(writer->out, escape);
        } else {
            utf8_add(writer->out, REPLACEMENT_CHARACTER);
            writer->damaged = true;
        }
    }
    buffer_add(writer->out, unwritten, (size_t)(end - unwritten));
}

/* Checks by parsing, for syntax whose rules are too intricate to repeat here. Clears `bytes`. */
static bool reads_back_as_node(struct buffer *bytes, const struct value *node)
{
    struct value document;
    struct error ignored;
    const bool same = xml_read(bytes, &(struct xml_handler){0}, &document, &ignored) &&
                      value_equal(&document.items[XML_FIRST_CHILD], node);
    value_clear(&document);
    buffer_clear(bytes);
    return same;
}

static bool is_name(const char *name)
{
    const char *at = name;
    while (*at >= 'a' && *at <= 'z') {
        at++;
    }
    if (*at == '\0') {
        return at > name;
    }
    struct buffer bytes = {0};
    struct value element = xml_element(name);
    buffer_printf(&bytes, "<%s/>", name);
    const bool valid = reads_back_as_node(&bytes, &element);
    value_clear(&element);
    return valid;
}

static void add_attribute(struct xml_writer *writer, const char *name, const struct value *value)
{
    buffer_add_char(writer->out, ' ');
    buffer_add_text(writer->out, name);
    buffer_add_text(writer->out, "=\"");
    if (value->type == VALUE_PATH) {
        char *spelling = path_spell(value->bytes, value->tag, writer->folder);
        add_escaped(writer, spelling, strlen(spelling), true);
        free(spelling);
    } else {
        add_escaped(writer, value->bytes, value->count, true);
    }
    buffer_add_char(writer->out, '"');
}

static void finish_tag(struct xml_writer *writer)
{
    if (writer->in_tag) {
        buffer_add_char(writer->out, '>');
    }
    writer->in_tag = false;
}

/* No line break or indentation inside text, where it would become part of the text. */
static void start_line(struct xml_writer *writer)
{
    finish_tag(writer);
    if (writer->text_depth == 0) {
        buffer_add_char(writer->out, '\n');
        buffer_add_repeated(writer->out, ' ', writer->depth);
    }
}

struct xml_writer xml_write_start(struct buffer *out, const char *folder)
{
    buffer_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    return (struct xml_writer){.out = out, .folder = folder};
}

void xml_write_begin(struct xml_writer *writer, const char *name, const struct value *attributes)
{
    start_line(writer);
    buffer_add_char(writer->out, '<');
    buffer_add_text(writer->out, name);
    for (size_t i = 0; i < attributes->count; i++) {
        const struct member *attribute = &attributes->members[i];
        if (i < XML_MOST_ATTRIBUTES && map_position(attributes, attribute->key) == i &&
            is_name(attribute->key) && value_as_text(&attribute->value, NULL)) {
            add_attribute(writer, attribute->key, &attribute->value);
        } else {
            writer->damaged = true;
        }
    }
    writer->in_tag = true;
    writer->depth++;
}

void xml_write_end(struct xml_writer *writer, const char *name)
{
    writer->depth--;
    if (writer->in_tag) {
        buffer_add_text(writer->out, "/>");
        writer->in_tag = false;
    } else {
        start_line(writer);
        buffer_add_text(writer->out, "</");
        buffer_add_text(writer->out, name);
        buffer_add_char(writer->out, '>');
    }
    if (writer->text_depth > writer->depth) {
        writer->text_depth = 0;
    }
}

struct buffer *xml_write_raw(struct xml_writer *writer)
{
    finish_tag(writer);
    if (writer->text_depth == 0) {
        writer->text_depth = writer->depth;
    }
    return writer->out;
}

static bool write_element(struct xml_writer *writer, const struct value *element)
{
    const char *name = xml_name(element);
    if (writer->depth >= LIMIT_NESTING || !is_name(name)) {
        return false;
    }
    xml_write_begin(writer, name, xml_attributes(element));
    if (*xml_text(element)) {
        xml_write_raw(writer);
    }
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        xml_write_node(writer, &element->items[i]);
    }
    xml_write_end(writer, name);
    return true;
}

/* A comment or a processing instruction. */
static bool write_comment_or_instruction(struct xml_writer *writer, const struct value *node)
{
    const char *sort = value_as_text(value_get_nested(node, "0"), "");
    const char *text = value_as_text(value_get_nested(node, "1"), "");
    char *markup = text_format("<%s%s%s>", sort, text, text_equal(sort, XML_COMMENT) ? "--" : "?");
    struct buffer trial = {0};
    buffer_printf(&trial, "%s<a/>", markup);
    const bool valid = reads_back_as_node(&trial, node);
    if (valid) {
        start_line(writer);
        buffer_add_text(writer->out, markup);
    }
    free(markup);
    return valid;
}

void xml_write_node(struct xml_writer *writer, const struct value *node)
{
    if (node->type == VALUE_TEXT && writer->depth > 0) {
        xml_write_raw(writer);
        add_escaped(writer, node->bytes, node->count, false);
    } else if (!(xml_name(node) ? write_element(writer, node)
                                : write_comment_or_instruction(writer, node))) {
        writer->damaged = true;
    }
}

#include "syntax/xml/xml_read.h"

#include <expat.h>
#include <string.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

/* The most nodes in the tree at one time. A node takes far more memory than the few bytes that can
 * spell it. */
#define MOST_NODES (2 * MEBI)

/* Lines of streamed text that are at least this long bypass expat. */
enum { LONG_LINE = 128 };

/* Enough of a document to hold its XML declaration. */
enum { DECLARATION_BYTES = 128 };

struct depth {
    struct xml_open open;
    size_t earlier_nodes;
    bool has_markup; /* any child but text */
    bool has_text;   /* any text that is not blank */
};

struct parse {
    XML_Parser parser;
    const struct xml_handler *handler;
    struct depth stack[LIMIT_NESTING + 1]; /* the document, then the open elements */
    size_t top;
    size_t nodes;
    struct buffer text;  /* the text read since the last markup */
    size_t fed;          /* bytes given to expat */
    size_t stream_start; /* the input offset of the last streamed element's text */
    bool failed;         /* expat may call a few more handlers after it was stopped */
    struct error *error;
};

static void add_error_position(const struct parse *parse)
{
    error_on_line(parse->error, (uint32_t)XML_GetCurrentLineNumber(parse->parser),
                  (uint32_t)XML_GetCurrentColumnNumber(parse->parser) + 1);
}

static void stop_unless(struct parse *parse, bool ok)
{
    if (!ok && !parse->failed) {
        parse->failed = true;
        add_error_position(parse);
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static bool count_nodes(struct parse *parse, size_t count)
{
    parse->nodes += count;
    return parse->nodes <= MOST_NODES ||
           error_set(parse->error, "more than the limit of %zu Mi elements and attributes",
                     MOST_NODES / MEBI);
}

static void flush_text(struct parse *parse, bool before_markup)
{
    struct depth *depth = &parse->stack[parse->top];
    depth->has_markup = depth->has_markup || before_markup;
    depth->has_text = depth->has_text || !xml_is_blank(buffer_text(&parse->text));
    if (parse->text.size > 0 && (depth->has_text || !depth->has_markup)) {
        list_add(&depth->open.element, value_sized_text(parse->text.bytes, parse->text.size));
    }
    buffer_truncate(&parse->text, 0);
}

static bool begin_element(struct parse *parse, const char *name, const char **attributes)
{
    if (parse->top == LIMIT_NESTING) {
        return error_set(parse->error, "nested past the limit of %d levels", LIMIT_NESTING);
    }
    flush_text(parse, true);
    struct xml_open *parent = &parse->stack[parse->top].open;
    struct depth *depth = &parse->stack[++parse->top];
    *depth = (struct depth){{xml_element(name), parent}, parse->nodes};

    struct value *map = xml_edit_attributes(&depth->open.element);
    for (; *attributes; attributes += 2) {
        if (map->count == XML_MOST_ATTRIBUTES) {
            return error_set(parse->error, "more than the limit of %d attributes",
                             XML_MOST_ATTRIBUTES);
        }
        map_add(map, attributes[0], value_text(attributes[1]));
    }
    const struct xml_handler *handler = parse->handler;
    return count_nodes(parse, 1 + map->count) &&
           (!handler->begin || handler->begin(handler->context, &depth->open, parse->error));
}

static bool end_element(struct parse *parse)
{
    const struct xml_handler *handler = parse->handler;
    struct depth *depth = &parse->stack[parse->top];
    flush_text(parse, false);
    if (handler->end && !handler->end(handler->context, &depth->open, parse->error)) {
        return false;
    }
    if (depth->open.element.type == VALUE_NULL) {
        parse->nodes = depth->earlier_nodes;
    } else {
        list_add(&depth->open.parent->element, value_take(&depth->open.element));
    }
    parse->top--;
    return true;
}

static void on_begin(void *context, const char *name, const char **attributes)
{
    struct parse *parse = context;
    stop_unless(parse, parse->failed || begin_element(parse, name, attributes));
    if (parse->stack[parse->top].open.streamed) {
        parse->stream_start = (size_t)(XML_GetCurrentByteIndex(parse->parser) +
                                       XML_GetCurrentByteCount(parse->parser));
    }
}

static void on_end(void *context, const char *name)
{
    struct parse *parse = context;
    (void)name;
    stop_unless(parse, parse->failed || end_element(parse));
}

static void on_text(void *context, const char *bytes, int size)
{
    struct parse *parse = context;
    const struct xml_handler *handler = parse->handler;
    if (!parse->stack[parse->top].open.streamed) {
        buffer_add(&parse->text, bytes, (size_t)size);
    } else if (!parse->failed) {
        stop_unless(parse, handler->text(handler->context, bytes, (size_t)size, parse->error));
    }
}

static void add_comment_or_instruction(struct parse *parse, const char *sort, const char *text)
{
    flush_text(parse, true);
    struct value *aside = list_add(&parse->stack[parse->top].open.element, value_list());
    list_add(aside, value_text(sort));
    list_add(aside, value_text(text));
    stop_unless(parse, parse->failed || count_nodes(parse, 1));
}

static void on_comment(void *context, const char *text)
{
    add_comment_or_instruction(context, XML_COMMENT, text);
}

static void on_instruction(void *context, const char *target, const char *data)
{
    char *text = text_format("%s%s%s", target, *data ? " " : "", data);
    add_comment_or_instruction(context, XML_INSTRUCTION, text);
    free(text);
}

/* Entities and default attributes are how a small document becomes a huge one. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    struct parse *parse = context;
    (void)name;
    (void)system_id;
    (void)public_id;
    stop_unless(parse, !has_declarations ||
                           error_set(parse->error, "a DOCTYPE may not declare entities or markup"));
}

static void on_unknown_entity(void *context, const char *name, int is_parameter)
{
    struct parse *parse = context;
    (void)is_parameter;
    stop_unless(parse, error_set(parse->error, "the entity &%s; is not defined", name));
}

static void explain_failure(const struct parse *parse)
{
    const enum XML_Error code = XML_GetErrorCode(parse->parser);
    const char *open = xml_name(&parse->stack[parse->top].open.element);
    const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    if (cut && parse->top > 0) {
        error_set(parse->error, "the file ends before </%s>", open);
    } else if (code == XML_ERROR_TAG_MISMATCH) {
        error_set(parse->error, "expected </%s>", open);
    } else if (code == XML_ERROR_INVALID_TOKEN) {
        error_set(parse->error, "bad XML: a character that cannot stand here, or is not in the "
                                "file's encoding");
    } else {
        error_set(parse->error, "bad XML: %s", XML_ErrorString(code));
    }
    add_error_position(parse);
}

bool xml_probe(const char *bytes, size_t size)
{
    if (size > 0 && bytes[0] == '<') {
        return true;
    }
    struct buffer text = {0};
    encoding_decode_start(bytes, size, &text);
    /* expat also reads UTF-16 that has no byte-order mark, whose NULs arrive here as \xFF. */
    const char *start = buffer_text(&text);
    const bool found = start[strspn(start, " \t\r\n\xFF")] == '<';
    buffer_clear(&text);
    return found;
}

static bool check_status(const struct parse *parse, enum XML_Status status)
{
    if (status != XML_STATUS_OK && !parse->failed) {
        explain_failure(parse);
    }
    return status == XML_STATUS_OK && !parse->failed;
}

static bool feed_expat(struct parse *parse, const char *bytes, size_t size)
{
    parse->fed += size;
    return check_status(parse, XML_Parse(parse->parser, bytes, (int)size, XML_FALSE));
}

/* The length of the line at `at`, if it is long and has no markup, entity or UTF-16; else 0. */
static size_t long_plain_line_length(const char *at)
{
    const size_t length = strcspn(at, "\n<&");
    return at[length] == '\n' && length >= LONG_LINE ? length : 0;
}

/*
 * Scanning rows of numbers for markup would cost expat a fifth of a large map's load time, so they
 * go straight to the handler. Expat gets the line ends, which keeps its count of lines right.
 */
static bool stream_lines(struct parse *parse, const char **at)
{
    const struct xml_handler *handler = parse->handler;
    for (size_t length; **at == '\n' && (length = long_plain_line_length(*at + 1)) > 0;
         *at += 1 + length) {
        if (!feed_expat(parse, "\n", 1)) {
            return false;
        }
        if (!handler->text(handler->context, *at + 1, length, parse->error)) {
            add_error_position(parse);
            return false;
        }
    }
    return true;
}

/* Parses up to the end of the last text that stream_lines can take, and steps `*at` there. */
static bool parse_streams(struct parse *parse, const char **at)
{
    const char *sought = *at;
    while ((sought = strchr(sought, '>'))) {
        const char *line_end = ++sought;
        line_end += *line_end == '\r';
        if (*line_end != '\n' || long_plain_line_length(line_end + 1) == 0) {
            continue;
        }
        if (!feed_expat(parse, *at, (size_t)(sought - *at))) {
            return false;
        }
        *at = sought;
        /* Feeding a comment or a value in many pieces would have expat scan it as many times. */
        if (!parse->stack[parse->top].open.streamed || parse->stream_start != parse->fed) {
            return true;
        }
        *at = line_end;
        if (!stream_lines(parse, at)) {
            return false;
        }
        sought = *at;
    }
    return true;
}

static bool parse_all(struct parse *parse, struct buffer *bytes)
{
    if (!parse->parser || bytes->size > LIMIT_UNPACKED_BYTES) {
        return error_set(parse->error, "too large to be read as XML");
    }
    XML_SetUserData(parse->parser, parse);
    XML_SetElementHandler(parse->parser, on_begin, on_end);
    XML_SetCharacterDataHandler(parse->parser, on_text);
    XML_SetCommentHandler(parse->parser, on_comment);
    XML_SetProcessingInstructionHandler(parse->parser, on_instruction);
    XML_SetStartDoctypeDeclHandler(parse->parser, on_doctype);
    XML_SetSkippedEntityHandler(parse->parser, on_unknown_entity);

    const char *at = buffer_text(bytes);
    if (!parse_streams(parse, &at)) {
        return false;
    }
    const size_t size = bytes->size - (size_t)(at - buffer_text(bytes));
    void *rest = XML_GetBuffer(parse->parser, (int)size + 1);
    if (!rest) {
        return error_set(parse->error, "too large to be read as XML");
    }
    memcpy(rest, at, size);
    buffer_clear(bytes);
    return check_status(parse, XML_ParseBuffer(parse->parser, (int)size, XML_TRUE));
}

static int note_unknown_encoding(void *noted, const char *name, XML_Encoding *description)
{
    (void)description;
    text_replace(noted, name);
    return XML_STATUS_ERROR;
}

/*
 * Expat knows only four encodings. If the document declares another that iconv knows, such as
 * windows-1252, this converts the bytes to UTF-8 and returns true.
 */
static bool convert_declared_encoding(struct buffer *bytes)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    char *name = NULL;
    if (parser) {
        XML_SetUnknownEncodingHandler(parser, note_unknown_encoding, &name);
        XML_Parse(parser, buffer_text(bytes), (int)MIN(bytes->size, DECLARATION_BYTES), XML_FALSE);
        XML_ParserFree(parser);
    }
    const bool converted = name && encoding_decode_named(bytes, name);
    free(name);
    return converted;
}

bool xml_read(struct buffer *bytes, const struct xml_handler *handler, struct value *document,
              struct error *error)
{
    const char *encoding = convert_declared_encoding(bytes) ? "UTF-8" : NULL;
    struct parse parse = {.parser = XML_ParserCreate(encoding), .handler = handler, .error = error};
    parse.stack[0].open.element = xml_element("");
    const bool ok = parse_all(&parse, bytes);
    *document = ok ? value_take(&parse.stack[0].open.element) : (struct value){0};
    for (size_t i = 0; i <= parse.top; i++) {
        value_clear(&parse.stack[i].open.element);
    }
    buffer_clear(&parse.text);
    buffer_clear(bytes);
    XML_ParserFree(parse.parser);
    return ok;
}

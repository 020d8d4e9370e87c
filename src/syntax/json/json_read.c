/* yajl parses the text, and its callbacks pack the nodes. */
#include "syntax/json/json.h"

#include <float.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/ascii.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "syntax/json/json_tree.h"
#include "syntax/json/packing.h"

#define SPACE " \t\n\v\f\r" /* as yajl has it */
#define PUNCTUATION ",:[]{}\""
#define NO_HEADER SIZE_MAX

/* An object is two bytes of text, but far more once it is a value. */
#define MOST_OBJECTS (3 * LIMIT_OBJECTS)

enum { MOST_SHORT_DIGITS = 4, MOST_BYTES_SHOWN = 24 };

/* A container that is still open. Offsets are into the nodes. */
struct frame {
    size_t opening; /* the offset of the container's tag */
    uint32_t count;
    size_t child_header; /* the offset of the current child's header, or NO_HEADER */
    struct table keys;   /* maps a key's hash to the offset of its text */
};

struct parser {
    yajl_handle yajl;
    const char *text;
    const char *line; /* the part of the text that yajl was last given */
    const char *at;   /* past the latest token that was accepted */
    struct buffer nodes;
    struct frame frames[LIMIT_NESTING + 1]; /* open containers, after one for the root */
    struct frame *top;
    size_t object_count;
    struct buffer unescaped;
    struct error *error;
};

static bool place_error(const struct parser *parser, const char *at)
{
    error_add_position(parser->error, parser->text, at);
    return false;
}

static void move_past_token(struct parser *parser)
{
    parser->at = parser->line + yajl_get_bytes_consumed(parser->yajl);
}

/* Faster than strspn for the one space, or none, that is usual between tokens. */
static const char *skip_space(const char *at)
{
    while (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
        at++;
    }
    return at;
}

/* Where the token after `at` starts. yajl makes no callback for a comma or a colon. */
static const char *next_token(const char *at)
{
    at = skip_space(at);
    at += *at == ',' || *at == ':';
    return skip_space(at);
}

/* Describes the value that comes next in the text. Returns the offset of the key's copy. */
static size_t begin_header(struct parser *parser, const char *key, size_t size)
{
    const struct node_header header = {.start = (uint32_t)(next_token(parser->at) - parser->text)};
    parser->top->child_header = parser->nodes.size;
    buffer_add_char(&parser->nodes, NODE_HEADER);
    buffer_add(&parser->nodes, &header, sizeof header);
    buffer_add(&parser->nodes, key, size);
    buffer_add_char(&parser->nodes, '\0');
    return parser->nodes.size - size - 1;
}

static void finish_header(struct parser *parser, uint32_t count)
{
    char *stored = parser->nodes.bytes + parser->top->child_header + 1;
    struct node_header header;
    memcpy(&header, stored, sizeof header);
    header.size = (uint32_t)(parser->nodes.size - parser->top->child_header);
    header.count = count;
    header.end = (uint32_t)(parser->at - parser->text);
    memcpy(stored, &header, sizeof header);
    parser->top->child_header = NO_HEADER;
}

/* Counts a value in its container once its last token is read. The value has `count` children. */
static inline bool finish_value(struct parser *parser, uint32_t count)
{
    parser->top->count++;
    if (parser->top->child_header != NO_HEADER) {
        finish_header(parser, count);
    }
    return true;
}

static int add_keyword(struct parser *parser, enum node_tag tag)
{
    buffer_add_char(&parser->nodes, (char)tag);
    move_past_token(parser);
    return finish_value(parser, 0);
}

static int on_null(void *context)
{
    return add_keyword(context, NODE_NULL);
}

static int on_boolean(void *context, int boolean)
{
    return add_keyword(context, boolean ? NODE_TRUE : NODE_FALSE);
}

static bool scan_short(const char *text, size_t size, int16_t *out)
{
    const size_t sign = *text == '-';
    if (size - sign > MOST_SHORT_DIGITS) {
        return false;
    }
    int magnitude = 0;
    for (size_t i = sign; i < size; i++) {
        if (!ascii_is_digit(text[i])) {
            return false;
        }
        magnitude = magnitude * 10 + text[i] - '0';
    }
    *out = (int16_t)(sign ? -magnitude : magnitude);
    return !sign || magnitude != 0;
}

static inline void add_short(struct parser *parser, int16_t number)
{
    char *node = buffer_extend(&parser->nodes, 1 + sizeof number);
    *node = NODE_SHORT;
    memcpy(node + 1, &number, sizeof number);
}

static int on_number(void *context, const char *text, size_t size)
{
    struct parser *parser = context;
    move_past_token(parser);
    int16_t small;
    if (scan_short(text, size, &small)) {
        add_short(parser, small);
    } else {
        buffer_add_char(&parser->nodes, NODE_NUMBER);
        buffer_add(&parser->nodes, text, size);
        const char *copy = parser->nodes.bytes + parser->nodes.size - size;
        double real;
        if ((size > DBL_MAX_10_EXP || strpbrk(copy, "eE")) && !number_scan_real(&copy, &real)) {
            error_set(parser->error, "the number is too large");
            return place_error(parser, parser->at - size);
        }
        buffer_add_char(&parser->nodes, '\0');
    }
    return finish_value(parser, 0);
}

/*
 * The content of the string that yajl has just accepted, given its decoded size; NULL on failure.
 * yajl would silently replace half a character, so its own decoding of escapes is not used.
 */
static const char *take_string(struct parser *parser, size_t *size)
{
    const char *quote = next_token(parser->at);
    move_past_token(parser);
    if ((size_t)(parser->at - quote) == *size + 2) {
        return quote + 1;
    }
    const char *at = quote;
    buffer_truncate(&parser->unescaped, 0);
    if (!text_read_quoted(&at, &parser->unescaped, parser->error)) {
        place_error(parser, quote);
        return NULL;
    }
    *size = parser->unescaped.size;
    return buffer_text(&parser->unescaped);
}

static int on_string(void *context, const unsigned char *decoded, size_t size)
{
    (void)decoded;
    struct parser *parser = context;
    const char *string = take_string(parser, &size);
    if (!string) {
        return false;
    }
    const uint32_t stored_size = (uint32_t)size;
    buffer_add_char(&parser->nodes, NODE_STRING);
    buffer_add(&parser->nodes, &stored_size, sizeof stored_size);
    buffer_add(&parser->nodes, string, size);
    buffer_add_char(&parser->nodes, '\0');
    return finish_value(parser, 0);
}

static bool check_key(struct parser *parser, size_t offset, size_t size)
{
    const char *key = parser->nodes.bytes + offset;
    if (strlen(key) != size) {
        return error_set(parser->error, "a key cannot hold \\u0000");
    }
    struct table *keys = &parser->top->keys;
    uint64_t hash = hash_bytes(0, key, size);
    for (; table_get(keys, hash) != 0; hash++) {
        if (strcmp(parser->nodes.bytes + table_get(keys, hash), key) == 0) {
            return error_set(parser->error, "the key '%s' appears twice in one object", key);
        }
    }
    table_set(keys, hash, (uint32_t)offset);
    return true;
}

static int on_key(void *context, const unsigned char *decoded, size_t size)
{
    (void)decoded;
    struct parser *parser = context;
    const char *before = parser->at;
    const char *key = take_string(parser, &size);
    if (!key) {
        return false;
    }
    const size_t offset = begin_header(parser, key, size);
    return check_key(parser, offset, size) || place_error(parser, next_token(before));
}

static int open_container(struct parser *parser, enum node_tag tag)
{
    move_past_token(parser);
    if (parser->top == &parser->frames[LIMIT_NESTING]) {
        error_set(parser->error, "nested deeper than the limit of %d", LIMIT_NESTING);
        return place_error(parser, parser->at - 1);
    }
    parser->top++;
    parser->top->opening = parser->nodes.size;
    buffer_add_char(&parser->nodes, (char)tag);
    parser->top->count = 0;
    parser->top->child_header = NO_HEADER;
    return true;
}

static int on_list_start(void *context)
{
    return open_container(context, NODE_LIST);
}

static int on_list_end(void *context)
{
    struct parser *parser = context;
    const uint32_t count = parser->top->count;
    parser->top--;
    buffer_add_char(&parser->nodes, NODE_END);
    move_past_token(parser);
    return finish_value(parser, count);
}

static int on_object_start(void *context)
{
    struct parser *parser = context;
    if (++parser->object_count > MOST_OBJECTS) {
        error_set(parser->error, "more JSON objects than the limit of %zu", MOST_OBJECTS);
        return place_error(parser, next_token(parser->at));
    }
    if (parser->top->child_header == NO_HEADER) {
        begin_header(parser, "", 0);
    }
    return open_container(parser, NODE_OBJECT);
}

static int on_object_end(void *context)
{
    struct parser *parser = context;
    table_clear(&parser->top->keys);
    return on_list_end(context);
}

/* The string that opens at `quote` ends in trouble at `stop`. */
static bool explain_string(const struct parser *parser, const char *quote, const char *stop)
{
    if (*stop == '\0') {
        error_set(parser->error, "the closing quote is missing");
        return place_error(parser, quote);
    }
    if ((unsigned char)*stop < ' ') {
        error_set(parser->error, "a line break or control character inside quotes must be escaped");
        return place_error(parser, stop);
    }
    const char *escape = stop - 1;
    while (escape > quote && *escape != '\\') {
        escape--;
    }
    error_set(parser->error, "JSON has no escape %.*s", (int)(stop + 1 - escape), escape);
    return place_error(parser, escape);
}

/* yajl takes "01" for two numbers, where a person sees one word. */
static bool is_inside_word(const struct parser *parser, const char *at)
{
    return at > parser->text && !strchr(SPACE PUNCTUATION, at[-1]) &&
           !strchr(SPACE PUNCTUATION, *at);
}

static bool explain_word(const struct parser *parser, const char *at)
{
    while (is_inside_word(parser, at)) {
        at--;
    }
    const size_t size = MIN(strcspn(at, SPACE PUNCTUATION), MOST_BYTES_SHOWN);
    error_set(parser->error, "'%.*s' is not a JSON value", (int)size, at);
    return place_error(parser, at);
}

/* yajl's messages serve for grammar, but not for a bad token, and its positions are rough. */
static bool explain_failure(const struct parser *parser)
{
    unsigned char *message = yajl_get_error(parser->yajl, false, NULL, 0);
    const char *cause = (const char *)message;
    const bool bad_token = text_starts_with(cause, "lexical");
    const char *stop = parser->line + yajl_get_bytes_consumed(parser->yajl);
    const char *token = next_token(parser->at);
    if (*token == '\0') {
        error_set(parser->error, "the JSON ends too soon");
    } else if (bad_token && *token == '"') {
        explain_string(parser, token, stop);
    } else if (bad_token || is_inside_word(parser, token)) {
        explain_word(parser, token);
    } else if (strchr("]}", *token) && *skip_space(parser->at) == ',') {
        error_set(parser->error, "not valid JSON: a comma cannot come before '%c'", *token);
    } else {
        cause += strcspn(cause, ":");
        error_set(parser->error, "not valid JSON%.*s", (int)strcspn(cause, "\n"), cause);
    }
    yajl_free_error(parser->yajl, message);
    return place_error(parser, token);
}

/* How far the parser had come before a line. */
struct mark {
    const struct frame *top;
    uint32_t count; /* the top frame's `count` at that point */
    size_t node_bytes;
    size_t object_count;
};

/*
 * Whether the line since `mark` held only whole items of one list, each with its comma. The same
 * line again would then be valid, and give the same nodes. Objects would not: they hold offsets.
 */
static bool line_can_repeat(const struct parser *parser, const struct mark *mark)
{
    const struct frame *list = parser->top;
    return list == mark->top && list->opening < mark->node_bytes &&
           parser->nodes.bytes[list->opening] == NODE_LIST && list->count > mark->count &&
           parser->object_count == mark->object_count && *parser->line != ',' && *parser->at == ',';
}

/* Returns how many copies of the `size` bytes at `line` follow them before `end`. */
static size_t count_repeats(const char *line, size_t size, const char *end)
{
    enum { WORD = sizeof(uint64_t) };
    const char *copies = line + size;
    const size_t most = (size_t)(end - copies);
    size_t same = 0;
    while (same + WORD <= most && memcmp(line + same, copies + same, WORD) == 0) {
        same += WORD;
    }
    while (same < most && line[same] == copies[same]) {
        same++;
    }
    return same / size;
}

/* Adds `repeats` more copies of the nodes that were read since `mark`. */
static void repeat_nodes(struct parser *parser, const struct mark *mark, size_t repeats)
{
    const size_t size = parser->nodes.size - mark->node_bytes;
    const size_t total = size * (repeats + 1);
    char *first = buffer_extend(&parser->nodes, total - size) - size;
    for (size_t done = size; done < total; done *= 2) {
        memcpy(first + done, first, MIN(done, total - done));
    }
    parser->top->count += (uint32_t)repeats * (parser->top->count - mark->count);
}

/* Whether the last token before `line` was the comma after an item of a list. */
static bool continues_list(const struct parser *parser, const char *line)
{
    const char *comma = skip_space(parser->at);
    return parser->nodes.bytes[parser->top->opening] == NODE_LIST && comma < line && *comma == ',';
}

/*
 * Adds the unsigned integers at `at`, each with its comma, to the open list, and returns where they
 * end. Rows of cells are such runs. yajl need not see them, since it expects an item after the run
 * just as it did before.
 */
static const char *add_integer_run(struct parser *parser, const char *at)
{
    for (;;) {
        const char *end = at;
        uint32_t number = 0; /* only used if it is short */
        for (; ascii_is_digit(*end); end++) {
            number = number * 10 + (uint32_t)(*end - '0');
        }
        const size_t size = (size_t)(end - at);
        if (*end != ',' || size == 0 || size > DBL_MAX_10_EXP || (*at == '0' && size > 1)) {
            return at;
        }
        if (size <= MOST_SHORT_DIGITS) {
            add_short(parser, (int16_t)number);
        } else {
            buffer_add_char(&parser->nodes, NODE_NUMBER);
            buffer_add(&parser->nodes, at, size);
            buffer_add_char(&parser->nodes, '\0');
        }
        parser->top->count++;
        parser->at = end;
        at = end + 1 + (end[1] == ' ');
    }
}

/*
 * Gives yajl a line at a time, which splits no token. A level with a line for each cell is mostly
 * indentation and runs of one line, and neither needs lexing.
 */
static yajl_status parse_lines(struct parser *parser, const char *end)
{
    for (const char *start = parser->text; start < end;) {
        const struct mark mark = {parser->top, parser->top->count, parser->nodes.size,
                                  parser->object_count};
        parser->line = skip_space(start);
        const char *newline = memchr(parser->line, '\n', (size_t)(end - parser->line));
        const char *next = newline ? newline + 1 : end;
        if (ascii_is_digit(*parser->line) && continues_list(parser, parser->line)) {
            parser->line = add_integer_run(parser, parser->line);
        }
        const yajl_status status = yajl_parse(parser->yajl, (const unsigned char *)parser->line,
                                              (size_t)(next - parser->line));
        if (status != yajl_status_ok) {
            return status;
        }
        if (line_can_repeat(parser, &mark)) {
            const size_t size = (size_t)(next - start);
            const size_t repeats = count_repeats(start, size, end);
            repeat_nodes(parser, &mark, repeats);
            parser->at += repeats * size;
            next += repeats * size;
        }
        start = next;
    }
    return yajl_status_ok;
}

static bool run_parser(struct parser *parser, size_t size)
{
    /* The final NUL ends a last number, or makes an unfinished document an error. */
    const yajl_status status = parse_lines(parser, parser->text + size + 1);
    if (status == yajl_status_client_canceled) {
        return false;
    }
    if (status != yajl_status_ok || parser->frames[0].count == 0) {
        return explain_failure(parser);
    }
    const char *rest = skip_space(parser->at);
    if (*rest == '\0') {
        return true;
    }
    const size_t shown = MIN(strcspn(rest, SPACE), MOST_BYTES_SHOWN);
    error_set(parser->error, "more text follows the end of the JSON: '%.*s'", (int)shown, rest);
    return place_error(parser, rest);
}

struct json *json_parse(struct buffer *text, struct error *error)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object_start,
        .yajl_map_key = on_key,
        .yajl_end_map = on_object_end,
        .yajl_start_array = on_list_start,
        .yajl_end_array = on_list_end,
    };
    if (text->size > LIMIT_JSON_BYTES) {
        error_set(error, "the JSON is larger than the limit of %zu MiB", LIMIT_JSON_BYTES / MEBI);
        return NULL;
    }
    if (!encoding_decode(text, error)) {
        return NULL;
    }
    struct parser parser = {.text = buffer_text(text), .at = buffer_text(text), .error = error};
    parser.top = parser.frames;
    parser.yajl = yajl_alloc(&callbacks, NULL, &parser);
    yajl_config(parser.yajl, yajl_dont_validate_strings, 1);
    yajl_config(parser.yajl, yajl_allow_trailing_garbage, 1);
    begin_header(&parser, "", 0);
    const bool ok = run_parser(&parser, text->size);
    buffer_add_char(&parser.nodes, NODE_END);

    yajl_free(parser.yajl);
    buffer_clear(&parser.unescaped);
    for (struct frame *frame = parser.frames; frame <= parser.top; frame++) {
        table_clear(&frame->keys);
    }
    if (!ok) {
        buffer_clear(&parser.nodes);
        return NULL;
    }
    return (struct json *)buffer_take(&parser.nodes);
}

bool json_read(const char *bytes, size_t size, struct value *out, struct error *error)
{
    struct buffer text = {0};
    buffer_add(&text, bytes, size);
    struct json *root = json_parse(&text, error);
    const bool ok = root != NULL;
    buffer_clear(&text);
    *out = json_to_value(root);
    free(root);
    return ok;
}

bool json_probe_object(const char *bytes, size_t size)
{
    /* Most files of other syntaxes show it in their first byte, and need no decoding. */
    if (size > 0 && bytes[0] > ' ' && bytes[0] < '{') {
        return false;
    }
    struct buffer text = {0};
    encoding_decode_start(bytes, size, &text);
    const char *at = skip_space(buffer_text(&text));
    bool found = false;
    if (*at == '{') {
        at = skip_space(at + 1);
        found = *at == '"' || *at == '}';
    }
    buffer_clear(&text);
    return found;
}

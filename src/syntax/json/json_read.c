/*
 * json-c parses, once the audit has passed the text. It clamps large integers and forgets how they
 * were spelt, so numbers are taken from the text, in step with a walk over its tree. Lists
 * of nothing but numbers are hidden from it, since it would spend up to 300 bytes on a map's cell.
 */
#include "syntax/json/json.h"

#include <json_object.h>
#include <json_object_iterator.h>
#include <json_tokener.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "syntax/json/audit.h"

/* Rows of pairs of numbers. A bound also keeps the search for such lists linear. */
enum { DEEPEST_HIDDEN = 3 };

struct walk {
    const char *at; /* past the latest number or bracket, or at the fault */
    struct buffer scratch;
    struct error *error;
};

static bool take_number(struct walk *walk, struct value *out)
{
    const char *start = walk->at = json_next_number(walk->at);
    const char *end = json_number_end(start);
    const size_t length = (size_t)(end - start);
    const char *scanned = start;
    int64_t integer;
    double real;
    bool usual;
    if (number_scan_int(&scanned, &integer) && scanned == end) {
        *out = value_int(integer);
        usual = integer != 0 || *start != '-';
    } else if (number_scan_real(&walk->at, &real)) {
        *out = value_real(real);
        buffer_truncate(&walk->scratch, 0);
        number_add_real(&walk->scratch, real);
        usual = walk->scratch.size == length && memcmp(walk->scratch.bytes, start, length) == 0;
    } else {
        return error_set(walk->error, "the number is too large");
    }
    out->tag = usual ? NULL : memory_copy(start, length);
    walk->at = end;
    return true;
}

/* What follows the list at `at`; NULL unless it is valid, and holds only numbers and such lists. */
static const char *after_numbers(const char *at, int depth)
{
    do {
        at = json_skip_space(at + 1);
        at = *at == '[' && depth > 1 ? after_numbers(at, depth - 1) : json_number_end(at);
        if (!at) {
            return NULL;
        }
        at = json_skip_space(at);
    } while (*at == ',');
    return *at == ']' ? at + 1 : NULL;
}

/* A copy in which those lists are empty, and all else is in its place. The caller frees it. */
static char *hide_numbers(const char *text, size_t size)
{
    char *copy = memory_copy(text, size);
    for (const char *at = json_next_list(text); *at != '\0';) {
        const char *end = after_numbers(at, DEEPEST_HIDDEN);
        if (end) {
            memset(copy + (at - text) + 1, ' ', (size_t)(end - at) - 2);
        }
        at = json_next_list(end ? end : at + 1);
    }
    return copy;
}

/* Reads the rest of a list that json-c found empty. */
static bool take_hidden(struct walk *walk, struct value *list)
{
    for (;;) {
        const char *at = json_skip_space(walk->at);
        at = *at == ',' ? json_skip_space(at + 1) : at;
        walk->at = at + (*at == '[' || *at == ']');
        if (*at == ']') {
            return true;
        }
        const bool ok = *at == '[' ? take_hidden(walk, list_add(list, value_list()))
                                   : take_number(walk, list_add(list, (struct value){0}));
        if (!ok) {
            return false;
        }
    }
}

static bool convert(struct walk *walk, struct json_object *node, struct value *out);

static bool convert_items(struct walk *walk, struct json_object *array, struct value *out)
{
    *out = value_list();
    walk->at = json_next_list(walk->at) + 1;
    const size_t count = json_object_array_length(array);
    for (size_t i = 0; i < count; i++) {
        if (!convert(walk, json_object_array_get_idx(array, i), list_add(out, (struct value){0}))) {
            return false;
        }
        /* The next item can reuse this one's memory. */
        json_object_array_put_idx(array, i, NULL);
    }
    return count > 0 || take_hidden(walk, out);
}

static bool convert_members(struct walk *walk, struct json_object *object, struct value *out)
{
    *out = value_map();
    struct json_object_iterator at = json_object_iter_begin(object);
    const struct json_object_iterator end = json_object_iter_end(object);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        struct value *member = map_add(out, json_object_iter_peek_name(&at), (struct value){0});
        if (!convert(walk, json_object_iter_peek_value(&at), member)) {
            return false;
        }
    }
    return true;
}

static bool convert(struct walk *walk, struct json_object *node, struct value *out)
{
    switch (json_object_get_type(node)) {
    case json_type_null:
        break;
    case json_type_boolean:
        *out = value_bool(json_object_get_boolean(node));
        break;
    case json_type_string:
        *out = value_sized_text(json_object_get_string(node),
                                (size_t)json_object_get_string_len(node));
        break;
    case json_type_int:
    case json_type_double:
        return take_number(walk, out);
    case json_type_array:
        return convert_items(walk, node, out);
    case json_type_object:
        return convert_members(walk, node, out);
    }
    return true;
}

/* A NUL must follow the text: it is how json-c learns that no more will come. */
static bool parse(struct walk *walk, const char *text, size_t size, struct value *out)
{
    struct json_tokener *tokener = json_tokener_new_ex(LIMIT_NESTING + 1);
    if (!tokener) {
        return error_set(walk->error, "out of memory");
    }
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    char *shown = hide_numbers(text, size);
    struct json_object *root = json_tokener_parse_ex(tokener, shown, (int)size + 1);
    free(shown);
    const enum json_tokener_error outcome = json_tokener_get_error(tokener);
    const size_t used = MIN(json_tokener_get_parse_end(tokener), size);
    json_tokener_free(tokener);

    bool ok;
    walk->at = text + used;
    if (outcome != json_tokener_success && used == size) {
        ok = error_set(walk->error, "the JSON ends too soon");
    } else if (outcome != json_tokener_success) {
        ok = error_set(walk->error, "not valid JSON: %s", json_tokener_error_desc(outcome));
    } else if (used < size) {
        ok = error_set(walk->error, "more text follows the end of the JSON");
    } else {
        walk->at = text;
        ok = convert(walk, root, out);
    }
    json_object_put(root);
    return ok;
}

bool json_read(const char *text, size_t size, struct value *out, struct error *error)
{
    static const char mark[] = "\xEF\xBB\xBF";
    *out = (struct value){0};
    if (size > LIMIT_JSON_BYTES) {
        return error_set(error, "the JSON is larger than the limit of %zu MiB",
                         LIMIT_JSON_BYTES / MEBI);
    }
    char *ended = memory_copy(text, size);
    const char *start = ended + (text_starts_with(ended, mark) ? strlen(mark) : 0);
    size -= (size_t)(start - ended);

    struct walk walk = {.error = error};
    const bool ok = json_audit(start, size, &walk.at, error) && parse(&walk, start, size, out);
    if (!ok) {
        error_add_position(error, start, walk.at);
        value_clear(out);
    }
    buffer_clear(&walk.scratch);
    free(ended);
    return ok;
}

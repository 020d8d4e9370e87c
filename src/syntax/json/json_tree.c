#include "syntax/json/json_tree.h"

#include <string.h>

#include "base/number.h"
#include "syntax/json/packing.h"

static const char *bytes_of(const struct json *node)
{
    return (const char *)node;
}

static bool has_header(const struct json *node)
{
    return node && *bytes_of(node) == NODE_HEADER;
}

/* Returns the node's header, or a zeroed one if it has none. */
static struct node_header header_of(const struct json *node)
{
    struct node_header header = {0};
    if (has_header(node)) {
        memcpy(&header, bytes_of(node) + 1, sizeof header);
    }
    return header;
}

const char *json_key(const struct json *node)
{
    return has_header(node) ? bytes_of(node) + 1 + sizeof(struct node_header) : "";
}

/* Returns the node's own tag, past any header. An absent node reads as null. */
static inline const char *tag_of(const struct json *node)
{
    static const char absent = NODE_NULL;
    if (has_header(node)) {
        return strchr(json_key(node), '\0') + 1;
    }
    return node ? bytes_of(node) : &absent;
}

static int16_t int16_after_tag(const char *tag)
{
    int16_t number;
    memcpy(&number, tag + 1, sizeof number);
    return number;
}

static uint32_t string_size_at(const char *tag)
{
    uint32_t size;
    memcpy(&size, tag + 1, sizeof size);
    return size;
}

static const struct json *child_at(const char *at)
{
    return *at == NODE_END ? NULL : (const struct json *)at;
}

bool json_is_list(const struct json *node)
{
    return *tag_of(node) == NODE_LIST;
}

bool json_is_object(const struct json *node)
{
    return *tag_of(node) == NODE_OBJECT;
}

const struct json *json_first(const struct json *container)
{
    const char *tag = tag_of(container);
    return *tag == NODE_LIST || *tag == NODE_OBJECT ? child_at(tag + 1) : NULL;
}

static inline const char *end_of(const struct json *node)
{
    const char *at = bytes_of(node);
    int open_lists = 0;
    do {
        if (*at == NODE_SHORT) {
            at += 1 + sizeof(int16_t);
        } else if (*at == NODE_HEADER) {
            at += header_of((const struct json *)at).size;
        } else if (*at == NODE_NUMBER) {
            at = strchr(at + 1, '\0') + 1;
        } else if (*at == NODE_STRING) {
            at += 1 + sizeof(uint32_t) + string_size_at(at) + 1;
        } else {
            open_lists += (*at == NODE_LIST) - (*at == NODE_END);
            at++;
        }
    } while (open_lists > 0);
    return at;
}

const struct json *json_after(const struct json *child)
{
    return child ? child_at(end_of(child)) : NULL;
}

size_t json_skip_run(const struct json **child, size_t most)
{
    const char *first = bytes_of(*child);
    const char *next = end_of(*child);
    const size_t size = (size_t)(next - first);
    size_t count = 1;
    for (; count < most; count++, next += size) {
        /* Unlike memcmp, this reads nothing after a difference, where the nodes may end. */
        size_t same = 0;
        while (same < size && next[same] == first[same]) {
            same++;
        }
        if (same < size) {
            break;
        }
    }
    *child = child_at(next);
    return count;
}

size_t json_count(const struct json *container)
{
    if (has_header(container)) {
        return header_of(container).count;
    }
    size_t count = 0;
    for (const struct json *child = json_first(container); child; child = json_after(child)) {
        count++;
    }
    return count;
}

const struct json *json_get(const struct json *object, const char *key)
{
    const struct json *member = json_is_object(object) ? json_first(object) : NULL;
    while (member && strcmp(json_key(member), key) != 0) {
        member = json_after(member);
    }
    return member;
}

bool json_number(const struct json *node, double *out)
{
    const char *tag = tag_of(node);
    if (*tag == NODE_SHORT) {
        *out = int16_after_tag(tag);
        return true;
    }
    const char *text = tag + 1;
    return *tag == NODE_NUMBER && number_scan_real(&text, out);
}

const char *json_text(const struct json *node, size_t *size)
{
    const char *tag = tag_of(node);
    if (*tag != NODE_STRING) {
        return NULL;
    }
    if (size) {
        *size = string_size_at(tag);
    }
    return tag + 1 + sizeof(uint32_t);
}

static struct value number_value(const char *text)
{
    const char *at = text;
    int64_t integer;
    if (number_scan_int(&at, &integer) && *at == '\0') {
        return value_tagged(value_int(integer), strcmp(text, "-0") == 0 ? text : NULL);
    }
    double real = 0;
    at = text;
    number_scan_real(&at, &real);
    struct buffer shortest = {0};
    number_add_real(&shortest, real);
    const bool is_shortest = strcmp(buffer_text(&shortest), text) == 0;
    buffer_clear(&shortest);
    return value_tagged(value_real(real), is_shortest ? NULL : text);
}

static struct value container_value(const struct json *node, bool is_object)
{
    struct value container = is_object ? value_map() : value_list();
    for (const struct json *child = json_first(node); child; child = json_after(child)) {
        if (is_object) {
            map_add(&container, json_key(child), json_to_value(child));
        } else {
            list_add(&container, json_to_value(child));
        }
    }
    return container;
}

struct value json_to_value(const struct json *node)
{
    const char *tag = tag_of(node);
    switch (*tag) {
    case NODE_FALSE:
    case NODE_TRUE:
        return value_bool(*tag == NODE_TRUE);
    case NODE_SHORT:
        return value_int(int16_after_tag(tag));
    case NODE_NUMBER:
        return number_value(tag + 1);
    case NODE_STRING:
        return value_sized_text(tag + 1 + sizeof(uint32_t), string_size_at(tag));
    case NODE_LIST:
    case NODE_OBJECT:
        return container_value(node, *tag == NODE_OBJECT);
    default:
        return (struct value){0};
    }
}

struct json_span json_span(const struct json *node)
{
    const struct node_header header = header_of(node);
    return (struct json_span){header.start, header.end};
}

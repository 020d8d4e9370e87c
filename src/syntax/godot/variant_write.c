/*
 * From a value to the bytes of a Variant. A value may have been typed by hand, so none is trusted.
 */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/godot/variant_types.h"

static bool fail_shape(const struct variant_writer *writer, const struct value *value)
{
    return error_set(writer->error, "a value marked %s does not have that form", value->tag);
}

static bool add_padded(struct variant_writer *writer, const char *bytes, size_t size)
{
    if (!payload_check_size(writer->out->size + size, writer->error)) {
        return false;
    }
    buffer_add(writer->out, bytes, size);
    buffer_add_repeated(writer->out, '\0', variant_padding(size));
    return true;
}

static bool add_text(struct variant_writer *writer, const char *bytes, size_t size)
{
    if (!utf8_valid(bytes, size)) {
        return error_set(writer->error, "'%.40s' is not UTF-8, which Godot requires", bytes);
    }
    buffer_add_u32(writer->out, (uint32_t)size);
    return add_padded(writer, bytes, size);
}

static enum variant_typing typing_of(const struct value *type)
{
    if (type->type == VALUE_TEXT) {
        return text_equal(type->tag, SCRIPT_TAG) ? TYPED_SCRIPT : TYPED_CLASS;
    }
    return type->type == VALUE_NULL ? UNTYPED : TYPED_BUILT_IN;
}

static bool add_type(struct variant_writer *writer, const struct value *type)
{
    if (typing_of(type) != TYPED_BUILT_IN) {
        return type->type == VALUE_NULL || add_text(writer, type->bytes, type->count);
    }
    const int64_t number = value_as_int(type, -1);
    buffer_add_u32(writer->out, (uint32_t)number);
    return (number >= 0 && number < VARIANT_TYPE_COUNT) ||
           error_set(writer->error, "a container's item type is not one of Godot's");
}

bool variant_write_head(struct variant_writer *writer, const struct variant_head *head)
{
    uint32_t header = (uint32_t)head->type | (head->wide ? HEADER_WIDE : 0);
    if (head->type == VARIANT_OBJECT) {
        writer->met_object |= !head->wide;
    } else {
        header |= (uint32_t)typing_of(&head->first_type) << FIRST_TYPING_SHIFT |
                  (uint32_t)typing_of(&head->second_type) << SECOND_TYPING_SHIFT;
    }
    buffer_add_u32(writer->out, header);
    if (!add_type(writer, &head->first_type) || !add_type(writer, &head->second_type)) {
        return false;
    }
    if (head_has_count(head)) {
        buffer_add_u32(writer->out, head->count);
    }
    return count_values(&writer->values_left, head_cost(head), writer->error);
}

bool variant_write_text(struct variant_writer *writer, enum variant_type type, const char *text)
{
    return variant_write_head(writer, &(struct variant_head){.type = type}) &&
           add_text(writer, text, strlen(text));
}

bool variant_write_real(struct variant_writer *writer, double real, bool wide)
{
    /* The shortest decimal for FLT_MAX lies a little above it, and still rounds to it. */
    const double overflow = 0x1.ffffffp127;
    if (wide) {
        buffer_add_f64(writer->out, real);
    } else if (isfinite(real) && fabs(real) >= overflow) {
        return error_set(writer->error, "%g is too large for a 32-bit float", real);
    } else {
        buffer_add_f32(writer->out, (float)real);
    }
    return true;
}

/* `owner` is the tagged value that `number` is, or is a part of. */
static bool add_number(struct variant_writer *writer, const struct value *owner,
                       const struct value *number, bool real, bool wide)
{
    if (real) {
        return value_is_number(number) ? variant_write_real(writer, value_as_real(number, 0), wide)
                                       : fail_shape(writer, owner);
    }
    if (!value_is(number, VALUE_INT) ||
        (!wide && (number->integer < INT32_MIN || number->integer > INT32_MAX))) {
        return fail_shape(writer, owner);
    }
    if (wide) {
        buffer_add_u64(writer->out, (uint64_t)number->integer);
    } else {
        buffer_add_u32(writer->out, (uint32_t)number->integer);
    }
    return true;
}

static bool add_vector(struct variant_writer *writer, const struct variant_head *head,
                       const struct value *vector)
{
    const struct variant_type_info *row = &variant_types[head->type];
    bool ok =
        (vector->type == VALUE_LIST && vector->count == row->size) || fail_shape(writer, vector);
    for (size_t i = 0; ok && i < row->size; i++) {
        ok = add_number(writer, vector, &vector->items[i], row->body == BODY_REALS, head->wide);
    }
    return ok;
}

static bool add_texts(struct variant_writer *writer, const struct value *owner,
                      const struct value *texts, bool terminated)
{
    bool ok = count_values(&writer->values_left, texts->count, writer->error);
    for (size_t i = 0; ok && i < texts->count; i++) {
        const struct value *text = &texts->items[i];
        ok = text->type == VALUE_TEXT ? add_text(writer, text->bytes, text->count + terminated)
                                      : fail_shape(writer, owner);
    }
    return ok;
}

static bool add_node_path(struct variant_writer *writer, const struct value *path)
{
    const struct value *names = map_get(path, "names");
    const struct value *subnames = map_get(path, "subnames");
    if (!value_is(names, VALUE_LIST) || !value_is(subnames, VALUE_LIST)) {
        return fail_shape(writer, path);
    }
    buffer_add_u32(writer->out, (uint32_t)names->count | COUNT_FLAG);
    buffer_add_u32(writer->out, (uint32_t)subnames->count);
    buffer_add_u32(writer->out,
                   value_as_bool(map_get(path, "absolute"), false) ? PATH_ABSOLUTE : 0);
    return add_texts(writer, path, names, false) && add_texts(writer, path, subnames, false);
}

static bool add_signal(struct variant_writer *writer, const struct value *signal)
{
    const struct value *name = map_get(signal, "name");
    if (!value_is(name, VALUE_TEXT)) {
        return fail_shape(writer, signal);
    }
    return add_text(writer, name->bytes, name->count) &&
           add_number(writer, signal, map_get(signal, "object"), false, true);
}

static bool add_members(struct variant_writer *writer, const struct variant_head *head, int depth,
                        const struct value *map)
{
    bool ok = true;
    for (size_t i = 0; ok && i < map->count; i++) {
        const char *key = map->members[i].key;
        ok = (head->type == VARIANT_OBJECT ? add_text(writer, key, strlen(key))
                                           : variant_write_text(writer, VARIANT_STRING, key)) &&
             variant_write(writer, depth + 1, &map->members[i].value);
    }
    return ok;
}

static bool add_items(struct variant_writer *writer, int depth, const struct value *list)
{
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = variant_write(writer, depth + 1, &list->items[i]);
    }
    return ok;
}

static bool add_pairs(struct variant_writer *writer, const struct value *owner, int depth,
                      const struct value *pairs)
{
    bool ok = true;
    for (size_t i = 0; ok && i < pairs->count; i++) {
        const struct value *pair = &pairs->items[i];
        ok = pair->type == VALUE_LIST && pair->count == 2 ? add_items(writer, depth, pair)
                                                          : fail_shape(writer, owner);
    }
    return ok;
}

static struct value borrow_member(const struct value *map, const char *key)
{
    const struct value *member = map_get(map, key);
    return member ? *member : (struct value){0};
}

/*
 * Fills in the types and count of `head`, borrowing from `value`. Returns what follows the head, or
 * NULL if the value lacks the form that its tag promises.
 */
static const struct value *content_of_container(const struct value *value,
                                                struct variant_head *head)
{
    const struct variant_type_info *row = &variant_types[head->type];
    const struct value *content = value;
    enum value_type wanted = VALUE_LIST;
    if (row->body == BODY_OBJECT && !head->wide) {
        head->first_type = borrow_member(value, "class");
        content = head->first_type.type == VALUE_TEXT ? map_get(value, "properties") : NULL;
        wanted = VALUE_MAP;
    } else if (row->body == BODY_DICTIONARY && text_equal(value->tag, row->tag)) {
        head->first_type = borrow_member(value, "key_type");
        head->second_type = borrow_member(value, "value_type");
        content = map_get(value, "pairs");
    } else if (row->body == BODY_DICTIONARY) {
        wanted = VALUE_MAP;
    } else if (row->body == BODY_ARRAY && value->type == VALUE_MAP) {
        head->first_type = borrow_member(value, "type");
        content = map_get(value, "items");
    } else if (row->body == BODY_PACKED) {
        wanted = VALUE_BYTES;
    } else if (!head_has_count(head)) {
        return value;
    }
    const size_t unit = wanted == VALUE_BYTES ? head_item_size(head) : 1;
    if (!value_is(content, wanted) || content->count % unit != 0 ||
        (content->count > 0 && !head_has_count(head))) {
        return NULL;
    }
    head->count = (uint32_t)(content->count / unit);
    return content;
}

static bool add_content(struct variant_writer *writer, const struct variant_head *head, int depth,
                        const struct value *value, const struct value *content)
{
    switch (variant_types[head->type].body) {
    case BODY_NOTHING:
        break;
    case BODY_BOOL:
        buffer_add_u32(writer->out, value_as_bool(value, false));
        return value->type == VALUE_BOOL || fail_shape(writer, value);
    case BODY_INT:
    case BODY_FLOAT:
        return add_number(writer, value, value, head->type == VARIANT_FLOAT, head->wide);
    case BODY_TEXT:
        return value_as_text(value, NULL) ? add_text(writer, value->bytes, value->count)
                                          : fail_shape(writer, value);
    case BODY_REALS:
    case BODY_INTS:
        return add_vector(writer, head, value);
    case BODY_NODE_PATH:
        return add_node_path(writer, value);
    case BODY_ID:
        return add_number(writer, value, value, false, true);
    case BODY_OBJECT:
        return head->wide ? add_number(writer, value, value, false, true)
                          : add_members(writer, head, depth, content);
    case BODY_SIGNAL:
        return add_signal(writer, value);
    case BODY_DICTIONARY:
        return content->type == VALUE_MAP ? add_members(writer, head, depth, content)
                                          : add_pairs(writer, value, depth, content);
    case BODY_ARRAY:
        return add_items(writer, depth, content);
    case BODY_PACKED:
        return add_padded(writer, value->bytes, value->count);
    case BODY_TEXTS:
        return add_texts(writer, value, value, true);
    }
    return value->type == VALUE_NULL || fail_shape(writer, value);
}

bool variant_write(struct variant_writer *writer, int depth, const struct value *value)
{
    struct variant_head head = head_for(value);
    const struct value *content = content_of_container(value, &head);
    if (!content) {
        return fail_shape(writer, value);
    }
    return check_depth(&head, depth, writer->error) && variant_write_head(writer, &head) &&
           add_content(writer, &head, depth, value, content);
}

/* Decodes the bytes of a Variant into a value. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "syntax/godot/variant_types.h"

static bool take(struct variant_reader *reader, size_t size, struct reader *out)
{
    return payload_take(&reader->payload, size, out, reader->error);
}

static bool fail(const struct variant_reader *reader, const char *fault)
{
    return error_set(reader->error, "damaged: %s, before byte %zu", fault, reader->payload.at);
}

static bool read_u32(struct variant_reader *reader, uint32_t *out)
{
    struct reader bytes;
    if (!take(reader, sizeof *out, &bytes)) {
        return false;
    }
    *out = reader_u32(&bytes);
    return true;
}

/* Consumes `size` bytes and their padding. `out` covers the bytes without the padding. */
static bool take_padded(struct variant_reader *reader, size_t size, struct reader *out)
{
    if (!payload_expect(&reader->payload, size, 1, reader->error) ||
        !take(reader, size + variant_padding(size), out)) {
        return false;
    }
    out->size = size;
    return true;
}

static bool read_text(struct variant_reader *reader, struct value *out)
{
    uint32_t size;
    struct reader text;
    if (!read_u32(reader, &size) || !take_padded(reader, size, &text)) {
        return false;
    }
    *out = value_sized_text((const char *)text.bytes, size);
    return utf8_valid(out->bytes, size) || fail(reader, "text is not UTF-8");
}

static bool read_type(struct variant_reader *reader, uint32_t typing, struct value *out)
{
    uint32_t type;
    switch (typing & TYPING_MASK) {
    case UNTYPED:
        return true;
    case TYPED_BUILT_IN:
        if (!read_u32(reader, &type)) {
            return false;
        }
        *out = value_int(type);
        return type < VARIANT_TYPE_COUNT || fail(reader, "a container has an unknown item type");
    case TYPED_CLASS:
        return read_text(reader, out);
    default:
        if (!read_text(reader, out)) {
            return false;
        }
        *out = value_tagged(*out, SCRIPT_TAG);
        return true;
    }
}

static bool read_types(struct variant_reader *reader, uint32_t header, struct variant_head *head)
{
    switch (head->type) {
    case VARIANT_OBJECT:
        reader->met_object |= !head->wide;
        return head->wide || read_text(reader, &head->first_type);
    case VARIANT_ARRAY:
        return read_type(reader, header >> FIRST_TYPING_SHIFT, &head->first_type);
    case VARIANT_DICTIONARY:
        return read_type(reader, header >> FIRST_TYPING_SHIFT, &head->first_type) &&
               read_type(reader, header >> SECOND_TYPING_SHIFT, &head->second_type);
    default:
        return true;
    }
}

bool variant_read_head(struct variant_reader *reader, struct variant_head *head)
{
    *head = (struct variant_head){0};
    uint32_t header;
    if (!read_u32(reader, &header)) {
        return false;
    }
    if ((header & HEADER_TYPE) >= VARIANT_TYPE_COUNT) {
        return error_set(reader->error, "damaged: Godot 4 has no type %" PRIu32 ", at byte %zu",
                         header & HEADER_TYPE, reader->payload.at - sizeof header);
    }
    head->type = (enum variant_type)(header & HEADER_TYPE);
    head->wide = (header & HEADER_WIDE) && variant_types[head->type].wide_tag;
    if (!read_types(reader, header, head) ||
        (head_has_count(head) && !read_u32(reader, &head->count))) {
        return false;
    }
    if (head->type == VARIANT_ARRAY || head->type == VARIANT_DICTIONARY) {
        head->count &= ~COUNT_FLAG; /* once meant "shared" */
    }
    return payload_expect(&reader->payload, head->count, head_item_size(head), reader->error) &&
           count_values(&reader->values_left, head_cost(head), reader->error);
}

static bool read_number(struct variant_reader *reader, bool real, bool wide, struct value *out)
{
    struct reader bytes;
    if (!take(reader, wide ? sizeof(uint64_t) : sizeof(uint32_t), &bytes)) {
        return false;
    }
    if (real) {
        *out = value_real(wide ? reader_f64(&bytes) : (double)reader_f32(&bytes));
    } else {
        *out = value_int(wide ? (int64_t)reader_u64(&bytes) : (int32_t)reader_u32(&bytes));
    }
    return true;
}

static struct value *new_item(struct value *list)
{
    return list_add(list, (struct value){0});
}

static bool read_vector(struct variant_reader *reader, const struct variant_head *head,
                        struct value *out)
{
    const struct variant_type_info *row = &variant_types[head->type];
    for (uint32_t i = 0; i < row->size; i++) {
        struct value *part = new_item(out);
        if (!read_number(reader, row->body == BODY_REALS, head->wide, part)) {
            return false;
        }
        if (part->type == VALUE_REAL && !head->wide) {
            part->real = number_widen((float)part->real);
        }
    }
    return true;
}

static bool read_texts(struct variant_reader *reader, size_t count, struct value *out)
{
    *out = value_list();
    bool ok = count_values(&reader->values_left, count, reader->error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_text(reader, new_item(out));
    }
    return ok;
}

/* Only here does the length of a string include its terminator. */
static bool read_packed_texts(struct variant_reader *reader, size_t count, struct value *out)
{
    if (!read_texts(reader, count, out)) {
        return false;
    }
    for (size_t i = 0; i < out->count; i++) {
        struct value *text = &out->items[i];
        text->count -= text->count > 0 && text->bytes[text->count - 1] == '\0';
    }
    return true;
}

static bool read_node_path(struct variant_reader *reader, struct value *out)
{
    struct reader counts;
    if (!take(reader, 3 * sizeof(uint32_t), &counts)) {
        return false;
    }
    const uint32_t names = reader_u32(&counts);
    const size_t subnames = reader_u32(&counts);
    const uint32_t flags = reader_u32(&counts);
    if (!(names & COUNT_FLAG)) {
        return fail(reader, "a NodePath has an obsolete layout");
    }
    map_add(out, "absolute", value_bool(flags & PATH_ABSOLUTE));
    return read_texts(reader, names & ~COUNT_FLAG, map_add(out, "names", (struct value){0})) &&
           read_texts(reader, subnames + ((flags & PATH_EXTRA_SUBNAME) != 0),
                      map_add(out, "subnames", (struct value){0}));
}

bool variant_read_key(struct variant_reader *reader, const struct variant_head *head, int depth,
                      struct value *out)
{
    *out = (struct value){0};
    if (head->type != VARIANT_OBJECT) {
        return variant_read(reader, depth, out);
    }
    return read_text(reader, out) &&
           (strlen(out->bytes) == out->count || fail(reader, "a property's name holds a NUL"));
}

static bool is_plain_key(const struct value *key)
{
    return key->type == VALUE_TEXT && !key->tag && strlen(key->bytes) == key->count;
}

static struct value *add_pair(struct value *pairs, struct value key, struct value value)
{
    struct value *pair = list_add(pairs, value_list());
    list_add(pair, key);
    return list_add(pair, value);
}

static void turn_into_pairs(struct value *map)
{
    struct value pairs = value_list();
    for (size_t i = 0; i < map->count; i++) {
        struct member *member = &map->members[i];
        add_pair(&pairs, value_text(member->key), value_take(&member->value));
    }
    value_clear(map);
    *map = pairs;
}

/* Adds to `out`. A map becomes a list of pairs at the first key that it cannot hold. */
static bool read_entries(struct variant_reader *reader, const struct variant_head *head, int depth,
                         struct value *out)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < head->count; i++) {
        struct value key;
        ok = variant_read_key(reader, head, depth + 1, &key);
        if (ok && out->type == VALUE_MAP && !is_plain_key(&key)) {
            turn_into_pairs(out);
        }
        if (ok) {
            const struct value unread = {0};
            ok = variant_read(reader, depth + 1,
                              out->type == VALUE_MAP ? map_add(out, key.bytes, unread)
                                                     : add_pair(out, value_take(&key), unread));
        }
        value_clear(&key);
    }
    return ok;
}

static bool read_dictionary(struct variant_reader *reader, struct variant_head *head, int depth,
                            struct value *out)
{
    const bool typed = head->first_type.type != VALUE_NULL || head->second_type.type != VALUE_NULL;
    *out = typed ? value_list() : value_map();
    if (!read_entries(reader, head, depth, out)) {
        return false;
    }
    if (out->type == VALUE_LIST) {
        const struct value pairs = value_take(out);
        map_add(out, "key_type", value_take(&head->first_type));
        map_add(out, "value_type", value_take(&head->second_type));
        map_add(out, "pairs", pairs);
        *out = value_tagged(*out, variant_types[VARIANT_DICTIONARY].tag);
    }
    return true;
}

static bool read_array(struct variant_reader *reader, struct variant_head *head, int depth,
                       struct value *out)
{
    struct value *items = out;
    if (head->first_type.type != VALUE_NULL) {
        map_add(out, "type", value_take(&head->first_type));
        items = map_add(out, "items", (struct value){0});
    }
    *items = value_list();
    bool ok = true;
    for (uint32_t i = 0; ok && i < head->count; i++) {
        ok = variant_read(reader, depth + 1, new_item(items));
    }
    return ok;
}

static bool read_object(struct variant_reader *reader, struct variant_head *head, int depth,
                        struct value *out)
{
    if (head->wide) {
        return read_number(reader, false, true, out);
    }
    map_add(out, "class", value_take(&head->first_type));
    return read_entries(reader, head, depth, map_add(out, "properties", value_map()));
}

static bool read_packed(struct variant_reader *reader, const struct variant_head *head,
                        struct value *out)
{
    struct reader items;
    if (!take_padded(reader, head->count * head_item_size(head), &items)) {
        return false;
    }
    *out = value_bytes(items.bytes, items.size);
    return true;
}

static bool read_bool(struct variant_reader *reader, struct value *out)
{
    uint32_t truth;
    if (!read_u32(reader, &truth)) {
        return false;
    }
    *out = value_bool(truth != 0);
    return true;
}

static bool read_content(struct variant_reader *reader, struct variant_head *head, int depth,
                         struct value *out)
{
    switch (variant_types[head->type].body) {
    case BODY_NOTHING:
        break;
    case BODY_BOOL:
        return read_bool(reader, out);
    case BODY_INT:
    case BODY_FLOAT:
        return read_number(reader, head->type == VARIANT_FLOAT, head->wide, out);
    case BODY_TEXT:
        return read_text(reader, out);
    case BODY_REALS:
    case BODY_INTS:
        return read_vector(reader, head, out);
    case BODY_NODE_PATH:
        return read_node_path(reader, out);
    case BODY_ID:
        return read_number(reader, false, true, out);
    case BODY_OBJECT:
        return read_object(reader, head, depth, out);
    case BODY_SIGNAL:
        return read_text(reader, map_add(out, "name", (struct value){0})) &&
               read_number(reader, false, true, map_add(out, "object", (struct value){0}));
    case BODY_DICTIONARY:
        return read_dictionary(reader, head, depth, out);
    case BODY_ARRAY:
        return read_array(reader, head, depth, out);
    case BODY_PACKED:
        return read_packed(reader, head, out);
    case BODY_TEXTS:
        return read_packed_texts(reader, head->count, out);
    }
    return true;
}

bool variant_read_body(struct variant_reader *reader, struct variant_head *head, int depth,
                       struct value *out)
{
    *out = (struct value){0};
    const struct variant_type_info *row = &variant_types[head->type];
    /* Items count against the limit as they are read, but a count above it is refused at once. */
    size_t purse = reader->values_left;
    if (!check_depth(head, depth, reader->error) ||
        !count_values(&purse, row->body == BODY_PACKED ? 0 : head->count, reader->error) ||
        !read_content(reader, head, depth, out)) {
        return false;
    }
    const struct variant_head implied = head_for(out);
    if (implied.type != head->type || implied.wide != head->wide) {
        *out = value_tagged(*out, head->wide ? row->wide_tag : row->tag);
    }
    return true;
}

bool variant_read(struct variant_reader *reader, int depth, struct value *out)
{
    struct variant_head head;
    *out = (struct value){0};
    const bool ok =
        variant_read_head(reader, &head) && variant_read_body(reader, &head, depth, out);
    variant_head_clear(&head);
    return ok;
}

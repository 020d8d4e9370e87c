#include "journal/wire.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"

/* A .level may nest nodes around the deepest value that one of its lines can hold. */
enum { MORE_FOLLOWS = 0x80, DEEPEST_VALUE = LIMIT_VALUE_DEPTH + LIMIT_NESTING + 8 };

/* Most coordinates are stored as a count of quarters. WHOLE_DOUBLE marks one stored in full. */
enum { QUARTERS = 4, WHOLE_DOUBLE = 1 };

/* These codes are stored in journals, so they must never change. */
static const uint8_t type_codes[] = {
    [VALUE_NULL] = 0,  [VALUE_BOOL] = 1, [VALUE_INT] = 2,  [VALUE_REAL] = 3, [VALUE_TEXT] = 4,
    [VALUE_BYTES] = 5, [VALUE_PATH] = 6, [VALUE_LIST] = 7, [VALUE_MAP] = 8,
};

bool wire_require(struct reader *in, bool valid)
{
    in->overrun = in->overrun || !valid;
    return !in->overrun;
}

void wire_add_count(struct buffer *out, uint64_t count)
{
    for (; count >= MORE_FOLLOWS; count >>= 7) {
        buffer_add_char(out, (char)(count | MORE_FOLLOWS));
    }
    buffer_add_char(out, (char)count);
}

uint64_t wire_count(struct reader *in, uint64_t most)
{
    uint64_t count = 0;
    uint8_t byte = MORE_FOLLOWS;
    for (int shift = 0; shift < 64 && byte & MORE_FOLLOWS; shift += 7) {
        byte = reader_u8(in);
        count |= (uint64_t)(byte & ~MORE_FOLLOWS) << shift;
    }
    return wire_require(in, !(byte & MORE_FOLLOWS) && count <= most) ? count : 0;
}

static uint64_t zigzag_encode(int64_t number)
{
    return number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
}

static int64_t zigzag_decode(uint64_t count)
{
    return count & 1 ? -(int64_t)(count >> 1) - 1 : (int64_t)(count >> 1);
}

void wire_add_int(struct buffer *out, int64_t number)
{
    wire_add_count(out, zigzag_encode(number));
}

int64_t wire_int64(struct reader *in)
{
    return zigzag_decode(wire_count(in, UINT64_MAX));
}

int32_t wire_int(struct reader *in, int32_t low, int32_t high)
{
    const int64_t number = wire_int64(in);
    return wire_require(in, number >= low && number <= high) ? (int32_t)number : low;
}

void wire_add_cell(struct buffer *out, struct cell cell)
{
    wire_add_int(out, cell.x);
    wire_add_int(out, cell.y);
}

struct cell wire_cell(struct reader *in)
{
    const int32_t x = wire_int(in, INT32_MIN, INT32_MAX);
    return (struct cell){x, wire_int(in, INT32_MIN, INT32_MAX)};
}

static void add_real(struct buffer *out, double number)
{
    const double quarters = number * QUARTERS;
    const bool negative_zero = number == 0 && signbit(number);
    if (fabs(quarters) <= INT32_MAX && quarters == floor(quarters) && !negative_zero) {
        wire_add_count(out, zigzag_encode((int64_t)quarters) << 1);
    } else {
        wire_add_count(out, WHOLE_DOUBLE);
        buffer_add_f64(out, number);
    }
}

static double read_real(struct reader *in)
{
    const uint64_t count = wire_count(in, UINT64_MAX);
    return count == WHOLE_DOUBLE ? reader_f64(in) : (double)zigzag_decode(count >> 1) / QUARTERS;
}

void wire_add_point(struct buffer *out, struct point point)
{
    add_real(out, point.x);
    add_real(out, point.y);
}

struct point wire_point(struct reader *in)
{
    const double x = read_real(in);
    return (struct point){x, read_real(in)};
}

void wire_add_bytes(struct buffer *out, const void *bytes, size_t size)
{
    wire_add_count(out, size);
    buffer_add(out, bytes, size);
}

const char *wire_bytes(struct reader *in, size_t *size)
{
    *size = (size_t)wire_count(in, reader_left(in));
    const char *bytes = (const char *)reader_bytes(in, *size);
    if (!bytes) {
        *size = 0;
    }
    return bytes ? bytes : "";
}

/* Text is stored with its NUL, so that a size of zero can mean NULL. */
void wire_add_text(struct buffer *out, const char *text)
{
    wire_add_bytes(out, text, text ? strlen(text) + 1 : 0);
}

char *wire_text(struct reader *in)
{
    size_t size;
    const char *bytes = wire_bytes(in, &size);
    return size > 0 ? memory_copy(bytes, size - 1) : NULL;
}

char *wire_name(struct reader *in)
{
    char *name = wire_text(in);
    wire_require(in, name != NULL);
    return name ? name : memory_copy("", 0);
}

void wire_add_value(struct buffer *out, const struct value *value)
{
    wire_add_count(out, type_codes[value->type]);
    wire_add_text(out, value->tag);
    switch (value->type) {
    case VALUE_NULL:
        break;
    case VALUE_BOOL:
        wire_add_count(out, value->boolean);
        break;
    case VALUE_INT:
        wire_add_int(out, value->integer);
        break;
    case VALUE_REAL:
        add_real(out, value->real);
        break;
    case VALUE_TEXT:
    case VALUE_BYTES:
    case VALUE_PATH:
        wire_add_bytes(out, value->bytes, value->count);
        break;
    case VALUE_LIST:
        wire_add_count(out, value->count);
        for (size_t i = 0; i < value->count; i++) {
            wire_add_value(out, &value->items[i]);
        }
        break;
    case VALUE_MAP:
        wire_add_count(out, value->count);
        for (size_t i = 0; i < value->count; i++) {
            wire_add_text(out, value->members[i].key);
            wire_add_value(out, &value->members[i].value);
        }
        break;
    }
}

static enum value_type read_type(struct reader *in)
{
    const uint64_t code = wire_count(in, COUNT_OF(type_codes) - 1);
    const uint8_t *found = memchr(type_codes, (int)code, sizeof type_codes);
    return (enum value_type)(found - type_codes);
}

static struct value read_value(struct reader *in, int depth);

static void read_list_or_map_items(struct reader *in, struct value *container, int depth)
{
    wire_require(in, depth < DEEPEST_VALUE);
    for (uint64_t left = wire_count(in, reader_left(in)); left > 0 && !in->overrun; left--) {
        if (container->type == VALUE_LIST) {
            list_add(container, read_value(in, depth + 1));
        } else {
            char *key = wire_name(in);
            map_add(container, key, read_value(in, depth + 1));
            free(key);
        }
    }
}

static struct value read_value(struct reader *in, int depth)
{
    struct value value = {.type = read_type(in)};
    value.tag = wire_text(in);
    switch (value.type) {
    case VALUE_NULL:
        break;
    case VALUE_BOOL:
        value.boolean = wire_count(in, 1);
        break;
    case VALUE_INT:
        value.integer = wire_int64(in);
        break;
    case VALUE_REAL:
        value.real = read_real(in);
        break;
    case VALUE_TEXT:
    case VALUE_BYTES:
    case VALUE_PATH: {
        const char *bytes = wire_bytes(in, &value.count);
        value.bytes = memory_copy(bytes, value.count);
        wire_require(in, value.type != VALUE_PATH || value.bytes[0] == '/');
        break;
    }
    case VALUE_LIST:
    case VALUE_MAP:
        read_list_or_map_items(in, &value, depth);
        break;
    }
    return value;
}

struct value wire_value(struct reader *in)
{
    return read_value(in, 0);
}

struct value wire_map(struct reader *in)
{
    struct value map = wire_value(in);
    if (!wire_require(in, map.type == VALUE_NULL || map.type == VALUE_MAP)) {
        value_clear(&map);
    }
    return map;
}

struct value wire_residue(struct reader *in)
{
    const struct value residue = wire_map(in);
    for (size_t i = 0; i < residue.count; i++) {
        const enum value_type type = residue.members[i].value.type;
        wire_require(in, type == VALUE_NULL || type == VALUE_MAP);
    }
    return residue;
}

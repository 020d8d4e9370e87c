/*
 * The tree that holds fields, and whatever a file has that wowed does not understand.
 *
 * A value owns all that it points to; a zeroed one is null. Functions that are passed a value
 * by copy take it over. Builders keep nesting to a small multiple of LIMIT_NESTING, so
 * recursion over a value is safe.
 */
#ifndef WOWED_BASE_VALUE_H
#define WOWED_BASE_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

enum value_type {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_REAL,
    VALUE_TEXT,
    VALUE_BYTES,
    VALUE_PATH, /* absolute, so that writers can rebase it; the tag is how the file spelt it */
    VALUE_LIST,
    VALUE_MAP, /* ordered */
};

struct value {
    enum value_type type;
    uint32_t declared; /* 0, or a type: see base/declared_type.h */
    /*
     * What the value's own format knows beyond the type, or NULL: "Vector2" on a list, "1.50" on
     * a number. An edit replaces the whole value, so a spelling lasts as long as it is true.
     */
    char *tag;
    size_t count; /* how many bytes, items or members the value has */
    union {
        bool boolean;
        int64_t integer;
        double real;
        char *bytes; /* text, bytes or path; a NUL follows, and text may hold others */
        struct value *items;
        struct member *members;
    };
};

struct member {
    char *key;
    struct value value;
};

struct value value_bool(bool boolean);
struct value value_int(int64_t integer);
struct value value_real(double real);
struct value value_text(const char *text);
struct value value_sized_text(const char *bytes, size_t size);
struct value value_take_text(struct buffer *buffer); /* which it clears */
struct value value_bytes(const void *bytes, size_t size);
struct value value_path(const char *absolute, const char *spelling);
struct value value_list(void);
struct value value_map(void);

/* Returns `value` with a copy of `tag`, which may be NULL. */
struct value value_tagged(struct value value, const char *tag);

struct value value_copy(const struct value *value);

/* Returns the value and leaves null in its place. */
struct value value_take(struct value *value);
void value_clear(struct value *value);

/* The same as literals: types, tags, order, and the bits of reals, but not declarations. */
bool value_identical(const struct value *a, const struct value *b);

/* The same in meaning: tags and the order of members aside, and 1 equals 1.0 unless declared. */
bool value_equal(const struct value *a, const struct value *b);

/* Roughly the memory that hangs from the value. */
size_t value_weight(const struct value *value);

/* These take NULL, and give `fallback` for it or for a value of another type. */
bool value_as_bool(const struct value *value, bool fallback);
int64_t value_as_int(const struct value *value, int64_t fallback);
double value_as_real(const struct value *value, double fallback);           /* an int will do */
const char *value_as_text(const struct value *value, const char *fallback); /* or a path */

bool value_is(const struct value *value, enum value_type type); /* false for NULL */
bool value_is_number(const struct value *value);

/*
 * Adding to a null value makes it a list or a map. The pointer returned is to the stored value,
 * and lasts until its container next changes.
 */
struct value *list_add(struct value *list, struct value item);

/* `index` must be that of an item. */
void list_remove(struct value *list, size_t index);

/* Appends, even if the key is there already. Maps have an index, so only this may grow one. */
struct value *map_add(struct value *map, const char *key, struct value value);

/* Replaces the member in its place, or appends it. */
struct value *map_set(struct value *map, const char *key, struct value value);
void map_insert(struct value *map, size_t position, const char *key, struct value value);

/* Call this after reordering a map's members in place. */
void map_reindex(struct value *map);

/* NULL if `map` is NULL, is no map, or lacks the key. */
const struct value *map_get(const struct value *map, const char *key);
struct value *map_find(struct value *map, const char *key);

/* The member's index, or the number of members if there is none. */
size_t map_position(const struct value *map, const char *key);

/* Removes the member and hands over its value; null if there is none. */
struct value map_take(struct value *map, const char *key);
void map_remove(struct value *map, const char *key);

/* An item of a list or a member's value, by position. NULL past the end, and for other types. */
static inline struct value *value_child(const struct value *value, size_t position)
{
    if (position >= value->count || (value->type != VALUE_LIST && value->type != VALUE_MAP)) {
        return NULL;
    }
    return value->type == VALUE_LIST ? &value->items[position] : &value->members[position].value;
}

/* Follows keys and list indices joined by dots, as in "player1.keys.left". NULL if it cannot. */
const struct value *value_get_nested(const struct value *root, const char *path);
struct value *value_find_nested(struct value *root, const char *path);

#endif

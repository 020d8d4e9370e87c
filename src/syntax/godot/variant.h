/*
 * Godot 4's binary Variants, to and from value trees. Nothing in a file is ever run. What the plain
 * types cannot say is in a tag; in the notation of base/literal.h:
 *
 *     null  true  1  0.5  "text"  base64"AQID"  [...]  {...}    as the engine would write them
 *     int64(1)  float64(0.5)  float32(nan)      a width that the engine would not have chosen
 *     Vector2([1.5, -2.0])  Rect2i([0, 0, 4, 4])                and all others of their sort
 *     Vector2_64([0.1, 0.2])                                    from a double-precision engine
 *     PackedInt32Array(base64"AQAAAA==")                        the items, little-endian
 *     PackedStringArray(["a"])  StringName("a")  RID(0)  Callable(null)  ObjectID(7)
 *     Signal({"name": "hit", "object": 7})
 *     NodePath({"absolute": true, "names": ["root"], "subnames": ["x"]})
 *     Object({"class": "Resource", "properties": {...}})
 *     Array({"type": TYPE, "items": [...]})
 *     Dictionary({"key_type": TYPE, "value_type": TYPE, "pairs": [[1, "a"]]})
 *
 * TYPE is null, a Variant type's number, a class's name, or script("res://path.gd"). A .level
 * stores these forms, so they must last. Other tags are other formats' spellings, and are ignored.
 */
#ifndef WOWED_SYNTAX_GODOT_VARIANT_H
#define WOWED_SYNTAX_GODOT_VARIANT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/value.h"
#include "syntax/godot/payload.h"

/* The engine's numbers, of the types that code refers to. */
enum variant_type {
    VARIANT_NIL = 0,
    VARIANT_BOOL = 1,
    VARIANT_INT = 2,
    VARIANT_FLOAT = 3,
    VARIANT_STRING = 4,
    VARIANT_VECTOR2 = 5,

    VARIANT_STRING_NAME = 21,
    VARIANT_OBJECT = 24,
    VARIANT_DICTIONARY = 27,
    VARIANT_ARRAY = 28,
    VARIANT_PACKED_BYTES = 29,
    VARIANT_PACKED_INT32 = 30,
    VARIANT_TYPE_COUNT = 39,
};

const char *variant_type_name(enum variant_type type);

/* The type that `value` is written as. */
enum variant_type variant_type_of(const struct value *value);

/*
 * What comes before a Variant's content. With it, a large container can be handled piece by piece.
 */
struct variant_head {
    enum variant_type type;
    bool wide;      /* numbers have 64 bits; a wide Object is only an id */
    uint32_t count; /* how many items, pairs or properties follow */
    /* The TYPE of an Array's items or a Dictionary's keys, or an Object's class. */
    struct value first_type;
    struct value second_type; /* the type of a Dictionary's values */
};

void variant_head_clear(struct variant_head *head);

/* The zero bytes that follow `size` bytes of text or of a PackedByteArray. */
static inline size_t variant_padding(size_t size)
{
    return (4 - size % 4) % 4;
}

/* Reading. The caller clears what it is given, even after a failure. */

struct variant_reader {
    struct payload payload;
    size_t values_left; /* starts as LIMIT_GODOT_VALUES */
    bool met_object;
    struct error *error;
};

/* `depth` is the number of containers around the value. */
bool variant_read(struct variant_reader *reader, int depth, struct value *out);

/* The same in two steps. The second may take the head's types. */
bool variant_read_head(struct variant_reader *reader, struct variant_head *head);
bool variant_read_body(struct variant_reader *reader, struct variant_head *head, int depth,
                       struct value *out);

/* The next key of the Dictionary, or the next property's name of the Object, that has this head. */
bool variant_read_key(struct variant_reader *reader, const struct variant_head *head, int depth,
                      struct value *out);

/* Writing. It fails on whatever could not be read back. */

struct variant_writer {
    struct buffer *out;
    size_t values_left; /* counted exactly as a reader will */
    bool met_object;
    struct error *error;
};

bool variant_write(struct variant_writer *writer, int depth, const struct value *value);

/* The caller adds the content. */
bool variant_write_head(struct variant_writer *writer, const struct variant_head *head);

/* A String or a StringName. */
bool variant_write_text(struct variant_writer *writer, enum variant_type type, const char *text);

/* One part of a vector, or the like. Fails if it is too large for 32 bits. */
bool variant_write_real(struct variant_writer *writer, double real, bool wide);

#endif

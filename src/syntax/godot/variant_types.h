/* Private to syntax/godot: what the reader and the writer of Variants must agree on. */
#ifndef WOWED_SYNTAX_GODOT_VARIANT_TYPES_H
#define WOWED_SYNTAX_GODOT_VARIANT_TYPES_H

#include "syntax/godot/variant.h"

/* How what follows a Variant's header is laid out. */
enum variant_body {
    BODY_NOTHING,
    BODY_BOOL,
    BODY_INT,
    BODY_FLOAT,
    BODY_TEXT,
    BODY_REALS,
    BODY_INTS,
    BODY_NODE_PATH,
    BODY_ID,
    BODY_OBJECT,
    BODY_SIGNAL,
    BODY_DICTIONARY,
    BODY_ARRAY,
    BODY_PACKED,
    BODY_TEXTS,
};

struct variant_type_info {
    const char *tag;
    const char *wide_tag; /* NULL if the type has only one width */
    enum variant_body body;
    uint32_t size; /* the parts of a vector, or the bytes of a packed item when it is not wide */
};

extern const struct variant_type_info variant_types[VARIANT_TYPE_COUNT];

/* The bits of a Variant's header, and of the counts that follow one. */
#define HEADER_TYPE UINT32_C(0xFF)
#define HEADER_WIDE (UINT32_C(1) << 16)
#define COUNT_FLAG (UINT32_C(1) << 31)

/* How a container's element type is given: two bits of the header for each. */
enum variant_typing { UNTYPED, TYPED_BUILT_IN, TYPED_CLASS, TYPED_SCRIPT, TYPING_MASK = 3 };
enum { FIRST_TYPING_SHIFT = 16, SECOND_TYPING_SHIFT = 18 };

enum { PATH_ABSOLUTE = 1, PATH_EXTRA_SUBNAME = 2 };

#define SCRIPT_TAG "script"

/* The type and width that a value's tag asks for, else those that the engine would choose. */
struct variant_head head_for(const struct value *value);

/* Whether a count follows the header. A NodePath's counts are part of its body. */
bool head_has_count(const struct variant_head *head);

size_t head_item_size(const struct variant_head *head);

/* What the value counts against the limit, its items aside: about one for 64 bytes of tree. */
size_t head_cost(const struct variant_head *head);

bool count_values(size_t *values_left, size_t cost, struct error *error);
bool check_depth(const struct variant_head *head, int depth, struct error *error);

#endif

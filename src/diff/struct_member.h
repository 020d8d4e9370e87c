/* Private to diff/: the members of the model's structs that are properties, to and from values. */
#ifndef WOWED_DIFF_STRUCT_MEMBER_H
#define WOWED_DIFF_STRUCT_MEMBER_H

#include "diff/property.h"

enum storage {
    AS_BOOL,
    AS_INT,
    AS_REAL,
    AS_CELL,
    AS_POINT,
    AS_TEXT,
    AS_SHAPE,
    AS_COLOUR,
    AS_CHOICE,
    AS_GROUPS,
    AS_VALUE
};

struct struct_member {
    const char *name;
    size_t offset;
    enum storage storage;
    enum property_class class;
    bool optional; /* the member is not listed while it equals a blank layer's, or else zero */
    const char *const *choices;
    size_t units; /* the offset of the member's `struct units`; 0 if the member has no units */
};

/* Where a type keeps its properties. */
struct subject_layout {
    const struct struct_member *members;
    size_t residue;
    size_t fields; /* 0 if it has none */
};

/* Indexed by enum subject_type. */
extern const struct subject_layout subject_layouts[];

/* `place` is the member's own address. The caller clears the value that is loaded. */
struct value struct_member_load(const struct struct_member *member, const void *place);
void struct_member_store(const struct struct_member *member, void *place,
                         const struct value *value);

/* Whether `value` is what the member has when nothing has set it. */
bool struct_member_is_blank(enum subject_type type, const struct struct_member *member,
                            const struct value *value);

#endif

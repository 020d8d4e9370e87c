/*
 * Typed fields: what a game lets a designer set on an object or a level.
 *
 * The values live in a map on the object or level, as the game's files store them (a choice may
 * be stored as 3 and shown as "ice"). A map may lack a field, which then has its default, and may
 * hold fields that no schema knows, or values that break it.
 */
#ifndef WOWED_MODEL_FIELD_H
#define WOWED_MODEL_FIELD_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/colour.h"
#include "base/error.h"
#include "base/suggest.h"
#include "base/value.h"
#include "model/point_list.h"

enum field_type {
    FIELD_TEXT,
    FIELD_BOOL, /* stored as 1 or 0 if the default is */
    FIELD_INT,
    FIELD_REAL,
    FIELD_CHOICE,
    FIELD_COLOUR,     /* text: "#" and six or eight hexadecimal digits */
    FIELD_PATH,       /* VALUE_PATH, or empty text */
    FIELD_TILE,       /* text, as tile_write gives it */
    FIELD_POINTS,     /* see model/point_list.h; it moves with its object */
    FIELD_ATTACHMENT, /* a whole file; see model/attachment.h */
    FIELD_LITERAL,    /* anything, typed as in base/literal.h */
    FIELD_LINK,       /* an integer; see model/link.h */
    FIELD_FLAGS,      /* several choices at once; see model/field_choices.h */
};

/* The declared type of a link that no schema defines. */
#define LINK_TYPE "object"

struct choice {
    char *name;
    struct value value;
    colour tint; /* colours a level's backdrop or an object's initial; may be none */
};

struct field {
    char *name;
    char *help; /* may be NULL */
    enum field_type type;
    struct value fallback; /* the default */
    bool bounded;
    double low, high;
    struct choice *choices;
    size_t choice_count;
    /* The file extensions allowed for an attachment, separated by spaces; NULL for any. */
    char *extensions;
    char *link_kinds; /* the kinds that a link may point at, separated by spaces; NULL for any */
    bool lists_links; /* the field is a FIELD_LITERAL that holds a list of links */
    bool links_to_other_levels; /* a link may be text instead, by which its file names the target */
};

struct schema {
    struct field *fields;
    size_t count;
};

void schema_clear(struct schema *schema);

/* Adds a field whose default is the type's zero. The pointer lasts until the next is added. */
struct field *schema_add(struct schema *schema, const char *name, enum field_type type);

/* An exact match, else one in another letter case, else NULL. */
const struct field *schema_find(const struct schema *schema, const char *name);

const struct field *schema_find_exact(const struct schema *schema, const char *name);

/* The field whose name is nearest to a mistyped one. It borrows `name`. */
struct suggestion schema_suggest(const struct schema *schema, const char *name);

/* The value of `name` in `fields`, else its default, else NULL. */
const struct value *schema_value(const struct schema *schema, const struct value *fields,
                                 const char *name);

/* Whether two maps of fields mean the same once defaults are filled in. */
bool schema_same_values(const struct schema *schema, const struct value *a, const struct value *b);

/* Takes `value`. The pointer lasts until the next choice is added. */
struct choice *field_add_choice(struct field *field, const char *name, struct value value);

/* NULL if `value` is none of the choices. */
const struct choice *field_choice(const struct field *field, const struct value *value);

/* The definition that a value and its declared type imply. It borrows `name`, and needs no
 * clearing. */
struct field field_inferred(char *name, const struct value *value);

/* For a field without a type: yes or no, a number if the text is one, and otherwise text. */
struct value field_guess_value(const char *text);

/*
 * Reads a value as a person types it. Paths start from `folder`, or from the current folder if it
 * is NULL. The range is not checked, since a level that breaks it must still load.
 */
bool field_parse(const struct field *field, const char *text, const char *folder, struct value *out,
                 struct error *error);

/* Whether the value has the field's type, and is within its range or among its choices. */
bool field_check(const struct field *field, const struct value *value, struct error *error);

/*
 * Adds the value as a person reads it; `field` may be NULL. Text is added raw: the caller quotes
 * it or makes it printable.
 */
void field_format(const struct field *field, const struct value *value, struct buffer *out);

#endif

/* Private to format/ldtk: the fields of entities and levels, as LDtk loads them. */
#ifndef WOWED_FORMAT_LDTK_FIELDS_H
#define WOWED_FORMAT_LDTK_FIELDS_H

#include "base/report.h"
#include "format/ldtk/identity.h"

enum ldtk_type {
    LDTK_INT,
    LDTK_FLOAT,
    LDTK_BOOL,
    LDTK_STRING,
    LDTK_TEXT,
    LDTK_PATH,
    LDTK_COLOUR,
    LDTK_ENUM,
    LDTK_POINT,
    LDTK_TILE,
    LDTK_REFERENCE,
    LDTK_UNKNOWN,
};

/* These take the definition of a field. */
enum ldtk_type ldtk_field_type(const struct value *definition);
const struct value *ldtk_field_enum(const struct value *defs, const struct value *definition);

/* The field of that definition in an entity or a level, or NULL. */
struct value *ldtk_field_instance(const struct value *owner, const struct value *definition);

/* What an item of `realEditorValues` holds, or NULL if it stands for the default. */
const struct value *ldtk_item_parameter(const struct value *item);

/* Undoes the second escaping that LDtk gives text of several lines. */
struct value ldtk_unescape_text(const char *text);

/* Where fields are. It borrows everything. */
struct ldtk_field_place {
    const struct ldtk_project *project;
    const struct value *definitions; /* a list */
    const struct layer *layer;       /* the layer in whose cells points are counted */
    const struct ldtk_ids *ids;      /* the ids of the level's entities */
    const struct value *entity; /* for defining fields: the definition that has them, or NULL */
};

void ldtk_define_fields(const struct ldtk_field_place *place, struct schema *schema);

/* The value as the model has it, which the caller clears; null for a field at its default. */
struct value ldtk_read_field(const struct ldtk_field_place *place, const struct value *definition,
                             const struct value *instance);

/* Adds the fields of an entity or a level that are not left at their defaults to `fields`. */
void ldtk_read_fields(const struct ldtk_field_place *place, const struct value *owner,
                      struct value *fields);

/*
 * Gives `owner` the `realEditorValues` of those fields that differ from `fields`, and reports what
 * does not fit. `name` is the owner's, for that report. A new owner has null `fieldInstances`.
 */
void ldtk_write_fields(const struct ldtk_field_place *place, const struct value *fields,
                       const char *name, struct value *owner, struct report *report);

/* An item of `realEditorValues`. Takes `parameter`. */
struct value ldtk_new_item(struct value parameter, enum ldtk_type type);

#endif

/*
 * Private to format/tmx/: an element's <properties> to and from fields and notes.
 *
 * Notes carry through Tiled what TMX has no place for. Each is a text property named "wowed.NAME"
 * that holds a literal; doc/tiled.md lists them. The residue of other formats, and fields that no
 * property could hold, travel that way without the caller's help.
 */
#ifndef WOWED_FORMAT_TMX_PROPERTIES_H
#define WOWED_FORMAT_TMX_PROPERTIES_H

#include <stdbool.h>

#include "base/error.h"
#include "base/report.h"
#include "model/field.h"

/* Unlike the other notes, this is a plain name or path. */
#define GAME_PROPERTY "wowed.game"

/* Where, under CONTENT, a layer or a tileset has its properties. */
#define CUSTOM_PROPERTIES "custom properties"

/* Where, under STYLE, each field has the spelling of its <property>. */
#define PROPERTY_SPELLINGS "properties"

/* False if `schema`, which may be NULL, gives that field its type instead. */
bool property_declares_type(const struct schema *schema, const char *name);

/* What the properties belong to. */
struct property_owner {
    const char *folder;
    const struct schema *schema; /* may be NULL */
    const char *reserved;        /* names of fields that stand for attributes; may be NULL */
    bool names_game;             /* see struct tmx_map */
    struct report *report;       /* told of names that nearly match the schema; may be NULL */
};

/*
 * Adds to `fields`, or to the residue if that is NULL, and to the map `notes`, which the caller
 * clears. Call it before tmx_residue_take.
 */
bool properties_read(const struct property_owner *owner, const struct value *element,
                     struct value *fields, struct value *notes, struct value *residue,
                     struct error *error);

/* Takes `notes`. Returns <properties>, or null if there are none. `fields` is NULL as above. */
struct value properties_write(const struct property_owner *owner, const struct value *fields,
                              struct value notes, const struct value *residue);

/* The text or path of one property of the element, or NULL. */
const struct value *properties_peek(const struct value *element, const char *name);

#endif

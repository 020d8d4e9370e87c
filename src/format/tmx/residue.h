/*
 * Private to format/tmx/: what an element has beyond the model, and its way back into a file.
 *
 * Under CONTENT, an attribute is kept by its name and child elements in a list under "<NAME>". Any
 * key with a space in it is the caller's. Under STYLE:
 *
 *     "attributes"  those that differ from what wowed writes by default: "TEXT" where that is
 *                   nothing, else [TEXT or null, DEFAULT]. Each holds until the default changes.
 *     "children"    their order, if it is unusual, as [PLACE, WHAT]. PLACE counts the modelled
 *                   children before it, or is null after the last. WHAT is "properties", "<NAME>"
 *                   for the next of that content, or a node that is no content, such as a comment.
 */
#ifndef WOWED_FORMAT_TMX_RESIDUE_H
#define WOWED_FORMAT_TMX_RESIDUE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "model/residue.h"
#include "syntax/xml/xml_write.h"

#define CONTENT "tmx"
#define STYLE "tmx.style"

#define ATTRIBUTE_SPELLINGS "attributes"

/* A key under STYLE, on an object whose template has a rotation. */
#define TEMPLATE_ROTATED "template rotated"

/* A list of these, in Tiled's order and ended by a null name, says what is known of an element. */
struct attribute_rule {
    const char *name;
    const char *neutral; /* any other text is content; NULL if the attribute is never content */
};

/* Notes in `parent` that its next child went into the model. */
void tmx_residue_count_modelled(struct value *parent);

/* Keeps the attributes that are content, and takes the children, apart from <properties>. */
bool tmx_residue_take(struct value *residue, struct value *element,
                      const struct attribute_rule *rules, struct error *error);

/* Afterwards, keeps how the other attributes differ from the `defaults` map, which it clears. */
void tmx_residue_note_spellings(struct value *residue, const struct value *element,
                                struct value defaults);

/* The map under STYLE and `key`, which is made if there is none. */
struct value *tmx_residue_edit_style(struct value *residue, const char *key);

/* Has the attribute be left out whenever it would have `text`, which this takes. */
void tmx_residue_note_absent(struct value *residue, const char *name, struct value text);

/* Takes `value`, and puts it under CONTENT where reading one of Tiled's files would have. */
void tmx_residue_insert(struct value *residue, const struct attribute_rule *rules, const char *key,
                        struct value value);

/* Takes the `defaults` attributes, and returns all that the element is to have. */
struct value tmx_residue_attributes(const struct value *residue, struct value defaults,
                                    const struct attribute_rule *rules);

/* An element that is being written. It must not move. */
struct tmx_element {
    struct xml_writer *xml;
    const char *name;
    struct value properties;
    struct tmx_child *children;
    size_t count;
    size_t written;
    size_t modelled;
};

/* Takes `attributes`, and `properties`: an element, or null. */
void tmx_element_begin(struct tmx_element *element, struct xml_writer *xml, const char *name,
                       struct value attributes, struct value properties,
                       const struct value *residue);

/* Call this before writing each modelled child. */
void tmx_element_advance(struct tmx_element *element);
void tmx_element_end(struct tmx_element *element);

#endif

/*
 * Private to format/tmx/: what an element has beyond the model, and its way back into a file.
 *
 * Under CONTENT, an attribute is kept by its name and child elements in a list under "<NAME>". Any
 * key with a space in it is the caller's. Under STYLE:
 *
 *     "attributes"  those that differ from what wowed usually writes: "TEXT" where that is nothing,
 *                   else [TEXT or null, USUAL]. Each holds while the usual text stays the same.
 *     "children"    their order, if it is unusual, as [PLACE, WHAT]. PLACE counts the modelled
 *                   children before it, or is null after the last. WHAT is "properties", "<NAME>"
 *                   for the next of that content, or a node that is no content, such as a comment.
 */
#ifndef WOWED_FORMAT_TMX_KEPT_H
#define WOWED_FORMAT_TMX_KEPT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "model/residue.h"
#include "syntax/xml/xml_write.h"

#define CONTENT "tmx"
#define STYLE "tmx.style"

/* A list of these, in Tiled's order and ended by a null name, says what is known of an element. */
struct attribute_rule {
    const char *name;
    const char *neutral; /* any other text is content; NULL if the attribute is never content */
};

/* Notes in `parent` that its next child went into the model. */
void kept_count_modelled(struct value *parent);

/* Keeps the attributes that are content, and takes the children, apart from <properties>. */
bool kept_take(struct value *residue, struct value *element, const struct attribute_rule *rules,
               struct error *error);

/* Afterwards, keeps how the other attributes differ from the `usual` map, which it clears. */
void kept_note_spellings(struct value *residue, const struct value *element, struct value usual);

/* Takes the `usual` attributes, and returns all that the element is to have. */
struct value kept_attributes(const struct value *residue, struct value usual,
                             const struct attribute_rule *rules);

/* An element that is being written. It must not move. */
struct kept {
    struct xml_writer *xml;
    const char *name;
    struct value properties;
    struct kept_child *children;
    size_t count;
    size_t written;
    size_t modelled;
};

/* Takes `attributes`, and `properties`: an element, or null. */
void kept_begin(struct kept *kept, struct xml_writer *xml, const char *name,
                struct value attributes, struct value properties, const struct value *residue);

/* Call this before writing each modelled child. */
void kept_advance(struct kept *kept);
void kept_end(struct kept *kept);

#endif

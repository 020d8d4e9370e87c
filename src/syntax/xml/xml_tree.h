/*
 * XML as value trees, so that any part of a document can be kept as residue:
 *
 *     ["image", {"source": "a.png"}, CHILD...]    an element
 *     "words"                                     text
 *     ["!--", " a remark "]                       a comment
 *     ["?", "target data"]                        a processing instruction
 *
 * An attribute is text or a path. Functions that take a const node accept any value, and NULL.
 */
#ifndef WOWED_SYNTAX_XML_XML_TREE_H
#define WOWED_SYNTAX_XML_XML_TREE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/value.h"

#define XML_COMMENT "!--"
#define XML_INSTRUCTION "?"

enum { XML_FIRST_CHILD = 2, XML_MOST_ATTRIBUTES = 256 };

/* One without attributes or children. */
struct value xml_element(const char *name);

/* Each gives NULL unless `node` is an element that has what is asked for. */
const char *xml_name(const struct value *node);
const struct value *xml_attributes(const struct value *node);
const char *xml_attribute(const struct value *node, const char *name);
const struct value *xml_child(const struct value *node, const char *name);

bool xml_is(const struct value *node, const char *name);

/* The map of attributes of what must be an element. */
struct value *xml_edit_attributes(struct value *element);

/* The element's first piece of text, or "". */
const char *xml_text(const struct value *element);

bool xml_is_blank(const char *text);

#endif

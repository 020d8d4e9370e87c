/*
 * Writes XML in UTF-8, indented by one space a level. Trees need not be trusted: whatever would
 * not be well formed is left out or replaced, and the writer remembers that it was.
 */
#ifndef WOWED_SYNTAX_XML_XML_WRITE_H
#define WOWED_SYNTAX_XML_XML_WRITE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "syntax/xml/xml_tree.h"

struct xml_writer {
    struct buffer *out;
    const char *folder; /* absolute: where paths start */
    bool damaged;       /* something could not be written as it was */
    size_t depth;
    size_t text_depth; /* the depth of the outermost open element that holds text, or 0 */
    bool in_tag;       /* the last start tag still lacks its ">" */
};

/* Adds the XML declaration. */
struct xml_writer xml_write_start(struct buffer *out, const char *folder);

/* `name` is trusted, and the same for both. `attributes` is a map, or null. */
void xml_write_begin(struct xml_writer *writer, const char *name, const struct value *attributes);
void xml_write_end(struct xml_writer *writer, const char *name);

/* Where the caller may add text that needs no escaping to the open element. */
struct buffer *xml_write_raw(struct xml_writer *writer);

void xml_write_node(struct xml_writer *writer, const struct value *node);

/* Whether XML has all of these characters. It lacks most control characters, even as escapes. */
bool xml_can_hold(const char *bytes, size_t size);

#endif

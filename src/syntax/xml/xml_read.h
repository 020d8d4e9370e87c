/*
 * Reads XML into a tree, while a handler takes out what is too large to keep there.
 *
 * No entity can be declared and no other file is ever opened. The declaration, a document type and
 * the blank text between elements are dropped.
 */
#ifndef WOWED_SYNTAX_XML_XML_READ_H
#define WOWED_SYNTAX_XML_XML_READ_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "syntax/xml/xml_tree.h"

/* An element whose end has not been passed. */
struct xml_open {
    struct value element;    /* the element with its children so far; the handler may change it */
    struct xml_open *parent; /* the root's parent is the document, which has none */
    int role;                /* the handler's own; 0 at first */
    bool streamed;           /* the handler sets this to be given the text, which is not kept */
};

/* Any hook may be NULL. One that fails ends the reading, and its error gains the place. */
struct xml_handler {
    void *context;
    bool (*begin)(void *context, struct xml_open *open, struct error *error);

    /* The bytes may be as the file has them, so this must refuse any that it does not expect. */
    bool (*text)(void *context, const char *bytes, size_t size, struct error *error);

    /* The element joins its parent afterwards, unless this has cleared it. */
    bool (*end)(void *context, struct xml_open *open, struct error *error);
};

/* Whether the bytes start as XML does, in UTF-8 or UTF-16. */
bool xml_probe(const char *bytes, size_t size);

/*
 * Clears `bytes` as early as it can. `document` becomes a nameless element around the
 * root and any comments beside it. The caller clears it; it is null after a failure.
 */
bool xml_read(struct buffer *bytes, const struct xml_handler *handler, struct value *document,
              struct error *error);

#endif

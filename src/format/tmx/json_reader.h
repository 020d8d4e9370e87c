/*
 * Private to format/tmx/: reads Tiled's JSON as the elements that TMX would have, so that one
 * mapping to the model serves both.
 */
#ifndef WOWED_FORMAT_TMX_JSON_READER_H
#define WOWED_FORMAT_TMX_JSON_READER_H

#include "format/tmx/json_vocabulary.h"
#include "syntax/json/json_tree.h"
#include "syntax/xml/xml_read.h"

struct json_reader {
    const struct value *types; /* of the project, which tell those of a class's members */
    struct value dialect;      /* what reading finds; the caller clears it */

    /* These are set by json_read_elements. */
    const char *text;
    const struct xml_handler *handler;
    struct error *error;
};

/*
 * Does what xml_read does, for a JSON file whose root stands for the element `root`. Cells reach
 * the handler as CSV or base64. It clears `bytes`.
 */
bool json_read_elements(struct json_reader *from, struct buffer *bytes, const char *root,
                        const struct xml_handler *handler, struct value *document,
                        struct error *error);

/* json_read_handler.c */

/* Takes `element`, and makes `open` a child of `parent`. Errors are placed at `node`. */
bool json_begin_element(struct json_reader *from, struct xml_open *open, struct xml_open *parent,
                        struct value element, const struct json *node);

/* Must follow every json_begin_element. `ok` says whether all has gone well since. */
bool json_end_element(struct json_reader *from, struct xml_open *open, const struct json *node,
                      bool ok);

/* Both of those, for an element that is complete. */
bool json_add_element(struct json_reader *from, struct xml_open *parent, struct value element,
                      const struct json *node);

/* Gives the error the line and column of `node`, and returns false. */
bool json_place_error(struct json_reader *from, const struct json *node);

/* Fails with "KEY: expected WHAT" at `node`. */
bool json_fail_expecting(struct json_reader *from, const struct json *node, const char *what);

/* json_read_attributes.c. A string's content, and the JSON of any other value. */
struct value json_as_attribute(const struct json *node);

/* Adds the member to the element, as an attribute if it can be one. */
bool json_read_member(struct json_reader *from, const struct json *member, struct value *element);

/* json_read_properties.c. `types` is the "propertytypes" of an old file. Each may be NULL. */
bool json_read_properties(struct json_reader *from, struct xml_open *owner,
                          const struct json *properties, const struct json *types);

/* json_read_cells.c */
bool json_read_cells(struct json_reader *from, struct xml_open *owner, const struct json *layer);

#endif

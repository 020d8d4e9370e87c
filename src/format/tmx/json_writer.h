/* Private to format/tmx/: turns the TMX that wowed has written into Tiled's JSON. */
#ifndef WOWED_FORMAT_TMX_JSON_WRITER_H
#define WOWED_FORMAT_TMX_JSON_WRITER_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/report.h"
#include "format/tmx/json_vocabulary.h"

struct json_writer {
    const struct value *dialect; /* may be NULL */
    const struct value *types;   /* of the project; see project_read_types */
    struct report *report;       /* takes the losses */
    bool infinite;               /* json_write_document sets this */
};

/* Replaces the TMX in `bytes` with JSON. */
bool json_write_document(struct json_writer *to, struct buffer *bytes, struct error *error);

/*
 * json_write_elements.c: the JSON object for an element, which the caller clears. It takes the
 * children that are values of bytes, which stand for objects and cells that are laid out already.
 */
struct value json_of_element(const struct json_writer *to, struct value *element);

/* The number that `text` spells, or the text itself if it is none. */
struct value json_of_number(const char *text);

/* Adds the element's attributes to `object`, with the keys that it holds for JSON alone. */
void json_add_attributes(const struct value *element, struct value *object);

/* json_write_properties.c: adds <properties> to its owner's `object`. */
void json_add_properties(const struct json_writer *to, const struct value *properties,
                         struct value *object);

#endif

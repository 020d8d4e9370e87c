/*
 * Private to format/tmx/: how the keys of Tiled's JSON correspond to TMX. A key is the attribute of
 * the same name, unless the table of parts makes it a child element. Both directions of the
 * translation go by these tables.
 */
#ifndef WOWED_FORMAT_TMX_JSON_VOCABULARY_H
#define WOWED_FORMAT_TMX_JSON_VOCABULARY_H

#include <stdbool.h>

#include "base/value.h"

/* Holds a key that TMX has no place for, as <json key="KEY" value="ITS JSON"/>. */
#define UNKNOWN_KEY_ELEMENT "json"

/* An image that TMX would embed is a URL that starts with this. */
#define EMBEDDED_IMAGE_PREFIX "data:image/png;base64,"

enum part_form {
    FORM_OBJECT,     /* one element */
    FORM_LIST,       /* an element for each item */
    FORM_LAYERS,     /* likewise, but each item's type names its element */
    FORM_PROPERTIES, /* <properties> */
    FORM_IMAGE,      /* <image>, whose attributes are other keys of its owner */
    FORM_FLAG,       /* an empty element, if the key is true */
    FORM_POINTS,     /* an element with the attribute `points` */
    FORM_CELLS,      /* <data> */
};

/* A key whose value is one or more child elements. */
struct json_part {
    const char *owner; /* the element that has it; NULL for any */
    const char *key;
    enum part_form form;
    const char *element;
    const char *wrapper;    /* the element around those of a list, or NULL */
    const char *other_keys; /* that belong to the part too, separated by spaces; or NULL */
};

/* In the order of TMX's children. A null key ends it. */
extern const struct json_part json_parts[];

bool json_part_is_of(const struct json_part *part, const char *element);

/* A key that JSON may spell out where TMX would leave it to its default. */
struct json_default {
    const char *element; /* "layer" stands for every sort of layer */
    const char *key;
    const char *json;
    bool is_written; /* by current versions of Tiled */
};

/* A null element ends it. */
extern const struct json_default json_defaults[];

bool json_default_is_of(const struct json_default *row, const char *element);

/* An object with a template, and a tileset with a source, list only what they override. */
const char *json_key_that_suspends_defaults(const char *element);

enum key_type { KEY_TEXT, KEY_NUMBER, KEY_BOOL, KEY_NUMBERS };

/* KEY_NUMBERS is a list in JSON, and has commas in TMX. */
enum key_type json_key_type(const char *key);

/* Between a layer's "type" and its element. Each gives NULL for what is no layer. */
const char *json_layer_element(const char *type);
const char *json_layer_type(const char *element);

/* Pairs of an owner's key and the attribute of <image> that it stands for. NULL ends it. */
extern const char *const json_image_keys[][2];

/*
 * How a map's JSON differs from that of a current Tiled is its dialect: a map, kept under this key
 * of the level's STYLE. It may have the keys below, each a bool. It also has "ELEMENT.KEY" for each
 * of the json_defaults that the file writes or omits unusually.
 */
#define JSON_DIALECT "json"
#define DIALECT_COMPACT "compact"               /* it has no white space */
#define DIALECT_UNWRAPPED "unwrapped"           /* lists do not break after each row */
#define DIALECT_FINAL_NEWLINE "final newline"   /* another program added one */
#define DIALECT_NUMBER_VERSION "number version" /* as before Tiled 1.6 */
#define DIALECT_KEYED "keyed"     /* properties and tiles are objects, as before Tiled 1.2 */
#define DIALECT_UNTYPED "untyped" /* such properties come without "propertytypes" */

/*
 * Not a bool: by layer id, [STATED, CHUNKS] for an infinite layer whose stated bounds were not
 * those of its chunks. Each is [X, Y, WIDTH, HEIGHT].
 */
#define DIALECT_BOUNDS "bounds"

bool dialect_has(const struct value *dialect, const char *key);
bool dialect_writes_default(const struct value *dialect, const struct json_default *row);

/* Notes whether the file spelt out that default. Doing so once outweighs any omissions. */
void dialect_note_default(struct value *dialect, const struct json_default *row, bool is_written);

/* Removes the notes that say only what is usual. */
void dialect_drop_usual_defaults(struct value *dialect);

/* Grows `bounds`, which is null at first, to hold a chunk: a map with x, y, width and height. */
void json_bounds_add(struct value *bounds, const struct value *chunk);

/* The keys in which a layer states those bounds. */
extern const char *const json_bounds_keys[4];

#endif

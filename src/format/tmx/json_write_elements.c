/* An element of TMX and its children, as a JSON object. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/json_writer.h"
#include "syntax/json/json.h"
#include "syntax/xml/xml_tree.h"

#define SPACE " \t\r\n"

/* The object's member, which is added as `empty` if it is missing or of another type. */
static struct value *container_at(struct value *object, const char *key, struct value empty)
{
    struct value *found = map_find(object, key);
    return value_is(found, empty.type) ? found : map_set(object, key, empty);
}

/* Base64 as JSON has it, without the white space that TMX puts around it. */
static struct value without_space(const char *prefix, const char *text)
{
    struct buffer joined = {0};
    buffer_add_text(&joined, prefix);
    while (*(text += strspn(text, SPACE))) {
        const size_t length = strcspn(text, SPACE);
        buffer_add(&joined, text, length);
        text += length;
    }
    return value_take_text(&joined);
}

static void add_image(const struct value *image, struct value *object)
{
    const char *source = xml_attribute(image, "source");
    const struct value *data = xml_child(image, "data");
    if (source) {
        map_set(object, "image", value_text(source));
    } else if (data) {
        map_set(object, "image", without_space(EMBEDDED_IMAGE_PREFIX, xml_text(data)));
    }
    for (size_t i = 0; json_image_keys[i][0]; i++) {
        const char *text = xml_attribute(image, json_image_keys[i][1]);
        if (text && text_equal(json_image_keys[i][1], "trans")) {
            map_set(object, json_image_keys[i][0], without_space(*text == '#' ? "" : "#", text));
        } else if (text) {
            map_set(object, json_image_keys[i][0], json_of_number(text));
        }
    }
}

static struct value json_of_points(const struct value *element)
{
    static const char *const axes[] = {"x", "y"};
    const char *at = xml_attribute(element, "points");
    struct value list = value_list();
    while (at && *(at += strspn(at, SPACE))) {
        struct value *point = list_add(&list, value_map());
        for (size_t i = 0; i < COUNT_OF(axes); i++) {
            const size_t length = strcspn(at, "," SPACE);
            char *number = text_format("%.*s", (int)length, at);
            map_add(point, axes[i], json_of_number(number));
            free(number);
            at += length + (at[length] == ',');
        }
    }
    return list;
}

/* The cells of a <data> or a <chunk>, which are its last child. */
static struct value take_cells(struct value *element)
{
    struct value *last = &element->items[element->count - 1];
    return last->type == VALUE_BYTES ? value_take(last) : without_space("", xml_text(element));
}

static void add_bounds(const struct json_writer *to, const char *id, struct value *layer)
{
    const struct value *chunks = map_get(layer, "chunks");
    const struct value *note = id ? map_get(map_get(to->dialect, DIALECT_BOUNDS), id) : NULL;
    const struct value *stated = note ? value_get_nested(note, "0") : NULL;
    const struct value *former = note ? value_get_nested(note, "1") : NULL;
    struct value computed = {0};
    for (size_t i = 0; i < chunks->count; i++) {
        json_bounds_add(&computed, &chunks->items[i]);
    }
    const bool is_unchanged = former && value_equal(former, &computed);
    const struct value *bounds = is_unchanged && value_is(stated, VALUE_LIST) ? stated : &computed;
    for (size_t i = 0; i < COUNT_OF(json_bounds_keys); i++) {
        const int64_t number = i < bounds->count ? value_as_int(&bounds->items[i], 0) : 0;
        map_set(layer, json_bounds_keys[i], value_int(number));
    }
    value_clear(&computed);
}

static void add_defaults(const struct json_writer *to, const char *name, struct value *object)
{
    for (const struct json_default *row = json_defaults; row->element; row++) {
        if (json_default_is_of(row, name) && !map_get(object, row->key) &&
            dialect_writes_default(to->dialect, row)) {
            map_add(object, row->key, value_bytes(row->json, strlen(row->json)));
        }
    }
}

static void add_cells(const struct json_writer *to, struct value *data, const char *layer_id,
                      struct value *layer)
{
    if (text_equal(xml_attribute(data, "encoding"), "base64")) {
        json_add_attributes(data, layer);
        add_defaults(to, "data", layer);
    }
    if (!to->infinite) {
        map_set(layer, "data", take_cells(data));
        return;
    }
    struct value *chunks = map_set(layer, "chunks", value_list());
    for (size_t i = XML_FIRST_CHILD; i < data->count; i++) {
        if (xml_is(&data->items[i], "chunk")) {
            struct value *chunk = list_add(chunks, value_map());
            json_add_attributes(&data->items[i], chunk);
            map_set(chunk, "data", take_cells(&data->items[i]));
        }
    }
    add_bounds(to, layer_id, layer);
}

static void report_unknown(const struct json_writer *to, const struct value *node)
{
    if (xml_name(node) && !xml_is(node, UNKNOWN_KEY_ELEMENT)) {
        report_add(to->report, NOTE_LOSS, "the element <%s>, which Tiled's JSON has no key for",
                   xml_name(node));
    }
}

static void add_wrapped(const struct json_writer *to, const struct json_part *part,
                        struct value *wrapper, struct value *list)
{
    for (size_t i = XML_FIRST_CHILD; i < wrapper->count; i++) {
        if (xml_is(&wrapper->items[i], part->element)) {
            list_add(list, json_of_element(to, &wrapper->items[i]));
        } else {
            report_unknown(to, &wrapper->items[i]);
        }
    }
}

/* NULL if JSON has no place for that child. */
static const struct json_part *part_for(const char *owner, const char *child)
{
    for (const struct json_part *part = json_parts; child && part->key; part++) {
        const bool matches = part->form == FORM_LAYERS
                                 ? json_layer_type(child) != NULL
                                 : text_equal(part->wrapper ? part->wrapper : part->element, child);
        if (matches && json_part_is_of(part, owner)) {
            return part;
        }
    }
    return NULL;
}

static void add_part(const struct json_writer *to, const struct json_part *part,
                     const struct value *owner, struct value *child, struct value *object)
{
    switch (part->form) {
    case FORM_OBJECT:
        map_set(object, part->key, json_of_element(to, child));
        break;
    case FORM_LIST:
    case FORM_LAYERS:
        if (part->wrapper) {
            add_wrapped(to, part, child, container_at(object, part->key, value_list()));
        } else {
            list_add(container_at(object, part->key, value_list()), json_of_element(to, child));
        }
        break;
    case FORM_PROPERTIES:
        json_add_properties(to, child, object);
        break;
    case FORM_IMAGE:
        add_image(child, object);
        break;
    case FORM_FLAG:
        map_set(object, part->key, value_bool(true));
        break;
    case FORM_POINTS:
        map_set(object, part->key, json_of_points(child));
        break;
    case FORM_CELLS:
        add_cells(to, child, xml_attribute(owner, "id"), object);
        break;
    }
}

/* Takes `value`, and files it under a tile's id unless it is empty. */
static void add_by_id(struct value *tileset, const char *key, const char *id, struct value value)
{
    if (value.count > 0) {
        map_set(container_at(tileset, key, value_map()), id, value_take(&value));
    }
    value_clear(&value);
}

/* Before Tiled 1.2, tiles, their properties and the types of those are three objects by id. */
static void key_tiles_by_id(struct value *tileset)
{
    struct value tiles = map_take(tileset, "tiles");
    for (size_t i = 0; tiles.type == VALUE_LIST && i < tiles.count; i++) {
        struct value *tile = &tiles.items[i];
        char *id = text_format("%lld", (long long)value_as_int(map_get(tile, "id"), 0));
        map_remove(tile, "id");
        if (value_is(map_get(tile, "properties"), VALUE_MAP)) {
            add_by_id(tileset, "tileproperties", id, map_take(tile, "properties"));
            add_by_id(tileset, "tilepropertytypes", id, map_take(tile, "propertytypes"));
        }
        add_by_id(tileset, "tiles", id, value_take(tile));
        free(id);
    }
    value_clear(&tiles);
}

struct value json_of_element(const struct json_writer *to, struct value *element)
{
    const char *name = xml_name(element);
    struct value object = value_map();
    json_add_attributes(element, &object);
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        struct value *child = &element->items[i];
        const struct json_part *part = part_for(name, xml_name(child));
        if (part) {
            add_part(to, part, element, child, &object);
        } else if (child->type == VALUE_BYTES) {
            list_add(container_at(&object, "objects", value_list()), value_take(child));
        } else {
            report_unknown(to, child);
        }
    }
    if (json_layer_type(name) && !map_get(&object, "type")) {
        map_set(&object, "type", value_text(json_layer_type(name)));
    } else if (text_equal(name, "text")) {
        map_set(&object, "text", value_text(xml_text(element)));
    } else if (text_equal(name, "tileset") && dialect_has(to->dialect, DIALECT_KEYED)) {
        key_tiles_by_id(&object);
    }
    if (!xml_attribute(element, json_key_that_suspends_defaults(name))) {
        add_defaults(to, name, &object);
    }
    return object;
}

/*
 * Parses a map's TMX and writes it as JSON. Cells and objects are laid out as soon as they end, so
 * the tree of elements stays small.
 */
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "format/tmx/json_layout.h"
#include "format/tmx/json_writer.h"
#include "model/grid.h"
#include "syntax/xml/xml_read.h"

/* The role of an open element. */
enum place { PLACE_OTHER, PLACE_MAP, PLACE_LAYER, PLACE_OBJECT, PLACE_CELLS, PLACE_CELL };

struct conversion {
    struct json_writer *to;
    struct tiled_layout layout;
    bool is_base64;      /* of the open <data> */
    struct buffer cells; /* the text of the open <data> or <chunk> */
};

static enum place place_of(const struct xml_open *open)
{
    const struct value *element = &open->element;
    const int outer = open->parent->role;
    if (!open->parent->parent) {
        return PLACE_MAP;
    }
    if (outer == PLACE_CELLS) {
        return xml_is(element, "chunk") ? PLACE_CELLS : PLACE_CELL;
    }
    const struct value *parent = &open->parent->element;
    if (outer == PLACE_MAP || (outer == PLACE_LAYER && xml_is(parent, "group"))) {
        return json_layer_type(xml_name(element)) ? PLACE_LAYER : PLACE_OTHER;
    }
    if (outer == PLACE_LAYER && xml_is(parent, "layer") && xml_is(element, "data")) {
        return PLACE_CELLS;
    }
    return outer == PLACE_LAYER && xml_is(parent, "objectgroup") && xml_is(element, "object")
               ? PLACE_OBJECT
               : PLACE_OTHER;
}

/* How many elements enclose this one. In JSON, each is an object and a list. */
static size_t depth_of(const struct xml_open *open)
{
    size_t depth = 0;
    for (open = open->parent; open->parent; open = open->parent) {
        depth++;
    }
    return depth;
}

/* Rows are as long as the map is wide, or as its chunks are if it is infinite. */
static void set_row_length(struct conversion *conversion, const struct value *element)
{
    int32_t width = CHUNK_SIDE;
    struct error ignored;
    attribute_int(element, "width", 1, INT32_MAX, &width, &ignored);
    if (!dialect_has(conversion->to->dialect, DIALECT_UNWRAPPED)) {
        conversion->layout.row_length = (size_t)width;
    }
}

static bool begin_element(void *context, struct xml_open *open, struct error *error)
{
    struct conversion *conversion = context;
    const struct value *element = &open->element;
    int32_t infinite = 0;
    open->role = (int)place_of(open);
    open->streamed = open->role == PLACE_CELLS;
    if (open->role == PLACE_MAP) {
        if (!attribute_int(element, "infinite", 0, 1, &infinite, error)) {
            return false;
        }
        conversion->to->infinite = infinite;
        set_row_length(conversion, infinite ? NULL : element);
    } else if (conversion->to->infinite && xml_is(element, "chunksize")) {
        set_row_length(conversion, element);
    } else if (open->role == PLACE_CELLS && xml_is(element, "data")) {
        conversion->is_base64 = text_equal(xml_attribute(element, "encoding"), "base64");
    }
    return true;
}

static bool add_cell_text(void *context, const char *bytes, size_t size, struct error *error)
{
    struct conversion *conversion = context;
    (void)error;
    buffer_add(&conversion->cells, bytes, size);
    return true;
}

/* JSON has no element for each cell, so a <tile> joins the CSV. */
static void end_cell(struct conversion *conversion, struct xml_open *open)
{
    const char *gid = xml_attribute(&open->element, "gid");
    struct value *earlier = &open->parent->element;
    if (earlier->count > XML_FIRST_CHILD) {
        buffer_add_char(&conversion->cells, ',');
    } else {
        list_add(earlier, value_bool(true));
    }
    buffer_add_text(&conversion->cells, gid ? gid : "0");
    value_clear(&open->element);
}

static void add_laid_out(struct value *element, struct buffer *json)
{
    list_add(element, value_take_text(json))->type = VALUE_BYTES;
}

static void end_cells(struct conversion *conversion, struct xml_open *open)
{
    const size_t depth = 2 * depth_of(open) - 1;
    struct buffer json = {0};
    if (conversion->is_base64) {
        list_add(&open->element, value_take_text(&conversion->cells));
    } else {
        tiled_layout_write_gids(&conversion->layout, &conversion->cells, depth, &json);
        add_laid_out(&open->element, &json);
    }
    buffer_clear(&conversion->cells);
}

static void end_object(struct conversion *conversion, struct xml_open *open)
{
    struct value object = json_of_element(conversion->to, &open->element);
    struct buffer json = {0};
    tiled_layout_write(&conversion->layout, &object, 2 * depth_of(open), &json);
    add_laid_out(&open->parent->element, &json);
    value_clear(&object);
    value_clear(&open->element);
}

static bool end_element(void *context, struct xml_open *open, struct error *error)
{
    (void)error;
    if (open->role == PLACE_CELL) {
        end_cell(context, open);
    } else if (open->role == PLACE_CELLS) {
        end_cells(context, open);
    } else if (open->role == PLACE_OBJECT) {
        end_object(context, open);
    }
    return true;
}

static void write_map(const struct conversion *conversion, struct value *element,
                      struct buffer *out)
{
    const struct value *dialect = conversion->to->dialect;
    const char *version = xml_attribute(element, "version");
    struct value map = json_of_element(conversion->to, element);
    if (version && dialect_has(dialect, DIALECT_NUMBER_VERSION)) {
        map_set(&map, "version", json_of_number(version));
    }
    tiled_layout_write(&conversion->layout, &map, 0, out);
    if (dialect_has(dialect, DIALECT_FINAL_NEWLINE)) {
        buffer_add_char(out, '\n');
    }
    value_clear(&map);
}

bool json_write_document(struct json_writer *to, struct buffer *bytes, struct error *error)
{
    struct conversion conversion = {to, {dialect_has(to->dialect, DIALECT_COMPACT)}};
    const struct xml_handler handler = {&conversion, begin_element, add_cell_text, end_element};
    struct value document;
    const bool ok = xml_read(bytes, &handler, &document, error);
    buffer_clear(bytes);
    for (size_t i = XML_FIRST_CHILD; i < document.count; i++) {
        if (xml_is(&document.items[i], "map")) {
            write_map(&conversion, &document.items[i], bytes);
        }
    }
    value_clear(&document);
    buffer_clear(&conversion.cells);
    return ok;
}

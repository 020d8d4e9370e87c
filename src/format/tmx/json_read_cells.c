/* A tile layer's "data" or "chunks", as <data>. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/json_reader.h"

/* Between its brackets, a list of gids is already CSV. */
static bool stream_cells(struct json_reader *from, const struct json *data, bool is_base64)
{
    size_t size = 0;
    const char *text = json_text(data, &size);
    if (is_base64 ? !text : !json_is_list(data)) {
        return json_fail_expecting(from, data,
                                   is_base64 ? "a string, since the encoding is base64"
                                             : "a list of gids, since the encoding is not base64");
    }
    if (!is_base64) {
        const struct json_span span = json_span(data);
        text = from->text + span.start + 1;
        size = span.end - span.start - 2;
    }
    return from->handler->text(from->handler->context, text, size, from->error) ||
           json_place_error(from, data);
}

static bool read_chunk(struct json_reader *from, struct xml_open *parent, const struct json *chunk,
                       bool is_base64, struct value *bounds)
{
    const struct json *data = json_get(chunk, "data");
    if (!data) {
        return json_fail_expecting(from, chunk, "a chunk with data");
    }
    struct value element = xml_element("chunk");
    struct value place = value_map();
    for (const struct json *member = json_first(chunk); member; member = json_after(member)) {
        if (member != data) {
            map_add(xml_edit_attributes(&element), json_key(member), json_as_attribute(member));
            map_add(&place, json_key(member), json_to_value(member));
        }
    }
    json_bounds_add(bounds, &place);
    value_clear(&place);
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, element, chunk) &&
                    stream_cells(from, data, is_base64);
    return json_end_element(from, &open, data, ok);
}

/* Takes `of_chunks`. Tiled's bounds also hold chunks that have been emptied since it loaded. */
static void note_bounds(struct json_reader *from, const struct json *layer, struct value of_chunks)
{
    struct value stated = value_list();
    for (size_t i = 0; i < COUNT_OF(json_bounds_keys); i++) {
        list_add(&stated, json_to_value(json_get(layer, json_bounds_keys[i])));
    }
    if (json_get(layer, "id") && !value_equal(&stated, &of_chunks)) {
        struct value id = json_as_attribute(json_get(layer, "id"));
        struct value *all = map_find(&from->dialect, DIALECT_BOUNDS);
        all = all ? all : map_add(&from->dialect, DIALECT_BOUNDS, value_map());
        struct value *note = map_set(all, id.bytes, value_list());
        list_add(note, value_take(&stated));
        list_add(note, value_take(&of_chunks));
        value_clear(&id);
    }
    value_clear(&stated);
    value_clear(&of_chunks);
}

static bool read_chunks(struct json_reader *from, struct xml_open *parent, const struct json *layer,
                        bool is_base64)
{
    const struct json *chunks = json_get(layer, "chunks");
    struct value bounds = {0};
    bool ok = json_is_list(chunks) || json_fail_expecting(from, chunks, "a list");
    for (const struct json *chunk = json_first(chunks); ok && chunk; chunk = json_after(chunk)) {
        ok = json_is_object(chunk) ? read_chunk(from, parent, chunk, is_base64, &bounds)
                                   : json_fail_expecting(from, chunks, "a list of objects");
    }
    note_bounds(from, layer, bounds);
    return ok;
}

static struct value data_element(struct json_reader *from, const struct json *layer, bool is_base64)
{
    const struct json *encoding = json_get(layer, "encoding");
    const struct json *compression = json_get(layer, "compression");
    const bool is_blank = text_equal(json_text(compression, NULL), "");
    struct value element = xml_element("data");
    struct value *attributes = xml_edit_attributes(&element);
    const bool has_encoding = encoding && !text_equal(json_text(encoding, NULL), "");
    map_add(attributes, "encoding", has_encoding ? json_as_attribute(encoding) : value_text("csv"));
    if (compression && !is_blank) {
        map_add(attributes, "compression", json_as_attribute(compression));
        return element;
    }
    for (const struct json_default *row = json_defaults; is_base64 && row->element; row++) {
        if (json_default_is_of(row, "data")) {
            dialect_note_default(&from->dialect, row, is_blank);
        }
    }
    return element;
}

bool json_read_cells(struct json_reader *from, struct xml_open *owner, const struct json *layer)
{
    const struct json *data = json_get(layer, "data");
    const struct json *chunks = json_get(layer, "chunks");
    if (!data && !chunks) {
        return true;
    }
    const bool is_base64 = text_equal(json_text(json_get(layer, "encoding"), NULL), "base64");
    struct xml_open open;
    const bool ok =
        json_begin_element(from, &open, owner, data_element(from, layer, is_base64), layer) &&
        (!data || stream_cells(from, data, is_base64)) &&
        (!chunks || read_chunks(from, &open, layer, is_base64));
    return json_end_element(from, &open, data ? data : chunks, ok);
}

/* A layer's cells, to and from Godot's records of six 16-bit numbers. */
#include <inttypes.h>

#include "base/base64.h"
#include "base/reader.h"
#include "format/tscn/scene.h"
#include "syntax/godot/scene_value.h"

static char *data_key(const struct scene_layer *layer)
{
    return layer->index == WHOLE_NODE ? text_copy("tile_map_data")
                                      : text_format("layer_%" PRId64 "/tile_data", layer->index);
}

static bool decode(const char *text, bool is_bytes, struct buffer *out, struct error *error)
{
    const char *at = scene_arguments(text, is_bytes ? "PackedByteArray" : "PackedInt32Array");
    if (at && is_bytes && *at == '"') {
        return base64_decode(at + 1, strcspn(at + 1, "\""), out, error);
    }
    double number;
    while (scene_next_number(&at, &number)) {
        if (number < (is_bytes ? 0 : INT32_MIN) || number > (is_bytes ? UINT8_MAX : INT32_MAX)) {
            return error_set(error, "the number %g is out of range", number);
        }
        buffer_add_u32(out, (uint32_t)(int32_t)number);
        buffer_truncate(out, out->size - (is_bytes ? 3 : 0));
    }
    return (at && *at == ')') || error_set(error, "expected a packed array of whole numbers");
}

static struct cell read_pair(struct reader *reader)
{
    const int16_t x = (int16_t)reader_u16(reader);
    return (struct cell){x, (int16_t)reader_u16(reader)};
}

static bool read_records(struct level *level, struct scene_layer *from, struct layer *layer,
                         struct error *error)
{
    struct buffer *records = &from->records;
    if (from->index == WHOLE_NODE && records->size > 0) {
        if (records->size < 2 || records->bytes[0] || records->bytes[1]) {
            return error_set(error, "the cells are in an unknown version of Godot's packing");
        }
        buffer_splice(records, 0, 2, "", 0);
    }
    if (records->size % RECORD_BYTES != 0) {
        return error_set(error, "the last cell is cut short");
    }
    struct reader reader = reader_over(records->bytes, records->size);
    bool ok = true;
    while (ok && reader_left(&reader) > 0) {
        const struct cell cell = read_pair(&reader);
        const uint16_t source = reader_u16(&reader);
        const struct cell atlas = read_pair(&reader);
        const uint16_t last = reader_u16(&reader);
        const struct tile tile = {from->tile_set->first_source + source, atlas.x, atlas.y,
                                  last % MOST_ALTERNATIVES, last >> FLIPS_SHIFT & 7U};
        const tile_id id = source == UINT16_MAX ? TILE_EMPTY : level_tile_id(level, tile);
        if (id != TILE_EMPTY && tile.source != layer->source) {
            layer->source = ANY_SOURCE;
        }
        ok = level_put_cell(level, layer, cell, id, error);
    }
    return ok;
}

bool scene_read_cells(struct level *level, struct scene_layer *from, struct layer *layer,
                      struct error *error)
{
    char *key = data_key(from);
    const struct node_source *source = node_source_of(from->node, key);
    const struct scene_entry *entry = source ? section_entry(source->section, key) : NULL;
    const char *packing = node_value(from->node, "format");
    free(key);
    if (!entry) {
        return true;
    }
    if (from->index != WHOLE_NODE && packing && !text_equal(packing, "2")) {
        error_set(error, "they are packed as in Godot 3; save the scene in Godot 4 first");
    } else if (decode(entry->value, from->index == WHOLE_NODE, &from->records, error) &&
               read_records(level, from, layer, error)) {
        return true;
    }
    error_add_context(error, "the cells of %s", layer->name);
    error_add_line(error, entry->line, 0);
    return source->file->path && error_in_file(error, source->file->path);
}

struct encoder {
    const struct level *level;
    const struct tile_set *set;
    struct table old_sources; /* those that the layer's cells had, as Godot numbers them */
    struct table written;     /* the cells that have a record already */
    struct buffer bytes;
    struct error *error;
};

/* The level offers the tiles of all the scene's TileSets, but a layer can show only its own. */
static bool is_foreign(const struct encoder *encoder, int32_t source)
{
    const struct tile_set *set = encoder->set;
    return source < set->first_source ||
           (set->resource.section && !table_get(&set->sources, (uint64_t)source) &&
            !table_get(&encoder->old_sources, (uint64_t)(source - set->first_source)) &&
            level_tileset(encoder->level, source));
}

static bool add_record(void *context, struct cell cell, tile_id id)
{
    struct encoder *encoder = context;
    if (id == TILE_EMPTY || table_get(&encoder->written, table_pair(cell.x, cell.y))) {
        return true;
    }
    table_set(&encoder->written, table_pair(cell.x, cell.y), 1);
    const struct tile tile = level_tile(encoder->level, id);
    if (is_foreign(encoder, tile.source)) {
        return error_set(encoder->error,
                         "the tile at %" PRId32 ",%" PRId32 " is not from the layer's TileSet",
                         cell.x, cell.y);
    }
    const int64_t source = tile.source - encoder->set->first_source;
    const int64_t numbers[] = {cell.x, cell.y, source, tile.x, tile.y};
    bool fits = tile.alternative >= 0 && tile.alternative < MOST_ALTERNATIVES;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        fits = fits && numbers[i] >= INT16_MIN && numbers[i] <= INT16_MAX;
        buffer_add_u16(&encoder->bytes, (uint16_t)numbers[i]);
    }
    buffer_add_u16(&encoder->bytes,
                   (uint16_t)((uint32_t)tile.alternative | tile.flips << FLIPS_SHIFT));
    return fits || error_set(encoder->error,
                             "the cell at %" PRId32 ",%" PRId32 ", or its tile, is past "
                             "Godot's limit of 32767",
                             cell.x, cell.y);
}

static void spell(const struct buffer *bytes, bool is_bytes, bool as_base64, struct buffer *out)
{
    buffer_add_text(out, is_bytes ? "PackedByteArray(" : "PackedInt32Array(");
    struct reader reader = reader_over(bytes->bytes, bytes->size);
    if (is_bytes && as_base64) {
        buffer_add_char(out, '"');
        base64_encode(reader_bytes(&reader, bytes->size), bytes->size, out);
        buffer_add_char(out, '"');
    }
    for (const char *comma = ""; reader_left(&reader) > 0; comma = ", ") {
        const int32_t number = is_bytes ? reader_u8(&reader) : (int32_t)reader_u32(&reader);
        buffer_printf(out, "%s%" PRId32, comma, number);
    }
    buffer_add_char(out, ')');
}

bool scene_write_cells(const struct level *level, const struct layer *layer,
                       const struct scene_layer *to, struct scene_section *section,
                       struct error *error)
{
    struct encoder encoder = {level, to->tile_set, .error = error};
    const bool is_bytes = to->index == WHOLE_NODE;
    buffer_add_repeated(&encoder.bytes, 0, is_bytes && layer->grid.count > 0 ? 2 : 0);
    /* Cells that were there keep their order, and new ones follow. */
    struct reader old = reader_over(to->records.bytes, to->records.size);
    bool ok = true;
    while (ok && reader_left(&old) > 0) {
        const struct cell cell = read_pair(&old);
        table_set(&encoder.old_sources, reader_u16(&old), 1);
        reader_bytes(&old, RECORD_BYTES - 6);
        ok = add_record(&encoder, cell, grid_get(&layer->grid, cell));
    }
    ok = ok && grid_visit(&layer->grid, BY_ROWS, add_record, &encoder);
    char *key = data_key(to);
    const char *before = section_value(section, key);
    struct buffer text = {0};
    spell(&encoder.bytes, is_bytes, layer->grid.count > 0 && (!before || strchr(before, '"')),
          &text);
    section_set_value(section, key, text.bytes);
    if (!is_bytes && !node_value(to->node, "format")) {
        section_set_first_value(section, "format", "2");
    }
    free(key);
    buffer_clear(&text);
    buffer_clear(&encoder.bytes);
    table_clear(&encoder.written);
    table_clear(&encoder.old_sources);
    return ok;
}

#include "format/wow/cells.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "format/wow/keys.h"

/* The numbers of one cell, in the order that both packed forms have them. */
enum { AT_X, AT_Y, SOURCE, ATLAS_X, ATLAS_Y, ALTERNATIVE, PARTS };

enum {
    NO_ID = 0xFFFF,  /* -1, as 16 bits; as a source, it erases the cell */
    FLIP_SHIFT = 12, /* from there up, an alternative has the three bits of enum tile_flip */
    FLIP_BITS = 7 << FLIP_SHIFT,
    VERSION_SIZE = sizeof(uint16_t),
    RECORDS_A_STEP = 2048,
};

static size_t record_size(enum variant_type array_type)
{
    return PARTS * (array_type == VARIANT_PACKED_INT32 ? sizeof(int32_t) : sizeof(int16_t));
}

struct cell_reader {
    struct variant_reader *reader;
    struct level *level;
    struct layer *layer;
    const struct format_options *options;
    int32_t last_ids[PARTS - SOURCE]; /* neighbours mostly share a tile */
    tile_id last_id;
};

static bool look_up_tile(struct cell_reader *cell_reader, const int32_t record[PARTS])
{
    for (int part = SOURCE; part < PARTS; part++) {
        if (record[part] < -1 || record[part] > NO_ID) {
            return error_set(cell_reader->reader->error,
                             "cell %" PRId32 ",%" PRId32 " has the tile number %" PRId32
                             ", which is outside 16 bits",
                             record[AT_X], record[AT_Y], record[part]);
        }
    }
    const struct tile tile = {
        .source = record[SOURCE] & NO_ID,
        .x = record[ATLAS_X] & NO_ID,
        .y = record[ATLAS_Y] & NO_ID,
        .alternative = record[ALTERNATIVE] & NO_ID & ~FLIP_BITS,
        .flips = (uint32_t)(record[ALTERNATIVE] & FLIP_BITS) >> FLIP_SHIFT,
    };
    cell_reader->last_id =
        tile.source == NO_ID ? TILE_EMPTY : level_tile_id(cell_reader->level, tile);
    memcpy(cell_reader->last_ids, &record[SOURCE], sizeof cell_reader->last_ids);
    return true;
}

static bool put_record(struct cell_reader *cell_reader, const int32_t record[PARTS])
{
    const bool known =
        memcmp(cell_reader->last_ids, &record[SOURCE], sizeof cell_reader->last_ids) == 0;
    const struct cell cell = {record[AT_X], record[AT_Y]};
    return (known || look_up_tile(cell_reader, record)) &&
           level_put_cell(cell_reader->level, cell_reader->layer, cell, cell_reader->last_id,
                          cell_reader->reader->error);
}

static bool check_count(const struct cell_reader *cell_reader, size_t count)
{
    return count <= LIMIT_CELLS - cell_reader->level->cell_count ||
           error_set(cell_reader->reader->error, "more than the limit of %zu Mi cells",
                     LIMIT_CELLS / MEBI);
}

static bool show_progress(const struct cell_reader *cell_reader)
{
    const struct payload *payload = &cell_reader->reader->payload;
    return format_progress(cell_reader->options, payload->at, payload->end,
                           cell_reader->reader->error);
}

static void decode_record(struct reader *bytes, enum variant_type array_type, int32_t record[PARTS])
{
    if (array_type == VARIANT_PACKED_INT32) {
        for (int part = 0; part < PARTS; part++) {
            record[part] = (int32_t)reader_u32(bytes);
        }
        return;
    }
    /* Millions of cells come this way, so the bounds are checked once for all six numbers. */
    const uint8_t *at = reader_bytes(bytes, record_size(array_type));
    for (int part = 0; part < PARTS; part++, at += sizeof(uint16_t)) {
        const uint16_t number = (uint16_t)(at[0] | at[1] << 8);
        record[part] = part < SOURCE ? (int16_t)number : number;
    }
}

static bool read_records(struct cell_reader *cell_reader, enum variant_type array_type, size_t size)
{
    struct variant_reader *reader = cell_reader->reader;
    if (!check_count(cell_reader, size / record_size(array_type))) {
        return false;
    }
    if (size % record_size(array_type) != 0) {
        return error_set(reader->error, "damaged: the layer ends in the middle of a cell");
    }
    while (size > 0) {
        struct reader bytes;
        const size_t step = MIN(size, RECORDS_A_STEP * record_size(array_type));
        if (!show_progress(cell_reader) ||
            !payload_take(&reader->payload, step, &bytes, reader->error)) {
            return false;
        }
        size -= step;
        while (bytes.at < bytes.size) {
            int32_t record[PARTS];
            decode_record(&bytes, array_type, record);
            if (!put_record(cell_reader, record)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_tile_map_data(struct cell_reader *cell_reader, size_t size)
{
    struct variant_reader *reader = cell_reader->reader;
    struct reader bytes;
    if (size < VERSION_SIZE) {
        return size == 0 || error_set(reader->error, "damaged: the layer is a single byte");
    }
    if (!payload_take(&reader->payload, VERSION_SIZE, &bytes, reader->error)) {
        return false;
    }
    const unsigned version = reader_u16(&bytes);
    if (version != 0) {
        return error_set(reader->error, "the tiles are in version %u of Godot's layout, not 0",
                         version);
    }
    return read_records(cell_reader, VARIANT_PACKED_BYTES, size - VERSION_SIZE) &&
           payload_take(&reader->payload, variant_padding(size), &bytes, reader->error);
}

static bool record_from_object(const struct value *object, int32_t record[PARTS],
                               struct error *error)
{
    static const char *const places[PARTS] = {
        "local_coords.0", "local_coords.1", "source_id",
        "atlas_coords.0", "atlas_coords.1", "alternative_tile",
    };
    const struct value *properties =
        variant_type_of(object) == VARIANT_OBJECT ? map_get(object, "properties") : object;
    for (int part = 0; part < PARTS; part++) {
        const struct value *found = properties ? value_get_nested(properties, places[part]) : NULL;
        const int64_t number = value_as_int(found, INT64_MAX);
        if (number < INT32_MIN || number > INT32_MAX) {
            return error_set(error, "it has no usable %.*s", (int)strcspn(places[part], "."),
                             places[part]);
        }
        record[part] = (int32_t)number;
    }
    return true;
}

static bool read_tile_objects(struct cell_reader *cell_reader, size_t count)
{
    struct variant_reader *reader = cell_reader->reader;
    const size_t values_left = reader->values_left;
    bool ok = check_count(cell_reader, count);
    for (size_t i = 0; ok && i < count; i++) {
        struct value object;
        int32_t record[PARTS];
        ok = (variant_read(reader, WOW_LEVEL_DEPTH + 1, &object) &&
              record_from_object(&object, record, reader->error) &&
              put_record(cell_reader, record)) ||
             error_within(reader->error, "tile %zu", i + 1);
        value_clear(&object);
        reader->values_left = values_left; /* none of it is kept */
        ok = ok && (i % RECORDS_A_STEP != 0 || show_progress(cell_reader));
    }
    return ok;
}

bool wow_read_cells(struct variant_reader *reader, const struct variant_head *head,
                    struct level *level, struct layer *layer, const struct format_options *options)
{
    struct cell_reader cell_reader = {reader, level, layer, options, {NO_ID}, TILE_EMPTY};
    switch (head->type) {
    case VARIANT_PACKED_BYTES:
        return read_tile_map_data(&cell_reader, head->count);
    case VARIANT_PACKED_INT32:
        return read_records(&cell_reader, head->type, head->count * sizeof(int32_t));
    case VARIANT_ARRAY:
        return read_tile_objects(&cell_reader, head->count);
    default:
        return error_set(reader->error, "expected a layer of tiles, not %s",
                         variant_type_name(head->type));
    }
}

struct cell_writer {
    const struct level *level;
    const struct layer *layer;
    enum variant_type array_type;
    uint8_t *at;
    size_t done;
    const struct format_options *options;
    struct error *error;
};

static bool is_id(int32_t number)
{
    return number >= 0 && number <= NO_ID;
}

static bool check_cell(const struct cell_writer *cell_writer, struct cell cell, struct tile tile)
{
    const char *fault = NULL;
    if (!area_contains((struct area){INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX}, cell)) {
        fault = "lies outside the game's 16 bits, -32768 to 32767";
    } else if (!is_id(tile.source) || tile.source == NO_ID || !is_id(tile.x) || !is_id(tile.y) ||
               !is_id(tile.alternative) || (tile.alternative & FLIP_BITS)) {
        fault = "has a tile whose numbers do not fit the game's 16 bits";
    }
    return !fault || error_set(cell_writer->error, "cell %" PRId32 ",%" PRId32 " of layer %s %s",
                               cell.x, cell.y, cell_writer->layer->name, fault);
}

/* Stores a 16-bit little-endian number, and returns where the next number goes. */
static uint8_t *put_u16(uint8_t *at, int32_t number)
{
    at[0] = (uint8_t)number;
    at[1] = (uint8_t)((uint32_t)number >> 8);
    return at + sizeof(uint16_t);
}

static uint8_t *encode_record(uint8_t *at, enum variant_type array_type,
                              const int32_t record[PARTS])
{
    for (int part = 0; part < PARTS; part++) {
        at = put_u16(at, record[part]);
        if (array_type == VARIANT_PACKED_INT32) {
            at = put_u16(at, record[part] < 0 || record[part] == NO_ID ? -1 : 0);
        }
    }
    return at;
}

static bool write_cell(void *context, struct cell cell, tile_id id)
{
    struct cell_writer *cell_writer = context;
    const struct tile tile = level_tile(cell_writer->level, id);
    if (!check_cell(cell_writer, cell, tile)) {
        return false;
    }
    const int32_t alternative = tile.alternative | (int32_t)(tile.flips << FLIP_SHIFT);
    const int32_t record[PARTS] = {cell.x, cell.y, tile.source, tile.x, tile.y, alternative};
    cell_writer->at = encode_record(cell_writer->at, cell_writer->array_type, record);
    return ++cell_writer->done % RECORDS_A_STEP != 0 ||
           format_progress(cell_writer->options, cell_writer->done, cell_writer->layer->grid.count,
                           cell_writer->error);
}

bool wow_write_cells(struct variant_writer *writer, enum variant_type array_type,
                     const struct level *level, const struct layer *layer,
                     const struct format_options *options)
{
    struct variant_head head = {.type = array_type};
    if (!layer || layer->grid.count == 0) {
        return variant_write_head(writer, &head);
    }
    const size_t size = layer->grid.count * record_size(array_type);
    const size_t version_size = array_type == VARIANT_PACKED_BYTES ? VERSION_SIZE : 0;
    head.count = (uint32_t)(version_size > 0 ? version_size + size : size / sizeof(int32_t));
    if (!payload_check_size(writer->out->size + size, writer->error) ||
        !variant_write_head(writer, &head)) {
        return false;
    }
    buffer_add_repeated(writer->out, '\0', version_size);
    struct cell_writer cell_writer = {
        .level = level,
        .layer = layer,
        .array_type = array_type,
        .at = (uint8_t *)buffer_extend(writer->out, size),
        .options = options,
        .error = writer->error,
    };
    const bool ok = grid_visit(&layer->grid, BY_COLUMNS, write_cell, &cell_writer);
    buffer_add_repeated(writer->out, '\0', variant_padding(version_size));
    return ok;
}

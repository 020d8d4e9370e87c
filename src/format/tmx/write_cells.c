/* Writes a layer's <data> element. */
#include <string.h>

#include "base/base64.h"
#include "base/limits.h"
#include "base/number.h"
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/packing.h"
#include "format/tmx/writer.h"

/* The estimate of a map's text can be several times too high. */
#define MOST_RESERVED (64 * MEBI)

/* A gid and its comma, padded so that it can be copied in one move. */
struct gid_text {
    char bytes[15];
    uint8_t size;
};

static void spell_gids(struct tmx_writer *to)
{
    const size_t count = to->map.level->tiles.count + 1;
    struct buffer text = {0};
    to->gid_texts = memory_new(count, sizeof *to->gid_texts);
    for (size_t id = 0; id < count; id++) {
        buffer_truncate(&text, 0);
        number_add_int(&text, to->numbering.gids[id]);
        buffer_add_char(&text, ',');
        memcpy(to->gid_texts[id].bytes, text.bytes, text.size);
        to->gid_texts[id].size = (uint8_t)text.size;
    }
    buffer_clear(&text);
}

/* Growing step by step would copy a large map's text, and touch twice the memory. */
static void reserve_csv(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    size_t longest = 0;
    for (size_t id = 0; id <= level->tiles.count; id++) {
        longest = MAX(longest, to->gid_texts[id].size);
    }
    uint64_t cells = 0;
    for (size_t i = 0; i < level->layer_count && !to->map.infinite; i++) {
        cells += (uint64_t)to->contents[i].size.x * (uint64_t)to->contents[i].size.y;
    }
    buffer_reserve(&to->output->bytes, (size_t)MIN(cells * longest, MOST_RESERVED));
}

static void add_csv_row(struct tmx_writer *to, const tile_id *row, size_t count)
{
    const struct gid_text *texts = to->gid_texts;
    struct buffer *out = xml_write_raw(&to->xml);
    char *at = buffer_extend(out, 1 + count * sizeof *texts);
    *at++ = '\n';
    for (size_t i = 0; i < count; i++) {
        const struct gid_text *text = &texts[row[i]];
        const size_t size = text->size;
        memcpy(at, text, sizeof *text);
        at += size;
    }
    buffer_truncate(out, (size_t)(at - out->bytes));
}

static void add_xml_row(struct tmx_writer *to, const tile_id *row, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct value attributes = value_map();
        if (row[i] != TILE_EMPTY) {
            map_add(&attributes, "gid", attribute_from_int(to->numbering.gids[row[i]]));
        }
        xml_write_begin(&to->xml, "tile", &attributes);
        xml_write_end(&to->xml, "tile");
        value_clear(&attributes);
    }
}

static void add_binary_row(const uint32_t *gids, const tile_id *row, size_t count,
                           struct buffer *bytes)
{
    uint8_t *at = (uint8_t *)buffer_extend(bytes, count * sizeof *gids);
    for (size_t i = 0; i < count; i++) {
        const uint32_t gid = gids[row[i]];
        for (size_t byte = 0; byte < sizeof gid; byte++) {
            *at++ = (uint8_t)(gid >> 8 * byte);
        }
    }
}

/* A binary row goes to `bytes`, which finish_block compresses. */
static void add_row(struct tmx_writer *to, enum packing packing, const tile_id *row, size_t count,
                    struct buffer *bytes)
{
    if (packing == PACKING_CSV) {
        add_csv_row(to, row, count);
    } else if (packing == PACKING_XML) {
        add_xml_row(to, row, count);
    } else {
        add_binary_row(to->numbering.gids, row, count, bytes);
    }
}

/*
 * The white space is Tiled's, so that saving a map of Tiled's changes no more lines than it must.
 */
static bool finish_block(struct tmx_writer *to, enum packing packing, struct buffer *bytes,
                         struct error *error)
{
    if (packing == PACKING_XML) {
        return true;
    }
    struct buffer *out = xml_write_raw(&to->xml);
    if (packing == PACKING_CSV) {
        out->bytes[out->size - 1] = '\n'; /* over the last comma */
        return true;
    }
    if (!packing_compress(packing, to->compression_level, bytes, error)) {
        return false;
    }
    if (packing == PACKING_GZIP) {
        const struct value *system = residue_get(&to->map.level->residue, STYLE, GZIP_SYSTEM);
        bytes->bytes[GZIP_SYSTEM_OFFSET] = (char)value_as_int(system, GZIP_UNIX);
    }
    buffer_add_text(out, "\n   ");
    base64_encode(bytes->bytes, bytes->size, out);
    buffer_add_text(out, "\n  ");
    return true;
}

static bool write_block(struct tmx_writer *to, const struct grid *grid, struct cell corner,
                        struct cell size, enum packing packing, struct error *error)
{
    to->gids_declared += gid_cost(size);
    if (to->gids_declared > MOST_GIDS) {
        return error_set(error, "the layers pass the limit of %zu Mi cells, counting empty ones",
                         MOST_GIDS / MEBI);
    }
    const size_t width = (size_t)size.x;
    tile_id *rows = memory_new(width * (size_t)MIN(size.y, CHUNK_SIDE), sizeof *rows);
    struct buffer bytes = {0};
    bool ok = true;
    for (int32_t y = 0, height; ok && y < size.y; y += height) {
        const struct cell start = {corner.x, corner.y + y};
        height = MIN(size.y - y, CHUNK_SIDE - number_wrap(start.y, CHUNK_SIDE));
        grid_get_rows(grid, start, width, (size_t)height, rows);
        for (size_t i = 0; ok && i < (size_t)height; i++) {
            add_row(to, packing, &rows[i * width], width, &bytes);
            ok = tmx_within_limit(to, error);
        }
        ok = ok && format_progress(to->output->options, (size_t)y, (size_t)size.y, error);
    }
    ok = ok && finish_block(to, packing, &bytes, error);
    buffer_clear(&bytes);
    free(rows);
    return ok;
}

struct chunking {
    struct cell size;
    struct grid wanted; /* has a cell for each chunk */
};

static bool want_chunk(void *context, struct cell cell, tile_id id)
{
    struct chunking *chunking = context;
    const struct cell chunk = {number_floor_divide(cell.x, chunking->size.x),
                               number_floor_divide(cell.y, chunking->size.y)};
    grid_set(&chunking->wanted, chunk, id);
    return true;
}

struct chunk_writing {
    struct tmx_writer *to;
    const struct grid *grid;
    enum packing packing;
    struct error *error;
};

static bool write_chunk(void *context, struct cell place, tile_id id)
{
    const struct chunk_writing *chunks = context;
    struct tmx_writer *to = chunks->to;
    const struct cell corner = {place.x * to->chunk_size.x, place.y * to->chunk_size.y};
    const struct area whole = {corner.x, corner.y, corner.x + to->chunk_size.x - 1,
                               corner.y + to->chunk_size.y - 1};
    const struct area area = area_intersection(whole, area_everything());
    const struct cell size = {area_width(area), area_height(area)};
    (void)id;

    struct value attributes = value_map();
    map_add(&attributes, "x", attribute_from_int(area.left));
    map_add(&attributes, "y", attribute_from_int(area.top));
    map_add(&attributes, "width", attribute_from_int(size.x));
    map_add(&attributes, "height", attribute_from_int(size.y));
    xml_write_begin(&to->xml, "chunk", &attributes);
    value_clear(&attributes);
    const bool ok =
        write_block(to, chunks->grid, area_corner(area), size, chunks->packing, chunks->error);
    xml_write_end(&to->xml, "chunk");
    return ok;
}

static bool write_chunks(struct tmx_writer *to, const struct grid *grid, enum packing packing,
                         struct error *error)
{
    struct chunking chunking = {to->chunk_size};
    const bool aligned = to->chunk_size.x % CHUNK_SIDE == 0 && to->chunk_size.y % CHUNK_SIDE == 0;
    for (size_t i = 0; aligned && i < grid->chunk_count; i++) {
        if (grid->chunks[i]->count > 0) {
            want_chunk(&chunking, grid->chunks[i]->corner, 1);
        }
    }
    if (!aligned) {
        grid_visit(grid, BY_ROWS, want_chunk, &chunking);
    }
    struct chunk_writing chunks = {to, grid, packing, error};
    const bool ok = grid_visit(&chunking.wanted, BY_ROWS, write_chunk, &chunks);
    grid_clear(&chunking.wanted);
    return ok;
}

bool tmx_write_cells(struct tmx_writer *to, const struct layer_entry *entry, struct error *error)
{
    const struct layer_content *content = entry->content;
    const struct value *as_read = residue_get(&entry->layer->residue, STYLE, "data");
    enum packing packing = PACKING_CSV;
    struct value csv = value_map();
    map_add(&csv, "encoding", value_text("csv"));
    const struct value *attributes = value_is(as_read, VALUE_MAP) ? as_read : &csv;
    xml_write_begin(&to->xml, "data", attributes);
    bool ok = packing_read(attributes, &packing, error);
    if (packing == PACKING_CSV && !to->gid_texts) {
        spell_gids(to);
        reserve_csv(to);
    }
    if (to->map.infinite) {
        ok = ok && write_chunks(to, content->grid, packing, error);
    } else {
        ok = ok && write_block(to, content->grid, (struct cell){0}, content->size, packing, error);
    }
    xml_write_end(&to->xml, "data");
    value_clear(&csv);
    return ok;
}

bool tmx_within_limit(const struct tmx_writer *to, struct error *error)
{
    return to->output->bytes.size <= LIMIT_UNPACKED_BYTES ||
           error_set(error, "the map would pass the limit of %zu MiB", LIMIT_UNPACKED_BYTES / MEBI);
}

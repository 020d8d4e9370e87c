/* A layer's cells, from text that arrives in pieces of any size. */
#include <inttypes.h>

#include "base/ascii.h"
#include "base/base64.h"
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/reader.h"

static void start_piece(struct block *block)
{
    block->filled = 0;
    block->wanted = block->left > 0 ? MIN((size_t)(block->size.x - block->at.x), ROW_PIECE) : 0;
}

static void start_block(struct block *block, struct cell corner, struct cell size, bool optional)
{
    block->corner = corner;
    block->size = size;
    block->optional = optional;
    block->left = (uint64_t)size.x * (uint64_t)size.y;
    block->at = (struct cell){0};
    block->number = 0;
    block->digits = 0;
    block->spaced = false;
    buffer_truncate(&block->base64, 0);
    start_piece(block);
}

static bool declare_block(struct tmx_reader *from, struct cell corner, struct cell size,
                          struct error *error)
{
    from->gids_declared += gid_cost(size);
    if ((uint64_t)size.x * (uint64_t)size.y > LIMIT_CELLS) {
        return error_set(error, "%" PRId32 " by %" PRId32 " is more than the limit of %zu Mi cells",
                         size.x, size.y, LIMIT_CELLS / MEBI);
    }
    if (from->gids_declared > MOST_GIDS) {
        return error_set(error, "the layers pass the limit of %zu Mi cells, counting empty ones",
                         MOST_GIDS / MEBI);
    }
    start_block(&from->block, corner, size, false);
    return true;
}

static bool store_piece(struct tmx_reader *from, struct error *error)
{
    struct block *block = &from->block;
    const struct cell start = {block->corner.x + block->at.x, block->corner.y + block->at.y};
    if (!level_put_row(from->level, from->layer, start, block->filled, block->piece, error)) {
        return false;
    }
    block->left -= block->filled;
    block->at.x += (int32_t)block->filled;
    if (block->at.x == block->size.x) {
        block->at = (struct cell){0, block->at.y + 1};
    }
    start_piece(block);
    return block->at.x > 0 ||
           format_progress(from->input->options, (size_t)block->at.y, (size_t)block->size.y, error);
}

static size_t cache_slot(uint32_t gid)
{
    return (gid ^ gid >> 20) % GID_CACHE; /* the flags count too */
}

static bool learn_gid(struct tmx_reader *from, uint32_t gid, size_t slot, struct error *error)
{
    struct tile tile;
    const bool empty = (gid & GID_NUMBER) == 0;
    if (!empty && !tmx_read_tile(from, gid, &tile, error)) {
        return false;
    }
    from->cache[slot].gid = gid;
    from->cache[slot].id = empty ? TILE_EMPTY : level_tile_id(from->level, tile);
    return true;
}

static bool fail_surplus(const struct block *block, struct error *error)
{
    return error_set(error, "more cells than the %" PRId32 " by %" PRId32 " that were declared",
                     block->size.x, block->size.y);
}

static bool put_gid(struct tmx_reader *from, uint32_t gid, struct error *error)
{
    struct block *block = &from->block;
    const size_t slot = cache_slot(gid);
    if (block->wanted == 0) {
        return fail_surplus(block, error);
    }
    if (from->cache[slot].gid != gid && !learn_gid(from, gid, slot, error)) {
        return false;
    }
    block->piece[block->filled++] = from->cache[slot].id;
    return block->filled < block->wanted || store_piece(from, error);
}

static bool is_space(char byte)
{
    return byte == '\n' || byte == ' ' || byte == '\t' || byte == '\r';
}

static bool fail_csv(const struct block *block, char byte, struct error *error)
{
    const size_t column = (size_t)block->at.x + block->filled;
    if (block->number > UINT32_MAX) {
        error_set(error, "a gid must fit 32 bits");
    } else if (byte > ' ' && byte <= '~') {
        error_set(error, "expected %s, not '%c'", block->digits > 0 ? "a comma" : "a gid", byte);
    } else {
        error_set(error, "expected only digits and commas");
    }
    return error_within(error, "cell %" PRId64 ",%" PRId32, block->corner.x + (int64_t)column,
                        block->corner.y + block->at.y);
}

/* More than 9 if the byte is not a digit. */
static uint64_t digit_value(char byte)
{
    return (uint64_t)(unsigned char)byte - '0';
}

/*
 * The common case, with nothing to check or store: gids that are in the cache, each with its comma.
 * A comma must come just before `end`. Returns where it stopped.
 */
static const char *scan_known_gids(struct tmx_reader *from, const char *at, const char *end)
{
    struct block *block = &from->block;
    tile_id *next = block->piece + block->filled;
    /* The piece's last cell is left to put_gid, which stores the piece. */
    const tile_id *last = block->piece + MAX(block->wanted, 1) - 1;
    while (next < last && at < end) {
        uint64_t gid = digit_value(*at);
        if (gid > 9) {
            if (*at != ' ') {
                break;
            }
            at++; /* as in JSON */
            continue;
        }
        const char *after = at + 1;
        for (; digit_value(*after) <= 9 && gid <= UINT32_MAX; after++) {
            gid = gid * 10 + digit_value(*after);
        }
        const size_t slot = cache_slot((uint32_t)gid);
        if (*after != ',' || from->cache[slot].gid != gid) {
            break;
        }
        *next++ = from->cache[slot].id;
        at = after + 1;
    }
    block->filled = (size_t)(next - block->piece);
    return at;
}

static bool scan_csv_byte(struct tmx_reader *from, char byte, struct error *error)
{
    struct block *block = &from->block;
    if (ascii_is_digit(byte) && !block->spaced) {
        block->number = block->number * 10 + (uint64_t)(byte - '0');
        block->digits++;
        return block->number <= UINT32_MAX || fail_csv(block, byte, error);
    }
    if (byte == ',' && block->digits > 0) {
        const uint32_t gid = (uint32_t)block->number;
        block->number = 0;
        block->digits = 0;
        block->spaced = false;
        return put_gid(from, gid, error);
    }
    if (!is_space(byte)) {
        return fail_csv(block, byte, error);
    }
    block->spaced = block->digits > 0;
    return true;
}

static bool scan_csv(struct tmx_reader *from, const char *at, const char *end, struct error *error)
{
    const char *commas_end = end;
    while (commas_end > at && commas_end[-1] != ',') {
        commas_end--;
    }
    while (at < end) {
        if (from->block.digits == 0) {
            at = scan_known_gids(from, at, commas_end);
        }
        if (at < end && !scan_csv_byte(from, *at++, error)) {
            return false;
        }
    }
    return true;
}

static bool scan_bytes(void *context, const uint8_t *bytes, size_t size, struct error *error)
{
    struct tmx_reader *from = context;
    struct block *block = &from->block;
    uint32_t gid = (uint32_t)block->number;
    int count = block->digits;
    for (size_t i = 0; i < size; i++) {
        gid = gid >> 8 | (uint32_t)bytes[i] << 24;
        count = (count + 1) % (int)sizeof gid;
        if (count == 0 && !put_gid(from, gid, error)) {
            return false;
        }
    }
    block->number = gid;
    block->digits = count;
    return true;
}

bool tmx_read_cell_text(void *context, const char *bytes, size_t size, struct error *error)
{
    struct tmx_reader *from = context;
    if (from->block.packing == PACKING_CSV) {
        return scan_csv(from, bytes, bytes + size, error);
    }
    while (size > 0 && is_space(*bytes)) {
        bytes++;
        size--;
    }
    if (size > 0 && from->block.packing == PACKING_XML) {
        return error_set(error, "expected <tile> elements, since <data> names no encoding");
    }
    buffer_add(&from->block.base64, bytes, size);
    return true;
}

bool tmx_read_cell(struct tmx_reader *from, const struct value *element, struct error *error)
{
    uint32_t gid;
    if (from->block.packing != PACKING_XML) {
        return error_set(error, "<tile> cannot stand in <data> that has an encoding");
    }
    return tmx_read_gid(element, &gid, error) && put_gid(from, gid, error);
}

/* Otherwise saving a map from Windows would change every layer. */
static void note_gzip_system(struct level *level, const struct buffer *packed)
{
    const bool has_header =
        packed->size > GZIP_SYSTEM_OFFSET && text_starts_with(packed->bytes, "\x1f\x8b");
    const uint8_t system = has_header ? (uint8_t)packed->bytes[GZIP_SYSTEM_OFFSET] : GZIP_UNIX;
    if (system != GZIP_UNIX) {
        residue_set(&level->residue, STYLE, GZIP_SYSTEM, value_int(system));
    }
}

static bool finish_text(struct tmx_reader *from, struct error *error)
{
    struct block *block = &from->block;
    if (block->packing == PACKING_CSV) {
        return block->digits == 0 || put_gid(from, (uint32_t)block->number, error);
    }
    if (block->base64.size == 0) {
        return true;
    }
    struct buffer packed = {0};
    bool ok = base64_decode(block->base64.bytes, block->base64.size, &packed, error);
    buffer_clear(&block->base64);
    ok = ok && packing_expand(block->packing, &packed, scan_bytes, from, error) &&
         (block->digits == 0 || error_set(error, "the data ends in the middle of a gid"));
    if (ok && block->packing == PACKING_GZIP) {
        note_gzip_system(from->level, &packed);
    }
    buffer_clear(&packed);
    return ok;
}

bool tmx_read_block_end(struct tmx_reader *from, struct error *error)
{
    struct block *block = &from->block;
    if (!finish_text(from, error)) {
        return false;
    }
    const uint64_t all = (uint64_t)block->size.x * (uint64_t)block->size.y;
    const uint64_t found = all - block->left + block->filled;
    if (found < all && !(block->optional && found == 0)) {
        return error_set(error, "expected %" PRId32 " by %" PRId32 " cells, but found %" PRIu64,
                         block->size.x, block->size.y, found);
    }
    start_block(block, (struct cell){0}, (struct cell){0}, true);
    return true;
}

bool tmx_read_data_begin(struct tmx_reader *from, const struct value *element, struct error *error)
{
    const struct value *attributes = xml_attributes(element);
    if (from->has_data) {
        return error_set(error, "a layer may have only one <data>");
    }
    from->has_data = true;
    if (!packing_read(attributes, &from->block.packing, error)) {
        return false;
    }
    if (attributes->count != 1 || from->block.packing != PACKING_CSV) {
        residue_set(&from->layer->residue, STYLE, "data", value_copy(attributes));
    }
    if (!from->map.infinite) {
        /* Tiled takes a <data> with no cells at all as an empty layer. */
        const bool ok = declare_block(from, (struct cell){0}, from->layer_size, error);
        from->block.optional = true;
        return ok;
    }
    /* Chunks should follow, but some generators write plain rows here, and Tiled takes them. */
    const bool plausible = gid_cost(from->layer_size) <= MEBI;
    start_block(&from->block, (struct cell){0}, plausible ? from->layer_size : (struct cell){0},
                true);
    return true;
}

bool tmx_read_chunk_begin(struct tmx_reader *from, const struct value *element, struct error *error)
{
    const int32_t far = LIMIT_COORDINATE;
    struct cell corner = {0};
    struct cell size = {0};
    from->block.optional = true;
    if (xml_attributes(element)->count > 4) {
        report_add(from->input->report, NOTE_WARNING,
                   "unknown attributes of a <chunk> are not kept");
    }
    return tmx_read_block_end(from, error) &&
           attribute_required(element, "x", -far, far, &corner.x, error) &&
           attribute_required(element, "y", -far, far, &corner.y, error) &&
           attribute_required(element, "width", 1, far, &size.x, error) &&
           attribute_required(element, "height", 1, far, &size.y, error) &&
           declare_block(from, corner, size, error);
}

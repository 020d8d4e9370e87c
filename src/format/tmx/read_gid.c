/* Finds the tile that a gid stands for. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "format/tmx/gid.h"
#include "format/tmx/reader.h"

bool tmx_read_gid(const struct value *element, uint32_t *out, struct error *error)
{
    const char *text = xml_attribute(element, "gid");
    int64_t gid = 0;
    const bool ok = !text || number_parse_int(text, 0, UINT32_MAX, &gid, error) ||
                    error_within(error, "gid of <%s>", xml_name(element));
    *out = (uint32_t)gid;
    return ok;
}

/* Returns how many ranges start at `number` or before. */
static size_t ranges_up_to(const struct tmx_reader *from, uint32_t number)
{
    size_t low = 0;
    for (size_t high = from->range_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (from->ranges[middle].first <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool tmx_read_tile(struct tmx_reader *from, uint32_t gid, struct tile *out, struct error *error)
{
    const uint32_t number = gid & GID_NUMBER;
    const size_t count = ranges_up_to(from, number);
    if (count == 0) {
        return error_set(error, "gid %" PRIu32 " lies in no tileset", number);
    }
    const struct gid_range *range = &from->ranges[count - 1];
    const int32_t index = (int32_t)(number - range->first);
    from->highest_number = MAX(from->highest_number, number);
    *out = tile_with_id(range->source, range->columns, index);
    out->alternative = (gid & GID_HEXAGON_TURN) != 0;
    if (range->listed.type == VALUE_LIST &&
        !((size_t)index < range->listed.count &&
          tile_read(value_as_text(&range->listed.items[index], ""), out))) {
        return error_set(error, "gid %" PRIu32 " is not among the tiles of wowed.tiles", number);
    }
    out->flips = gid_flips(gid);
    return true;
}

void tmx_add_gid_range(struct tmx_reader *from, struct gid_range range)
{
    const size_t position = ranges_up_to(from, range.first);
    *ARRAY_PUSH(from->ranges, from->range_count) = range;
    memmove(&from->ranges[position + 1], &from->ranges[position],
            (from->range_count - 1 - position) * sizeof range);
    from->ranges[position] = range;
}

const char *tmx_class_of_tile(struct tmx_reader *from, uint32_t gid)
{
    struct tile tile;
    struct error ignored;
    if (gid == 0 || !tmx_read_tile(from, gid, &tile, &ignored)) {
        return NULL;
    }
    const struct prototype *prototype =
        prototypes_find(&from->level->prototypes, prototype_key_of_tile(tile));
    return prototype ? prototype->kind : NULL;
}

#include "format/tmx/image.h"

#include "base/file.h"
#include "base/memory.h"
#include "syntax/png/png.h"

enum { LONGEST_SWATCHES = 2048 }; /* in pixels */

bool image_measure(const struct value *image, struct cell *size)
{
    struct error ignored; /* a missing image is reported by whatever wants to draw it */
    if (image->type == VALUE_BYTES) {
        return png_measure(image->bytes, image->count, &size->x, &size->y, &ignored);
    }
    struct buffer bytes = {0};
    const bool ok = image->type == VALUE_PATH &&
                    file_read_regular(image->bytes, &bytes, &ignored) &&
                    png_measure(bytes.bytes, bytes.size, &size->x, &size->y, &ignored);
    buffer_clear(&bytes);
    return ok;
}

/* Tiled wants the margin only before the first tile, and not after the last. */
static int32_t tiles_along(int64_t pixels, int64_t tile, int64_t margin, int64_t spacing)
{
    const int64_t count = (pixels - margin + spacing) / MAX(tile + spacing, 1);
    return (int32_t)CLAMP(count, 0, INT32_MAX);
}

struct cell image_tiles_in(const struct tileset *tileset, struct cell size)
{
    const int32_t margin = tileset->margin.x;
    const int32_t spacing = tileset->spacing.x;
    return (struct cell){tiles_along(size.x, tileset->tile_width, margin, spacing),
                         tiles_along(size.y, tileset->tile_height, margin, spacing)};
}

static colour swatch(const struct game *game, struct tile tile)
{
    const struct tile_type *type = game_tile_type(game, tile);
    const colour own = type ? (type->look.paper ? type->look.paper : type->look.ink) : COLOUR_NONE;
    return own ? own : colour_invent(table_pair(tile.x, tile.y));
}

struct value image_of_swatches(const struct game *game, const struct tileset *tileset)
{
    const int64_t width = (int64_t)tileset->columns * tileset->tile_width;
    const int64_t height = (int64_t)tileset->rows * tileset->tile_height;
    if (MIN(width, height) < 1 || MAX(width, height) > LONGEST_SWATCHES || tileset->margin.x != 0 ||
        tileset->spacing.x != 0) {
        return (struct value){0};
    }
    struct buffer bytes = {0};
    struct error ignored;
    struct png_encoder *png =
        png_encoder_new((int32_t)width, (int32_t)height, IMAGE_OPAQUE, &bytes);
    colour row[LONGEST_SWATCHES];
    bool ok = true;
    for (int32_t y = 0; ok && y < height; y++) {
        for (int32_t x = 0; y % tileset->tile_height == 0 && x < width; x++) {
            row[x] = swatch(game, (struct tile){tileset->source, x / tileset->tile_width,
                                                y / tileset->tile_height});
        }
        ok = png_encoder_add_row(png, row, &ignored);
    }
    png_encoder_free(png);
    const struct value image = ok ? value_bytes(bytes.bytes, bytes.size) : (struct value){0};
    buffer_clear(&bytes);
    return image;
}

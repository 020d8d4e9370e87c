#include "format/tmx/image.h"

#include "base/file.h"
#include "base/memory.h"
#include "syntax/png/png.h"

enum { LARGEST_SWATCH = 256 }; /* in pixels */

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

static colour colour_of(const struct game *game, struct tile tile)
{
    const struct tile_type *type = game_tile_type(game, tile);
    const colour own = type
                           ? (type->look.background ? type->look.background : type->look.foreground)
                           : COLOUR_NONE;
    return own ? own : colour_from_seed(table_pair(tile.x, tile.y));
}

struct value image_of_swatch(const struct game *game, struct tile tile, struct cell size)
{
    if (MIN(size.x, size.y) < 1 || MAX(size.x, size.y) > LARGEST_SWATCH) {
        return (struct value){0};
    }
    colour row[LARGEST_SWATCH] = {colour_of(game, tile)};
    for (int32_t x = 1; x < size.x; x++) {
        row[x] = row[0];
    }
    struct buffer bytes = {0};
    struct error ignored;
    struct png_encoder *png = png_encoder_new(size.x, size.y, IMAGE_OPAQUE, &bytes);
    bool ok = true;
    for (int32_t y = 0; ok && y < size.y; y++) {
        ok = png_encoder_add_row(png, row, &ignored);
    }
    png_encoder_free(png);
    const struct value image = ok ? value_bytes(bytes.bytes, bytes.size) : (struct value){0};
    buffer_clear(&bytes);
    return image;
}

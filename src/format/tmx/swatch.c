#include "format/tmx/swatch.h"

#include "base/memory.h"
#include "syntax/png/png.h"

enum { LARGEST_SWATCH = 256 }; /* in pixels */

struct value swatch_png(const struct game *game, struct tile tile, struct cell size)
{
    if (MIN(size.x, size.y) < 1 || MAX(size.x, size.y) > LARGEST_SWATCH) {
        return (struct value){0};
    }
    colour row[LARGEST_SWATCH] = {game_tile_colour(game, tile)};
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

#include "format/tileset_image.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "syntax/png/png.h"

bool image_measure(const struct value *image, struct cell *size)
{
    struct error ignored; /* a missing image is reported by whatever wants to draw it */
    if (image->type == VALUE_BYTES) {
        return png_measure(image->bytes, image->count, &size->x, &size->y, &ignored);
    }
    struct buffer bytes = {0};
    const bool ok = image->type == VALUE_PATH &&
                    file_read_at_most(image->bytes, LIMIT_IMAGE_BYTES, &bytes, &ignored) &&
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
    const struct cell margin = tileset->margin;
    const struct cell spacing = tileset->spacing;
    return (struct cell){tiles_along(size.x, tileset->tile_width, margin.x, spacing.x),
                         tiles_along(size.y, tileset->tile_height, margin.y, spacing.y)};
}

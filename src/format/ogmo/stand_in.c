#include "format/ogmo/stand_in.h"

#include "base/limits.h"
#include "base/memory.h"
#include "syntax/png/png.h"

/* Ogmo draws with WebGL, whose textures are seldom allowed a longer side. */
enum { LONGEST_SIDE = 16384 };

/* Returns the columns and rows that hold the tileset and all of the tiles. */
static struct cell tiles_needed(const struct tileset *tileset, const struct tile_table *tiles)
{
    struct cell last = {MAX(tileset->columns, 1) - 1, MAX(tileset->rows, 1) - 1};
    for (size_t i = 0; i < tiles->count; i++) {
        last = (struct cell){MAX(last.x, tiles->tiles[i].x), MAX(last.y, tiles->tiles[i].y)};
    }
    return (struct cell){MIN(last.x, LONGEST_SIDE) + 1, MIN(last.y, LONGEST_SIDE) + 1};
}

/* Fills a row of pixels that crosses the tiles of row `y`. */
static void paint_row(const struct game *game, const struct tileset *tileset, int32_t y,
                      colour *row, int32_t width)
{
    const int32_t step = MAX(tileset->tile_width + tileset->spacing.x, 1);
    for (int32_t pixel = 0; pixel < width; pixel++) {
        const int32_t x = MAX(pixel - tileset->margin.x, 0) / step;
        row[pixel] =
            game_tile_colour(game, (struct tile){.source = tileset->source, .x = x, .y = y});
    }
}

bool stand_in_draw(const struct game *game, const struct tileset *tileset,
                   const struct tile_table *tiles, struct buffer *out)
{
    const struct cell needed = tiles_needed(tileset, tiles);
    const struct cell step = {MAX(tileset->tile_width + tileset->spacing.x, 1),
                              MAX(tileset->tile_height + tileset->spacing.y, 1)};
    const int64_t full_width =
        (int64_t)needed.x * step.x + 2 * (int64_t)tileset->margin.x - tileset->spacing.x;
    const int64_t full_height =
        (int64_t)needed.y * step.y + 2 * (int64_t)tileset->margin.y - tileset->spacing.y;
    const int32_t width = (int32_t)CLAMP(full_width, 1, LONGEST_SIDE);
    const int32_t most_rows = MIN(LONGEST_SIDE, (int32_t)LIMIT_CELLS / width);
    const int32_t height = (int32_t)CLAMP(full_height, 1, most_rows);

    colour *row = memory_new((size_t)width, sizeof *row);
    struct png_encoder *png = png_encoder_new(width, height, IMAGE_OPAQUE, out);
    struct error ignored;
    bool ok = true;
    int32_t painted = -1;
    for (int32_t pixel = 0; ok && pixel < height; pixel++) {
        const int32_t y = MAX(pixel - tileset->margin.y, 0) / step.y;
        if (y != painted) {
            paint_row(game, tileset, y, row, width);
            painted = y;
        }
        ok = png_encoder_add_row(png, row, &ignored);
    }
    png_encoder_free(png);
    free(row);
    return ok && width == full_width && height == full_height;
}

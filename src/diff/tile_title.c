#include "diff/tile_title.h"

#include <string.h>

#include "base/path.h"

/* Returns the file name of the tile's own image, or NULL unless the tile is in a collection. */
static const char *image_name(const struct level *level, struct tile tile)
{
    const struct tileset *tileset = level_tileset(level, tile.source);
    const struct value *image = tileset ? tileset_own_image(tileset, tile) : NULL;
    return image && image->type == VALUE_PATH ? path_name(image->bytes) : NULL;
}

bool tile_write_name(const struct level *level, struct tile tile, struct buffer *out)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    const char *image = image_name(level, tile);
    const struct tile_data *data = tileset_tile_data(level_tileset(level, tile.source), tile);
    if (type && type->name && tile.alternative == 0) {
        buffer_add_text(out, type->name);
    } else if (data && data->name) {
        buffer_add_text(out, data->name);
    } else if (image) {
        const char *extension = strrchr(image, '.');
        buffer_add(out, image, extension ? (size_t)(extension - image) : strlen(image));
    } else {
        return false;
    }
    tile_write_flips(tile.flips, out);
    return true;
}

void tile_write_title(const struct level *level, struct tile tile, struct buffer *out)
{
    if (tile_write_name(level, tile, out)) {
        return;
    }
    const struct game *game = level->game;
    const bool unknown =
        !game_tile_type(game, tile) && !game->open && game_lists_source(game, tile.source);
    tile_write(tile, out);
    buffer_add_text(out, unknown ? " (not in the tileset)" : "");
}

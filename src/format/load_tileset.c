#include "format/load_tileset.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/registry.h"
#include "format/tileset_image.h"
#include "syntax/png/png.h"

static bool cut_image(const char *path, const struct tile_layout *layout, struct tileset *out,
                      struct error *error)
{
    struct buffer bytes = {0};
    struct cell pixels;
    const bool ok = file_read_at_most(path, LIMIT_IMAGE_BYTES, &bytes, error) &&
                    png_measure(bytes.bytes, bytes.size, &pixels.x, &pixels.y, error);
    buffer_clear(&bytes);
    if (!ok) {
        return false;
    }
    *out = (struct tileset){
        .name = path_stem(path),
        .image = value_path(path, NULL),
        .tile_width = layout->size.x,
        .tile_height = layout->size.y,
        .margin = {layout->margin, layout->margin},
        .spacing = {layout->spacing, layout->spacing},
    };
    const struct cell tiles = image_tiles_in(out, pixels);
    out->columns = tiles.x;
    out->rows = tiles.y;
    return (tiles.x > 0 && tiles.y > 0) ||
           error_set(error, "an image of %dx%d pixels holds no tile of %dx%d", (int)pixels.x,
                     (int)pixels.y, (int)layout->size.x, (int)layout->size.y);
}

static bool load(const char *path, const struct tile_layout *layout, struct tileset *out,
                 struct error *error)
{
    for (const struct format *const *format = formats; *format; format++) {
        const char *extensions = (*format)->tileset_extensions;
        if (extensions && text_lists(extensions, path_extension(path))) {
            return layout->is_given
                       ? error_set(error, "a tileset file states the size of its own tiles")
                       : (*format)->read_tileset(path, out, error);
        }
    }
    return cut_image(path, layout, out, error);
}

bool format_load_tileset(const char *path, const struct tile_layout *layout, struct tileset *out,
                         struct error *error)
{
    char *absolute = path_absolute(path);
    const bool ok = load(absolute, layout, out, error) || error_in_file(error, path);
    free(absolute);
    return ok;
}

#include "format/ogmo/atlas.h"

#include <math.h>
#include <string.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "syntax/png/png.h"

const struct tileset *atlas_labelled(const struct tilesets *tilesets, const char *label)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        if (text_equal(tilesets->items[i].name, label) && !legend_is(&tilesets->items[i])) {
            return &tilesets->items[i];
        }
    }
    return NULL;
}

static int32_t count_along(int32_t pixels, int32_t side, int32_t margin, int32_t spacing)
{
    const int64_t room = (int64_t)pixels + spacing - 2 * (int64_t)margin;
    return (int32_t)CLAMP(room / MAX((int64_t)side + spacing, 1), 0, LIMIT_COORDINATE);
}

bool atlas_measure(struct tileset *tileset, const void *bytes, size_t size)
{
    struct error ignored;
    int32_t width;
    int32_t height;
    if (!png_measure(bytes, size, &width, &height, &ignored)) {
        return false;
    }
    tileset->columns =
        count_along(width, tileset->tile_width, tileset->margin.x, tileset->spacing.x);
    tileset->rows =
        count_along(height, tileset->tile_height, tileset->margin.y, tileset->spacing.y);
    return true;
}

/* Ogmo's separation also pads the outer edge, so wowed's margin is Ogmo's margin plus that. */
static bool read_spacing(const struct value *template, const char *separation_key,
                         const char *margin_key, int32_t *spacing, int32_t *margin,
                         struct error *error)
{
    double separation = 0;
    double border = 0;
    if (!lenient_read_number(template, separation_key, &separation, error) ||
        !lenient_read_number(template, margin_key, &border, error)) {
        return false;
    }
    border += separation;
    if (MIN(separation, border) < 0 || MAX(separation, border) > LIMIT_CELL_PIXELS ||
        separation != trunc(separation) || border != trunc(border)) {
        return error_set(error, "'%s' and '%s' must be whole numbers within the limit of %d pixels",
                         separation_key, margin_key, LIMIT_CELL_PIXELS);
    }
    *spacing = (int32_t)separation;
    *margin = (int32_t)border;
    return true;
}

static bool take_embedded(struct tileset *tileset, const char *uri)
{
    struct buffer bytes = {0};
    struct error ignored;
    const size_t skipped = strlen(PNG_DATA_URI);
    const bool ok = text_starts_with(uri, PNG_DATA_URI) &&
                    base64_decode(uri + skipped, strlen(uri) - skipped, &bytes, &ignored) &&
                    atlas_measure(tileset, buffer_text(&bytes), bytes.size);
    if (ok) {
        value_clear(&tileset->image);
        tileset->image = value_bytes(bytes.bytes, bytes.size);
    }
    buffer_clear(&bytes);
    return ok;
}

/* The copy in the project may be stale, so the file comes first. */
static void find_image(struct tileset *tileset, const struct value *template, const char *folder,
                       struct report *report)
{
    const char *spelling = lenient_text(template, "path", "");
    const char *uri = lenient_text(template, "image", "");
    if (*spelling == '\0') {
        take_embedded(tileset, uri);
        return;
    }
    char *path = path_resolve(folder, spelling);
    struct buffer bytes = {0};
    struct error ignored;
    tileset->image = value_path(path, spelling);
    if (!file_read_at_most(path, LIMIT_IMAGE_BYTES, &bytes, &ignored) ||
        !atlas_measure(tileset, buffer_text(&bytes), bytes.size)) {
        report_add(report, NOTE_WARNING, "tileset '%s': cannot read %s as a PNG; %s", tileset->name,
                   spelling,
                   take_embedded(tileset, uri) ? "using the copy in the project"
                                               : "its tiles are kept by number");
    }
    buffer_clear(&bytes);
    free(path);
}

static bool define_tileset(struct game *game, const struct value *template, const char *folder,
                           struct report *report, struct error *error)
{
    const char *label = lenient_text(template, "label", NULL);
    if (!label) {
        return error_set(error, "'label' must be text");
    }
    struct tileset *tileset = tilesets_add(&game->tilesets, (int32_t)game->tilesets.count, label);
    if (!lenient_read_side(template, "tileWidth", &tileset->tile_width, error) ||
        !lenient_read_side(template, "tileHeight", &tileset->tile_height, error) ||
        !read_spacing(template, "tileSeparationX", "tileMarginX", &tileset->spacing.x,
                      &tileset->margin.x, error) ||
        !read_spacing(template, "tileSeparationY", "tileMarginY", &tileset->spacing.y,
                      &tileset->margin.y, error)) {
        return false;
    }
    find_image(tileset, template, folder, report);
    return true;
}

bool atlas_define_all(struct game *game, const struct value *templates, struct report *report,
                      struct error *error)
{
    if (templates->count > LIMIT_TILESETS) {
        return error_set(error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
    }
    char *folder = file_real_folder(game->path);
    bool ok = true;
    for (size_t i = 0; ok && i < templates->count; i++) {
        ok = define_tileset(game, &templates->items[i], folder, report, error) ||
             error_within(error, "tileset %zu", i + 1);
    }
    free(folder);
    return ok;
}

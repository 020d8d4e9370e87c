#include "view/viewport.h"

#include "base/memory.h"
#include "view/viewport_parts.h"

#define DEFAULT_AIR COLOUR(0x10141c)

enum { BACKDROP_FADING = 45, DIMMED_FADING = 70 };

struct point viewport_span_in_dots(const struct viewport *viewport, struct point span)
{
    const struct layer *grid = document_grid(viewport->document);
    const struct point scale = camera_scale(&viewport->camera);
    return (struct point){span.x * scale.x / grid->cell_width,
                          span.y * scale.y / grid->cell_height};
}

struct point viewport_point_in_dots(const struct viewport *viewport, struct point point)
{
    const struct point origin =
        layer_corner(document_grid(viewport->document), viewport->camera.origin);
    return viewport_span_in_dots(viewport, point_difference(point, origin));
}

colour viewport_tint(const struct level *level)
{
    const struct schema *schema = &level->game->schema;
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct choice *choice = field_choice(field, level_field(level, field->name));
        if (choice && choice->tint != COLOUR_NONE) {
            return choice->tint;
        }
    }
    return COLOUR_NONE;
}

colour viewport_air(const struct level *level, struct display display)
{
    if (display.depth <= DEPTH_8) {
        return display.depth == DEPTH_8 ? COLOUR(0) : COLOUR_NONE;
    }
    const colour air = level->game->backdrop != COLOUR_NONE ? level->game->backdrop : DEFAULT_AIR;
    const colour tint = viewport_tint(level);
    return tint != COLOUR_NONE ? colour_mix(colour_mix(air, COLOUR(0), 60), tint, 12) : air;
}

int viewport_fading(const struct document *document, const struct layer *layer)
{
    const uint32_t switches = document_switches(document, layer);
    if (switches & (LAYER_HIDDEN | LAYER_DIMMED)) {
        return switches & LAYER_HIDDEN ? 100 : DIMMED_FADING;
    }
    /* The backdrop brightens while it is being edited. */
    const bool edited = layer->type == LAYER_TILES && layer == document_grid(document);
    return layer->backdrop && !edited ? BACKDROP_FADING : 0;
}

int viewport_opacity(const struct document *document, const struct layer *layer)
{
    const bool edited = layer->id == document_grid(document)->id;
    return edited ? 100 : (int)(100 * groups_opacity(&document->level->groups, layer) + 0.5);
}

int viewport_tile_fading(const struct document *document, struct tile tile, int layer_fading)
{
    const struct tile_type *type = game_tile_type(document->level->game, tile);
    return layer_fading == BACKDROP_FADING && type && type->solid ? 0 : layer_fading;
}

colour viewport_behind(const struct document *document, struct point point, colour air)
{
    const struct point size = document->level->size;
    const struct underlay *underlay = &document->underlay;
    const struct box box = underlay->box;
    if (underlay->image.pixels && point.x >= box.left && point.x < box.right &&
        point.y >= box.top && point.y < box.bottom) {
        const size_t x =
            (size_t)((point.x - box.left) / (box.right - box.left) * underlay->image.width);
        const size_t y =
            (size_t)((point.y - box.top) / (box.bottom - box.top) * underlay->image.height);
        const size_t width = (size_t)underlay->image.width;
        const colour pixel =
            underlay->image
                .pixels[MIN(y, (size_t)underlay->image.height - 1) * width + MIN(x, width - 1)];
        return colour_mix(air, pixel, colour_alpha(pixel) * 40 / 0xFF);
    }
    const bool outside = point.x < 0 || point.y < 0 || point.x >= size.x || point.y >= size.y;
    return level_has_edges(document->level) && outside ? COLOUR(0x050506) : COLOUR_NONE;
}

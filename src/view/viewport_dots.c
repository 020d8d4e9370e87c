/* A level's tiles at every zoom but 0: colours when far, the tiles' own pixels when near. */
#include "base/memory.h"
#include "view/dots.h"
#include "view/glyph.h"
#include "view/viewport_parts.h"

enum { REMEMBERED_COLOURS = 256, LARGEST_REACH = 4 };

struct painter {
    const struct viewport *viewport;
    struct display display;
    struct image dots;
    colour air;
};

/* One layer's cells, or the preview's. */
struct source {
    const struct layer *layer;
    const struct tile_table *tiles;
    int fading;
    tile_id ids[REMEMBERED_COLOURS];
    colour colours[REMEMBERED_COLOURS];
};

/* Scenery that fills little of its cell is faint, so that it does not blur the ground's shape. */
static colour glyph_colour(struct glyph glyph)
{
    const struct style style = glyph.styles[0];
    if (style.background == COLOUR_NONE) {
        const bool sparse = glyph.characters[0] < UPPER_HALF;
        return (style.foreground & 0xFFFFFF) | (sparse ? 0x28000000U : 0x80000000U);
    }
    return glyph.characters[0] == UPPER_HALF ? colour_mix(style.foreground, style.background, 65)
                                             : style.background;
}

static colour faded(colour shade, colour air, int percent)
{
    return (colour_mix(shade, air, percent) & 0xFFFFFF) | (shade & 0xFF000000U);
}

/* With few colours, only solid tiles are drawn. */
static colour tile_colour(const struct painter *painter, struct source *source, tile_id id)
{
    const size_t place = id % REMEMBERED_COLOURS;
    if (source->ids[place] != id) {
        const struct document *document = painter->viewport->document;
        const struct tile tile = source->tiles->tiles[id - 1];
        const struct tile_type *type = game_tile_type(document->level->game, tile);
        colour shade =
            glyph_colour(glyph_of_tile(document, tile, (struct display){DEPTH_DIRECT, true}));
        shade = faded(shade, painter->air, viewport_tile_fading(document, tile, source->fading));
        if (painter->display.depth <= DEPTH_8) {
            const bool scenery =
                type && document->level->game->has_ground ? !type->solid : source->fading > 0;
            shade = scenery ? COLOUR_NONE : COLOUR(shade);
        }
        source->ids[place] = id;
        source->colours[place] = shade;
    }
    return source->colours[place];
}

static void draw_far(struct painter *painter, struct source *source, struct overview *overview)
{
    const struct viewport *viewport = painter->viewport;
    struct camera camera = viewport->camera;
    camera.size = (struct cell){area_width(viewport->area), area_height(viewport->area)};
    overview_update(overview, source->layer, document_grid(viewport->document), &camera);
    const struct area dots = overview->dots;
    const tile_id *id = overview->ids;
    for (int32_t y = dots.top; y <= dots.bottom; y++) {
        for (int32_t x = dots.left; x <= dots.right; x++, id++) {
            if (*id != TILE_EMPTY) {
                dots_blend(dots_at(&painter->dots, x, y), tile_colour(painter, source, *id),
                           painter->air);
            }
        }
    }
}

/* The dots that a box of pixels covers, which may lie far outside the picture. */
static struct area dots_under(const struct viewport *viewport, struct box box)
{
    const struct layer *grid = document_grid(viewport->document);
    const struct point origin = layer_corner(grid, viewport->camera.origin);
    const struct point scale = camera_scale(&viewport->camera);
    const struct layer unit = {.cell_width = 1, .cell_height = 1};
    return layer_cells_under(&unit,
                             (struct box){(box.left - origin.x) * scale.x / grid->cell_width,
                                          (box.top - origin.y) * scale.y / grid->cell_height,
                                          (box.right - origin.x) * scale.x / grid->cell_width,
                                          (box.bottom - origin.y) * scale.y / grid->cell_height});
}

static void draw_tile_near(struct painter *painter, struct source *source, struct cell cell,
                           tile_id id)
{
    const struct document *document = painter->viewport->document;
    const struct tile tile = source->tiles->tiles[id - 1];
    const struct tile_type *type = game_tile_type(document->level->game, tile);
    struct box box = layer_box(source->layer, area_between(cell, cell));
    struct sprite sprite;
    const bool pictured =
        painter->display.depth > DEPTH_8 && art_sprite(document->art, tile, &sprite);
    if (pictured && type && (type->width > 1 || type->height > 1)) {
        const struct point centre = layer_centre(source->layer, cell);
        box = (struct box){centre.x - sprite.width / 2.0, centre.y - sprite.height / 2.0,
                           centre.x + sprite.width / 2.0, centre.y + sprite.height / 2.0};
    }
    const int fading = viewport_tile_fading(document, tile, source->fading);
    const struct area whole = dots_under(painter->viewport, box);
    const struct area shown = area_intersection(
        whole, (struct area){0, 0, painter->dots.width - 1, painter->dots.height - 1});
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            const colour shade = pictured
                                     ? faded(sprite_dot(&sprite, whole, x, y), painter->air, fading)
                                     : tile_colour(painter, source, id);
            dots_blend(dots_at(&painter->dots, x, y), shade, painter->air);
        }
    }
}

static void draw_near(struct painter *painter, struct source *source)
{
    const struct box seen = layer_box(document_grid(painter->viewport->document),
                                      camera_cells(&painter->viewport->camera));
    /* A large tile reaches in from cells that are out of sight. */
    const struct area cells =
        area_intersection(area_grown(layer_cells_under(source->layer, seen), LARGEST_REACH),
                          grid_reach(&source->layer->grid));
    for (int32_t y = cells.top; y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right; x++) {
            const tile_id id = grid_get(&source->layer->grid, (struct cell){x, y});
            if (id != TILE_EMPTY) {
                draw_tile_near(painter, source, (struct cell){x, y}, id);
            }
        }
    }
}

static void draw_source(struct painter *painter, const struct layer *layer,
                        const struct tile_table *tiles, int fading)
{
    const struct viewport *viewport = painter->viewport;
    struct source source = {.layer = layer, .tiles = tiles, .fading = fading};
    if (layer->grid.count == 0 || fading == 100) {
        return;
    }
    if (viewport->camera.zoom >= 0) {
        draw_near(painter, &source);
    } else if (tiles == &viewport->document->level->tiles) {
        draw_far(painter, &source,
                 overviews_find(viewport->document->overviews, layer, &viewport->camera));
    } else {
        /* A preview is built anew for each frame. */
        struct overview fleeting = {0};
        draw_far(painter, &source, &fleeting);
        overview_clear(&fleeting);
    }
}

static void draw_behind(struct painter *painter)
{
    const struct document *document = painter->viewport->document;
    const struct camera *camera = &painter->viewport->camera;
    const struct layer *grid = document_grid(document);
    const struct point origin = layer_corner(grid, camera->origin);
    const struct point scale = camera_scale(camera);
    if (painter->display.depth <= DEPTH_8 ||
        (!document->underlay.image.pixels && !level_has_edges(document->level))) {
        return;
    }
    for (int32_t y = 0; y < painter->dots.height; y++) {
        for (int32_t x = 0; x < painter->dots.width; x++) {
            const struct point point = {origin.x + (x + 0.5) / scale.x * grid->cell_width,
                                        origin.y + (y + 0.5) / scale.y * grid->cell_height};
            *dots_at(&painter->dots, x, y) = viewport_behind(document, point, painter->air);
        }
    }
}

void viewport_draw_dots(struct canvas *canvas, const struct viewport *viewport, colour air)
{
    const struct level *level = viewport->document->level;
    struct painter painter = {viewport, canvas->display, dots_for(viewport->area), air};
    draw_behind(&painter);
    for (size_t i = 0; i < level->layer_count; i++) {
        draw_source(&painter, level->layers[i], &level->tiles,
                    viewport_fading(viewport->document, level->layers[i]));
    }
    if (viewport->preview) {
        struct layer planned = *document_grid(viewport->document);
        planned.grid = viewport->preview->cells;
        draw_source(&painter, &planned, &viewport->preview->tiles, 0);
    }
    dots_draw(canvas, viewport->area, &painter.dots, air);
    image_clear(&painter.dots);
}

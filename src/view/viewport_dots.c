/* A level's tiles at every zoom but 0: colours when far, the tiles' own pixels when near. */
#include "base/memory.h"
#include "render/tile_image.h"
#include "view/dots.h"
#include "view/glyph.h"
#include "view/viewport_parts.h"

enum { REMEMBERED_LOOKS = 256, LARGEST_REACH = 4 };

struct painter {
    const struct viewport *viewport;
    struct display display;
    struct image dots;
    colour air;
};

/* How a tile is drawn. Working that out takes several searches, so it is kept for the frame. */
struct tile_look {
    tile_id id;
    colour shade;
    int fading;
    struct sprite sprite; /* without pixels if the tile is drawn in `shade` */
    struct box box;       /* where the sprite lies, in pixels from its cell's corner */
    bool large;           /* the sprite reaches beyond its cell */
};

/* One layer's cells, or the preview's. */
struct source {
    const struct layer *layer;
    const struct tile_table *tiles;
    int fading;
    int opacity; /* in percent */
    struct tile_look looks[REMEMBERED_LOOKS];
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

static colour faded(colour shade, colour air, int percent, int opacity)
{
    const colour alpha = (colour)(colour_alpha(shade) * opacity / 100);
    return (colour_mix(shade, air, percent) & 0xFFFFFF) | alpha << 24;
}

/* A picture that is centred on a square cell keeps its size. Any other is fitted to its cell. */
static void find_picture(const struct document *document, const struct layer *layer,
                         struct tile tile, struct tile_look *look)
{
    if (!art_sprite(document->art, tile, &look->sprite)) {
        return;
    }
    const struct box cell = {0, 0, layer->cell_width, layer->cell_height};
    struct tile_image image = tile_image_make(document->art, tile, false);
    const bool is_square = document->level->projection.orientation == ORIENTATION_ORTHOGONAL;
    const struct box box =
        image.centred && is_square ? placement_bounds(tile_image_place(&image, cell)) : cell;
    look->box = box;
    look->large = box.left < 0 || box.top < 0 || box.right > cell.right || box.bottom > cell.bottom;
    tile_image_clear(&image);
}

/* With few colours, only solid tiles are drawn. */
static struct tile_look find_look(const struct painter *painter, const struct source *source,
                                  tile_id id)
{
    const struct document *document = painter->viewport->document;
    const struct tile tile = source->tiles->tiles[id - 1];
    const struct tile_type *type = game_tile_type(document->level->game, tile);
    const struct glyph glyph = glyph_of_tile(document, tile, (struct display){DEPTH_DIRECT, true});
    struct tile_look look = {.id = id,
                             .fading = viewport_tile_fading(document, tile, source->fading)};
    look.shade = faded(glyph_colour(glyph), painter->air, look.fading, source->opacity);
    if (painter->display.depth <= DEPTH_8) {
        const bool scenery =
            type && document->level->game->has_ground ? !type->solid : source->fading > 0;
        look.shade = scenery ? COLOUR_NONE : COLOUR(look.shade);
    } else if (painter->viewport->camera.zoom >= 0) {
        find_picture(document, source->layer, tile, &look);
    }
    return look;
}

static inline const struct tile_look *look_of(const struct painter *painter, struct source *source,
                                              tile_id id)
{
    struct tile_look *look = &source->looks[id % REMEMBERED_LOOKS];
    if (look->id != id) {
        *look = find_look(painter, source, id);
    }
    return look;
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
                dots_blend(dots_at(&painter->dots, x, y), look_of(painter, source, *id)->shade,
                           painter->air);
            }
        }
    }
}

/* The dots that a box of pixels covers, which may lie far outside the picture. */
static struct area dots_under(const struct viewport *viewport, struct box box)
{
    const struct point first = viewport_point_in_dots(viewport, (struct point){box.left, box.top});
    const struct point last =
        viewport_point_in_dots(viewport, (struct point){box.right, box.bottom});
    const struct layer unit = {.cell_width = 1, .cell_height = 1};
    return layer_cells_under(&unit, (struct box){first.x, first.y, last.x, last.y});
}

static void draw_picture(struct painter *painter, const struct source *source, struct cell cell,
                         const struct tile_look *look)
{
    const struct point corner = layer_corner(source->layer, cell);
    const struct box box = {corner.x + look->box.left, corner.y + look->box.top,
                            corner.x + look->box.right, corner.y + look->box.bottom};
    const struct area whole = dots_under(painter->viewport, box);
    const struct area shown = area_intersection(whole, dots_area(&painter->dots));
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            const colour shade = faded(sprite_dot(&look->sprite, whole, x, y), painter->air,
                                       look->fading, source->opacity);
            dots_blend(dots_at(&painter->dots, x, y), shade, painter->air);
        }
    }
}

static void draw_near(struct painter *painter, struct source *source)
{
    const struct viewport *viewport = painter->viewport;
    const struct layer *layer = source->layer;
    const struct area seen = layer_cells_under(
        layer, layer_box(document_grid(viewport->document), camera_cells(&viewport->camera)));
    /* A large tile reaches in from cells that are out of sight. */
    const struct area cells =
        area_intersection(area_grown(seen, LARGEST_REACH), grid_reach(&layer->grid));
    if (area_is_empty(cells)) {
        return;
    }
    tile_id *ids = memory_new((size_t)area_width(cells), sizeof *ids);
    for (struct cell cell = {.y = cells.top}; cell.y <= cells.bottom; cell.y++) {
        grid_get_row(&layer->grid, (struct cell){cells.left, cell.y}, (size_t)area_width(cells),
                     ids);
        for (cell.x = cells.left; cell.x <= cells.right; cell.x++) {
            const tile_id id = ids[cell.x - cells.left];
            const struct tile_look *look = id != TILE_EMPTY ? look_of(painter, source, id) : NULL;
            if (!look || !(look->large || area_contains(seen, cell))) {
                continue;
            }
            if (look->sprite.pixels) {
                draw_picture(painter, source, cell, look);
            } else {
                const struct box box = layer_box(layer, area_between(cell, cell));
                dots_blend_area(&painter->dots, dots_under(viewport, box), look->shade,
                                painter->air);
            }
        }
    }
    free(ids);
}

static void draw_source(struct painter *painter, const struct layer *layer,
                        const struct tile_table *tiles, int fading)
{
    const struct viewport *viewport = painter->viewport;
    struct source source = {.layer = layer,
                            .tiles = tiles,
                            .fading = fading,
                            .opacity = viewport_opacity(viewport->document, layer)};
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

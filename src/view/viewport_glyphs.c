/* A level's tiles at zoom 0, where each cell is a glyph. */
#include "base/memory.h"
#include "base/number.h"
#include "view/glyph.h"
#include "view/viewport_parts.h"

enum { REMEMBERED_GLYPHS = 256, LATTICE = 4 };

/* A screen shows few different tiles, so their glyphs are worked out once for each layer. */
struct glyph_cache {
    tile_id ids[REMEMBERED_GLYPHS];
    struct glyph glyphs[REMEMBERED_GLYPHS];
};

struct painter {
    struct canvas *canvas;
    const struct viewport *viewport;
    struct area cells;
    colour air;
};

static struct cell screen_cell(const struct painter *painter, struct cell cell)
{
    return (struct cell){painter->viewport->area.left + 2 * (cell.x - painter->cells.left),
                         painter->viewport->area.top + cell.y - painter->cells.top};
}

/*
 * A dot on every fourth cell helps to judge distances. It also carries the level's tint, for which
 * a palette of 256 has no colours dark enough to be the air itself.
 */
static void draw_air(const struct painter *painter)
{
    const colour tint = viewport_tint(painter->viewport->document->level);
    const colour foreground =
        colour_mix(painter->air, tint != COLOUR_NONE ? tint : COLOUR(0x686868), 70);
    const bool dotted = painter->canvas->display.depth > DEPTH_8;
    const struct area cells = painter->cells;
    canvas_fill(painter->canvas, painter->viewport->area,
                (struct style){dotted ? foreground : COLOUR_NONE, painter->air});
    for (int32_t y = cells.top + number_wrap(-cells.top, LATTICE); dotted && y <= cells.bottom;
         y += LATTICE) {
        for (int32_t x = cells.left + number_wrap(-cells.left, LATTICE); x <= cells.right;
             x += LATTICE) {
            canvas_at(painter->canvas, screen_cell(painter, (struct cell){x, y}))->character = '.';
        }
    }
}

static void draw_behind(const struct painter *painter)
{
    const struct document *document = painter->viewport->document;
    const struct layer *grid = document_grid(document);
    const struct area inside = level_cells_within(document->level, grid);
    const bool coloured = painter->canvas->display.depth > DEPTH_8;
    if (!document->underlay.image.pixels && area_encloses(inside, painter->cells)) {
        return;
    }
    for (int32_t y = painter->cells.top; y <= painter->cells.bottom; y++) {
        for (int32_t x = painter->cells.left; x <= painter->cells.right; x++) {
            const struct cell cell = {x, y};
            const colour behind = viewport_behind(document, layer_centre(grid, cell), painter->air);
            const bool rim =
                !area_contains(inside, cell) && area_contains(area_grown(inside, 1), cell);
            const bool traced = behind != COLOUR_NONE && colour_luma(behind) > 64;
            struct glyph glyph = {{' ', ' '}, {{.background = behind}, {.background = behind}}};
            if (!coloured) {
                glyph = (struct glyph){{rim ? '`' : '\'', rim ? '`' : '\''},
                                       {{COLOUR(0xc0c0c0)}, {COLOUR(0xc0c0c0)}}};
            }
            if (coloured ? behind != COLOUR_NONE : rim || traced) {
                glyph_draw(painter->canvas, screen_cell(painter, cell), glyph);
            }
        }
    }
}

/* The layer's tiles under one row of the grid. */
static void sample_row(const struct layer *layer, const struct layer *grid, struct cell start,
                       size_t count, tile_id *ids)
{
    if (layer_shares_cells(layer, grid)) {
        grid_get_row(&layer->grid, start, count, ids);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const struct point centre =
            layer_centre(grid, (struct cell){start.x + (int32_t)i, start.y});
        ids[i] = grid_get(&layer->grid, layer_cell_at(layer, centre));
    }
}

/* The colour of the upper or the lower half of a character; none where what is behind shows. */
static colour half_of(uint32_t character, struct style style, uint32_t half)
{
    return character == half || character == FULL_BLOCK ? style.foreground : style.background;
}

static colour mixed(colour under, colour over, int percent)
{
    return over == COLOUR_NONE ? under : colour_mix(under, over, percent);
}

/* Tints what is there. Only its blocks and background count, since letters cannot be blended. */
static void draw_translucent(struct canvas *canvas, struct cell at, struct glyph glyph, int percent)
{
    for (int32_t i = 0; i < 2; i++) {
        const struct cell place = {at.x + i, at.y};
        const struct canvas_cell *under = canvas_at(canvas, place);
        const colour top = half_of(glyph.characters[i], glyph.styles[i], UPPER_HALF);
        const colour bottom = half_of(glyph.characters[i], glyph.styles[i], LOWER_HALF);
        if (top != COLOUR_NONE || bottom != COLOUR_NONE) {
            const struct style style = {
                mixed(half_of(under->character, under->style, UPPER_HALF), top, percent),
                mixed(half_of(under->character, under->style, LOWER_HALF), bottom, percent),
            };
            canvas_put(canvas, place, UPPER_HALF, style);
        } else if (percent >= 50) {
            canvas_put(canvas, place, glyph.characters[i], glyph.styles[i]);
        }
    }
}

static void draw_layer(const struct painter *painter, const struct layer *layer,
                       const struct tile_table *tiles, int fading)
{
    const struct document *document = painter->viewport->document;
    const struct display display = painter->canvas->display;
    const size_t count = (size_t)area_width(painter->cells);
    const int opacity =
        display.depth > DEPTH_8 && display.unicode ? viewport_opacity(document, layer) : 100;
    tile_id *ids = memory_new(count, sizeof *ids);
    struct glyph_cache *cache = memory_new(1, sizeof *cache);
    for (int32_t y = painter->cells.top; y <= painter->cells.bottom; y++) {
        sample_row(layer, document_grid(document), (struct cell){painter->cells.left, y}, count,
                   ids);
        for (size_t i = 0; i < count; i++) {
            const size_t place = ids[i] % REMEMBERED_GLYPHS;
            if (ids[i] == TILE_EMPTY) {
                continue;
            }
            if (cache->ids[place] != ids[i]) {
                const struct tile tile = tiles->tiles[ids[i] - 1];
                const struct glyph glyph = glyph_of_tile(document, tile, display);
                const int percent = viewport_tile_fading(document, tile, fading);
                cache->ids[place] = ids[i];
                cache->glyphs[place] =
                    percent > 0 ? glyph_faded(glyph, painter->air, percent, display) : glyph;
            }
            const struct cell at =
                screen_cell(painter, (struct cell){painter->cells.left + (int32_t)i, y});
            if (opacity < 100) {
                draw_translucent(painter->canvas, at, cache->glyphs[place], opacity);
            } else {
                glyph_draw(painter->canvas, at, cache->glyphs[place]);
            }
        }
    }
    free(cache);
    free(ids);
}

void viewport_draw_glyphs(struct canvas *canvas, const struct viewport *viewport, colour air)
{
    const struct level *level = viewport->document->level;
    struct painter painter = {canvas, viewport, camera_cells(&viewport->camera), air};
    painter.cells.right = painter.cells.left + area_width(viewport->area) / 2 - 1;
    draw_air(&painter);
    draw_behind(&painter);
    for (size_t i = 0; i < level->layer_count; i++) {
        const int fading = viewport_fading(viewport->document, level->layers[i]);
        if (level->layers[i]->grid.count > 0 && fading < 100) {
            draw_layer(&painter, level->layers[i], &level->tiles, fading);
        }
    }
    if (viewport->preview && viewport->preview->cells.count > 0) {
        struct layer planned = *document_grid(viewport->document);
        planned.grid = viewport->preview->cells;
        draw_layer(&painter, &planned, &viewport->preview->tiles, 0);
    }
}

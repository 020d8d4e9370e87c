/* The panels that are pictures: a tileset's atlas, and any PNG. */
#include "base/memory.h"
#include "view/dots.h"
#include "view/glyph.h"
#include "view/panels.h"

enum { SPECIMEN_COLUMNS = 16, MOST_SAMPLES = 4 };

#define GREY_PAPER COLOUR(0x2a2c34)

/*
 * The origin along one axis: still while the cursor is in the first screenful, then following it.
 */
static int32_t atlas_origin(int32_t first, int32_t last, int32_t cursor, int32_t room)
{
    return CLAMP(cursor - room / 2, first, MAX(last - room + 1, first));
}

/* The chosen tile's own pixels. */
static void draw_specimen(const struct frame *frame, struct area area, struct tile tile)
{
    struct sprite sprite;
    if (frame->canvas->display.depth <= DEPTH_8 ||
        !art_sprite(frame->editor->document->art, tile, &sprite)) {
        return;
    }
    struct image dots = dots_for(area);
    const int64_t side = MAX(sprite.width, sprite.height);
    for (int32_t y = 0; y < dots.height; y++) {
        for (int32_t x = 0; x < dots.width; x++) {
            const struct cell pixel = {(int32_t)(x * side / dots.width),
                                       (int32_t)(y * side / dots.height)};
            if (pixel.x < sprite.width && pixel.y < sprite.height) {
                dots_blend(dots_at(&dots, x, y), sprite_pixel(&sprite, pixel.x, pixel.y),
                           GREY_PAPER);
            }
        }
    }
    dots_draw(frame->canvas, area, &dots, GREY_PAPER);
    image_clear(&dots);
}

static void draw_atlas_cell(const struct frame *frame, struct cell at, struct cell place)
{
    const struct atlas *atlas = &frame->editor->atlas;
    const struct document *document = frame->editor->document;
    const struct game *game = document->level->game;
    const struct tile tile = {atlas->source, place.x, place.y};
    const struct area pair = {at.x, at.y, at.x + 1, at.y};
    const bool rich = frame->canvas->display.depth > DEPTH_8;
    canvas_fill(frame->canvas, pair,
                rich ? (struct style){.paper = COLOUR(0x14161c)} : frame->theme->text);
    if (game_tile_type(game, tile) || !game_lists_source(game, tile.source)) {
        glyph_draw(frame->canvas, at, glyph_of_tile(document, tile, frame->canvas->display));
    }
    if (cell_equal(place, atlas->cursor)) {
        canvas_text(frame->canvas, at, 2, "[]", frame->theme->cursor);
    } else if (atlas->anchored &&
               area_contains(area_between(atlas->anchor, atlas->cursor), place)) {
        for (int32_t x = pair.left; x <= pair.right; x++) {
            struct style *style = &canvas_at(frame->canvas, (struct cell){x, at.y})->style;
            style->paper =
                rich ? colour_mix(style->paper, frame->theme->badge.paper, 45) : style->paper;
            style->emphasis |= rich ? 0 : EMPHASIS_REVERSE;
        }
    }
}

void draw_atlas(const struct frame *frame)
{
    const struct atlas *atlas = &frame->editor->atlas;
    const struct area body = frame->layout.body;
    const bool has_specimen =
        area_width(body) >= 4 * SPECIMEN_COLUMNS && area_height(body) >= SPECIMEN_COLUMNS / 2;
    const int32_t columns = MIN((area_width(body) - (has_specimen ? SPECIMEN_COLUMNS : 0)) / 2,
                                area_width(atlas->extent));
    const int32_t rows = MIN(area_height(body), area_height(atlas->extent));
    const struct cell origin = {
        atlas_origin(atlas->extent.left, atlas->extent.right, atlas->cursor.x, columns),
        atlas_origin(atlas->extent.top, atlas->extent.bottom, atlas->cursor.y, rows)};
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            draw_atlas_cell(frame, (struct cell){body.left + 2 * x, body.top + y},
                            (struct cell){origin.x + x, origin.y + y});
        }
    }
    if (has_specimen) {
        const int32_t left = MIN(body.left + 2 * columns + 2, body.right - SPECIMEN_COLUMNS + 1);
        const struct area area = {left, body.top, left + SPECIMEN_COLUMNS - 1,
                                  body.top + SPECIMEN_COLUMNS / 2 - 1};
        draw_specimen(frame, area, (struct tile){atlas->source, atlas->cursor.x, atlas->cursor.y});
    }
}

/* The mean of a few pixels spread over those that one dot stands for. */
static colour sample_image(const struct image *image, struct cell corner, int32_t stride)
{
    const int32_t samples = MIN(stride, MOST_SAMPLES);
    colour mean = COLOUR_NONE;
    int taken = 0;
    for (int32_t i = 0; i < samples * samples; i++) {
        const struct cell pixel = {corner.x + i % samples * stride / samples,
                                   corner.y + i / samples * stride / samples};
        if (area_contains((struct area){0, 0, image->width - 1, image->height - 1}, pixel)) {
            colour shade = GREY_PAPER;
            dots_blend(&shade, *dots_at(image, pixel.x, pixel.y), GREY_PAPER);
            mean = colour_mix(mean, shade, 100 / ++taken);
        }
    }
    return mean;
}

void draw_image(const struct frame *frame)
{
    const struct viewer *viewer = &frame->editor->viewer;
    const int32_t stride = camera_cells_per_dot(&viewer->camera);
    const int32_t size = camera_dots_per_cell(&viewer->camera);
    struct image dots = dots_for(frame->layout.body);
    for (int32_t y = 0; y < dots.height; y++) {
        for (int32_t x = 0; x < dots.width; x++) {
            const struct cell corner = {viewer->camera.origin.x + x / size * stride,
                                        viewer->camera.origin.y + y / size * stride};
            const colour shade = sample_image(&viewer->image, corner, stride);
            const bool lit = frame->canvas->display.depth > DEPTH_8 || colour_luma(shade) >= 80;
            *dots_at(&dots, x, y) = lit ? shade : COLOUR_NONE;
        }
    }
    dots_draw(frame->canvas, frame->layout.body, &dots, frame->theme->text.paper);
    image_clear(&dots);
}

#include "mode/atlas.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "view/dots.h"
#include "view/frame.h"
#include "view/glyph.h"

enum { CLOSEUP_COLUMNS = 16 };

struct atlas {
    int32_t source;
    struct area extent;
    struct cell cursor;
    bool anchored; /* a block is being marked, from `anchor` to the cursor */
    struct cell anchor;
};

static const struct mode atlas_panel;

static struct atlas *atlas_of(const struct editor *editor)
{
    return mode_state(editor, &atlas_panel);
}

/* The area of a source's atlas that has tiles; empty if it has none. */
static struct area atlas_extent(const struct swatch *swatches, size_t count, int32_t source)
{
    struct area extent = AREA_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const struct cell place = {swatches[i].tile.x, swatches[i].tile.y};
        if (swatches[i].tile.source == source && area_contains(area_everything(), place)) {
            extent = area_union(extent, area_between(place, place));
        }
    }
    return extent;
}

bool atlas_open(const struct call *call, struct tile tile)
{
    const struct document *document = call->editor->document;
    size_t count;
    struct swatch *swatches = brush_palette(document->level, document_grid(document), &count);
    const struct area extent = atlas_extent(swatches, count, tile.source);
    free(swatches);
    if (area_is_empty(extent)) {
        return error_set(call->error, "source %d has no known tiles", (int)tile.source);
    }
    struct atlas *atlas = mode_enter(call->editor, &atlas_panel);
    atlas->source = tile.source;
    atlas->extent = extent;
    atlas->cursor = (struct cell){CLAMP(tile.x, extent.left, extent.right),
                                  CLAMP(tile.y, extent.top, extent.bottom)};
    return true;
}

/* After the last source comes the first. */
static bool open_next_source(const struct call *call)
{
    const struct document *document = call->editor->document;
    const struct tile current = {.source = atlas_of(call->editor)->source};
    size_t count;
    struct swatch *swatches = brush_palette(document->level, document_grid(document), &count);
    const struct tile *lowest = &current;
    const struct tile *following = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct tile *tile = &swatches[i].tile;
        if (i == 0 || tile->source < lowest->source) {
            lowest = tile;
        }
        if (tile->source > current.source && (!following || tile->source < following->source)) {
            following = tile;
        }
    }
    const struct tile next = following ? *following : *lowest;
    free(swatches);
    return atlas_open(call, next);
}

static bool step(const struct call *call, struct cell by)
{
    struct atlas *atlas = atlas_of(call->editor);
    atlas->cursor.x = CLAMP(atlas->cursor.x + by.x, atlas->extent.left, atlas->extent.right);
    atlas->cursor.y = CLAMP(atlas->cursor.y + by.y, atlas->extent.top, atlas->extent.bottom);
    return true;
}

static bool take(const struct call *call)
{
    const struct atlas atlas = *atlas_of(call->editor);
    const int source = (int)atlas.source;
    mode_close_panel(call->editor);
    if (atlas.anchored && !cell_equal(atlas.anchor, atlas.cursor)) {
        return call_run(call, "block %d:%d,%d %d:%d,%d", source, (int)atlas.anchor.x,
                        (int)atlas.anchor.y, source, (int)atlas.cursor.x, (int)atlas.cursor.y);
    }
    return call_run(call, "brush %d:%d,%d", source, (int)atlas.cursor.x, (int)atlas.cursor.y);
}

static bool mark_corner(const struct call *call)
{
    struct atlas *atlas = atlas_of(call->editor);
    if (atlas->anchored) {
        return take(call);
    }
    atlas->anchored = true;
    atlas->anchor = atlas->cursor;
    return true;
}

static void cancel(struct editor *editor)
{
    struct atlas *atlas = atlas_of(editor);
    if (atlas->anchored) {
        atlas->anchored = false;
    } else {
        mode_close_panel(editor);
    }
}

/* The first row or column shown: centred on the cursor, as far as the ends allow. */
static int32_t atlas_origin(int32_t first, int32_t last, int32_t cursor, int32_t room)
{
    return CLAMP(cursor - room / 2, first, MAX(last - room + 1, first));
}

/* The chosen tile's own pixels. */
static void draw_closeup(const struct frame *frame, struct area area, struct tile tile)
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
                           GREY_BACKGROUND);
            }
        }
    }
    dots_draw(frame->canvas, area, &dots, GREY_BACKGROUND);
    image_clear(&dots);
}

static void draw_atlas_cell(const struct frame *frame, struct cell at, struct cell place)
{
    const struct atlas *atlas = atlas_of(frame->editor);
    const struct document *document = frame->editor->document;
    const struct game *game = document->level->game;
    const struct tile tile = {atlas->source, place.x, place.y};
    const struct area pair = {at.x, at.y, at.x + 1, at.y};
    const bool many_colours = frame->canvas->display.depth > DEPTH_8;
    canvas_fill(frame->canvas, pair,
                many_colours ? (struct style){.background = COLOUR(0x14161c)} : frame->theme->text);
    if (game_tile_type(game, tile) || !game_lists_source(game, tile.source)) {
        glyph_draw(frame->canvas, at, glyph_of_tile(document, tile, frame->canvas->display));
    }
    if (cell_equal(place, atlas->cursor)) {
        canvas_text(frame->canvas, at, 2, "[]", frame->theme->cursor);
    } else if (atlas->anchored &&
               area_contains(area_between(atlas->anchor, atlas->cursor), place)) {
        for (int32_t x = pair.left; x <= pair.right; x++) {
            struct style *style = &canvas_at(frame->canvas, (struct cell){x, at.y})->style;
            if (many_colours) {
                style->background =
                    colour_mix(style->background, frame->theme->badge.background, 45);
            } else {
                style->emphasis |= EMPHASIS_REVERSE;
            }
        }
    }
}

static void draw(const struct frame *frame)
{
    const struct atlas *atlas = atlas_of(frame->editor);
    const struct area body = frame->layout.body;
    const bool has_closeup =
        area_width(body) >= 4 * CLOSEUP_COLUMNS && area_height(body) >= CLOSEUP_COLUMNS / 2;
    const int32_t columns = MIN((area_width(body) - (has_closeup ? CLOSEUP_COLUMNS : 0)) / 2,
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
    if (has_closeup) {
        const int32_t left = MIN(body.left + 2 * columns + 2, body.right - CLOSEUP_COLUMNS + 1);
        const struct area area = {left, body.top, left + CLOSEUP_COLUMNS - 1,
                                  body.top + CLOSEUP_COLUMNS / 2 - 1};
        draw_closeup(frame, area, (struct tile){atlas->source, atlas->cursor.x, atlas->cursor.y});
    }
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct atlas *atlas = atlas_of(editor);
    const struct tile tile = {atlas->source, atlas->cursor.x, atlas->cursor.y};
    const struct tile_type *type = game_tile_type(editor->document->level->game, tile);
    tile_write(tile, out);
    buffer_printf(out, "  %s%s", type && type->name ? type->name : "",
                  type && type->solid ? "  solid" : "");
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    hints_add(hints, "accept", atlas_of(editor)->anchored ? "take block" : "take tile");
    hints_add(hints, "corner", "mark a block");
    hints_add(hints, "other", "next tileset");
    hints_add(hints, "palette", "palette");
    hints_add(hints, "cancel", "close");
}

static const struct mode atlas_panel = {
    .type = MODE_PANEL,
    .name = "atlas",
    .keys = "panel-keys",
    .state_size = sizeof(struct atlas),
    .flags = MODE_HIDES_LEVEL,
    .accept = take,
    .cancel = cancel,
    .step = step,
    .corner = mark_corner,
    .other = open_next_source,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};

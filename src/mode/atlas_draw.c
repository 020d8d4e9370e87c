/* Lays a tileset out over the screen, and draws it. */
#include "base/memory.h"
#include "diff/tile_title.h"
#include "mode/atlas_parts.h"
#include "view/overlay.h"
#include "view/tile_picture.h"

enum { CLOSEUP_ROWS = 8, NAME_COLUMNS = 18, TALL_SCREEN = 40 };

/* The largest pictures with which the whole tileset fits, but never too small to make out. */
static int32_t usual_picture_rows(const struct atlas *atlas, struct area room)
{
    int32_t rows = area_height(room) >= TALL_SCREEN || atlas->is_collection ? 4 : 2;
    while (rows < CLOSEUP_ROWS && 4 * rows * area_width(atlas->extent) <= area_width(room) &&
           2 * rows * area_height(atlas->extent) <= area_height(room)) {
        rows *= 2;
    }
    return atlas->has_pictures ? rows : 1;
}

struct atlas_layout atlas_layout(const struct editor *editor, const struct atlas *atlas)
{
    const struct area body = layout_of(editor).body;
    /* The margins leave room for the cursor's brackets. */
    struct atlas_layout layout = {.grid = {body.left + 1, body.top, body.right - 1, body.bottom},
                                  .closeup = AREA_EMPTY};
    const int32_t rows =
        atlas->picture_rows > 0 ? atlas->picture_rows : usual_picture_rows(atlas, layout.grid);
    layout.picture_rows = rows;
    layout.pitch = atlas->is_collection ? (struct cell){MAX(2 * rows + 2, NAME_COLUMNS), rows + 1}
                                        : (struct cell){2 * rows, rows};
    if (atlas->has_pictures && !atlas->is_collection && rows < CLOSEUP_ROWS / 2 &&
        area_width(body) >= 8 * CLOSEUP_ROWS && area_height(body) >= CLOSEUP_ROWS) {
        layout.closeup = (struct area){body.right - 2 * CLOSEUP_ROWS + 1, body.top, body.right,
                                       body.top + CLOSEUP_ROWS - 1};
        layout.grid.right = layout.closeup.left - 2;
    }
    layout.visible = (struct cell){MAX(area_width(layout.grid) / layout.pitch.x, 1),
                                   MAX(area_height(layout.grid) / layout.pitch.y, 1)};
    return layout;
}

/* Where a place in the tileset lies in the grid, in tiles from its first. */
static struct cell grid_position(const struct atlas *atlas, const struct atlas_layout *layout,
                                 struct cell place)
{
    const struct cell offset = {place.x - atlas->extent.left, place.y - atlas->extent.top};
    if (atlas->is_collection) {
        return (struct cell){offset.x % layout->visible.x, offset.x / layout->visible.x};
    }
    return offset;
}

/* The first row or column shown. It moves by half a screen, since each move repaints it all. */
static int32_t first_shown(int32_t cursor, int32_t last, int32_t room)
{
    const int32_t jump = MAX(room / 2, 1);
    return CLAMP(cursor / jump * jump - room / 4, 0, MAX(last - room + 1, 0));
}

/* The place in the tileset that a slot of the visible grid shows; it may lie beyond the extent. */
static struct cell place_in_slot(const struct atlas *atlas, const struct atlas_layout *layout,
                                 struct cell slot)
{
    const struct area extent = atlas->extent;
    const struct cell cursor = grid_position(atlas, layout, atlas->cursor);
    const struct cell last =
        grid_position(atlas, layout, (struct cell){extent.right, extent.bottom});
    const int32_t row = first_shown(cursor.y, last.y, layout->visible.y) + slot.y;
    if (atlas->is_collection) {
        return (struct cell){extent.left + row * layout->visible.x + slot.x, extent.top};
    }
    return (struct cell){extent.left + first_shown(cursor.x, last.x, layout->visible.x) + slot.x,
                         extent.top + row};
}

bool atlas_place_at(const struct editor *editor, const struct atlas *atlas, struct cell at,
                    struct cell *out)
{
    const struct atlas_layout layout = atlas_layout(editor, atlas);
    const struct cell slot = {(at.x - layout.grid.left) / layout.pitch.x,
                              (at.y - layout.grid.top) / layout.pitch.y};
    *out = place_in_slot(atlas, &layout, slot);
    return area_contains(layout.grid, at) && slot.x < layout.visible.x &&
           slot.y < layout.visible.y && area_contains(atlas->extent, *out);
}

static void draw_tile(const struct frame *frame, const struct atlas *atlas, struct cell place,
                      struct area picture, int32_t name_room)
{
    const struct document *document = frame->editor->document;
    const struct game *game = document->level->game;
    const struct tile tile = {atlas->source, place.x, place.y};
    if (game_tile_type(game, tile) || !game_lists_source(game, tile.source)) {
        tile_picture_draw(frame->canvas, picture, document, tile);
    }
    if (atlas->anchored && area_contains(area_between(atlas->anchor, atlas->cursor), place)) {
        overlay_highlight(frame->canvas, &(struct viewport){.area = picture}, picture);
    }
    if (atlas->is_collection) {
        struct buffer title = {0};
        tile_write_title(document->level, tile, &title);
        canvas_text(frame->canvas, (struct cell){picture.left, picture.bottom + 1}, name_room,
                    buffer_text(&title),
                    cell_equal(place, atlas->cursor) ? frame->theme->chosen : frame->theme->faint);
        buffer_clear(&title);
    }
}

void atlas_draw(const struct frame *frame, const struct atlas *atlas)
{
    const struct atlas_layout layout = atlas_layout(frame->editor, atlas);
    const struct area first = {layout.grid.left, layout.grid.top,
                               layout.grid.left + 2 * layout.picture_rows - 1,
                               layout.grid.top + layout.picture_rows - 1};
    struct area chosen = AREA_EMPTY;
    for (struct cell slot = {0}; slot.y < layout.visible.y; slot.y++) {
        for (slot.x = 0; slot.x < layout.visible.x; slot.x++) {
            const struct cell place = place_in_slot(atlas, &layout, slot);
            const struct area picture = area_intersection(
                area_shifted(first, slot.x * layout.pitch.x, slot.y * layout.pitch.y), layout.grid);
            if (area_contains(atlas->extent, place)) {
                draw_tile(frame, atlas, place, picture, layout.pitch.x - 1);
            }
            if (cell_equal(place, atlas->cursor)) {
                chosen = picture;
            }
        }
    }
    overlay_brackets(frame->canvas, frame->layout.body, chosen);
    const struct tile tile = {atlas->source, atlas->cursor.x, atlas->cursor.y};
    if (tile_has_picture(frame->editor->document, tile)) {
        tile_picture_draw(frame->canvas, layout.closeup, frame->editor->document, tile);
    }
}

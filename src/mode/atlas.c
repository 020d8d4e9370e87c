#include "mode/atlas.h"

#include "base/memory.h"
#include "diff/tile_title.h"
#include "editor/hints.h"
#include "mode/atlas_parts.h"
#include "view/tile_picture.h"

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
    const struct tileset *tileset = level_tileset(document->level, tile.source);
    atlas->is_collection = tileset && tileset->image.type == VALUE_LIST;
    atlas->has_pictures =
        atlas->is_collection ||
        tile_has_picture(document, (struct tile){tile.source, extent.left, extent.top});
    atlas->cursor = (struct cell){CLAMP(tile.x, extent.left, extent.right),
                                  CLAMP(tile.y, extent.top, extent.bottom)};
    return true;
}

/* Opens the next tile source, going from the last one back to the first. */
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
    if (atlas->is_collection) {
        by = (struct cell){by.x + by.y * atlas_layout(call->editor, atlas).visible.x, 0};
    }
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
        mode_leave(editor, &atlas_panel);
    }
}

static void zoom(struct editor *editor, enum zoom_step step)
{
    struct atlas *atlas = atlas_of(editor);
    atlas->picture_rows = tile_picture_zoomed(atlas_layout(editor, atlas).picture_rows, step);
}

/* A click goes to a tile, and a second one takes it. */
static void click(struct editor *editor, struct cell at, struct buffer *command)
{
    struct atlas *atlas = atlas_of(editor);
    struct cell place;
    if (atlas_place_at(editor, atlas, at, &place)) {
        buffer_add_text(command, cell_equal(place, atlas->cursor) ? "accept" : "");
        atlas->cursor = place;
    }
}

static void draw(const struct frame *frame)
{
    atlas_draw(frame, atlas_of(frame->editor));
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct atlas *atlas = atlas_of(editor);
    const struct level *level = editor->document->level;
    const struct tile tile = {atlas->source, atlas->cursor.x, atlas->cursor.y};
    const struct tile_type *type = game_tile_type(level->game, tile);
    tile_write(tile, out);
    if (atlas->is_collection || (type && type->name)) {
        buffer_add_text(out, "  ");
        tile_write_title(level, tile, out);
    }
    buffer_add_text(out, type && type->solid ? "  solid" : "");
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    hints_add(hints, "accept", atlas_of(editor)->anchored ? "take block" : "take tile");
    hints_add(hints, "corner", "mark a block");
    hints_add(hints, "other", "next tileset");
    hints_add_pair(hints, "zoom in", "zoom out", "zoom");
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
    .zoom = zoom,
    .click = click,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};

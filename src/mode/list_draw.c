/* Draws a list, and what its chosen item would do to the map beside it. */
#include "base/memory.h"
#include "mode/list_parts.h"
#include "view/glyph.h"
#include "view/overlay.h"
#include "view/tile_picture.h"
#include "view/viewport_draw.h"
#include "view/widgets.h"

enum { CLOSEUP_ROWS = 8 };

static void draw_item(const struct frame *frame, const struct menu_item *item, bool chosen,
                      struct item_layout parts)
{
    struct canvas *canvas = frame->canvas;
    const struct theme *theme = frame->theme;
    const struct style style = chosen ? theme->chosen : theme->text;
    const struct style detail_style = chosen ? style : theme->faint;
    if (item->is_heading) {
        char *heading = text_format(" %s", item->label);
        text_make_upper(heading);
        canvas_text(canvas, area_corner(parts.whole), area_width(parts.whole), heading,
                    theme->faint);
        free(heading);
        return;
    }
    canvas_fill(canvas, parts.whole, style);
    canvas_text(canvas, area_corner(parts.whole), area_width(parts.whole), chosen ? " ▸" : "",
                style);
    canvas_fill(canvas, parts.picture, theme->text);
    if (item->has_tile) {
        tile_picture_draw(canvas, parts.picture, frame->editor->document, item->tile);
    } else if (area_width(parts.picture) == 2) {
        glyph_draw(canvas, area_corner(parts.picture), glyph_of_kind(item->kind, canvas->display));
    }
    canvas_text(canvas, area_corner(parts.label), area_width(parts.label), item->label, style);
    if (item->detail && area_height(parts.detail) > 1) {
        draw_wrapped(canvas, parts.detail, item->detail, detail_style);
    } else if (item->detail) {
        canvas_text(canvas, area_corner(parts.detail), area_width(parts.detail), item->detail,
                    detail_style);
    }
}

static void draw_items(const struct frame *frame, const struct menu *menu,
                       const struct list_layout *layout)
{
    const struct area items = layout->items;
    if (menu->shown_count == 0) {
        canvas_text(frame->canvas, area_corner(items), area_width(items),
                    menu->count > 0 ? "  nothing matches" : "  nothing here", frame->theme->faint);
    }
    /* An item that would be cut short is left for scrolling, unless it is the first. */
    const size_t end = MAX(list_item_on_row(menu, layout, items.bottom + 1), menu->top + 1);
    int32_t top = items.top;
    for (size_t i = menu->top; i < MIN(end, menu->shown_count); i++) {
        const struct item_layout parts = list_item_layout(menu, layout, i, top);
        draw_item(frame, &menu->items[menu->shown[i]], i == menu->chosen, parts);
        top = parts.whole.bottom + 1;
    }
    if (end < menu->shown_count) {
        canvas_text(frame->canvas, (struct cell){items.left + 1, items.bottom + 1},
                    area_width(items) - 1, " ↓ more ", frame->theme->faint);
    }
}

static void draw_other_level(const struct frame *frame, const struct document *preview,
                             struct area area)
{
    if (!preview || area_is_empty(area)) {
        return;
    }
    const struct level *level = preview->level;
    char *facts =
        text_format(" %zu tile%s, %zu object%s ", level->cell_count, text_plural(level->cell_count),
                    level->objects.count, text_plural(level->objects.count));
    viewport_draw(frame->canvas, &(struct viewport){preview, preview->camera, area, NULL});
    canvas_text(frame->canvas, (struct cell){area.left, area.bottom + 1}, area_width(area), facts,
                frame->theme->faint);
    free(facts);
}

/* The tile or the kind of object that the item chooses, as it would be at the cursor. */
static void preview_choice(const struct document *document, const struct menu_item *item,
                           struct preview *preview)
{
    if (item->has_tile) {
        grid_set(&preview->cells, document->cursor, tile_table_add(&preview->tiles, item->tile));
    } else if (item->kind) {
        preview_object(preview, document, item->kind, item->kind->is_zone, document->cursor);
    }
}

/* The chosen tile's art, in whichever corner of the map is farther from `focus`. */
static void draw_closeup(const struct frame *frame, struct area map, struct area focus,
                         struct tile tile)
{
    const struct cell size = {2 * CLOSEUP_ROWS + 2, CLOSEUP_ROWS + 2};
    const int32_t top = focus.top > area_centre(map).y ? map.top : map.bottom - size.y + 1;
    const struct area box = {map.right - size.x + 1, top, map.right, top + size.y - 1};
    if (area_encloses(map, box) && area_is_empty(area_intersection(box, focus)) &&
        tile_has_picture(frame->editor->document, tile)) {
        draw_box(frame, box, NULL, frame->theme->faint);
        tile_picture_draw(frame->canvas, area_grown(box, -1), frame->editor->document, tile);
    }
}

/*
 * Draws the map again if the item changes it, or if the list covers the place that matters. The
 * document's own camera does not move, so closing the list brings back the view as it was.
 */
static void draw_map(const struct frame *frame, const struct menu_item *item,
                     const struct list_layout *layout)
{
    static const struct menu_item no_item = {0};
    const struct document *document = frame->editor->document;
    item = item ? item : &no_item;
    const struct cell focus = item->has_place ? item->place : document->cursor;
    const struct area around = area_grown(area_between(focus, focus), 2);
    struct preview preview = {0};
    struct viewport viewport = frame_viewport(frame);
    const bool covered = !area_encloses(layout->map, viewport_characters(&viewport, around));
    if (!covered && !item->has_place && !item->has_tile && !item->kind) {
        return;
    }
    if (covered) {
        viewport.area = layout->map;
        viewport.camera.size = (struct cell){area_width(layout->map), area_height(layout->map)};
        viewport.camera.span = (struct cell){0};
        camera_centre(&viewport.camera, focus);
        canvas_fill(frame->canvas, frame->layout.map, frame->theme->text);
    }
    if (!item->has_place) {
        preview_choice(document, item, &preview);
    }
    viewport.preview = &preview;
    viewport_draw(frame->canvas, &viewport);
    const struct area spot = viewport_characters(&viewport, area_between(focus, focus));
    overlay_brackets(frame->canvas, viewport.area, spot);
    if (item->has_tile && layout->picture_rows < CLOSEUP_ROWS) {
        draw_closeup(frame, layout->map, spot, item->tile);
    }
    preview_clear(&preview);
}

void list_draw(const struct frame *frame, const struct list *list)
{
    const struct menu *menu = &list->menu;
    const struct list_layout layout = list_layout(frame->editor, list);
    const struct area items = layout.items;
    if (!area_is_empty(layout.map)) {
        draw_map(frame, menu_chosen(menu), &layout);
    }
    draw_box(frame, layout.box, menu->title, frame->theme->faint);
    draw_other_level(frame, list->preview, layout.preview);
    if (area_is_empty(items)) {
        return;
    }
    const struct area search = {items.left + 3, items.top - 1, items.right, items.top - 1};
    canvas_text(frame->canvas, (struct cell){items.left + 1, search.top}, area_width(items) - 1,
                "/", frame->theme->accent);
    draw_typed(frame->canvas, search, &menu->filter, frame->theme->text);
    draw_items(frame, menu, &layout);
}

/* Where a list and its items lie. Over a level, it keeps to the right side or the bottom. */
#include <string.h>

#include "base/memory.h"
#include "mode/list_parts.h"
#include "view/widgets.h"

enum {
    NARROWEST_MENU = 40,
    MENU_CHROME = 9, /* the border, the margins and the gap before the details */
    FRAME_ROWS = 3,  /* the border and the filter */
    WIDEST_LABELS = 28,
    NARROWEST_DETAILS = 12,
    TALL_SCREEN = 40,
};

static int32_t picture_rows(const struct editor *editor, const struct list *list)
{
    if (!list->menu.has_pictures) {
        return 1;
    }
    const int32_t usual = editor->size.y >= TALL_SCREEN ? 4 : 2;
    return list->picture_rows > 0 ? list->picture_rows : usual;
}

/* The box takes at most three fifths of the body's width or, if that is too little, of its height.
 */
static void dock(struct list_layout *layout, const struct menu *menu, const struct layout *screen)
{
    const struct area body = screen->body;
    const size_t rows = (size_t)layout->picture_rows;
    const size_t width =
        MAX(menu->label_width + menu->detail_width + 2 * rows + MENU_CHROME, NARROWEST_MENU);
    const size_t widest = (size_t)area_width(body) * 3 / 5;
    layout->box = body;
    layout->map = screen->map;
    if (width <= widest || (menu->has_pictures && widest >= NARROWEST_MENU)) {
        layout->box.left = body.right - (int32_t)MIN(width, widest) + 1;
        /* An even width leaves no half tile. */
        layout->map.right = MIN(screen->map.right, layout->box.left / 2 * 2 - 1);
    } else if (area_height(body) > 4 * FRAME_ROWS) {
        const size_t rows_each = width > (size_t)area_width(body) ? 2 : 1;
        const size_t height =
            MIN(menu->count * rows_each + FRAME_ROWS + 1, (size_t)area_height(body) * 3 / 5);
        layout->box.top = body.bottom - (int32_t)height + 1;
        layout->map.bottom = layout->box.top - 1;
    } else {
        layout->map = AREA_EMPTY;
    }
}

struct list_layout list_layout(const struct editor *editor, const struct list *list)
{
    const struct menu *menu = &list->menu;
    const struct layout screen = layout_of(editor);
    struct list_layout layout = {.box = screen.body,
                                 .preview = AREA_EMPTY,
                                 .map = AREA_EMPTY,
                                 .picture_rows = picture_rows(editor, list)};
    if (editor->document && !menu->has_previews && !menu->fills_screen) {
        dock(&layout, menu, &screen);
    }

    /* Inside the frame, the first row is the filter. */
    const struct area inside = area_intersection(area_grown(layout.box, -1), screen.body);
    layout.items = (struct area){inside.left, inside.top + 1, inside.right, inside.bottom};
    if (menu->has_previews && area_width(inside) >= NARROWEST_MENU * 3 / 2) {
        layout.items.right =
            inside.left + CLAMP(area_width(inside) * 2 / 5, NARROWEST_MENU, 64) - 1;
        layout.preview =
            (struct area){layout.items.right + 2, inside.top, inside.right - 1, inside.bottom};
    }
    return layout;
}

static struct item_layout layout_whole_item(const struct menu *menu,
                                            const struct list_layout *layout, size_t index,
                                            int32_t top)
{
    struct canvas measure = {.display.unicode = true};
    const struct menu_item *item = &menu->items[menu->shown[index]];
    const struct area items = layout->items;
    struct item_layout parts = {.picture = AREA_EMPTY};
    int32_t rows = item->has_tile ? layout->picture_rows : 1;
    int32_t left = items.left + 2;
    if (item->has_tile || item->kind) {
        parts.picture = (struct area){left, top, left + 2 * rows - 1, top + rows - 1};
        left = parts.picture.right + 2;
    }
    parts.label = (struct area){left, top, items.right, top};
    const int32_t label_width = canvas_text_width(&measure, item->label, strlen(item->label));
    if (rows > 1) {
        parts.detail = (struct area){left, top + 1, items.right, top + rows - 1};
    } else {
        left += MAX(label_width, (int32_t)MIN(menu->label_width, WIDEST_LABELS)) + 2;
        parts.detail = (struct area){left, top, items.right, top - 1};
        /* Beside a preview, the status line has the details in full. */
        if (item->detail && !menu->has_previews && items.right - left >= NARROWEST_DETAILS) {
            rows = MAX(draw_wrapped(&measure, parts.detail, item->detail, (struct style){0}), 1);
        }
        parts.detail.bottom = top + rows - 1;
    }
    parts.whole = (struct area){items.left, top, items.right, top + rows - 1};
    return parts;
}

struct item_layout list_item_layout(const struct menu *menu, const struct list_layout *layout,
                                    size_t index, int32_t top)
{
    const struct item_layout parts = layout_whole_item(menu, layout, index, top);
    return (struct item_layout){area_intersection(parts.whole, layout->items),
                                area_intersection(parts.picture, layout->items),
                                area_intersection(parts.label, layout->items),
                                area_intersection(parts.detail, layout->items)};
}

void list_scroll(struct menu *menu, const struct list_layout *layout)
{
    /* How many items fit, counting upward from the chosen one. */
    size_t fitting = 0;
    int32_t room = area_height(layout->items);
    while (fitting <= menu->chosen && fitting < menu->shown_count) {
        room -= area_height(layout_whole_item(menu, layout, menu->chosen - fitting, 0).whole);
        if (room < 0) {
            break;
        }
        fitting++;
    }
    menu_scroll(menu, fitting);
}

size_t list_item_on_row(const struct menu *menu, const struct list_layout *layout, int32_t row)
{
    size_t index = menu->top;
    for (int32_t top = layout->items.top; index < menu->shown_count; index++) {
        top = layout_whole_item(menu, layout, index, top).whole.bottom + 1;
        if (row < top) {
            break;
        }
    }
    return index;
}

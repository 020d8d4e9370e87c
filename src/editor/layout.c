#include "editor/layout.h"

#include <string.h>

#include "base/memory.h"

enum {
    NARROWEST_WITH_SIDEBAR = 80,
    SIDEBAR_WIDTH = 24,
    ROOMY_SCREEN = 120,
    ROOMY_SIDEBAR_WIDTH = 30,
    INSPECTOR_WIDTH = 36,
    TALLEST_MINIMAP = 12,
    NARROWEST_MENU = 40,
    MENU_CHROME = 11, /* the frame, the margins, a swatch and the gap before the details */
    WIDEST_TAB_TITLE = 24,
};

static struct area row_of(const struct editor *editor, int32_t y)
{
    return y >= 0 ? (struct area){0, y, editor->size.x - 1, y} : AREA_EMPTY;
}

static void place_menu(const struct editor *editor, struct layout *layout)
{
    const struct menu *menu = &editor->menu;
    const struct area body = layout->body;
    const size_t wanted = MAX(menu->label_width + menu->detail_width + MENU_CHROME, NARROWEST_MENU);
    const bool whole = menu->has_previews || !editor->document;
    const int32_t width = (int32_t)MIN(whole ? SIZE_MAX : wanted, (size_t)area_width(body));
    const int32_t height =
        (int32_t)MIN(whole ? SIZE_MAX : menu->count + 4, (size_t)area_height(body));
    const struct area over = width <= area_width(layout->map) ? layout->map : body;
    const int32_t left = over.left + (area_width(over) - width) / 2;
    const int32_t top = body.top + (area_height(body) - height) / 3;
    layout->popup = (struct area){left, top, left + width - 1, top + height - 1};

    /* Inside the frame, the first row is the filter. */
    const struct area inside = area_intersection(area_grown(layout->popup, -1), body);
    layout->list = (struct area){inside.left, inside.top + 1, inside.right, inside.bottom};
    if (menu->has_previews && area_width(inside) >= NARROWEST_MENU * 3 / 2) {
        layout->list.right =
            inside.left + CLAMP(area_width(inside) * 2 / 5, NARROWEST_MENU, 64) - 1;
        layout->preview =
            (struct area){layout->list.right + 2, inside.top, inside.right - 1, inside.bottom};
    }
}

struct layout layout_of(const struct editor *editor)
{
    const int32_t width = editor->size.x;
    const int32_t height = editor->size.y;
    const bool has_hints = height >= 3;
    const bool has_tabs = height >= 5;
    struct layout layout = {
        .tabs = has_tabs ? row_of(editor, 0) : AREA_EMPTY,
        .body = {0, has_tabs, width - 1, height - 2 - has_hints},
        .sidebar = AREA_EMPTY,
        .minimap = AREA_EMPTY,
        .status = row_of(editor, height - 1 - has_hints),
        .hints = has_hints ? row_of(editor, height - 1) : AREA_EMPTY,
        .popup = AREA_EMPTY,
        .list = AREA_EMPTY,
        .preview = AREA_EMPTY,
    };
    layout.map = layout.body;
    if (editor->document && editor->settings.panel && width >= NARROWEST_WITH_SIDEBAR) {
        /* An even width leaves no half tile. */
        layout.map.right =
            (width - (width >= ROOMY_SCREEN ? ROOMY_SIDEBAR_WIDTH : SIDEBAR_WIDTH)) / 2 * 2 - 1;
        layout.sidebar = layout.body;
        layout.sidebar.left = layout.map.right + 1;
    }
    if (editor->focus == FOCUS_FIELDS) {
        layout.sidebar = layout.body;
        layout.sidebar.left = MAX(width - INSPECTOR_WIDTH, 0);
    }
    const int32_t map_rows = MIN((area_height(layout.sidebar) - 12) / 3, TALLEST_MINIMAP);
    if (editor->settings.minimap && editor->focus != FOCUS_FIELDS && map_rows >= 3) {
        const struct area side = layout.sidebar;
        layout.minimap =
            (struct area){side.left + 2, side.bottom - map_rows + 1, side.right - 1, side.bottom};
    }
    if (editor->focus == FOCUS_MENU) {
        place_menu(editor, &layout);
    }
    return layout;
}

/* The title between spaces, and room for the mark of unsaved changes. */
static int32_t tab_width(const struct document *document)
{
    const struct canvas measure = {.display.unicode = true};
    const char *title = document_title(document);
    return MIN(canvas_text_width(&measure, title, strlen(title)), WIDEST_TAB_TITLE) + 4;
}

struct area layout_tab(const struct editor *editor, size_t index)
{
    int32_t left = 0;
    int32_t current_end = 0;
    int32_t end = 0;
    for (size_t i = 0; i < editor->document_count; i++) {
        left = i == index ? end : left;
        end += tab_width(editor->documents[i]);
        current_end = editor->documents[i] == editor->document ? end : current_end;
    }
    left -= MAX(current_end - editor->size.x, 0);
    return (struct area){left, 0, left + tab_width(editor->documents[index]) - 1, 0};
}

#include "editor/layout.h"

#include <string.h>

#include "base/memory.h"

enum {
    NARROWEST_WITH_SIDEBAR = 80,
    FEWEST_MAP_COLUMNS = 68,
    SIDEBAR_WIDTH = 24,
    WIDE_SCREEN = 120,
    WIDE_SIDEBAR_WIDTH = 30,
    TALLEST_MINIMAP = 12,
    WIDEST_TAB_TITLE = 24,
};

static struct area row_of(const struct editor *editor, int32_t y)
{
    return y >= 0 ? (struct area){0, y, editor->size.x - 1, y} : AREA_EMPTY;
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
    };
    layout.map = layout.body;
    if (editor->document && editor->settings.panel && width >= NARROWEST_WITH_SIDEBAR) {
        const int32_t side = width >= WIDE_SCREEN ? WIDE_SIDEBAR_WIDTH : SIDEBAR_WIDTH;
        /* An even width leaves no half tile. */
        layout.map.right = MAX(width - side, FEWEST_MAP_COLUMNS) / 2 * 2 - 1;
        layout.sidebar = layout.body;
        layout.sidebar.left = layout.map.right + 1;
    }
    const int32_t map_rows = MIN((area_height(layout.sidebar) - 9) / 3, TALLEST_MINIMAP);
    if (editor->settings.minimap && map_rows >= 3) {
        const struct area side = layout.sidebar;
        layout.minimap =
            (struct area){side.left + 1, side.bottom - map_rows + 1, side.right, side.bottom};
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
        if (i == index) {
            left = end;
        }
        end += tab_width(editor->documents[i]);
        if (editor->documents[i] == editor->document) {
            current_end = end;
        }
    }
    left -= MAX(current_end - editor->size.x, 0);
    return (struct area){left, 0, left + tab_width(editor->documents[index]) - 1, 0};
}

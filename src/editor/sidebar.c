#include "editor/sidebar.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "editor/layout.h"
#include "editor/selection.h"

enum { MOST_LAYER_ROWS = 8, MOST_LEVEL_ROWS = 9 };

static void row_clear(struct sidebar_row *row)
{
    free(row->label);
    free(row->value);
    free(row->help);
    free(row->command);
    free(row->less);
    free(row->more);
}

static void remove_rows(struct sidebar *sidebar, size_t first, size_t end)
{
    end = MIN(end, sidebar->count);
    if (first >= end) {
        return;
    }
    for (size_t i = first; i < end; i++) {
        row_clear(&sidebar->rows[i]);
    }
    memmove(&sidebar->rows[first], &sidebar->rows[end],
            (sidebar->count - end) * sizeof *sidebar->rows);
    sidebar->count -= end - first;
}

void sidebar_clear(struct sidebar *sidebar)
{
    remove_rows(sidebar, 0, sidebar->count);
    free(sidebar->rows);
    *sidebar = (struct sidebar){0};
}

struct sidebar_row *sidebar_add(struct sidebar *sidebar, enum row_type type, const char *label,
                                const char *value)
{
    struct sidebar_row *row = ARRAY_PUSH(sidebar->rows, sidebar->count);
    *row = (struct sidebar_row){.type = type, .label = text_copy(label), .value = text_copy(value)};
    return row;
}

/* What a tool is set to, where that is more than its name says. */
static const char *tool_setting(const struct editor *editor, int digit)
{
    const struct kind *kind = document_kind(editor->document, digit);
    if (digit == TOOL_TILES) {
        return drawing_name(editor->tool.drawing);
    }
    const bool plain = !kind || kind->role == ROLE_SPAWN ||
                       text_equal_nocase(kind->name, tool_name(editor->document, digit));
    return plain ? NULL : kind->name;
}

static void add_tools(struct sidebar *sidebar, const struct editor *editor)
{
    sidebar_add(sidebar, ROW_HEADING, "TOOLS", NULL);
    for (int digit = 0; digit < TOOL_COUNT; digit++) {
        if (tool_exists(editor->document, digit)) {
            struct sidebar_row *row =
                sidebar_add(sidebar, ROW_ITEM, NULL, tool_setting(editor, digit));
            row->label = text_format("%d %s", digit, tool_name(editor->document, digit));
            row->command = text_format("tool %d", digit);
            row->current = digit == editor->tool.digit;
        }
    }
}

static void add_layer(struct sidebar *sidebar, const struct document *document,
                      const struct layer *layer)
{
    const uint32_t switches = document_switches(document, layer);
    const char *state = switches & LAYER_LOCKED ? "×" : "●";
    char count[32];
    snprintf(count, sizeof count, "%zu", layer->grid.count + layer->object_count);
    struct sidebar_row *row =
        sidebar_add(sidebar, ROW_ITEM, NULL, layer->type == LAYER_OPAQUE ? "kept" : count);
    row->label = text_format("%s %s", switches & LAYER_HIDDEN ? "○" : state, layer->name);
    row->command = text_format("layer #%zu", level_layer_position(document->level, layer->id) + 1);
    row->current = layer == document_grid(document) || layer->id == document->object_layer;
    row->faint = switches & (LAYER_HIDDEN | LAYER_DIMMED);
}

/* Tile layers before the others, each from the top down, scrolled to the current one. */
static void add_layers(struct sidebar *sidebar, const struct document *document)
{
    const struct level *level = document->level;
    sidebar_add(sidebar, ROW_HEADING, "LAYERS", NULL);
    const size_t first = sidebar->count;
    size_t current = first;
    for (int tiles = 1; tiles >= 0; tiles--) {
        for (size_t i = level->layer_count; i > 0; i--) {
            const struct layer *layer = level->layers[i - 1];
            current = layer == document_grid(document) && tiles ? sidebar->count : current;
            if ((layer->type == LAYER_TILES) == tiles) {
                add_layer(sidebar, document, layer);
            }
        }
    }
    remove_rows(sidebar, first, current + 1 - MIN(current + 1, MOST_LAYER_ROWS));
    remove_rows(sidebar, first + MOST_LAYER_ROWS, SIZE_MAX);
}

static void add_brush(struct sidebar *sidebar, const struct document *document)
{
    struct buffer name = {0};
    brush_describe(&document->brush, document->level->game, &name);
    sidebar_add(sidebar, ROW_HEADING, "BRUSH", NULL);
    struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, buffer_text(&name), NULL);
    row->has_tile = true;
    row->tile = document->brush.tiles[0];
    row->command = text_copy("palette");
    buffer_clear(&name);
}

static void build_overview(const struct editor *editor, size_t height, struct sidebar *sidebar)
{
    const struct document *document = editor->document;
    add_tools(sidebar, editor);
    sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    add_layers(sidebar, document);
    sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    if (editor->tool.digit == TOOL_TILES) {
        add_brush(sidebar, document);
        sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    } else if (selection_first(document)) {
        sidebar_add_fields(sidebar, document, false);
        sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    }
    const size_t level_start = sidebar->count;
    sidebar_add_fields(sidebar, document, true);
    remove_rows(sidebar, level_start + (sidebar->count > level_start + 1 ? MOST_LEVEL_ROWS : 0),
                SIZE_MAX);

    /* On a short screen the gaps go first, then the end, but never so as to strand a heading. */
    for (size_t i = sidebar->count; height < 26 && i > 0; i--) {
        if (sidebar->rows[i - 1].type == ROW_BLANK) {
            remove_rows(sidebar, i - 1, i);
        }
    }
    remove_rows(sidebar, height, SIZE_MAX);
    if (sidebar->count > 0 && sidebar->rows[sidebar->count - 1].type == ROW_HEADING) {
        remove_rows(sidebar, sidebar->count - 1, SIZE_MAX);
    }
}

void sidebar_build(const struct editor *editor, struct sidebar *sidebar)
{
    const struct layout layout = layout_of(editor);
    const int32_t height = area_is_empty(layout.minimap)
                               ? area_height(layout.sidebar)
                               : layout.minimap.top - 1 - layout.sidebar.top;
    if (editor->focus != FOCUS_FIELDS) {
        build_overview(editor, (size_t)height, sidebar);
        return;
    }
    sidebar_add_fields(sidebar, editor->document, editor->inspector.of_level);
    const size_t chosen = MIN(editor->inspector.row + 1, sidebar->count - 1);
    const size_t room = (size_t)MAX(height - 3, 2);
    sidebar->rows[chosen].current = true;
    remove_rows(sidebar, 1, chosen >= room ? chosen + 2 - room : 0);
    remove_rows(sidebar, room, SIZE_MAX);
}

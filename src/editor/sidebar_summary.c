#include "editor/sidebar_summary.h"

#include <stdio.h>

#include "base/memory.h"
#include "editor/layout.h"
#include "editor/selection.h"
#include "editor/sidebar_fields.h"

enum { MOST_LAYER_ROWS = 8, MOST_LEVEL_ROWS = 9, FEWEST_ROWS_WITH_GAPS = 26 };

/* A narrower panel has no room for a label and a value on one row. */
enum { NARROWEST_WITH_VALUES = 20 };

/* Returns what a tool is set to, where that is more than its name says. */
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

static void add_tools(struct sidebar *sidebar, const struct editor *editor, bool narrow)
{
    sidebar_add(sidebar, ROW_HEADING, "TOOLS", NULL);
    for (int digit = 0; digit < TOOL_COUNT; digit++) {
        if (tool_exists(editor->document, digit)) {
            struct sidebar_row *row =
                sidebar_add(sidebar, ROW_ITEM, NULL, narrow ? NULL : tool_setting(editor, digit));
            row->label = text_format("%d %s", digit, tool_name(editor->document, digit));
            row->command = text_format("tool %d", digit);
            row->current = digit == editor->tool.digit;
        }
    }
}

static void add_layer(struct sidebar *sidebar, const struct document *document,
                      const struct layer *layer, const struct layer *grid, bool narrow)
{
    const uint32_t switches = document_switches(document, layer);
    const char *state = narrow ? "" : "● ";
    if (switches & (LAYER_HIDDEN | LAYER_LOCKED)) {
        state = switches & LAYER_HIDDEN ? "○ " : "× ";
    }
    char count[32];
    snprintf(count, sizeof count, "%zu", layer->grid.count + layer->object_count);
    const char *value = layer->type == LAYER_OPAQUE ? "kept" : count;
    struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, NULL, narrow ? NULL : value);
    row->label = text_format("%s%s", state, layer->name);
    row->command = text_format("layer #%zu", level_layer_position(document->level, layer->id) + 1);
    row->current = layer == grid || layer->id == document->object_layer;
    row->faint = switches & (LAYER_HIDDEN | LAYER_DIMMED);
}

/* Tile layers before the others, each from the top down, scrolled to the current one. */
static void add_layers(struct sidebar *sidebar, const struct document *document, bool narrow)
{
    const struct level *level = document->level;
    const struct layer *grid = document_grid(document);
    sidebar_add(sidebar, ROW_HEADING, "LAYERS", NULL);
    const size_t first = sidebar->count;
    size_t current = first;
    for (int tiles = 1; tiles >= 0; tiles--) {
        for (size_t i = level->layer_count; i > 0; i--) {
            const struct layer *layer = level->layers[i - 1];
            if (tiles && layer == grid) {
                current = sidebar->count;
            }
            if ((layer->type == LAYER_TILES) == tiles) {
                add_layer(sidebar, document, layer, grid, narrow);
            }
        }
    }
    sidebar_remove(sidebar, first, current + 1 - MIN(current + 1, MOST_LAYER_ROWS));
    sidebar_remove(sidebar, first + MOST_LAYER_ROWS, SIZE_MAX);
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

/* In a narrow panel, each value has a row of its own, under its name. */
static void add_fields(struct sidebar *sidebar, const struct document *document, bool of_level,
                       bool narrow)
{
    if (!narrow) {
        sidebar_add_fields(sidebar, document, of_level);
        return;
    }
    struct sidebar wide = {0};
    sidebar_add_fields(&wide, document, of_level);
    for (size_t i = 0; i < wide.count; i++) {
        const struct sidebar_row *field = &wide.rows[i];
        struct sidebar_row *row = sidebar_add(sidebar, field->type, field->label, NULL);
        row->command = text_copy(field->command);
        row->faint = true;
        if (field->value && *field->value) {
            sidebar_add(sidebar, ROW_ITEM, field->value, NULL)->command = text_copy(field->command);
        }
    }
    sidebar_clear(&wide);
}

/* The rows above the minimap and its heading. */
static size_t room_for_rows(const struct editor *editor)
{
    const struct layout layout = layout_of(editor);
    if (area_is_empty(layout.minimap)) {
        return (size_t)area_height(layout.sidebar);
    }
    return (size_t)(layout.minimap.top - 1 - layout.sidebar.top);
}

void sidebar_add_summary(struct sidebar *sidebar, const struct editor *editor)
{
    const size_t height = room_for_rows(editor);
    const struct document *document = editor->document;
    const bool narrow = area_width(layout_of(editor).sidebar) < NARROWEST_WITH_VALUES;
    add_tools(sidebar, editor, narrow);
    sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    add_layers(sidebar, document, narrow);
    sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    if (editor->tool.digit == TOOL_TILES) {
        add_brush(sidebar, document);
        sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    } else if (selection_first(document)) {
        add_fields(sidebar, document, false, narrow);
        sidebar_add(sidebar, ROW_BLANK, NULL, NULL);
    }
    const size_t level_start = sidebar->count;
    add_fields(sidebar, document, true, narrow);
    sidebar_remove(sidebar, level_start + (sidebar->count > level_start + 1 ? MOST_LEVEL_ROWS : 0),
                   SIZE_MAX);

    /* On a short screen the gaps go first, then the end, but no heading is left without rows. */
    for (size_t i = sidebar->count; height < FEWEST_ROWS_WITH_GAPS && i > 0; i--) {
        if (sidebar->rows[i - 1].type == ROW_BLANK) {
            sidebar_remove(sidebar, i - 1, i);
        }
    }
    sidebar_remove(sidebar, height, SIZE_MAX);
    if (sidebar->count > 0 && sidebar->rows[sidebar->count - 1].type == ROW_HEADING) {
        sidebar_remove(sidebar, sidebar->count - 1, SIZE_MAX);
    }
}

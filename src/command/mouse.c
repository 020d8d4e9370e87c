#include "command/mouse.h"

#include "base/memory.h"
#include "command/interactive.h"
#include "editor/layout.h"
#include "editor/selection.h"
#include "editor/sidebar_summary.h"
#include "mode/points.h"
#include "view/minimap.h"

enum { WHEEL_STEP = 3 };

PRINTF_LIKE(2, 3) static void run(struct runner *runner, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    command_run_interactive(runner, buffer_text(&line));
    buffer_clear(&line);
}

static void turn_wheel(struct runner *runner, struct mouse mouse)
{
    const int by = mouse.action == MOUSE_WHEEL_UP ? -WHEEL_STEP : WHEEL_STEP;
    if (mouse.modifiers & PRESS_CONTROL) {
        run(runner, "zoom %s", by < 0 ? "in" : "out");
        return;
    }
    const bool sideways = mouse.modifiers != 0;
    run(runner, "%s %d %d", mode_panel(runner_editor(runner)) ? "step" : "pan", sideways ? by : 0,
        sideways ? 0 : by);
}

static bool has_object_at_cursor(const struct document *document)
{
    struct keys here = {0};
    document_objects_to_grab(document, document->cursor, &here);
    const bool found = here.count > 0;
    keys_clear(&here);
    return found;
}

static void press_on_level(struct runner *runner, bool erasing)
{
    const struct editor *editor = runner_editor(runner);
    const struct tool *tool = &editor->tool;
    const struct document *document = editor->document;
    const bool idle = !mode_gesture(editor);
    const struct cell_set selected = selection_cells(document);
    if (idle && selection_holds_region(document) &&
        !cell_set_contains(&selected, document->cursor)) {
        run(runner, "cancel");
    }
    const bool has_region = selection_holds_region(document);
    if (idle && !has_region && tool->digit == TOOL_TILES &&
        (tool->drawing == DRAW_PENCIL || erasing)) {
        const enum drawing drawing = tool->drawing;
        run(runner, erasing ? "pen erase" : "pen");
        runner_editor(runner)->tool.drawing = drawing;
    } else if (erasing) {
        run(runner, idle || mode_is_active(editor, &points_gesture) ? "erase" : "cancel");
    } else if (idle && !has_region && tool->digit == TOOL_SELECT &&
               !has_object_at_cursor(document)) {
        run(runner, "region");
    } else {
        run(runner, "apply");
    }
}

/* A click without a drag only selects; it neither moves anything nor leaves a region. */
static void release_on_level(struct runner *runner)
{
    const struct editor *editor = runner_editor(runner);
    const struct mode *gesture = mode_gesture(editor);
    if (!gesture || gesture->flags & MODE_IGNORES_RELEASE) {
        return;
    }
    const bool dragged = !cell_equal(gesture_anchor(editor), editor->document->cursor);
    run(runner, !dragged && gesture->flags & MODE_NEEDS_DRAG ? "cancel" : "apply");
}

static void handle_on_level(struct runner *runner, struct mouse mouse, struct area map)
{
    struct document *document = runner_editor(runner)->document;
    const struct camera camera = document->camera;
    const struct cell at = {CLAMP(mouse.at.x, map.left, map.right) - map.left,
                            CLAMP(mouse.at.y, map.top, map.bottom) - map.top};
    const struct cell cell = camera_cell_at(&camera, at);
    if (area_contains(area_everything(), cell)) {
        run(runner, "goto %d %d", (int)cell.x, (int)cell.y);
    }
    if (mouse.action == MOUSE_DOWN && mouse.modifiers != 0) {
        run(runner, "toggle");
    } else if (mouse.action == MOUSE_DOWN) {
        press_on_level(runner, mouse.button == BUTTON_RIGHT);
    } else if (mouse.action == MOUSE_UP) {
        release_on_level(runner);
    }
    /* The level must not scroll away from under the pointer. */
    document->camera = camera;
}

static void write_click_command(struct editor *editor, struct cell at, struct area sidebar_area,
                                struct buffer *command)
{
    const struct mode *panel = mode_panel(editor);
    if (panel && panel->click) {
        panel->click(editor, at, command);
    } else if (panel) {
        buffer_add_text(command, "cancel");
    } else if (area_contains(sidebar_area, at)) {
        struct sidebar sidebar = {0};
        sidebar_add_summary(&sidebar, editor);
        sidebar_write_command(&sidebar, (size_t)(at.y - sidebar_area.top), command);
        sidebar_clear(&sidebar);
    }
}

static void click(struct runner *runner, struct cell at, const struct layout *layout)
{
    struct editor *editor = runner_editor(runner);
    struct buffer command = {0};
    write_click_command(editor, at, layout->sidebar, &command);
    if (command.size > 0) {
        command_run_interactive(runner, buffer_text(&command));
    }
    buffer_clear(&command);
    for (size_t i = 0; area_contains(layout->tabs, at) && i < editor->document_count; i++) {
        if (area_contains(layout_tab(editor, i), at)) {
            run(runner, "scene %zu", i + 1);
            return;
        }
    }
}

static void click_minimap(struct runner *runner, struct cell at, struct area minimap)
{
    const struct cell cell = minimap_cell_at(minimap, runner_editor(runner)->document, at);
    if (area_contains(area_everything(), cell)) {
        run(runner, "goto %d %d", (int)cell.x, (int)cell.y);
        run(runner, "centre");
    }
}

void mouse_handle(struct runner *runner, struct mouse mouse)
{
    struct editor *editor = runner_editor(runner);
    const struct layout layout = layout_of(editor);
    const bool on_level = !mode_panel(editor) && editor->document && !area_is_empty(layout.map);
    if (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN) {
        turn_wheel(runner, mouse);
        return;
    }
    if (mouse.action == MOUSE_DOWN) {
        editor->dragging = on_level && area_contains(layout.map, mouse.at);
    }
    if (editor->dragging && on_level) {
        handle_on_level(runner, mouse, layout.map);
    } else if (on_level && mouse.action != MOUSE_UP && area_contains(layout.minimap, mouse.at)) {
        click_minimap(runner, mouse.at, layout.minimap);
    } else if (mouse.action == MOUSE_DOWN) {
        click(runner, mouse.at, &layout);
    }
    editor->dragging = editor->dragging && mouse.action != MOUSE_UP;
}

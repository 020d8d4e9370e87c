#include "view/status_line.h"
#include "model/derived.h"

#include "base/memory.h"
#include "diff/tile_title.h"
#include "editor/selection.h"
#include "view/widgets.h"

enum { MOST_MESSAGE_ROWS = 5 };

static void write_badge(struct row_writer *row, const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    const struct mode *focus = mode_focus(editor);
    const char *name = focus ? focus->name : NULL;
    if (!name) {
        name = editor->document ? tool_name(editor->document, editor->tool.digit) : "START";
    }
    char *badge = text_format(" %s ", name);
    text_make_upper(badge);
    row_write(row, badge, frame->theme->badge);
    free(badge);
}

static void describe_zoom(const struct camera *camera, struct buffer *out)
{
    if (camera->shows_all) {
        buffer_add_text(out, " whole level ");
        return;
    }
    buffer_printf(out, " zoom %d:%d ", 1 << MAX(camera->zoom, 0), 1 << MAX(-camera->zoom, 0));
}

static void write_findings(struct row_writer *row, const struct frame *frame)
{
    const struct findings *findings = &frame->editor->document->findings;
    size_t errors = 0;
    while (errors < findings->count && findings->items[errors].severity == SEVERITY_ERROR) {
        errors++;
    }
    const size_t warnings = findings->count - errors;
    struct buffer text = {0};
    if (errors > 0) {
        buffer_printf(&text, " %zu error%s", errors, text_plural(errors));
    }
    if (warnings > 0) {
        buffer_printf(&text, " %zu warning%s", warnings, text_plural(warnings));
    }
    if (findings->count > 0) {
        buffer_add_text(&text, " (");
        keymap_write_keys(&frame->editor->settings.keys, "next-finding", 1, &text);
        buffer_add_text(&text, ") ");
        row_write_at_end(row, buffer_text(&text), frame->theme->warning);
    }
    buffer_clear(&text);
}

static void write_overlays(struct row_writer *row, const struct frame *frame)
{
    const struct modes *modes = &frame->editor->modes;
    for (size_t i = 0; i < modes->count; i++) {
        const struct mode *mode = modes->active[i].mode;
        if (mode->type == MODE_OVERLAY && mode->describe) {
            struct buffer text = {0};
            buffer_add_char(&text, ' ');
            mode->describe(frame->editor, &text);
            buffer_add_char(&text, ' ');
            row_write_at_end(row, buffer_text(&text), frame->theme->bar);
            buffer_clear(&text);
        }
    }
}

/* What the tool is about to do. */
static void describe_tool(const struct editor *editor, struct buffer *out)
{
    const struct document *document = editor->document;
    const struct tool *tool = &editor->tool;
    const struct kind *kind = document_kind(document, tool->digit);
    const struct mode *gesture = mode_gesture(editor);
    if (gesture && gesture->describe) {
        gesture->describe(editor, out);
        buffer_add_text(out, "  ");
    } else if (selection_has_region(document)) {
        buffer_printf(out, "%dx%d  ", (int)area_width(document->region),
                      (int)area_height(document->region));
    }
    if (tool->digit == TOOL_TILES) {
        buffer_printf(out, "%s ", drawing_name(tool->drawing));
        brush_describe(&document->brush, document->level->game, out);
        buffer_add_text(out, "  ");
    } else if (document->selected.count > 1) {
        buffer_printf(out, "%zu objects  ", document->selected.count);
    } else if (kind) {
        buffer_printf(out, "%s  ", kind->name);
    }
}

/* The tile that shows under the cursor, which is the topmost of any layer that is neither hidden
 * nor derived. */
static void describe_seen_tile(const struct document *document, struct buffer *out)
{
    const struct level *level = document->level;
    const struct point spot = layer_centre(document_grid(document), document->cursor);
    for (size_t i = level->layer_count; i > 0; i--) {
        const struct layer *layer = level->layers[i - 1];
        const tile_id id = grid_get(&layer->grid, layer_cell_at(layer, spot));
        if (id != TILE_EMPTY && !layer_is_derived(layer) &&
            !(document_switches(document, layer) & LAYER_HIDDEN)) {
            buffer_printf(out, "%s: ", layer->name);
            tile_write_title(level, level_tile(level, id), out);
            return;
        }
    }
    buffer_printf(out, "%s: empty", document_grid(document)->name);
}

/* What changes with each move comes last, so that little of the line is sent again. */
static void describe_cursor(const struct editor *editor, struct buffer *out)
{
    const struct document *document = editor->document;
    struct keys here = {0};
    char *place = text_format("%d,%d", (int)document->cursor.x, (int)document->cursor.y);
    buffer_printf(out, " %-7s  ", place);
    free(place);
    describe_tool(editor, out);
    describe_seen_tile(document, out);
    document_objects_at(document, document->cursor, &here);
    if (here.count > 0) {
        buffer_printf(out, "  %s", level_object(document->level, here.items[0])->kind->name);
    }
    if (here.count > 1) {
        buffer_printf(out, " +%zu", here.count - 1);
    }
    keys_clear(&here);
}

static void write_status_text(struct row_writer *row, const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    const struct mode *panel = mode_panel(editor);
    struct buffer text = {0};
    if (editor->counting) {
        buffer_printf(&text, " %d times", (int)editor->count);
    } else if (panel && panel->describe) {
        buffer_add_char(&text, ' ');
        panel->describe(editor, &text);
    } else if (editor->document) {
        if (editor->document->camera.zoom != 0 || area_width(frame->layout.status) >= 120) {
            describe_zoom(&editor->document->camera, &text);
            row_write_at_end(row, buffer_text(&text), frame->theme->bar);
            buffer_truncate(&text, 0);
        }
        write_findings(row, frame);
        write_overlays(row, frame);
        describe_cursor(editor, &text);
    }
    row_write(row, buffer_text(&text), frame->theme->bar);
    buffer_clear(&text);
}

/* New messages stack upward from `bottom`, newest lowest, as far as there is room. */
static void draw_messages(const struct frame *frame, int32_t bottom)
{
    const struct editor *editor = frame->editor;
    const struct style styles[] = {[NOTE_INFO] = frame->theme->bar,
                                   [NOTE_WARNING] = frame->theme->warning,
                                   [NOTE_ERROR] = frame->theme->error};
    const int32_t top = MAX(bottom - MOST_MESSAGE_ROWS + 1, 0);
    const int32_t right = frame->canvas->width - 1;
    for (size_t i = editor->log_count; i > editor->log_seen && bottom >= top; i--) {
        const struct note *note = &editor->log[i - 1];
        const int32_t rows = draw_wrapped(frame->canvas, (struct area){1, 0, right, -1}, note->text,
                                          styles[note->kind]);
        const int32_t first = MAX(bottom - MAX(rows, 1) + 1, top);
        canvas_fill(frame->canvas, (struct area){0, first, right, bottom}, styles[note->kind]);
        draw_wrapped(frame->canvas, (struct area){1, first, right, bottom}, note->text,
                     styles[note->kind]);
        bottom = first - 1;
    }
}

void draw_status(const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    const struct area line = frame->layout.status;
    struct row_writer row = row_begin(frame, line);
    canvas_fill(frame->canvas, line, frame->theme->bar);
    if (editor->prompt.open) {
        row_write(&row, area_width(line) > 1 ? ":" : "",
                  style_on(frame->theme->accent, frame->theme->bar));
        draw_typed(frame->canvas, (struct area){row.at.x, line.top, line.right, line.top},
                   &editor->prompt.line, frame->theme->bar);
    } else {
        write_badge(&row, frame);
        write_status_text(&row, frame);
    }
    if (!editor->question.text) {
        draw_messages(frame, line.top - editor->prompt.open);
    }
}

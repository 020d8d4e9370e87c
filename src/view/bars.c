/* The first line of the screen and the last two. */
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "editor/hints.h"
#include "editor/selection.h"
#include "view/panels.h"

enum { MOST_MESSAGE_ROWS = 5 };

/* Writes along a row, never past its end. */
struct pen {
    struct canvas *canvas;
    struct cell at;
    int32_t end;
};

static struct pen pen_on(const struct frame *frame, struct area row)
{
    return (struct pen){frame->canvas, area_corner(row), row.right + 1};
}

static int32_t width_of(const struct pen *pen, const char *text)
{
    return canvas_text_width(pen->canvas, text, strlen(text));
}

static void write_text(struct pen *pen, const char *text, struct style style)
{
    pen->at.x += canvas_text(pen->canvas, pen->at, pen->end - pen->at.x, text, style);
}

/* At the right end, if it fits; later text then stops short of it. */
static void write_at_end(struct pen *pen, const char *text, struct style style)
{
    const int32_t width = width_of(pen, text);
    if (width <= pen->end - pen->at.x) {
        pen->end -= width;
        canvas_text(pen->canvas, (struct cell){pen->end, pen->at.y}, width, text, style);
    }
}

void draw_tabs(const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    struct pen pen = pen_on(frame, frame->layout.tabs);
    if (area_is_empty(frame->layout.tabs)) {
        return;
    }
    if (!editor->document) {
        write_text(&pen, " wowed ", frame->theme->accent);
        write_text(&pen, " a level editor for the terminal", frame->theme->faint);
        return;
    }
    for (size_t i = 0; i < editor->document_count; i++) {
        const struct document *document = editor->documents[i];
        const struct area tab = layout_tab(editor, i);
        struct style style =
            document == editor->document ? frame->theme->badge : frame->theme->faint;
        style.emphasis |= document == editor->document ? frame->theme->chosen.emphasis : 0;
        canvas_fill(frame->canvas, tab, style);
        canvas_text(frame->canvas, (struct cell){tab.left + 1, 0}, area_width(tab) - 4,
                    document_title(document), style);
        canvas_text(frame->canvas, (struct cell){tab.right - 1, 0}, 1,
                    document_is_modified(document) ? "●" : "", style);
        pen.at.x = tab.right + 1;
    }
    const struct document *document = editor->document;
    char *file = text_format(" %s  %s ", document->path ? path_name(document->path) : "",
                             document->level->game->name);
    write_at_end(&pen, file, frame->theme->faint);
    free(file);
}

static void write_badge(struct pen *pen, const struct frame *frame)
{
    static const char *const panels[] = {[FOCUS_MENU] = "LIST",
                                         [FOCUS_FIELDS] = "FIELDS",
                                         [FOCUS_ATLAS] = "ATLAS",
                                         [FOCUS_IMAGE] = "IMAGE"};
    static const char *const gestures[] = {
        [GESTURE_CARRY] = "MOVE",  [GESTURE_STRETCH] = "RESIZE", [GESTURE_REGION] = "REGION",
        [GESTURE_STAMP] = "STAMP", [GESTURE_PEN] = "PEN",        [GESTURE_RUB] = "ERASE"};
    const struct editor *editor = frame->editor;
    const char *name =
        panels[editor->focus] ? panels[editor->focus] : gestures[editor->tool.gesture];
    if (!name) {
        name = editor->document ? tool_name(editor->document, editor->tool.digit) : "START";
    }
    char *badge = text_format(" %s ", name);
    text_make_upper(badge);
    write_text(pen, badge, frame->theme->badge);
    free(badge);
}

static void describe_zoom(const struct camera *camera, struct buffer *out)
{
    buffer_printf(out, " zoom %d:%d ", 1 << MAX(camera->zoom, 0), 1 << MAX(-camera->zoom, 0));
}

static void write_findings(struct pen *pen, const struct frame *frame)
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
        write_at_end(pen, buffer_text(&text), frame->theme->warning);
    }
    buffer_clear(&text);
}

/* What the tool is about to do. */
static void describe_work(const struct editor *editor, struct buffer *out)
{
    const struct document *document = editor->document;
    const struct tool *tool = &editor->tool;
    const struct kind *kind = document_kind(document, tool->digit);
    struct area extent = document->region;
    if (tool->gesture == GESTURE_CORNER || tool->gesture == GESTURE_STRETCH) {
        extent = area_between(tool->anchor, document->cursor);
    }
    if (!area_is_empty(extent)) {
        buffer_printf(out, "%dx%d  ", (int)area_width(extent), (int)area_height(extent));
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

/* What changes with each move comes last, so that little of the line is sent again. */
static void describe_cursor(const struct editor *editor, struct buffer *out)
{
    const struct document *document = editor->document;
    const struct layer *grid = document_grid(document);
    const tile_id id = grid_get(&grid->grid, document->cursor);
    struct keys here = {0};
    char *place = text_format("%d,%d", (int)document->cursor.x, (int)document->cursor.y);
    buffer_printf(out, " %-7s  ", place);
    free(place);
    describe_work(editor, out);
    buffer_printf(out, "%s: ", grid->name);
    if (id == TILE_EMPTY) {
        buffer_add_text(out, "empty");
    } else {
        game_write_tile(document->level->game, level_tile(document->level, id), out);
    }
    document_objects_at(document, document->cursor, &here);
    if (here.count > 0) {
        buffer_printf(out, "  %s", level_object(document->level, here.items[0])->kind->name);
    }
    if (here.count > 1) {
        buffer_printf(out, " +%zu", here.count - 1);
    }
    keys_clear(&here);
}

static void write_situation(struct pen *pen, const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    const struct menu_item *item = menu_chosen(&editor->menu);
    struct buffer text = {0};
    if (editor->counting) {
        buffer_printf(&text, " %d times", (int)editor->count);
    } else if (editor->focus == FOCUS_IMAGE) {
        buffer_printf(&text, " %s  %dx%d", editor->viewer.name, (int)editor->viewer.image.width,
                      (int)editor->viewer.image.height);
    } else if (editor->focus == FOCUS_ATLAS) {
        const struct tile tile = {editor->atlas.source, editor->atlas.cursor.x,
                                  editor->atlas.cursor.y};
        const struct tile_type *type = game_tile_type(editor->document->level->game, tile);
        buffer_add_char(&text, ' ');
        tile_write(tile, &text);
        buffer_printf(&text, "  %s%s", type && type->name ? type->name : "",
                      type && type->solid ? "  solid" : "");
    } else if (editor->focus == FOCUS_MENU) {
        buffer_printf(&text, " %s", item && item->detail ? item->detail : "");
    } else if (editor->document) {
        if (editor->document->camera.zoom != 0 || area_width(frame->layout.status) >= 120) {
            describe_zoom(&editor->document->camera, &text);
            write_at_end(pen, buffer_text(&text), frame->theme->bar);
            buffer_truncate(&text, 0);
        }
        write_findings(pen, frame);
        describe_cursor(editor, &text);
    }
    write_text(pen, buffer_text(&text), frame->theme->bar);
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
    const struct area row = frame->layout.status;
    struct pen pen = pen_on(frame, row);
    canvas_fill(frame->canvas, row, frame->theme->bar);
    if (editor->prompt.open) {
        write_text(&pen, area_width(row) > 1 ? ":" : "",
                   style_on(frame->theme->accent, frame->theme->bar));
        draw_typed(frame->canvas, (struct area){pen.at.x, row.top, row.right, row.top},
                   &editor->prompt.line, frame->theme->bar);
    } else {
        write_badge(&pen, frame);
        write_situation(&pen, frame);
    }
    if (!editor->question.text) {
        draw_messages(frame, row.top - editor->prompt.open);
    }
}

static void write_offers(struct pen *pen, const struct frame *frame)
{
    const struct prompt *prompt = &frame->editor->prompt;
    const struct texts *offers = &prompt->completions;
    const bool naming =
        prompt->completed_from == 0 && prompt->guidance.size > 0 && prompt->completion == 0;
    if (offers->count == 0 || naming) {
        write_text(pen, " ", frame->theme->faint);
        write_text(pen, buffer_text(&prompt->guidance), frame->theme->faint);
        return;
    }
    write_text(pen, " Tab ", frame->theme->accent);
    for (size_t i = prompt->completion > 3 ? prompt->completion - 3 : 0;
         i < offers->count && pen->at.x < pen->end; i++) {
        /* Of a path, the folders are already on the line. */
        const char *offer = offers->items[i];
        const char *shown = offer + strlen(offer) - (*offer != '\0');
        while (shown > offer && shown[-1] != '/' && shown[-1] != '=') {
            shown--;
        }
        write_text(pen, " ", frame->theme->faint);
        write_text(pen, shown,
                   i + 1 == prompt->completion ? frame->theme->chosen : frame->theme->faint);
        write_text(pen, " ", frame->theme->faint);
    }
}

static int32_t hint_width(const struct pen *pen, const struct hint *hint)
{
    return width_of(pen, hint->keys) + width_of(pen, hint->label) + 3;
}

void draw_hints(const struct frame *frame)
{
    struct pen pen = pen_on(frame, frame->layout.hints);
    struct hints hints;
    if (area_is_empty(frame->layout.hints)) {
        return;
    }
    if (frame->editor->prompt.open) {
        write_offers(&pen, frame);
        return;
    }
    hints_build(frame->editor, &hints);
    for (size_t i = 0; i < hints.count; i++) {
        const struct hint *hint = &hints.items[i];
        const struct hint *last = &hints.items[hints.count - 1];
        if (hint == last ||
            pen.at.x + hint_width(&pen, hint) + hint_width(&pen, last) <= pen.end + 1) {
            write_text(&pen, i == 0 ? " " : "  ", frame->theme->faint);
            write_text(&pen, hint->keys, frame->theme->accent);
            write_text(&pen, " ", frame->theme->faint);
            write_text(&pen, hint->label, frame->theme->faint);
        }
    }
}

#include "editor/hints.h"

#include "base/memory.h"
#include "editor/selection.h"
#include "model/link.h"
#include "model/object_points.h"

void hints_add_keys(struct hints *hints, const char *keys, const char *label)
{
    if (hints->count < MOST_HINTS) {
        struct hint *hint = &hints->items[hints->count++];
        text_store(hint->keys, sizeof hint->keys, keys);
        hint->label = label;
    }
}

void hints_add_pair(struct hints *hints, const char *first, const char *second, const char *label)
{
    struct buffer keys = {0};
    if (mode_write_key(hints->editor, first, &keys)) {
        if (second) {
            buffer_add_char(&keys, ' ');
            mode_write_key(hints->editor, second, &keys);
        }
        hints_add_keys(hints, buffer_text(&keys), label);
    }
    buffer_clear(&keys);
}

void hints_add(struct hints *hints, const char *command, const char *label)
{
    hints_add_pair(hints, command, NULL, label);
}

static void hint_question(struct hints *hints, const struct question *question)
{
    for (size_t i = 0; i < question->count; i++) {
        struct buffer key = {0};
        press_write(question->answers[i].key, &key);
        hints_add_keys(hints, buffer_text(&key), question->answers[i].label);
        buffer_clear(&key);
    }
    hints_add_keys(hints, "Esc", "cancel");
}

void hints_add_transforms(struct hints *hints)
{
    hints_add(hints, "mirror", "mirror");
    hints_add(hints, "rotate", "rotate");
    hints_add(hints, "flip", "flip");
}

void hints_add_region(struct hints *hints, const char *apply_label)
{
    hints_add(hints, "apply", apply_label);
    hints_add(hints, "only", "objects only");
    hints_add(hints, "reskin", "reskin");
    hints_add(hints, "copy", "copy");
    hints_add(hints, "erase", "delete");
    hints_add(hints, "cut", "cut");
    hints_add(hints, "tool 2", "paint inside");
    hints_add(hints, "stretch-columns", "widen");
    hints_add(hints, "cancel", "cancel");
    hints_add_transforms(hints);
}

static void note_link(void *has_link, const char *field, int64_t *target)
{
    (void)field;
    (void)target;
    *(bool *)has_link = true;
}

static void hint_links(struct hints *hints, const struct level *level, const struct object *object)
{
    const struct schema *schema = &object->kind->schema;
    bool has_link = false;
    bool may_link = level->game->open;
    links_visit(schema, &object->fields, note_link, &has_link);
    for (size_t i = 0; i < schema->count; i++) {
        may_link = may_link || schema->fields[i].type == FIELD_LINK;
    }
    if (has_link) {
        hints_add(hints, "follow", "follow");
    }
    if (may_link) {
        hints_add(hints, "aim", "link");
    }
}

static void hint_select(struct hints *hints, const struct editor *editor)
{
    const struct object *object = selection_first(editor->document);
    hints_add(hints, "apply", "pick up");
    hints_add(hints, "inspect", "edit");
    hints_add(hints, "erase", "delete");
    if (object) {
        hints_add(hints, "toggle", "add/drop");
    }
    if (object && object_has_points(object) && !object_is_zone(object)) {
        hints_add(hints, "stretch", "points");
    } else if (object && object_is_boxed(object)) {
        hints_add(hints, "stretch", "resize");
    }
    if (object) {
        hint_links(hints, editor->document->level, object);
    }
    hints_add(hints, "terrains", "ground");
    hints_add(hints, "kinds", "place");
    if (editor->document->level->game->movement) {
        hints_add(hints, "playtest", "play");
        hints_add(hints, "reach", "reach");
    }
    hints_add_keys(hints, "0-9", "tools");
    hints_add(hints, "region", "region");
    hints_add(hints, "cycle", "beneath");
    hints_add(hints, "next", "next object");
    hints_add(hints, "save", "save");
    hints_add_pair(hints, "zoom in", "zoom out", "zoom");
}

static void hint_tiles(struct hints *hints, const struct editor *editor)
{
    enum shape shape;
    hints_add(hints, "apply", drawing_shape(editor->tool.drawing, &shape) ? "corner" : "paint");
    hints_add(hints, "erase", "erase");
    if (editor->document->confines_paint) {
        hints_add(hints, "cancel", "leave the selection");
    }
    hints_add(hints, "palette", "tiles");
    hints_add(hints, "terrains", "ground");
    if (editor->tool.drawing == DRAW_PENCIL) {
        hints_add(hints, "draw rect frame", "rect");
        hints_add(hints, "pen", "pen");
    } else {
        hints_add(hints, "draw pencil", "pencil");
    }
    hints_add(hints, "next-layer", "layer");
    hints_add(hints, "draw fill", "fill");
    hints_add(hints, "pick", "pick");
    hints_add(hints, "mirror", "mirror");
    hints_add(hints, "rotate", "rotate");
}

static void hint_placing(struct hints *hints, const struct editor *editor)
{
    const struct kind *kind = document_kind(editor->document, editor->tool.digit);
    hints_add(hints, "apply", kind && kind->is_zone ? "corner" : "place");
    const struct game *game = editor->document->level->game;
    size_t kinds = 0;
    for (size_t i = 0; i < game->kind_count; i++) {
        kinds += game->kinds[i]->tool == editor->tool.digit;
    }
    if (kinds > 1) {
        hints_add_pair(hints, "choice -1", "choice 1", "kind");
    }
    hints_add(hints, "inspect", "edit");
    hints_add(hints, "erase", "erase");
    if (tool_places_many(editor->document, editor->tool.digit)) {
        hints_add(hints, "draw line", "line");
        hints_add(hints, "draw ellipse ring", "arc");
        hints_add(hints, "pen", "pen");
    }
    hints_add(hints, "kinds", "all kinds");
    hints_add(hints, "repeat", "again");
}

static void hint_tool(struct hints *hints, const struct editor *editor)
{
    if (selection_holds_region(editor->document)) {
        hints_add_region(hints, "pick up");
    } else if (editor->tool.digit == TOOL_SELECT) {
        hint_select(hints, editor);
    } else if (editor->tool.digit == TOOL_TILES) {
        hint_tiles(hints, editor);
    } else {
        hint_placing(hints, editor);
    }
}

void hints_build(const struct editor *editor, struct hints *hints)
{
    const struct mode *focus = mode_focus(editor);
    *hints = (struct hints){.editor = editor};
    if (editor->question.text) {
        hint_question(hints, &editor->question);
        return;
    }
    if (editor->counting) {
        hints_add_keys(hints, "0-9", "how many times");
        hints_add_keys(hints, "any key", "do it that often");
        hints_add_keys(hints, "Esc", "cancel");
        return;
    }
    if (focus && focus->hints) {
        focus->hints(editor, hints);
    }
    if (mode_panel(editor) || !editor->document) {
        return;
    }
    if (!focus) {
        hint_tool(hints, editor);
    }
    hints_add(hints, "undo", "undo");
    hints_add(hints, "prompt", "command");
    hints_add(hints, "help", "help");
}

#include "editor/hints.h"

#include "base/memory.h"
#include "editor/selection.h"

struct hinting {
    struct hints *hints;
    const struct keymap *keymap;
};

static void add_fixed(struct hints *hints, const char *keys, const char *label)
{
    if (hints->count < MOST_HINTS) {
        struct hint *hint = &hints->items[hints->count++];
        text_store(hint->keys, sizeof hint->keys, keys);
        hint->label = label;
    }
}

static void add_pair(const struct hinting *to, const char *first, const char *second,
                     const char *label)
{
    struct buffer keys = {0};
    if (keymap_write_keys(to->keymap, first, 1, &keys) > 0) {
        buffer_add_text(&keys, second ? " " : "");
        keymap_write_keys(to->keymap, second, 1, &keys);
        add_fixed(to->hints, buffer_text(&keys), label);
    }
    buffer_clear(&keys);
}

static void add(const struct hinting *to, const char *command, const char *label)
{
    add_pair(to, command, NULL, label);
}

static void hint_question(struct hints *hints, const struct question *question)
{
    for (size_t i = 0; i < question->count; i++) {
        struct buffer key = {0};
        press_write(question->answers[i].key, &key);
        add_fixed(hints, buffer_text(&key), question->answers[i].label);
        buffer_clear(&key);
    }
    add_fixed(hints, "Esc", "cancel");
}

static void hint_panel(const struct hinting *to, const struct editor *editor)
{
    if (editor->focus == FOCUS_MENU) {
        add(to, "accept", "choose");
        add_pair(to, "step 0 -1", "step 0 1", "move");
        add_fixed(to->hints, "a-z", "search");
        if (editor->menu.other_label) {
            add(to, "other", editor->menu.other_label);
        }
    } else if (editor->focus == FOCUS_FIELDS) {
        add_pair(to, "step 0 -1", "step 0 1", "field");
        add_pair(to, "step -1 0", "step 1 0", "change");
        add(to, "accept", "edit");
        add(to, "other", "object/level");
        add(to, "undo", "undo");
    } else if (editor->focus == FOCUS_ATLAS) {
        add(to, "accept", editor->atlas.anchored ? "take block" : "take tile");
        add(to, "corner", "mark a block");
        add(to, "other", "next tileset");
        add(to, "palette", "palette");
    } else {
        add_pair(to, "zoom in", "zoom out", "zoom");
        add_fixed(to->hints, "arrows", "pan");
        add(to, "accept", "trace over it");
    }
    add(to, "cancel", editor->document || editor->focus != FOCUS_MENU ? "close" : "back");
}

static void hint_turning(const struct hinting *to)
{
    add(to, "mirror", "mirror");
    add(to, "rotate", "rotate");
    add(to, "flip", "flip");
}

static void hint_region(const struct hinting *to, const char *apply)
{
    add(to, "apply", apply);
    add(to, "copy", "copy");
    add(to, "cut", "cut");
    add(to, "erase", "delete");
    add(to, "cancel", "cancel");
    hint_turning(to);
}

static void hint_gesture(const struct hinting *to, const struct editor *editor)
{
    switch (editor->tool.gesture) {
    case GESTURE_REGION:
        hint_region(to, "set corner");
        return;
    case GESTURE_CORNER:
        add(to, "apply", "second corner");
        if (editor->tool.digit == TOOL_TILES) {
            add(to, "erase", "erase instead");
        }
        add(to, "times", "count");
        add_pair(to, "cursor -8 0", "cursor 8 0", "far");
        break;
    case GESTURE_STAMP:
        add(to, "apply", "stamp");
        hint_turning(to);
        break;
    case GESTURE_PEN:
    case GESTURE_RUB:
        add_fixed(to->hints, "arrows", editor->tool.gesture == GESTURE_PEN ? "draw" : "erase");
        add(to, "apply", "lift the pen");
        return;
    default:
        add_fixed(to->hints, "arrows", editor->tool.gesture == GESTURE_CARRY ? "move" : "resize");
        add(to, "apply", "put down");
        break;
    }
    add(to, "cancel", editor->tool.gesture == GESTURE_STAMP ? "done" : "cancel");
}

static void hint_select(const struct hinting *to, const struct editor *editor)
{
    const struct object *object = selection_first(editor->document);
    add(to, "apply", "pick up");
    add(to, "inspect", "edit");
    add(to, "erase", "delete");
    if (object && object_is_boxed(object)) {
        add(to, "stretch", "resize");
    }
    add_fixed(to->hints, "0-9", "tools");
    add(to, "terrains", "ground");
    add(to, "kinds", "place");
    add(to, "region", "region");
    add(to, "cycle", "beneath");
    add(to, "next", "next object");
    add(to, "save", "save");
    add_pair(to, "zoom in", "zoom out", "zoom");
}

static void hint_tiles(const struct hinting *to, const struct editor *editor)
{
    enum shape shape;
    add(to, "apply", drawing_shape(editor->tool.drawing, &shape) ? "corner" : "paint");
    add(to, "erase", "erase");
    add(to, "palette", "tiles");
    add(to, "terrains", "ground");
    if (editor->tool.drawing == DRAW_PENCIL) {
        add(to, "draw rect frame", "rect");
        add(to, "pen", "pen");
    } else {
        add(to, "draw pencil", "pencil");
    }
    add(to, "next-layer", "layer");
    add(to, "draw fill", "fill");
    add(to, "pick", "pick");
    add(to, "mirror", "mirror");
    add(to, "rotate", "rotate");
}

static void hint_placing(const struct hinting *to, const struct editor *editor)
{
    const struct kind *kind = document_kind(editor->document, editor->tool.digit);
    add(to, "apply", kind && kind->is_zone ? "corner" : "place");
    const struct game *game = editor->document->level->game;
    size_t kinds = 0;
    for (size_t i = 0; i < game->kind_count; i++) {
        kinds += game->kinds[i]->tool == editor->tool.digit;
    }
    if (kinds > 1) {
        add_pair(to, "choice -1", "choice 1", "kind");
    }
    add(to, "inspect", "edit");
    add(to, "erase", "erase");
    add(to, "kinds", "all kinds");
    add(to, "repeat", "again");
}

void hints_build(const struct editor *editor, struct hints *hints)
{
    const bool on_level = editor->focus == FOCUS_LEVEL;
    const struct hinting to = {hints,
                               on_level ? &editor->settings.keys : &editor->settings.panel_keys};
    hints->count = 0;
    if (editor->question.text) {
        hint_question(hints, &editor->question);
        return;
    }
    if (editor->counting) {
        add_fixed(hints, "0-9", "how many times");
        add_fixed(hints, "any key", "do it that often");
        add_fixed(hints, "Esc", "cancel");
        return;
    }
    if (!on_level || !editor->document) {
        hint_panel(&to, editor);
        return;
    }
    if (editor->tool.gesture != GESTURE_NONE) {
        hint_gesture(&to, editor);
    } else if (selection_has_region(editor->document)) {
        hint_region(&to, "pick up");
    } else if (editor->tool.digit == TOOL_SELECT) {
        hint_select(&to, editor);
    } else if (editor->tool.digit == TOOL_TILES) {
        hint_tiles(&to, editor);
    } else {
        hint_placing(&to, editor);
    }
    add(&to, "undo", "undo");
    add(&to, "prompt", "command");
    add(&to, "help", "help");
}

#include "editor/mode.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "editor/editor.h"
#include "editor/selection.h"

/* Returns the mode's index among the active modes, or their count if it is not active. */
static size_t position_of(const struct modes *modes, const struct mode *mode)
{
    size_t position = 0;
    while (position < modes->count && modes->active[position].mode != mode) {
        position++;
    }
    return position;
}

static const struct mode *newest_of_type(const struct editor *editor, enum mode_type type)
{
    for (size_t i = editor->modes.count; i > 0; i--) {
        if (editor->modes.active[i - 1].mode->type == type) {
            return editor->modes.active[i - 1].mode;
        }
    }
    return NULL;
}

void *mode_enter(struct editor *editor, const struct mode *mode)
{
    struct modes *modes = &editor->modes;
    const struct mode *rival =
        mode->type == MODE_OVERLAY ? NULL : newest_of_type(editor, mode->type);
    if (rival && !(rival->flags & MODE_REAL_TIME)) {
        mode_leave(editor, rival);
    }
    mode_leave(editor, mode);
    if (mode->type == MODE_GESTURE) {
        modes->anchor = editor->document->cursor;
    }
    void *state = memory_new(1, MAX(mode->state_size, 1));
    *ARRAY_PUSH(modes->active, modes->count) = (struct active_mode){mode, state};
    return state;
}

void mode_leave(struct editor *editor, const struct mode *mode)
{
    struct modes *modes = &editor->modes;
    if (!mode_is_active(editor, mode)) {
        return;
    }
    if (mode->leave) {
        mode->leave(editor);
    }
    const size_t position = position_of(modes, mode);
    free(modes->active[position].state);
    modes->count--;
    memmove(&modes->active[position], &modes->active[position + 1],
            (modes->count - position) * sizeof *modes->active);
}

void mode_leave_all(struct editor *editor)
{
    struct modes *modes = &editor->modes;
    while (modes->count > 0) {
        mode_leave(editor, modes->active[modes->count - 1].mode);
    }
    free(modes->active);
    *modes = (struct modes){0};
}

void mode_close_panel(struct editor *editor)
{
    while (mode_panel(editor)) {
        mode_leave(editor, mode_panel(editor));
    }
}

void mode_end_gesture(struct editor *editor)
{
    mode_leave(editor, mode_gesture(editor));
}

void mode_cancel_overlays(struct editor *editor)
{
    for (size_t i = editor->modes.count; i > 0; i--) {
        const struct mode *mode = editor->modes.active[i - 1].mode;
        if (mode->type == MODE_OVERLAY && mode->cancel) {
            mode->cancel(editor);
        }
    }
}

bool mode_is_active(const struct editor *editor, const struct mode *mode)
{
    return position_of(&editor->modes, mode) < editor->modes.count;
}

void *mode_state(const struct editor *editor, const struct mode *mode)
{
    assert(mode_is_active(editor, mode));
    return editor->modes.active[position_of(&editor->modes, mode)].state;
}

const struct mode *mode_panel(const struct editor *editor)
{
    return newest_of_type(editor, MODE_PANEL);
}

const struct mode *mode_gesture(const struct editor *editor)
{
    return newest_of_type(editor, MODE_GESTURE);
}

const struct mode *mode_focus(const struct editor *editor)
{
    const struct mode *panel = mode_panel(editor);
    return panel ? panel : mode_gesture(editor);
}

struct cell gesture_anchor(const struct editor *editor)
{
    return editor->modes.anchor;
}

/* Returns the keymap of the mode with the focus, or else of a selected region, or else NULL. */
static const struct keymap *own_keymap(const struct editor *editor)
{
    const struct mode *focus = mode_focus(editor);
    const char *section = focus ? focus->keys : NULL;
    if (!focus && editor->document && selection_holds_region(editor->document)) {
        section = "region-keys";
    }
    return section ? settings_keymap(&editor->settings, section) : NULL;
}

const char *mode_binding(const struct editor *editor, press key)
{
    const struct keymap *own = own_keymap(editor);
    const char *command = own ? keymap_command(own, key) : NULL;
    if (command || mode_panel(editor)) {
        return command;
    }
    return keymap_command(&editor->settings.keys, key);
}

bool mode_write_key(const struct editor *editor, const char *command, struct buffer *out)
{
    const struct keymap *own = own_keymap(editor);
    if (own && keymap_write_keys(own, command, 1, out) > 0) {
        return true;
    }
    return !mode_panel(editor) && keymap_write_keys(&editor->settings.keys, command, 1, out) > 0;
}

#include "command/input.h"

#include "base/memory.h"
#include "command/interactive.h"

enum { LARGEST_COUNT = 9999 };

static void answer_question(struct runner *runner, press key)
{
    struct editor *editor = runner_editor(runner);
    char *line = NULL;
    const char *then = NULL;
    for (size_t i = 0; i < editor->question.count; i++) {
        const struct answer *answer = &editor->question.answers[i];
        if (answer->key == key) {
            text_replace(&line, answer->command);
            then = answer->then;
        }
    }
    if (line || key == PRESS_ESCAPE || key == (PRESS_CONTROL | 'c')) {
        editor_drop_question(editor);
    }
    if (line && command_run_interactive(runner, line) && then && !editor->question.text &&
        !editor->prompt.open) {
        command_run_interactive(runner, then);
    }
    free(line);
}

static const struct keymap *current_keymap(const struct editor *editor)
{
    return editor->focus == FOCUS_LEVEL ? &editor->settings.keys : &editor->settings.panel_keys;
}

/* Characters search a list, except that ":" still opens the prompt before a search has begun. */
static bool search_menu(struct editor *editor, press key)
{
    struct menu *menu = &editor->menu;
    const bool bound = keymap_command(current_keymap(editor), key) != NULL;
    const size_t size = menu->filter.text.size;
    if (editor->focus != FOCUS_MENU ||
        (bound && (!press_is_text(key) || (key == ':' && size == 0))) ||
        !line_edit_press(&menu->filter, key)) {
        return false;
    }
    if (menu->filter.text.size != size) {
        menu_filter(menu);
    }
    return true;
}

/* All the edits of a counted key are one undo step. */
static void run_binding(struct runner *runner, press key, int32_t times)
{
    struct editor *editor = runner_editor(runner);
    char *line = text_copy(keymap_command(current_keymap(editor), key));
    const uint64_t stroke =
        times > 1 && editor->tool.stroke == 0 ? ++editor->tool.strokes_begun : 0;
    editor->tool.stroke = stroke != 0 ? stroke : editor->tool.stroke;
    bool going = line != NULL;
    for (int32_t i = 0; going && i < times; i++) {
        going = command_run_interactive(runner, line) && !editor->quitting;
    }
    editor->tool.stroke = editor->tool.stroke == stroke ? 0 : editor->tool.stroke;
    free(line);
}

static void continue_count(struct runner *runner, press key)
{
    struct editor *editor = runner_editor(runner);
    if (key >= '0' && key <= '9') {
        editor->count = MIN(editor->count * 10 + (int32_t)(key - '0'), LARGEST_COUNT);
    } else if (key == PRESS_BACKSPACE) {
        editor->count /= 10;
    } else {
        editor->counting = false;
        run_binding(runner, key, key == PRESS_ESCAPE ? 0 : MAX(editor->count, 1));
    }
}

static void handle_press(struct runner *runner, press key)
{
    struct editor *editor = runner_editor(runner);
    const bool modal = editor->question.text || editor->prompt.open;
    const bool for_terminal = key == (PRESS_CONTROL | 'z') || key == (PRESS_CONTROL | 'l');
    /* A terminal sends Alt and a key as Esc and the key, and a slow link joins those two. */
    if (key & PRESS_META && (modal || !keymap_command(current_keymap(editor), key))) {
        handle_press(runner, PRESS_ESCAPE);
        handle_press(runner, key & ~(press)PRESS_META);
    } else if (editor->question.text && !for_terminal) {
        answer_question(runner, key);
    } else if (editor->prompt.open && !for_terminal) {
        prompt_press(runner, key);
    } else if (editor->counting) {
        continue_count(runner, key);
    } else if (!search_menu(editor, key)) {
        run_binding(runner, key, 1);
    }
}

static void handle_paste(struct runner *runner, const char *text)
{
    struct editor *editor = runner_editor(runner);
    if (editor->prompt.open) {
        prompt_paste(runner, text);
    } else if (editor->focus == FOCUS_MENU && !editor->question.text) {
        line_edit_insert(&editor->menu.filter, text);
        menu_filter(&editor->menu);
    } else {
        editor_say(editor, NOTE_INFO,
                   "pasted text was ignored; it goes into the prompt or a search");
    }
}

void input_handle(struct runner *runner, const struct event *event)
{
    struct editor *editor = runner_editor(runner);
    if (!editor->document && editor->focus == FOCUS_LEVEL) {
        command_run_interactive(runner, editor->on_screen ? "start" : "new");
    }
    editor_settle(editor);
    if (event->type != EVENT_MOUSE || event->mouse.action != MOUSE_UP) {
        editor->log_seen = editor->log_count;
    }
    if (event->type == EVENT_PRESS) {
        handle_press(runner, event->key);
    } else if (event->type == EVENT_PASTE) {
        handle_paste(runner, event->text);
    } else if (!editor->question.text && !editor->prompt.open) {
        mouse_handle(runner, event->mouse);
    }
}

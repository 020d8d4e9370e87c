#include "command/input.h"

#include "base/memory.h"
#include "command/interactive.h"
#include "command/mouse.h"
#include "command/prompt.h"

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

/* All the edits of a counted key are one undo step. */
static void run_binding(struct runner *runner, press key, int32_t times)
{
    struct editor *editor = runner_editor(runner);
    char *line = text_copy(mode_binding(editor, key));
    const uint64_t stroke =
        times > 1 && editor->tool.stroke == 0 ? ++editor->tool.strokes_begun : 0;
    if (stroke != 0) {
        editor->tool.stroke = stroke;
    }
    bool going = line != NULL;
    for (int32_t i = 0; going && i < times; i++) {
        going = command_run_interactive(runner, line) && !editor->quitting;
    }
    if (editor->tool.stroke == stroke) {
        editor->tool.stroke = 0;
    }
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
    const struct mode *panel = mode_panel(editor);
    const bool modal = editor->question.text || editor->prompt.open;
    const bool for_terminal = key == (PRESS_CONTROL | 'z') || key == (PRESS_CONTROL | 'l');
    /* A terminal sends Alt and a key as Esc and the key, and a slow link joins those two. */
    if (key & PRESS_META && (modal || !mode_binding(editor, key))) {
        handle_press(runner, PRESS_ESCAPE);
        handle_press(runner, key & ~(press)PRESS_META);
    } else if (editor->question.text && !for_terminal) {
        answer_question(runner, key);
    } else if (editor->prompt.open && !for_terminal) {
        prompt_press(runner, key);
    } else if (editor->counting) {
        continue_count(runner, key);
    } else if (!panel || !panel->type_key || !panel->type_key(editor, key)) {
        run_binding(runner, key, 1);
    }
}

static void handle_release(struct editor *editor, press key)
{
    const struct mode *panel = mode_panel(editor);
    const char *command = mode_binding(editor, key);
    if (panel && panel->release && command) {
        panel->release(editor, command);
    }
}

static void handle_paste(struct runner *runner, const char *text)
{
    struct editor *editor = runner_editor(runner);
    const struct mode *panel = mode_panel(editor);
    if (editor->prompt.open) {
        prompt_paste(runner, text);
    } else if (panel && panel->paste && !editor->question.text) {
        panel->paste(editor, text);
    } else {
        editor_say(editor, NOTE_INFO,
                   "pasted text was ignored; it goes into the prompt or a search");
    }
}

void input_handle(struct runner *runner, const struct event *event)
{
    struct editor *editor = runner_editor(runner);
    editor->key_repeats = event->repeated;
    if (event->type == EVENT_RELEASE) {
        handle_release(editor, event->key);
        handle_release(editor, event->bare_key);
        return;
    }
    if (!editor->document && !mode_panel(editor)) {
        command_run_interactive(runner, editor->on_screen ? "start" : "new");
    }
    editor_refresh(editor);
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

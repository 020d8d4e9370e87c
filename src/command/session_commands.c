/* Commands about commands: repeating, typing and testing. */
#include "command/input.h"
#include "command/prompt.h"
#include "command/table.h"
#include "editor/background.h"

enum { LARGEST_SCREEN = 2000 };

static bool run_repeat(struct call *call)
{
    if (call->editor->last_edit.size == 0) {
        return error_set(call->error, "there is no edit to repeat yet");
    }
    return call_run(call, "%s", buffer_text(&call->editor->last_edit));
}

static bool run_times(struct call *call)
{
    call->editor->counting = true;
    call->editor->count = 0;
    return true;
}

static bool run_prompt(struct call *call)
{
    prompt_open(call->runner, call->count > 0 ? call->words[0] : "");
    return true;
}

static bool run_bind(struct call *call)
{
    const char *line = call->count > 1 ? call->words[1] : "";
    press key;
    if (!press_parse(call->words[0], &key, call->error) || !command_check(line, call->error)) {
        return false;
    }
    keymap_bind(&call->editor->settings.keys, key, line);
    return true;
}

static bool run_keys(struct call *call)
{
    struct event event = {.type = EVENT_PRESS};
    for (size_t i = 0; i < call->count; i++) {
        if (!press_parse(call->words[i], &event.key, call->error)) {
            return false;
        }
    }
    for (size_t i = 0; i < call->count && !call->editor->quitting; i++) {
        press_parse(call->words[i], &event.key, call->error);
        input_handle(call->runner, &event);
    }
    return true;
}

static bool run_type(struct call *call)
{
    input_handle(call->runner, &(struct event){.type = EVENT_PASTE, .text = call->words[0]});
    return true;
}

static bool run_mouse(struct call *call)
{
    static const char *const actions[] = {"down", "drag", "up", "wheel-up", "wheel-down"};
    struct event event = {.type = EVENT_MOUSE};
    while (!call_has(call, 0, actions[event.mouse.action])) {
        event.mouse.action++;
    }
    event.mouse.button = call->count > 3 ? BUTTON_RIGHT : BUTTON_LEFT;
    if (!call_int(call, 1, 0, LARGEST_SCREEN, &event.mouse.at.x) ||
        !call_int(call, 2, 0, LARGEST_SCREEN, &event.mouse.at.y)) {
        return false;
    }
    input_handle(call->runner, &event);
    return true;
}

static bool run_screen(struct call *call)
{
    struct editor *editor = call->editor;
    struct cell size = editor->size;
    if (call->count == 1) {
        return error_set(call->error, "expected: screen [COLUMNS ROWS]");
    }
    if (!call_int(call, 0, 1, LARGEST_SCREEN, &size.x) ||
        !call_int(call, 1, 1, LARGEST_SCREEN, &size.y)) {
        return false;
    }
    if (!editor->document && !mode_panel(editor) && !call_run(call, "start")) {
        return false;
    }
    if (!editor->on_screen) {
        editor->size = size;
    }
    background_finish(editor);
    editor_refresh(editor);
    if (editor->host.write_screen) {
        editor->host.write_screen(editor, &call->reply->output);
    }
    return true;
}

static bool run_redraw(struct call *call)
{
    const struct host *host = &call->editor->host;
    if (host->redraw) {
        host->redraw(host->context);
    }
    return true;
}

static bool run_suspend(struct call *call)
{
    const struct host *host = &call->editor->host;
    if (host->suspend) {
        host->suspend(host->context);
    }
    return true;
}

const struct command session_commands[] = {
    {"repeat", "", ON_LEVEL, run_repeat, "Do the last edit again, at the cursor"},
    {"times", "", 0, run_times, "Type a count, then a key to press that often"},
    {"prompt", "[TEXT]", 0, run_prompt, "Type a command"},
    {"bind", "KEY [COMMAND]", 0, run_bind,
     "Bind a key to a quoted command, or to nothing, until you quit"},
    {"keys", "KEY...", 0, run_keys, "Press keys, through the real key map"},
    {"type", "TEXT", 0, run_type, "Paste text into the prompt or a search"},
    {"mouse", "down|drag|up|wheel-up|wheel-down COLUMN ROW [right]", 0, run_mouse,
     "Work the mouse"},
    {"screen", "[COLUMNS ROWS]", 0, run_screen, "Print the screen as text"},
    {"redraw", "", 0, run_redraw, "Draw the whole screen again"},
    {"suspend", "", 0, run_suspend, "Return to the shell, until 'fg'"},
    {0},
};

#include "command/interactive.h"

#include <string.h>

#include "base/memory.h"
#include "mode/list.h"

/* One line fits the status line; more need a list. */
static void show_output(struct editor *editor, const char *line, struct buffer *output)
{
    const char *first_end = output->bytes ? strchr(output->bytes, '\n') : NULL;
    if (!first_end) {
        return;
    }
    struct menu *menu = first_end[1] != '\0' ? list_open(editor, line) : NULL;
    for (char *at = output->bytes, *end; (end = strchr(at, '\n')) != NULL; at = end + 1) {
        *end = '\0';
        if (menu) {
            menu_add(menu, at, NULL);
        } else {
            editor_say(editor, NOTE_INFO, "%s", at);
        }
    }
    if (menu) {
        menu_filter(menu);
    }
}

bool command_run_interactive(struct runner *runner, const char *line)
{
    /* A copy, since the command may well free the menu or the binding that the line came from. */
    char *own_line = text_copy(line);
    struct editor *editor = runner_editor(runner);
    struct reply reply = {0};
    struct error error;
    const bool ok = command_run(runner, own_line, true, &reply, &error);
    show_output(editor, own_line, &reply.output);
    editor_say_report(editor, &reply.report);
    if (!ok) {
        editor_say_error(editor, &error);
    }
    buffer_clear(&reply.output);
    free(own_line);
    return ok;
}

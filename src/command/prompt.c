#include "command/prompt.h"

#include <string.h>

#include "base/memory.h"
#include "command/complete.h"
#include "command/interactive.h"

enum { MOST_REMEMBERED = 500 };

/* Finds what the word before the caret could become, and the usage of the command so far. */
static void refresh_completions_and_guidance(struct editor *editor)
{
    struct prompt *prompt = &editor->prompt;
    const char *text = buffer_text(&prompt->line.text);
    char *before = memory_copy(text, prompt->line.caret);
    texts_clear(&prompt->completions);
    prompt->completion = 0;
    prompt->completed_from = complete_line(editor, before, &prompt->completions);
    free(before);

    text += strspn(text, " ");
    char *name = memory_copy(text, strcspn(text, " "));
    const struct command *command = command_find(name);
    buffer_truncate(&prompt->guidance, 0);
    if (command) {
        buffer_printf(&prompt->guidance, "%s%s%s: %s", name, *command->usage ? " " : "",
                      command->usage, command->help);
    }
    free(name);
}

void prompt_open(struct runner *runner, const char *text)
{
    struct editor *editor = runner_editor(runner);
    editor->prompt.open = true;
    editor->prompt.recalled = 0;
    line_edit_set(&editor->prompt.line, text);
    if (text_ends_with_nocase(text, "\"")) {
        line_edit_press(&editor->prompt.line, PRESS_LEFT); /* to type within the quotes */
    }
    refresh_completions_and_guidance(editor);
}

void prompt_paste(struct runner *runner, const char *text)
{
    struct editor *editor = runner_editor(runner);
    line_edit_insert(&editor->prompt.line, text);
    refresh_completions_and_guidance(editor);
}

static void submit(struct runner *runner)
{
    struct prompt *prompt = &runner_editor(runner)->prompt;
    struct texts *history = &prompt->history;
    const char *line = buffer_text(&prompt->line.text);
    prompt->open = false;
    if (*line && (history->count == 0 || !text_equal(history->items[history->count - 1], line))) {
        if (history->count == MOST_REMEMBERED) {
            free(history->items[0]);
            memmove(history->items, history->items + 1, --history->count * sizeof *history->items);
        }
        texts_add(history, line);
    }
    command_run_interactive(runner, line);
}

static void recall_from_history(struct prompt *prompt, int by)
{
    const int64_t back = CLAMP((int64_t)prompt->recalled + by, 0, (int64_t)prompt->history.count);
    if ((size_t)back != prompt->recalled) {
        prompt->recalled = (size_t)back;
        line_edit_set(&prompt->line,
                      back > 0 ? prompt->history.items[prompt->history.count - (size_t)back] : "");
    }
}

static void put_word(struct prompt *prompt, const char *word, size_t size)
{
    struct line_edit *line = &prompt->line;
    buffer_splice(&line->text, prompt->completed_from, line->caret - prompt->completed_from, word,
                  size);
    line->caret = prompt->completed_from + size;
}

static size_t shared_prefix(const struct texts *words)
{
    size_t size = strlen(words->items[0]);
    for (size_t i = 1; i < words->count; i++) {
        while (strncmp(words->items[0], words->items[i], size) != 0) {
            size--;
        }
    }
    while ((words->items[0][size] & 0xC0) == 0x80) {
        size--;
    }
    return size;
}

/* Inserts the prefix that all completions share; after that, each press tries the next. */
static void complete(struct editor *editor, bool forward)
{
    struct prompt *prompt = &editor->prompt;
    const struct texts *choices = &prompt->completions;
    if (choices->count == 0) {
        return;
    }
    const size_t shared = shared_prefix(choices);
    if (choices->count == 1 ||
        (prompt->completion == 0 && shared > prompt->line.caret - prompt->completed_from)) {
        put_word(prompt, choices->items[0], shared);
        if (choices->count == 1 && shared > 0 && !strchr("/=:", choices->items[0][shared - 1])) {
            line_edit_insert(&prompt->line, " ");
        }
        refresh_completions_and_guidance(editor);
        return;
    }
    if (forward) {
        prompt->completion = prompt->completion % choices->count + 1;
    } else {
        prompt->completion = prompt->completion > 1 ? prompt->completion - 1 : choices->count;
    }
    const char *choice = choices->items[prompt->completion - 1];
    put_word(prompt, choice, strlen(choice));
}

void prompt_press(struct runner *runner, press key)
{
    struct editor *editor = runner_editor(runner);
    struct prompt *prompt = &editor->prompt;
    const bool backed_out = key == PRESS_BACKSPACE && prompt->line.text.size == 0;
    if (key == PRESS_ESCAPE || key == (PRESS_CONTROL | 'c') || backed_out) {
        prompt->open = false;
    } else if (key == PRESS_ENTER) {
        submit(runner);
    } else if ((key & ~(press)PRESS_SHIFT) == PRESS_TAB) {
        complete(editor, key == PRESS_TAB);
    } else {
        if (key == PRESS_UP || key == (PRESS_CONTROL | 'p')) {
            recall_from_history(prompt, 1);
        } else if (key == PRESS_DOWN || key == (PRESS_CONTROL | 'n')) {
            recall_from_history(prompt, -1);
        } else {
            line_edit_press(&prompt->line, key);
        }
        refresh_completions_and_guidance(editor);
    }
}

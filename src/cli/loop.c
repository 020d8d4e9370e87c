#include "cli/loop.h"

#include "base/memory.h"
#include "cli/console.h"
#include "cli/launch.h"
#include "cli/subcommand.h"
#include "command/input.h"
#include "command/interactive.h"
#include "editor/background.h"
#include "editor/files.h"
#include "format/address.h"
#include "term/terminal.h"
#include "view/screen.h"

enum { PROGRESS_INTERVAL = 150 * MILLISECOND };

/* How many milliseconds a dropped frame waits before it is tried again. */
enum { RETRY_DELAY = 8 };

struct session {
    struct editor *editor;
    struct runner *runner;
    struct terminal *terminal;
    struct canvas canvas;
    int64_t last_shown;      /* when the user last pressed a key or was shown progress */
    struct timer sync_timer; /* syncing is slow, so it waits for a pause in the keys */
};

static void draw(struct session *session)
{
    session->editor->size = terminal_size(session->terminal);
    editor_refresh(session->editor);
    screen_draw(session->editor, terminal_display(session->terminal), &session->canvas);
    terminal_draw(session->terminal, &session->canvas);
}

static bool show_progress(void *context, size_t done, size_t total)
{
    struct session *session = context;
    const int64_t now = clock_microseconds();
    if (now - session->last_shown < PROGRESS_INTERVAL) {
        return true;
    }
    session->last_shown = now;
    screen_draw_progress(&session->canvas, session->editor->doing, done, total);
    terminal_draw(session->terminal, &session->canvas);
    return !terminal_take_cancel(session->terminal);
}

static void redraw(void *context)
{
    terminal_invalidate(((struct session *)context)->terminal);
}

static void sync_journals(const struct editor *editor)
{
    for (size_t i = 0; i < editor->document_count; i++) {
        struct journal *journal = editor->documents[i]->journal;
        if (journal && journal_needs_sync(journal)) {
            journal_sync(journal);
        }
    }
}

static void suspend(void *context)
{
    const struct session *session = context;
    sync_journals(session->editor);
    terminal_suspend(session->terminal);
}

static bool run_program(void *context, const struct texts *arguments, struct error *error)
{
    const struct session *session = context;
    sync_journals(session->editor);
    terminal_release(session->terminal);
    const bool ok = launch(arguments, error);
    terminal_reclaim(session->terminal);
    return ok;
}

static void sync_after_pause(void *context, int64_t ticks)
{
    struct session *session = context;
    (void)ticks;
    timer_stop(&session->sync_timer);
    sync_journals(session->editor);
}

static bool open_file(struct session *session, const char *path, struct error *error)
{
    struct report report = {0};
    struct reply reply = {0};
    bool ok;
    session->last_shown = clock_microseconds();
    if (address_exists(path)) {
        char *line = menu_command("open", path);
        ok = command_run(session->runner, line, true, &reply, error);
        report = reply.report;
        free(line);
    } else {
        ok = files_new(session->editor, NULL, path, &report, error);
        report_add(&report, NOTE_INFO, "%s is a new level; ? shows the keys", path);
    }
    editor_say_report(session->editor, &report);
    return ok;
}

static bool open_files(struct session *session, const struct texts *files, const char *fallback,
                       struct error *error)
{
    struct editor *editor = session->editor;
    const struct cell size = terminal_size(session->terminal);
    canvas_reset(&session->canvas, size.x, size.y, terminal_display(session->terminal));
    for (size_t i = 0; i < files->count; i++) {
        if (!open_file(session, files->items[i], error)) {
            return false;
        }
    }
    if (editor->document_count > 1) {
        editor_switch_to(editor, editor->documents[0]);
    }
    if (files->count == 0) {
        editor->size = size;
        editor_refresh(editor); /* so that the command knows how much of a level shows */
        command_run_interactive(session->runner, fallback);
    }
    return true;
}

static void handle_event(struct session *session, const struct event *event)
{
    struct editor *editor = session->editor;
    session->last_shown = clock_microseconds();
    editor->size = terminal_size(session->terminal);
    input_handle(session->runner, event);
    timer_start(&session->sync_timer, &editor->scheduler, BACKGROUND_DELAY, sync_after_pause,
                session);
}

/* A prompt or a question over a game is typed as usual. */
static bool is_real_time(const struct editor *editor)
{
    const struct mode *panel = mode_panel(editor);
    return panel && panel->flags & MODE_REAL_TIME && !editor->prompt.open && !editor->question.text;
}

/* Returns how many milliseconds to wait for input, or -1 to wait for ever. */
static int choose_timeout(const struct session *session, bool needs_drawing)
{
    const int until_work = scheduler_timeout(&session->editor->scheduler);
    if (!needs_drawing) {
        return until_work;
    }
    return until_work != 0 && terminal_is_behind(session->terminal) ? RETRY_DELAY : 0;
}

/* Returns false if the terminal went away. */
static bool run_loop(struct session *session)
{
    struct editor *editor = session->editor;
    struct terminal *terminal = session->terminal;
    bool needs_drawing = true;
    while (!editor->quitting) {
        terminal_set_real_time(terminal, is_real_time(editor));
        /* A burst of keys is drawn once, after the last. */
        if (needs_drawing && !terminal_has_input(terminal) && !terminal_is_behind(terminal)) {
            draw(session);
            needs_drawing = false;
        }
        background_start(editor);
        struct event event;
        const int timeout = choose_timeout(session, needs_drawing);
        const enum wait_result result = terminal_wait(terminal, timeout, &event);
        if (result == TERMINAL_GONE) {
            return false;
        }
        editor->hears_releases = terminal_can_report_releases(terminal);
        /* The ticks that fell due before a key come before it. */
        const bool has_input = result != TERMINAL_TIMEOUT;
        needs_drawing |= scheduler_run(&editor->scheduler, has_input) || has_input;
        if (result == TERMINAL_EVENT) {
            handle_event(session, &event);
        }
    }
    return true;
}

int loop_run(struct editor *editor, const struct texts *files, const char *fallback)
{
    struct error error;
    struct session session = {.editor = editor,
                              .terminal = terminal_open(&editor->settings.overrides, &error)};
    if (!session.terminal) {
        return console_fail(&error);
    }
    session.runner = runner_new(editor);
    editor->on_screen = true;
    editor->host = (struct host){
        editor->host.write_screen, redraw, suspend, run_program, show_progress, &session};
    terminal_set_mouse(session.terminal, editor->settings.mouse);

    const bool opened = open_files(&session, files, fallback, &error);
    const bool finished = opened && run_loop(&session);
    timer_stop(&session.sync_timer);
    sync_journals(editor);
    terminal_close(session.terminal);
    editor->host = (struct host){0};
    runner_free(session.runner);
    canvas_clear(&session.canvas);
    if (!opened) {
        return console_fail(&error);
    }
    return finished ? STATUS_DONE : STATUS_FAILED;
}

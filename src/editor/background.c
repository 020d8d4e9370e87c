#include "editor/background.h"

/* This job checks the level itself, not a copy, so the document cancels it before each edit. */
static void run_check(struct job *job, void *context)
{
    struct document *document = context;
    const struct check_options options = {.interrupted = job_interrupted, .context = job};
    if (check_level(document->level, &options, &document->findings)) {
        document->checked_serial = history_serial(document->history);
    }
}

void background_start(struct editor *editor)
{
    struct document *document = editor->document;
    for (size_t i = 0; i < editor->modes.count; i++) {
        const struct mode *mode = editor->modes.active[i].mode;
        if (mode->update) {
            mode->update(editor);
        }
    }
    if (document && !job_is_active(&document->check_job) &&
        document->checked_serial != history_serial(document->history)) {
        job_start(&document->check_job, &editor->scheduler, BACKGROUND_DELAY, run_check, document);
    }
}

void background_finish(struct editor *editor)
{
    background_start(editor);
    for (size_t i = 0; i < editor->modes.count; i++) {
        const struct mode *mode = editor->modes.active[i].mode;
        if (mode->update) {
            job_finish(mode->update(editor));
        }
    }
    if (editor->document) {
        job_finish(&editor->document->check_job);
    }
}

#include "editor/background.h"

#include <sys/stat.h>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/memory.h"
#include "format/address.h"
#include "format/registry.h"

/* A reader cannot pause everywhere, so a larger file would delay keys. */
#define LARGEST_PREVIEW (8 * MEBI)

static bool yield_on_progress(void *job, size_t done, size_t total)
{
    (void)done;
    (void)total;
    return job_yield(job);
}

static struct level *load_preview(const char *path, struct job *job)
{
    const struct format_options options = {.progress = yield_on_progress, .progress_context = job};
    const struct embedded_file *sample = embedded_find(path);
    struct error ignored; /* opening it will say what is wrong */
    struct stat status;
    if (sample) {
        return format_load_bytes(path, sample->bytes, sample->size, &options, NULL, NULL, &ignored);
    }
    char *file = address_path(path);
    const bool small = stat(file, &status) == 0 &&
                       (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) &&
                       (uintmax_t)status.st_size <= LARGEST_PREVIEW;
    free(file);
    return small ? format_load(path, &options, NULL, NULL, &ignored) : NULL;
}

static void run_preview(struct job *job, void *context)
{
    struct editor *editor = context;
    struct level *level = editor->preview_path ? load_preview(editor->preview_path, job) : NULL;
    if (!job_yield(job)) {
        level_free(level);
        return;
    }
    document_free(editor->preview);
    editor->preview = level ? document_new(level, editor->settings.tileset) : NULL;
}

static void start_preview(struct editor *editor)
{
    const struct menu_item *item = menu_chosen(&editor->menu);
    const char *path = item ? item->preview : NULL;
    if (!text_equal(path, editor->preview_path)) {
        job_start(&editor->preview_job, &editor->scheduler, BACKGROUND_DELAY, run_preview, editor);
        text_replace(&editor->preview_path, path);
    }
}

static bool is_cancelled(void *job)
{
    return !job_yield(job);
}

/* It reads the level itself, not a copy: the document cancels it before each edit. */
static void run_check(struct job *job, void *context)
{
    struct document *document = context;
    const struct check_options options = {.interrupted = is_cancelled, .context = job};
    if (check_level(document->level, &options, &document->findings)) {
        document->checked_serial = history_serial(document->history);
    }
}

void background_start(struct editor *editor)
{
    struct document *document = editor->document;
    start_preview(editor);
    if (document && !job_is_active(&document->check_job) &&
        document->checked_serial != history_serial(document->history)) {
        job_start(&document->check_job, &editor->scheduler, BACKGROUND_DELAY, run_check, document);
    }
}

void background_finish(struct editor *editor)
{
    background_start(editor);
    job_finish(&editor->preview_job);
    if (editor->document) {
        job_finish(&editor->document->check_job);
    }
}

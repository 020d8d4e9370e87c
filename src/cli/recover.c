/* wowed recover: the unsaved edits of an editor that died. */
#include <time.h>

#include "base/file.h"
#include "base/memory.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "format/address.h"
#include "format/registry.h"
#include "journal/journal.h"

/* `file` is the orphan's journal, or the file that its level is a member of; NULL for untitled. */
static bool belongs_to(const struct orphan *orphan, const char *file)
{
    if (!file) {
        return !orphan->path;
    }
    char *container =
        orphan->path && address_member(orphan->path) ? address_path(orphan->path) : NULL;
    const bool belongs =
        file_same(orphan->journal, file) || (container && address_same(container, file));
    free(container);
    return belongs;
}

/* Moves the orphans that belong to `file` to the front, and returns their count. */
static size_t move_to_front(struct orphans *orphans, const char *file)
{
    size_t count = 0;
    for (size_t i = 0; i < orphans->count; i++) {
        const struct orphan orphan = orphans->items[i];
        if (belongs_to(&orphan, file)) {
            orphans->items[i] = orphans->items[count];
            orphans->items[count++] = orphan;
        }
    }
    return count;
}

/* Returns how many of `orphans`, from the first, were asked for. `file` may be NULL. */
static size_t find_wanted(const char *file, bool untitled, struct orphans *orphans)
{
    journal_find_orphans(NULL, orphans);
    if (!file) {
        return untitled ? move_to_front(orphans, NULL) : orphans->count;
    }
    const size_t count = move_to_front(orphans, file);
    if (count > 0) {
        return count;
    }
    journal_find_orphans(file, orphans);
    return orphans->count;
}

static int fail_without_edits(const char *file)
{
    const long holder = file ? journal_holder(file) : 0;
    struct error error;
    if (holder) {
        error_set(&error, "nothing to recover: it is still open in process %ld", holder);
    } else {
        error_set(&error, "no unsaved edits to recover");
    }
    if (file) {
        error_in_file(&error, file);
    }
    return console_fail(&error);
}

static int list(const struct orphan *orphans, size_t count)
{
    struct buffer lines = {0};
    tzset();
    for (size_t i = 0; i < count; i++) {
        const time_t time = (time_t)orphans[i].time;
        struct tm parts = {0};
        char when[64];
        localtime_r(&time, &parts);
        buffer_add(&lines, when, strftime(when, sizeof when, "%Y-%m-%d %H:%M:%S\t", &parts));
        text_add_printable(&lines, orphans[i].path ? orphans[i].path : "untitled");
        buffer_add_char(&lines, '\t');
        text_add_printable(&lines, orphans[i].journal);
        buffer_add_char(&lines, '\n');
    }
    return console_print(&lines) ? STATUS_DONE : STATUS_FAILED;
}

static int save_recovered_level(const struct level *level, const char *out,
                                const struct arguments *arguments)
{
    const struct format_options options = {
        .format = arguments_get(arguments, "--to"),
        .lossy = arguments_get(arguments, "--lossy") != NULL,
    };
    struct error error;
    const struct format *format = format_for_output(out, level, &options, &error);
    if (!format) {
        return console_fail_usage(&error);
    }
    struct report losses = {0};
    const bool saved = format_save(level, out, format, &options, &losses, &error);
    if (!saved && error.kind == ERROR_WOULD_LOSE) {
        error_set(&error, "not written; a .level holds everything, and --lossy accepts the losses");
        error_in_file(&error, out);
    }
    console_report(out, &losses);
    return saved ? STATUS_DONE : console_fail(&error);
}

/* `count` orphans match; the first is the newest. */
static int write_newest(const struct orphan *orphan, size_t count,
                        const struct arguments *arguments)
{
    const char *out = arguments_get(arguments, "-o");
    struct report report = {0};
    struct error error;
    if (orphan->path && address_same(orphan->path, out)) {
        error_set(&error, "recovery never overwrites the level; give -o another name");
        error_in_file(&error, out);
        return console_fail(&error);
    }
    struct level *level = journal_recover(orphan, &report, &error);
    if (level && count > 1) {
        report_add(&report, NOTE_INFO, "this is the newest of %zu; 'wowed recover' lists them",
                   count);
    }
    console_report(orphan->path ? orphan->path : "untitled", &report);
    const int status = level ? save_recovered_level(level, out, arguments) : console_fail(&error);
    level_free(level);
    return status;
}

static int run_recover(const struct arguments *arguments)
{
    const char *file = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    const bool untitled = arguments_get(arguments, "--untitled") != NULL;
    const bool writing = arguments_get(arguments, "-o") != NULL;
    const bool discarding = arguments_get(arguments, "--discard") != NULL;
    if (file ? untitled : !untitled && (writing || discarding)) {
        struct error error;
        error_set(&error, "say whose edits: either a FILE or --untitled");
        return console_fail_usage(&error);
    }
    struct orphans orphans = {0};
    const size_t count = find_wanted(file, untitled, &orphans);
    int status = STATUS_DONE;
    if (count == 0 && (file || untitled)) {
        status = fail_without_edits(file);
    } else if (writing) {
        status = write_newest(orphans.items, count, arguments);
    } else if (!discarding) {
        status = list(orphans.items, count);
    }
    if (discarding && status == STATUS_DONE) {
        journal_remove_orphan(orphans.items);
    }
    orphans_clear(&orphans);
    return status;
}

static const struct flag flags[] = {
    {"-o", "OUT", "write the level with its edits here; without this, list what there is"},
    {"--untitled", NULL, "instead of FILE: a level that was never saved"},
    {"--to", "FORMAT", "write OUT in this format, whatever its name"},
    {"--lossy", NULL, "write OUT even if it cannot hold everything"},
    {"--discard", NULL, "forget these edits, once any OUT is written"},
    {0},
};

const struct subcommand subcommand_recover = {
    .name = "recover",
    .operands = "[FILE]",
    .most = 1,
    .summary = "Get back the unsaved edits of an editor that was cut off",
    .example = "wowed recover caves.level -o rescued.level",
    .flags = flags,
    .run = run_recover,
};

/* wowed merge: joins two people's changes to one level. It is also git's merge driver. */
#include <stdio.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/git.h"
#include "cli/git_tools.h"
#include "cli/merge_whole.h"
#include "cli/subcommand.h"
#include "format/address.h"
#include "format/attachments.h"
#include "format/registry.h"
#include "merge/merge_files.h"

struct merge_job {
    struct merge_files files;
    struct merge_options options;
    bool has_preference; /* whether --prefer settles the conflicts */
    const char *output;
    bool is_elsewhere; /* whether -o named it */
    bool moves;        /* whether it is to live there, so that its paths start there */
};

/* In our format, unless -o has a name that asks for another: then it is a converted copy. */
static bool save_merged_level(const struct merge_job *job, const struct format *ours,
                              struct level *level, struct report *report, struct error *error)
{
    const char *home = job->files.home;
    const struct format_options conversion = {.game = job->files.game};
    const struct format *named =
        job->is_elsewhere ? format_for_output(job->output, level, &conversion, error) : NULL;
    const bool converts =
        named && named != ours && !text_lists(ours->extensions, path_extension(job->output));
    const struct format *format = converts ? named : ours;
    struct format_options same_format = merge_files_options(&job->files);
    same_format.home = job->moves ? job->output : home;

    /* Only a .level can refer to a file, such as its music, instead of holding it. */
    const bool ok =
        (format == lossless_format || attachments_fetch_all(level, home, report, error)) &&
        format_save(level, job->output, format, converts ? &conversion : &same_format, report,
                    error);
    return ok || error_in_file(error, home);
}

static void print_conflicts(const struct merge_job *job, const struct conflict *conflicts,
                            size_t listed, size_t count)
{
    struct buffer name = {0};
    text_add_printable(&name, job->files.home);
    for (size_t i = 0; i < listed; i++) {
        print_conflict(job->files.home, &conflicts[i]);
    }
    if (count > 0) {
        fprintf(stderr, "%s: %zu conflict%s%s; %s was kept there, and the rest is merged\n",
                buffer_text(&name), count, text_plural(count),
                listed < count ? ", not all listed" : "", side_names[job->options.choices.usual]);
    }
    buffer_clear(&name);
}

static int merge_and_save(const struct merge_job *job)
{
    struct merged_file merged;
    struct report report = {0};
    struct error error;
    bool ok = merge_files_run(&job->files, &job->options, &merged, &report, &error);
    const bool is_unsettled = merged.merge.conflict_count > 0 && !job->has_preference;
    struct level *result = merged.level;
    if (ok && is_unsettled && merged.base && git_mend_criss_cross_setup()) {
        report_add(&report, NOTE_WARNING,
                   "these branches have several common ancestors, so merge.wowed.recursive has "
                   "been set; if git stops at a conflict, run 'git merge --abort' and merge again");
        result = merged.base; /* as git itself does once it has that setting */
    }
    ok = ok && save_merged_level(job, merged.format, result, &report, &error);
    console_report(job->files.home, &report);
    if (ok) {
        print_conflicts(job, merged.merge.conflicts, merged.merge.listed,
                        merged.merge.conflict_count);
    } else {
        console_fail(&error);
    }
    merged_file_clear(&merged);
    return ok && !is_unsettled ? STATUS_DONE : STATUS_FAILED;
}

/* Whether the format's own merge gives the very file that is wanted, with nothing to convert. */
static bool is_merged_by_format(const struct merge_job *job)
{
    const struct format *format = merge_files_own_format(&job->files);
    const bool converts = text_equal(job->output, "-") ||
                          (job->is_elsewhere && format_for_name(job->output, NULL) != format);
    return format && !(converts && merge_files_runs_by_format(&job->files));
}

/* The result is stored as it is, since it need not be a level that wowed can read. */
static int merge_by_format(const struct merge_job *job)
{
    struct file_merge merge;
    struct report report = {0};
    struct error error;
    bool ok = merge_files_by_format(&job->files, &job->options, &merge, &report, &error);
    const bool marks = merge.is_marked && !job->has_preference;
    const bool is_stored =
        (ok || marks) && file_replace(job->output, merge.result.bytes, merge.result.size, &error);
    if (marks && is_stored) {
        report_add(&report, NOTE_WARNING,
                   "merged as plain text, with markers where lines conflict");
    }
    ok = ok && is_stored;
    console_report(job->files.home, &report);
    if (ok) {
        print_conflicts(job, merge.conflicts, merge.listed, merge.conflict_count);
    } else {
        console_fail(&error);
    }
    const bool is_settled = merge.conflict_count == 0 || job->has_preference;
    file_merge_clear(&merge);
    return ok && is_settled ? STATUS_DONE : STATUS_FAILED;
}

static bool edit_is_wanted(const struct arguments *arguments)
{
    return arguments_get(arguments, "--edit") || arguments_get(arguments, "-c");
}

static bool read_preference(const struct arguments *arguments, struct merge_job *job,
                            struct error *error)
{
    const char *side = arguments_get(arguments, "--prefer");
    job->has_preference = side != NULL;
    job->options.choices.usual = text_equal(side, side_names[THEIRS]) ? THEIRS : OURS;
    if (side && edit_is_wanted(arguments)) {
        return error_set(
            error, "--prefer leaves nothing to edit; in the editor, 'take %s all' does the same",
            side_names[job->options.choices.usual]);
    }
    return !side || text_equal(side, side_names[job->options.choices.usual]) ||
           error_set(error, "--prefer takes ours or theirs, not '%s'", side);
}

static int run_merge(const struct arguments *arguments)
{
    char *const *paths = arguments->operands.items;
    const char *ours = paths[1];
    const char *home = arguments_get(arguments, "--path");
    const char *output = arguments_get(arguments, "-o");
    struct merge_job job = {
        .files.paths = {[BASE] = paths[0], [OURS] = ours, [THEIRS] = paths[2]},
        .files.home = home ? home : ours,
        .files.game = arguments_get(arguments, "--game"),
        .output = output ? output : ours,
        .is_elsewhere = output != NULL,
        .moves = output && !home && !text_equal(output, "-"),
    };
    struct error error;
    if (!read_preference(arguments, &job, &error)) {
        return console_fail_usage(&error);
    }
    int status;
    if (!merge_files_read(&job.files, &error)) {
        status = console_fail(&error);
    } else if (edit_is_wanted(arguments)) {
        const char *path = output ? output : job.files.home;
        const bool has_members =
            merge_files_own_format(&job.files) && format_of_project(job.files.home);
        status = (has_members ? settle_whole_file : run_mergetool)(arguments, &job.files, path);
    } else if (is_merged_by_format(&job)) {
        status = merge_by_format(&job);
    } else {
        status = merge_and_save(&job);
    }
    merge_files_clear(&job.files);
    return status;
}

static const struct flag flags[] = {
    {"-o", "OUT", "write the result here, and leave OURS as it is"},
    {"--path", "NAME", "where the level really lives, if OURS is a temporary copy"},
    {"--prefer", "SIDE", "settle every conflict for ours or for theirs"},
    {"--edit", NULL, "settle the conflicts in the editor; status 1 unless all are, and are saved"},
    {"-c", "COMMAND", "as --edit, but run a command instead of showing the screen; repeats"},
    GAME_FLAG,
    {0},
};

const struct subcommand subcommand_merge = {
    .name = "merge",
    .operands = "BASE OURS THEIRS",
    .fewest = 3,
    .most = 3,
    .summary = "Bring their changes since BASE into OURS; status 1 on a conflict",
    .example = "wowed merge old.wowlv mine.wowlv yours.wowlv -o both.wowlv",
    .flags = flags,
    .run = run_merge,
};

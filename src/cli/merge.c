/* wowed merge: joins two people's changes to one level. It is also git's merge driver. */
#include <stdio.h>
#include <string.h>

#include "analysis/merge.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "format/registry.h"

struct job {
    const char *home; /* what messages call the level */
    const char *output;
    bool is_elsewhere;           /* whether -o named it */
    const struct format *format; /* of ours */
    struct format_options options;
};

/* git's temporary files have names that mean nothing, so errors say which side it was. */
static bool blame_side(const char *side, struct error *error)
{
    return error_within(error, "cannot read %s", side);
}

static struct level *load_side(const struct job *job, const char *path, const char *side,
                               const struct format **format, struct error *error)
{
    struct level *level = format_load(path, &job->options, format, NULL, error);
    if (!level) {
        blame_side(side, error);
    }
    return level;
}

/* Leaves `*base` NULL for an empty file, which is how git says that both sides added the level. */
static bool load_base(const struct job *job, const char *path, struct level **base,
                      struct error *error)
{
    if (file_is_folder(path)) {
        *base = load_side(job, path, "the base", NULL, error);
        return *base != NULL;
    }
    struct buffer bytes = {0};
    bool ok = file_read(path, &bytes, error);
    if (ok && bytes.size > 0) {
        *base = format_load_bytes(path, bytes.bytes, bytes.size, &job->options, NULL, NULL, error);
        ok = *base != NULL;
    }
    buffer_clear(&bytes);
    return ok || blame_side("the base", error);
}

/* A digest of the nodes that a .level would hold, each with the comments above it, in any order. */
static uint64_t digest_nodes(const struct job *job, const struct level *level)
{
    struct buffer text = {0};
    struct report notes = {0}; /* saving will meet these again, and any error too */
    struct error ignored;
    uint64_t digest = 0;
    uint64_t node = 0;
    format_save_bytes(level, job->output, job->format, &job->options, &text, &notes, &ignored);
    report_clear(&notes);
    for (const char *at = buffer_text(&text); *at; at += strspn(at, "\r\n")) {
        const size_t length = strcspn(at, "\r\n");
        node = hash_bytes(node, at, length);
        if (at[strspn(at, " \t")] == '}') {
            digest += node;
            node = 0;
        }
        at += length;
    }
    buffer_clear(&text);
    return digest + node;
}

/* Our comments and layout count for more than the order of objects does. */
static void settle_order(const struct job *job, struct merge *merge)
{
    const struct level *level = history_level(merge->history);
    if (!merge_settle_order(merge) || level->source.size == 0) {
        return;
    }
    const uint64_t settled = digest_nodes(job, level);
    history_undo(merge->history);
    if (digest_nodes(job, level) == settled) {
        history_redo(merge->history);
    }
}

/* In our format, unless -o has a name that asks for another: then it is a converted copy. */
static bool save(const struct job *job, const struct level *level, struct report *report,
                 struct error *error)
{
    const struct format_options copying = {.game = job->options.game};
    const struct format *named =
        job->is_elsewhere ? format_for_output(job->output, level, &copying, error) : NULL;
    if (named && !text_lists(job->format->extensions, path_extension(job->output)) &&
        named != job->format) {
        return format_save(level, job->output, named, &copying, report, error);
    }
    return format_save(level, job->output, job->format, &job->options, report, error);
}

static void print_conflicts(const struct job *job, const struct merge *merge)
{
    struct buffer name = {0};
    text_add_printable(&name, job->home);
    for (size_t i = 0; i < merge->listed; i++) {
        const struct conflict *conflict = &merge->conflicts[i];
        fprintf(stderr, "%s: conflict: %s: ours %s, theirs %s\n", buffer_text(&name),
                conflict->place, conflict->ours, conflict->theirs);
    }
    if (merge->conflict_count > 0) {
        fprintf(stderr, "%s: %zu conflict%s%s; ours was kept there, and the rest is merged\n",
                buffer_text(&name), merge->conflict_count, text_plural(merge->conflict_count),
                merge->listed < merge->conflict_count ? ", not all listed" : "");
    }
    buffer_clear(&name);
}

/* Takes `ours`. */
static int merge_and_save(const struct job *job, struct level *base, struct level *ours,
                          struct level *theirs)
{
    struct merge merge;
    struct report report = {0};
    struct error error;
    bool ok = merge_levels(base, ours, theirs, &merge, &report, &error);
    if (ok) {
        settle_order(job, &merge);
        ok = save(job, history_level(merge.history), &report, &error);
    }
    console_report(job->home, &report);
    if (ok) {
        print_conflicts(job, &merge);
    } else {
        error_in_file(&error, job->home);
        console_fail(&error);
    }
    const int status = ok && merge.conflict_count == 0 ? STATUS_DONE : STATUS_FAILED;
    merge_clear(&merge);
    return status;
}

static int run_merge(const struct arguments *arguments)
{
    char *const *paths = arguments->operands.items;
    const char *home = arguments_get(arguments, "--path");
    const char *output = arguments_get(arguments, "-o");
    struct job job = {
        .home = home ? home : paths[1],
        .output = output ? output : paths[1],
        .is_elsewhere = output != NULL,
        .options = {.game = arguments_get(arguments, "--game"), .alone = true},
    };
    /* All three are read as if they lay in one place, so that equal paths in them stay equal. */
    job.options.home = job.home;

    struct error error;
    struct level *base = NULL;
    struct level *theirs = NULL;
    struct level *ours = load_side(&job, paths[1], "ours", &job.format, &error);
    if (ours && load_base(&job, paths[0], &base, &error)) {
        theirs = load_side(&job, paths[2], "theirs", NULL, &error);
    }
    int status;
    if (theirs) {
        status = merge_and_save(&job, base, ours, theirs);
    } else {
        level_free(ours);
        status = console_fail(&error);
    }
    level_free(base);
    level_free(theirs);
    return status;
}

static const struct flag flags[] = {
    {"-o", "OUT", "write the result here, and leave OURS as it is"},
    {"--path", "NAME", "where the level really lives, if OURS is a temporary copy"},
    {"--game", "GAME", "a game's name, or the path of a .game or .ogmo file"},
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

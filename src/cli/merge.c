/* wowed merge: joins two people's changes to one level. It is also git's merge driver. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/git_setup.h"
#include "cli/subcommand.h"
#include "format/address.h"
#include "format/attachments.h"
#include "format/registry.h"
#include "merge/comments.h"
#include "merge/merge.h"

/* In the order of the operands. */
enum { BASE, OURS, THEIRS, VERSION_COUNT };

struct merge_job {
    const char *home; /* what messages call the level */
    const char *output;
    bool is_elsewhere;           /* whether -o named it */
    bool moves;                  /* whether it is to live there, so that its paths start there */
    const struct format *format; /* of ours */
    struct format_options options;
};

/* git's temporary files have names that mean nothing, so errors say which side it was. */
static bool fail_on_side(const char *side, struct error *error)
{
    return error_within(error, "cannot read %s", side);
}

static struct level *load_side(const struct merge_job *job, const char *path, const char *side,
                               const struct format **format, struct error *error)
{
    struct level *level = format_load(path, &job->options, format, NULL, error);
    if (!level) {
        fail_on_side(side, error);
    }
    return level;
}

/* Leaves `*base` NULL for an empty file, which is how git says that both sides added the level. */
static bool load_base(const struct merge_job *job, const char *path, struct level **base,
                      struct error *error)
{
    if (file_is_folder(path)) {
        *base = load_side(job, path, "the base", NULL, error);
        return *base != NULL;
    }
    struct buffer bytes = {0};
    bool ok = address_read(path, &bytes, error);
    if (ok && bytes.size > 0) {
        *base = format_load_bytes(path, bytes.bytes, bytes.size, &job->options, NULL, NULL, error);
        ok = *base != NULL;
    }
    buffer_clear(&bytes);
    return ok || fail_on_side("the base", error);
}

/* From the text that it was read from, since a pipe cannot be read twice. */
static struct level *reread_with_game(const struct merge_job *job, const struct level *level,
                                      const char *game_path)
{
    if (level->source.size == 0 || !text_equal(level->game->path, game_path)) {
        return NULL;
    }
    struct format_options options = job->options;
    struct error ignored;
    options.game = game_path;
    return format_load_bytes(job->home, level->source.bytes, level->source.size, &options, NULL,
                             NULL, &ignored);
}

/* A level that does not name its project finds it only when it may read the files around it. */
static struct level *reread_with_project(const struct merge_job *job, const char *path)
{
    struct format_options options = job->options;
    struct buffer bytes = {0};
    struct error ignored;
    options.alone = false;
    struct level *level =
        file_read_regular(path, &bytes, &ignored)
            ? format_load_bytes(path, bytes.bytes, bytes.size, &options, NULL, NULL, &ignored)
            : NULL;
    buffer_clear(&bytes);
    return level;
}

/* NULL if that fails, or if `ours`, the game that our side was read with, lacks nothing. */
static struct level *reread_side(const struct merge_job *job, const char *path,
                                 const struct level *level, const struct game *ours)
{
    if (job->format->project_extension && !job->options.game) {
        return reread_with_project(job, path);
    }
    return game_is_placeholder(ours) && ours->path ? reread_with_game(job, level, ours->path)
                                                   : NULL;
}

/*
 * The definition knows defaults and spellings that a placeholder cannot. But it may be missing, or
 * of another version than one of the sides, so it is used only if it fits them all.
 */
static void prefer_real_game(const struct merge_job *job, char *const *paths,
                             struct level **versions)
{
    const struct game *game = versions[OURS]->game;
    struct level *reread[VERSION_COUNT] = {0};
    reread[OURS] = reread_side(job, paths[OURS], versions[OURS], game);
    const char *found = reread[OURS] ? reread[OURS]->game->path : NULL;
    bool fits = found != NULL;
    for (size_t i = 0; fits && i < VERSION_COUNT; i++) {
        if (i != OURS && versions[i]) {
            reread[i] = reread_side(job, paths[i], versions[i], game);
            fits = reread[i] && text_equal(reread[i]->game->path, found);
        }
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        level_free(fits ? versions[i] : reread[i]);
        if (fits) {
            versions[i] = reread[i];
        }
    }
}

/* A digest of the nodes that a .level would hold, each with the comments above it, in any order. */
static uint64_t digest_nodes(const struct merge_job *job, const struct level *level)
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

/* Applies the merged order of objects, unless that would cost our file its comments or layout. */
static void apply_merged_order(const struct merge_job *job, struct merge *merge)
{
    const struct level *level = history_level(merge->history);
    if (!merge_apply_order(merge) || level->source.size == 0) {
        return;
    }
    const uint64_t settled = digest_nodes(job, level);
    history_undo(merge->history);
    if (digest_nodes(job, level) == settled) {
        history_redo(merge->history);
    }
}

/* In our format, unless -o has a name that asks for another: then it is a converted copy. */
static bool save(const struct merge_job *job, struct level *level, struct report *report,
                 struct error *error)
{
    const struct format_options conversion = {.game = job->options.game};
    const struct format *named =
        job->is_elsewhere ? format_for_output(job->output, level, &conversion, error) : NULL;
    const bool converts = named && named != job->format &&
                          !text_lists(job->format->extensions, path_extension(job->output));
    const struct format *format = converts ? named : job->format;
    struct format_options same_format = job->options;
    same_format.home = job->moves ? job->output : job->home;

    /* Only a .level can refer to a file, such as its music, instead of holding it. */
    return (format == lossless_format || attachments_fetch_all(level, job->home, report, error)) &&
           format_save(level, job->output, format, converts ? &conversion : &same_format, report,
                       error);
}

/* The merged level with their comments, which the caller frees; NULL if that changes nothing. */
static struct level *with_their_comments(const struct merge_job *job, const struct level *base,
                                         const struct level *merged, const struct level *theirs,
                                         struct report *report)
{
    struct buffer plain = {0};
    struct buffer commented = {0};
    struct report notes = {0}; /* saving will meet these again, and any error too */
    struct error ignored;
    struct format_options options = job->options;
    struct level *level = NULL;
    options.game = game_is_placeholder(merged->game) ? NULL : merged->game->path;
    if (merged->source.size > 0 && theirs->source.size > 0 &&
        format_save_bytes(merged, job->home, job->format, &job->options, &plain, &notes,
                          &ignored) &&
        merge_comments(base && base->source.size > 0 ? base->source.bytes : "",
                       theirs->source.bytes, buffer_text(&plain), &commented, report)) {
        level = format_load_bytes(job->home, commented.bytes, commented.size, &options, NULL, NULL,
                                  &ignored);
        if (!level) {
            report_add(report, NOTE_WARNING, "their comments were not brought over");
        }
    }
    report_clear(&notes);
    buffer_clear(&plain);
    buffer_clear(&commented);
    return level;
}

static void print_conflicts(const struct merge_job *job, const struct merge *merge)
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
static int merge_and_save(const struct merge_job *job, struct level *base, struct level *ours,
                          struct level *theirs)
{
    struct merge merge;
    struct report report = {0};
    struct error error;
    bool ok = merge_levels(base, ours, theirs, &merge, &report, &error);
    if (ok && merge.conflict_count > 0 && base && git_mend_criss_cross_setup()) {
        report_add(&report, NOTE_WARNING,
                   "these branches have several common ancestors, so merge.wowed.recursive has "
                   "been set; if git stops at a conflict, run 'git merge --abort' and merge again");
        ok = save(job, base, &report, &error); /* as git itself does once it has that setting */
    } else if (ok) {
        apply_merged_order(job, &merge);
        struct level *commented = with_their_comments(job, base, ours, theirs, &report);
        ok = save(job, commented ? commented : ours, &report, &error);
        level_free(commented);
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
    struct merge_job job = {
        .home = home ? home : paths[OURS],
        .output = output ? output : paths[OURS],
        .is_elsewhere = output != NULL,
        .moves = output && !home && !text_equal(output, "-"),
        .options = {.game = arguments_get(arguments, "--game"), .alone = true},
    };
    /* All three are read as if they lay in one place, so that equal paths in them stay equal. */
    job.options.home = job.home;

    struct error error;
    struct level *versions[VERSION_COUNT] = {0};
    versions[OURS] = load_side(&job, paths[OURS], "ours", &job.format, &error);
    if (versions[OURS] && load_base(&job, paths[BASE], &versions[BASE], &error)) {
        versions[THEIRS] = load_side(&job, paths[THEIRS], "theirs", NULL, &error);
    }
    int status;
    if (versions[THEIRS]) {
        prefer_real_game(&job, paths, versions);
        status = merge_and_save(&job, versions[BASE], versions[OURS], versions[THEIRS]);
    } else {
        level_free(versions[OURS]);
        status = console_fail(&error);
    }
    level_free(versions[BASE]);
    level_free(versions[THEIRS]);
    return status;
}

static const struct flag flags[] = {
    {"-o", "OUT", "write the result here, and leave OURS as it is"},
    {"--path", "NAME", "where the level really lives, if OURS is a temporary copy"},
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

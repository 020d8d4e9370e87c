#include "merge/merge_files.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "format/address.h"
#include "format/registry.h"
#include "merge/comments.h"

struct merge_job {
    const struct merge_files *files;
    const struct format *format; /* of ours */
    struct format_options options;
};

/* git's temporary files have names that mean nothing, so errors say which version it was. */
static bool fail_on_version(size_t version, struct error *error)
{
    return error_within(error, "cannot read %s",
                        version == BASE ? "the base" : side_names[version]);
}

bool merge_files_read(struct merge_files *files, struct error *error)
{
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        if (!file_is_folder(files->paths[i]) &&
            !address_read(files->paths[i], &files->bytes[i], error)) {
            return fail_on_version(i, error);
        }
    }
    return true;
}

void merge_files_clear(struct merge_files *files)
{
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        buffer_clear(&files->bytes[i]);
    }
}

struct format_options merge_files_options(const struct merge_files *files)
{
    /* All three are read as if they lay in one place, so that equal paths in them stay equal. */
    return (struct format_options){.game = files->game, .home = files->home, .alone = true};
}

static struct level *load_version(const struct merge_files *files, size_t version,
                                  const struct format_options *options,
                                  const struct format **format, struct error *error)
{
    const char *path = files->paths[version];
    const struct buffer *bytes = &files->bytes[version];
    if (file_is_folder(path)) {
        return format_load(path, options, format, NULL, error);
    }
    return format_load_bytes(path, buffer_text(bytes), bytes->size, options, format, NULL, error);
}

/* Leaves the base NULL for an empty file, which is how git says that both sides added the level. */
static bool load_versions(struct merge_job *job, struct level **versions, struct error *error)
{
    const struct merge_files *files = job->files;
    const bool has_base = files->bytes[BASE].size > 0 || file_is_folder(files->paths[BASE]);
    for (size_t i = 0; i < (has_base ? VERSION_COUNT : SIDE_COUNT); i++) {
        versions[i] = load_version(files, i, &job->options, i == OURS ? &job->format : NULL, error);
        if (!versions[i]) {
            return fail_on_version(i, error);
        }
    }
    return true;
}

static struct level *reread_with_game(const struct merge_job *job, const struct level *level,
                                      const char *game_path)
{
    if (level->source.size == 0 || !text_equal(level->game->path, game_path)) {
        return NULL;
    }
    struct format_options options = job->options;
    struct error ignored;
    options.game = game_path;
    return format_load_bytes(job->files->home, level->source.bytes, level->source.size, &options,
                             NULL, NULL, &ignored);
}

/* A level that does not name its project finds it only when it may read the files around it. */
static struct level *reread_with_project(const struct merge_job *job, size_t version)
{
    struct format_options options = job->options;
    struct error ignored;
    options.alone = false;
    return load_version(job->files, version, &options, NULL, &ignored);
}

/* NULL if that fails, or if `ours`, the game that our side was read with, lacks nothing. */
static struct level *reread_side(const struct merge_job *job, size_t version,
                                 const struct level *level, const struct game *ours)
{
    if (job->format->read_game && !job->options.game) {
        return reread_with_project(job, version);
    }
    return game_is_placeholder(ours) && ours->path ? reread_with_game(job, level, ours->path)
                                                   : NULL;
}

/*
 * The definition knows defaults and spellings that a placeholder cannot. But it may be missing, or
 * of another version than one of the sides, so it is used only if it fits them all.
 */
static void prefer_real_game(const struct merge_job *job, struct level **versions)
{
    const struct game *game = versions[OURS]->game;
    struct level *reread[VERSION_COUNT] = {0};
    reread[OURS] = reread_side(job, OURS, versions[OURS], game);
    const char *found = reread[OURS] ? reread[OURS]->game->path : NULL;
    bool fits = found != NULL;
    for (size_t i = 0; fits && i < VERSION_COUNT; i++) {
        if (i != OURS && versions[i]) {
            reread[i] = reread_side(job, i, versions[i], game);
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
    format_save_bytes(level, job->files->paths[OURS], job->format, &job->options, &text, &notes,
                      &ignored);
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

/* Applies the merged order of objects. One that nobody chose must not cost comments or layout. */
static void apply_merged_order(const struct merge_job *job, struct merge *merge)
{
    const struct level *level = history_level(merge->history);
    if (!merge_apply_order(merge) || level->source.size == 0 || merge->order_was_chosen) {
        return;
    }
    const uint64_t settled = digest_nodes(job, level);
    history_undo(merge->history);
    if (digest_nodes(job, level) == settled) {
        history_redo(merge->history);
    }
}

/* The merged level with their comments, which the caller frees; NULL if that changes nothing. */
static struct level *with_their_comments(const struct merge_job *job, const struct level *base,
                                         const struct level *merged, const struct level *theirs,
                                         struct report *report)
{
    const char *base_text = base ? buffer_text(&base->source) : "";
    const char *their_text = buffer_text(&theirs->source);
    if (!has_comments(base_text) && !has_comments(their_text)) {
        return NULL; /* they cannot have added or removed one */
    }
    struct buffer plain = {0};
    struct buffer commented = {0};
    struct report notes = {0}; /* saving will meet these again, and any error too */
    struct error ignored;
    struct format_options options = job->options;
    struct level *level = NULL;
    options.game = game_is_placeholder(merged->game) ? NULL : merged->game->path;
    if (merged->source.size > 0 && theirs->source.size > 0 &&
        format_save_bytes(merged, job->files->home, job->format, &job->options, &plain, &notes,
                          &ignored) &&
        merge_comments(base_text, their_text, buffer_text(&plain), &commented, report)) {
        level = format_load_bytes(job->files->home, commented.bytes, commented.size, &options, NULL,
                                  NULL, &ignored);
        if (!level) {
            report_add(report, NOTE_WARNING, "their comments were not brought over");
        }
    }
    report_clear(&notes);
    buffer_clear(&plain);
    buffer_clear(&commented);
    return level;
}

const struct format *merge_files_own_format(const struct merge_files *files)
{
    const struct format *format = format_for_name(files->home, NULL);
    if (!format || !format->merge_file || address_member(files->paths[OURS])) {
        return NULL;
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        const struct format *named = format_for_name(files->paths[i], NULL);
        if (named && named != format) {
            return NULL;
        }
    }
    return format;
}

bool merge_files_by_format(const struct merge_files *files, const struct merge_options *options,
                           struct file_merge *out, struct report *report, struct error *error)
{
    *out = (struct file_merge){
        .base = &files->bytes[BASE],
        .ours = &files->bytes[OURS],
        .theirs = &files->bytes[THEIRS],
        .home = files->home,
        .choices = &options->choices,
        .lists_all = options->lists_all,
        .report = report,
    };
    return merge_files_own_format(files)->merge_file(out, error) ||
           error_in_file(error, files->home);
}

bool merge_files_runs_by_format(const struct merge_files *files)
{
    const struct format *format = merge_files_own_format(files);
    return format && !format->read_contents;
}

static bool load_merged_by_format(const struct merge_files *files,
                                  const struct merge_options *options, struct merged_file *out,
                                  struct report *report, struct error *error)
{
    const struct format_options reading = {.game = files->game};
    struct file_merge merge;
    if (merge_files_by_format(files, options, &merge, report, error)) {
        out->level = format_load_bytes(files->home, buffer_text(&merge.result), merge.result.size,
                                       &reading, &out->format, NULL, error);
    }
    out->merge = (struct merge){.conflicts = merge.conflicts,
                                .listed = merge.listed,
                                .conflict_count = merge.conflict_count};
    buffer_clear(&merge.result);
    return out->level != NULL;
}

bool merge_files_run(const struct merge_files *files, const struct merge_options *options,
                     struct merged_file *out, struct report *report, struct error *error)
{
    struct merge_job job = {files, .options = merge_files_options(files)};
    struct level *versions[VERSION_COUNT] = {0};
    *out = (struct merged_file){0};
    if (merge_files_runs_by_format(files)) {
        return load_merged_by_format(files, options, out, report, error);
    }
    bool ok = load_versions(&job, versions, error);
    if (ok) {
        prefer_real_game(&job, versions);
        ok = merge_levels(versions[BASE], versions[OURS], versions[THEIRS], options, &out->merge,
                          report, error) ||
             error_in_file(error, files->home);
    }
    out->format = job.format;
    out->base = versions[BASE];
    out->level = versions[OURS];
    if (ok) {
        apply_merged_order(&job, &out->merge);
        struct level *commented =
            with_their_comments(&job, out->base, out->level, versions[THEIRS], report);
        out->level = commented ? commented : out->level;
    }
    level_free(versions[THEIRS]);
    return ok;
}

void merged_file_clear(struct merged_file *merged)
{
    const struct history *history = merged->merge.history;
    if (!history || history_level(history) != merged->level) {
        level_free(merged->level);
    }
    level_free(merged->base);
    merge_clear(&merged->merge);
    *merged = (struct merged_file){0};
}

struct level *merged_file_reopen(const struct merge_files *files, const struct merged_file *merged,
                                 struct report *report, struct error *error)
{
    struct format_options options = merge_files_options(files);
    struct buffer bytes = {0};
    struct level *level = NULL;
    if (format_save_bytes(merged->level, files->paths[OURS], merged->format, &options, &bytes,
                          report, error)) {
        options.alone = false;
        level =
            format_load_bytes(files->home, bytes.bytes, bytes.size, &options, NULL, report, error);
    }
    buffer_clear(&bytes);
    return level;
}

#include "editor/conflicts.h"

#include <string.h>

#include "base/memory.h"
#include "format/address.h"

const char *const resolution_names[] = {"ours", "theirs", "current", "unsettled"};

struct level *conflicts_start(struct conflicts *conflicts, const struct merge_files *files,
                              const char *path, struct report *report, struct error *error)
{
    const struct merge_options options = {.lists_all = true};
    struct merged_file merged;
    struct level *level = NULL;
    if (merge_files_run(files, &options, &merged, report, error)) {
        level = merged_file_reopen(files, &merged, report, error);
    }
    *conflicts = (struct conflicts){files, path, merged.merge.conflicts, merged.merge.listed};
    conflicts->resolutions = memory_new(conflicts->count, sizeof *conflicts->resolutions);
    memset(conflicts->resolutions, UNSETTLED, conflicts->count);
    conflicts->sides = memory_new(conflicts->count, sizeof *conflicts->sides);
    merged.merge.conflicts = NULL;
    merged.merge.listed = 0;
    merged_file_clear(&merged);
    return level;
}

void conflicts_clear(struct conflicts *conflicts)
{
    conflict_list_free(conflicts->items, conflicts->count);
    free(conflicts->resolutions);
    free(conflicts->sides);
    *conflicts = (struct conflicts){0};
}

size_t conflicts_unsettled(const struct conflicts *conflicts)
{
    size_t count = 0;
    for (size_t i = 0; i < conflicts->count; i++) {
        count += conflicts->resolutions[i] == UNSETTLED;
    }
    return count;
}

void conflicts_note_save(struct conflicts *conflicts, const char *path)
{
    if (address_same(conflicts->path, path)) {
        conflicts->is_done = conflicts_unsettled(conflicts) == 0;
    }
}

static struct level *merge_again(const struct conflicts *conflicts,
                                 const struct merge_options *options, struct error *error)
{
    struct merged_file merged;
    struct report already_shown = {0};
    struct level *level = NULL;
    if (merge_files_run(conflicts->files, options, &merged, &already_shown, error)) {
        level = merged_file_reopen(conflicts->files, &merged, &already_shown, error);
    }
    report_clear(&already_shown);
    merged_file_clear(&merged);
    return level;
}

struct level *conflicts_version(const struct conflicts *conflicts, enum side side,
                                struct error *error)
{
    return merge_again(conflicts, &(struct merge_options){.choices.usual = side}, error);
}

/* The merged level with `side` taken at the wanted conflicts, and the others as they stand. */
static struct level *version_with(const struct conflicts *conflicts, const bool *wanted,
                                  enum side side, struct error *error)
{
    /* A conflict that is not on the list can only be a consequence of taking theirs elsewhere. */
    struct merge_options options = {.choices.usual = THEIRS};
    for (size_t i = 0; i < conflicts->count; i++) {
        const enum side standing = (enum side)conflicts->sides[i];
        choices_set(&options.choices, &conflicts->items[i].site, wanted[i] ? side : standing);
    }
    struct level *level = merge_again(conflicts, &options, error);
    choices_clear(&options.choices);
    return level;
}

static bool take_side(struct document *document, const bool *wanted, enum side side,
                      struct error *error)
{
    const struct conflicts *conflicts = document->conflicts;
    bool reorders = false;
    for (size_t i = 0; i < conflicts->count; i++) {
        reorders |= wanted[i] && conflicts->items[i].site.is_order;
    }
    struct level *refused = version_with(conflicts, wanted, side == OURS ? THEIRS : OURS, error);
    struct level *taken = refused ? version_with(conflicts, wanted, side, error) : NULL;
    const bool ok = taken && merge_into(document->history, refused, taken, reorders, error);
    if (ok && merge_files_runs_by_format(conflicts->files)) {
        /* Such a level is saved by editing the text in its residue, which holds the rest. */
        struct level *level = history_edit_settings(document->history);
        value_clear(&level->residue);
        level->residue = value_take(&taken->residue);
    }
    level_free(refused);
    level_free(taken);
    return ok;
}

bool conflicts_settle(struct document *document, const bool *wanted, enum resolution resolution,
                      struct error *error)
{
    struct conflicts *conflicts = document->conflicts;
    if (resolution != TOOK_CURRENT && !take_side(document, wanted, (enum side)resolution, error)) {
        return false;
    }
    for (size_t i = 0; i < conflicts->count; i++) {
        if (wanted[i]) {
            history_set_flag(document->history, &conflicts->resolutions[i], (uint8_t)resolution);
        }
        if (wanted[i] && resolution != TOOK_CURRENT) {
            history_set_flag(document->history, &conflicts->sides[i], (uint8_t)resolution);
        }
    }
    return true;
}

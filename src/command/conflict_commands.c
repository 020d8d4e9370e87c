/* Commands that list and settle the conflicts of a merge. */
#include "base/memory.h"
#include "command/table.h"
#include "editor/conflicts.h"
#include "editor/selection.h"
#include "mode/settle.h"

static bool require_merge(const struct call *call)
{
    return call->document->conflicts ||
           error_set(call->error, "this level is not being merged; 'git mergetool' and 'wowed "
                                  "merge --edit' open one that is");
}

static bool run_conflicts(struct call *call)
{
    const struct conflicts *conflicts = call->document->conflicts;
    if (!require_merge(call)) {
        return false;
    }
    if (call->interactive && conflicts->count > 0) {
        mode_end_gesture(call->editor);
        return settle_open(call->editor, call->error);
    }
    for (size_t i = 0; i < conflicts->count; i++) {
        const struct conflict *conflict = &conflicts->items[i];
        buffer_printf(&call->reply->output, "%zu %s: %s: ours %s, theirs %s\n", i + 1,
                      resolution_names[conflicts->resolutions[i]], conflict->place,
                      conflict->sides[OURS], conflict->sides[THEIRS]);
    }
    call_say(call, "the merge has no conflicts");
    return true;
}

/* Sets the items of `wanted` that the arguments after the first name, or else the panel's. */
static bool read_wanted(const struct call *call, bool *wanted)
{
    const struct conflicts *conflicts = call->document->conflicts;
    size_t chosen;
    if (call->count == 1) {
        if (!settle_chosen(call->editor, &chosen)) {
            return error_set(call->error, "expected a conflict's number, 'rest' or 'all'");
        }
        wanted[chosen] = true;
    }
    for (size_t i = 1; i < call->count; i++) {
        const bool all = call_has(call, i, "all");
        int32_t number = 0;
        if (all || call_has(call, i, "rest")) {
            for (size_t j = 0; j < conflicts->count; j++) {
                wanted[j] |= all || conflicts->resolutions[j] == UNSETTLED;
            }
        } else if (conflicts->count == 0) {
            return error_set(call->error, "the merge has no conflicts");
        } else if (call_int(call, i, 1, (int32_t)conflicts->count, &number)) {
            wanted[number - 1] = true;
        } else {
            return false;
        }
    }
    return true;
}

static bool run_take(struct call *call)
{
    struct document *document = call->document;
    if (!require_merge(call)) {
        return false;
    }
    enum resolution resolution = TOOK_OURS;
    while (resolution < TOOK_CURRENT && !call_has(call, 0, resolution_names[resolution])) {
        resolution++;
    }
    bool *wanted = memory_new(document->conflicts->count, sizeof *wanted);
    const bool ok =
        read_wanted(call, wanted) && conflicts_settle(document, wanted, resolution, call->error);
    free(wanted);
    if (ok) {
        selection_clear(document);
        document_move_cursor(document, document->cursor); /* the level may have shrunk */
        settle_advance(call->editor);
    }
    return ok;
}

const struct command conflict_commands[] = {
    {"conflicts", "", ON_LEVEL, run_conflicts,
     "Show the conflicts of the merge that is being edited"},
    {"take", "ours|theirs|current [WHICH...]", EDITS, run_take,
     "Settle conflicts: those with these numbers, the unsettled rest, or all"},
    {0},
};

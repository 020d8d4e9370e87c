/*
 * A merge that a format makes by itself, of a file that holds more than one level does. If the
 * format has no members, the editor settles these very conflicts, so its residue must hold the
 * file's text.
 */
#ifndef WOWED_FORMAT_FILE_MERGE_H
#define WOWED_FORMAT_FILE_MERGE_H

#include "base/buffer.h"
#include "base/conflict.h"
#include "base/report.h"

struct file_merge {
    const struct buffer *base; /* empty if both sides added the file */
    const struct buffer *ours, *theirs;
    const char *home; /* where the file really lives */
    const struct choices *choices;
    bool lists_all; /* or else only up to MOST_CONFLICTS_LISTED */
    struct report *report;

    struct buffer result;
    bool is_marked; /* the merge failed, and the result has git's markers where lines conflict */
    struct conflict *conflicts;
    size_t listed, conflict_count; /* the first are listed; all are counted */
};

/* Records a conflict, with copies of the texts. Returns the side to take. */
enum side file_merge_conflict(struct file_merge *merge, struct conflict_site site,
                              const char *place, const char *ours, const char *theirs);

/* A format with members has two choices: one for the conflicts in them, and one for all others. */
enum { CONFLICT_ELSEWHERE, CONFLICT_IN_MEMBER };

/* As file_merge_conflict, with one of those ids. `member` may be NULL. */
enum side file_merge_member_conflict(struct file_merge *merge, const char *member,
                                     const char *place, const char *ours, const char *theirs);

/* Drops the result and the conflicts. The caller does this even after a failure. */
void file_merge_clear(struct file_merge *merge);

#endif

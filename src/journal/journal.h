/*
 * A private record of every finished edit of one open level, from which it can be recovered
 * after the editor dies. Holding a journal also tells other editors that the file is in use.
 */
#ifndef WOWED_JOURNAL_JOURNAL_H
#define WOWED_JOURNAL_JOURNAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/report.h"
#include "change/history.h"

struct journal;

/*
 * Starts a new journal for the level at `path` (NULL for an untitled one), and observes `history`,
 * which must outlive it. It never touches another journal of the same file. With `modified`, the
 * level as it stands is already worth recovering, and unless this fails it is durably recorded.
 * `file_version` names the state of the file, so that recovery can tell whether it has changed
 * since. It returns NULL on failure, which the functions below accept and ignore.
 */
struct journal *journal_start(struct history *history, const char *path, uint64_t file_version,
                              bool modified, struct error *error);

/* The level as it stands is now durably at `path`, which may be a new one. */
void journal_saved(struct journal *journal, const char *path, uint64_t file_version);

/* Records are written at once; this makes them durable. Call it when idle, between transactions. */
bool journal_needs_sync(const struct journal *journal);
void journal_sync(struct journal *journal);

/* True if edits could not be recorded, but only once for a run of failures. Editing carries on. */
bool journal_take_error(struct journal *journal, struct error *error);

/* Both free it. The first keeps any unsaved edits on disk; the second does not. */
void journal_close(struct journal *journal);
void journal_discard(struct journal *journal);

/* The process id of another editor that has `path` open, or 0. It creates nothing. */
long journal_holder(const char *path);

/* A journal with unsaved edits that no editor holds. */
struct orphan {
    char *journal;         /* the path of the journal file */
    char *path;            /* absolute, of the level; NULL for an untitled one */
    uint64_t file_version; /* the version of the level's file that the journal recorded */
    int64_t time;          /* when the last edit was made, in seconds since 1970 */
};

/* Zeroed, it is empty and ready. */
struct orphans {
    struct orphan *items; /* newest first */
    size_t count;
};

/*
 * Replaces `out` with those of the level at `path`, or of every level if that is NULL. Whatever
 * else dead editors left behind is cleared away.
 */
void journal_find_orphans(const char *path, struct orphans *out);
void orphans_clear(struct orphans *orphans);

/* The level after its last whole record, which the caller frees. It changes no file. */
struct level *journal_recover(const struct orphan *orphan, struct report *report,
                              struct error *error);
void journal_remove_orphan(const struct orphan *orphan);

#endif

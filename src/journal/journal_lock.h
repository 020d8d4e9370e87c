/*
 * An editor's lock on a level, and the names of the files that go with it. They share a stem,
 * FOLDER/LEVEL-PROCESS-TIME, where LEVEL is a hash of the level's canonical address:
 *
 *     STEM.lock      empty, and locked for as long as the editor lives
 *     STEM.journal   exists only while there are unsaved edits
 *     STEM.new       a journal without unsaved edits, or one that is about to replace it
 */
#ifndef WOWED_JOURNAL_JOURNAL_LOCK_H
#define WOWED_JOURNAL_JOURNAL_LOCK_H

#include <stdbool.h>

#include "base/error.h"

/* A zeroed lock has no file names yet. */
struct journal_lock {
    char *lock_file, *journal, *draft;
    bool held;
    int descriptor;            /* the open lock file, while the lock is held */
    struct journal_lock *next; /* the next of the locks that this process holds */
};

/* The folder of all journals, which the caller frees. NULL if the user has no home. */
char *journal_folder(void);

/* Chooses new names for the level at `path`, or for an untitled one. It creates nothing. */
void journal_lock_init(struct journal_lock *lock, const char *folder, const char *path);

/* Takes the lock, unless it is held and its file is still there. The lock must then not move. */
bool journal_lock_take(struct journal_lock *lock, struct error *error);

/* Gives up the lock and the names. The journal stays. */
void journal_lock_clear(struct journal_lock *lock);

/*
 * Whether a living editor, even this one, holds the lock that `file` belongs to. If none does, a
 * lock or a draft that one left behind is removed.
 */
bool journal_lock_sweep(const char *file);

#endif

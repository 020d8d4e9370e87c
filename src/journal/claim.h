/*
 * An editor's claim on a level, and the names of the files that go with it. They share a stem,
 * FOLDER/LEVEL-PROCESS-TIME, where LEVEL is a hash of the level's real path:
 *
 *     STEM.lock      empty, and locked for as long as the editor lives
 *     STEM.journal   exists only while there are unsaved edits
 *     STEM.new       a journal without unsaved edits, or one that is about to replace it
 */
#ifndef WOWED_JOURNAL_CLAIM_H
#define WOWED_JOURNAL_CLAIM_H

#include <stdbool.h>

#include "base/attributes.h"
#include "base/error.h"

/* Zeroed, it has no names yet. */
struct claim {
    char *lock, *journal, *draft;
    bool held;
    int descriptor;     /* of the lock, while it is held */
    struct claim *next; /* of those that this process holds */
};

/* The folder of all journals, which the caller frees. NULL if the user has no home. */
char *claim_folder(void);

/* Absolute, with links resolved as far as they exist. The caller frees it. */
NEVER_NULL char *claim_real_path(const char *path);

/* Chooses new names for the level at `path`, or for an untitled one. It creates nothing. */
void claim_init(struct claim *claim, const char *folder, const char *path);

/* Takes the lock, unless it is held and its file is still there. The claim must then not move. */
bool claim_take(struct claim *claim, struct error *error);

/* Gives up the lock and the names. The journal stays. */
void claim_clear(struct claim *claim);

/*
 * Whether a living editor, even this one, holds the claim that `file` belongs to. If none does, a
 * lock or a draft that one left behind is removed.
 */
bool claim_sweep(const char *file);

#endif

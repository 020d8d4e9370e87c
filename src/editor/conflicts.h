/*
 * The conflicts of a merge whose result is open in the editor. To take a side, the merge is run
 * with each side chosen there, and the difference between the two results is applied to the open
 * level. So the editor needs no code for any one kind of conflict.
 */
#ifndef WOWED_EDITOR_CONFLICTS_H
#define WOWED_EDITOR_CONFLICTS_H

#include "editor/document.h"
#include "merge/merge_files.h"

enum resolution { TOOK_OURS = OURS, TOOK_THEIRS = THEIRS, TOOK_CURRENT, UNSETTLED };

/* "ours", "theirs", "current" and "unsettled". */
extern const char *const resolution_names[];

/* A merge's conflicts outlive their document, so that the caller can learn the outcome. */
struct conflicts {
    const struct merge_files *files;
    const char *path; /* where the result belongs */
    struct conflict *items;
    size_t count;
    uint8_t *resolutions; /* an enum resolution for each conflict; only the history changes them */
    uint8_t *sides;       /* likewise, the enum side that was last taken at each */
    bool is_done;         /* whether the file was last saved with every conflict settled */
};

/*
 * Merges, and returns the result with ours at each conflict, or NULL. The caller owns that level,
 * and clears `conflicts` in either case. `files` and `path` are borrowed.
 */
struct level *conflicts_start(struct conflicts *conflicts, const struct merge_files *files,
                              const char *path, struct report *report, struct error *error);
void conflicts_clear(struct conflicts *conflicts);

size_t conflicts_unsettled(const struct conflicts *conflicts);

/* Call this whenever the level has been saved, wherever that was. */
void conflicts_note_save(struct conflicts *conflicts, const char *path);

/* The merged level with one side taken at every conflict, which the caller frees; or NULL. */
struct level *conflicts_version(const struct conflicts *conflicts, enum side side,
                                struct error *error);

/*
 * Settles those of the document's conflicts that are true in `wanted`, which has an item for each.
 * After a failure the caller rolls the history back.
 */
bool conflicts_settle(struct document *document, const bool *wanted, enum resolution resolution,
                      struct error *error);

#endif

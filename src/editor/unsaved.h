/* What differs between an open level and its file, or another version of it, as a numbered list. */
#ifndef WOWED_EDITOR_UNSAVED_H
#define WOWED_EDITOR_UNSAVED_H

#include "diff/diff.h"
#include "editor/editor.h"

/* The file that git names for the version in which a level does not exist. */
#define NO_VERSION "/dev/null"

/* One line of the comparison. */
struct unsaved_change {
    const struct change *change;
    size_t part; /* which of the level's settings, since one change holds them all */
    char *text;
};

/* Zeroed, it is empty. It borrows from the document's level, so an edit needs unsaved_refresh. */
struct unsaved {
    char *other; /* the file of the other version; NULL for the level's own */
    struct level *saved;
    struct diff diff;
    struct unsaved_change *changes;
    size_t count;
};

/* Reads the file afresh. A level that has no file yet is compared with a new level. */
bool unsaved_read(struct unsaved *unsaved, struct editor *editor, struct error *error);

/* Compares again, without reading the file. */
void unsaved_refresh(struct unsaved *unsaved, const struct document *document);
void unsaved_clear(struct unsaved *unsaved);

/* The cells of the grid where a change is now, or else was. Empty if it has no place. */
struct area unsaved_cells(const struct unsaved *unsaved, const struct change *change,
                          const struct document *document);

/* "the saved file", or "the other version". */
const char *unsaved_subject(const struct unsaved *unsaved);

/* Adds totals such as "12 tiles, 3 objects, 1 setting"; nothing if there are no changes. */
void unsaved_summarise(const struct unsaved *unsaved, struct buffer *out);

#endif

/* What differs between an open level and its file, as a numbered list. */
#ifndef WOWED_EDITOR_UNSAVED_H
#define WOWED_EDITOR_UNSAVED_H

#include "diff/diff.h"
#include "editor/editor.h"

/* One line of the comparison. */
struct unsaved_change {
    const struct change *change;
    size_t part; /* which of the level's settings, since one change holds them all */
    char *text;
};

/* Zeroed, it is empty. It borrows from the document's level, so an edit needs unsaved_refresh. */
struct unsaved {
    struct level *saved;
    struct diff diff;
    struct unsaved_change *changes;
    size_t count;
};

/* Reads the current level's file afresh. A level without one is compared with a new level. */
bool unsaved_read(struct unsaved *unsaved, struct editor *editor, struct error *error);

/* Compares again, without reading the file. */
void unsaved_refresh(struct unsaved *unsaved, const struct document *document);
void unsaved_clear(struct unsaved *unsaved);

/* The cells of the grid where a change is now, or else was. Empty if it has no place. */
struct area unsaved_cells(const struct unsaved *unsaved, const struct change *change,
                          const struct document *document);

/* Adds totals such as "12 tiles, 3 objects, 1 setting"; nothing if there are no changes. */
void unsaved_summarise(const struct unsaved *unsaved, struct buffer *out);

#endif

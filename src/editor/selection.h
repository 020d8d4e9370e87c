/* What commands such as move, delete and set act on: some objects, or a region with its objects. */
#ifndef WOWED_EDITOR_SELECTION_H
#define WOWED_EDITOR_SELECTION_H

#include <stdbool.h>

#include "base/report.h"
#include "editor/document.h"

void selection_clear(struct document *document);
void selection_set_object(struct document *document, struct key key);
void selection_set_region(struct document *document, struct area area);

/* Selects what a query found. If that is nothing, commands on the selection do nothing. */
void selection_set_matches(struct document *document, const struct keys *keys);

/* Selects those cells of the chosen layer alone, as a region with a mask. */
void selection_set_cells(struct document *document, const struct spans *spans);

/* Drops the region and any stale keys, and keeps the objects of a kind, or all if it is NULL. */
void selection_keep_objects(struct document *document, const struct kind *kind);

/* Adds the object if it is not selected, and drops it if it is. No region may be selected. */
void selection_toggle_object(struct document *document, struct key key);

bool selection_has_region(const struct document *document);

/* Whether the tool's keys act on the region as a whole, rather than paint inside it. */
bool selection_holds_region(const struct document *document);

/* The cells of the region. It borrows from the document. */
struct cell_set selection_cells(const struct document *document);

/* Drops stale keys, and finds the objects of a region afresh. */
void selection_refresh(struct document *document);

/* Refreshes the selection, and fails if a layer guards any of it or if nothing was selected. */
bool selection_may_edit(struct document *document, struct error *error);

/* Fails, as object_require_own does, if objects are selected and all belong to other files. */
bool selection_require_own(const struct document *document, const char *done, struct error *error);

/*
 * Deselects the locked objects, and returns how many. If all are locked they stay, so that an edit
 * can say why it is refused.
 */
size_t selection_drop_locked(struct document *document);

/* Warns that an edit passed over `count` locked objects, unless that is zero. */
void selection_warn_of_locked(size_t count, struct report *report);

/* Warns of the objects that belong to other files, which deleting and copying pass over. */
void selection_warn_of_other_files(struct document *document, struct report *report);

/* The first selected object that exists, or NULL. */
const struct object *selection_first(const struct document *document);

/*
 * An area of the grid as a region that spares locked and hidden layers. The selected area keeps
 * its mask, and then spares all but the chosen layer. Clear it after use.
 */
struct region document_region(const struct document *document, struct area area);
void document_region_clear(struct region *region);

/* Adds the visible objects that touch a cell, the top one first; zones come last. */
void document_objects_at(const struct document *document, struct cell cell, struct keys *out);

/* The same, but a zone counts only on its rim and its label, since the level shows through it. */
void document_objects_to_grab(const struct document *document, struct cell cell, struct keys *out);

#endif

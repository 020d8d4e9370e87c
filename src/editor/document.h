/* One open level, with all that the editor remembers about looking at it. */
#ifndef WOWED_EDITOR_DOCUMENT_H
#define WOWED_EDITOR_DOCUMENT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/scheduler.h"
#include "change/history.h"
#include "change/region.h"
#include "check/check.h"
#include "editor/brush.h"
#include "editor/camera.h"
#include "editor/overview.h"
#include "format/format.h"
#include "journal/journal.h"
#include "render/art.h"
#include "syntax/png/png.h"

/* No state of a history has this serial. */
#define NO_SERIAL UINT64_MAX

enum layer_switch { LAYER_HIDDEN = 1, LAYER_DIMMED = 2, LAYER_LOCKED = 4 };

/* A picture to trace, behind the level. */
struct underlay {
    struct image image; /* without pixels if there is none */
    struct box box;
};

struct conflicts;

struct document {
    struct history *history;
    const struct level *level; /* the history's */
    uint64_t revision; /* rises whenever pointers into the level may go stale, as in a rollback */

    char *path; /* the path as the user gave it; NULL while untitled */
    char *home; /* for an untitled copy of a file, the original's path; else NULL */
    const struct format *format; /* the file's format */
    uint64_t saved_serial;
    uint64_t file_version; /* the file's version when last read or written; 0 if there is no file */
    struct table exports;  /* the file versions of the copies that have been exported */
    char *export_path;     /* the absolute path of the last export; NULL if there is none */
    uint64_t export_version;
    struct journal *journal;     /* NULL in scripts, and when none can be written */
    struct conflicts *conflicts; /* borrowed; NULL unless the level is the result of a merge */

    uint32_t layer;        /* the chosen tile layer; see document_grid */
    uint32_t object_layer; /* where new objects go; 0 to let each kind choose */
    struct table switches; /* maps a layer's id to its enum layer_switch plus SWITCHES_SET */
    struct cell cursor;
    struct camera camera;
    /* The view comes from an earlier session, so the first window keeps it. */
    bool view_is_restored;
    struct value marks; /* a map from names to [x, y] in pixels */

    struct keys selected; /* may hold stale keys, after an undo */
    /* A query made the selection, so an empty one is a result and no mistake. */
    bool selected_by_query;
    struct area region; /* empty unless cells are selected */
    struct grid mask; /* the region's cells, as in struct cell_set; empty for the whole rectangle */
    bool confines_paint; /* the region limits painting, and is not itself picked up or erased */
    bool gathering; /* objects are being selected one by one, so a jump to another keeps them */
    uint64_t serial_before_move; /* undoing to this takes the region's content from under it */

    struct brush brush;
    const struct kind *kinds[TOOL_COUNT]; /* chosen for each tool; see document_kind */

    struct overviews *overviews; /* filled by drawing, even of a const document */
    struct art *art;
    struct report art_report;
    struct underlay underlay;
    struct findings findings;
    uint64_t checked_serial; /* the history's serial when `findings` were made */
    struct job check_job;
    size_t findings_visited; /* how many of their places `next-finding` has passed */
    bool marks_findings;     /* the map marks the findings, from `next-finding` until `cancel` */
};

/* Takes `level`. `art_folder` may be NULL. The cursor starts on the spawn, or near some tiles. */
struct document *document_new(struct level *level, const char *art_folder);

/* Leaves any unsaved edits in the journal; discard that first if they are not wanted. */
void document_free(struct document *document);

bool document_is_modified(const struct document *document);

/* Records a copy of the level that has been exported, and the version of that file. */
void document_note_export(struct document *document, const char *path, uint64_t version);

/* The level's name, else the file's. Valid until either changes. */
const char *document_title(const struct document *document);

/* The layer whose cells the cursor moves over: the chosen tile layer, if the level has any. */
const struct layer *document_grid(const struct document *document);

/* The cell of the grid under a cell of the main layer, in which findings give their places. */
struct cell document_cell_from_main(const struct document *document, struct cell cell);

/* The chosen layer if it has a tile at the cursor, else the top visible one that has; or NULL. */
const struct layer *document_layer_at_cursor(const struct document *document);

/* Chooses a tile layer, keeping the cursor on the same spot, or the layer for new objects. */
void document_choose_layer(struct document *document, const struct layer *layer);

/* Adds an empty layer on top, with cells like the grid's. NULL if the level can hold no more. */
const struct layer *document_add_layer(struct document *document, const char *name,
                                       enum layer_type type, struct error *error);

/* Returns the layer's switches, as in enum layer_switch. */
uint32_t document_switches(const struct document *document, const struct layer *layer);
void document_set_switches(struct document *document, const struct layer *layer, uint32_t switches);

/* Fails, saying why, for a layer that is locked or hidden. */
bool document_may_edit(const struct document *document, const struct layer *layer,
                       struct error *error);

/* In cells of the grid: the level's edges, or at least all its tiles. It costs nothing. */
struct area document_reach(const struct document *document);

/* Moves the cursor as near as the level's edges allow, and the camera after it. */
void document_move_cursor(struct document *document, struct cell cell);

/* Gives the camera its window, framing the cursor and the level the first time. */
void document_set_window(struct document *document, struct cell size);

/* `spot` is in pixels, so that a mark stays in place when another layer is chosen. */
void document_set_mark(struct document *document, const char *name, struct point spot);

/* The cell of the grid under one of the values of `marks`. */
struct cell document_mark_cell(const struct document *document, const struct value *mark);

/* The kind that a tool places; NULL if it has none. */
const struct kind *document_kind(const struct document *document, int tool);

#endif

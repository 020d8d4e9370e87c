/*
 * The content of a journal's records. An edit is a series of effects, each saying what is now in
 * one place, so that commit, undo and redo are all alike. A checkpoint is the level's outline (its
 * game, tilesets, empty layers, fields and source text) and then the effects that fill it.
 */
#ifndef WOWED_JOURNAL_EFFECTS_H
#define WOWED_JOURNAL_EFFECTS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/reader.h"
#include "base/report.h"
#include "base/table.h"
#include "change/delta.h"

/* Stored, so these numbers never change. */
enum effect {
    EFFECT_TILE = 1, /* numbered from 1, in order of arrival */
    EFFECT_KIND = 2, /* numbered from 0, likewise */
    EFFECT_CELLS = 3,
    EFFECT_OBJECT = 4,
    EFFECT_NO_OBJECT = 5,
    EFFECT_FIELD = 6,
    EFFECT_NO_FIELD = 7,
    EFFECT_OFFSET = 8,
    EFFECT_SIZE = 9,
    EFFECT_HIDDEN = 10,
    EFFECT_UNITS = 11, /* of the object that follows; see enum unit */
    EFFECT_STACK = 12, /* see model/tile_stack.h */
};

/* This bounds what one effect can make a reader allocate. */
enum { MOST_CELLS_IN_EFFECT = 4096 };

/* The tiles, stacks and kinds that a journal has recorded so far. Zeroed, it is ready. */
struct recorder {
    size_t tile_count, stack_count;
    struct table kinds; /* maps a kind's address to its number, plus one */
};

void recorder_clear(struct recorder *recorder);

/* The recorder must be new. */
void recorder_add_checkpoint(struct recorder *recorder, const struct level *level,
                             struct buffer *out);

/* Returns false, adding nothing, if layers or tilesets changed, which takes a checkpoint. */
bool recorder_add_edit(struct recorder *recorder, const struct level *level,
                       const struct delta *deltas, size_t count, struct buffer *out);

/* A level being rebuilt. Zeroed, it is ready for a checkpoint. */
struct replay {
    struct level *level;
    const struct kind **kinds;
    size_t kind_count;
    struct table objects; /* maps a recorded key to its index in `keys`, plus one */
    struct keys keys;
    struct units position_units, size_units; /* for the next object */
    bool has_marked_cells;                   /* see journal/marked_cells.h */
};

/* Frees the level too, unless the caller has taken it and left NULL. */
void replay_clear(struct replay *replay);

/* Each reads all of `in`. After a failure the replay is only fit to be cleared. */
bool replay_checkpoint(struct replay *replay, struct reader *in, struct report *report);
bool replay_edit(struct replay *replay, struct reader *in);

#endif

/*
 * A level, and the only way to change it. Changes take effect at once and gather in an open
 * transaction, until a commit makes them one undo step or a rollback takes them back.
 */
#ifndef WOWED_CHANGE_HISTORY_H
#define WOWED_CHANGE_HISTORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "change/delta.h"
#include "change/step_summary.h"
#include "model/level.h"
#include "model/tile_stack.h"

struct history;

/* Takes `level`, and frees it with the history. */
struct history *history_new(struct level *level);
void history_free(struct history *history);

/* Frees all but the level, and hands that back as it is now. */
struct level *history_take_level(struct history *history);

const struct level *history_level(const struct history *history);

/* These only add to tables that never shrink, which is no change to the level's content. */
tile_id history_tile_id(struct history *history, struct tile tile);
tile_id history_adopt_tile(struct history *history, const struct level *from, struct tile tile);
struct tile history_stack_tiles(struct history *history, const struct tile_stack *stack);
const struct kind *history_adopt_kind(struct history *history, const char *name, bool is_zone,
                                      struct error *error);

/* Drops what was true only of the file that the level came from, once that has been replaced. */
void history_forget_file(struct history *history);

/*
 * Changes. After one fails, the caller must roll back. Cells outside the level's edges may be
 * erased but not painted.
 */
bool history_set_cell(struct history *history, uint32_t layer, struct cell cell, tile_id id,
                      struct error *error);
bool history_set_row(struct history *history, uint32_t layer, struct cell start, size_t count,
                     const tile_id *ids, struct error *error);
bool history_fill_row(struct history *history, uint32_t layer, struct cell start, size_t count,
                      tile_id id, struct error *error);

/* These take `object`, even when they fail. `key` may be NULL. A stale key changes nothing. */
bool history_add_object(struct history *history, struct object object, struct key *key,
                        struct error *error);
void history_replace_object(struct history *history, struct key key, struct object object);
void history_remove_object(struct history *history, struct key key);

/* Gives an object another rank in the file, which no object of the level may have now. */
void history_reorder_object(struct history *history, struct key key, uint64_t order);

/*
 * Sets one field of an object that exists, or of the level if `owner` is zeroed. NULL removes the
 * field. The value may be taken, and the caller clears what is left of it.
 */
void history_change_field(struct history *history, struct key owner, const char *name,
                          struct value *value);

/* Takes `value`. */
void history_set_field(struct history *history, const char *name, struct value value);
void history_remove_field(struct history *history, const char *name);

/* Adds an empty layer like `model`, and gives its id. Removing a layer removes its objects. */
bool history_add_layer(struct history *history, size_t position, const struct layer *model,
                       uint32_t *id, struct error *error);
void history_remove_layer(struct history *history, uint32_t layer);
void history_move_layer(struct history *history, uint32_t layer, size_t position);

/* Gives the layer whose id `settings` has a copy of them. Its type and content stay. */
void history_set_layer(struct history *history, const struct layer *settings);
void history_set_offset(struct history *history, uint32_t layer, struct point offset);
void history_set_hidden(struct history *history, uint32_t layer, bool hidden);

/* Adds a copy, under a source that nothing in the level or its game uses, and gives that source. */
bool history_add_tileset(struct history *history, const struct tileset *tileset, int32_t *source,
                         struct error *error);
void history_set_size(struct history *history, struct point size);

/*
 * Records the settings of the level and of each layer, and gives the level. Until the transaction
 * ends, the caller may change in place those settings, which are listed in change/delta.h.
 */
struct level *history_edit_settings(struct history *history);

/* Sets a byte that is no part of the level, so that undo restores it. It must outlive the history.
 */
void history_set_flag(struct history *history, uint8_t *flag, uint8_t value);

/*
 * Ends the transaction, and returns whether it changed anything. Steps with the same `stroke`,
 * unless it is 0, join up while nothing comes between them.
 */
bool history_commit(struct history *history, uint64_t stroke);
void history_rollback(struct history *history);

/* Names the next step that is committed, for its summary. `action` must outlive the history. */
void history_name_step(struct history *history, const char *action);

/* The steps are numbered from 1, and those after history_steps_done have been undone. */
size_t history_step_count(const struct history *history);
size_t history_steps_done(const struct history *history);
const struct step_summary *history_step(struct history *history, size_t number);

/* One place at which the step that was just undone or redone shows. False if it has none. */
bool history_step_spot(const struct history *history, size_t number, struct point *out);

/* Each returns false if there is no such step. No transaction may be open. */
bool history_undo(struct history *history);
bool history_redo(struct history *history);

/* Names the level's state: undoing returns to an earlier serial, and a new edit gets a new one. */
uint64_t history_serial(const struct history *history);

/*
 * Told of each commit, undo and redo once it is done. The deltas say where the level changed;
 * what is there now is in the level.
 */
typedef void history_observer(void *context, const struct delta *deltas, size_t count);
void history_observe(struct history *history, history_observer *observer, void *context);

/* `hook` is called before anything in the level changes, while pointers into it are still good. */
void history_before_change(struct history *history, void (*hook)(void *context), void *context);

#endif

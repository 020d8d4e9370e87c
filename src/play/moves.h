/* The moves that a search tries: controls that are held for a few frames, as a person holds them.
 */
#ifndef WOWED_PLAY_MOVES_H
#define WOWED_PLAY_MOVES_H

#include "play/play.h"

enum { MOST_MOVES = 32 };

/* Lists the moves that could make a difference in this state, and returns how many there are. */
size_t moves_list(const struct world *world, const struct play_state *state,
                  controls moves[MOST_MOVES]);

/* What is held in frame number `frame`, from 0, of a move of `length` frames made from `start`. */
controls move_controls(const struct world *world, const struct play_state *start, controls move,
                       int frame, int length);

/*
 * A number that states share if they are alike enough for a search to try only one of them. With
 * shorter moves, fewer states are alike. `band` is how many pixels of height count as one place, or
 * 0 for as few as across.
 */
uint64_t state_likeness(const struct world *world, const struct play_state *state, int length,
                        double band);

#endif

/*
 * Private to play/: which pickups have been taken. A level may have any number, yet a state must
 * stay small. So a state holds only the number of an entry here, which names the last pickup taken
 * and the entry before it; 0 is the empty list. Entries never change, so every copy of a state
 * stays true for as long as its world lasts.
 */
#ifndef WOWED_PLAY_PICKUP_LOG_H
#define WOWED_PLAY_PICKUP_LOG_H

#include <stdbool.h>
#include <stdint.h>

#include "base/table.h"

struct pickup_log {
    struct pickup_entry {
        uint32_t previous, thing;
    } * entries;
    size_t count;
    struct table index; /* finds an existing entry, so that a repeated pickup adds none */
};

void pickup_log_clear(struct pickup_log *log);

/* Returns the list that is `list` and then `thing`. */
uint32_t pickup_log_add(struct pickup_log *log, uint32_t list, uint32_t thing);
bool pickup_log_contains(const struct pickup_log *log, uint32_t list, uint32_t thing);

#endif

/* Private to change/: how history_edits.c adds to the open transaction that history.c keeps. */
#ifndef WOWED_CHANGE_TRANSACTION_H
#define WOWED_CHANGE_TRANSACTION_H

#include "change/history.h"

/* Calls the hook of history_before_change first. */
struct level *history_level_to_change(struct history *history);

/* Takes a delta that has been applied already. The pointer lasts until the next is recorded. */
struct delta *history_record(struct history *history, struct delta delta);

/* Takes a delta that cannot fail, applies it and records it. */
void history_apply(struct history *history, struct delta delta);

/* Summarises earlier steps while the level still shows them. It precedes a change in place. */
void history_summarise(struct history *history);

#endif

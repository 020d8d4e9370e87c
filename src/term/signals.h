/*
 * Signals while the editor has the terminal. Those that it can act on are marked as pending. The
 * rest, like any other sudden way out, restore the terminal and then take their usual course.
 */
#ifndef WOWED_TERM_SIGNALS_H
#define WOWED_TERM_SIGNALS_H

#include <stdbool.h>

#include "base/error.h"

enum signal_kind { SIGNAL_END, SIGNAL_RESIZE, SIGNAL_STOP, SIGNAL_CONTINUE, SIGNAL_COUNT };

/* Also remembers the terminal's modes. Call it before changing them. */
bool signals_catch(struct error *error);
void signals_release(void);

/*
 * Sets what a sudden exit sends to restore the terminal. Pass NULL while another program has the
 * terminal; SIGINT and SIGQUIT are then ignored. `bytes` is borrowed.
 */
void signals_set_restore_bytes(const char *bytes);

/* Becomes readable when a signal becomes pending, and stays so until it is drained. */
int signals_descriptor(void);
void signals_drain(void);

bool signals_pending(enum signal_kind kind);
bool signals_take(enum signal_kind kind);

#endif

/*
 * Signals while the editor has the terminal. Those that it can act on are noted for later. The
 * rest, like any other sudden way out, restore the terminal and then take their usual course.
 */
#ifndef WOWED_TERM_SIGNALS_H
#define WOWED_TERM_SIGNALS_H

#include <stdbool.h>

#include "base/error.h"

enum notice { NOTICE_END, NOTICE_RESIZE, NOTICE_STOP, NOTICE_CONTINUE, NOTICE_COUNT };

/* Also remembers the terminal's modes. Call it before curses starts, which then catches none. */
bool signals_catch(struct error *error);
void signals_release(void);

/*
 * Sets what a sudden exit sends to the terminal. NULL says that the terminal is someone else's, and
 * so are the signals that its keys raise. `bytes` is borrowed.
 */
void signals_set_rescue(const char *bytes);

/* Becomes readable with each notice, and stays so until it is drained. */
int signals_descriptor(void);
void signals_drain(void);

bool signals_noticed(enum notice notice);
bool signals_take(enum notice notice);

#endif

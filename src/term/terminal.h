/* The terminal as a device: events in, a canvas out. Only term/ sees curses. */
#ifndef WOWED_TERM_TERMINAL_H
#define WOWED_TERM_TERMINAL_H

#include <stdbool.h>

#include "base/error.h"
#include "canvas/canvas.h"
#include "input/event.h"

/* This may be called without an open terminal. */
bool terminal_locale_is_utf8(void);

struct terminal;

/*
 * Takes over standard input and output. From here until terminal_close, every way out of the
 * program, a crash or a lack of memory included, restores the terminal.
 */
struct terminal *terminal_open(const struct display_overrides *overrides, struct error *error);
void terminal_close(struct terminal *terminal);

struct display terminal_display(const struct terminal *terminal);

/* Columns and rows, each at least 1. */
struct cell terminal_size(const struct terminal *terminal);

void terminal_set_mouse(struct terminal *terminal, bool wanted);

/*
 * For a game. Keys are also reported when they are released, if the terminal can do that, and the
 * link's delay is watched. It does not wait for the terminal to say what it can do.
 */
void terminal_set_real_time(struct terminal *terminal, bool wanted);

/* Whether the terminal has said that it can report releases. */
bool terminal_can_report_releases(const struct terminal *terminal);

/* In real time: whether earlier frames are still on their way, so that the next should be dropped.
 */
bool terminal_is_behind(const struct terminal *terminal);

/* Sends what differs from the last canvas, and nothing if nothing does. */
void terminal_draw(struct terminal *terminal, const struct canvas *canvas);

/* Makes the next draw send everything. */
void terminal_invalidate(struct terminal *terminal);

enum wait_result {
    TERMINAL_EVENT,
    TERMINAL_TIMEOUT, /* the time ran out */
    TERMINAL_RESIZED, /* or continued after a stop: draw again */
    TERMINAL_GONE,    /* a hang-up, the end of input, or a request to terminate */
};

/*
 * Waits, using no CPU, for up to `milliseconds`, or for ever if that is negative. A paste's text
 * lasts until the next call. Ctrl-C and Ctrl-Z arrive as keys.
 */
enum wait_result terminal_wait(struct terminal *terminal, int milliseconds, struct event *event);

/* Whether terminal_wait would return at once, and not with TERMINAL_TIMEOUT. It never waits. */
bool terminal_has_input(struct terminal *terminal);

/*
 * For long work: whether Esc or Ctrl-C has been typed. If so, it is dropped with all that was typed
 * before it; otherwise what was typed stays for terminal_wait. It never waits.
 */
bool terminal_take_cancel(struct terminal *terminal);

/* Stops the process, as Ctrl-Z does, and returns when it is continued. */
void terminal_suspend(struct terminal *terminal);

/* Lends the terminal to another program, and takes it back. */
void terminal_release(struct terminal *terminal);
void terminal_reclaim(struct terminal *terminal);

#endif

/*
 * A function that can pause, at any depth of calls, and later go on from there.
 *
 * POSIX has no coroutines, so each runs on a thread. It and its caller take strict turns and never
 * run at once, so what they share needs no locks.
 */
#ifndef WOWED_BASE_COROUTINE_H
#define WOWED_BASE_COROUTINE_H

#include <stdbool.h>

struct coroutine;

/* The new coroutine starts paused. Returns NULL if the system grants no thread. */
struct coroutine *coroutine_new(void (*function)(void *context), void *context);

/* Runs it until it yields or returns. If it returned, it has been freed, and the result is true. */
bool coroutine_resume(struct coroutine *coroutine);

/* Called from within: pauses until the next coroutine_resume. */
void coroutine_yield(struct coroutine *coroutine);

#endif

#include "base/coroutine.h"

#include <pthread.h>
#include <signal.h>

#include "base/limits.h"
#include "base/memory.h"

/*
 * A coroutine gets as much stack as a main thread usually has. Some systems give other threads far
 * less.
 */
#define STACK_BYTES (8 * MEBI)

enum turn { TURN_OF_CALLER, TURN_OF_COROUTINE };

struct coroutine {
    void (*function)(void *context);
    void *context;
    pthread_t thread;
    enum turn turn;
    bool returned;
};

/* All coroutines share these, since only one thread runs at a time. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_changed = PTHREAD_COND_INITIALIZER;

static void give_turn(struct coroutine *coroutine, enum turn turn)
{
    pthread_mutex_lock(&mutex);
    coroutine->turn = turn;
    pthread_cond_broadcast(&turn_changed);
    pthread_mutex_unlock(&mutex);
}

static void await_turn(const struct coroutine *coroutine, enum turn turn)
{
    pthread_mutex_lock(&mutex);
    while (coroutine->turn != turn) {
        pthread_cond_wait(&turn_changed, &mutex);
    }
    pthread_mutex_unlock(&mutex);
}

static void *run_thread(void *argument)
{
    struct coroutine *coroutine = argument;
    await_turn(coroutine, TURN_OF_COROUTINE);
    coroutine->function(coroutine->context);
    coroutine->returned = true;
    give_turn(coroutine, TURN_OF_CALLER);
    return NULL;
}

/* Signals are left to the main thread, except those that report a thread's own crash. */
static void block_signals(sigset_t *previous)
{
    static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        sigdelset(&blocked, crashes[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, previous);
}

struct coroutine *coroutine_new(void (*function)(void *context), void *context)
{
    struct coroutine *coroutine = memory_new(1, sizeof *coroutine);
    coroutine->function = function;
    coroutine->context = context;

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t mask;
    block_signals(&mask); /* the new thread inherits the mask */
    const int failure = pthread_create(&coroutine->thread, &attributes, run_thread, coroutine);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    pthread_attr_destroy(&attributes);
    if (failure) {
        free(coroutine);
        return NULL;
    }
    return coroutine;
}

bool coroutine_resume(struct coroutine *coroutine)
{
    give_turn(coroutine, TURN_OF_COROUTINE);
    await_turn(coroutine, TURN_OF_CALLER);
    if (!coroutine->returned) {
        return false;
    }
    pthread_join(coroutine->thread, NULL);
    free(coroutine);
    return true;
}

void coroutine_yield(struct coroutine *coroutine)
{
    give_turn(coroutine, TURN_OF_CALLER);
    await_turn(coroutine, TURN_OF_COROUTINE);
}

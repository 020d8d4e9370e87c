/* Polls for cancellation during long work: often enough to respond, seldom enough to be cheap. */
#ifndef WOWED_CHECK_CANCEL_CHECK_H
#define WOWED_CHECK_CANCEL_CHECK_H

#include <stdbool.h>
#include <stddef.h>

enum {
    WORK_STEP = 1,   /* the work of looking at one object or one span of cells */
    WORK_CHUNK = 16, /* and at a chunk of cells */
    WORK_BETWEEN_POLLS = 1024,
};

struct cancel_check {
    bool (*interrupted)(void *context); /* may be NULL */
    void *context;
    size_t work; /* how much work has been done since the last poll */
    bool stopped;
};

/* Counts `work`, and returns whether to go on. Once false, it stays false. */
static inline bool may_continue(struct cancel_check *cancel, size_t work)
{
    cancel->work += work;
    if (cancel->work >= WORK_BETWEEN_POLLS && !cancel->stopped) {
        cancel->work = 0;
        cancel->stopped = cancel->interrupted && cancel->interrupted(cancel->context);
    }
    return !cancel->stopped;
}

#endif

/* Lets long work be abandoned, without the cost of asking at every step. */
#ifndef WOWED_CHECK_PACE_H
#define WOWED_CHECK_PACE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    PACE_STEP = 1,   /* the work of looking at one object or one span of cells */
    PACE_CHUNK = 16, /* and at a chunk of cells */
    PACE_BETWEEN_QUESTIONS = 1024,
};

struct pace {
    bool (*interrupted)(void *context); /* may be NULL */
    void *context;
    size_t work; /* since it was last asked */
    bool stopped;
};

/* Counts `work`, and returns whether to go on. Once false, it stays false. */
static inline bool pace_allows(struct pace *pace, size_t work)
{
    pace->work += work;
    if (pace->work >= PACE_BETWEEN_QUESTIONS && !pace->stopped) {
        pace->work = 0;
        pace->stopped = pace->interrupted && pace->interrupted(pace->context);
    }
    return !pace->stopped;
}

#endif

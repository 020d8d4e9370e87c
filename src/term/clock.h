/* Time for waits and progress. */
#ifndef WOWED_TERM_CLOCK_H
#define WOWED_TERM_CLOCK_H

#include <stdint.h>
#include <time.h>

/* From an arbitrary start; it never goes back. */
static inline int64_t clock_milliseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif

/* "Did you mean": finds the known name nearest to a mistyped one. */
#ifndef WOWED_BASE_SUGGEST_H
#define WOWED_BASE_SUGGEST_H

#include <stddef.h>

struct suggestion {
    const char *typed; /* borrowed */
    size_t distance;
    char hint[96]; /* "; did you mean 'NAME'?" to end a message with, or "" if nothing is near */
};

struct suggestion suggestion_for(const char *typed);
void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif

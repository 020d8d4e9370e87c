/* Finds what would make a level unplayable, or surprise its designer. */
#ifndef WOWED_CHECK_CHECK_H
#define WOWED_CHECK_CHECK_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/text.h"
#include "model/level.h"

enum { MOST_PLACES = 10000 };

struct finding {
    char *rule;
    enum severity severity;
    char *message; /* one line, safe to show on a terminal */
    bool has_cell;
    struct cell cell; /* where the first fault is, in cells of the level's main layer */
    size_t count;     /* how many similar faults the finding sums up */
    /* Where those faults are, in reading order: each cell once, and MOST_PLACES at most. */
    struct cell *places;
    size_t place_count;
};

/* Zeroed, it is empty and ready. */
struct findings {
    struct finding *items; /* errors come first */
    size_t count;
};

struct check_options {
    struct texts skipped; /* the names of the rules to skip; borrowed */
    /* Called every millisecond or so; returning true abandons the check. May be NULL. */
    bool (*interrupted)(void *context);
    void *context;
    double solve_seconds; /* the time limit for rules that need a search; 0 skips those rules */
};

/* Replaces the findings. Returns false, leaving them as they were, if it was interrupted. */
bool check_level(const struct level *level, const struct check_options *options,
                 struct findings *out);
void findings_clear(struct findings *findings);

/* Adds the message with its place and count, as "coin is buried (12 like it, first at 3,4)". */
void finding_describe(const struct finding *finding, struct buffer *out);

/* Adds to `names`, once each, the names of the built-in rules and of those of `game`, if any. */
void check_list_rules(const struct game *game, struct texts *names);

#endif

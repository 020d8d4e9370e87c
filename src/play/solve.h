/*
 * Searches for a route from a start to a goal. To keep the search small it treats similar states
 * as one, so it can miss a route: failure means "none found", never "impossible".
 */
#ifndef WOWED_PLAY_SOLVE_H
#define WOWED_PLAY_SOLVE_H

#include "play/inputs.h"
#include "play/play.h"
#include "play/replay.h"

enum { USUAL_SOLVE_SECONDS = 10, MOST_SOLVE_SECONDS = 3600 };

struct solve_options {
    struct point start; /* usually the world's spawn */
    double seconds;     /* the real time after which the search gives up */
    bool pickups;       /* go on until every pickup has been reached too */
    /* Called every millisecond or so, where a job can yield. True ends the search. May be NULL. */
    bool (*interrupted)(void *context);
    void *context;
};

/* How the search for a goal ended. */
enum solve_ending {
    SOLVE_FOUND,
    SOLVE_NO_GOAL,   /* the world has nothing to win by */
    SOLVE_EXHAUSTED, /* no state was left to try */
    SOLVE_OUT_OF_TIME,
    SOLVE_OUT_OF_MEMORY,
    SOLVE_INTERRUPTED,
};

struct solution {
    bool found;
    bool precise; /* the route needs exact timing or placing, so a person may not manage it */
    enum solve_ending ending;
    /* The route or, if none was found, the run that came nearest to a goal. */
    struct inputs inputs;
    struct trail trail;
    struct play_state last;
    size_t states; /* how many were kept */
    bool *reached; /* for each thing, whether any run took it */
};

/* The caller clears the solution. */
struct solution solve(const struct world *world, const struct solve_options *options);
void solution_clear(struct solution *solution);

/* The cell of the level's main layer at which the solution's run ends. */
struct cell solution_last_cell(const struct solution *solution, const struct level *level);

/* Adds one line, without its end: "found a route of 811 frames (13.5 s)", or "no route found...".
 */
void solution_summarise(const struct solution *solution, struct buffer *out);

/* The same, and how far a failed search got. */
void solution_describe(const struct solution *solution, const struct level *level,
                       struct buffer *out);

#endif

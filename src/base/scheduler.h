/*
 * What the event loop does between keys: timers that tick, and long jobs that run a slice at a
 * time. With neither, the loop sleeps until there is input.
 *
 * Their owners hold timers and jobs, which are inactive when zeroed. An active one must not be
 * moved or freed. Times are in microseconds.
 */
#ifndef WOWED_BASE_SCHEDULER_H
#define WOWED_BASE_SCHEDULER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MILLISECOND = 1000,
    SECOND = 1000 * MILLISECOND,
    JOB_SLICE = MILLISECOND,
    /* While input is waiting, jobs get one slice in this time: they end, and keys keep up. */
    JOB_SLICE_INTERVAL = 8 * JOB_SLICE,
};

struct job;
struct timer;

/* A zeroed scheduler is idle and uses the system's clock. */
struct scheduler {
    int64_t (*clock)(void); /* replaces the system's clock in tests; may be NULL */
    struct timer *timers;
    struct job *jobs; /* in the order of their turns */
    int64_t slice_end;
};

/* The time since an arbitrary start; it never goes back. */
int64_t clock_microseconds(void);

/* How long the loop may sleep, in whole milliseconds as poll takes them; -1 for ever. */
int scheduler_timeout(const struct scheduler *scheduler);

/*
 * Calls the timers that are due, and gives one job a slice. Returns whether a timer ticked or a job
 * ended, so that there may be something new to draw.
 */
bool scheduler_run(struct scheduler *scheduler, bool input_waiting);

/*
 * `ticks` counts the periods since the last call. It is more than 1 when the loop was held up, so
 * that a simulation can keep time while frames are dropped; after a suspension it may be huge.
 */
typedef void timer_function(void *context, int64_t ticks);

struct timer {
    struct scheduler *scheduler; /* NULL while inactive */
    struct timer *next;
    timer_function *function;
    void *context;
    int64_t period;
    int64_t due;
};

/* Ticks after each `period`, which is above 0, until stopped. An active timer restarts. */
void timer_start(struct timer *timer, struct scheduler *scheduler, int64_t period,
                 timer_function *function, void *context);

/* Any timer may be stopped at any time, also by its own function. */
void timer_stop(struct timer *timer);

/*
 * A job is an ordinary function that calls job_yield every millisecond or so, and stores its own
 * result. The rest of the program runs only during those calls. So a job either works on a copy of
 * its own, or is cancelled before what it reads changes; history_before_change tells when.
 * It must not start, cancel or finish jobs.
 */
typedef void job_function(struct job *job, void *context);

struct job {
    struct scheduler *scheduler; /* NULL while inactive */
    struct job *next;
    job_function *function;
    void *context;
    int64_t due;
    struct coroutine *coroutine; /* NULL until the job's first time slice */
    bool may_pause;
    bool cancelled;
};

/* The job's first slice comes after `delay`. An active job is cancelled first. */
void job_start(struct job *job, struct scheduler *scheduler, int64_t delay, job_function *function,
               void *context);

bool job_is_active(const struct job *job);

/* Pauses if the slice is used up. Returns false if the job is cancelled: it must then return. */
bool job_yield(struct job *job);

/* The opposite of job_yield, in the form that searches take for their hook `interrupted`. */
bool job_interrupted(void *job);

/* Each returns once the job is inactive. One that is cancelled before it began is never called. */
void job_cancel(struct job *job);
void job_finish(struct job *job);

#endif

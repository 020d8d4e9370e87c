#include "base/scheduler.h"

#include <limits.h>
#include <time.h>

#include "base/coroutine.h"
#include "base/memory.h"

int64_t clock_microseconds(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * SECOND + time.tv_nsec / 1000;
}

static int64_t now(const struct scheduler *scheduler)
{
    return scheduler->clock ? scheduler->clock() : clock_microseconds();
}

void timer_start(struct timer *timer, struct scheduler *scheduler, int64_t period,
                 timer_function *function, void *context)
{
    timer_stop(timer);
    *timer = (struct timer){
        .scheduler = scheduler,
        .next = scheduler->timers,
        .function = function,
        .context = context,
        .period = period,
        .due = now(scheduler) + period,
    };
    scheduler->timers = timer;
}

void timer_stop(struct timer *timer)
{
    if (!timer->scheduler) {
        return;
    }
    struct timer **link = &timer->scheduler->timers;
    while (*link != timer) {
        link = &(*link)->next;
    }
    *link = timer->next;
    timer->scheduler = NULL;
}

static bool run_timers(struct scheduler *scheduler)
{
    const int64_t time = now(scheduler);
    bool ticked = false;
    struct timer *timer = scheduler->timers;
    while (timer) {
        if (timer->due > time) {
            timer = timer->next;
            continue;
        }
        const int64_t ticks = (time - timer->due) / timer->period + 1;
        timer->due += ticks * timer->period;
        timer->function(timer->context, ticks);
        ticked = true;
        timer = scheduler->timers; /* the function may have changed the list */
    }
    return ticked;
}

static void enqueue(struct job *job)
{
    struct job **link = &job->scheduler->jobs;
    while (*link) {
        link = &(*link)->next;
    }
    *link = job;
    job->next = NULL;
}

static void dequeue(struct job *job)
{
    struct job **link = &job->scheduler->jobs;
    while (*link != job) {
        link = &(*link)->next;
    }
    *link = job->next;
}

void job_start(struct job *job, struct scheduler *scheduler, int64_t delay, job_function *function,
               void *context)
{
    job_cancel(job);
    *job = (struct job){
        .scheduler = scheduler,
        .function = function,
        .context = context,
        .due = now(scheduler) + delay,
    };
    enqueue(job);
}

bool job_is_active(const struct job *job)
{
    return job->scheduler != NULL;
}

bool job_yield(struct job *job)
{
    if (job->may_pause && now(job->scheduler) >= job->scheduler->slice_end) {
        coroutine_yield(job->coroutine);
    }
    return !job->cancelled;
}

bool job_interrupted(void *job)
{
    return !job_yield(job);
}

void job_finish(struct job *job)
{
    if (!job_is_active(job)) {
        return;
    }
    job->may_pause = false;
    if (job->coroutine) {
        coroutine_resume(job->coroutine);
    } else if (!job->cancelled) {
        job->function(job, job->context);
    }
    dequeue(job);
    *job = (struct job){0};
}

void job_cancel(struct job *job)
{
    job->cancelled = true;
    job_finish(job);
}

static void call_job(void *context)
{
    struct job *job = context;
    job->function(job, job->context);
}

/* Returns whether the job ended. */
static bool run_slice(struct job *job)
{
    if (!job->coroutine) {
        job->coroutine = coroutine_new(call_job, job);
    }
    if (!job->coroutine) {
        job_finish(job);
        return true;
    }
    job->may_pause = true;
    const bool ended = coroutine_resume(job->coroutine);
    dequeue(job);
    if (ended) {
        *job = (struct job){0};
    } else {
        enqueue(job);
    }
    return ended;
}

static bool run_next_job(struct scheduler *scheduler, bool input_waiting)
{
    const int64_t time = now(scheduler);
    struct job *job = scheduler->jobs;
    while (job && job->due > time) {
        job = job->next;
    }
    if (!job || (input_waiting && time < scheduler->slice_end + JOB_SLICE_INTERVAL)) {
        return false;
    }
    scheduler->slice_end = time + JOB_SLICE;
    const bool ended = run_slice(job);
    scheduler->slice_end = now(scheduler);
    return ended;
}

bool scheduler_run(struct scheduler *scheduler, bool input_waiting)
{
    const bool ticked = run_timers(scheduler);
    return run_next_job(scheduler, input_waiting) || ticked;
}

int scheduler_timeout(const struct scheduler *scheduler)
{
    int64_t due = INT64_MAX;
    for (const struct timer *timer = scheduler->timers; timer; timer = timer->next) {
        due = MIN(due, timer->due);
    }
    for (const struct job *job = scheduler->jobs; job; job = job->next) {
        due = MIN(due, job->due);
    }
    if (due == INT64_MAX) {
        return -1;
    }
    const int64_t milliseconds = (due - now(scheduler) + MILLISECOND - 1) / MILLISECOND;
    return (int)CLAMP(milliseconds, 0, INT_MAX);
}

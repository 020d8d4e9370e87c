/* Timers and jobs, on a clock that only the tests advance. */
#include "base/scheduler.h"
#include "support/support.h"

enum { FRAME = SECOND / 60, STEP = JOB_SLICE / 4 };

static int64_t time_now;

static int64_t test_clock(void)
{
    return time_now;
}

struct ticker {
    struct timer timer;
    int64_t calls, ticks;
    struct timer *stops; /* on each tick; may be NULL */
};

static void count_ticks(void *context, int64_t ticks)
{
    struct ticker *ticker = context;
    ticker->calls++;
    ticker->ticks += ticks;
    if (ticker->stops) {
        timer_stop(ticker->stops);
    }
}

struct counter {
    struct job job;
    int goal, count;
    int starts, returns;
};

static void count_up(struct job *job, void *context)
{
    struct counter *counter = context;
    counter->starts++;
    while (counter->count < counter->goal && job_yield(job)) {
        counter->count++;
        time_now += STEP;
    }
    counter->returns++;
}

static void sleep_and_run(struct scheduler *scheduler)
{
    assert_true(scheduler_timeout(scheduler) >= 0);
    time_now += (int64_t)scheduler_timeout(scheduler) * MILLISECOND;
    scheduler_run(scheduler, false);
}

static void a_timer_keeps_time_without_drift_or_needless_wake_ups(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct ticker ticker = {0};
    const int64_t start = time_now;
    assert_int_equal(scheduler_timeout(&scheduler), -1);
    timer_start(&ticker.timer, &scheduler, FRAME, count_ticks, &ticker);
    assert_false(scheduler_run(&scheduler, false));
    for (int i = 0; i < 600; i++) {
        sleep_and_run(&scheduler);
    }
    assert_int_equal(ticker.calls, 600);
    assert_int_equal(time_now - start, 10 * SECOND);
    timer_stop(&ticker.timer);
    assert_int_equal(scheduler_timeout(&scheduler), -1);
}

static void missed_ticks_come_in_one_call(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct ticker ticker = {0};
    timer_start(&ticker.timer, &scheduler, FRAME, count_ticks, &ticker);
    time_now += SECOND / 2;
    assert_true(scheduler_run(&scheduler, true));
    assert_false(scheduler_run(&scheduler, true));
    assert_int_equal(ticker.calls, 1);
    assert_int_equal(ticker.ticks, 30);
}

static void a_tick_may_stop_any_timer(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct ticker once = {.stops = &once.timer};
    struct ticker rivals[2] = {{.stops = &rivals[1].timer}, {.stops = &rivals[0].timer}};
    timer_start(&rivals[0].timer, &scheduler, FRAME, count_ticks, &rivals[0]);
    timer_start(&rivals[1].timer, &scheduler, FRAME, count_ticks, &rivals[1]);
    timer_start(&once.timer, &scheduler, FRAME, count_ticks, &once);
    sleep_and_run(&scheduler);
    sleep_and_run(&scheduler);
    assert_int_equal(once.calls, 1);
    assert_int_equal(rivals[0].calls + rivals[1].calls, 2);
}

static void jobs_wait_for_their_delay_and_then_take_turns(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct counter first = {.goal = 6};
    struct counter second = {.goal = 100};
    job_start(&first.job, &scheduler, SECOND, count_up, &first);
    job_start(&second.job, &scheduler, SECOND, count_up, &second);
    assert_false(scheduler_run(&scheduler, false));
    assert_int_equal(first.starts, 0);
    assert_int_equal(scheduler_timeout(&scheduler), 1000);

    sleep_and_run(&scheduler);
    assert_false(scheduler_run(&scheduler, false));
    assert_int_equal(first.count, JOB_SLICE / STEP);
    assert_int_equal(second.count, JOB_SLICE / STEP);
    assert_true(scheduler_run(&scheduler, false));
    assert_int_equal(first.count, 6);
    assert_false(job_is_active(&first.job));

    job_finish(&second.job);
    assert_int_equal(second.count, 100);
    assert_int_equal(second.starts, 1);
    assert_int_equal(scheduler_timeout(&scheduler), -1);
}

static void a_job_ends_while_keys_keep_coming_and_leaves_them_most_of_the_time(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct counter counter = {.goal = 100};
    int keys = 0;
    job_start(&counter.job, &scheduler, 0, count_up, &counter);
    for (; keys < 10000 && job_is_active(&counter.job); keys++) {
        time_now += STEP;
        scheduler_run(&scheduler, true);
    }
    assert_int_equal(counter.count, 100);
    assert_int_equal(counter.starts, 1);
    assert_in_range(keys, 700, 900);
}

static void a_cancelled_job_returns_at_once_or_never_begins(void **state)
{
    (void)state;
    struct scheduler scheduler = {.clock = test_clock};
    struct counter counter = {.goal = 100};
    job_start(&counter.job, &scheduler, 0, count_up, &counter);
    job_cancel(&counter.job);
    assert_int_equal(counter.starts, 0);

    job_start(&counter.job, &scheduler, 0, count_up, &counter);
    scheduler_run(&scheduler, false);
    assert_int_equal(counter.returns, 0);
    job_cancel(&counter.job);
    assert_int_equal(counter.returns, 1);
    assert_int_equal(counter.count, JOB_SLICE / STEP);
    assert_int_equal(scheduler_timeout(&scheduler), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timer_keeps_time_without_drift_or_needless_wake_ups),
        cmocka_unit_test(missed_ticks_come_in_one_call),
        cmocka_unit_test(a_tick_may_stop_any_timer),
        cmocka_unit_test(jobs_wait_for_their_delay_and_then_take_turns),
        cmocka_unit_test(a_job_ends_while_keys_keep_coming_and_leaves_them_most_of_the_time),
        cmocka_unit_test(a_cancelled_job_returns_at_once_or_never_begins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

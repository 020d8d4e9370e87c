/* The live check as a job, on a clock that lets it do one small step in each slice. */
#include "editor/background.h"
#include "editor/editor_fixture.h"

enum { ITEMS = 1500 };

static int64_t fast_clock(void)
{
    static int64_t time;
    return time += JOB_SLICE;
}

static void open_crowded_level(struct editor_fixture *fixture)
{
    fixture_open(fixture, "wow");
    fixture->editor->scheduler.clock = fast_clock;
    for (int i = 0; i < ITEMS; i++) {
        fixture_run(fixture, "add coin %d %d", i % 50, i / 50);
    }
}

/* Runs the scheduler as the event loop does, until a job has had a slice. */
static void run_slice(struct editor *editor)
{
    background_start(editor);
    while (scheduler_timeout(&editor->scheduler) > 0) {
        scheduler_run(&editor->scheduler, false);
    }
    scheduler_run(&editor->scheduler, false);
}

static bool is_checked(const struct document *document)
{
    return document->checked_serial == history_serial(document->history);
}

static void assert_findings_are_current(const struct document *document)
{
    struct findings fresh = {0};
    assert_true(check_level(document->level, &(struct check_options){0}, &fresh));
    assert_int_equal(document->findings.count, fresh.count);
    for (size_t i = 0; i < fresh.count; i++) {
        assert_string_equal(document->findings.items[i].message, fresh.items[i].message);
        assert_int_equal(document->findings.items[i].count, fresh.items[i].count);
    }
    findings_clear(&fresh);
}

static void the_check_ends_while_the_cursor_keeps_moving_and_then_nothing_wakes(void **state)
{
    (void)state;
    struct editor_fixture fixture;
    open_crowded_level(&fixture);
    struct editor *editor = fixture.editor;
    int slices = 0;
    for (; slices < 1000 && !is_checked(editor->document); slices++) {
        run_slice(editor);
        fixture_run(&fixture, "keys l");
    }
    assert_in_range(slices, 5, 999);
    assert_true(editor->document->findings.count > 0);
    assert_findings_are_current(editor->document);
    background_start(editor);
    assert_int_equal(scheduler_timeout(&editor->scheduler), -1);
    fixture_close(&fixture);
}

static void a_paused_check_never_reports_on_a_level_that_was_edited_under_it(void **state)
{
    (void)state;
    struct editor_fixture fixture;
    open_crowded_level(&fixture);
    struct editor *editor = fixture.editor;
    fixture_run(&fixture, "add coin 0 0");
    for (int slices = 1; slices < 5; slices++) {
        for (int i = 0; i < slices; i++) {
            run_slice(editor);
        }
        assert_true(job_is_active(&editor->document->check_job));
        fixture_run(&fixture, slices % 2 ? "undo" : "redo");
        assert_false(job_is_active(&editor->document->check_job));
        assert_false(is_checked(editor->document));
    }
    run_slice(editor);
    background_finish(editor);
    assert_findings_are_current(editor->document);

    fixture_run(&fixture, "add coin 0 0");
    run_slice(editor);
    assert_true(job_is_active(&editor->document->check_job));
    fixture_close(&fixture); /* with the job paused: the sanitizers see any leak */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_ends_while_the_cursor_keeps_moving_and_then_nothing_wakes),
        cmocka_unit_test(a_paused_check_never_reports_on_a_level_that_was_edited_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

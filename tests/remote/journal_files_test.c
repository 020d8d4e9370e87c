/* A journal's files: when they exist, who holds them, and how writing them fails. */
#include <ftw.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "remote/journal_fixture.h"

static void close_journal(struct fixture *fixture)
{
    journal_close(fixture->journal);
    fixture->journal = NULL;
}

static size_t count_orphans(const char *path)
{
    struct orphans orphans = {0};
    journal_find_orphans(path, &orphans);
    const size_t count = orphans.count;
    orphans_clear(&orphans);
    return count;
}

static void only_unsaved_edits_that_nobody_holds_are_orphans(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    assert_false(has_file(fixture, "journal"));
    close_journal(fixture);
    assert_false(has_file(fixture, "lock"));

    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    journal_saved(fixture->journal, fixture->path, 0);
    assert_true(history_undo(fixture->history));
    check_recoverable(fixture);
    assert_int_equal(count_orphans(NULL), 0);
    close_journal(fixture);
    assert_int_equal(count_orphans(fixture->path), 1);
    assert_int_equal(count_orphans("/elsewhere/a.level"), 0);

    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    close_level(fixture);
    assert_int_equal(count_orphans(fixture->path), 1);
}

static void check_edit_only_extends_draft(struct fixture *fixture, int32_t x)
{
    const struct stat draft = status_of_file(fixture, "new");
    assert_false(has_file(fixture, "journal"));
    commit_cell(fixture, x);
    const struct stat journal = status_of_file(fixture, "journal");
    assert_int_equal(journal.st_ino, draft.st_ino);
    assert_in_range(journal.st_size - draft.st_size, 1, 32);
    check_recoverable(fixture);
}

static void a_first_edit_writes_no_checkpoint(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    check_edit_only_extends_draft(fixture, 0);
    assert_true(history_undo(fixture->history));
    check_edit_only_extends_draft(fixture, 1);
    journal_saved(fixture->journal, fixture->path, 0);
    check_edit_only_extends_draft(fixture, 2);
    assert_true(history_undo(fixture->history));
    close_journal(fixture);
    assert_false(has_file(fixture, "new"));
    assert_false(has_file(fixture, "journal"));
}

static void a_level_that_starts_modified_is_recorded_at_once(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    fixture->history = history_new(new_level("wow"));
    fixture->journal = journal_start(fixture->history, NULL, 0, true, &error);
    commit_cell(fixture, 0);
    assert_true(history_undo(fixture->history));
    close_journal(fixture);

    struct orphans orphans = {0};
    journal_find_orphans(NULL, &orphans);
    assert_int_equal(orphans.count, 1);
    assert_null(orphans.items[0].path);
    struct level *level = journal_recover(&orphans.items[0], NULL, &error);
    assert_true(level_equal(level, history_level(fixture->history)));

    struct stat status;
    assert_true(stat(orphans.items[0].journal, &status) == 0 && (status.st_mode & 077) == 0);
    assert_true(stat(fixture->journals, &status) == 0 && (status.st_mode & 077) == 0);
    journal_remove_orphan(&orphans.items[0]);
    assert_int_equal(count_orphans(NULL), 0);
    orphans_clear(&orphans);
    level_free(level);
}

/* Returns once the child has edited; it then waits to be killed. */
static pid_t start_other_editor(struct fixture *fixture)
{
    int ready[2];
    char byte;
    assert_int_equal(pipe(ready), 0);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        open_level(fixture, new_level("plain"));
        commit_cell(fixture, 0);
        count_orphans(NULL); /* looking must not cost it its own lock */
        close(ready[1]);
        pause();
        _exit(EXIT_FAILURE);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &byte, 1), 0);
    close(ready[0]);
    return child;
}

static void a_lock_is_seen_through_links_and_dies_with_its_process(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    char *link = path_join(fixture->folder, "link.level");
    assert_ok(file_replace(fixture->path, "", 0, &error), &error);
    assert_int_equal(symlink("a.level", link), 0);
    assert_int_equal(journal_holder(link), 0);
    assert_false(file_exists(fixture->journals));

    const pid_t other = start_other_editor(fixture);
    assert_int_equal(count_orphans(link), 0);
    assert_int_equal(journal_holder(link), other);
    assert_int_equal(journal_holder("/elsewhere/a.level"), 0);
    kill(other, SIGKILL);
    waitpid(other, NULL, 0);
    assert_int_equal(journal_holder(link), 0);
    assert_int_equal(count_orphans(link), 1);
    assert_false(has_file(fixture, "lock"));
    free(link);
}

static void truncated_journals_are_removed_but_those_of_a_later_version_stay(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    open_level(fixture, new_level("plain"));
    const off_t checkpoint_end = status_of_file(fixture, "new").st_size;
    commit_cell(fixture, 0);
    close_journal(fixture);
    struct buffer bytes = journal_bytes(fixture);
    char *file = find_file(fixture, "journal");
    assert_int_equal(truncate(file, checkpoint_end - 1), 0);
    assert_int_equal(count_orphans(NULL), 0);
    assert_false(file_exists(file));

    buffer_patch_u32(&bytes, strlen("wowed journal\n"), 2);
    assert_ok(file_replace(file, bytes.bytes, bytes.size, &error), &error);
    assert_int_equal(count_orphans(NULL), 0);
    assert_true(file_exists(file));
    free(file);
    buffer_clear(&bytes);
}

static void recording_resumes_after_a_failure_that_is_reported_once(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    struct rlimit usual;
    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    struct buffer bytes = journal_bytes(fixture);
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes.size + 3, usual.rlim_max});
    commit_cell(fixture, 100);
    const bool told = journal_take_error(fixture->journal, &error);
    commit_cell(fixture, 200);
    journal_sync(fixture->journal);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_true(told);
    assert_contains(error.message, "cannot write the journal");
    assert_false(journal_take_error(fixture->journal, &error));
    assert_false(journal_needs_sync(fixture->journal));
    assert_false(has_file(fixture, "new"));
    struct level *earlier = recover(fixture, NULL);
    assert_int_equal(earlier->cell_count, 1);
    commit_cell(fixture, 300);
    check_recoverable(fixture);
    level_free(earlier);
    buffer_clear(&bytes);
}

static void recording_resumes_when_the_folder_is_wiped(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    assert_int_equal(nftw(fixture->journals, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    commit_cell(fixture, 1);
    check_recoverable(fixture);
    assert_true(has_file(fixture, "lock"));
}

static void a_long_session_keeps_a_short_file(void **state)
{
    enum { EDIT_BYTES = 64 * 1024 };
    struct fixture *fixture = *state;
    char *filler = memory_new(EDIT_BYTES, 1);
    open_level(fixture, new_level("plain"));
    for (size_t total = 0; total < 4 * MEBI; total += EDIT_BYTES) {
        filler[0]++;
        history_set_field(fixture->history, "filler", value_bytes(filler, EDIT_BYTES));
        history_commit(fixture->history, 0);
    }
    struct buffer bytes = journal_bytes(fixture);
    assert_in_range(bytes.size, EDIT_BYTES, MEBI + 4 * EDIT_BYTES);
    check_recoverable(fixture);
    buffer_clear(&bytes);
    free(filler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_unsaved_edits_that_nobody_holds_are_orphans),
        TEST(a_first_edit_writes_no_checkpoint),
        TEST(a_level_that_starts_modified_is_recorded_at_once),
        TEST(a_lock_is_seen_through_links_and_dies_with_its_process),
        TEST(truncated_journals_are_removed_but_those_of_a_later_version_stay),
        TEST(recording_resumes_after_a_failure_that_is_reported_once),
        TEST(recording_resumes_when_the_folder_is_wiped),
        TEST(a_long_session_keeps_a_short_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

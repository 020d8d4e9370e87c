/* A project's save, stopped at each moment when the folder changes. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/registry.h"
#include "format/wow/wow.h"
#include "support/support.h"

enum ending { FINISHED, FAILED, DIED };

static const struct format_options defaults;

/* How many renames from now the save is stopped, in the way that `outcome` says; 0 for never. */
static int doomed_rename;
static enum ending outcome;

/* Takes the place of the C library's in this program. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its names are reserved. */
int rename(const char *from, const char *to)
{
    if (doomed_rename == 0 || --doomed_rename > 0) {
        return renameat(AT_FDCWD, from, AT_FDCWD, to);
    }
    if (outcome == DIED) {
        _exit(DIED);
    }
    errno = EIO;
    return -1;
}

static enum ending save_in_child(const struct level *level, const char *folder, int doomed)
{
    const pid_t child = fork();
    if (child == 0) {
        struct error error;
        struct report report = {0};
        doomed_rename = doomed;
        const bool saved = format_save(level, folder, &format_project, &defaults, &report, &error);
        _exit(saved ? FINISHED : FAILED);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return (enum ending)WEXITSTATUS(status);
}

static void remove_folder(const char *folder)
{
    struct error error;
    struct texts names = {0};
    assert_ok(file_list(folder, &names, &error), &error);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        unlink(path);
        free(path);
    }
    texts_clear(&names);
    assert_int_equal(rmdir(folder), 0);
}

/* Each save starts from what the one before left, so interruptions also pile up. */
static void check_every_stop(enum ending chosen)
{
    char folder[] = "/tmp/wowed-XXXXXX";
    assert_non_null(mkdtemp(folder));
    struct dice dice = {7};
    struct level *held = random_level("wow", &dice);
    assert_int_equal(save_in_child(held, folder, 0), FINISHED);
    outcome = chosen;
    int stops = 0;
    for (enum ending ending = chosen; ending != FINISHED;) {
        struct level *next = random_level("wow", &dice);
        ending = save_in_child(next, folder, stops + 1);
        stops += ending == chosen;

        struct error error;
        struct report report = {0};
        struct level *found = format_load(folder, &defaults, NULL, &report, &error);
        assert_ok(found != NULL, &error);
        /* The first rename is what makes a save count. */
        const bool counts = stops > 1;
        assert_true(level_equal(found, counts ? next : held));
        assert_int_equal(report_count(&report, NOTE_WARNING), counts && ending != FINISHED);
        report_clear(&report);
        level_free(next);
        level_free(held);
        held = found;
    }
    assert_int_equal(stops, 4);
    level_free(held);
    remove_folder(folder);
}

static void dying_at_any_point_leaves_the_old_level_or_the_new(void **state)
{
    (void)state;
    check_every_stop(DIED);
}

static void failing_at_any_point_leaves_the_old_level_or_the_new(void **state)
{
    (void)state;
    check_every_stop(FAILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dying_at_any_point_leaves_the_old_level_or_the_new),
        cmocka_unit_test(failing_at_any_point_leaves_the_old_level_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* For the tests of journals: a state folder of their own, and a level that is being recorded. */
#ifndef WOWED_TESTS_REMOTE_JOURNAL_FIXTURE_H
#define WOWED_TESTS_REMOTE_JOURNAL_FIXTURE_H

#include <ftw.h>
#include <sys/stat.h>

#include "journal/journal.h"
#include "support/support.h"

struct fixture {
    char folder[32];
    char *journals;
    char *path; /* of the level, which is never written */
    struct history *history;
    struct journal *journal;
};

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* Each of these fails the test if it cannot do its work. */
int set_up(void **state);
int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place);
void close_level(struct fixture *fixture);
int tear_down(void **state);
void open_level(struct fixture *fixture, struct level *level);

/* The path of a file with that extension among the journals, or NULL. The caller frees it. */
char *find_file(const struct fixture *fixture, const char *extension);

bool has_file(const struct fixture *fixture, const char *extension);
struct stat status_of_file(const struct fixture *fixture, const char *extension);

/* Nothing if there is no journal. */
struct buffer journal_bytes(const struct fixture *fixture);

struct level *recover(const struct fixture *fixture, struct report *report);
void check_same_objects(const struct level *a, const struct level *b);

/* More than equal: what decides how a file is spelt must survive too. */
void check_recoverable(const struct fixture *fixture);

void paint(struct history *history, struct cell start, size_t count, int32_t atlas_x);
void commit_cell(struct fixture *fixture, int32_t x);

#endif

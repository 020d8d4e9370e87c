/* An editor without a terminal, and random commands to give it. */
#ifndef WOWED_TESTS_EDITOR_EDITOR_FIXTURE_H
#define WOWED_TESTS_EDITOR_EDITOR_FIXTURE_H

#include "runner/command.h"
#include "support/support.h"

struct editor_fixture {
    struct editor *editor;
    struct runner *runner;
    struct reply reply; /* of the last command */
    struct error error; /* likewise, if it failed */
};

/* With the default settings and a new level of a built-in game. */
void fixture_open(struct editor_fixture *fixture, const char *game);
void fixture_close(struct editor_fixture *fixture);

/* Runs a line as a script would. The second fails the test if the command fails. */
PRINTF_LIKE(2, 3) bool fixture_try(struct editor_fixture *fixture, const char *format, ...);
PRINTF_LIKE(2, 3) void fixture_run(struct editor_fixture *fixture, const char *format, ...);

/* Adds a command that edits the current level or prepares an edit. Some are meant to fail. */
void fixture_invent_command(const struct editor_fixture *fixture, struct dice *dice,
                            struct buffer *out);

#endif

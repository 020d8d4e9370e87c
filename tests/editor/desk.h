/* An editor without a terminal, and random commands to give it. */
#ifndef WOWED_TESTS_EDITOR_DESK_H
#define WOWED_TESTS_EDITOR_DESK_H

#include "command/command.h"
#include "support/support.h"

struct desk {
    struct editor *editor;
    struct runner *runner;
    struct reply reply; /* of the last command */
    struct error error; /* likewise, if it failed */
};

/* With the default settings and a new level of a built-in game. */
void desk_open(struct desk *desk, const char *game);
void desk_close(struct desk *desk);

/* Runs a line as a script would. The second fails the test if the command fails. */
PRINTF_LIKE(2, 3) bool desk_try(struct desk *desk, const char *format, ...);
PRINTF_LIKE(2, 3) void desk_run(struct desk *desk, const char *format, ...);

/* Adds a command that edits the current level or prepares an edit. Some are meant to fail. */
void desk_invent_command(const struct desk *desk, struct dice *dice, struct buffer *out);

#endif

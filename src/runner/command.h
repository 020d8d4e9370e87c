/* Parses, checks and runs a command, whether from a key, the prompt, the config or a script. */
#ifndef WOWED_RUNNER_COMMAND_H
#define WOWED_RUNNER_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

#include "editor/editor.h"
#include "syntax/data/words.h"

struct call;

enum command_flag {
    ON_LEVEL = 1,  /* needs an open level */
    EDITS = 2 | 1, /* runs in a transaction, and is what `repeat` repeats */
    FORCIBLE = 4,  /* may be written with a "!" */
    ON_DISK = 8,   /* reads or writes files, or runs a program */
};

struct command {
    const char *name;
    /*
     * The arguments, from which their number is checked and they are completed: a capital word
     * for each, or lower-case choices joined by "|". Brackets make the rest optional, and "..."
     * repeats the last.
     */
    const char *usage;
    unsigned flags;
    bool (*run)(struct call *call);
    const char *help;
};

struct command_group {
    const char *title;
    const struct command *commands; /* an array that ends with a null name */
};

/* A null title ends them. They are defined with the handlers, in command/table.c. */
extern const struct command_group command_groups[];

/* What commands have to say. Zeroed, it is ready. */
struct reply {
    struct buffer output; /* what was asked for, in lines */
    struct report report;
};

/* Runs commands for one editor. */
struct runner;

struct runner *runner_new(struct editor *editor);
void runner_free(struct runner *runner);
struct editor *runner_editor(const struct runner *runner);

/* From now on, refuses the commands that are ON_DISK: for untrusted input, as in fuzzing. */
void runner_confine(struct runner *runner);

/*
 * Runs one line: checks its arguments, opens a transaction, calls the handler, and commits or
 * rolls back. If it is `interactive`, a person typed it: it may ask questions, and says what it
 * did.
 */
bool command_run(struct runner *runner, const char *line, bool interactive, struct reply *reply,
                 struct error *error);

/* The same for a line of a script that a command is running: `expect` sees what it printed. */
bool command_run_script_line(struct runner *runner, const char *line, struct reply *reply,
                             struct error *error);

/* Whether a line names a command and gives it fitting arguments. */
bool command_check(const char *line, struct error *error);

/* Finds a command by its exact name, with or without a "!". NULL if there is none. */
const struct command *command_find(const char *name);

/* Copies the word of the usage that stands for argument `index`, bare; "" if there is none. */
void command_parameter(const struct command *command, size_t index, char *out, size_t size);

#endif

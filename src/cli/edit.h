/* The editor, for subcommands that hand it a level instead of the names of files. */
#ifndef WOWED_CLI_EDIT_H
#define WOWED_CLI_EDIT_H

#include "cli/subcommand.h"
#include "editor/editor.h"

struct opener {
    bool (*open)(struct editor *editor, void *context, struct report *report, struct error *error);
    void *context;
    /* Run after opening in an interactive session, but not in a script. */
    const char *first_command;
};

/* Runs the editor on a terminal or under a script, and returns the exit status. */
int edit_with(const struct arguments *arguments, const struct opener *opener);

#endif

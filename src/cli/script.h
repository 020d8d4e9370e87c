/* Runs commands without a screen. */
#ifndef WOWED_CLI_SCRIPT_H
#define WOWED_CLI_SCRIPT_H

#include "base/text.h"
#include "editor/editor.h"

/* The options borrow everything that they point to. */
struct script_options {
    const struct texts *commands; /* the commands given with -c; with none, standard input is run */
    const struct buffer *input;   /* standard input if it has been read already, else NULL */
    bool as_json;
    bool keeps_going; /* go on after a command fails */
    bool names_file;  /* print the file's name in all output; there must then be exactly one file */
};

/* Opens `files`, runs the script and returns the exit status. */
int script_run(struct editor *editor, const struct texts *files,
               const struct script_options *options);

#endif

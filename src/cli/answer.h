/* How a script's results reach whoever runs it: as lines and messages, or as JSON. */
#ifndef WOWED_CLI_ANSWER_H
#define WOWED_CLI_ANSWER_H

#include <stdbool.h>
#include <stdint.h>

#include "runner/command.h"

/* This struct borrows its strings. Flushing it releases all that it holds. */
struct answers {
    bool as_json;
    const char *file;     /* the file name to print in every line; may be NULL */
    const char *source;   /* "stdin" or "-c" */
    struct buffer unsent; /* text not yet written to standard output */
};

/*
 * Passes on what the command on `line` replied, and empties the reply. `failure` is NULL if it
 * succeeded. Each function returns false if standard output could not be written.
 */
bool answers_add(struct answers *answers, uint32_t line, struct reply *reply,
                 const struct error *failure);

/* For a failure that belongs to no command, such as a level that does not open. */
bool answers_add_failure(struct answers *answers, const struct error *failure);

bool answers_flush(struct answers *answers);

#endif

/* Output outside the editor's screen: results on standard output, messages on standard error. */
#ifndef WOWED_CLI_CONSOLE_H
#define WOWED_CLI_CONSOLE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/report.h"
#include "cli/subcommand.h"
#include "editor/settings.h"
#include "format/format.h"
#include "play/world.h"

/* Prints the result and clears it. Returns false, having said why, if it could not be written. */
bool console_print(struct buffer *result);

/* Returns STATUS_FAILED. */
int console_fail(const struct error *error);

/* For a flag or operand that makes no sense. Returns STATUS_USAGE. */
int console_fail_usage(const struct error *error);

/* What messages call a file that is read: "-" is "stdin". */
const char *console_input_name(const char *path);

/* Prints the notes, each after `path` unless that is NULL, and clears the report. */
void console_report(const char *path, struct report *report);

/* format_load, which also prints its notes or its error. NULL if it failed. */
struct level *console_load(const char *path, const struct format_options *options,
                           const struct format **format);

/*
 * Loads a level by the flag --game, and makes its world, which has a spawn. NULL, having said why,
 * if it failed. The caller frees the world and then `*level`, even after a failure.
 */
struct world *console_load_world(const char *path, const struct arguments *arguments,
                                 struct level **level);

/* Reads the flag --seconds, or gives the usual time for a search. */
bool console_read_seconds(const struct arguments *arguments, double *seconds, struct error *error);

/* The same where only --solve makes a search. Without that flag, `seconds` is left alone. */
bool console_read_solve_time(const struct arguments *arguments, double *seconds,
                             struct error *error);

/* Reads the flags --colours and --glyphs. */
bool console_read_overrides(const struct arguments *arguments, struct display_overrides *overrides,
                            struct error *error);

/* What standard output can show, by the overrides or else by the environment. */
struct display console_display(const struct display_overrides *overrides);

#endif

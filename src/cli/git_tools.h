/* `merge --edit` and `diff --edit`, which are git's mergetool and difftool. */
#ifndef WOWED_CLI_GIT_TOOLS_H
#define WOWED_CLI_GIT_TOOLS_H

#include "cli/subcommand.h"
#include "merge/merge_files.h"

/* The status is STATUS_DONE only if the level is at `path` with every conflict settled. */
int run_mergetool(const struct arguments *arguments, const struct merge_files *files,
                  const char *path);

/*
 * Opens the second operand, and marks how it differs from the first. Of files with several levels,
 * it opens each that differs in turn. Returns the editor's status.
 */
int run_difftool(const struct arguments *arguments);

#endif

/* Settling the conflicts of a file that holds several levels. */
#ifndef WOWED_CLI_MERGE_WHOLE_H
#define WOWED_CLI_MERGE_WHOLE_H

#include "cli/subcommand.h"
#include "merge/merge_files.h"

/* Prints its line on standard error. `home` names the file. */
void print_conflict(const char *home, const struct conflict *conflict);

/* As run_mergetool, for each level that has a conflict in turn. */
int settle_whole_file(const struct arguments *arguments, const struct merge_files *files,
                      const char *output);

#endif

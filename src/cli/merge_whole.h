/* Merging a file that holds several levels, which its format does by itself. */
#ifndef WOWED_CLI_MERGE_WHOLE_H
#define WOWED_CLI_MERGE_WHOLE_H

#include "cli/subcommand.h"
#include "merge/merge_files.h"

/* The format that merges the whole of these files, or NULL. */
const struct format *whole_file_format(const struct merge_files *files);

/* Each returns an exit status. Here, `preferred` is NULL unless a side settles the conflicts. */
int merge_whole_file(const struct merge_files *files, const enum side *preferred,
                     const char *output);

/* As run_mergetool, for each level that has a conflict in turn. */
int settle_whole_file(const struct arguments *arguments, const struct merge_files *files,
                      const char *output);

#endif

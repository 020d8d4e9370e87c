/* A merge of three files, which can be run again with other choices. */
#ifndef WOWED_MERGE_MERGE_FILES_H
#define WOWED_MERGE_MERGE_FILES_H

#include "format/file_merge.h"
#include "format/format.h"
#include "merge/merge.h"

/* The texts are borrowed, and the caller fills them in before merge_files_read. */
struct merge_files {
    const char *paths[VERSION_COUNT];
    const char *home;                   /* where the level really lives */
    const char *game;                   /* from the command line; may be NULL */
    struct buffer bytes[VERSION_COUNT]; /* kept, since a file may be a pipe or be overwritten */
};

struct merged_file {
    struct merge merge;
    const struct format *format; /* of ours */
    struct level *level;         /* the result, with their comments */
    struct level *base;          /* NULL if both sides added the level */
};

/* The caller clears `files`, even after a failure. */
bool merge_files_read(struct merge_files *files, struct error *error);
void merge_files_clear(struct merge_files *files);

/* The options with which the versions are read, and the result should be written. */
struct format_options merge_files_options(const struct merge_files *files);

/* The format whose `merge_file` merges these files; NULL if they are merged as levels. */
const struct format *merge_files_own_format(const struct merge_files *files);

/* Has that format merge them. The caller clears `out`, even after a failure. */
bool merge_files_by_format(const struct merge_files *files, const struct merge_options *options,
                           struct file_merge *out, struct report *report, struct error *error);

/* Whether merge_files_run gives the level that it reads from that format's merge. */
bool merge_files_runs_by_format(const struct merge_files *files);

/* The caller clears `out`, even after a failure. `report` may be NULL. */
bool merge_files_run(const struct merge_files *files, const struct merge_options *options,
                     struct merged_file *out, struct report *report, struct error *error);
void merged_file_clear(struct merged_file *merged);

/* The result as it would be if it were saved at home and then opened. The caller frees it. */
struct level *merged_file_reopen(const struct merge_files *files, const struct merged_file *merged,
                                 struct report *report, struct error *error);

#endif

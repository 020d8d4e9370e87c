/*
 * Changes some lines of a Data File and leaves every other byte alone. New lines come as a
 * data_writer makes them, and take on the file's encoding, indentation and line ends.
 *
 * Lines are always numbered as they were read, so changes may be made in any order; what is
 * inserted before one line keeps the order of the calls.
 */
#ifndef WOWED_SYNTAX_DATA_DATA_PATCH_H
#define WOWED_SYNTAX_DATA_DATA_PATCH_H

#include "syntax/data/data_file.h"

struct data_patch;

/* `top` is a top-level node of what data_file_read made of the same bytes. */
struct data_patch *data_patch_new(const char *bytes, size_t size, const struct data_entry *top);
void data_patch_free(struct data_patch *patch);

void data_patch_insert(struct data_patch *patch, uint32_t before, const char *lines, size_t size);

/* Each makes a pair whose key is spelt and spaced like that of `model`. */
void data_patch_insert_like(struct data_patch *patch, uint32_t before,
                            const struct data_entry *model, const char *value);
void data_patch_replace_like(struct data_patch *patch, const struct data_entry *pair,
                             const struct data_entry *model, const char *value);

/* Removes a pair, or a node and all that it holds. */
void data_patch_remove(struct data_patch *patch, const struct data_entry *entry,
                       bool keep_comments);

/* Puts `lines` in the entry's place, touching only those that differ. Comments stay. */
void data_patch_replace(struct data_patch *patch, const struct data_entry *entry, const char *lines,
                        size_t size);

/* Adds the whole file to `out`. */
void data_patch_apply(struct data_patch *patch, struct buffer *out);

#endif

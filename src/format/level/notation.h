/*
 * Any value as an entry of a .level, with its types and tags spelt out: a pair that holds a literal
 * (base/literal.h) or a path, or a node with an entry for each member.
 */
#ifndef WOWED_FORMAT_LEVEL_NOTATION_H
#define WOWED_FORMAT_LEVEL_NOTATION_H

#include "base/value.h"
#include "syntax/data/data_file.h"
#include "syntax/data/data_writer.h"

/* The caller clears `out`, even after a failure. */
bool notation_read(const struct data_entry *entry, const char *folder, struct value *out,
                   struct error *error);
void notation_write(struct data_writer *out, const char *key, const struct value *value,
                    const char *folder);

/* A pair that is known to hold a path, with or without @(path). An empty one gives empty text. */
bool notation_read_path(const struct data_entry *pair, const char *folder, struct value *out,
                        struct error *error);

/* Writes that pair, unless it would lose an odd spelling that the path has in its own format. */
bool notation_write_path(struct data_writer *out, const char *key, const struct value *path,
                         const char *folder);

#endif

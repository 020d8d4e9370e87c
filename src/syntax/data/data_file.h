/* Data Files: nested nodes of Key=Value lines. See doc/data-files.md. */
#ifndef WOWED_SYNTAX_DATA_DATA_FILE_H
#define WOWED_SYNTAX_DATA_DATA_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

/* The variable for the file's own folder. */
#define DATA_PATH "@(path)"

/* A node or a pair. A node's descendants follow it in the same array. */
struct data_entry {
    const char *key;     /* a pair's key, or a node's name */
    const char *value;   /* NULL for a node; unquoted, but with its variables still in it */
    uint32_t value_size; /* a quoted value may hold NULs */
    bool quoted;
    uint32_t line, column;
    uint32_t value_column;
    uint32_t padding;  /* how many blanks lie between '=' and the value */
    uint32_t end_line; /* the line of a node's closing brace; for a pair, the same as `line` */
    uint32_t descendants;
};

struct data_file {
    struct buffer text;         /* decoded, then cut up: the entries point into it */
    struct data_entry *entries; /* the first is a nameless node around the whole file */
    size_t count;
};

/* An error has a line and a column. The caller clears `file`, even after a failure. */
bool data_file_read(struct data_file *file, const char *bytes, size_t size, struct error *error);
void data_file_clear(struct data_file *file);

/* A node's children, in order; NULL after the last. */
const struct data_entry *data_first(const struct data_entry *node);
const struct data_entry *data_next(const struct data_entry *node, const struct data_entry *child);

/* The first pair, or the first node, of that name in any letter case; or NULL. */
const struct data_entry *data_find(const struct data_entry *node, const char *key);
const struct data_entry *data_find_node(const struct data_entry *node, const char *name);

/* Each compares in any letter case. */
bool data_is_pair(const struct data_entry *entry, const char *key);
bool data_is_node(const struct data_entry *entry, const char *name);
bool data_starts_with_path(const struct data_entry *pair);

/* What follows `prefix` in the entry's key, or NULL. */
const char *data_after_prefix(const struct data_entry *entry, const char *prefix);

/* The column of the character at `at` in a pair's value. */
uint32_t data_column(const struct data_entry *pair, const char *at);

/* Adds a pair's value, with `folder` and a slash in place of @(path). */
bool data_expand(const struct data_entry *pair, const char *folder, struct buffer *out,
                 struct error *error);

/* Adds the line and column of the pair's value to an error that is already set. Returns false. */
bool data_locate_error(const struct data_entry *pair, struct error *error);

/* Fails for an entry that is not in `known`, where nodes are listed as "{Name". */
bool data_fail_unknown(const struct data_entry *node, const struct data_entry *entry,
                       const struct texts *known, struct error *error);

/* Adds each of the space-separated `words` to `out`, behind `prefix`. */
void data_list_words(const char *words, const char *prefix, struct texts *out);

#endif

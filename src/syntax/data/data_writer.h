/* Writes a Data File's lines, as UTF-8 with LF. No text given here can add a line or a node. */
#ifndef WOWED_SYNTAX_DATA_DATA_WRITER_H
#define WOWED_SYNTAX_DATA_DATA_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

enum { DATA_INDENT = 4 }; /* spaces for each level */

/* A zeroed writer is ready for use. The owner clears `text`. */
struct data_writer {
    struct buffer text;
    size_t depth;
};

/* Keys and the names of nodes must be plain, or come from data_add_name. */
void data_open(struct data_writer *writer, const char *name);
void data_close(struct data_writer *writer);

/* Starts a pair, and returns the buffer for its value, which must be one line. */
struct buffer *data_begin_pair(struct data_writer *writer, const char *key);
void data_end_pair(struct data_writer *writer);

/* Each writes a whole pair. Text is quoted if it must be, or if `quote` is set. */
void data_write_text(struct data_writer *writer, const char *key, const char *text, bool quote);
void data_write_int(struct data_writer *writer, const char *key, int64_t number);
void data_write_ints(struct data_writer *writer, const char *key, int32_t x, int32_t y);

/* Writes a relative path behind @(path), unless it needs quotes. */
void data_write_path(struct data_writer *writer, const char *key, const char *spelling);

/* Whether that would write @(path), by which a reader can tell a path from text. */
bool data_marks_path(const char *spelling);

/* Whether the name can be a key, or a node's name, as it stands. */
bool data_is_plain_name(const char *name);

/* Adds any name as a key or the end of one; quoted if it is not plain, or if `quote` is set. */
void data_add_name(struct buffer *out, const char *name, bool quote);

/* The reverse. It replaces what `out` holds. */
bool data_read_name(const char *spelt, struct buffer *out, struct error *error);

#endif

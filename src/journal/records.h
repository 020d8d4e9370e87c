/*
 * A journal's file: "wowed journal\n", a version, and records. A record is its size, the CRC-32 of
 * its content, and the content; the three numbers have 32 bits, little-endian. The first record
 * holds the level's path and its file's version of 64 bits, the second a checkpoint, and each of
 * the rest an edit.
 */
#ifndef WOWED_JOURNAL_RECORDS_H
#define WOWED_JOURNAL_RECORDS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/report.h"
#include "model/level.h"

/* Adds all that comes before the checkpoint. `path` is absolute, or NULL. */
void records_add_header(struct buffer *out, const char *path, uint64_t file_version);

/* What is added between these is the record's content. Pass the result of the first as `start`. */
size_t record_begin(struct buffer *out);
void record_end(struct buffer *out, size_t start);

enum header_status {
    HEADER_VALID,
    HEADER_TRUNCATED,  /* the file ends before its checkpoint does */
    HEADER_UNREADABLE, /* of another version, or damaged */
};

/*
 * Reads the header from the first `size` bytes of a journal that has `file_size` in all. If it is
 * valid, this sets `file_version` and the level's `path`, which may be NULL and which the caller
 * frees.
 */
enum header_status records_read_header(const void *bytes, size_t size, uint64_t file_size,
                                       char **path, uint64_t *file_version);

/* The level after the last record before any bad one. The caller frees it. */
struct level *records_replay(const void *bytes, size_t size, struct report *report,
                             struct error *error);

#endif

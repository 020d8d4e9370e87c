/* The messages of an operation that succeeded. A zeroed report is empty and ready. */
#ifndef WOWED_BASE_REPORT_H
#define WOWED_BASE_REPORT_H

#include <stddef.h>

#include "base/attributes.h"
#include "base/buffer.h"
#include "base/error.h"

enum note_kind {
    NOTE_INFO,
    NOTE_WARNING,
    NOTE_LOSS,  /* names something that a file being written cannot hold */
    NOTE_ERROR, /* a failure, in a log of messages; a report has none */
};

struct note {
    enum note_kind kind;
    char *text;   /* one line, safe to show on a terminal */
    size_t times; /* how many times the note was reported */
};

struct report {
    struct note *notes;
    size_t count;
};

void report_clear(struct report *report);

/*
 * Adds a note; `report` may be NULL. A repeated note is counted rather than listed, and past a few
 * dozen of a kind the rest are counted together, so it is fine to call this once for each cell.
 */
PRINTF_LIKE(3, 4)
void report_add(struct report *report, enum note_kind kind, const char *format, ...);

/* Warns "WHAT: CAUSE", for a failure that the operation survives. */
void report_failure(struct report *report, const char *what, const struct error *cause);

size_t report_count(const struct report *report, enum note_kind kind);

/* Adds the note's text to `out`, with how often it was said if that is more than once. */
void note_describe(const struct note *note, struct buffer *out);

#endif

/* Text as people's editors save it, cut into lines: for Data Files, scripts and settings. */
#ifndef WOWED_SYNTAX_DATA_LINES_H
#define WOWED_SYNTAX_DATA_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

struct line {
    const char *start; /* the start of the line, including its indentation */
    const char *text;  /* the first character after the indentation */
    size_t size;       /* the length of `text`, without trailing blanks */
    const char *next;  /* past the line's end, be that LF, CRLF or CR */
    uint32_t number;   /* from 1 */
};

/* Steps to the next line of decoded text, which ends in a NUL. Start with only `next` set. */
bool line_next(struct line *line);

/* Empty, or a comment: one whose first visible character is # or ;. */
bool line_is_blank_or_comment(const struct line *line);

/* Whether a value looks as if a comment had been put after it, which is part of it instead. */
bool line_has_trailing_comment(const char *value);

/* The column of `at`, in characters and counted from 1. */
uint32_t line_column(const struct line *line, const char *at);

/* The bytes of the space, tab or non-breaking space at `at`; 0 if there is none. */
static inline size_t blank_size(const char *at)
{
    if (*at == ' ' || *at == '\t') {
        return 1;
    }
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

static inline const char *blanks_skip(const char *at)
{
    for (size_t size = blank_size(at); size > 0; size = blank_size(at)) {
        at += size;
    }
    return at;
}

/* Adds `text` with each run of blanks as one space, and none beside a comma. */
void blanks_collapse(const char *text, struct buffer *out);

/* The size of `text` without its trailing blanks. */
size_t blanks_trim(const char *text, size_t size);

#endif

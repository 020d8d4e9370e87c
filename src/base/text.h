/* NUL-terminated UTF-8 strings. Letter case means ASCII letters, in every locale. */
#ifndef WOWED_BASE_TEXT_H
#define WOWED_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/attributes.h"
#include "base/buffer.h"
#include "base/error.h"

/* The caller frees the result. NULL is copied as NULL. */
char *text_copy(const char *text);
NEVER_NULL PRINTF_LIKE(1, 2) char *text_format(const char *format, ...);

/* Frees `*slot` and puts a copy of `text` there; either may be NULL. */
void text_replace(char **slot, const char *text);

/* Copies into a fixed array, cutting what does not fit. */
void text_store(char *array, size_t size, const char *text);

/* For both, NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b)
{
    if (!a || !b) {
        return a == b;
    }
    /* Searching for a name mostly meets others, and their first byte saves the call. */
    return *a == *b && strcmp(a, b) == 0;
}

bool text_equal_nocase(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with_nocase(const char *text, const char *suffix);
bool text_contains_nocase(const char *text, const char *part);

/* Whether `word` is among the space-separated `words`, in any letter case. */
bool text_lists(const char *words, const char *word);

/* Reads yes/no, true/false, on/off or 1/0. */
bool text_to_bool(const char *text, bool *out);

void text_make_upper(char *text);

/* The caller frees it. */
NEVER_NULL char *text_copy_lower(const char *text);

/* "" for one, "s" for any other count. */
const char *text_plural(size_t count);

/* Adds `text` with control characters and broken UTF-8 spelt as escapes. */
void text_add_printable(struct buffer *out, const char *text);

/* Adds a double-quoted string with JSON's escapes. Bytes that are not UTF-8 become \xNN. */
void text_add_quoted(struct buffer *out, const char *bytes, size_t size);

/* Reads what text_add_quoted writes. `*at` is on the opening quote, and ends past the closing. */
bool text_read_quoted(const char **at, struct buffer *out, struct error *error);

/* A list of owned strings. A zeroed one is empty and ready. */
struct texts {
    char **items;
    size_t count;
};

void texts_clear(struct texts *texts);
void texts_add(struct texts *texts, const char *text);
bool texts_contain(const struct texts *texts, const char *text);
void texts_sort(struct texts *texts);

#endif

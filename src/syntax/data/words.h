/*
 * A line as words: blanks separate them, and double quotes, anywhere in a word, hold blanks and
 * take JSON's escapes. Outside quotes a backslash is just a backslash.
 */
#ifndef WOWED_SYNTAX_DATA_WORDS_H
#define WOWED_SYNTAX_DATA_WORDS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"

/* A zeroed struct is ready for use, and can be reused for many lines without allocating. */
struct words {
    const char **items;
    bool *quoted; /* for each word, whether it ends with a closing quote */
    size_t count;
    size_t capacity;
    struct buffer storage;
};

void words_clear(struct words *words);

/* Replaces the words with those of `text`. */
bool words_split(struct words *words, const char *text, struct error *error);

/* Adds `word` so that it splits as one, quoted only if it must be. */
void word_write(const char *word, struct buffer *out);

#endif

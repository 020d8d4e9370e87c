#include "syntax/data/words.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/data/lines.h"

void words_clear(struct words *words)
{
    free(words->items);
    free(words->quoted);
    buffer_clear(&words->storage);
    *words = (struct words){0};
}

/* Decodes the quoted text at `*at` to `*to`, and steps both past it. */
static bool read_quoted(const char **at, char **to, struct error *error)
{
    struct buffer text = {0};
    const bool ok =
        text_read_quoted(at, &text, error) &&
        (strlen(buffer_text(&text)) == text.size || error_set(error, "a word cannot hold a NUL"));
    if (ok) {
        memcpy(*to, buffer_text(&text), text.size);
        *to += text.size;
    }
    buffer_clear(&text);
    return ok;
}

static void add_word(struct words *words, const char *word, bool quoted)
{
    if (words->count == words->capacity) {
        words->capacity = 2 * words->count + 8;
        words->items = memory_resize(words->items, words->capacity, sizeof *words->items);
        words->quoted = memory_resize(words->quoted, words->capacity, sizeof *words->quoted);
    }
    words->items[words->count] = word;
    words->quoted[words->count++] = quoted;
}

bool words_split(struct words *words, const char *text, struct error *error)
{
    words->count = 0;
    buffer_truncate(&words->storage, 0);
    /* Decoding never lengthens text, and a word's NUL takes the place of the blank after it. */
    char *to = buffer_extend(&words->storage, strlen(text) + 1);
    for (text = blanks_skip(text); *text != '\0'; text = blanks_skip(text)) {
        const char *word = to;
        while (*text != '\0' && blank_size(text) == 0) {
            if (*text != '"') {
                *to++ = *text++;
            } else if (!read_quoted(&text, &to, error)) {
                words->count = 0;
                return false;
            }
        }
        *to++ = '\0';
        add_word(words, word, text[-1] == '"');
    }
    return true;
}

void word_write(const char *word, struct buffer *out)
{
    const size_t size = strlen(word);
    bool plain = size > 0;
    for (const char *at = word; plain && *at != '\0';) {
        plain = *at != '"' && blank_size(at) == 0 && !utf8_is_control(utf8_next(&at, word + size));
    }
    if (plain) {
        buffer_add(out, word, size);
    } else {
        text_add_quoted(out, word, size);
    }
}

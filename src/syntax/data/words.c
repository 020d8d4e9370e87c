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

/* Copies the bytes at the start that can be neither a blank, a quote nor the end of the text. */
static size_t copy_plain_bytes(const char *text, char *to)
{
    size_t count = 0;
    for (; text[count] > '"' && text[count] <= '~'; count++) {
        to[count] = text[count];
    }
    return count;
}

/* Decodes the rest of a word, which may hold quotes or any character, and steps past it. */
static bool read_rest_of_word(const char **at, char *to, size_t *size, struct error *error)
{
    struct buffer rest = {0};
    bool ok = true;
    while (ok && **at != '\0' && blank_size(*at) == 0) {
        if (**at == '"') {
            ok = text_read_quoted(at, &rest, error);
        } else {
            buffer_add_char(&rest, *(*at)++);
        }
    }
    ok = ok &&
         (strlen(buffer_text(&rest)) == rest.size || error_set(error, "a word cannot hold a NUL"));
    memcpy(to + *size, buffer_text(&rest), rest.size);
    *size += rest.size;
    buffer_clear(&rest);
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
        size_t size = copy_plain_bytes(text, to);
        text += size;
        if (*text != ' ' && *text != '\0' && !read_rest_of_word(&text, to, &size, error)) {
            words->count = 0;
            return false;
        }
        to[size] = '\0';
        add_word(words, to, text[-1] == '"');
        to += size + 1;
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

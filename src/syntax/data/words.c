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

/* How many bytes at the start can be neither a blank, a quote nor the end of the text. */
static size_t count_plain_bytes(const char *text)
{
    size_t count = 0;
    while (text[count] > '"' && text[count] <= '~') {
        count++;
    }
    return count;
}

static bool read_word(const char **at, struct buffer *out, struct error *error)
{
    while (**at != '\0' && blank_size(*at) == 0) {
        if (**at != '"') {
            const size_t size = 1 + count_plain_bytes(*at + 1);
            memcpy(buffer_extend(out, size), *at, size);
            *at += size;
            continue;
        }
        const size_t before = out->size;
        if (!text_read_quoted(at, out, error)) {
            return false;
        }
        if (strlen(buffer_text(out) + before) != out->size - before) {
            return error_set(error, "a word cannot hold a NUL");
        }
    }
    buffer_add_char(out, '\0');
    return true;
}

bool words_split(struct words *words, const char *text, struct error *error)
{
    size_t count = 0;
    words->count = 0;
    buffer_truncate(&words->storage, 0);
    for (text = blanks_skip(text); *text != '\0'; text = blanks_skip(text), count++) {
        if (!read_word(&text, &words->storage, error)) {
            return false;
        }
        if (count == words->capacity) {
            words->capacity = 2 * count + 8;
            words->items = memory_resize(words->items, words->capacity, sizeof *words->items);
            words->quoted = memory_resize(words->quoted, words->capacity, sizeof *words->quoted);
        }
        words->quoted[count] = text[-1] == '"';
    }
    for (const char *word = words->storage.bytes; words->count < count; word += strlen(word) + 1) {
        words->items[words->count++] = word;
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

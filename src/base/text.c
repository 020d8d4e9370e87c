#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"

/* JSON's short escapes, and what each stands for. */
static const char escape_letters[] = "\"\\/bfnrt";
static const char escaped_bytes[] = "\"\\/\b\f\n\r\t";

char *text_copy(const char *text)
{
    return text ? memory_copy(text, strlen(text)) : NULL;
}

char *text_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_take(&text);
}

void text_replace(char **slot, const char *text)
{
    char *copy = text_copy(text);
    free(*slot);
    *slot = copy;
}

void text_store(char *array, size_t size, const char *text)
{
    const size_t length = strnlen(text, size - 1);
    memmove(array, text, length);
    array[length] = '\0';
}

/* Returns what follows `prefix` in `text`, or NULL if `text` does not start with it. */
static const char *after_prefix_nocase(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (*text != *prefix && ascii_lower(*text) != ascii_lower(*prefix)) {
            return NULL;
        }
    }
    return text;
}

bool text_equal_nocase(const char *a, const char *b)
{
    if (!a || !b) {
        return a == b;
    }
    const char *rest = after_prefix_nocase(a, b);
    return rest && *rest == '\0';
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with_nocase(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal_nocase(text + length - suffix_length, suffix);
}

bool text_contains_nocase(const char *text, const char *part)
{
    while (*text != '\0' && !after_prefix_nocase(text, part)) {
        text++;
    }
    return *text != '\0' || *part == '\0';
}

bool text_lists(const char *words, const char *word)
{
    while (*words && *word) {
        const char *end = words + strcspn(words, " ");
        if (after_prefix_nocase(words, word) == end) {
            return true;
        }
        words = end + strspn(end, " ");
    }
    return false;
}

bool text_to_bool(const char *text, bool *out)
{
    *out = text_lists("yes true on 1", text);
    return *out || text_lists("no false off 0", text);
}

void text_make_upper(char *text)
{
    for (; *text; text++) {
        *text = ascii_upper(*text);
    }
}

char *text_copy_lower(const char *text)
{
    char *copy = memory_copy(text, strlen(text));
    for (char *at = copy; *at; at++) {
        *at = ascii_lower(*at);
    }
    return copy;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void add_escape(struct buffer *out, uint32_t character, char first_byte)
{
    const char *known = first_byte ? strchr(escaped_bytes, first_byte) : NULL;
    if (known) {
        buffer_printf(out, "\\%c", escape_letters[known - escaped_bytes]);
    } else if (character == UTF8_INVALID) {
        buffer_printf(out, "\\x%02x", (unsigned)(uint8_t)first_byte);
    } else {
        buffer_printf(out, "\\u%04" PRIx32, character);
    }
}

static void add_escaped(struct buffer *out, const char *bytes, size_t size, bool quoted)
{
    const char *end = bytes + size;
    while (bytes < end) {
        const char *start = bytes;
        const uint32_t character = utf8_next(&bytes, end);
        if (utf8_is_control(character) || (quoted && (character == '"' || character == '\\'))) {
            add_escape(out, character, *start);
        } else {
            buffer_add(out, start, (size_t)(bytes - start));
        }
    }
}

void text_add_printable(struct buffer *out, const char *text)
{
    add_escaped(out, text, strlen(text), false);
}

void text_add_quoted(struct buffer *out, const char *bytes, size_t size)
{
    buffer_add_char(out, '"');
    add_escaped(out, bytes, size, true);
    buffer_add_char(out, '"');
}

/* `*at` is past the "\u". A character beyond 16 bits is written as two escapes. */
static bool read_unicode_escape(const char **at, struct buffer *out, struct error *error)
{
    uint32_t character;
    if (!number_scan_hex(at, 4, &character)) {
        return error_set(error, "\\u needs four hexadecimal digits");
    }
    if (character >= 0xD800 && character <= 0xDFFF) {
        uint32_t low = 0;
        if (character < 0xDC00 && text_starts_with(*at, "\\u")) {
            *at += 2;
            number_scan_hex(at, 4, &low);
        }
        if (low < 0xDC00 || low > 0xDFFF) {
            return error_set(error, "\\u%04" PRIx32 " is only half of a character", character);
        }
        character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
    }
    utf8_add(out, character);
    return true;
}

/* Decodes one escape into `out`. `*at` starts just past the backslash. */
static bool read_escape(const char **at, struct buffer *out, struct error *error)
{
    const char letter = *(*at)++;
    const char *known = strchr(escape_letters, letter);
    uint32_t byte;
    if (known) {
        buffer_add_char(out, escaped_bytes[known - escape_letters]);
        return true;
    }
    if (letter == 'u') {
        return read_unicode_escape(at, out, error);
    }
    if (letter == 'x' && number_scan_hex(at, 2, &byte)) {
        buffer_add_char(out, (char)byte);
        return true;
    }
    return error_set(error, "unknown escape \\%c; inside quotes, write a backslash as \\\\",
                     letter);
}

bool text_read_quoted(const char **at, struct buffer *out, struct error *error)
{
    (*at)++;
    for (;;) {
        const size_t plain = strcspn(*at, "\"\\");
        buffer_add(out, *at, plain);
        *at += plain;
        if (**at == '"') {
            (*at)++;
            return true;
        }
        if (**at == '\0' || (*at)[1] == '\0') {
            return error_set(error, "the closing quote is missing");
        }
        (*at)++;
        if (!read_escape(at, out, error)) {
            return false;
        }
    }
}

void texts_clear(struct texts *texts)
{
    for (size_t i = 0; i < texts->count; i++) {
        free(texts->items[i]);
    }
    free(texts->items);
    *texts = (struct texts){0};
}

void texts_add(struct texts *texts, const char *text)
{
    *ARRAY_PUSH(texts->items, texts->count) = text_copy(text);
}

bool texts_contain(const struct texts *texts, const char *text)
{
    for (size_t i = 0; i < texts->count; i++) {
        if (text_equal(texts->items[i], text)) {
            return true;
        }
    }
    return false;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void texts_sort(struct texts *texts)
{
    if (texts->count > 1) {
        qsort(texts->items, texts->count, sizeof *texts->items, compare_texts);
    }
}

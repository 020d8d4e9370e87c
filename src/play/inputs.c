#include "play/inputs.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "syntax/data/lines.h"

const char *const control_names[CONTROL_COUNT] = {"left", "right", "up",  "down",
                                                  "jump", "dash",  "roll"};

/* Reads the words of one line, up to any comment. */
struct word_reader {
    const struct line *line;
    const char *at;
    struct buffer word;
};

void inputs_clear(struct inputs *inputs)
{
    free(inputs->frames);
    *inputs = (struct inputs){0};
}

void inputs_add(struct inputs *inputs, controls held, size_t frames)
{
    for (size_t i = 0; i < frames; i++) {
        *ARRAY_PUSH(inputs->frames, inputs->count) = held;
    }
}

static bool next_word(struct word_reader *reader)
{
    const char *end = reader->line->text + reader->line->size;
    reader->at = blanks_skip(reader->at);
    buffer_truncate(&reader->word, 0);
    while (reader->at < end && *reader->at != '#' && blank_size(reader->at) == 0) {
        buffer_add_char(&reader->word, *reader->at++);
    }
    return reader->word.size > 0;
}

static uint32_t word_column(const struct word_reader *reader)
{
    return line_column(reader->line, reader->at - reader->word.size);
}

static bool read_control(const struct word_reader *reader, controls *held, struct error *error)
{
    const char *word = buffer_text(&reader->word);
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        if (text_equal(word, control_names[i])) {
            *held |= (controls)(1U << i);
            return true;
        }
    }
    struct suggestion nearest = suggestion_for(word);
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        suggestion_offer(&nearest, control_names[i]);
    }
    return error_at(
        error, reader->line->number, word_column(reader), "there is no key '%s'%s", word,
        *nearest.hint ? nearest.hint : "; the keys are left, right, up, down, jump, dash and roll");
}

static bool read_line(struct word_reader *reader, struct inputs *inputs, struct error *error)
{
    if (!next_word(reader)) {
        return true;
    }
    const char *word = buffer_text(&reader->word);
    if (strspn(word, "0123456789") != reader->word.size) {
        return error_at(error, reader->line->number, word_column(reader),
                        "expected a number of frames, not '%s'", word);
    }
    const unsigned long frames = strtoul(word, NULL, 10);
    if (frames > MOST_INPUT_FRAMES || inputs->count + frames > MOST_INPUT_FRAMES) {
        return error_at(error, reader->line->number, word_column(reader),
                        "more than the limit of %d frames, which is an hour", MOST_INPUT_FRAMES);
    }
    controls held = 0;
    while (next_word(reader)) {
        if (!read_control(reader, &held, error)) {
            return false;
        }
    }
    inputs_add(inputs, held, frames);
    return true;
}

bool inputs_read(const char *bytes, size_t size, struct inputs *inputs, struct error *error)
{
    struct buffer text = {0};
    buffer_add(&text, bytes, size);
    bool ok = encoding_decode(&text, error);
    struct line line = {.next = buffer_text(&text)};
    struct word_reader reader = {.line = &line};
    while (ok && line_next(&line)) {
        reader.at = line.text;
        ok = read_line(&reader, inputs, error);
    }
    buffer_clear(&reader.word);
    buffer_clear(&text);
    return ok;
}

bool inputs_load(const char *path, struct inputs *inputs, struct error *error)
{
    struct buffer bytes = {0};
    const bool ok =
        file_read(path, &bytes, error) &&
        (inputs_read(buffer_text(&bytes), bytes.size, inputs, error) || error_in_file(error, path));
    buffer_clear(&bytes);
    return ok;
}

void inputs_write(const struct inputs *inputs, struct buffer *out)
{
    size_t end = 0;
    for (size_t start = 0; start < inputs->count; start = end) {
        const controls held = inputs->frames[start];
        while (end < inputs->count && inputs->frames[end] == held) {
            end++;
        }
        buffer_printf(out, "%zu", end - start);
        for (size_t i = 0; i < CONTROL_COUNT; i++) {
            if (held & 1U << i) {
                buffer_printf(out, " %s", control_names[i]);
            }
        }
        buffer_add_char(out, '\n');
    }
}

bool inputs_save(const struct inputs *inputs, const char *path, struct error *error)
{
    struct buffer text = {0};
    inputs_write(inputs, &text);
    const bool ok = file_replace(path, buffer_text(&text), text.size, error);
    buffer_clear(&text);
    return ok;
}

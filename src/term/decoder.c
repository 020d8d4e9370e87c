#include "term/decoder.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "term/sequence.h"

enum { CONTROL_C = 0x03, ESCAPE = 0x1B };
enum { LONGEST_SEQUENCE = 4096, LONGEST_PASTE = 16 * MEBI };

/* How many milliseconds to wait for the rest of a sequence that only a terminal could have sent. */
enum { LINK_DELAY = 1000 };

struct custom_key {
    char *bytes;
    press key;
};

struct queued_event {
    struct event event;
    char *text;
};

static void drop_events(struct decoder *decoder, size_t end)
{
    while (decoder->taken < end) {
        free(decoder->queue[decoder->taken++].text);
    }
    if (decoder->taken == decoder->queue_count) {
        decoder->taken = 0;
        decoder->queue_count = 0;
    }
}

void decoder_clear(struct decoder *decoder)
{
    for (size_t i = 0; i < decoder->custom_key_count; i++) {
        free(decoder->custom_keys[i].bytes);
    }
    free(decoder->custom_keys);
    drop_events(decoder, decoder->queue_count);
    free(decoder->queue);
    free(decoder->last_paste);
    buffer_clear(&decoder->pending);
    buffer_clear(&decoder->paste);
    *decoder = (struct decoder){0};
}

void decoder_add_key(struct decoder *decoder, const char *bytes, press key)
{
    if (bytes[0] == ESCAPE && bytes[1] != '\0') {
        *ARRAY_PUSH(decoder->custom_keys, decoder->custom_key_count) =
            (struct custom_key){text_copy(bytes), key};
    }
}

static struct input_sequence read_sequence(const struct decoder *decoder, const char *bytes,
                                           size_t size, bool last)
{
    bool begun = false;
    for (size_t i = 0; bytes[0] == ESCAPE && i < decoder->custom_key_count; i++) {
        const struct custom_key *custom = &decoder->custom_keys[i];
        const size_t length = strlen(custom->bytes);
        if (memcmp(custom->bytes, bytes, MIN(length, size)) != 0) {
            continue;
        }
        if (length <= size) {
            const struct event event = {.type = EVENT_PRESS, .key = custom->key};
            return (struct input_sequence){SEQUENCE_EVENT, length, event};
        }
        begun = true;
    }
    if (begun && !last) {
        return (struct input_sequence){.type = SEQUENCE_UNFINISHED};
    }
    return sequence_read(bytes, MIN(size, LONGEST_SEQUENCE), last || size >= LONGEST_SEQUENCE);
}

/* Terminals send each line's end as CR. */
static void queue_paste(struct decoder *decoder)
{
    struct buffer text = {0};
    for (size_t i = 0; i < decoder->paste.size; i++) {
        const char *at = decoder->paste.bytes + i;
        if (at[0] == '\r') {
            buffer_add_text(&text, at[1] == '\n' ? "" : "\n");
        } else if (at[0] != '\0') {
            buffer_add_char(&text, at[0]);
        }
    }
    *ARRAY_PUSH(decoder->queue, decoder->queue_count) =
        (struct queued_event){{.type = EVENT_PASTE}, buffer_take(&text)};
    buffer_clear(&decoder->paste);
    decoder->pasting = false;
}

/* Each step returns how many bytes it used: none if it needs more. */
static size_t step_in_paste(struct decoder *decoder, const char *bytes, size_t size)
{
    static const char end_mark[] = "\033[201~";
    const size_t mark_size = sizeof end_mark - 1;
    if (memcmp(bytes, end_mark, MIN(size, mark_size)) == 0) {
        if (size < mark_size) {
            return 0;
        }
        queue_paste(decoder);
        return mark_size;
    }
    /* A last Ctrl-C is held back, in case it is the user's way out of a paste that never ends. */
    if (size == 1 && bytes[0] == CONTROL_C) {
        return 0;
    }
    if (decoder->paste.size < LONGEST_PASTE) {
        buffer_add_char(&decoder->paste, bytes[0]);
    }
    return 1;
}

static size_t step(struct decoder *decoder, const char *bytes, size_t size, bool last)
{
    if (decoder->pasting) {
        return step_in_paste(decoder, bytes, size);
    }
    const struct input_sequence sequence = read_sequence(decoder, bytes, size, last);
    if (sequence.type == SEQUENCE_EVENT ||
        (sequence.type == SEQUENCE_CODED_KEY && decoder->knows_coded_keys)) {
        ARRAY_PUSH(decoder->queue, decoder->queue_count)->event = sequence.event;
    }
    decoder->pasting = sequence.type == SEQUENCE_PASTE;
    decoder->knows_coded_keys |= sequence.type == SEQUENCE_KEYBOARD_ANSWER;
    decoder->device_answered |= sequence.type == SEQUENCE_DEVICE_ANSWER;
    return sequence.size;
}

static void decode(struct decoder *decoder, bool last)
{
    struct buffer *pending = &decoder->pending;
    size_t done = 0;
    while (done < pending->size) {
        const size_t used = step(decoder, pending->bytes + done, pending->size - done, last);
        if (used == 0) {
            break;
        }
        done += used;
    }
    buffer_splice(pending, 0, done, "", 0);
}

void decoder_feed(struct decoder *decoder, const char *bytes, size_t size)
{
    buffer_add(&decoder->pending, bytes, size);
    decode(decoder, false);
}

int decoder_timeout(const struct decoder *decoder, int escape_delay)
{
    const char first = buffer_text(&decoder->pending)[0];
    if (decoder->pending.size == 0 || (decoder->pasting && first != CONTROL_C)) {
        return -1;
    }
    const bool typed = first == ESCAPE && decoder->pending.size <= 2;
    return typed ? escape_delay : MAX(escape_delay, LINK_DELAY);
}

void decoder_expire(struct decoder *decoder)
{
    if (decoder->pasting && buffer_text(&decoder->pending)[0] == CONTROL_C) {
        buffer_clear(&decoder->paste);
        decoder->pasting = false;
    }
    decode(decoder, true);
}

bool decoder_has_event(const struct decoder *decoder)
{
    return decoder->taken < decoder->queue_count;
}

bool decoder_take(struct decoder *decoder, struct event *event)
{
    if (!decoder_has_event(decoder)) {
        return false;
    }
    struct queued_event *next = &decoder->queue[decoder->taken];
    free(decoder->last_paste);
    decoder->last_paste = next->text;
    next->text = NULL;
    *event = next->event;
    event->text = decoder->last_paste;
    drop_events(decoder, decoder->taken + 1);
    return true;
}

bool decoder_take_cancel(struct decoder *decoder)
{
    for (size_t i = decoder->taken; i < decoder->queue_count; i++) {
        const press key = decoder->queue[i].event.key;
        if (key == PRESS_ESCAPE || key == (PRESS_CONTROL | 'c')) {
            drop_events(decoder, i + 1);
            return true;
        }
    }
    return false;
}

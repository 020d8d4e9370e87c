/*
 * Turns a terminal's input into a queue of events, the same however the bytes are split between
 * reads. It has no clock: its caller says when the rest of a sequence is overdue. Zeroed, a decoder
 * is ready.
 */
#ifndef WOWED_TERM_DECODER_H
#define WOWED_TERM_DECODER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "input/event.h"

struct decoder {
    struct custom_key *custom_keys;
    size_t custom_key_count;
    struct buffer pending; /* the start of a sequence */
    bool pasting;
    struct buffer paste;
    struct queued_event *queue;
    size_t queue_count;
    size_t taken;     /* how many events of the queue have been taken */
    char *last_paste; /* the text of the paste that was taken last */

    bool knows_coded_keys; /* the terminal has said that it knows kitty's keyboard protocol */
    bool device_answered;  /* the terminal has sent its device attributes; the caller resets this */
};

void decoder_clear(struct decoder *decoder);

/* Adds an escape sequence, which overrides the built-in ones. Does nothing if `bytes` is not one.
 */
void decoder_add_key(struct decoder *decoder, const char *bytes, press key);

void decoder_feed(struct decoder *decoder, const char *bytes, size_t size);

/*
 * After how many milliseconds of silence to call decoder_expire, or -1 for never. `escape_delay`
 * is the answer while the bytes could be keys that a person typed.
 */
int decoder_timeout(const struct decoder *decoder, int escape_delay);
void decoder_expire(struct decoder *decoder);

bool decoder_has_event(const struct decoder *decoder);

/* A paste's lines end in LF, and its text lasts until the next event is taken. */
bool decoder_take(struct decoder *decoder, struct event *event);

/* If Esc or Ctrl-C is in the queue, drops the first and all before it. */
bool decoder_take_cancel(struct decoder *decoder);

#endif

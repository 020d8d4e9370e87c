/*
 * A terminal's input gives the same events however it is divided, and none is a control character.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "term/decoder.h"

static void describe(const struct event *event, struct buffer *out)
{
    const struct mouse *mouse = &event->mouse;
    const uint32_t character = event->key & (PRESS_CONTROL - 1);
    const bool control = character < PRESS_ENTER && utf8_is_control(character);
    if ((event->type == EVENT_PRESS && control) || mouse->at.x < 0 || mouse->at.y < 0) {
        abort();
    }
    buffer_printf(out, "%" PRIx32 " %d %d %" PRIx32 " %" PRId32 " %" PRId32 " %s\n", event->key,
                  mouse->action, mouse->button, mouse->modifiers, mouse->at.x, mouse->at.y,
                  event->type == EVENT_PASTE ? event->text : "");
}

static char *decode_in_steps(const char *bytes, size_t size, size_t step)
{
    struct decoder decoder = {0};
    struct buffer events = {0};
    struct event event;
    decoder_add_key(&decoder, "\033&9", PRESS_HOME);
    for (size_t at = 0; at < size; at += step) {
        decoder_feed(&decoder, bytes + at, MIN(step, size - at));
    }
    decoder_expire(&decoder);
    if (decoder_timeout(&decoder, 0) >= 0) {
        abort();
    }
    while (decoder_take(&decoder, &event)) {
        describe(&event, &events);
    }
    decoder_clear(&decoder);
    return buffer_take(&events);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *whole = decode_in_steps((const char *)data, size, size);
    char *trickled = decode_in_steps((const char *)data, size, 1);
    if (strcmp(whole, trickled) != 0) {
        abort();
    }
    free(whole);
    free(trickled);
    return 0;
}

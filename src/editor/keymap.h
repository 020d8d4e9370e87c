/* Which command each key runs. Zeroed, a key map is empty and ready. */
#ifndef WOWED_EDITOR_KEYMAP_H
#define WOWED_EDITOR_KEYMAP_H

#include <stddef.h>

#include "base/buffer.h"
#include "input/event.h"

struct binding {
    press key;
    char *command;
};

struct keymap {
    struct binding *bindings; /* oldest first */
    size_t count;
};

void keymap_clear(struct keymap *keymap);

/* An empty command unbinds the key. */
void keymap_bind(struct keymap *keymap, press key, const char *command);

/* NULL if the key is not bound. Valid until the key map changes. */
const char *keymap_command(const struct keymap *keymap, press key);

/* Adds the names of up to `most` keys that run exactly `command`, and returns how many. */
size_t keymap_write_keys(const struct keymap *keymap, const char *command, size_t most,
                         struct buffer *out);

#endif

#include "editor/keymap.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void keymap_clear(struct keymap *keymap)
{
    for (size_t i = 0; i < keymap->count; i++) {
        free(keymap->bindings[i].command);
    }
    free(keymap->bindings);
    *keymap = (struct keymap){0};
}

static size_t position_of(const struct keymap *keymap, press key)
{
    size_t position = 0;
    while (position < keymap->count && keymap->bindings[position].key != key) {
        position++;
    }
    return position;
}

void keymap_bind(struct keymap *keymap, press key, const char *command)
{
    const size_t old = position_of(keymap, key);
    if (old < keymap->count) {
        free(keymap->bindings[old].command);
        keymap->count--;
        memmove(&keymap->bindings[old], &keymap->bindings[old + 1],
                (keymap->count - old) * sizeof *keymap->bindings);
    }
    if (*command != '\0') {
        *ARRAY_PUSH(keymap->bindings, keymap->count) = (struct binding){key, text_copy(command)};
    }
}

const char *keymap_command(const struct keymap *keymap, press key)
{
    const size_t position = position_of(keymap, key);
    return position < keymap->count ? keymap->bindings[position].command : NULL;
}

size_t keymap_write_keys(const struct keymap *keymap, const char *command, size_t most,
                         struct buffer *out)
{
    size_t written = 0;
    for (size_t i = 0; i < keymap->count && written < most; i++) {
        if (text_equal(keymap->bindings[i].command, command)) {
            buffer_add_text(out, written++ > 0 ? " " : "");
            press_write(keymap->bindings[i].key, out);
        }
    }
    return written;
}

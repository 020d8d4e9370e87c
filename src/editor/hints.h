/* What the keys do now, for the last line of the screen. */
#ifndef WOWED_EDITOR_HINTS_H
#define WOWED_EDITOR_HINTS_H

#include <stddef.h>

#include "editor/editor.h"

enum { MOST_HINTS = 16 };

struct hint {
    char keys[24];
    const char *label;
};

/* The most useful first. The last is the one to keep when there is no room for all. */
struct hints {
    struct hint items[MOST_HINTS];
    size_t count;
};

/* Goes by the current bindings, and leaves out what has no key. */
void hints_build(const struct editor *editor, struct hints *hints);

#endif

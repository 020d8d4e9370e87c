/* What the keys do now, for the last line of the screen. */
#ifndef WOWED_EDITOR_HINTS_H
#define WOWED_EDITOR_HINTS_H

#include <stddef.h>

#include "editor/editor.h"

enum { MOST_HINTS = 24 };

struct hint {
    char keys[24];
    const char *label;
};

/* The most useful first. The last is the one to keep when there is no room for all. */
struct hints {
    const struct editor *editor;
    struct hint items[MOST_HINTS];
    size_t count;
};

void hints_build(const struct editor *editor, struct hints *hints);

/* These name the key that runs a command now, and add nothing if none does. Labels are borrowed. */
void hints_add(struct hints *hints, const char *command, const char *label);
void hints_add_pair(struct hints *hints, const char *first, const char *second, const char *label);

/* For keys that no one binding stands for, such as "arrows". */
void hints_add_keys(struct hints *hints, const char *keys, const char *label);

/* Mirror, rotate and flip. */
void hints_add_transforms(struct hints *hints);

/* What can be done with a selected region; `apply_label` says what `apply` does. */
void hints_add_region(struct hints *hints, const char *apply_label);

#endif

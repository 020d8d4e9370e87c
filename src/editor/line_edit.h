/* One line of text being typed, with the keys that shells have taught. Zeroed, it is empty. */
#ifndef WOWED_EDITOR_LINE_EDIT_H
#define WOWED_EDITOR_LINE_EDIT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "input/event.h"

struct line_edit {
    struct buffer text;
    size_t caret; /* the caret's offset in `text`, in bytes */
};

/* Replaces the text, with the caret at its end. */
void line_edit_set(struct line_edit *line, const char *text);

/* Inserts at the caret. Line ends become spaces, and other controls are dropped. */
void line_edit_insert(struct line_edit *line, const char *text);

/* Returns false for a key that means nothing here. */
bool line_edit_press(struct line_edit *line, press key);

#endif

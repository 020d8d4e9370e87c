/* What the side panel lists, and what choosing each row does. */
#ifndef WOWED_EDITOR_SIDEBAR_H
#define WOWED_EDITOR_SIDEBAR_H

#include <stdbool.h>
#include <stddef.h>

#include "editor/editor.h"

enum row_type { ROW_ITEM, ROW_HEADING, ROW_BLANK };

enum typed_form {
    TYPED_WORD,  /* one word, in quotes only if it needs them */
    TYPED_TEXT,  /* always in quotes, and it may be empty */
    TYPED_WORDS, /* as it was typed */
};

/* How a value is typed in its own row. `command` is NULL if it cannot be. */
struct row_typing {
    char *command; /* the command to which the typed value is appended */
    char *old;
    enum typed_form form;
};

/* Owns its strings, any of which may be NULL. */
struct sidebar_row {
    enum row_type type;
    char *label;
    char *value;
    char *help;
    char *command;            /* the command that a click or Enter runs */
    char *less, *more;        /* the commands that Left and Right run */
    struct row_typing typing; /* lets Enter type a value instead of running `command` */
    char *gesture;            /* the command that Enter runs instead, to set the value on the map */
    bool is_field;
    bool current;
    bool faint;
    bool has_tile;
    struct tile tile; /* shown before the label */
};

/* Zeroed, it is empty and ready. */
struct sidebar {
    struct sidebar_row *rows;
    size_t count;
};

void sidebar_clear(struct sidebar *sidebar);

/* The pointer lasts until the next row is added. `label` and `value` are copied. */
struct sidebar_row *sidebar_add(struct sidebar *sidebar, enum row_type type, const char *label,
                                const char *value);

/* Removes the rows from `first` up to but not including `end`, as far as they exist. */
void sidebar_remove(struct sidebar *sidebar, size_t first, size_t end);

/* Adds the command for a click on a row, if there is such a row and it has one. */
void sidebar_write_command(const struct sidebar *sidebar, size_t row, struct buffer *out);

#endif

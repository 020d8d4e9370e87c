/* A list to choose from, narrowed by typing. Every browser and palette in the editor is one. */
#ifndef WOWED_EDITOR_MENU_H
#define WOWED_EDITOR_MENU_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/attributes.h"
#include "editor/line_edit.h"
#include "model/game.h"

/* Owns its strings; all but the label may be NULL. */
struct menu_item {
    char *label;
    char *detail;
    char *command;       /* that Enter runs */
    char *other_command; /* that Tab runs */
    char *more_command;  /* that Right runs, to list more that can be done with the item */
    char *preview;       /* the path of a level to show beside the list */
    bool is_heading;
    bool has_tile;
    struct tile tile;        /* of the current level, shown before the label */
    const struct kind *kind; /* likewise; may be NULL */
    struct key key;          /* of the object that it stands for, if any */
    bool has_place;
    struct cell place; /* in the current level; the map shows it while the item is chosen */
};

struct menu {
    char *title;
    char *opener;            /* the command that shows it afresh, if Tab should leave it open */
    const char *other_label; /* what Tab does, for the hint line; NULL for nothing */
    const char *more_label;  /* likewise for Right */
    struct menu_item *items;
    size_t count;
    size_t label_width, detail_width; /* of the longest, in characters */
    bool has_previews;
    bool has_pictures; /* its tiles have art, which is shown larger than a glyph */
    bool fills_screen; /* it is for reading, and need not leave the level in sight */
    struct line_edit filter;
    size_t *shown; /* indices of the items that match the filter */
    size_t shown_count;
    size_t chosen; /* an index into `shown` */
    size_t top;    /* likewise: the first on the screen */
};

void menu_clear(struct menu *menu);

/* The pointer lasts until the next is added. Call menu_filter after the last. */
struct menu_item *menu_add(struct menu *menu, const char *label, const char *detail);
void menu_add_heading(struct menu *menu, const char *label);

/* An item that opens the prompt with `typed` in it. */
void menu_add_prompt(struct menu *menu, const char *label, const char *detail, const char *typed);

/* "COMMAND WORD" with the word quoted as need be, for an item. The caller owns it. */
NEVER_NULL char *menu_command(const char *command, const char *word);

/* Shows the items that hold every word of the filter, and chooses the likeliest. */
void menu_filter(struct menu *menu);

void menu_step(struct menu *menu, int32_t by);
void menu_choose_item(struct menu *menu, size_t item);

/* Scrolls so that the chosen item is among `rows`. */
void menu_scroll(struct menu *menu, size_t rows);

/* NULL if nothing matches. */
const struct menu_item *menu_chosen(const struct menu *menu);

#endif

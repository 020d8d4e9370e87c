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
    char *command;       /* the command that Enter runs */
    char *other_command; /* the command that Tab runs */
    char *more_command;  /* the command that Right runs, to list more actions for the item */
    char *preview;       /* the path of a level to show beside the list */
    bool is_heading;
    bool has_tile;
    struct tile tile;        /* a tile of the current level, shown before the label */
    const struct kind *kind; /* a kind to show before the label; may be NULL */
    struct key key;          /* the object that the item stands for, if any */
    bool has_place;
    struct cell place; /* a cell of the current level, shown while the item is chosen */
};

struct menu {
    char *title;
    char *opener;            /* the command that reopens the menu, if Tab should leave it open */
    const char *other_label; /* what Tab does, for the hint line; NULL for nothing */
    const char *more_label;  /* what Right does, for the hint line; NULL for nothing */
    struct menu_item *items;
    size_t count;
    size_t label_width, detail_width; /* the longest label and detail, in characters */
    bool has_previews;
    bool has_pictures; /* the items' tiles have art, which is shown larger than a glyph */
    bool fills_screen; /* the menu is for reading, and may cover the whole level */
    struct line_edit filter;
    size_t *shown; /* indices of the items that match the filter */
    size_t shown_count;
    size_t chosen; /* an index into `shown` */
    size_t top;    /* the first item on the screen, as an index into `shown` */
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

/* If the heading is shown, puts it at the top and chooses its first item. */
void menu_scroll_to_heading(struct menu *menu, const char *label);

/* Scrolls so that the chosen item is among `rows`. */
void menu_scroll(struct menu *menu, size_t rows);

/* NULL if nothing matches. */
const struct menu_item *menu_chosen(const struct menu *menu);

#endif

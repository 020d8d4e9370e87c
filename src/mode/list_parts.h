/* Private to mode/: the list panel's state, where its parts lie, and drawing them. */
#ifndef WOWED_MODE_LIST_PARTS_H
#define WOWED_MODE_LIST_PARTS_H

#include "view/frame.h"

struct list {
    struct menu menu;
    int32_t picture_rows;     /* the picture height that the user zoomed to; 0 to suit the screen */
    struct document *preview; /* the chosen item's level; may be NULL */
    char *preview_path;       /* the path of the preview that is loading, or was last tried */
    struct job preview_job;
};

struct list_layout {
    struct area box; /* the whole list, including its border */
    struct area items;
    struct area preview; /* the part of the box that previews another level */
    struct area map;     /* the part of the current level's map that the box leaves in sight */
    int32_t picture_rows;
};

/* The parts of one item, whose details wrap over as many rows as they need. */
struct item_layout {
    struct area whole, picture, label, detail;
};

struct list_layout list_layout(const struct editor *editor, const struct list *list);

/* For the shown item at `index`, if it starts on the row `top`. It ends within the list. */
struct item_layout list_item_layout(const struct menu *menu, const struct list_layout *layout,
                                    size_t index, int32_t top);

/* Scrolls so that all of the chosen item shows. */
void list_scroll(struct menu *menu, const struct list_layout *layout);

/* The index of the shown item on a row of the screen; `shown_count` if there is none. */
size_t list_item_on_row(const struct menu *menu, const struct list_layout *layout, int32_t row);

void list_draw(const struct frame *frame, const struct list *list);

#endif

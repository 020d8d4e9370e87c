/* Marking places on the level and stepping through them, for the panels of changes and conflicts.
 */
#ifndef WOWED_MODE_REVIEW_H
#define WOWED_MODE_REVIEW_H

#include "view/frame.h"

/* Each sort of place has a character as well as a colour, for terminals without colour. */
struct mark {
    char character;
    colour background;
};

/* Where a `step` leads. Single steps wrap around, and longer ones stop at the ends. */
size_t review_step(size_t chosen, size_t count, struct cell by);

/* Areas are cells of the document's grid. Each of these does nothing with an empty one. */
void review_go_to(struct document *document, struct area cells);
void review_outline(const struct frame *frame, const struct viewport *viewport, struct area cells);

/* A mark takes the first column of the cells, so that what is there still shows in the second. */
void review_draw_mark(const struct frame *frame, struct area cells, struct mark mark);

#endif

/* The box that asks a question. */
#ifndef WOWED_VIEW_QUESTION_H
#define WOWED_VIEW_QUESTION_H

#include "view/frame.h"

void draw_question(const struct frame *frame);

#endif

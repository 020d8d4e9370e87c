/* The whole screen, from the editor's state. Drawing changes nothing; call editor_refresh first. */
#ifndef WOWED_VIEW_SCREEN_H
#define WOWED_VIEW_SCREEN_H

#include <stddef.h>

#include "canvas/canvas.h"
#include "editor/editor.h"

/* Sizes the canvas to the editor's screen. */
void screen_draw(const struct editor *editor, struct display display, struct canvas *canvas);

/* Covers the last line of a drawn screen with how far some long work has come. */
void screen_draw_progress(struct canvas *canvas, const char *doing, size_t done, size_t total);

#endif

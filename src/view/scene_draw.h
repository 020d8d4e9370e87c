/* Draws a scene: tiles, objects, the selection and the preview. */
#ifndef WOWED_VIEW_SCENE_DRAW_H
#define WOWED_VIEW_SCENE_DRAW_H

#include "view/scene.h"

void scene_draw(struct canvas *canvas, const struct scene *scene);

/* The scene must have a preview. */
void scene_draw_cursor(struct canvas *canvas, const struct scene *scene);

#endif

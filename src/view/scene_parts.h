/* The steps of scene_draw, for view/ alone. */
#ifndef WOWED_VIEW_SCENE_PARTS_H
#define WOWED_VIEW_SCENE_PARTS_H

#include "view/scene.h"

/* The two ways of drawing tiles, in scene_glyphs.c and scene_dots.c. */
void scene_draw_glyphs(struct canvas *canvas, const struct scene *scene, colour air);
void scene_draw_dots(struct canvas *canvas, const struct scene *scene, colour air);

/* In scene_objects.c. */
void scene_draw_objects(struct canvas *canvas, const struct scene *scene, colour air);

/* Draws a tile object with its tile's art; false if there is none. In scene_dots.c. */
bool scene_draw_picture(struct canvas *canvas, const struct scene *scene,
                        const struct object *object);

#endif

/* Draws a level as a camera sees it. */
#ifndef WOWED_VIEW_SCENE_H
#define WOWED_VIEW_SCENE_H

#include "canvas/canvas.h"
#include "editor/document.h"
#include "editor/preview.h"

struct scene {
    const struct document *document;
    struct camera camera;
    struct area area;              /* of the canvas; the same size as the camera's window */
    const struct preview *preview; /* NULL for a bare picture, without cursor or selection */
};

void scene_draw(struct canvas *canvas, const struct scene *scene);

/* The scene must have a preview. */
void scene_draw_cursor(struct canvas *canvas, const struct scene *scene);

/* Of the first of the level's fields whose choice has one; else none. */
colour scene_tint(const struct level *level);

/* The colour of empty space: the game's, with that tint. */
colour scene_air(const struct level *level, struct display display);

/* The two ways of drawing its tiles, in scene_glyphs.c and scene_dots.c. */
void scene_draw_glyphs(struct canvas *canvas, const struct scene *scene, colour air);
void scene_draw_dots(struct canvas *canvas, const struct scene *scene, colour air);

/* In scene_objects.c. */
void scene_draw_objects(struct canvas *canvas, const struct scene *scene, colour air);

/* Draws an object that shows a tile with that tile's picture; false if it has none at hand. */
bool scene_draw_picture(struct canvas *canvas, const struct scene *scene,
                        const struct object *object);

/* How far a layer fades toward the air, in percent; 100 for one that is not drawn. */
int scene_fading(const struct document *document, const struct layer *layer);

/* What lies behind the tiles at a point: none for plain air. */
colour scene_behind(const struct document *document, struct point point, colour air);

/* The whole level, with the camera's view marked. */
void minimap_draw(struct canvas *canvas, struct area area, const struct document *document);

#endif

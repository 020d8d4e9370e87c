/* The steps of viewport_draw, for view/ alone. */
#ifndef WOWED_VIEW_VIEWPORT_PARTS_H
#define WOWED_VIEW_VIEWPORT_PARTS_H

#include "view/viewport.h"

/* Behind an object or a label, so that it can be read on any ground. */
#define BEHIND_OBJECTS COLOUR(0x101014)

/*
 * A dot is one column wide and half a row high. The first converts a distance in the level's
 * pixels, and the second a point of the level, to dots from the corner of the viewport.
 */
struct point viewport_span_in_dots(const struct viewport *viewport, struct point span);
struct point viewport_point_in_dots(const struct viewport *viewport, struct point point);

/* The two ways of drawing tiles, in viewport_glyphs.c and viewport_dots.c. */
void viewport_draw_glyphs(struct canvas *canvas, const struct viewport *viewport, colour air);
void viewport_draw_dots(struct canvas *canvas, const struct viewport *viewport, colour air);

/* How far one tile of a layer fades. A solid one stops the player even on a backdrop, so it stays.
 */
int viewport_tile_fading(const struct document *document, struct tile tile, int layer_fading);

/* In viewport_objects.c. The minimap has room for only the spawn, the goal and pickups. */
void viewport_draw_objects(struct canvas *canvas, const struct viewport *viewport, colour air);
void viewport_draw_landmarks(struct canvas *canvas, const struct viewport *viewport);

/* In viewport_markers.c: an object that has no picture, and any object in a single character. */
void viewport_draw_marker(struct canvas *canvas, const struct viewport *viewport,
                          const struct object *object, int fading, colour air);
void viewport_draw_symbol(struct canvas *canvas, const struct viewport *viewport,
                          const struct object *object);

/* In viewport_zones.c. A label keeps clear of the objects and labels that are drawn already. */
void viewport_draw_zone(struct canvas *canvas, const struct viewport *viewport,
                        const struct object *zone, int fading);
void viewport_draw_label(struct canvas *canvas, const struct viewport *viewport,
                         const struct object *zone);

/* In viewport_shapes.c. An area shows its outline unless it is an upright box. */
bool viewport_shows_outline(const struct object *object);
void viewport_draw_outline(struct canvas *canvas, const struct viewport *viewport,
                           const struct object *object, colour shade);
void viewport_mark_vertices(struct canvas *canvas, const struct viewport *viewport,
                            const struct object *object, colour shade);

/* Also there: the object's fields of points, and the links that start from some objects. */
void viewport_draw_paths(struct canvas *canvas, const struct viewport *viewport,
                         const struct object *object, colour shade);
void viewport_draw_links(struct canvas *canvas, const struct viewport *viewport,
                         const struct keys *sources, colour shade);

/* In viewport_sprites.c. False if the object has no art, or the display cannot show it. */
bool viewport_draw_picture(struct canvas *canvas, const struct viewport *viewport,
                           const struct object *object);

#endif

/* Private to render: an object's picture by the art of its kind (model/kind_art.h). */
#ifndef WOWED_RENDER_KIND_SPRITE_H
#define WOWED_RENDER_KIND_SPRITE_H

#include "render/object_sprite.h"

/* As object_sprite, before any rotation. */
bool kind_sprite(struct art *art, const struct object *object, struct object_sprite *out);

#endif

/* Where the pictures of a project's entities and decals are. */
#ifndef WOWED_FORMAT_OGMO_KIND_IMAGES_H
#define WOWED_FORMAT_OGMO_KIND_IMAGES_H

#include "model/game.h"

/* Each takes the project's template for `kind`. No image is decoded, and none is needed. */
void kind_images_define_entity(const struct game *game, const struct value *template,
                               struct kind *kind);
void kind_images_define_decal(const struct game *game, const struct value *template,
                              struct kind *kind);

#endif

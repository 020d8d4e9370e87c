/* A project's tilesets. Ogmo stores no count of columns, so each is measured from its image. */
#ifndef WOWED_FORMAT_OGMO_ATLAS_H
#define WOWED_FORMAT_OGMO_ATLAS_H

#include "base/report.h"
#include "model/game.h"

/* How an image that is embedded in a project starts. */
#define PNG_DATA_URI "data:image/png;base64,"

/* Adds the tilesets as sources 0, 1, 2... An image that is missing is only a warning. */
bool atlas_define_all(struct game *game, const struct value *templates, struct report *report,
                      struct error *error);

/* Sets the columns and rows to what Ogmo would find in a PNG. False, doing nothing, for another. */
bool atlas_measure(struct tileset *tileset, const void *bytes, size_t size);

/* The first with that name that is no legend, or NULL. */
const struct tileset *atlas_labelled(const struct tilesets *tilesets, const char *label);

#endif

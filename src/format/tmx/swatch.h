/* Private to format/tmx/: pictures for tiles that have no art. */
#ifndef WOWED_FORMAT_TMX_SWATCH_H
#define WOWED_FORMAT_TMX_SWATCH_H

#include <stdbool.h>

#include "base/geometry.h"
#include "model/game.h"

/* A PNG of one tile in the colour that its game gives it; null if it would be a large one. */
struct value swatch_png(const struct game *game, struct tile tile, struct cell size);

#endif

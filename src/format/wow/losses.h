/* What the model can hold and the game's files cannot. */
#ifndef WOWED_FORMAT_WOW_LOSSES_H
#define WOWED_FORMAT_WOW_LOSSES_H

#include "format/format.h"
#include "format/wow/keys.h"

/* The layer that is written under that name, or NULL. */
const struct layer *wow_tile_layer(const struct level *level, const char *name);

/* `spawn` is the one that is written, or NULL. */
void wow_report_losses(const struct level *level, const struct wow_keys *keys,
                       const struct object *spawn, struct output *output);

#endif

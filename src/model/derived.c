#include "model/derived.h"

#include "model/level.h"
#include "model/residue.h"

#define DERIVED_PART "derived.style"

void layer_mark_derived(struct layer *layer)
{
    residue_set(&layer->residue, DERIVED_PART, "cells", value_bool(true));
    layer->locked = true;
}

void level_derive_all(struct level *level)
{
    const struct deriver *deriver = level->game->deriver;
    if (deriver) {
        deriver->update(deriver, level, NULL, AREA_EMPTY);
    }
}

bool layer_is_derived(const struct layer *layer)
{
    return layer && residue_get(&layer->residue, DERIVED_PART, "cells") != NULL;
}

#include "model/movement.h"

#include <stdlib.h>

void movement_free(struct movement *movement)
{
    if (!movement) {
        return;
    }
    for (size_t i = 0; i < movement->surface_count; i++) {
        free(movement->surfaces[i].layer);
    }
    free(movement->surfaces);
    free(movement->dash.count.field);
    free(movement->camera.zoom.field);
    free(movement);
}

void kind_effect_clear(struct kind_effect *effect)
{
    free(effect->event);
    free(effect->field);
    value_clear(&effect->value);
    free(effect->scale.field);
    free(effect->amount.field);
    free(effect->patrol.speed.field);
}

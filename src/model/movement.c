#include "model/movement.h"
#include "base/text.h"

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

enum surface movement_surface(const struct movement *movement, const char *layer, struct tile tile,
                              struct collision collision)
{
    for (size_t i = 0; movement && i < movement->surface_count; i++) {
        const struct surface_rule *rule = &movement->surfaces[i];
        if ((!rule->layer || text_equal_nocase(rule->layer, layer)) &&
            (!rule->has_tile || tile_same_art(rule->tile, tile))) {
            return rule->surface;
        }
    }
    if (!collision.solid) {
        return SURFACE_EMPTY;
    }
    return collision.one_way ? SURFACE_ONE_WAY : SURFACE_SOLID;
}

/* Quick rules that follow from how the game moves. They do nothing in a game that does not say. */
#include "base/memory.h"
#include "check/inspection.h"
#include "model/object_outline.h"
#include "play/effects.h"
#include "play/patrol.h"

/* A zone is tried at no more places along its width than this. */
enum { MOST_DROPS = 64 };

static bool is_interrupted(void *context)
{
    return !may_continue(context, WORK_CHUNK);
}

static const struct solids *solids_of(struct inspection *inspection)
{
    if (!inspection->solids) {
        inspection->solids = memory_new(1, sizeof *inspection->solids);
        *inspection->solids =
            solids_of_level(inspection->level, NULL, is_interrupted, &inspection->cancel);
    }
    return inspection->solids;
}

void rule_endless_patrol(struct inspection *inspection)
{
    const struct level *level = inspection->level;
    const struct object *object;
    size_t crowd = 0;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        crowd += kind_patrols(object->kind);
    }
    if (crowd == 0 || !level->game->movement) {
        return;
    }
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        if (!kind_patrols(object->kind) || !may_continue(&inspection->cancel, WORK_CHUNK)) {
            continue;
        }
        const struct field_sources sources = object_field_sources(level, object);
        const struct kind_effect *effect = effect_of(object->kind, &sources);
        const double speed = effect ? amount_of(&effect->patrol.speed, &sources) : 0;
        const struct patrol patrol =
            patrol_plan(solids_of(inspection), effect, object->position, speed, crowd);
        const int way = patrol_escape(&patrol);
        if (way != 0) {
            inspection_note(inspection, fault_of(inspection, object),
                            "%s leaves for good: its row has no solid tile on the %s to turn it",
                            object->kind->name, way < 0 ? "left" : "right");
        }
    }
}

void rule_fewer_dashes(struct inspection *inspection)
{
    const struct level *level = inspection->level;
    if (!level->game->movement) {
        return;
    }
    const int32_t dashes = level_starting_dashes(level);
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        const struct field_sources sources = object_field_sources(level, object);
        const struct kind_effect *effect = effect_of(object->kind, &sources);
        if (!effect || effect->type != EFFECT_SET_DASHES) {
            continue;
        }
        const double amount = amount_of(&effect->amount, &sources);
        if (amount >= 0 && amount < dashes) {
            inspection_note(inspection, fault_of(inspection, object),
                            "%s lowers the player's dashes from %d to %g: it sets their number",
                            object->kind->name, (int)dashes, amount);
        }
    }
}

/* Returns the highest place that the player could fall from. */
static double top_of_level(const struct level *level)
{
    const struct object *spawn = level_object(level, level_find_role(level, ROLE_SPAWN));
    double top = spawn ? spawn->position.y : HUGE_VAL;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->grid.count > 0) {
            top = MIN(top, layer_box(layer, grid_bounds(&layer->grid)).top);
        }
    }
    return top;
}

/* How far the player must fall to cross the zone between two frames; infinite if no fall does. */
static double skipping_drop(const struct movement *movement, struct box zone)
{
    const double crossed = zone.bottom - zone.top + movement->body.bottom - movement->body.top;
    const double speed = crossed * FRAMES_PER_SECOND;
    if (movement->top_down || (movement->max_fall > 0 && movement->max_fall <= speed)) {
        return HUGE_VAL;
    }
    return speed * speed / (2 * movement->gravity);
}

/* Returns whether open air reaches from `drop` above the zone to a body's height below it. */
static bool has_open_shaft(struct inspection *inspection, struct box zone, double drop)
{
    const struct box body = inspection->level->game->movement->body;
    const double width = zone.right - zone.left;
    const int places = (int)CLAMP(width / inspection->frame.cell_width, 1, MOST_DROPS);
    for (int i = 0; i < places && may_continue(&inspection->cancel, WORK_CHUNK); i++) {
        const double x = zone.left + width * (i + 0.5) / places;
        const struct box shaft = {x, zone.top - drop, x, zone.bottom + body.bottom - body.top};
        if (!solids_touch(solids_of(inspection), shaft, SURFACE_SOLID)) {
            return true;
        }
    }
    return false;
}

void rule_thin_hazard(struct inspection *inspection)
{
    const struct movement *movement = inspection->level->game->movement;
    double top = (double)NAN;
    const struct object *object;
    for (size_t at = 0; movement && (object = inspection_next_object(inspection, &at));) {
        if (object->kind->role != ROLE_HAZARD || !object_is_area(object)) {
            continue;
        }
        top = isnan(top) ? top_of_level(inspection->level) : top;
        const struct box zone = object_bounds(object);
        const double drop = skipping_drop(movement, zone);
        if (zone.top - drop >= top && has_open_shaft(inspection, zone, drop)) {
            inspection_note(inspection, fault_of(inspection, object),
                            "a fall of %.0f cells can skip this %s zone; make it thicker",
                            ceil(drop / inspection->frame.cell_height), object->kind->name);
        }
    }
}

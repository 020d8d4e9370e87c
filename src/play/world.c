#include "play/world.h"

#include "base/memory.h"
#include "model/object_outline.h"
#include "play/effects.h"
#include "play/pickup_log.h"

enum {
    /* Each frame looks at every cell under the player. */
    MOST_CELLS_ALONG_BODY = 64,
    NEARBY_CELLS = 2,
};

struct nearby_things {
    const struct thing *things;
    struct box box; /* the box that was searched; each listed thing's range touches it */
    uint32_t *indexes;
    size_t count;
};

static void shape_thing(const struct world *world, const struct object *object,
                        const struct kind_effect *effect, double scale, struct thing *thing)
{
    const struct point at = object->position;
    thing->round = effect->round;
    thing->box = object_bounds(object);
    if (effect->has_box) {
        const struct box box = effect->box;
        thing->box = (struct box){at.x + box.left * scale, at.y + box.top * scale,
                                  at.x + box.right * scale, at.y + box.bottom * scale};
    } else if (object_shape_type(object) == OBJECT_POINT) {
        /* A point is drawn as one cell, so it is as large as that. */
        thing->box = (struct box){at.x - world->cell.x / 2, at.y - world->cell.y / 2,
                                  at.x + world->cell.x / 2, at.y + world->cell.y / 2};
    } else if (object->shape || object_rotation(object) != 0) {
        thing->shaped = memory_new(1, sizeof *thing->shaped);
        *thing->shaped = object_copy(object);
    }
}

static void add_thing(struct world *world, const struct level *level, struct key key,
                      size_t patrols)
{
    const struct object *object = level_object(level, key);
    const struct field_sources sources = object_field_sources(level, object);
    const struct kind_effect *effect = effect_of(object->kind, &sources);
    if (!effect || effect->type == EFFECT_NONE) {
        return;
    }
    struct thing *thing = ARRAY_PUSH(world->things, world->thing_count);
    thing->key = key;
    thing->kind = object->kind;
    thing->event = effect->event ? effect->event : object->kind->name;
    thing->effect = effect->type;
    thing->amount = amount_of(&effect->amount, &sources);
    shape_thing(world, object, effect, fabs(nonzero_amount_of(&effect->scale, &sources)), thing);
    thing->patrol = patrol_plan(&world->solids, effect, object->position,
                                amount_of(&effect->patrol.speed, &sources), patrols);

    world->bounds = box_union(world->bounds, thing->box);
    spatial_insert(&world->index, (uint32_t)world->thing_count - 1, thing_range(thing));
}

static void add_things(struct world *world, const struct level *level, const struct box *within)
{
    struct keys keys = {0};
    if (within) {
        level_objects_touching(level, *within, &keys);
    } else {
        level_objects(level, NULL, &keys);
    }
    size_t patrols = 0;
    for (size_t i = 0; i < keys.count; i++) {
        patrols += kind_patrols(level_object(level, keys.items[i])->kind);
    }
    for (size_t i = 0; i < keys.count; i++) {
        add_thing(world, level, keys.items[i], patrols);
    }
    keys_clear(&keys);
}

/* Adds the planes to the world's bounds. Fails if one has cells that are too fine to play on. */
static bool measure_planes(struct world *world, struct error *error)
{
    const struct box body = world->movement->body;
    for (size_t i = 0; i < world->solids.count; i++) {
        const struct plane *plane = &world->solids.planes[i];
        if (body.right - body.left > MOST_CELLS_ALONG_BODY * plane->cell.x ||
            body.bottom - body.top > MOST_CELLS_ALONG_BODY * plane->cell.y) {
            return error_set(error, "the player's Body is more than the limit of %d tiles across",
                             MOST_CELLS_ALONG_BODY);
        }
        const struct solid_block *full = &plane->blocks[SURFACE_SOLID];
        const struct area cells = plane->bounds;
        world->bounds = box_union(
            world->bounds, box_union(plane_block_box(plane, full, cells.left, cells.top),
                                     plane_block_box(plane, full, cells.right, cells.bottom)));
    }
    return true;
}

static void read_level_fields(struct world *world, const struct level *level)
{
    const struct movement *movement = world->movement;
    const struct field_sources sources = level_field_sources(level);
    world->dashes = level_starting_dashes(level);
    const double zoom = nonzero_amount_of(&movement->camera.zoom, &sources);
    if (zoom > 0) {
        world->camera.x = movement->camera.size.x / zoom;
        world->camera.y = movement->camera.size.y / zoom;
    }
}

static bool check_playable(const struct level *level, struct error *error)
{
    const enum orientation orientation = level->projection.orientation;
    if (orientation != ORIENTATION_ORTHOGONAL) {
        return error_set(error,
                         "this level is %s, and movement is simulated only on an orthogonal grid",
                         orientation_names[orientation]);
    }
    if (!level->game->movement) {
        return error_set(error,
                         "the game '%s' does not say how the player moves; add a {Movement node "
                         "with Body, Speed and Gravity to its .game file, or name a file that has "
                         "one with --game (see movement.md in the manual)",
                         level->game->name);
    }
    return true;
}

struct world *world_new(const struct level *level, const struct box *within, struct error *error)
{
    if (!check_playable(level, error)) {
        return NULL;
    }
    struct world *world = memory_new(1, sizeof *world);
    world->movement = level->game->movement;
    world->nearby = memory_new(1, sizeof *world->nearby);
    world->pickups = memory_new(1, sizeof *world->pickups);
    const struct layer layout = level_cell_layout(level, level_main_layer(level));
    world->cell = (struct point){layout.cell_width, layout.cell_height};
    read_level_fields(world, level);

    const struct object *spawn = level_object(level, level_find_role(level, ROLE_SPAWN));
    world->has_spawn = spawn != NULL;
    world->spawn = spawn ? spawn->position : (struct point){0, 0};
    world->bounds = box_at(within ? box_centre(*within) : world->spawn);

    world->solids = solids_of_level(level, within, NULL, NULL);
    if (!measure_planes(world, error)) {
        world_free(world);
        return NULL;
    }
    add_things(world, level, within);
    return world;
}

void world_free(struct world *world)
{
    if (!world) {
        return;
    }
    for (size_t i = 0; i < world->thing_count; i++) {
        if (world->things[i].shaped) {
            object_clear(world->things[i].shaped);
            free(world->things[i].shaped);
        }
    }
    free(world->things);
    spatial_clear(&world->index);
    solids_clear(&world->solids);
    pickup_log_clear(world->pickups);
    free(world->pickups);
    free(world->nearby->indexes);
    free(world->nearby);
    free(world);
}

struct world *world_new_with_spawn(const struct level *level, struct error *error)
{
    struct world *world = world_new(level, NULL, error);
    if (world && !world->has_spawn) {
        error_set(error,
                  "the player has nowhere to start; add an object whose kind has Role=spawn");
        world_free(world);
        return NULL;
    }
    return world;
}

struct box thing_box(const struct thing *thing, int32_t frame)
{
    return box_moved(thing->box, patrol_offset(&thing->patrol, frame), 0);
}

struct box thing_range(const struct thing *thing)
{
    struct box range = thing->box;
    range.left += patrol_leftmost(&thing->patrol);
    range.right += patrol_rightmost(&thing->patrol);
    return range;
}

bool thing_touches(const struct thing *thing, int32_t frame, struct box box)
{
    box = box_moved(box, -patrol_offset(&thing->patrol, frame), 0);
    if (!boxes_touch(thing->box, box)) {
        return false;
    }
    if (thing->round) {
        const struct point centre = box_centre(thing->box);
        const double x = CLAMP(centre.x, box.left, box.right) - centre.x;
        const double y = CLAMP(centre.y, box.top, box.bottom) - centre.y;
        return hypot(x / (thing->box.right - centre.x), y / (thing->box.bottom - centre.y)) <= 1;
    }
    return !thing->shaped || object_overlaps(thing->shaped, box);
}

void world_visit_things(const struct world *world, struct box box, spatial_visitor *visit,
                        void *context)
{
    spatial_visit(&world->index, box, visit, context);
}

static bool add_if_nearby(void *context, uint32_t index)
{
    struct nearby_things *nearby = context;
    if (boxes_touch(thing_range(&nearby->things[index]), nearby->box)) {
        *ARRAY_PUSH(nearby->indexes, nearby->count) = index;
    }
    return true;
}

static int compare_indexes(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

const uint32_t *world_things_near(const struct world *world, struct box box, size_t *count)
{
    struct nearby_things *nearby = world->nearby;
    if (!box_encloses(nearby->box, box)) {
        nearby->things = world->things;
        nearby->box = box_grown(box, NEARBY_CELLS * world->cell.x);
        nearby->count = 0;
        world_visit_things(world, nearby->box, add_if_nearby, nearby);
        if (nearby->count > 1) {
            qsort(nearby->indexes, nearby->count, sizeof *nearby->indexes, compare_indexes);
        }
    }
    *count = nearby->count;
    return nearby->indexes;
}

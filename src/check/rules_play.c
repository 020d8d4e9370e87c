/* Rules on whether a level can be played. They go by the roles of kinds, never by their names. */
#include "base/limits.h"
#include "base/memory.h"
#include "check/inspection.h"
#include "model/spatial.h"

/* Returns the keys of the objects with that role, or NULL for a role that is not indexed. */
static struct keys *keys_with_role(struct role_index *roles, enum role role)
{
    switch (role) {
    case ROLE_SPAWN:
        return &roles->spawns;
    case ROLE_GOAL:
        return &roles->goals;
    case ROLE_HAZARD:
        return &roles->hazards;
    default:
        return NULL;
    }
}

static void index_roles(struct inspection *inspection)
{
    inspection->roles = memory_new(1, sizeof *inspection->roles);
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        struct keys *keys = keys_with_role(inspection->roles, object->kind->role);
        if (keys) {
            keys_add(keys, arena_key_at(&inspection->level->objects, at - 1));
        }
    }
}

/*
 * Returns the next spawn, goal or hazard and advances `*at`. Returns NULL at the end, or once the
 * check is cancelled.
 */
static const struct object *next_with_role(struct inspection *inspection, enum role role,
                                           size_t *at)
{
    if (!inspection->roles) {
        index_roles(inspection);
    }
    const struct keys *keys = keys_with_role(inspection->roles, role);
    if (*at >= keys->count || !may_continue(&inspection->cancel, WORK_STEP)) {
        return NULL;
    }
    return level_object(inspection->level, keys->items[(*at)++]);
}

static struct area cells_of(const struct inspection *inspection, const struct object *object)
{
    return object_cells(object, &inspection->frame);
}

/* Returns the level's rooms, built on first use. Those that hold a spawn are marked as entered. */
static struct rooms *rooms_of(struct inspection *inspection)
{
    if (!inspection->rooms) {
        inspection->rooms =
            rooms_new(inspection->level, &inspection->frame, WALLS, &inspection->cancel);
        const struct object *spawn;
        for (size_t at = 0; (spawn = next_with_role(inspection, ROLE_SPAWN, &at));) {
            const struct area cells = cells_of(inspection, spawn);
            rooms_enter(inspection->rooms, cells);
            inspection->spawn_is_free |= rooms_any_open(inspection->rooms, cells);
        }
    }
    return inspection->rooms;
}

static bool is_buried(struct inspection *inspection, const struct object *object)
{
    return !rooms_any_open(rooms_of(inspection), cells_of(inspection, object));
}

static void require_role(struct inspection *inspection, enum role role, const char *consequence)
{
    const struct kind *kind = game_kind_with_role(inspection->level->game, role);
    size_t at = 0;
    if (kind && !next_with_role(inspection, role, &at)) {
        inspection_note(inspection, (struct fault){0}, "there is no %s%s, so %s", kind->name,
                        kind->is_zone ? " zone" : "", consequence);
    }
}

void rule_no_goal(struct inspection *inspection)
{
    require_role(inspection, ROLE_GOAL, "the level cannot be finished");
}

void rule_no_hazard(struct inspection *inspection)
{
    require_role(inspection, ROLE_HAZARD, "nothing ends a fall");
}

void rule_spawn_in_ground(struct inspection *inspection)
{
    const struct object *spawn;
    for (size_t at = 0; (spawn = next_with_role(inspection, ROLE_SPAWN, &at));) {
        if (is_buried(inspection, spawn)) {
            inspection_note(inspection, fault_of(inspection, spawn),
                            "the %s is inside solid ground", spawn->kind->name);
        }
    }
}

static bool box_holds(struct box box, struct point point)
{
    return point.x > box.left && point.x < box.right && point.y > box.top && point.y < box.bottom;
}

struct hazard_search {
    struct inspection *inspection;
    struct point spawn;
    const struct object *found;
};

static bool try_hazard(void *context, uint32_t number)
{
    struct hazard_search *search = context;
    const struct object *hazard =
        next_with_role(search->inspection, ROLE_HAZARD, &(size_t){number});
    if (hazard && box_holds(object_box(hazard), search->spawn)) {
        search->found = hazard;
    }
    return hazard && !search->found;
}

void rule_spawn_in_hazard(struct inspection *inspection)
{
    /* The level's own index would do, but building it cannot be interrupted. */
    struct spatial hazards = {0};
    const struct object *object;
    for (size_t at = 0; (object = next_with_role(inspection, ROLE_HAZARD, &at));) {
        spatial_insert(&hazards, (uint32_t)(at - 1), object_box(object));
    }
    for (size_t at = 0; (object = next_with_role(inspection, ROLE_SPAWN, &at));) {
        const struct point spawn = box_centre(object_box(object));
        struct hazard_search search = {inspection, spawn, NULL};
        spatial_visit(&hazards, box_at(spawn), try_hazard, &search);
        if (search.found) {
            const struct kind *kind = search.found->kind;
            inspection_note(inspection, fault_of(inspection, object), "the %s is inside a %s%s",
                            object->kind->name, kind->name, kind->is_zone ? " zone" : "");
        }
    }
    spatial_clear(&hazards);
}

void rule_no_floor(struct inspection *inspection)
{
    struct rooms *floors = NULL; /* made only if a spawn has no wall under it */
    const struct object *spawn;
    for (size_t at = 0; (spawn = next_with_role(inspection, ROLE_SPAWN, &at));) {
        /* A player is taken to be at least a cell wide. */
        const struct box box = object_box(spawn);
        const struct box least =
            box_grown(box_at(box_centre(box)), inspection->frame.cell_width / 2.0);
        const struct box body = {MIN(box.left, least.left), box.top, MAX(box.right, least.right),
                                 box.bottom};
        struct area shaft = layer_cells_under(&inspection->frame, body);
        shaft.bottom = LIMIT_COORDINATE;
        if (rooms_any_solid(rooms_of(inspection), shaft)) {
            continue;
        }
        if (!floors) {
            floors = rooms_new(inspection->level, &inspection->frame, WALLS_AND_ONE_WAY_TILES,
                               &inspection->cancel);
        }
        if (!rooms_any_solid(floors, shaft)) {
            inspection_note(inspection, fault_of(inspection, spawn),
                            "there is nothing solid under the %s", spawn->kind->name);
        }
    }
    rooms_free(floors);
}

void rule_goal_unreachable(struct inspection *inspection)
{
    struct rooms *rooms = rooms_of(inspection);
    const struct object *goal;
    for (size_t at = 0; (goal = next_with_role(inspection, ROLE_GOAL, &at));) {
        /* One that is sunk into the ground can still be touched from beside it. */
        if (rooms_any_entered(rooms, area_grown(cells_of(inspection, goal), 1))) {
            return;
        }
    }
    for (size_t at = 0; (goal = next_with_role(inspection, ROLE_GOAL, &at));) {
        if (inspection->spawn_is_free) {
            inspection_note(inspection, fault_of(inspection, goal),
                            "every %s%s is walled off from the spawn", goal->kind->name,
                            goal->kind->is_zone ? " zone" : "");
        }
    }
}

static bool is_pickup_or_enemy(const struct object *object)
{
    return object->kind->role == ROLE_PICKUP || object->kind->role == ROLE_ENEMY;
}

void rule_buried(struct inspection *inspection)
{
    const struct object *object;
    for (size_t at = 0; (object = inspection_next_object(inspection, &at));) {
        if (is_pickup_or_enemy(object) && is_buried(inspection, object)) {
            inspection_note(inspection, fault_of(inspection, object),
                            "%s is buried in solid ground", object->kind->name);
        }
    }
}

void rule_walled_off(struct inspection *inspection)
{
    struct rooms *rooms = rooms_of(inspection);
    const struct object *object;
    for (size_t at = 0;
         inspection->spawn_is_free && (object = inspection_next_object(inspection, &at));) {
        if (is_pickup_or_enemy(object) && !rooms_any_entered(rooms, cells_of(inspection, object)) &&
            !is_buried(inspection, object)) {
            inspection_note(inspection, fault_of(inspection, object),
                            "%s is walled off from the spawn", object->kind->name);
        }
    }
}

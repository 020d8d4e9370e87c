#include "play/distances.h"

#include "base/memory.h"

enum {
    MARGIN_CELLS = 24, /* of open air around the world, which a route may pass through */
    MOST_CELLS = 1 << 22,
    CELLS_BETWEEN_POLLS = 2048,
    UNREACHED = -1,
    DETOUR_CELLS = 1000, /* added for a place on the map that is cut off from every target */
};

enum terrain_state { TERRAIN_UNKNOWN, TERRAIN_OPEN, TERRAIN_BLOCKED };

/* A breadth-first flood. Each cell joins the queue at most once. */
struct flood {
    struct distances *map;
    int32_t *queue;
    size_t count;
};

struct hazard_query {
    const struct world *world;
    struct point place;
    bool found;
};

void distances_init(struct distances *distances, const struct world *world, struct point start)
{
    const struct box box = box_union(world->bounds, box_at(start));
    const double width = (box.right - box.left) / world->cell.x + 2 * MARGIN_CELLS;
    const double height = (box.bottom - box.top) / world->cell.y + 2 * MARGIN_CELLS;
    *distances = (struct distances){.world = world};
    if (width * height <= MOST_CELLS) {
        distances->origin.x = (floor(box.left / world->cell.x) - MARGIN_CELLS) * world->cell.x;
        distances->origin.y = (floor(box.top / world->cell.y) - MARGIN_CELLS) * world->cell.y;
        distances->width = (int32_t)width;
        distances->height = (int32_t)height;
    }
    const size_t size = (size_t)distances->width * (size_t)distances->height;
    distances->terrain = memory_new(size + 1, sizeof *distances->terrain);
    distances->steps = memory_new(size + 1, sizeof *distances->steps);
}

void distances_clear(struct distances *distances)
{
    free(distances->terrain);
    free(distances->steps);
}

static bool look_for_hazard(void *context, uint32_t index)
{
    struct hazard_query *query = context;
    const struct thing *thing = &query->world->things[index];
    query->found = thing->effect == EFFECT_KILL && thing->kind->is_zone &&
                   thing_touches(thing, 0, box_at(query->place));
    return !query->found;
}

/* A cell is judged by its centre, when the flood first comes to it. */
static bool is_open(struct distances *map, int32_t x, int32_t y)
{
    const struct world *world = map->world;
    uint8_t *terrain = &map->terrain[y * map->width + x];
    if (*terrain == TERRAIN_UNKNOWN) {
        const struct point centre = {map->origin.x + (x + 0.5) * world->cell.x,
                                     map->origin.y + (y + 0.5) * world->cell.y};
        struct hazard_query hazard = {world, centre, false};
        world_visit_things(world, box_at(centre), look_for_hazard, &hazard);
        const bool blocked =
            hazard.found || solids_touch(&world->solids, box_at(centre), SURFACE_SOLID);
        *terrain = blocked ? TERRAIN_BLOCKED : TERRAIN_OPEN;
    }
    return *terrain == TERRAIN_OPEN;
}

static void reach(struct flood *flood, int32_t x, int32_t y, int32_t steps)
{
    struct distances *map = flood->map;
    const int32_t at = y * map->width + x;
    if (x >= 0 && y >= 0 && x < map->width && y < map->height && map->steps[at] == UNREACHED &&
        (steps == 0 || is_open(map, x, y))) {
        map->steps[at] = steps;
        flood->queue[flood->count++] = at;
    }
}

/* The cell of the map at a place; it lies just outside the map for any place beyond it. */
static struct cell cell_at(const struct distances *map, double x, double y)
{
    const double column = floor((x - map->origin.x) / map->world->cell.x);
    const double row = floor((y - map->origin.y) / map->world->cell.y);
    return (struct cell){(int32_t)CLAMP(column, -1, map->width),
                         (int32_t)CLAMP(row, -1, map->height)};
}

static void add_target(struct flood *flood, struct box box)
{
    struct distances *map = flood->map;
    const struct cell first = cell_at(map, box.left, box.top);
    const struct cell last = cell_at(map, box.right, box.bottom);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            reach(flood, x, y, 0);
        }
    }
    if (map->direct_count < MOST_DIRECT_TARGETS) {
        map->direct[map->direct_count++] = box;
    }
}

void distances_measure(struct distances *distances, const bool *targets,
                       bool (*may_go_on)(void *context), void *context)
{
    const size_t size = (size_t)distances->width * (size_t)distances->height;
    struct flood flood = {distances, memory_resize(NULL, size + 1, sizeof *flood.queue), 0};
    for (size_t i = 0; i < size; i++) {
        distances->steps[i] = UNREACHED;
    }
    distances->direct_count = 0;
    for (size_t i = 0; i < distances->world->thing_count; i++) {
        if (targets[i] && may_go_on(context)) {
            add_target(&flood, distances->world->things[i].box);
        }
    }
    for (size_t i = 0; i < flood.count && (i % CELLS_BETWEEN_POLLS > 0 || may_go_on(context));
         i++) {
        const int32_t x = flood.queue[i] % distances->width;
        const int32_t y = flood.queue[i] / distances->width;
        const int32_t steps = distances->steps[flood.queue[i]] + 1;
        reach(&flood, x - 1, y, steps);
        reach(&flood, x + 1, y, steps);
        reach(&flood, x, y - 1, steps);
        reach(&flood, x, y + 1, steps);
    }
    free(flood.queue);
}

float distances_from(const struct distances *distances, struct point place)
{
    const struct cell cell = cell_at(distances, place.x, place.y);
    const struct area mapped = {0, 0, distances->width - 1, distances->height - 1};
    if (area_contains(mapped, cell) &&
        distances->steps[cell.y * distances->width + cell.x] != UNREACHED) {
        return (float)distances->steps[cell.y * distances->width + cell.x];
    }
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < distances->direct_count; i++) {
        const struct box box = distances->direct[i];
        const double across = fabs(CLAMP(place.x, box.left, box.right) - place.x);
        const double down = fabs(CLAMP(place.y, box.top, box.bottom) - place.y);
        nearest = MIN(nearest, across / distances->world->cell.x + down / distances->world->cell.y);
    }
    return (float)nearest + (area_is_empty(mapped) ? 0.0F : DETOUR_CELLS);
}

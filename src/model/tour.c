#include "model/tour.h"

#include "base/memory.h"
#include "model/object_index.h"
#include "model/object_outline.h"

static int compare_stops(const void *left, const void *right)
{
    const struct tour_stop *a = left;
    const struct tour_stop *b = right;
    if (a->cell.x != b->cell.x) {
        return a->cell.x < b->cell.x ? -1 : 1;
    }
    if (a->cell.y != b->cell.y) {
        return a->cell.y < b->cell.y ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static bool is_tour_of(const struct tour *tour, const struct layer *grid, const struct kind *kind)
{
    return tour->current && tour->kind == kind &&
           cell_equal(tour->cell_size, layer_cell_size(grid)) &&
           point_equal(tour->offset, grid->offset);
}

static void list_stops(const struct level *level, const struct layer *grid, const struct kind *kind,
                       struct tour *tour)
{
    *tour = (struct tour){
        .current = true,
        .kind = kind,
        .cell_size = layer_cell_size(grid),
        .offset = grid->offset,
        .stops = memory_resize(tour->stops, level->objects.count + 1, sizeof *tour->stops)};
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (!kind || object->kind == kind) {
            tour->stops[tour->count++] =
                (struct tour_stop){area_corner(object_cells(object, grid)), object->order,
                                   arena_key_at(&level->objects, i)};
        }
    }
}

/*
 * Returns the stop after `here` (`direction` 1) or before it (-1), wrapping around at the ends. The
 * tour must have at least one stop.
 */
static struct key step_unsorted(const struct tour *tour, const struct tour_stop *here,
                                int direction)
{
    const struct tour_stop *nearest = NULL;
    const struct tour_stop *wrapped = tour->stops;
    for (const struct tour_stop *stop = tour->stops; stop < tour->stops + tour->count; stop++) {
        if (compare_stops(stop, here) == direction &&
            (!nearest || compare_stops(nearest, stop) == direction)) {
            nearest = stop;
        }
        if (compare_stops(wrapped, stop) == direction) {
            wrapped = stop;
        }
    }
    return nearest ? nearest->key : wrapped->key;
}

static struct key step_sorted(const struct tour *tour, const struct tour_stop *here, int direction)
{
    /* The stops below `low` come before `here`. Going forward, one equal to it counts too. */
    size_t low = 0;
    for (size_t high = tour->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int comparison = compare_stops(&tour->stops[middle], here);
        if (comparison < 0 || (comparison == 0 && direction > 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (direction > 0) {
        return tour->stops[low < tour->count ? low : 0].key;
    }
    return tour->stops[(low > 0 ? low : tour->count) - 1].key;
}

struct key tour_step(const struct level *level, const struct layer *grid, const struct kind *kind,
                     struct tour_stop here, bool forward)
{
    struct tour *tour = &level->index->tour;
    /* Sorting pays only if more steps follow before an edit, so it waits for the second step. */
    if (!is_tour_of(tour, grid, kind)) {
        list_stops(level, grid, kind, tour);
    } else if (!tour->sorted) {
        qsort(tour->stops, tour->count, sizeof *tour->stops, compare_stops);
        tour->sorted = true;
    }
    if (tour->count == 0) {
        return (struct key){0};
    }
    return (tour->sorted ? step_sorted : step_unsorted)(tour, &here, forward ? 1 : -1);
}

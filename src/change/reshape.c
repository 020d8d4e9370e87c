#include "change/reshape.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "change/cells.h"
#include "change/stretch.h"
#include "change/transform.h"
#include "model/object_outline.h"
#include "model/object_owner.h"

static bool check_distance(double pixels, int32_t side, struct error *error)
{
    return fabs(pixels / side) <= LIMIT_COORDINATE || cell_fail_too_far(error);
}

static double *coordinate_on(struct point *point, enum axis axis)
{
    return axis == AXIS_X ? &point->x : &point->y;
}

/* Returns where a coordinate goes. Those in a closing gap collapse onto its start. */
static double past_gap(const struct gap *gap, double coordinate)
{
    return coordinate < gap->at ? coordinate : MAX(coordinate + gap->pixels, gap->at);
}

bool reshape_changes_stagger(const struct level *level, enum axis axis, double pixels)
{
    const struct projection *projection = &level->projection;
    if (!projection_is_staggered(projection)) {
        return false;
    }
    const bool shifts_rows = projection_along(projection, 1).x != 0;
    const struct cell step = projection_step(projection);
    return shifts_rows == (axis == AXIS_Y) &&
           fmod(pixels / (shifts_rows ? step.y : step.x), 2) != 0;
}

/* What lies beyond a gap moves sideways by half a cell if it comes onto lines of the other stagger.
 */
static struct point drift_past_gap(const struct gap *gap, const struct level *level)
{
    if (gap->in_band || !reshape_changes_stagger(level, gap->axis, gap->pixels)) {
        return (struct point){0};
    }
    const struct cell step = projection_step(&level->projection);
    const struct cell along = projection_along(&level->projection, gap->pixels > 0 ? 1 : -1);
    return (struct point){along.x * step.x / 2.0, along.y * step.y / 2.0};
}

struct gap_map {
    const struct gap *gap;
    double lead; /* the distance from a point to the coordinate that decides its side of the gap */
};

static struct point apply_gap(const void *context, struct point point)
{
    const struct gap_map *map = context;
    double *coordinate = coordinate_on(&point, map->gap->axis);
    const double deciding = number_tidy(*coordinate + map->lead);
    *coordinate += past_gap(map->gap, deciding) - deciding;
    return point;
}

/* An area that the gap cuts is stretched; anything else moves whole. False if nothing is left. */
static bool map_across_gap(const struct gap *gap, const struct level *level, struct object *object)
{
    const struct point foot = object->position;
    const bool is_upright = object_stands_upright(object, &level->projection);
    const struct box box =
        is_upright ? (struct box){foot.x, foot.y, foot.x, foot.y} : object_bounds(object);
    const double start = *coordinate_on(&(struct point){box.left, box.top}, gap->axis);
    const double end = *coordinate_on(&(struct point){box.right, box.bottom}, gap->axis);
    const double gap_end = gap->at - MIN(gap->pixels, 0);
    /* Stretching a rotated box along one axis would give something that is no box. */
    const bool can_stretch =
        object_has_vertices(object) ||
        (object_is_area(object) && !is_upright && object_rotation(object) == 0);
    const double deciding = number_tidy(can_stretch ? start : (start + end) / 2);
    const bool is_cut = can_stretch && deciding < gap_end && end > gap->at;
    if (deciding >= gap->at && deciding < gap_end && (!can_stretch || end <= gap_end)) {
        return object->kind->limit == 1 && !can_stretch;
    }
    const struct gap_map map = {
        gap, is_cut ? 0 : deciding - *coordinate_on(&object->position, gap->axis)};
    object_map(object, &(struct point_map){apply_gap, &map, .stretches = is_cut});
    if (deciding >= gap_end) {
        object_shift(object, drift_past_gap(gap, level));
    }
    return true;
}

static bool is_in_band(const struct gap *gap, const struct object *object)
{
    if (!gap->in_band) {
        return true;
    }
    const struct point centre = box_centre(object_bounds(object));
    const double across = gap->axis == AXIS_X ? centre.y : centre.x;
    return across >= gap->band_start && across < gap->band_end;
}

/* Returns the cells of a layer whose centres lie in the band. */
static struct area band_cells(const struct gap *gap, const struct layer *layer)
{
    struct area band = area_everything();
    if (!gap->in_band) {
        return band;
    }
    const struct point half = {layer->cell_width / 2.0, layer->cell_height / 2.0};
    const struct point start = {gap->band_start, gap->band_start};
    const struct point end = {gap->band_end, gap->band_end};
    const struct cell first = layer_cell_at(layer, point_sum(start, half));
    const struct cell last = layer_cell_at(layer, point_difference(end, half));
    return gap->axis == AXIS_X ? (struct area){band.left, first.y, band.right, last.y}
                               : (struct area){first.x, band.top, last.x, band.bottom};
}

static void move_object(const struct gap *gap, struct history *history, struct key key)
{
    struct object object = object_copy(level_object(history_level(history), key));
    if (map_across_gap(gap, history_level(history), &object)) {
        history_replace_object(history, key, object);
        return;
    }
    if (!object_owner(&object)) {
        history_remove_object(history, key);
    }
    object_clear(&object);
}

static bool move_cells(const struct gap *gap, struct history *history, const struct layer *layer,
                       struct error *error)
{
    const bool columns = gap->axis == AXIS_X;
    const int32_t side = columns ? layer->cell_width : layer->cell_height;
    if (fmod(gap->pixels, side) != 0) {
        return error_set(error, "the layer %s has cells of %d pixels; %g pixels would split them",
                         layer->name, (int)side, fabs(gap->pixels));
    }
    if (!check_distance(gap->pixels, side, error)) {
        return false;
    }
    const int32_t count = (int32_t)(gap->pixels / side);
    const struct point inside_first = {gap->at + side / 2.0, gap->at + side / 2.0};
    const struct cell first = layer_cell_at(layer, inside_first);
    struct area closed = band_cells(gap, layer);
    struct area beyond = closed;
    if (columns) {
        beyond.left = first.x - MIN(count, 0);
        closed.left = first.x;
        closed.right = beyond.left - 1;
    } else {
        beyond.top = first.y - MIN(count, 0);
        closed.top = first.y;
        closed.bottom = beyond.top - 1;
    }
    const struct cell by = {columns ? count : 0, columns ? 0 : count};
    const struct area moved = area_intersection(grid_reach(&layer->grid), beyond);
    if (!area_encloses(area_everything(), area_shifted(moved, by.x, by.y))) {
        return cell_fail_too_far(error);
    }
    const struct area opened = {closed.left, closed.top, closed.right + by.x, closed.bottom + by.y};
    const struct point drift = drift_past_gap(gap, history_level(history));
    return cells_erase(history, layer->id, closed, error) &&
           cells_shift(history, layer->id, beyond, by, error) &&
           (drift.x + drift.y == 0 ||
            cells_restagger(history, layer->id, area_shifted(moved, by.x, by.y), count > 0 ? 1 : -1,
                            error)) &&
           (!gap->stretches || stretch_across(history, layer, gap->axis, opened, error));
}

static bool set_size(struct history *history, struct point size, struct error *error)
{
    const struct level *level = history_level(history);
    if (size.x <= 0 || size.y <= 0) {
        return error_set(error, "nothing would be left of the level");
    }
    history_set_size(history, size);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->type == LAYER_TILES &&
            area_size(level_cells_within(level, layer)) > LIMIT_CELLS) {
            return error_set(error, "the level would pass the limit of %zu Mi cells",
                             LIMIT_CELLS / MEBI);
        }
    }
    return true;
}

bool reshape_gap(struct history *history, const struct gap *gap, struct error *error)
{
    const struct level *level = history_level(history);
    const enum axis axis = gap->axis;
    struct point size = level->size;
    if (level_has_edges(level) &&
        (gap->at < 0 || gap->at - MIN(gap->pixels, 0) > *coordinate_on(&size, axis))) {
        return error_set(error, "that reaches outside the level");
    }
    *coordinate_on(&size, axis) += gap->in_band ? MAX(gap->pixels, 0) : gap->pixels;
    bool ok = !level_has_edges(level) || set_size(history, size, error);
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->image.type != VALUE_NULL && !gap->in_band) {
            struct point offset = layer->offset;
            *coordinate_on(&offset, axis) = past_gap(gap, *coordinate_on(&offset, axis));
            history_set_offset(history, layer->id, offset);
        }
        ok = layer->grid.count == 0 || move_cells(gap, history, layer, error);
    }
    struct keys keys = {0};
    level_objects(level, NULL, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        if (is_in_band(gap, object) && !object_is_locked(object)) {
            move_object(gap, history, keys.items[i]);
        }
    }
    keys_clear(&keys);
    return ok;
}

/* Splits a move into whole cells and a change of offset, which stays within one cell before 0. */
static int32_t whole_cells(double pixels, int32_t side, double *offset)
{
    if (fmod(pixels, side) == 0) {
        return (int32_t)(pixels / side);
    }
    const double cells = ceil((*offset + pixels) / side);
    *offset += pixels - cells * side;
    return (int32_t)cells;
}

static bool reframe_layer(struct history *history, const struct layer *layer, struct point by,
                          struct error *error)
{
    if (!check_distance(by.x, layer->cell_width, error) ||
        !check_distance(by.y, layer->cell_height, error)) {
        return false;
    }
    struct point offset = layer->offset;
    struct cell cells;
    cells.x = whole_cells(by.x, layer->cell_width, &offset.x);
    cells.y = whole_cells(by.y, layer->cell_height, &offset.y);
    history_set_offset(history, layer->id, offset);
    const struct area inside = level_cells_within(history_level(history), layer);
    const bool stays =
        cells.x == 0 && cells.y == 0 && area_encloses(inside, grid_bounds(&layer->grid));
    return stays || cells_shift(history, layer->id, area_everything(), cells, error);
}

bool reshape_edges(struct history *history, struct box outward, struct error *error)
{
    const struct level *level = history_level(history);
    const struct point by = {outward.left, outward.top};
    if (!level_has_edges(level)) {
        return error_set(error, "this level has no edges: it grows as you draw");
    }
    const struct point size = {level->size.x + outward.left + outward.right,
                               level->size.y + outward.top + outward.bottom};
    bool ok = set_size(history, size, error);
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->image.type != VALUE_NULL) {
            history_set_offset(history, layer->id,
                               (struct point){layer->offset.x + by.x, layer->offset.y + by.y});
        }
        ok = layer->type != LAYER_TILES || reframe_layer(history, layer, by, error);
    }
    struct keys keys = {0};
    level_objects(level, NULL, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        struct object object = object_copy(level_object(level, keys.items[i]));
        object_shift(&object, by);
        history_replace_object(history, keys.items[i], object);
    }
    keys_clear(&keys);
    return ok;
}

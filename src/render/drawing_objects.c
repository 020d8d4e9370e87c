/* Drawing objects, by their sprites or else by their shapes, and drawing a plan's overlay. */
#include <math.h>

#include "base/memory.h"
#include "model/object_outline.h"
#include "render/drawing.h"
#include "render/layout.h"
#include "render/object_sprite.h"

#define FILL_OPACITY 0x40U
#define MARKER_OUTLINE COLOUR(0x101014)

/* A marker's radius, as a part of a cell. */
#define MARKER_RADIUS 0.375

struct stacked_object {
    const struct object *object;
    size_t layer_position;
    double depth; /* the drawing order within the layer; the file's order settles a tie */
};

/* In the level's pixels; large enough to be seen at any scale. */
static double marker_radius(const struct picture_drawing *drawing)
{
    const struct game *game = drawing->level->game;
    return MAX(MARKER_RADIUS * MIN(game->cell_width, game->cell_height), 1 / drawing->plan->scale);
}

/* Returns the width of lines, in the picture's pixels. */
static int32_t line_width(const struct picture_drawing *drawing)
{
    return (int32_t)CLAMP(drawing->plan->scale, 1, 4);
}

static struct point project(const struct picture_drawing *drawing,
                            const struct stacked_object *stacked, struct point point)
{
    const struct layer *layer = drawing->level->layers[stacked->layer_position];
    return layout_point(drawing->level, layer->offset, point);
}

/* A sprite stays upright on an isometric grid, so only its position is projected. */
static bool find_sprite(const struct picture_drawing *drawing, const struct stacked_object *stacked,
                        struct object_sprite *out)
{
    if (!object_sprite(drawing->art, stacked->object, out)) {
        return false;
    }
    const struct point position = stacked->object->position;
    const struct point shift = point_difference(project(drawing, stacked, position), position);
    out->placement.corner = point_sum(out->placement.corner, shift);
    return true;
}

/* A shape is rotated after it is projected, as in Tiled, but its outline is rotated already. */
static struct point project_outline_point(const struct picture_drawing *drawing,
                                          const struct stacked_object *stacked, struct point point)
{
    if (drawing->level->projection.orientation != ORIENTATION_ISOMETRIC) {
        return project(drawing, stacked, point);
    }
    const double degrees = object_rotation(stacked->object);
    const struct point position = stacked->object->position;
    const struct point upright = point_rotated(point_difference(point, position), -degrees);
    const struct point pivot = project(drawing, stacked, position);
    const struct point projected = project(drawing, stacked, point_sum(position, upright));
    return point_sum(pivot, point_rotated(point_difference(projected, pivot), degrees));
}

/* Returns the projected outline, and sets `bounds` around it. The caller frees the points. */
static struct outline find_outline(const struct picture_drawing *drawing,
                                   const struct stacked_object *stacked, struct box *bounds)
{
    const struct outline outline = object_outline(stacked->object);
    for (size_t i = 0; i < outline.count; i++) {
        outline.points[i] = project_outline_point(drawing, stacked, outline.points[i]);
        const struct box own = box_at(outline.points[i]);
        *bounds = i == 0 ? own : box_union(*bounds, own);
    }
    return outline;
}

static struct box drawn_bounds(const struct picture_drawing *drawing,
                               const struct stacked_object *stacked)
{
    struct object_sprite found;
    if (find_sprite(drawing, stacked, &found)) {
        return placement_bounds(found.placement);
    }
    struct box bounds = {0};
    free(find_outline(drawing, stacked, &bounds).points);
    return box_grown(bounds, marker_radius(drawing) + line_width(drawing) / drawing->plan->scale);
}

/* Tile objects stand in front of those above them. All others follow, in the file's order. */
static double depth_of(const struct layer *layer, const struct object *object)
{
    const bool sorted = layer->draw_order == DRAW_TOP_DOWN &&
                        object_shape_type(object) == OBJECT_TILE && isfinite(object->position.y);
    return sorted ? object->position.y : HUGE_VAL;
}

static int compare_stacked(const void *a, const void *b)
{
    const struct stacked_object *one = a;
    const struct stacked_object *other = b;
    if (one->layer_position != other->layer_position) {
        return one->layer_position < other->layer_position ? -1 : 1;
    }
    if (one->depth != other->depth) {
        return one->depth < other->depth ? -1 : 1;
    }
    return (one->object->order > other->object->order) -
           (one->object->order < other->object->order);
}

void drawing_prepare_objects(struct picture_drawing *drawing)
{
    const struct level *level = drawing->level;
    drawing->objects = memory_new(level->objects.count, sizeof *drawing->objects);
    drawing->near = memory_new(level->objects.count, sizeof *drawing->near);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        const size_t position = level_layer_position(level, object->layer);
        if (drawing->plan->shown[position] && !object->hidden) {
            drawing->objects[drawing->object_count++] = (struct stacked_object){
                object, position, depth_of(level->layers[position], object)};
        }
    }
    qsort(drawing->objects, drawing->object_count, sizeof *drawing->objects, compare_stacked);
    for (uint32_t i = 0; i < drawing->object_count; i++) {
        const struct box bounds = drawn_bounds(drawing, &drawing->objects[i]);
        if (box_is_finite(bounds)) {
            spatial_insert(&drawing->object_index, i, bounds);
        }
    }
}

void drawing_clear_objects(struct picture_drawing *drawing)
{
    free(drawing->objects);
    free(drawing->near);
    spatial_clear(&drawing->object_index);
}

static bool note_near(void *context, uint32_t position)
{
    struct picture_drawing *drawing = context;
    drawing->near[drawing->near_count++] = position;
    return true;
}

static int compare_positions(const void *a, const void *b)
{
    const uint32_t *one = a;
    const uint32_t *other = b;
    return (*one > *other) - (*one < *other);
}

void drawing_find_objects(struct picture_drawing *drawing)
{
    drawing->near_count = 0;
    drawing->near_done = 0;
    spatial_visit(&drawing->object_index, band_box(&drawing->band), note_near, drawing);
    qsort(drawing->near, drawing->near_count, sizeof *drawing->near, compare_positions);
}

static void draw_marker(struct picture_drawing *drawing, struct point centre, colour shade)
{
    struct band *band = &drawing->band;
    const int32_t line = line_width(drawing);
    const struct area area = band_area(band, box_grown(box_at(centre), marker_radius(drawing)));
    const bool has_room = area_width(area) > 4 * line;
    band_disc(band, area, has_room ? MARKER_OUTLINE : shade);
    band_disc(band, area_grown(area, -line), shade);
}

static bool is_upright_box(const struct outline *outline)
{
    const struct point *points = outline->points;
    return outline->closed && outline->count == 4 && points[0].y == points[1].y &&
           points[1].x == points[2].x && points[2].y == points[3].y && points[3].x == points[0].x;
}

static void draw_outline(struct picture_drawing *drawing, const struct outline *outline,
                         struct box bounds, colour shade)
{
    struct band *band = &drawing->band;
    const colour fill = FILL_OPACITY << 24 | (shade & 0xFFFFFF);
    if (bounds.left == bounds.right && bounds.top == bounds.bottom) {
        draw_marker(drawing, outline->points[0], shade);
        return;
    }
    if (is_upright_box(outline)) {
        struct area area = band_area(band, bounds);
        area.right = MAX(area.right, area.left);
        area.bottom = MAX(area.bottom, area.top);
        band_fill(band, area, fill);
        band_frame(band, area, line_width(drawing), shade);
        return;
    }
    if (outline->closed) {
        band_polygon(band, outline->points, outline->count, fill);
    }
    for (size_t i = outline->closed ? 0 : 1; i < outline->count; i++) {
        const struct point previous = outline->points[(i + outline->count - 1) % outline->count];
        band_line(band, previous, outline->points[i], line_width(drawing), shade);
    }
}

static void draw_object(struct picture_drawing *drawing, const struct stacked_object *stacked)
{
    struct object_sprite found;
    if (find_sprite(drawing, stacked, &found)) {
        const struct sprite drawn =
            sprite_shrunk(&drawing->shrunk, &found.sprite, drawing->plan->scale);
        band_draw(&drawing->band, found.placement, &drawn);
        return;
    }
    struct box bounds = {0};
    const struct outline outline = find_outline(drawing, stacked, &bounds);
    draw_outline(drawing, &outline, bounds, stacked->object->kind->look.foreground);
    free(outline.points);
}

void draw_band_objects(struct picture_drawing *drawing, size_t layer_position)
{
    for (; drawing->near_done < drawing->near_count; drawing->near_done++) {
        const struct stacked_object *stacked = &drawing->objects[drawing->near[drawing->near_done]];
        if (stacked->layer_position != layer_position) {
            return;
        }
        draw_object(drawing, stacked);
    }
}

void draw_band_overlay(struct picture_drawing *drawing)
{
    drawing->band.blending = blending_from(1, COLOUR_NONE);
    for (size_t i = 0; i < drawing->plan->line_count; i++) {
        const struct picture_line *line = &drawing->plan->lines[i];
        const struct point from = layout_point(drawing->level, (struct point){0}, line->from);
        const struct point to = layout_point(drawing->level, (struct point){0}, line->to);
        if (line->is_mark) {
            draw_marker(drawing, from, line->shade);
        } else {
            band_line(&drawing->band, from, to, line_width(drawing), line->shade);
        }
    }
}

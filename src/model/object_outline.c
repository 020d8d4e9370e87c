#include "model/object_outline.h"

#include <math.h>

#include "base/memory.h"
#include "base/number.h"

enum { CORNERS = 4, LINES_PER_CORNER = 8 };

/* Returns the radii of the box's corners: an ellipse is a box that is rounded all the way. */
static struct point corner_radii(enum shape_type type, struct box box)
{
    const struct point half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    if (type == OBJECT_CAPSULE) {
        return (struct point){MIN(half.x, half.y), MIN(half.x, half.y)};
    }
    return type == OBJECT_ELLIPSE ? half : (struct point){0};
}

/* Adds the points of a box with rounded corners, clockwise from the top left. */
static void trace_box(struct box box, struct point radii, struct outline *outline)
{
    const struct point centres[CORNERS] = {
        {box.left + radii.x, box.top + radii.y},
        {box.right - radii.x, box.top + radii.y},
        {box.right - radii.x, box.bottom - radii.y},
        {box.left + radii.x, box.bottom - radii.y},
    };
    const int lines = radii.x > 0 && radii.y > 0 ? LINES_PER_CORNER : 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int i = 0; i <= lines; i++) {
            const double degrees = 90 * (corner + (double)i / LINES_PER_CORNER);
            const struct point unit = point_rotated((struct point){-1, 0}, degrees);
            *ARRAY_PUSH(outline->points, outline->count) = (struct point){
                centres[corner].x + unit.x * radii.x, centres[corner].y + unit.y * radii.y};
        }
    }
}

struct outline object_outline(const struct object *object)
{
    const enum shape_type type = object_shape_type(object);
    struct outline outline = {.closed = type != OBJECT_POLYLINE && type != OBJECT_POINT};
    if (object->shape && object->shape->count > 0) {
        for (size_t i = 0; i < object->shape->count; i++) {
            *ARRAY_PUSH(outline.points, outline.count) = object->shape->vertices[i];
        }
    } else if (type == OBJECT_POINT) {
        *ARRAY_PUSH(outline.points, outline.count) = (struct point){0};
    } else {
        const struct object at_origin = {.size = object->size, .anchor = object->anchor};
        const struct box box = object_box(&at_origin);
        trace_box(box, corner_radii(type, box), &outline);
    }
    const double rotation = object_rotation(object);
    for (size_t i = 0; i < outline.count; i++) {
        const struct point offset = point_rotated(outline.points[i], rotation);
        outline.points[i] = (struct point){number_tidy(object->position.x + offset.x),
                                           number_tidy(object->position.y + offset.y)};
    }
    return outline;
}

struct box object_bounds(const struct object *object)
{
    if (!object_has_vertices(object) && object_rotation(object) == 0) {
        return object_box(object);
    }
    const struct outline outline = object_outline(object);
    struct box bounds = box_at(outline.points[0]);
    for (size_t i = 1; i < outline.count; i++) {
        bounds = box_union(bounds, box_at(outline.points[i]));
    }
    free(outline.points);
    return bounds;
}

/* Ranges exclude their ends, except that one without length is a single coordinate. */
static bool ranges_overlap(double start, double end, double box_start, double box_end)
{
    if (box_start == box_end) {
        return start <= box_start && (end > box_start || start == box_start);
    }
    return start < box_end && (end > box_start || start >= box_start);
}

static bool boxes_overlap(struct box own, struct box box)
{
    return ranges_overlap(own.left, own.right, box.left, box.right) &&
           ranges_overlap(own.top, own.bottom, box.top, box.bottom);
}

/* The result is positive on one side of the line through `a` and `b`, and negative on the other. */
static double side_of(struct point a, struct point b, double x, double y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static bool line_crosses(struct point a, struct point b, struct box box)
{
    const double sides[CORNERS] = {
        side_of(a, b, box.left, box.top),
        side_of(a, b, box.right, box.top),
        side_of(a, b, box.left, box.bottom),
        side_of(a, b, box.right, box.bottom),
    };
    const double least = MIN(MIN(sides[0], sides[1]), MIN(sides[2], sides[3]));
    const double most = MAX(MAX(sides[0], sides[1]), MAX(sides[2], sides[3]));
    return least <= 0 && most >= 0 && boxes_overlap(box_union(box_at(a), box_at(b)), box);
}

/* A ray from a point inside crosses the outline an odd number of times. */
static bool encloses(const struct outline *outline, struct point point)
{
    bool inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        const struct point a = outline->points[i];
        const struct point b = outline->points[(i + 1) % outline->count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

bool object_overlaps(const struct object *object, struct box box)
{
    /* Commands name a shape by its position, which need not lie within it. */
    if (object->shape && boxes_overlap(box_at(object->position), box)) {
        return true;
    }
    if (!object->shape && object_rotation(object) == 0) {
        return boxes_overlap(object_box(object), box);
    }
    const struct outline outline = object_outline(object);
    bool found = outline.closed && encloses(&outline, box_centre(box));
    for (size_t i = 0; !found && i < outline.count; i++) {
        const size_t next =
            outline.closed ? (i + 1) % outline.count : MIN(i + 1, outline.count - 1);
        found = line_crosses(outline.points[i], outline.points[next], box);
    }
    free(outline.points);
    /* The bottom and right edges of an area lie just outside it. */
    return found && (!outline.closed || boxes_overlap(object_bounds(object), box));
}

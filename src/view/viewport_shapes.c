/* Outlines that are no upright box, the paths in fields of points, and the arrows of links. */
#include "base/memory.h"
#include "model/link.h"
#include "model/object_outline.h"
#include "model/object_points.h"
#include "view/line.h"
#include "view/viewport_parts.h"

#define EDGE_INSET 0.01 /* in pixels */

bool viewport_shows_outline(const struct object *object)
{
    const bool is_shaped = object->shape && object->shape->type != OBJECT_TEXT;
    return object_is_area(object) && (is_shaped || object_rotation(object) != 0);
}

void viewport_draw_outline(struct canvas *canvas, const struct viewport *viewport,
                           const struct object *object, colour shade)
{
    const struct outline outline = object_outline(object);
    /* The bottom and right edges of a box lie just outside it, and would show in the next cells. */
    const struct box bounds = object_bounds(object);
    for (size_t i = 0; !object_has_vertices(object) && i < outline.count; i++) {
        outline.points[i].x = MIN(outline.points[i].x, bounds.right - EDGE_INSET);
        outline.points[i].y = MIN(outline.points[i].y, bounds.bottom - EDGE_INSET);
    }
    for (size_t i = outline.closed ? 0 : 1; i < outline.count; i++) {
        const struct point previous = outline.points[(i + outline.count - 1) % outline.count];
        line_draw(canvas, viewport, previous, outline.points[i], shade, LINE_SOLID);
    }
    free(outline.points);
}

static void draw_path(struct canvas *canvas, const struct viewport *viewport,
                      const struct object *object, const char *field, colour shade)
{
    struct object_points points;
    object_points(object, field, &points);
    const struct point offset = object_node_offset(object);
    struct point previous = point_sum(object->position, offset);
    for (size_t i = 0; i < points.count; i++) {
        const struct point node = point_sum(points.items[i], offset);
        line_draw(canvas, viewport, previous, node, shade, LINE_SOLID);
        line_mark_point(canvas, viewport, node, U'○', shade);
        previous = node;
    }
    free(points.items);
}

void viewport_draw_paths(struct canvas *canvas, const struct viewport *viewport,
                         const struct object *object, colour shade)
{
    for (size_t i = 0; i < object->fields.count; i++) {
        if (value_is_points(&object->fields.members[i].value)) {
            draw_path(canvas, viewport, object, object->fields.members[i].key, shade);
        }
    }
}

void viewport_mark_vertices(struct canvas *canvas, const struct viewport *viewport,
                            const struct object *object, colour shade)
{
    const struct outline outline = object_outline(object);
    for (size_t i = 0; object_has_vertices(object) && i < outline.count; i++) {
        line_mark_point(canvas, viewport, outline.points[i], U'○', shade);
    }
    free(outline.points);
}

struct arrow {
    struct point from;
    int64_t target;
};

struct arrows {
    struct arrow *items;
    size_t count;
    const struct object *source; /* whose links are being added */
    struct table targets;        /* by id: the position of the object plus one, or MISSING */
};

#define MISSING UINT32_MAX

static void add_arrow(void *context, const char *field, int64_t *target)
{
    struct arrows *arrows = context;
    (void)field;
    *ARRAY_PUSH(arrows->items, arrows->count) =
        (struct arrow){object_link_point(arrows->source), *target};
    table_set(&arrows->targets, (uint64_t)*target, MISSING);
}

void viewport_draw_links(struct canvas *canvas, const struct viewport *viewport,
                         const struct keys *sources, colour shade)
{
    const struct level *level = viewport->document->level;
    struct arrows arrows = {0};
    for (size_t i = 0; i < sources->count; i++) {
        arrows.source = level_object(level, sources->items[i]);
        if (arrows.source) {
            links_visit(&arrows.source->kind->schema, &arrows.source->fields, add_arrow, &arrows);
        }
    }
    /* One pass over the objects finds all the targets. */
    for (size_t i = 0; arrows.count > 0 && i < level->objects.count; i++) {
        const uint64_t id = (uint64_t)level_object_at(level, i)->file_id;
        if (table_get(&arrows.targets, id) == MISSING) {
            table_set(&arrows.targets, id, (uint32_t)i + 1);
        }
    }
    for (size_t i = 0; i < arrows.count; i++) {
        const uint32_t found = table_get(&arrows.targets, (uint64_t)arrows.items[i].target);
        if (found != MISSING) {
            line_draw_arrow(canvas, viewport, arrows.items[i].from,
                            object_link_point(level_object_at(level, found - 1)), shade);
        }
    }
    table_clear(&arrows.targets);
    free(arrows.items);
}

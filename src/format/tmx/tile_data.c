#include "format/tmx/tile_data.h"

#include <math.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "format/tmx/properties.h"
#include "format/tmx/wang.h"

enum { ELLIPSE_CORNERS = 16 };

static double real_or_zero(const struct value *element, const char *name)
{
    struct error ignored;
    double number;
    const char *text = xml_attribute(element, name);
    return text && number_parse_real(text, &number, &ignored) ? number : 0;
}

static void add_point(struct polygon *shape, double x, double y)
{
    *ARRAY_PUSH(shape->points, shape->count) = (struct point){x, y};
}

/* From the object's position, and not yet rotated. Points and lines enclose nothing. */
static struct polygon outline_of(const struct value *object)
{
    const double width = real_or_zero(object, "width");
    const double height = real_or_zero(object, "height");
    struct polygon shape = {0};
    const char *points = xml_attribute(xml_child(object, "polygon"), "points");
    if (points) {
        polygon_read(points, ' ', &shape);
    } else if (width <= 0 || height <= 0) {
        return shape;
    } else if (xml_child(object, "ellipse")) {
        for (int i = 0; i < ELLIPSE_CORNERS; i++) {
            const double angle = 2 * M_PI * i / ELLIPSE_CORNERS;
            add_point(&shape, (1 + cos(angle)) * width / 2, (1 + sin(angle)) * height / 2);
        }
    } else {
        add_point(&shape, 0, 0);
        add_point(&shape, width, 0);
        add_point(&shape, width, height);
        add_point(&shape, 0, height);
    }
    return shape;
}

static void add_shape(const struct value *object, struct tile_data *data)
{
    struct polygon shape = outline_of(object);
    if (shape.count < 3) {
        free(shape.points);
        return;
    }
    const struct point origin = {real_or_zero(object, "x"), real_or_zero(object, "y")};
    const double angle = real_or_zero(object, "rotation") * (M_PI / 180);
    for (size_t i = 0; i < shape.count; i++) {
        const struct point from = shape.points[i];
        shape.points[i].x = number_tidy(origin.x + from.x * cos(angle) - from.y * sin(angle));
        shape.points[i].y = number_tidy(origin.y + from.x * sin(angle) + from.y * cos(angle));
    }
    *ARRAY_PUSH(data->shapes, data->shape_count) = shape;
}

/* Tiled has no attribute for this, so it is a property of the tile or of a shape. */
static bool says_one_way(const struct value *element)
{
    return text_equal(value_as_text(properties_peek(element, "one_way"), ""), "true");
}

/* Returns the data of the tile whose number the attribute holds, or NULL if it holds none. */
static struct tile_data *tile_data_for_attribute(const struct value *element, const char *attribute,
                                                 struct tileset *tileset)
{
    struct error ignored;
    int32_t number = 0;
    if (!attribute_required(element, attribute, 0, INT32_MAX, &number, &ignored)) {
        return NULL;
    }
    return tile_data_edit(&tileset->tile_data, (uint64_t)number);
}

static void read_collision(const struct value *tile, struct tileset *tileset)
{
    const struct value *objects = xml_child(tile, "objectgroup");
    struct tile_data *data = objects ? tile_data_for_attribute(tile, "id", tileset) : NULL;
    for (size_t i = XML_FIRST_CHILD; data && i < objects->count; i++) {
        const struct value *object = &objects->items[i];
        if (xml_is(object, "object")) {
            add_shape(object, data);
            data->one_way |= says_one_way(object) || says_one_way(tile);
        }
    }
}

void tmx_read_tile_data(const struct value *nodes, struct tileset *tileset)
{
    for (size_t i = 0; value_is(nodes, VALUE_LIST) && i < nodes->count; i++) {
        if (xml_is(&nodes->items[i], "tile")) {
            read_collision(&nodes->items[i], tileset);
        }
    }
    tmx_read_wang_sets(nodes, tileset);
}

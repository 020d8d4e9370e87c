#include "model/object.h"

#include <math.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "model/residue.h"

bool units_equal(struct units a, struct units b)
{
    return a.x == b.x && a.y == b.y;
}

bool units_are_auto(struct units units)
{
    return units.x == UNIT_AUTO && units.y == UNIT_AUTO;
}

struct object object_of_kind(const struct kind *kind, uint32_t layer)
{
    return (struct object){
        .kind = kind,
        .layer = layer,
        .file_id = NO_FILE_ID,
        .size = kind->size,
        .anchor = kind->anchor,
    };
}

void object_take_kind_shape(struct object *object, const struct layer *layer)
{
    const struct kind *kind = object->kind;
    enum shape_type type = kind->shape;
    const bool has_shape =
        kind->defined ? type >= OBJECT_ELLIPSE : shape_type_named(kind->name, &type);
    if (!has_shape) {
        return;
    }
    if (!shape_type_has_vertices(type)) {
        object->shape = object_shape_new(type, 0);
        return;
    }
    object->shape = object_shape_new(type, type == OBJECT_POLYGON ? 3 : 2);
    object->shape->vertices[1] = (struct point){layer->cell_width, layer->cell_height};
    if (type == OBJECT_POLYGON) {
        object->shape->vertices[2] = (struct point){0, layer->cell_height};
    }
    object->size = (struct point){0};
}

struct object object_copy(const struct object *object)
{
    struct object copy = *object;
    copy.shape = object_shape_copy(object->shape);
    copy.fields = value_copy(&object->fields);
    copy.residue = value_copy(&object->residue);
    return copy;
}

void object_clear(struct object *object)
{
    free(object->shape);
    object->shape = NULL;
    value_clear(&object->fields);
    value_clear(&object->residue);
}

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool same_point(struct point a, struct point b)
{
    return same_number(a.x, b.x) && same_number(a.y, b.y);
}

bool object_equal(const struct object *a, const struct object *b)
{
    return text_equal(a->kind->name, b->kind->name) && same_point(a->position, b->position) &&
           same_point(a->size, b->size) && same_point(a->anchor, b->anchor) &&
           object_shape_equal(object_shape_own(a->shape), object_shape_own(b->shape)) &&
           units_equal(a->position_units, b->position_units) &&
           units_equal(a->size_units, b->size_units) &&
           schema_same_values(&a->kind->schema, &a->fields, &b->fields) &&
           residue_equal(&a->residue, &b->residue);
}

const struct value *object_field(const struct object *object, const char *name)
{
    return schema_value(&object->kind->schema, &object->fields, name);
}

bool object_tile(const struct object *object, struct tile *out)
{
    return tile_read(value_as_text(object_field(object, TILE_FIELD), ""), out);
}

char *object_image_path(const struct object *object)
{
    const char *folder = object->kind->image_folder;
    const char *name = folder ? value_as_text(object_field(object, "texture"), "") : "";
    return *name ? path_join(folder, name) : NULL;
}

static bool has_size(const struct object *object)
{
    return object->size.x != 0 || object->size.y != 0;
}

enum shape_type object_shape_type(const struct object *object)
{
    struct tile tile;
    if (object->shape) {
        return object->shape->type;
    }
    if (object_tile(object, &tile)) {
        return OBJECT_TILE;
    }
    return has_size(object) ? OBJECT_BOX : OBJECT_POINT;
}

bool object_has_vertices(const struct object *object)
{
    return object->shape && object->shape->count > 0;
}

double object_rotation(const struct object *object)
{
    const double degrees = value_as_real(object_field(object, ROTATION_FIELD), 0);
    return isfinite(degrees) ? degrees : 0;
}

bool object_is_area(const struct object *object)
{
    if (object_has_vertices(object)) {
        return true;
    }
    /* Objects of a kind that no game defines need not be alike. */
    if (!object->kind->defined) {
        return has_size(object) && object_shape_type(object) != OBJECT_TILE;
    }
    return object->kind->is_zone;
}

bool object_is_zone(const struct object *object)
{
    return object_is_area(object) && !object_has_vertices(object);
}

struct box object_box(const struct object *object)
{
    const double x = object->position.x - object->anchor.x * object->size.x;
    const double y = object->position.y - object->anchor.y * object->size.y;
    const double far_x = x + object->size.x;
    const double far_y = y + object->size.y;
    return (struct box){MIN(x, far_x), MIN(y, far_y), MAX(x, far_x), MAX(y, far_y)};
}

void object_set_box(struct object *object, struct box box)
{
    object->size = (struct point){box.right - box.left, box.bottom - box.top};
    object->position.x = box.left + object->anchor.x * object->size.x;
    object->position.y = box.top + object->anchor.y * object->size.y;
}

bool object_is_boxed(const struct object *object)
{
    return object->kind->is_zone || !same_point(object->size, object->kind->size);
}

struct area object_cells(const struct object *object, const struct layer *layer)
{
    return layer_cells_under(layer, object_box(object));
}

struct point kind_position_on(const struct kind *kind, const struct layer *layer, struct cell cell)
{
    const struct point corner = layer_corner(layer, cell);
    return (struct point){corner.x + kind->inset.x, corner.y + kind->inset.y};
}

bool object_on_cell(const struct object *object, const struct layer *layer, struct cell *cell)
{
    const struct point corner = {object->position.x - object->kind->inset.x,
                                 object->position.y - object->kind->inset.y};
    *cell = layer_cell_at(layer, corner);
    if (units_are_auto(object->position_units) &&
        same_point(kind_position_on(object->kind, layer, *cell), object->position)) {
        return true;
    }
    *cell = layer_cell_at(layer, object->position);
    return false;
}

bool object_fills_cells(const struct object *object, const struct layer *layer, struct area *area)
{
    struct object snapped = *object;
    *area = object_cells(object, layer);
    object_set_box(&snapped, layer_box(layer, *area));
    return units_are_auto(object->size_units) && same_point(snapped.position, object->position) &&
           same_point(snapped.size, object->size);
}

#include "model/object.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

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

struct object object_copy(const struct object *object)
{
    struct object copy = *object;
    copy.fields = value_copy(&object->fields);
    copy.residue = value_copy(&object->residue);
    return copy;
}

void object_clear(struct object *object)
{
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
           schema_same_values(&a->kind->schema, &a->fields, &b->fields) &&
           residue_equal(&a->residue, &b->residue);
}

const struct value *object_field(const struct object *object, const char *name)
{
    return schema_value(&object->kind->schema, &object->fields, name);
}

bool object_tile(const struct object *object, struct tile *out)
{
    return tile_read(value_as_text(object_field(object, "tile"), ""), out);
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

static void shift_number(struct value *number, double by)
{
    if (value_is_number(number) && by != 0) {
        const double moved = value_as_real(number, 0) + by;
        value_clear(number);
        *number = value_real(moved);
    }
}

void object_shift(struct object *object, struct point by)
{
    object->position.x += by.x;
    object->position.y += by.y;
    for (size_t i = 0; i < object->fields.count; i++) {
        struct value *points = &object->fields.members[i].value;
        if (points->type != VALUE_LIST || !text_equal(points->tag, POINTS_TAG)) {
            continue;
        }
        for (size_t j = 0; j < points->count; j++) {
            shift_number(value_find_nested(&points->items[j], "0"), by.x);
            shift_number(value_find_nested(&points->items[j], "1"), by.y);
        }
    }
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
    if (same_point(kind_position_on(object->kind, layer, *cell), object->position)) {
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
    return same_point(snapped.position, object->position) && same_point(snapped.size, object->size);
}

#include "journal/marked_cells.h"

#include <math.h>

#define MARK 0x1p-16

bool marked_cells_upgrade_kind(struct kind *kind)
{
    const bool marked = kind->inset.x == MARK;
    if (marked) {
        kind->inset = (struct point){0};
    }
    return marked;
}

/* Removes any mark, and returns its sign. A size in pixels that filled cells had a negative one. */
static int unmark(double *pixels)
{
    const double nearest = round(*pixels / (4 * MARK)) * 4 * MARK;
    const double mark = *pixels - nearest;
    if (fabs(mark) != MARK) {
        return 0;
    }
    *pixels = nearest + 0.0; /* never -0 */
    return mark > 0 ? 1 : -1;
}

void marked_cells_upgrade_object(struct object *object, const struct layer *layer)
{
    struct area area;
    if (object_is_boxed(object) && object_fills_cells(object, layer, &area)) {
        return;
    }
    object->position_units.x = unmark(&object->position.x) > 0 ? UNIT_AUTO : UNIT_PIXELS;
    object->position_units.y = unmark(&object->position.y) > 0 ? UNIT_AUTO : UNIT_PIXELS;
    if (object->size.x != 0 || object->size.y != 0) {
        object->size_units.x = unmark(&object->size.x) > 0 ? UNIT_CELLS : UNIT_PIXELS;
        object->size_units.y = unmark(&object->size.y) > 0 ? UNIT_CELLS : UNIT_PIXELS;
    }
}

/* What a field of the type FIELD_POINTS holds: a tagged list of [x, y], in pixels. */
#ifndef WOWED_MODEL_POINT_LIST_H
#define WOWED_MODEL_POINT_LIST_H

#include "base/geometry.h"
#include "base/value.h"

#define POINTS_TAG "points"

/* An empty one, which the caller clears. */
struct value point_list_new(void);
void point_list_add(struct value *list, struct point point);

/* A coordinate that is missing, or is no number, counts as 0. */
struct point point_list_get(const struct value *list, size_t index);

/* `value` may be NULL. */
bool value_is_points(const struct value *value);

#endif

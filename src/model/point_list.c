#include "model/point_list.h"

#include "base/text.h"

struct value point_list_new(void)
{
    return value_tagged(value_list(), POINTS_TAG);
}

void point_list_add(struct value *list, struct point point)
{
    struct value *pair = list_add(list, value_list());
    list_add(pair, value_real(point.x));
    list_add(pair, value_real(point.y));
}

struct point point_list_get(const struct value *list, size_t index)
{
    return (struct point){value_as_real(value_get_nested(&list->items[index], "0"), 0),
                          value_as_real(value_get_nested(&list->items[index], "1"), 0)};
}

bool value_is_points(const struct value *value)
{
    return value_is(value, VALUE_LIST) && text_equal(value->tag, POINTS_TAG);
}

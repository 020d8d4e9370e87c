#include "format/ogmo/style.h"

#include "base/text.h"
#include "format/ogmo/lenient.h"

static bool same_coordinate(const char *key, const struct value *node, const struct value *other)
{
    const struct value *ours = map_get(node, key);
    const struct value *theirs = map_get(other, key);
    return ours && theirs && lenient_equal(ours, theirs, false);
}

/* Whether both are lists of the same points, however their numbers are spelt. */
static bool same_nodes(const struct value *usual, const struct value *spelt)
{
    bool same =
        usual->type == VALUE_LIST && spelt->type == VALUE_LIST && usual->count == spelt->count;
    for (size_t i = 0; same && i < usual->count; i++) {
        const struct value *node = &usual->items[i];
        const struct value *other = &spelt->items[i];
        same = node->count == other->count && same_coordinate("x", node, other) &&
               same_coordinate("y", node, other);
    }
    return same;
}

static bool same_member(const char *key, const struct value *usual, const struct value *spelt)
{
    if (text_equal(key, "nodes") && same_nodes(usual, spelt)) {
        return true;
    }
    /* These reach the model through arithmetic, and so may not come back to the last digit. */
    return lenient_equal(usual, spelt, text_lists("rotation originX originY", key));
}

static bool same_value(const char *key, const struct value *usual, const struct value *spelt)
{
    (void)key;
    return lenient_equal(usual, spelt, false);
}

const struct spelling_rules ogmo_object_rules = {
    .content = OGMO_CONTENT,
    .style = OGMO_STYLE,
    .order = "keys",
    .values = "spelt",
    .equivalent = same_member,
};

const struct spelling_rules ogmo_values_rules = {
    .style = OGMO_STYLE,
    .order = "valueKeys",
    .values = "valuesSpelt",
    .equivalent = same_value,
};

const struct value *ogmo_style(const struct value *residue)
{
    return map_get(residue, OGMO_STYLE);
}

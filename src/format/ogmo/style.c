#include "format/ogmo/style.h"

#include "base/text.h"
#include "format/ogmo/lenient.h"

static bool same_member(const char *key, const struct value *usual, const struct value *spelt)
{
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

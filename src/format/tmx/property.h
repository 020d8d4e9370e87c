/* Private to format/tmx/: one <property> to and from a value. */
#ifndef WOWED_FORMAT_TMX_PROPERTY_H
#define WOWED_FORMAT_TMX_PROPERTY_H

#include "base/value.h"

/* A class is a map. What does not read as its type is text. */
struct value property_value(const struct value *property);

/*
 * The element for a value, or null if TMX has no type for it. `model`, which may be NULL, is how
 * the property was written before: a whole element, or only the name of its type.
 */
struct value property_element(const char *name, const struct value *value,
                              const struct value *model);

#endif

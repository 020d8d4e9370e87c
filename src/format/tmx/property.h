/* Private to format/tmx/: one <property> to and from a value. */
#ifndef WOWED_FORMAT_TMX_PROPERTY_H
#define WOWED_FORMAT_TMX_PROPERTY_H

#include "base/value.h"

/* The value, with its declared type. A class is a map. What does not read as its type is text. */
struct value tmx_property_value(const struct value *property);

/*
 * The element for a value, or null if TMX has no type for it. `spelling`, which may be NULL, is how
 * the property was written before: a whole element, or only the name of its type. It supplies the
 * types that the value does not declare.
 */
struct value tmx_property_element(const char *name, const struct value *value,
                                  const struct value *spelling);

/* Declares the types that `spelling` has, as far as they suit the value. */
void tmx_property_declare(struct value *value, const struct value *spelling);

/* The least spelling that gives `property` again from a value that declares nothing; or null. */
struct value tmx_property_spelling(const struct value *value, const struct value *property);

#endif

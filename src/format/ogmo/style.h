/* Where an Ogmo level's residue is kept; doc/ogmo.md gives its layout. */
#ifndef WOWED_FORMAT_OGMO_STYLE_H
#define WOWED_FORMAT_OGMO_STYLE_H

#include "format/spelling.h"

/* The parts of residue: keys that wowed does not know, and spellings. */
#define OGMO_CONTENT "ogmo"
#define OGMO_STYLE "ogmo.style"

/* For a level, a layer or an object, and for the "values" within one, which share its residue. */
extern const struct spelling_rules ogmo_object_rules;
extern const struct spelling_rules ogmo_values_rules;

/* The style in a residue; NULL if there is none. */
const struct value *ogmo_style(const struct value *residue);

#endif

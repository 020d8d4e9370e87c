/* Levels to and from .level text, and a comparison that overlooks nothing. */
#ifndef WOWED_TESTS_LEVEL_EXACT_H
#define WOWED_TESTS_LEVEL_EXACT_H

#include "support/support.h"

/* Each acts as if the text were in the file `path`. The caller frees the result. */
struct level *level_from_text(const char *text, const char *path);
char *level_to_text(const struct level *level, const char *path);

/*
 * Unlike level_equal, this minds types, tags, order, ids and style. It lets a path be spelt anew,
 * and a spawn lie anywhere among the other objects.
 */
void assert_same_level(const struct level *a, const struct level *b);

/* Compares a value with a literal, as base/literal.h writes it. */
void assert_value(const struct value *value, const char *literal);

#endif

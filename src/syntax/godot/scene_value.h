/*
 * The values in a Godot text scene, to and from their spelling. Functions that read one accept NULL
 * for it. Every `char *` returned is the caller's to free.
 */
#ifndef WOWED_SYNTAX_GODOT_SCENE_VALUE_H
#define WOWED_SYNTAX_GODOT_SCENE_VALUE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/geometry.h"
#include "base/value.h"

/* Just past the string whose opening quote is at `quote`, or NULL if it is not closed. */
const char *scene_string_end(const char *quote);

/* Whether the word is a number or one of Godot's constants. */
bool scene_is_bare_value(const char *word, size_t length);

/* The content of the string that `text` starts with, or NULL. */
char *scene_string(const char *text);
NEVER_NULL char *scene_quote(const char *content);

/* What follows the bracket in `NAME(...)`, or NULL if `text` does not start so. */
const char *scene_arguments(const char *text, const char *name);

/* The first `NAME(` in `text` that lies outside strings, or NULL. */
const char *scene_find_call(const char *text, const char *name);

/* The first ExtResource or SubResource in the same way. */
const char *scene_find_reference(const char *text);

/* Steps through a list of arguments. At the end, or at anything but a number, it returns false. */
bool scene_next_number(const char **at, double *out);

/* Each returns false and leaves `out` alone if the text is something else. */
bool scene_number(const char *text, double *out);
bool scene_vector(const char *text, struct point *out); /* a Vector2 or a Vector2i */

/* Reads a PackedVector2Array. The caller frees the points, even after a failure. */
bool scene_points(const char *text, struct point **points, size_t *count);

NEVER_NULL char *scene_spell_real(double number);
NEVER_NULL char *scene_spell_points(const char *type, const struct point *points, size_t count);

/* A boolean, a finite number or a string; null for anything else. The caller clears it. */
struct value scene_plain_value(const char *text);

/* The reverse, or NULL. A string stays a StringName if `old`, which may be NULL, was one. */
char *scene_spell_plain(const struct value *value, const char *old);

#endif

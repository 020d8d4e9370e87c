/*
 * What a file held that the model has no place for. It hangs on a level, layer, tileset or object,
 * and travels with it through undo, copying and the text format.
 *
 * Residue is a map of maps. Under "FORMAT" lies content, which a file of another format loses;
 * under "FORMAT.style" lie spellings (key order, encoding, what was absent), which are no loss.
 * Keys of the form "GROUP: NAME" are reported as lost by their group, since there may be many.
 * A .level stores both, so their layout is as lasting as that format, and readers must check it.
 */
#ifndef WOWED_MODEL_RESIDUE_H
#define WOWED_MODEL_RESIDUE_H

#include <stdbool.h>

#include "base/value.h"

/* What is true of the file that a level was read from, and not of the level. It is never stored. */
#define RESIDUE_AS_READ "check.style"

/* The value under `part` and `key`, or NULL. */
const struct value *residue_get(const struct value *residue, const char *part, const char *key);

/* Takes `value`. The pointer returned lasts until that part next changes. */
struct value *residue_set(struct value *residue, const char *part, const char *key,
                          struct value value);

bool residue_is_style(const char *part);

/* Compares content and ignores style. */
bool residue_equal(const struct value *a, const struct value *b);

#endif

/*
 * A whole file carried in a field, as a level's music is. It is a map value, so it is copied and
 * compared like any other. A field without one is null.
 */
#ifndef WOWED_MODEL_ATTACHMENT_H
#define WOWED_MODEL_ATTACHMENT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/value.h"

/* `name` and `extension` are labels that may come from anywhere: never use them as a path. */
struct value attachment_new(const char *name, const char *extension, const void *bytes,
                            size_t size);

/* One whose bytes are not at hand: it remembers the absolute `path` where they should be. */
struct value attachment_missing(const char *name, const char *extension, const char *path);

/* Reads the file that `spelling` names from `folder`, as path_resolve has it. */
bool attachment_load(const char *folder, const char *spelling, struct value *out,
                     struct error *error);

bool attachment_is(const struct value *value); /* false for NULL */
const char *attachment_name(const struct value *attachment);
const char *attachment_extension(const struct value *attachment);

/* Exactly one of these is NULL. */
const struct value *attachment_bytes(const struct value *attachment);
const char *attachment_missing_path(const struct value *attachment);

#endif

/* INI files: [section] lines and `key = value` lines, as tolerant as a Data File. */
#ifndef WOWED_SYNTAX_INI_INI_H
#define WOWED_SYNTAX_INI_INI_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/report.h"
#include "base/text.h"

struct ini_pair {
    const char *section; /* "" before the first */
    const char *key;     /* quoted in the file if it is a character such as # or [ */
    const char *value;   /* the rest of the line, as it stands */
};

typedef bool ini_reader(void *context, const struct ini_pair *pair, struct error *error);

/* Gives each pair to `reader`. A line that is bad, or that it refuses, is a warning. */
void ini_read(const char *path, const char *bytes, size_t size, ini_reader *reader, void *context,
              struct report *report);

/* The value without its quotes, if it has any. The caller frees it. */
char *ini_unquote(const char *value, struct error *error);

/* Copies the file with new `values` for a repeated key, and every other line as it was. */
bool ini_replace_values(const char *bytes, size_t size, const char *section, const char *key,
                        const struct texts *values, struct buffer *out, struct error *error);

#endif

/* Fields as `info` and `dump` print them in JSON. */
#ifndef WOWED_CLI_PLAIN_VALUE_H
#define WOWED_CLI_PLAIN_VALUE_H

#include "model/effective_fields.h"

/*
 * A map of all the fields in effect, which the caller clears. A choice goes by its name, and an
 * attachment by its file's. Paths lead from the absolute `folder`, or stay absolute if it is NULL.
 */
struct value plain_fields(const struct field_sources *sources, const char *folder);

/* The same for one value. `field` may be NULL. */
struct value plain_value(const struct field *field, const struct value *value, const char *folder);

#endif

/*
 * Typed values of a Data File's pairs. Each reader takes NULL for a pair that is absent, and then
 * leaves `out` alone. An error has the value's line and column.
 */
#ifndef WOWED_SYNTAX_DATA_DATA_VALUE_H
#define WOWED_SYNTAX_DATA_DATA_VALUE_H

#include "base/colour.h"
#include "base/geometry.h"
#include "syntax/data/data_file.h"

/*
 * Checks that a node holds only the space-separated `known` keys and nodes ("{Name"). One that ends
 * in "*" may repeat, one that ends in "!" is required, and one that ends in "." is a prefix.
 */
bool data_check(const struct data_entry *node, const char *known, struct error *error);

/* Reads `Format`, and refuses one after `newest`. */
bool data_check_format(const struct data_entry *node, int32_t newest, struct error *error);

/* Replaces `*out`, which the caller frees. Variables are expanded, and a NUL is refused. */
bool data_text(const struct data_entry *pair, const char *folder, char **out, struct error *error);

/* Gives the path as it leads from the file's folder, without @(path). The caller frees it. */
bool data_path(const struct data_entry *pair, const char *folder, char **out, struct error *error);

bool data_bool(const struct data_entry *pair, bool *out, struct error *error);
bool data_int(const struct data_entry *pair, int32_t low, int32_t high, int32_t *out,
              struct error *error);
bool data_colour(const struct data_entry *pair, colour *out, struct error *error);

/* Gives the index of the value among the space-separated `names`. */
bool data_choice(const struct data_entry *pair, const char *names, int *out, struct error *error);

/* Each reads "X,Y". Pixels are whole, and run from `least` to LIMIT_CELL_PIXELS. */
bool data_point(const struct data_entry *pair, struct point *out, struct error *error);
bool data_pixels(const struct data_entry *pair, int32_t least, int32_t *x, int32_t *y,
                 struct error *error);

/* Each returns false. */
bool data_fail_value(const struct data_entry *pair, const char *wanted, struct error *error);
bool data_fail_repeated(const struct data_entry *entry, uint32_t first_line, struct error *error);

#endif

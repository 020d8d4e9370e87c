/*
 * Numbers, text and values as a journal stores them. Reading never fails outright: what is out of
 * range or cut short gives a harmless result and sets the reader's `overrun`, to be checked once.
 */
#ifndef WOWED_JOURNAL_WIRE_H
#define WOWED_JOURNAL_WIRE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/geometry.h"
#include "base/reader.h"
#include "base/value.h"

/* Seven bits a byte, the lowest first; the top bit says that more follow. */
void wire_add_count(struct buffer *out, uint64_t count);
uint64_t wire_count(struct reader *in, uint64_t most);

/* Writes the number like a count, with the sign in the lowest bit. */
void wire_add_int(struct buffer *out, int64_t number);
int64_t wire_int64(struct reader *in);
int32_t wire_int(struct reader *in, int32_t low, int32_t high);

void wire_add_cell(struct buffer *out, struct cell cell);
struct cell wire_cell(struct reader *in);

void wire_add_point(struct buffer *out, struct point point);
struct point wire_point(struct reader *in);

/* What is read is borrowed from the reader. */
void wire_add_bytes(struct buffer *out, const void *bytes, size_t size);
const char *wire_bytes(struct reader *in, size_t *size);

/* Text may be NULL, which a name may not. The caller frees what is read. */
void wire_add_text(struct buffer *out, const char *text);
char *wire_text(struct reader *in);
NEVER_NULL char *wire_name(struct reader *in);

/* The caller clears what is read. A map may also be null, and residue is a map of maps. */
void wire_add_value(struct buffer *out, const struct value *value);
struct value wire_value(struct reader *in);
struct value wire_map(struct reader *in);
struct value wire_residue(struct reader *in);

/* Marks the input as bad unless `valid`. Returns whether all of it has been valid so far. */
bool wire_require(struct reader *in, bool valid);

#endif

/*
 * Private to syntax/json. Even at its strictest, json-c takes NaN, "1." and single quotes, drops
 * the first of two equal keys, cuts a key at a NUL and replaces half a character. The audit looks
 * at each token for such things, and leaves the grammar to the library.
 */
#ifndef WOWED_SYNTAX_JSON_AUDIT_H
#define WOWED_SYNTAX_JSON_AUDIT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* A NUL must follow the text. On failure `*fault` is where the trouble starts. */
bool json_audit(const char *text, size_t size, const char **fault, struct error *error);

/* The end of the JSON number that starts at `at`, or NULL if none does. */
const char *json_number_end(const char *at);

/* The first number at or after `at`, which lies between the tokens of a text that passed. */
const char *json_next_number(const char *at);

/* Likewise the first '[', or else the NUL at the end. */
const char *json_next_list(const char *at);

const char *json_skip_space(const char *at);

#endif

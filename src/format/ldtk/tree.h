/* Private to format/ldtk: reading and changing LDtk's JSON as values. Any `map` may be NULL. */
#ifndef WOWED_FORMAT_LDTK_TREE_H
#define WOWED_FORMAT_LDTK_TREE_H

#include "base/geometry.h"
#include "base/text.h"
#include "base/value.h"

/* Loops over the list under `key`, if there is one. Only the map's owner may change `item`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name that is being declared. */
#define FOR_ITEMS(item, map, key)                                                                  \
    for (struct value *item = tree_list(map, key)->items,                                          \
                      *item##_end = item ? item + tree_list(map, key)->count : NULL;               \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* An empty list if the member is anything else. */
const struct value *tree_list(const struct value *map, const char *key);

/* NULL if the member is absent or null. */
const struct value *tree_get(const struct value *map, const char *key);

/* Whole numbers are brought within LIMIT_COORDINATE, so that a few can be added safely. */
int32_t tree_whole(const struct value *number, int32_t fallback);
int32_t tree_int(const struct value *map, const char *key, int32_t fallback);
double tree_real(const struct value *map, const char *key, double fallback);
bool tree_flag(const struct value *map, const char *key);
const char *tree_text(const struct value *map, const char *key); /* "" if it is no text */
bool tree_says(const struct value *map, const char *key, const char *text);

/* The first two numbers of the list under `key`; 0 for each that is missing. */
struct cell tree_pair(const struct value *map, const char *key);
struct value tree_new_pair(int64_t x, int64_t y);

/* A whole number if it is one, as LDtk writes it. */
struct value tree_new_number(double number);

/* A copy of the member; null if it is absent. */
struct value tree_copy(const struct value *map, const char *key);

/* The item of the list under `key` whose member `id_key` equals `id`, or NULL. */
struct value *tree_find(const struct value *map, const char *key, const char *id_key,
                        const struct value *id);
bool tree_list_has(const struct value *list, const struct value *item);

/* Two that are absent are the same. */
bool tree_same(const struct value *a, const struct value *b);
bool tree_same_member(const struct value *map, const struct value *other, const char *key);

/*
 * Takes `value`, and stores it only if the map has the key and another value there. So a file keeps
 * its spellings, and gains no key that its version of LDtk did not write.
 */
void tree_update(struct value *map, const char *key, struct value value);

/* The value of JSON text that is part of the program. */
struct value tree_from_json(const char *json);

uint64_t tree_hash_text(const char *text);

#endif

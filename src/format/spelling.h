/*
 * How an object in a file, such as one of JSON, differs from what wowed would write for it: which
 * keys it had, their order, and how each value was spelt.
 *
 * A format has one function that lists an object's members from the model. Its writer calls that
 * and then spelling_apply. Its reader decodes the object, calls the same function, and then
 * spelling_record, which keeps only the differences as residue. So a file that is written the
 * usual way leaves none, and an edited value loses its old spelling by itself.
 *
 * TMX and .wowlv keep their own records, in tmx/residue.h and wow/layout.h, because a .level stores
 * those in other layouts, which older releases must still read.
 */
#ifndef WOWED_FORMAT_SPELLING_H
#define WOWED_FORMAT_SPELLING_H

#include <stdbool.h>

#include "base/error.h"
#include "base/value.h"

/* The most keys in one object, which bounds the cost of looking them up one by one. */
enum { SPELLING_MOST_KEYS = 1024 };

/* Where a format keeps the differences in residue. A .level stores these names. */
struct spelling_rules {
    const char *content; /* the part for members that the model lacks; NULL to keep none */
    const char *style;   /* the part for these two: */
    const char *order;   /* a list of the file's keys, if they were not the usual ones in order */
    const char *values;  /* a map of the values that the file spelt otherwise */
    /* Whether the format's readers take both values to mean the same. */
    bool (*equivalent)(const char *key, const struct value *usual, const struct value *spelt);
};

enum presence {
    PRESENCE_REQUIRED, /* a reader could not do without it */
    PRESENCE_WRITTEN,  /* it holds the default, and is usually written all the same */
    PRESENCE_OMITTED,  /* it holds the default, and is usually left out */
};

/* PRESENCE_REQUIRED unless `is_default`. */
enum presence presence_of(bool is_default, bool is_written);

struct default_member {
    const char *key;
    struct value value;
    enum presence presence;
};

/* An object's members as wowed would write them. Zeroed but for `rules`, it is empty and ready. */
struct spelling {
    const struct spelling_rules *rules;
    struct default_member *members;
    size_t count;
    bool unchecked; /* set if it holds something that the format's reader might refuse */
};

/* Borrows `key` and takes `value`. Null holds the place of a value that the caller streams. */
void spelling_add(struct spelling *spelling, const char *key, struct value value,
                  enum presence presence);

/* Each empties `spelling`. The first returns the map to write, which the caller clears. */
struct value spelling_apply(struct spelling *spelling, const struct value *residue);
void spelling_record(struct spelling *spelling, const struct value *original,
                     struct value *residue);

/* Fails unless `original` is a map within SPELLING_MOST_KEYS, as spelling_record needs. */
bool spelling_check(const struct value *original, struct error *error);

#endif

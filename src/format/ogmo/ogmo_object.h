/*
 * One JSON object of a level, as Ogmo would write it, and how a file departed from that.
 *
 * A writer fills in a form and finishes it. A reader fills in the same form from what it has
 * decoded and lays the original beside it: whatever differs becomes residue, which finishing
 * applies for as long as it is true. So a file that is written the usual way leaves none.
 */
#ifndef WOWED_FORMAT_OGMO_OGMO_OBJECT_H
#define WOWED_FORMAT_OGMO_OGMO_OBJECT_H

#include <stdbool.h>

#include "base/error.h"
#include "base/value.h"

/* The parts of residue: keys that wowed does not know, and spellings. */
#define OGMO_CONTENT "ogmo"
#define OGMO_STYLE "ogmo.style"

/* In one object, which bounds the cost of looking them up one by one. */
enum { OGMO_MOST_KEYS = 1024 };

enum presence {
    PRESENCE_REQUIRED, /* a reader could not do without it */
    PRESENCE_WRITTEN,  /* it holds the default, and Ogmo writes it all the same */
    PRESENCE_OMITTED,  /* it holds the default, and Ogmo leaves it out */
};

struct ogmo_member {
    const char *key; /* borrowed */
    struct value value;
    enum presence presence;
};

/* A zeroed form is empty and ready. */
struct ogmo_object {
    struct ogmo_member *entries;
    size_t count;
    bool of_values; /* it is the "values" within an object, and shares that one's residue */
    bool unchecked; /* it holds something that no reader has vouched for */
};

/* Takes `value`. Outside of values, null stands for a list that the caller will stream. */
void ogmo_object_put(struct ogmo_object *members, const char *key, struct value value,
                     enum presence presence);

/* PRESENCE_REQUIRED unless `is_default`. */
enum presence presence_of(bool is_default, bool is_written);

/* Each empties the form. The first returns a map, which the caller clears. */
struct value ogmo_object_finish(struct ogmo_object *members, const struct value *residue);
void ogmo_object_compare(struct ogmo_object *members, const struct value *original,
                         struct value *residue);

/* Fails unless `json` is an object within OGMO_MOST_KEYS. */
bool ogmo_object_check(const struct value *json, struct error *error);

/* The style in a residue; NULL if there is none. */
const struct value *ogmo_style(const struct value *residue);

#endif

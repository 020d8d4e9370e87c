/*
 * One JSON object of a level, as Ogmo would write it, and how a file departed from that.
 *
 * A writer fills in a form and finishes it. A reader fills in the same form from what it has
 * decoded and lays the original beside it: whatever differs becomes residue, which finishing
 * applies for as long as it is true. So a file that is written the usual way leaves none.
 */
#ifndef WOWED_FORMAT_OGMO_FORM_H
#define WOWED_FORMAT_OGMO_FORM_H

#include <stdbool.h>

#include "base/error.h"
#include "base/value.h"

/* The parts of residue: keys that wowed does not know, and spellings. */
#define OGMO_CONTENT "ogmo"
#define OGMO_STYLE "ogmo.style"

/* In one object, which bounds the cost of looking them up one by one. */
enum { FORM_MOST_KEYS = 1024 };

enum presence {
    PRESENCE_NEEDED, /* a reader could not do without it */
    PRESENCE_USUAL,  /* it holds the default, and Ogmo writes it all the same */
    PRESENCE_RARE,   /* it holds the default, and Ogmo leaves it out */
};

struct form_entry {
    const char *key; /* borrowed */
    struct value value;
    enum presence presence;
};

/* A zeroed form is empty and ready. */
struct form {
    struct form_entry *entries;
    size_t count;
    bool of_values; /* it is the "values" within an object, and shares that one's residue */
    bool unchecked; /* it holds something that no reader has vouched for */
};

/* Takes `value`. Outside of values, null stands for a list that the caller will stream. */
void form_put(struct form *form, const char *key, struct value value, enum presence presence);

/* PRESENCE_NEEDED unless `is_default`. */
enum presence form_presence(bool is_default, bool is_usual);

/* Each empties the form. The first returns a map, which the caller clears. */
struct value form_finish(struct form *form, const struct value *residue);
void form_learn(struct form *form, const struct value *original, struct value *residue);

/* Fails unless `json` is an object within FORM_MOST_KEYS. */
bool form_accepts(const struct value *json, struct error *error);

/* The style in a residue; NULL if there is none. */
const struct value *form_style(const struct value *residue);

#endif

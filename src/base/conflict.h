/* The conflicts of a merge, and the choice of a side at each. */
#ifndef WOWED_BASE_CONFLICT_H
#define WOWED_BASE_CONFLICT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/table.h"

enum side { OURS, THEIRS, SIDE_COUNT };

/* The three versions in a merge are numbered by enum side, and the base comes after those. */
enum { BASE = SIDE_COUNT, VERSION_COUNT };

enum { MOST_CONFLICTS_LISTED = 1000 };

extern const char *const side_names[SIDE_COUNT];

/* What a conflict is about. */
struct conflict_site {
    uint64_t id;       /* the same in every merge of the same three levels, whatever is chosen */
    uint32_t more_ids; /* a run of cells has an id for each cell, and they are consecutive */
    bool is_order;     /* of the objects on a layer */
    bool is_on_map;    /* false for a setting, a layer, a tileset or an order */
    struct box boxes[SIDE_COUNT]; /* where it is on the map in each side's level, in pixels */
};

/* The place and the sides are safe to show on a terminal. */
struct conflict {
    struct conflict_site site;
    char *place; /* "enemy at 7,-19: speed" */
    char *sides[SIDE_COUNT];
    char *member; /* its level, in a file of several, if all three versions hold that; else NULL */
};

void conflict_list_free(struct conflict *conflicts, size_t count);

/* Which side a merge takes at each conflict. Zeroed, it keeps ours everywhere. */
struct choices {
    enum side usual;
    struct table exceptions; /* from an id to its side plus one */
};

void choices_set(struct choices *choices, const struct conflict_site *site, enum side side);
enum side choices_get(const struct choices *choices, uint64_t id);

/* Whether choices_set has named that side for the id. */
bool choices_name(const struct choices *choices, uint64_t id, enum side side);
void choices_clear(struct choices *choices);

#endif

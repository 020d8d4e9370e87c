/*
 * Private to format/ldtk: iids, and the numbers that links know entities by. An entity's number is
 * the start of its iid, so it is the same in every version of a level, unless this run of the
 * program has saved it with another.
 */
#ifndef WOWED_FORMAT_LDTK_IDENTITY_H
#define WOWED_FORMAT_LDTK_IDENTITY_H

#include "format/ldtk/project.h"
#include "model/level.h"

/* Pairs of an iid and a number. Zeroed, it is empty and ready. */
struct ldtk_ids {
    struct table numbers;   /* maps the hash of an iid to its number */
    struct table positions; /* maps a number to its index in `iids`, plus one */
    struct texts iids;
};

void ldtk_ids_clear(struct ldtk_ids *ids);

/* 0 and NULL if there is none. */
uint32_t ldtk_ids_number(const struct ldtk_ids *ids, const char *iid);
const char *ldtk_ids_iid(const struct ldtk_ids *ids, int64_t number);

/* Numbers the iid, unless it has a number. */
void ldtk_ids_add(struct ldtk_ids *ids, const char *iid);

/* Numbers the entities of a level's body, in the order of the file, which `iids` then has. */
void ldtk_ids_of_body(const struct value *body, struct ldtk_ids *out);

/* The level that a save replaces. It borrows everything. */
struct ldtk_destination {
    const char *level_iid;
    const struct ldtk_ids *ids;
    const struct value *entities; /* a list, parallel to the `iids` of `ids` */
    bool is_duplicate; /* the project has the original too, so no iid that was read may be kept */
};

/*
 * The iid under which each object is saved, by its position in `keys`; `ids` gets those of the
 * objects that have a number. The caller clears both.
 */
struct texts ldtk_choose_iids(const struct level *level, const struct keys *keys,
                              const struct ldtk_destination *destination, struct ldtk_ids *ids);

/* An iid that depends only on its parent's and on a name, so that saving twice gives the same. */
struct value ldtk_derived_iid(const char *parent, const char *name);

/* Another at every call, in any run of the program. */
struct value ldtk_unique_iid(void);

#endif

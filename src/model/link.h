/*
 * Links: fields that point at an object, at any depth within lists and maps.
 *
 * A link holds its target's file_id, or NO_TARGET. It is an integer that is declared as an
 * "object", or that a schema calls FIELD_LINK. An object gets an id when it is first linked to, and
 * a level never gives one out twice: a link to a deleted object dangles, until undo or paste brings
 * the object back. A format that names objects by text numbers them when it reads them.
 */
#ifndef WOWED_MODEL_LINK_H
#define WOWED_MODEL_LINK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/table.h"
#include "model/level.h"

enum { NO_TARGET = 0 };

/* `field` names the outermost field. Only the owner of the fields may change `*target`. */
typedef void link_visitor(void *context, const char *field, int64_t *target);

/*
 * Each skips the links that have NO_TARGET. `schema` may be NULL. The second visits those of the
 * level, its layers and its groups, but not those of its objects.
 */
void links_visit(const struct schema *schema, const struct value *fields, link_visitor *visit,
                 void *context);
void level_visit_own_links(const struct level *level, link_visitor *visit, void *context);

/* Sets of ids, which the caller clears: those that objects have, and those that links hold. */
struct table level_object_ids(const struct level *level);
struct table level_link_targets(const struct level *level);

/* The object that a link to `id` points at, or NULL. */
const struct object *level_link_target(const struct level *level, int64_t id);

/* Keeps the object's id, and those that it links to, from being given out. */
void level_reserve_ids(struct level *level, const struct object *object);

/* No object or link of the level has had this id, or any of the LIMIT_OBJECTS after it. */
int64_t level_unused_id(const struct level *level);

/* New ids for old ones. Zeroed, it is empty and ready. */
struct id_map {
    struct table index; /* maps an old id to an index into `ids`, plus one */
    int64_t *ids;
    size_t count;
    bool clears_others; /* a link to an id that the map lacks loses its target */
};

void id_map_set(struct id_map *map, int64_t old, int64_t new);
void id_map_clear(struct id_map *map);

/* Each changes links, and the ids of objects, as the map says. */
void object_relink(struct object *object, struct id_map *map);
void level_relink(struct level *level, struct id_map *map);

/* Takes the id from each object of `level` that no link in `linking` points at. */
void links_drop_unused_ids(struct level *level, const struct level *linking);

/* For a clip whose objects were copied from `level`, ids and all: keeps the ids that links need. */
void links_finish_copy(struct level *clip, const struct level *level);

/*
 * How to relink copies of the clip's objects for `level`. Links within the clip follow the copies.
 * An object that was cut from this level gets its id back. Links out of the clip hold only in the
 * level that it came from.
 */
struct id_map links_plan_paste(const struct level *clip, const struct level *level);

/* For a clip that is to become a file of its own. */
void links_clear_dangling(struct level *clip);

#endif

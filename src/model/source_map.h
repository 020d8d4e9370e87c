/* New sources for tiles that go to a level which numbers the same tilesets differently. */
#ifndef WOWED_MODEL_SOURCE_MAP_H
#define WOWED_MODEL_SOURCE_MAP_H

#include "base/table.h"
#include "model/object.h"

/* A zeroed map changes no source. */
struct source_map {
    struct table index; /* maps an old source to an index into `sources`, plus one */
    int32_t *sources;
    size_t count;
};

void source_map_clear(struct source_map *map);
void source_map_set(struct source_map *map, int32_t old, int32_t new);

/* `source` itself unless it has been set. */
int32_t source_map_get(const struct source_map *map, int32_t source);

/* Changes each of the object's fields that names a tile. */
void source_map_apply(const struct source_map *map, struct object *object);

/* Whether one of the object's fields is a tile by its type or, having none, by being named so. */
bool field_names_tile(const struct object *object, const struct member *field, struct tile *out);

#endif

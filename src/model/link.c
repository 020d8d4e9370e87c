#include "model/link.h"

#include "base/declared_type.h"
#include "base/memory.h"
#include "base/text.h"

static void visit_value(const char *field, struct value *value, link_visitor *visit, void *context)
{
    if (value->type == VALUE_INT && value->integer != NO_TARGET &&
        text_equal(value_declared_type(value).name, LINK_TYPE)) {
        visit(context, field, &value->integer);
    }
    for (size_t i = 0; value_child(value, i); i++) {
        visit_value(field, value_child(value, i), visit, context);
    }
}

void links_visit(const struct schema *schema, const struct value *fields, link_visitor *visit,
                 void *context)
{
    if (fields->count == 0) {
        return;
    }
    for (size_t i = 0; i < fields->count; i++) {
        visit_value(fields->members[i].key, &fields->members[i].value, visit, context);
    }
    for (size_t i = 0; schema && i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        if ((field->type != FIELD_LINK && !field->lists_links) || !map_get(fields, field->name)) {
            continue;
        }
        struct value *value = &fields->members[map_position(fields, field->name)].value;
        const bool is_list = field->lists_links && value->type == VALUE_LIST;
        for (size_t at = 0; at < (is_list ? value->count : 1); at++) {
            struct value *link = is_list ? &value->items[at] : value;
            if (link->type == VALUE_INT && link->declared == 0 && link->integer != NO_TARGET) {
                visit(context, field->name, &link->integer);
            }
        }
    }
}

void level_visit_own_links(const struct level *level, link_visitor *visit, void *context)
{
    links_visit(&level->game->schema, &level->fields, visit, context);
    for (size_t i = 0; i < level->layer_count; i++) {
        links_visit(NULL, &level->layers[i]->fields, visit, context);
    }
    for (size_t i = 0; i < level->groups.count; i++) {
        links_visit(NULL, &level->groups.items[i]->fields, visit, context);
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const struct tileset *tileset = &level->tilesets.items[i];
        for (size_t part = 0; part < tileset->residue.count; part++) {
            visit_value(tileset->name ? tileset->name : "tileset",
                        &tileset->residue.members[part].value, visit, context);
        }
    }
}

struct table level_object_ids(const struct level *level)
{
    struct table ids = {0};
    for (size_t i = 0; i < level->objects.count; i++) {
        const int64_t id = level_object_at(level, i)->file_id;
        if (id != NO_FILE_ID) {
            table_set(&ids, (uint64_t)id, 1);
        }
    }
    return ids;
}

static void collect_target(void *targets, const char *field, int64_t *target)
{
    (void)field;
    table_set(targets, (uint64_t)*target, 1);
}

struct table level_link_targets(const struct level *level)
{
    struct table targets = {0};
    level_visit_own_links(level, collect_target, &targets);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        links_visit(&object->kind->schema, &object->fields, collect_target, &targets);
    }
    return targets;
}

/* Ids past 32 bits are left out: Tiled has none, and counting on from one could overflow. */
static void raise_highest(void *context, const char *field, int64_t *id)
{
    int64_t *highest = context;
    (void)field;
    if (*id > *highest && *id <= INT32_MAX) {
        *highest = *id;
    }
}

void level_reserve_ids(struct level *level, const struct object *object)
{
    int64_t id = object->file_id;
    raise_highest(&level->highest_id, NULL, &id);
    links_visit(&object->kind->schema, &object->fields, raise_highest, &level->highest_id);
}

int64_t level_unused_id(const struct level *level)
{
    int64_t highest = level->highest_id;
    level_visit_own_links(level, raise_highest, &highest);
    return highest + 1;
}

void id_map_set(struct id_map *map, int64_t old, int64_t new)
{
    *ARRAY_PUSH(map->ids, map->count) = new;
    table_set(&map->index, (uint64_t)old, (uint32_t)map->count);
}

void id_map_clear(struct id_map *map)
{
    table_clear(&map->index);
    free(map->ids);
    *map = (struct id_map){0};
}

static int64_t id_map_get(const struct id_map *map, int64_t old, int64_t fallback)
{
    const uint32_t number = table_get(&map->index, (uint64_t)old);
    return number > 0 && number <= map->count ? map->ids[number - 1] : fallback;
}

static void relink(void *context, const char *field, int64_t *target)
{
    const struct id_map *map = context;
    (void)field;
    *target = id_map_get(map, *target, map->clears_others ? NO_TARGET : *target);
}

void object_relink(struct object *object, struct id_map *map)
{
    if (object->file_id != NO_FILE_ID) {
        object->file_id = id_map_get(map, object->file_id, object->file_id);
    }
    links_visit(&object->kind->schema, &object->fields, relink, map);
}

void level_relink(struct level *level, struct id_map *map)
{
    level_visit_own_links(level, relink, map);
    for (size_t i = 0; i < level->objects.count; i++) {
        object_relink(arena_item_at(&level->objects, i), map);
    }
}

void links_drop_unused_ids(struct level *level, const struct level *linking)
{
    struct table targets = level_link_targets(linking);
    for (size_t i = 0; i < level->objects.count; i++) {
        struct object *object = arena_item_at(&level->objects, i);
        if (!table_get(&targets, (uint64_t)object->file_id)) {
            object->file_id = NO_FILE_ID;
        }
    }
    table_clear(&targets);
}

void links_finish_copy(struct level *clip, const struct level *level)
{
    clip->id_space = level->id_space;
    /* Finding the links means a pass over the whole level, which a copy of tiles is spared. */
    if (clip->objects.count > 0) {
        links_drop_unused_ids(clip, level);
    }
}

struct id_map links_plan_paste(const struct level *clip, const struct level *level)
{
    const bool same_level = clip->id_space == level->id_space;
    struct id_map map = {.clears_others = !same_level};
    struct table targets = level_link_targets(clip);
    struct table taken = {0};
    int64_t unused = level_unused_id(level);
    for (size_t i = 0; i < clip->objects.count; i++) {
        const int64_t id = level_object_at(clip, i)->file_id;
        if (id == NO_FILE_ID) {
            continue;
        }
        if (same_level && map.count == 0) {
            taken = level_object_ids(level);
        }
        if (same_level && !table_get(&taken, (uint64_t)id)) {
            id_map_set(&map, id, id);
        } else {
            id_map_set(&map, id, table_get(&targets, (uint64_t)id) ? unused++ : NO_FILE_ID);
        }
    }
    table_clear(&targets);
    table_clear(&taken);
    return map;
}

void links_clear_dangling(struct level *clip)
{
    struct id_map map = {.clears_others = true};
    for (size_t i = 0; i < clip->objects.count; i++) {
        const int64_t id = level_object_at(clip, i)->file_id;
        id_map_set(&map, id, id);
    }
    level_relink(clip, &map);
    id_map_clear(&map);
}

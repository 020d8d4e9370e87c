/* The objects of model/level.h: storing, ordering and finding them. */
#include "base/limits.h"
#include "base/memory.h"
#include "model/level.h"
#include "model/link.h"
#include "model/object_index.h"
#include "model/object_outline.h"

/* A polygon's position may lie outside it, and a search finds it there too. */
static struct box indexed_box(const struct object *object)
{
    const struct box bounds = object_bounds(object);
    return object->shape ? box_union(bounds, box_at(object->position)) : bounds;
}

/* Later objects rank higher, and all others rank above areas, which would otherwise cover them. */
static void add_to_spatial(struct object_index *index, uint32_t slot, const struct object *object)
{
    const uint64_t above_areas = object_is_area(object) ? 0 : UINT64_C(1) << 63;
    spatial_insert_ranked(&index->spatial, slot, indexed_box(object), above_areas | object->order);
}

static void build_spatial(const struct level *level)
{
    for (size_t i = 0; !level->index->built && i < level->objects.count; i++) {
        add_to_spatial(level->index, arena_key_at(&level->objects, i).slot,
                       level_object_at(level, i));
    }
    level->index->built = true;
}

static struct key key_in_slot(const struct level *level, uint32_t slot)
{
    return (struct key){slot, level->objects.slots[slot].generation};
}

static void add_to_tables(struct object_index *index, uint32_t slot, const struct object *object)
{
    const uintptr_t kind = (uintptr_t)object->kind;
    table_set(&index->kind_counts, kind, MAX(table_get(&index->kind_counts, kind), 1) + 1);
    table_set(&index->slots_by_id, (uint64_t)object->file_id, slot + 1);
}

static void build_tables(const struct level *level)
{
    for (size_t i = 0; !level->index->tables_built && i < level->objects.count; i++) {
        add_to_tables(level->index, arena_key_at(&level->objects, i).slot,
                      level_object_at(level, i));
    }
    level->index->tables_built = true;
}

size_t level_count_kind(const struct level *level, const struct kind *kind)
{
    build_tables(level);
    return MAX(table_get(&level->index->kind_counts, (uintptr_t)kind), 1) - 1;
}

const struct object *level_link_target(const struct level *level, int64_t id)
{
    build_tables(level);
    const uint32_t number = table_get(&level->index->slots_by_id, (uint64_t)id);
    if (number == 0) {
        return NULL;
    }
    const struct object *object = level_object(level, key_in_slot(level, number - 1));
    /* That object may have gone, and a faulty file may have given its id to another as well. */
    for (size_t i = 0; (!object || object->file_id != id) && i < level->objects.count; i++) {
        object = level_object_at(level, i);
    }
    return object && object->file_id == id ? object : NULL;
}

bool level_add_object(struct level *level, struct object object, struct key *key,
                      struct error *error)
{
    if (level->objects.count >= LIMIT_OBJECTS) {
        object_clear(&object);
        return error_set(error, "more than the limit of %zu objects", LIMIT_OBJECTS);
    }
    const struct key issued = arena_issue(&level->objects);
    object.order = ++level->last_order;
    level_restore_object(level, issued, object);
    if (key) {
        *key = issued;
    }
    return true;
}

void level_restore_object(struct level *level, struct key key, struct object object)
{
    arena_put(&level->objects, key, &object);
    level_reserve_ids(level, &object);
    level->layers[level_layer_position(level, object.layer)]->object_count++;
    level->index->tour.current = false;
    if (level->index->built) {
        add_to_spatial(level->index, key.slot, &object);
    }
    if (level->index->tables_built) {
        add_to_tables(level->index, key.slot, &object);
    }
}

bool level_remove_object(struct level *level, struct key key, struct object *out)
{
    if (!arena_remove(&level->objects, key, out)) {
        return false;
    }
    level->layers[level_layer_position(level, out->layer)]->object_count--;
    level->index->tour.current = false;
    if (level->index->built) {
        spatial_remove(&level->index->spatial, key.slot);
    }
    if (level->index->tables_built) {
        struct table *counts = &level->index->kind_counts;
        table_set(counts, (uintptr_t)out->kind, table_get(counts, (uintptr_t)out->kind) - 1);
    }
    return true;
}

const struct object *level_object(const struct level *level, struct key key)
{
    return arena_get(&level->objects, key);
}

struct ranked_key {
    uint64_t order;
    struct key key;
};

static int compare_ranks(const void *left, const void *right)
{
    const struct ranked_key *a = left;
    const struct ranked_key *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

void level_sort_keys(const struct level *level, struct keys *keys)
{
    struct ranked_key *ranked = memory_new(keys->count, sizeof *ranked);
    bool sorted = true;
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(level, keys->items[i]);
        ranked[i] = (struct ranked_key){object ? object->order : 0, keys->items[i]};
        sorted = sorted && (i == 0 || ranked[i - 1].order <= ranked[i].order);
    }
    if (!sorted) {
        qsort(ranked, keys->count, sizeof *ranked, compare_ranks);
        for (size_t i = 0; i < keys->count; i++) {
            keys->items[i] = ranked[i].key;
        }
    }
    free(ranked);
}

void level_objects(const struct level *level, const struct kind *kind, struct keys *out)
{
    for (size_t i = 0; i < level->objects.count; i++) {
        if (!kind || level_object_at(level, i)->kind == kind) {
            keys_add(out, arena_key_at(&level->objects, i));
        }
    }
    level_sort_keys(level, out);
}

struct search {
    const struct level *level;
    struct box box;
    object_visitor *visit;
    void *context;
};

static bool visit_if_touching(void *context, uint32_t slot)
{
    const struct search *search = context;
    const struct key key = key_in_slot(search->level, slot);
    const struct object *object = level_object(search->level, key);
    const struct box box = indexed_box(object);
    const bool touching = box.left <= search->box.right && box.right >= search->box.left &&
                          box.top <= search->box.bottom && box.bottom >= search->box.top;
    return !touching || search->visit(search->context, key, object);
}

void level_visit_objects(const struct level *level, struct box box, object_visitor *visit,
                         void *context)
{
    build_spatial(level);
    struct search search = {level, box, visit, context};
    spatial_visit(&level->index->spatial, box, visit_if_touching, &search);
}

static bool accepts_slot(void *context, uint32_t slot)
{
    const struct search *search = context;
    const struct key key = key_in_slot(search->level, slot);
    const struct object *object = level_object(search->level, key);
    return object_overlaps(object, search->box) && search->visit(search->context, key, object);
}

struct key level_top_object(const struct level *level, struct box box, object_visitor *accepts,
                            void *context)
{
    build_spatial(level);
    struct search search = {level, box, accepts, context};
    const uint32_t number =
        spatial_find_highest(&level->index->spatial, box, accepts_slot, &search);
    return number > 0 ? key_in_slot(level, number - 1) : (struct key){0};
}

static bool collect_key(void *keys, struct key key, const struct object *object)
{
    (void)object;
    keys_add(keys, key);
    return true;
}

void level_objects_touching(const struct level *level, struct box box, struct keys *out)
{
    level_visit_objects(level, box, collect_key, out);
    level_sort_keys(level, out);
}

struct key level_find_role(const struct level *level, enum role role)
{
    struct ranked_key first = {.order = UINT64_MAX};
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (object->kind->role == role && object->order < first.order) {
            first = (struct ranked_key){object->order, arena_key_at(&level->objects, i)};
        }
    }
    return first.key;
}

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
    if (level->index->built) {
        spatial_insert(&level->index->spatial, key.slot, indexed_box(&object));
    }
}

bool level_remove_object(struct level *level, struct key key, struct object *out)
{
    if (!arena_remove(&level->objects, key, out)) {
        return false;
    }
    level->layers[level_layer_position(level, out->layer)]->object_count--;
    if (level->index->built) {
        spatial_remove(&level->index->spatial, key.slot);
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
    const struct key key = {slot, search->level->objects.slots[slot].generation};
    const struct object *object = level_object(search->level, key);
    const struct box box = indexed_box(object);
    const bool touching = box.left <= search->box.right && box.right >= search->box.left &&
                          box.top <= search->box.bottom && box.bottom >= search->box.top;
    return !touching || search->visit(search->context, key, object);
}

void level_visit_objects(const struct level *level, struct box box, object_visitor *visit,
                         void *context)
{
    if (!level->index->built) {
        level->index->built = true;
        for (size_t i = 0; i < level->objects.count; i++) {
            spatial_insert(&level->index->spatial, arena_key_at(&level->objects, i).slot,
                           indexed_box(level_object_at(level, i)));
        }
    }
    struct search search = {level, box, visit, context};
    spatial_visit(&level->index->spatial, box, visit_if_touching, &search);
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

/* Patching a .level: its objects. */
#include "format/level/game_reference.h"
#include "format/level/source_patcher.h"

/*
 * The keys to rewrite even where both writers give the same text. The source may spell them another
 * way, such as pixels for cells, whose meaning the edit has changed.
 */
static const char *stale_keys(const struct source_patcher *patcher, const struct object *old,
                              const struct object *new)
{
    const struct layer *from = level_layer(patcher->old.level, old->layer);
    const struct layer *to = level_layer(patcher->new->level, new->layer);
    const bool same_place =
        place_identical(old->position, new->position) && place_identical(old->size, new->size) &&
        units_equal(old->position_units, new->position_units) &&
        units_equal(old->size_units, new->size_units) &&
        place_identical(old->anchor, new->anchor) && place_identical(from->offset, to->offset) &&
        from->cell_width == to->cell_width && from->cell_height == to->cell_height;
    const bool same_layer =
        text_equal(from->name, to->name) && object_layer_number(patcher->old.level, from) ==
                                                object_layer_number(patcher->new->level, to);
    if (!same_layer) {
        return same_place ? LAYER_CHOICE_KEYS : LAYER_CHOICE_KEYS " " PLACE_KEYS;
    }
    return same_place ? "" : PLACE_KEYS;
}

static void write_old_and_new_keys(struct source_patcher *patcher, const struct object *old,
                                   const struct object *new)
{
    patcher_begin(patcher, IN_CHILD);
    writing_object_keys(&patcher->old, old, false, NULL);
    writing_object_keys(patcher->new, new, false, &old->fields);
}

static void insert_object(struct source_patcher *patcher, const struct object *object,
                          uint32_t before)
{
    patcher_begin(patcher, IN_LEVEL);
    writing_object(patcher->new, object);
    patcher_insert(patcher, before);
}

/* Updates the object's node from `old` to `new`, or removes the node if `new` is NULL. */
static bool patch_object(struct source_patcher *patcher, const struct data_entry *node,
                         const struct object *old, const struct object *new)
{
    if (!new || new->kind != old->kind) {
        data_patch_remove(patcher->patch, node, new != NULL);
        if (new) {
            insert_object(patcher, new, node->line);
        }
        return true;
    }
    const struct kind kind = kind_as_defined(patcher->new->level->game, new->kind);
    write_old_and_new_keys(patcher, old, new);
    return patch_entries(
        patcher, node,
        (struct node_keys){OBJECT_KEYS, &kind.schema, stale_keys(patcher, old, new)});
}

/*
 * Returns whether the object is the spawn that the source implies, and a reader would imply it
 * again.
 */
static bool stays_implied(struct source_patcher *patcher, const struct object *object)
{
    const struct level *level = patcher->new->level;
    if (object->order > patcher->old.level->objects.count) {
        return false;
    }
    size_t spawns = 0;
    for (size_t i = 0; i < level->objects.count; i++) {
        spawns += level_object_at(level, i)->kind->role == ROLE_SPAWN;
    }
    const struct object *old = level_object_at(patcher->old.level, object->order - 1);
    write_old_and_new_keys(patcher, old, object);
    return spawns == 1 && old->kind == object->kind && patcher_writers_agree(patcher) &&
           place_identical(old->position, object->position);
}

bool patch_objects(struct source_patcher *patcher)
{
    const struct data_entry *top = patcher->source.node;
    const struct level *level = patcher->new->level;
    struct keys keys = {0};
    size_t next = 0;
    size_t order = 0;
    uint32_t end = top->line + 1; /* new objects go before any residue at the bottom */
    bool ok = true;
    level_objects(level, NULL, &keys);
    for (const struct data_entry *node = data_first(top); ok && node; node = data_next(top, node)) {
        if (!data_after_prefix(node, RESIDUE_PREFIX)) {
            end = node->end_line + 1;
        }
        if (!reading_is_object(node)) {
            continue;
        }
        const struct object *old = level_object_at(patcher->old.level, order++);
        const struct object *new = NULL;
        if (next < keys.count && level_object(level, keys.items[next])->order <= order) {
            new = level_object(level, keys.items[next++]);
        }
        ok = patch_object(patcher, node, old, new) &&
             format_progress(patcher->new->options, next, keys.count, patcher->new->error);
    }
    for (; ok && next < keys.count; next++) {
        const struct object *object = level_object(level, keys.items[next]);
        if (!stays_implied(patcher, object)) {
            insert_object(patcher, object, end);
        }
        ok = format_progress(patcher->new->options, next, keys.count, patcher->new->error);
    }
    keys_clear(&keys);
    return ok;
}

#include "editor/revert.h"

#include "base/memory.h"

static bool fail_not_revertible(struct error *error)
{
    return error_set(error, "only tiles, objects and fields are reverted; 'history' goes back to "
                            "before any edit");
}

static bool revert_tiles(struct document *document, const struct diff *diff,
                         const struct change *change, struct error *error)
{
    const struct layer *old = change->old;
    const struct layer *new = change->new;
    const struct area area = diff->areas[change->area].area;
    if (!new) {
        return fail_not_revertible(error);
    }
    const size_t width = (size_t)area_width(area);
    tile_id *ids = memory_new(width, sizeof *ids);
    bool ok = document_may_edit(document, new, error);
    for (int32_t y = area.top; ok && y <= area.bottom; y++) {
        for (size_t i = 0; old && i < width; i++) {
            const tile_id id = grid_get(&old->grid, (struct cell){area.left + (int32_t)i, y});
            ids[i] = id == TILE_EMPTY ? TILE_EMPTY
                                      : history_adopt_tile(document->history, diff->old,
                                                           level_tile(diff->old, id));
        }
        ok = history_set_row(document->history, new->id, (struct cell){area.left, y}, width, ids,
                             error);
    }
    free(ids);
    return ok;
}

/* Returns the key of an object, which must be in the level. */
static struct key key_of(const struct level *level, const struct object *object)
{
    size_t position = 0;
    while (level_object_at(level, position) != object) {
        position++;
    }
    return arena_key_at(&level->objects, position);
}

/* The layer of the open level that a saved object belongs on; NULL if it has been removed. */
static const struct layer *layer_now(const struct diff *diff, const struct object *saved)
{
    const size_t position = level_layer_position(diff->old, saved->layer);
    for (size_t i = 0; i < diff->new->layer_count; i++) {
        if (diff->old_layers[i] == position) {
            return diff->new->layers[i];
        }
    }
    return NULL;
}

static bool is_earlier_peer(const struct object *other, const struct object *object)
{
    return other->kind == object->kind && other->layer == object->layer &&
           other->order < object->order;
}

/* How many saved objects of its kind and layer come before a saved one, and still exist. */
static size_t count_earlier_peers(const struct diff *diff, const struct object *saved)
{
    size_t count = 0;
    for (size_t i = 0; i < diff->old->objects.count; i++) {
        count += is_earlier_peer(level_object_at(diff->old, i), saved);
    }
    for (size_t i = 0; i < diff->count; i++) {
        const struct change *change = &diff->changes[i];
        count -=
            change->subject == SUBJECT_OBJECT && !change->new &&is_earlier_peer(change->old, saved);
    }
    return count;
}

/*
 * The first order that no object has, after `peers` objects of the same kind and layer as
 * `object`. There a deleted object is back in its place in the file, since it left a free order.
 */
static uint64_t free_order_after(const struct level *level, const struct object *object,
                                 size_t peers)
{
    struct keys keys = {0};
    uint64_t order = 1;
    level_objects(level, NULL, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *other = level_object(level, keys.items[i]);
        if (peers == 0 && other->order > order) {
            break;
        }
        peers -= peers > 0 && other->kind == object->kind && other->layer == object->layer;
        order = other->order + 1;
    }
    keys_clear(&keys);
    return order;
}

/* Takes `object`, the copy of `saved` for the open level. */
static bool restore_object(struct document *document, const struct diff *diff,
                           const struct object *saved, struct object object, struct error *error)
{
    if (!check_room_for_kind(document->level, object.kind, error)) {
        object_clear(&object);
        return false;
    }
    const uint64_t order =
        free_order_after(document->level, &object, count_earlier_peers(diff, saved));
    struct key key;
    if (!history_add_object(document->history, object, &key, error)) {
        return false;
    }
    history_reorder_object(document->history, key, order);
    return true;
}

static bool revert_object(struct document *document, const struct diff *diff,
                          const struct change *change, struct error *error)
{
    const struct level *level = document->level;
    const struct object *old = change->old;
    const struct object *new = change->new;
    if (new && !document_may_edit(document, level_layer(level, new->layer), error)) {
        return false;
    }
    if (!old) {
        history_remove_object(document->history, key_of(level, new));
        return true;
    }
    const struct layer *layer = layer_now(diff, old);
    if (!layer) {
        return error_set(error, "the layer of that %s has been removed", old->kind->name);
    }
    const struct kind *kind =
        history_adopt_kind(document->history, old->kind->name, old->kind->is_zone, error);
    if (!kind || !document_may_edit(document, layer, error)) {
        return false;
    }
    struct object object = object_copy(old);
    object.kind = kind;
    object.layer = layer->id;
    if (!new) {
        return restore_object(document, diff, old, object, error);
    }
    history_replace_object(document->history, key_of(level, new), object);
    return true;
}

struct setting_search {
    size_t wanted; /* counted as change_write lists the level's settings */
    size_t seen;
    char *field; /* stays NULL if that setting is no field */
};

static void find_setting(void *context, const struct property *property,
                         const struct property_value *old, const struct property_value *new)
{
    struct setting_search *search = context;
    (void)old;
    (void)new;
    if (property->class != PROPERTY_DERIVED && search->seen++ == search->wanted &&
        property->class == PROPERTY_FIELD) {
        search->field = text_copy(property->name);
    }
}

static bool revert_setting(struct document *document, const struct diff *diff, size_t part,
                           struct error *error)
{
    struct setting_search search = {.wanted = part};
    properties_compare((struct subject){SUBJECT_LEVEL, diff->old},
                       (struct subject){SUBJECT_LEVEL, diff->new}, find_setting, &search);
    if (!search.field) {
        return fail_not_revertible(error);
    }
    const struct value *saved = map_get(&diff->old->fields, search.field);
    if (saved) {
        history_set_field(document->history, search.field, value_copy(saved));
    } else {
        history_remove_field(document->history, search.field);
    }
    free(search.field);
    return true;
}

bool revert_change(struct document *document, const struct unsaved *unsaved,
                   const struct unsaved_change *line, struct error *error)
{
    const struct change *change = line->change;
    if (change->type == CHANGE_TILES) {
        return revert_tiles(document, &unsaved->diff, change, error);
    }
    if (change->type == CHANGE_SUBJECT && change->subject == SUBJECT_OBJECT) {
        return revert_object(document, &unsaved->diff, change, error);
    }
    if (change->type == CHANGE_SUBJECT && change->subject == SUBJECT_LEVEL) {
        return revert_setting(document, &unsaved->diff, line->part, error);
    }
    return fail_not_revertible(error);
}

#include "change/arrange_layers.h"

#include "base/memory.h"
#include "base/text.h"
#include "change/region.h"
#include "model/link.h"
#include "model/residue.h"

/* Returns the outermost group that holds no layer but this one, or else the layer itself. */
static const struct layer *outermost_sole_holder(const struct level *level,
                                                 const struct layer *layer)
{
    const struct layer *holder = layer;
    for (const struct layer *group; (group = groups_parent(&level->groups, holder));
         holder = group) {
        for (size_t i = 0; i < level->layer_count; i++) {
            if (level->layers[i] != layer && groups_hold(&level->groups, group, level->layers[i])) {
                return holder;
            }
        }
    }
    return holder;
}

/* The innermost group that holds two of these three: the layer and those next to it. Or NULL. */
static const struct layer *group_for_place(const struct level *level, size_t position)
{
    const struct layer *own = level->layers[position];
    const struct layer *below = position > 0 ? level->layers[position - 1] : NULL;
    const struct layer *above =
        position + 1 < level->layer_count ? level->layers[position + 1] : NULL;
    for (size_t i = level->groups.count; i > 0; i--) {
        const struct layer *group = level->groups.items[i - 1];
        const int held = groups_hold(&level->groups, group, own) +
                         groups_hold(&level->groups, group, below) +
                         groups_hold(&level->groups, group, above);
        if (held >= 2) {
            return group;
        }
    }
    return NULL;
}

bool arrange_move_layer(struct history *history, uint32_t layer, size_t position,
                        struct error *error)
{
    const struct level *level = history_level(history);
    history_move_layer(history, layer, position);
    const struct layer *moved = level_layer(level, layer);
    const struct layer *holder = outermost_sole_holder(level, moved);
    const struct layer *group = group_for_place(level, level_layer_position(level, layer));
    if (group == groups_parent(&level->groups, holder)) {
        return true;
    }
    if (holder != moved) {
        return error_set(error, "%s is all of the group %s, which cannot move to another group",
                         moved->name, holder->name);
    }
    struct layer settings = *moved;
    settings.group = group ? group->id : NO_GROUP;
    settings.hidden = moved->hidden || (group && group->hidden);
    settings.hidden_itself = group && group->hidden && groups_own_hidden(&level->groups, moved);
    history_set_layer(history, &settings);
    return true;
}

struct cell_copying {
    struct history *history;
    uint32_t layer;
    struct error *error;
    bool ok;
};

static bool copy_cell(void *context, struct cell cell, tile_id id)
{
    struct cell_copying *copying = context;
    copying->ok = history_set_cell(copying->history, copying->layer, cell, id, copying->error);
    return copying->ok;
}

/* Chooses new ids for those objects on the layer that some link points at. */
static struct id_map plan_new_ids(const struct level *level, uint32_t layer,
                                  const struct keys *keys)
{
    struct table targets = level_link_targets(level);
    struct id_map ids = {0};
    int64_t unused = level_unused_id(level);
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(level, keys->items[i]);
        if (object->layer == layer && table_get(&targets, (uint64_t)object->file_id)) {
            id_map_set(&ids, object->file_id, unused++);
        }
    }
    table_clear(&targets);
    return ids;
}

static bool copy_objects(struct history *history, uint32_t from, uint32_t to, struct error *error)
{
    const struct level *level = history_level(history);
    struct keys keys = {0};
    level_objects(level, NULL, &keys);
    struct id_map ids = plan_new_ids(level, from, &keys);
    bool ok = true;
    for (size_t i = 0; ok && i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        if (object->layer != from) {
            continue;
        }
        ok = check_room_for_kind(level, object->kind, error);
        if (ok) {
            struct object copy = object_copy(object);
            const bool is_target = table_get(&ids.index, (uint64_t)object->file_id) > 0;
            copy.layer = to;
            copy.file_id = is_target ? object->file_id : NO_FILE_ID;
            object_relink(&copy, &ids);
            ok = history_add_object(history, copy, NULL, error);
        }
    }
    id_map_clear(&ids);
    keys_clear(&keys);
    return ok;
}

/* Style holds the id by which a file knows a layer, and a copy must get its own. */
static void drop_style(struct value *residue)
{
    for (size_t i = residue->count; i > 0; i--) {
        if (residue_is_style(residue->members[i - 1].key)) {
            map_remove(residue, residue->members[i - 1].key);
        }
    }
}

bool arrange_duplicate_layer(struct history *history, uint32_t layer, const char *name,
                             uint32_t *id, struct error *error)
{
    const struct level *level = history_level(history);
    const struct layer *original = level_layer(level, layer);
    struct layer *model = layer_new_like(original);
    text_replace(&model->name, name);
    drop_style(&model->residue);
    const bool added =
        history_add_layer(history, level_layer_position(level, layer) + 1, model, id, error);
    layer_free(model);
    if (!added) {
        return false;
    }
    struct cell_copying copying = {history, *id, error, true};
    grid_visit(&original->grid, BY_ROWS, copy_cell, &copying);
    return copying.ok && copy_objects(history, layer, *id, error);
}

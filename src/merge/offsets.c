#include "merge/offsets.h"

#include "base/memory.h"
#include "base/number.h"
#include "diff/match.h"
#include "model/digest.h"

/* A group or an object layer in one version of the level. */
struct holder {
    struct history *history;
    const struct layer *layer; /* NULL if that version lacks it */
};

/* Without this, sums of the same offsets in another order would differ in their last digits. */
static struct point tidied(struct point point)
{
    return (struct point){number_tidy(point.x), number_tidy(point.y)};
}

static void move_layer(struct holder holder, struct point by)
{
    const struct level *level = history_level(holder.history);
    struct keys keys = {0};
    if (holder.layer->object_count > 0) {
        level_objects(level, NULL, &keys);
    }
    for (size_t i = 0; i < keys.count; i++) {
        if (level_object(level, keys.items[i])->layer == holder.layer->id) {
            struct object object = object_copy(level_object(level, keys.items[i]));
            object_shift(&object, by);
            object.position = tidied(object.position);
            history_replace_object(holder.history, keys.items[i], object);
        }
    }
    keys_clear(&keys);
    history_set_offset(holder.history, holder.layer->id,
                       tidied(point_sum(holder.layer->offset, by)));
}

static void move_group(struct holder holder, struct point by)
{
    struct level *level = history_edit_settings(holder.history);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (groups_hold(&level->groups, holder.layer, layer)) {
            move_layer((struct holder){holder.history, layer}, by);
        }
    }
    for (size_t i = 0; i < level->groups.count; i++) {
        struct layer *group = level->groups.items[i];
        if (groups_hold(&level->groups, holder.layer, group)) {
            group->offset = tidied(point_sum(group->offset, by));
        }
    }
}

static uint64_t place_key(const struct object *object)
{
    return digest_point(digest_number(0, (uint64_t)object->file_id), object->position);
}

/* In some formats, positions do not count from the layer's offset. */
static bool left_objects_behind(struct holder base, struct holder mover)
{
    struct table places = {0};
    const struct level *old = history_level(base.history);
    for (size_t i = 0; i < old->objects.count; i++) {
        const struct object *object = level_object_at(old, i);
        if (object->layer == base.layer->id) {
            table_set(&places, place_key(object), 1);
        }
    }
    bool stayed = false;
    const struct level *new = history_level(mover.history);
    for (size_t i = 0; i < new->objects.count; i++) {
        const struct object *object = level_object_at(new, i);
        stayed |= object->layer == mover.layer->id && table_get(&places, place_key(object));
    }
    table_clear(&places);
    return stayed;
}

static void align(struct holder base, struct holder ours, struct holder theirs, bool is_group)
{
    if (!ours.layer || !theirs.layer) {
        return;
    }
    const struct point start = tidied(base.layer->offset);
    const bool we_moved = !point_equal(start, tidied(ours.layer->offset));
    const bool they_moved = !point_equal(start, tidied(theirs.layer->offset));
    const struct holder mover = we_moved ? ours : theirs;
    if (we_moved == they_moved || (!is_group && left_objects_behind(base, mover))) {
        return;
    }
    const struct point by = point_difference(mover.layer->offset, start);
    void (*move)(struct holder, struct point) = is_group ? move_group : move_layer;
    move(base, by);
    move(we_moved ? theirs : ours, by);
    move(mover, (struct point){0}); /* so that its numbers are tidied alike */
}

static struct holder find_group(struct history *history, uint32_t id)
{
    const struct groups *groups = &history_level(history)->groups;
    const size_t position = groups_position(groups, id);
    return (struct holder){history, position < groups->count ? groups->items[position] : NULL};
}

/* `matches` is what match_layers gave for that version. */
static struct holder find_layer(struct history *history, const uint32_t *matches, size_t in_base)
{
    const struct level *level = history_level(history);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (matches[i] == in_base) {
            return (struct holder){history, level->layers[i]};
        }
    }
    return (struct holder){history};
}

/* Parents go first, so that what is left of a child's move is its own. */
void offsets_align(struct history *base, struct history *ours, struct history *theirs)
{
    const struct level *level = history_level(base);
    for (size_t i = 0; i < level->groups.count; i++) {
        const struct layer *group = level->groups.items[i];
        align((struct holder){base, group}, find_group(ours, group->id),
              find_group(theirs, group->id), true);
    }
    uint32_t *our_matches = match_layers(level, history_level(ours));
    uint32_t *their_matches = match_layers(level, history_level(theirs));
    for (size_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i]->type == LAYER_OBJECTS) {
            align((struct holder){base, level->layers[i]}, find_layer(ours, our_matches, i),
                  find_layer(theirs, their_matches, i), false);
        }
    }
    free(our_matches);
    free(their_matches);
}

/* Changes as JSON objects. Their keys are a promise to other programs. */
#include "diff/describe.h"
#include "diff/diff.h"
#include "format/released_form.h"
#include "format/stored.h"
#include "model/placeholder_game.h"

static void add_text(struct value *json, const char *key, const char *text)
{
    map_add(json, key, value_text(text ? text : ""));
}

static void add_edit(struct value *edits, struct value name, struct value old, struct value new)
{
    struct value *edit = list_add(edits, value_map());
    map_add(edit, "name", name);
    map_add(edit, "old", old);
    map_add(edit, "new", new);
}

static void add_difference(void *edits, const struct property *property,
                           const struct property_value *old, const struct property_value *new)
{
    struct buffer name = {0};
    if (property->class != PROPERTY_DERIVED) {
        buffer_printf(&name, "%s%s%s", property->part ? property->part : "",
                      property->part && property->name ? "/" : "",
                      property->name ? property->name : "");
        add_edit(edits, value_take_text(&name), property_value_as_json(property, old),
                 property_value_as_json(property, new));
    }
}

static const char *layer_name_of(const struct level *level, const struct object *object)
{
    return level_layer(level, object->layer)->name;
}

static struct value cells_as_json(const struct level *level, const struct object *object)
{
    return object ? area_as_json(object_cells(object, level_layer(level, object->layer)))
                  : (struct value){0};
}

static void add_object_names(const struct diff *diff, const struct change *change,
                             struct value *json)
{
    const struct object *object = change->new ? change->new : change->old;
    add_text(json, "kind", object->kind->name);
    add_text(json, "layer", layer_name_of(change->new ? diff->new : diff->old, object));
}

/* Room for a subject in its released form. Only the member of the subject's type is filled in. */
struct released {
    struct level level;
    struct layer layer;
    struct object object;
};

static const void *in_released_form(const struct level *level, struct subject subject,
                                    struct released *room)
{
    if (!subject.instance || subject.type == SUBJECT_TILESET) {
        return subject.instance;
    }
    if (subject.type == SUBJECT_LEVEL) {
        room->level = released_level(level);
        return &room->level;
    }
    if (subject.type == SUBJECT_LAYER) {
        room->layer = released_layer(level, subject.instance);
        return &room->layer;
    }
    room->object = released_object(level, subject.instance);
    return &room->object;
}

static void released_clear(struct released *released)
{
    value_clear(&released->level.residue);
    value_clear(&released->layer.residue);
    value_clear(&released->object.residue);
}

static void add_differences(const struct diff *diff, const struct change *change,
                            struct value *edits)
{
    struct subject old = {change->subject, change->old};
    struct subject new = {change->subject, change->new};
    struct released old_room = {0};
    struct released new_room = {0};
    if (stored_form_is_own(diff->old) || stored_form_is_own(diff->new)) {
        old.instance = in_released_form(diff->old, old, &old_room);
        new.instance = in_released_form(diff->new, new, &new_room);
    }
    properties_compare(old, new, add_difference, edits);
    released_clear(&old_room);
    released_clear(&new_room);
}

static void add_subject(const struct diff *diff, const struct change *change, struct value *json)
{
    const bool edited = change->old && change->new;
    const void *instance = change->new ? change->new : change->old;
    struct value edits = value_list();
    if (change->subject == SUBJECT_TILESET) {
        const struct tileset *tileset = instance;
        map_add(json, "source", value_int(tileset->source));
        add_text(json, "name", tileset->name);
    } else if (change->subject == SUBJECT_LAYER) {
        add_text(json, "layer", ((const struct layer *)instance)->name);
    } else if (change->subject == SUBJECT_OBJECT) {
        add_object_names(diff, change, json);
        map_add(json, "old_area", cells_as_json(diff->old, change->old));
        map_add(json, "new_area", cells_as_json(diff->new, change->new));
        if (edited && change_crosses_layers(diff, change)) {
            add_edit(&edits, value_text("layer"), value_text(layer_name_of(diff->old, change->old)),
                     value_text(layer_name_of(diff->new, change->new)));
        }
    }
    add_differences(diff, change, &edits);
    map_add(json, "properties", edits);
}

static struct value tile_as_json(const struct level *level, const struct changed_area *changed,
                                 tile_id id)
{
    struct buffer text = {0};
    if (!changed->uniform) {
        return (struct value){0};
    }
    if (id == TILE_EMPTY) {
        return value_text("empty");
    }
    placeholder_write_tile(level->game, level_tile(level, id), &text);
    return value_take_text(&text);
}

static void add_tiles(const struct diff *diff, const struct change *change, struct value *json)
{
    const struct changed_area *changed = &diff->areas[change->area];
    const struct layer *layer = change->new ? change->new : change->old;
    add_text(json, "layer", layer->name);
    map_add(json, "area", area_as_json(changed->area));
    map_add(json, "added", value_int((int64_t)changed->added));
    map_add(json, "removed", value_int((int64_t)changed->removed));
    map_add(json, "replaced", value_int((int64_t)changed->replaced));
    map_add(json, "old", tile_as_json(diff->old, changed, changed->old_tile));
    map_add(json, "new", tile_as_json(diff->new, changed, changed->new_tile));
}

static const char *topic_of(const struct change *change)
{
    static const char *const subjects[] = {
        [SUBJECT_LEVEL] = "level",
        [SUBJECT_TILESET] = "tileset",
        [SUBJECT_LAYER] = "layer",
        [SUBJECT_OBJECT] = "object",
    };
    if (change->type == CHANGE_GAME) {
        return "game";
    }
    return change->type == CHANGE_TILES ? "tiles" : subjects[change->subject];
}

static const char *action_of(const struct change *change)
{
    if (change->type == CHANGE_ORDER) {
        return "reordered";
    }
    if (change->type != CHANGE_SUBJECT || (change->old && change->new)) {
        return "changed";
    }
    return change->new ? "added" : "removed";
}

struct value change_as_json(const struct diff *diff, const struct change *change)
{
    struct value json = value_map();
    add_text(&json, "what", topic_of(change));
    add_text(&json, "action", action_of(change));
    if (change->type == CHANGE_GAME) {
        add_text(&json, "old", diff->old->game->name);
        add_text(&json, "new", diff->new->game->name);
    } else if (change->type == CHANGE_TILES) {
        add_tiles(diff, change, &json);
    } else if (change->type == CHANGE_SUBJECT) {
        add_subject(diff, change, &json);
    } else if (change->subject == SUBJECT_OBJECT) {
        add_object_names(diff, change, &json);
    }
    return json;
}

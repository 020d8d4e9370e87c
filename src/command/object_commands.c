/* Commands that add, choose, move and delete objects. */
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "command/new_object.h"
#include "command/query.h"
#include "command/table.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "model/example.h"
#include "model/object_owner.h"

/* A new kind that is named after a polygon or a polyline is no zone, whichever command adds it. */
static bool names_vertices(const char *name)
{
    enum shape_type shape;
    return shape_type_named(name, &shape) && shape_type_has_vertices(shape);
}

static const struct kind *kind_to_add(const struct call *call, bool is_zone)
{
    const struct game *game = call->document->level->game;
    const struct kind *kind =
        call_kind_or_new(call, call->words[0], is_zone && !names_vertices(call->words[0]));
    /* A kind with a size of its own can be put on a point as well as drawn out. */
    if (kind && kind->is_zone != is_zone && (kind->defined || !game->open) && kind->size.x == 0) {
        error_set(call->error, "expected: %s %s %s", kind->is_zone ? "zone" : "add", kind->name,
                  kind->is_zone ? "X1 Y1 X2 Y2" : "X Y");
        return NULL;
    }
    return kind && check_room_for_kind(call->document->level, kind, call->error) ? kind : NULL;
}

/* Reads X Y, or X1 Y1 X2 Y2 if `boxed`, from `index` on. */
static bool read_place(const struct call *call, size_t index, bool boxed, struct object *object)
{
    const struct layer *layer = level_layer(call->document->level, object->layer);
    struct point position;
    struct units units;
    struct box box;
    if (boxed) {
        if (!call_box(call, index, layer, &box)) {
            return false;
        }
        object_fit(object, box);
        object->position_units = object->size_units = (struct units){UNIT_AUTO, UNIT_AUTO};
        return true;
    }
    if (!call_position(call, index, object->kind, layer, &position, &units)) {
        return false;
    }
    /* Fields of points move along. */
    if (object->fields.count > 0) {
        object_shift(object, point_difference(position, object->position));
    }
    object->position = position;
    if (game_is_placeholder(call->document->level->game)) {
        object->position_units = units;
    }
    return true;
}

/*
 * The position of a tile object is at the bottom of its picture, unlike that of its kind. One that
 * is put on a cell moves to the same part of that cell, so that it covers the cell.
 */
static void stand_on_cell(const struct call *call, size_t index, const struct layer *layer,
                          struct object *object)
{
    const struct point anchor = point_difference(object->anchor, object->kind->anchor);
    const bool x_in_pixels = text_ends_with_nocase(call->words[index], "px");
    const bool y_in_pixels = text_ends_with_nocase(call->words[index + 1], "px");
    object_shift(object, (struct point){x_in_pixels ? 0 : anchor.x * layer->cell_width,
                                        y_in_pixels ? 0 : anchor.y * layer->cell_height});
}

/* A zone fills its corners, so it does not take the outline that was drawn for another. */
static const struct object *example_for(const struct level *level, const struct kind *kind,
                                        bool boxed)
{
    const struct object *example = level_example_of(level, kind);
    const struct object_shape *shape = example ? example->shape : NULL;
    const bool has_own_outline = shape && !shape->inherited && shape->type != OBJECT_TEXT;
    return boxed && has_own_outline ? NULL : example;
}

static bool add_object(const struct call *call, const struct kind *kind, size_t index, bool boxed)
{
    const struct layer *layer = kind ? new_object_layer(call, kind) : NULL;
    if (!layer) {
        return false;
    }
    const struct object *example = example_for(call->document->level, kind, boxed);
    struct object object =
        example ? object_like(example, layer->id) : object_of_kind(kind, layer->id);
    if (!example) {
        object_take_kind_shape(&object, layer);
    }
    const bool ok = read_place(call, index, boxed, &object);
    if (ok && example && !boxed) {
        stand_on_cell(call, index, layer, &object);
    }
    if (!ok) {
        object_clear(&object);
        return false;
    }
    return new_object_add(call, object, index + (boxed ? 4 : 2));
}

static bool run_add(struct call *call)
{
    return add_object(call, kind_to_add(call, false), 1, false);
}

static bool run_zone(struct call *call)
{
    return add_object(call, kind_to_add(call, true), 1, true);
}

static bool may_edit(const struct call *call, struct key key)
{
    const struct level *level = call->document->level;
    return document_may_edit(call->document, level_layer(level, level_object(level, key)->layer),
                             call->error);
}

static bool place_object(const struct call *call, struct key key, bool boxed)
{
    struct object object = object_copy(level_object(call->document->level, key));
    if (!may_edit(call, key) || !read_place(call, 0, boxed, &object)) {
        object_clear(&object);
        return false;
    }
    history_replace_object(call->document->history, key, object);
    selection_set_object(call->document, key);
    return true;
}

static bool run_spawn(struct call *call)
{
    const struct level *level = call->document->level;
    const struct kind *kind = game_kind_with_role(level->game, ROLE_SPAWN);
    const struct key key = level_find_role(level, ROLE_SPAWN);
    if (!kind) {
        return error_set(call->error, "the game %s has no spawn", level->game->name);
    }
    return level_object(level, key) ? place_object(call, key, false)
                                    : add_object(call, kind, 0, false);
}

static bool run_place(struct call *call)
{
    if (!selection_may_edit(call->document, call->error)) {
        return false;
    }
    const struct object *object = selection_first(call->document);
    if (!object) {
        return true; /* a query matched nothing */
    }
    const bool boxed = call->count > 2;
    if (call->document->selected.count > 1) {
        return error_set(call->error, "several objects are selected; 'move' shifts them together");
    }
    if (boxed && object->size.x == 0 && !object_is_area(object) &&
        !call->document->level->game->open) {
        return error_set(call->error, "a %s has no size", object->kind->name);
    }
    return place_object(call, call->document->selected.items[0], boxed);
}

static bool is_shown(void *context, struct key key, const struct object *object)
{
    const struct document *document = context;
    (void)key;
    return !(document_switches(document, level_layer(document->level, object->layer)) &
             LAYER_HIDDEN);
}

/* Selects at a position given in the same cells that `add` and `list` count in. */
static bool select_at(const struct call *call)
{
    struct document *document = call->document;
    const struct layer *grid = level_layer(document->level, document->object_layer);
    if (!grid) {
        grid = level_layer_for(document->level, &(struct kind){0});
    }
    if (!grid) {
        grid = document_grid(document);
    }
    struct call twice = *call;
    const char *const corners[] = {call->words[0], call->words[1], call->words[0], call->words[1]};
    struct box box;
    twice.words = corners;
    twice.count = COUNT_OF(corners);
    if (!call_box(&twice, 0, grid, &box)) {
        return false;
    }
    const struct key top = level_top_object(document->level, box, is_shown, document);
    const bool ok = level_object(document->level, top) != NULL;
    if (ok) {
        selection_set_object(document, top);
    }
    return ok ||
           error_set(call->error, "there is no object at %s,%s", call->words[0], call->words[1]);
}

static void finish_selecting(const struct call *call)
{
    selection_warn_of_locked(selection_drop_locked(call->document), &call->reply->report);
    call_say(call, "selected %zu", call->document->selected.count);
}

static bool select_named(const struct call *call)
{
    struct document *document = call->document;
    const char *name = call->words[0];
    const struct kind *kind = game_kind(document->level->game, name);
    struct key key;
    if (key_read(name, &key) || (!kind && *name == '@')) {
        if (!call_object_id(call, name, &key)) {
            return false;
        }
        selection_set_object(document, key);
        return true;
    }
    if (!kind && !text_lists("all none", name)) {
        return game_require_kind(document->level->game, name, call->error) != NULL;
    }
    selection_clear(document);
    if (kind || call_has(call, 0, "all")) {
        level_objects(document->level, kind, &document->selected);
        finish_selecting(call);
    }
    return true;
}

static bool select_matching(const struct call *call)
{
    struct keys found = {0};
    const bool ok = query_objects(call, &found);
    if (ok) {
        selection_set_matches(call->document, &found);
        finish_selecting(call);
    }
    keys_clear(&found);
    return ok;
}

static bool run_select(struct call *call)
{
    struct area area;
    call->editor->tool.old_selection = (struct key){0};
    if (query_first_test(call) > 0) {
        return select_matching(call);
    }
    if (call->count > 4) {
        return error_set(call->error, "expected: select X1 Y1 X2 Y2, or select KIND where TEST...");
    }
    if (call->count <= 2) {
        return call->count == 1 ? select_named(call) : select_at(call);
    }
    if (!call_area(call, 0, &area)) {
        return false;
    }
    selection_set_region(call->document, area);
    return true;
}

static bool move_region(const struct call *call)
{
    struct document *document = call->document;
    struct cell by = {0};
    if (!call_int(call, 0, -LIMIT_COORDINATE, LIMIT_COORDINATE, &by.x) ||
        !call_int(call, 1, -LIMIT_COORDINATE, LIMIT_COORDINATE, &by.y)) {
        return false;
    }
    const struct area to = area_shifted(document->region, by.x, by.y);
    if (!area_encloses(area_everything(), to)) {
        return cell_fail_too_far(call->error);
    }
    struct region region = document_region(document, document->region);
    const struct point corner = layer_corner(document_grid(document), area_corner(to));
    selection_warn_of_locked(region_count_locked(&region, document->level), &call->reply->report);
    const bool ok = region_move(&region, document->history, 0, corner, call->error);
    document_region_clear(&region);
    if (ok) {
        document->region = to;
        document->serial_before_move = history_serial(document->history);
    }
    return ok;
}

static bool run_move(struct call *call)
{
    struct document *document = call->document;
    struct coordinate dx;
    struct coordinate dy;
    if (selection_has_region(document)) {
        return move_region(call);
    }
    if (!call_coordinate(call, 0, &dx) || !call_coordinate(call, 1, &dy) ||
        !selection_may_edit(call->document, call->error)) {
        return false;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        struct object object =
            object_copy(level_object(document->level, document->selected.items[i]));
        const struct layer *layer = level_layer(document->level, object.layer);
        object_shift(&object,
                     (struct point){dx.amount * (dx.unit == IN_PIXELS ? 1 : layer->cell_width),
                                    dy.amount * (dy.unit == IN_PIXELS ? 1 : layer->cell_height)});
        const struct point place = object.position;
        history_replace_object(document->history, document->selected.items[i], object);
        if (fabs(place.x / layer->cell_width) > LIMIT_COORDINATE + 1 ||
            fabs(place.y / layer->cell_height) > LIMIT_COORDINATE + 1) {
            return error_set(call->error, "an object may lie at most %d cells from 0",
                             LIMIT_COORDINATE);
        }
    }
    return true;
}

static bool run_delete(struct call *call)
{
    struct document *document = call->document;
    if (selection_has_region(document)) {
        selection_warn_of_other_files(document, &call->reply->report);
        struct region region = document_region(document, document->region);
        const bool ok = region_erase(&region, document->history, call->error);
        document_region_clear(&region);
        return ok;
    }
    if (!selection_may_edit(document, call->error) ||
        !selection_require_own(document, "deleted", call->error)) {
        return false;
    }
    selection_warn_of_other_files(document, &call->reply->report);
    size_t deleted = 0;
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        const bool is_last_spawn = object->kind->role == ROLE_SPAWN &&
                                   level_count_kind(document->level, object->kind) == 1;
        if (!is_last_spawn && !object_owner(object)) {
            history_remove_object(document->history, document->selected.items[i]);
            deleted++;
        }
    }
    if (deleted == 0 && document->selected.count > 0) {
        return error_set(call->error, "a level needs its spawn; move it instead");
    }
    call_say(call, "deleted %zu object%s", deleted, text_plural(deleted));
    document->selected.count = 0;
    return true;
}

const struct command object_commands[] = {
    {"spawn", "X Y", EDITS, run_spawn, "Move the spawn"},
    {"add", "KIND X Y [FIELD=VALUE...]", EDITS, run_add, "Add an object and select it"},
    {"zone", "KIND X1 Y1 X2 Y2 [FIELD=VALUE...]", EDITS, run_zone, "Add a zone and select it"},
    {"select", "WHAT [Y|where] [X2 Y2|TEST...]", ON_LEVEL, run_select,
     "Select a KIND, an @ID, all, none, the object at X Y, a region, or by tests"},
    {"move", "DX DY", EDITS, run_move, "Move the selection"},
    {"place", "X Y [X2 Y2]", EDITS, run_place,
     "Put the selected object somewhere, or between two corners"},
    {"delete", "", EDITS, run_delete, "Delete the selection"},
    {0},
};

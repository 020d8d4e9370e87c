/* Translates objects from one game to another, including to and from cells. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "format/translate/translation.h"
#include "model/link.h"

static struct point translate_point(const struct translation *translation, double x, double y)
{
    const struct layer *from = &translation->from_frame;
    const struct layer *to = &translation->to_frame;
    return (struct point){
        to->offset.x +
            ((x - from->offset.x) / from->cell_width + translation->shift.x) * to->cell_width,
        to->offset.y +
            ((y - from->offset.y) / from->cell_height + translation->shift.y) * to->cell_height,
    };
}

static struct box translate_box(const struct translation *translation, struct box box)
{
    const struct point start = translate_point(translation, box.left, box.top);
    const struct point end = translate_point(translation, box.right, box.bottom);
    return (struct box){start.x, start.y, end.x, end.y};
}

static struct area translate_area(const struct translation *translation,
                                  const struct object *object)
{
    return area_shifted(object_cells(object, &translation->from_frame), translation->shift.x,
                        translation->shift.y);
}

static void translate_geometry(const struct translation *translation, const struct object *old,
                               struct object *object)
{
    const struct kind *kind = object->kind;
    const struct box box = translate_box(translation, object_box(old));
    const bool has_size = old->size.x != 0 || old->size.y != 0;
    const bool takes_size = kind->size.x != 0 || kind->size.y != 0 || translation->to->game->open;
    struct cell cell;
    if (kind->is_zone || (object_is_boxed(old) && takes_size)) {
        object_set_box(
            object,
            has_size ? box : layer_box(&translation->to_frame, translate_area(translation, old)));
        return;
    }
    if (object_is_boxed(old)) {
        report_add(translation->losses, NOTE_LOSS, "the size of %s", old->kind->name);
    }
    if (!object_is_boxed(old) && object_on_cell(old, &translation->from_frame, &cell)) {
        cell = (struct cell){cell.x + translation->shift.x, cell.y + translation->shift.y};
        object->position = kind_position_on(kind, &translation->to_frame, cell);
    } else {
        object->position.x = (box.left + box.right) / 2 + (kind->anchor.x - 0.5) * kind->size.x;
        object->position.y = (box.top + box.bottom) / 2 + (kind->anchor.y - 0.5) * kind->size.y;
    }
}

/* Counts one more of the kind, unless the game allows no more. */
static bool count_within_limit(struct translation *translation, const struct kind *kind)
{
    if (kind->limit == 0) {
        return true;
    }
    size_t index = 0;
    while (translation->to->game->kinds[index] != kind) {
        index++;
    }
    return ++translation->kind_counts[index] <= kind->limit;
}

/* Takes the object. One that has no layer yet goes on its kind's. */
static bool add_object(struct translation *translation, const struct map_pair *pair,
                       struct object object)
{
    for (size_t i = 0; pair && i < pair->fields.count; i++) {
        const struct member *field = &pair->fields.members[i];
        map_set(&object.fields, field->key, value_copy(&field->value));
    }
    if (object.layer == 0) {
        const struct layer *layer = level_layer_for(translation->to, object.kind);
        layer =
            layer ? layer
                  : level_add_layer(translation->to, "objects", LAYER_OBJECTS, translation->error);
        if (!layer) {
            object_clear(&object);
            return false;
        }
        object.layer = layer->id;
    }
    return level_add_object(translation->to, object, NULL, translation->error);
}

bool translate_cells_to_object(struct translation *translation, const struct map_pair *pair,
                               const struct layer *layer, struct area area)
{
    const struct kind *kind = pair->to.kind;
    if (!count_within_limit(translation, kind)) {
        return error_set(translation->error,
                         "--map %s: a level may have only %zu of %s, and there is another at "
                         "%" PRId32 ",%" PRId32,
                         pair->text, kind->limit, kind->name, area.left - translation->shift.x,
                         area.top - translation->shift.y);
    }
    struct object object = object_of_kind(kind, 0);
    if (kind->is_zone) {
        object_set_box(&object, layer_box(layer, area));
    } else {
        object.position = kind_position_on(kind, layer, area_corner(area));
    }
    return add_object(translation, pair, object);
}

static bool paint_object(struct translation *translation, const struct object *object,
                         struct tile tile)
{
    struct layer *layer = level_edit_layer(translation->to, translation->to_frame.id);
    if (!layer) {
        return error_set(translation->error, "there is no layer of tiles to put %s on",
                         object->kind->name);
    }
    const struct area area = translate_area(translation, object);
    /* A thin zone costs whole chunks. */
    translation->painted += MAX(area_size(area), (uint64_t)area_width(area) * CHUNK_SIDE);
    if (translation->painted > LIMIT_CELLS) {
        return error_set(translation->error, "as tiles, the objects pass the limit of %zu Mi cells",
                         LIMIT_CELLS / MEBI);
    }
    const tile_id id = level_tile_id(translation->to, tile);
    bool ok = true;
    for (int32_t y = area.top; ok && y <= area.bottom; y++) {
        ok = level_fill_row(translation->to, layer, (struct cell){area.left, y},
                            (size_t)area_width(area), id, translation->error);
    }
    return ok;
}

static bool copy_object(struct translation *translation, const struct object *old,
                        const struct layer *target)
{
    const struct kind *kind = game_adopt_kind(translation->to->game, old->kind->name,
                                              old->kind->is_zone, translation->error);
    if (!kind) {
        return false;
    }
    count_within_limit(translation, kind); /* a level that broke the limit already stays as it is */
    struct object object = object_copy(old);
    object.kind = kind;
    object.layer = target->id;
    return add_object(translation, NULL, object);
}

/* Returns whether an object that becomes a `kind` changes in nothing but name. */
static bool keeps_geometry(const struct translation *translation, const struct object *old,
                           const struct kind *kind)
{
    return translation->mode == TRANSLATE_COPY &&
           (old->shape || !kind->defined || (translation->to->game->open && object_is_boxed(old)));
}

static bool convert_object(struct translation *translation, const struct object *old,
                           const struct kind *kind, const struct map_pair *pair,
                           const struct layer *target)
{
    if (!count_within_limit(translation, kind)) {
        report_add(translation->losses, NOTE_LOSS,
                   "an object: %s, of which a level may have only %zu", kind->name, kind->limit);
        return true;
    }
    struct object object = object_of_kind(kind, target && !kind->layer ? target->id : 0);
    if (keeps_geometry(translation, old, kind)) {
        object.position = old->position;
        object.size = old->size;
        object.position_units = old->position_units;
        object.size_units = old->size_units;
        object.anchor = old->anchor;
        object.shape = object_shape_copy(old->shape);
    } else {
        translate_geometry(translation, old, &object);
    }
    translate_fields(translation, old->kind->name, &old->kind->schema, &old->fields, &kind->schema,
                     &object.fields);
    object.file_id = old->file_id;
    if (translation->mode == TRANSLATE_COPY) {
        object.residue = value_copy(&old->residue);
    }
    return add_object(translation, pair, object);
}

/* Returns the kind of the same name or, for the spawn, of the same role. */
static const struct kind *matching_kind(const struct game *game, const struct kind *kind)
{
    const struct kind *named = game_kind(game, kind->name);
    return named || kind->role != ROLE_SPAWN ? named : game_kind_with_role(game, ROLE_SPAWN);
}

static bool translate_object(struct translation *translation, const struct object *old,
                             const struct layer *target)
{
    const struct layer *layer = level_layer(translation->from, old->layer);
    const struct map_pair *moved =
        mapping_use(&translation->mapping, (struct map_term){TERM_LAYER, .layer = layer});
    if (moved && moved->to.type == TERM_EMPTY) {
        return true;
    }
    const struct map_pair *pair =
        mapping_use(&translation->mapping, (struct map_term){TERM_KIND, .kind = old->kind});
    if (pair) {
        return pair->to.type == TERM_EMPTY ||
               (pair->to.type == TERM_TILE
                    ? paint_object(translation, old, pair->to.tile)
                    : convert_object(translation, old, pair->to.kind, pair, target));
    }
    if (translation->mode == TRANSLATE_COPY) {
        return copy_object(translation, old, target);
    }
    const struct kind *kind = translation->mode == TRANSLATE_TO_GAME
                                  ? matching_kind(translation->to->game, old->kind)
                                  : NULL;
    if (!kind && translation->mode == TRANSLATE_TO_GAME && translation->to->game->open) {
        kind = game_adopt_kind(translation->to->game, old->kind->name, old->kind->is_zone,
                               translation->error);
    }
    if (kind) {
        return convert_object(translation, old, kind, NULL, target);
    }
    report_add(translation->losses, NOTE_LOSS, "an object: %s", old->kind->name);
    if (translation->mode == TRANSLATE_TO_INT_GRID && target &&
        translation->ground.type == TERM_TILE) {
        translation->ground_used = true;
        return paint_object(translation, old, translation->ground.tile);
    }
    return true;
}

bool translate_objects(struct translation *translation, struct layer *const *targets)
{
    struct keys keys = {0};
    level_objects(translation->from, NULL, &keys);
    bool ok = true;
    for (size_t i = 0; ok && i < keys.count; i++) {
        const struct object *old = level_object(translation->from, keys.items[i]);
        /* Each keeps its order, which is what ties it to its comments in a .level. */
        translation->to->last_order = old->order - 1;
        ok = translate_object(translation, old,
                              targets[level_layer_position(translation->from, old->layer)]) &&
             format_progress(translation->options, i, keys.count, translation->error);
    }
    translation->to->last_order = MAX(translation->to->last_order, translation->from->last_order);
    if (translation->mode != TRANSLATE_COPY) {
        links_drop_unused_ids(translation->to, translation->to);
    }
    keys_clear(&keys);
    return ok;
}

/* Objects from one game to another, into cells, and out of them. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "format/translate/translation.h"

static struct point carry_point(const struct translation *work, double x, double y)
{
    const struct layer *from = &work->from_frame;
    const struct layer *to = &work->to_frame;
    return (struct point){
        to->offset.x + ((x - from->offset.x) / from->cell_width + work->shift.x) * to->cell_width,
        to->offset.y + ((y - from->offset.y) / from->cell_height + work->shift.y) * to->cell_height,
    };
}

static struct box carry_box(const struct translation *work, struct box box)
{
    const struct point start = carry_point(work, box.left, box.top);
    const struct point end = carry_point(work, box.right, box.bottom);
    return (struct box){start.x, start.y, end.x, end.y};
}

static struct area carry_cells(const struct translation *work, const struct object *object)
{
    return area_shifted(object_cells(object, &work->from_frame), work->shift.x, work->shift.y);
}

static void carry_place(const struct translation *work, const struct object *old,
                        struct object *object)
{
    const struct kind *kind = object->kind;
    const struct box box = carry_box(work, object_box(old));
    const bool has_size = old->size.x != 0 || old->size.y != 0;
    const bool takes_size = kind->size.x != 0 || kind->size.y != 0 || work->to->game->open;
    struct cell cell;
    if (kind->is_zone || (object_is_boxed(old) && takes_size)) {
        object_set_box(object, has_size ? box : layer_box(&work->to_frame, carry_cells(work, old)));
        return;
    }
    if (object_is_boxed(old)) {
        report_add(work->losses, NOTE_LOSS, "the size of %s", old->kind->name);
    }
    if (!object_is_boxed(old) && object_on_cell(old, &work->from_frame, &cell)) {
        cell = (struct cell){cell.x + work->shift.x, cell.y + work->shift.y};
        object->position = kind_position_on(kind, &work->to_frame, cell);
    } else {
        object->position.x = (box.left + box.right) / 2 + (kind->anchor.x - 0.5) * kind->size.x;
        object->position.y = (box.top + box.bottom) / 2 + (kind->anchor.y - 0.5) * kind->size.y;
    }
}

/* Counts one more of the kind, unless the game allows no more. */
static bool make_room(struct translation *work, const struct kind *kind)
{
    if (kind->limit == 0) {
        return true;
    }
    size_t index = 0;
    while (work->to->game->kinds[index] != kind) {
        index++;
    }
    return ++work->made[index] <= kind->limit;
}

/* Takes the object. One that has no layer yet goes on its kind's. */
static bool add(struct translation *work, const struct pair *pair, struct object object)
{
    for (size_t i = 0; pair && i < pair->fields.count; i++) {
        const struct member *field = &pair->fields.members[i];
        map_set(&object.fields, field->key, value_copy(&field->value));
    }
    if (object.layer == 0) {
        const struct layer *layer = level_layer_for(work->to, object.kind);
        layer = layer ? layer : level_add_layer(work->to, "objects", LAYER_OBJECTS, work->error);
        if (!layer) {
            object_clear(&object);
            return false;
        }
        object.layer = layer->id;
    }
    return level_add_object(work->to, object, NULL, work->error);
}

bool translate_cells_to_object(struct translation *work, const struct pair *pair,
                               const struct layer *layer, struct area area)
{
    const struct kind *kind = pair->to.kind;
    if (!make_room(work, kind)) {
        return error_set(work->error,
                         "--map %s: a level may have only %zu of %s, and there is another at "
                         "%" PRId32 ",%" PRId32,
                         pair->text, kind->limit, kind->name, area.left - work->shift.x,
                         area.top - work->shift.y);
    }
    struct object object = object_of_kind(kind, 0);
    if (kind->is_zone) {
        object_set_box(&object, layer_box(layer, area));
    } else {
        object.position = kind_position_on(kind, layer, area_corner(area));
    }
    return add(work, pair, object);
}

static bool paint(struct translation *work, const struct object *object, struct tile tile)
{
    struct layer *layer = level_edit_layer(work->to, work->to_frame.id);
    if (!layer) {
        return error_set(work->error, "there is no layer of tiles to put %s on",
                         object->kind->name);
    }
    const struct area area = carry_cells(work, object);
    /* A thin zone costs whole chunks. */
    work->painted += MAX(area_size(area), (uint64_t)area_width(area) * CHUNK_SIDE);
    if (work->painted > LIMIT_CELLS) {
        return error_set(work->error, "as tiles, the objects pass the limit of %zu Mi cells",
                         LIMIT_CELLS / MEBI);
    }
    const tile_id id = level_tile_id(work->to, tile);
    bool ok = true;
    for (int32_t y = area.top; ok && y <= area.bottom; y++) {
        ok = level_fill_row(work->to, layer, (struct cell){area.left, y}, (size_t)area_width(area),
                            id, work->error);
    }
    return ok;
}

static bool keep(struct translation *work, const struct object *old, const struct layer *target)
{
    const struct kind *kind =
        game_adopt_kind(work->to->game, old->kind->name, old->kind->is_zone, work->error);
    if (!kind) {
        return false;
    }
    make_room(work, kind); /* a level that broke the limit already stays as it is */
    struct object object = object_copy(old);
    object.kind = kind;
    object.layer = target->id;
    return add(work, NULL, object);
}

static bool remake(struct translation *work, const struct object *old, const struct kind *kind,
                   const struct pair *pair, const struct layer *target)
{
    if (!make_room(work, kind)) {
        report_add(work->losses, NOTE_LOSS, "an object: %s, of which a level may have only %zu",
                   kind->name, kind->limit);
        return true;
    }
    struct object object = object_of_kind(kind, target && !kind->layer ? target->id : 0);
    carry_place(work, old, &object);
    translate_fields(work, old->kind->name, &old->kind->schema, &old->fields, &kind->schema,
                     &object.fields);
    if (work->manner == MANNER_VERBATIM) {
        object.file_id = old->file_id;
        object.residue = value_copy(&old->residue);
    }
    return add(work, pair, object);
}

/* The kind of the same name or, for the spawn, of the same role. */
static const struct kind *namesake(const struct game *game, const struct kind *kind)
{
    const struct kind *named = game_kind(game, kind->name);
    return named || kind->role != ROLE_SPAWN ? named : game_kind_with_role(game, ROLE_SPAWN);
}

static bool translate_object(struct translation *work, const struct object *old,
                             const struct layer *target)
{
    const struct layer *layer = level_layer(work->from, old->layer);
    const struct pair *moved =
        mapping_use(&work->mapping, (struct thing){SORT_LAYER, .layer = layer});
    if (moved && moved->to.sort == SORT_EMPTY) {
        return true;
    }
    const struct pair *pair =
        mapping_use(&work->mapping, (struct thing){SORT_KIND, .kind = old->kind});
    if (pair) {
        return pair->to.sort == SORT_EMPTY ||
               (pair->to.sort == SORT_TILE ? paint(work, old, pair->to.tile)
                                           : remake(work, old, pair->to.kind, pair, target));
    }
    if (work->manner == MANNER_VERBATIM) {
        return keep(work, old, target);
    }
    const struct kind *kind =
        work->manner == MANNER_FOREIGN ? namesake(work->to->game, old->kind) : NULL;
    if (!kind && work->manner == MANNER_FOREIGN && work->to->game->open) {
        kind = game_adopt_kind(work->to->game, old->kind->name, old->kind->is_zone, work->error);
    }
    if (kind) {
        return remake(work, old, kind, NULL, target);
    }
    report_add(work->losses, NOTE_LOSS, "an object: %s", old->kind->name);
    if (work->manner == MANNER_FLAT && target && work->ground.sort == SORT_TILE) {
        work->ground_used = true;
        return paint(work, old, work->ground.tile);
    }
    return true;
}

bool translate_objects(struct translation *work, struct layer *const *targets)
{
    struct keys keys = {0};
    level_objects(work->from, NULL, &keys);
    bool ok = true;
    for (size_t i = 0; ok && i < keys.count; i++) {
        const struct object *old = level_object(work->from, keys.items[i]);
        /* Each keeps its order, which is what ties it to its comments in a .level. */
        work->to->last_order = old->order - 1;
        ok = translate_object(work, old, targets[level_layer_position(work->from, old->layer)]) &&
             format_progress(work->options, i, keys.count, work->error);
    }
    work->to->last_order = MAX(work->to->last_order, work->from->last_order);
    keys_clear(&keys);
    return ok;
}

/* Compares the content of two levels. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/derived.h"
#include "model/level.h"
#include "model/residue.h"

static bool same_cells(const struct level *a, const struct grid *a_grid, const struct level *b,
                       const struct grid *b_grid)
{
    for (size_t i = 0; i < a_grid->chunk_count; i++) {
        const struct chunk *chunk = a_grid->chunks[i];
        const struct chunk *other = grid_chunk(b_grid, chunk->corner);
        for (int at = 0; chunk->count > 0 && at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            const tile_id id = chunk->cells[at / CHUNK_SIDE][at % CHUNK_SIDE];
            const tile_id counterpart =
                other ? other->cells[at / CHUNK_SIDE][at % CHUNK_SIDE] : TILE_EMPTY;
            if (id != TILE_EMPTY && (counterpart == TILE_EMPTY ||
                                     !tile_equal(level_tile(a, id), level_tile(b, counterpart)))) {
                return false;
            }
        }
    }
    return a_grid->count == b_grid->count;
}

static bool same_layers(const struct level *a, const struct level *b)
{
    for (size_t i = 0; i < a->layer_count; i++) {
        const struct layer *x = a->layers[i];
        const struct layer *y = b->layers[i];
        if (!layer_same_settings(x, y) ||
            (!layer_is_derived(x) && !same_cells(a, &x->grid, b, &y->grid))) {
            return false;
        }
    }
    return true;
}

struct listed_object {
    size_t layer; /* the position of the object's layer */
    const struct object *object;
};

/* Some formats keep one list for each kind, so order counts only within a kind. */
static int compare_listed(const void *left, const void *right)
{
    const struct listed_object *a = left;
    const struct listed_object *b = right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    const int by_kind = strcmp(a->object->kind->name, b->object->kind->name);
    return by_kind != 0
               ? by_kind
               : (a->object->order > b->object->order) - (a->object->order < b->object->order);
}

static struct listed_object *list_objects(const struct level *level)
{
    struct listed_object *list = memory_new(level->objects.count, sizeof *list);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        list[i] = (struct listed_object){level_layer_position(level, object->layer), object};
    }
    qsort(list, level->objects.count, sizeof *list, compare_listed);
    return list;
}

static bool same_objects(const struct level *a, const struct level *b)
{
    struct listed_object *x = list_objects(a);
    struct listed_object *y = list_objects(b);
    bool same = true;
    for (size_t i = 0; same && i < a->objects.count; i++) {
        same = x[i].layer == y[i].layer && object_equal(x[i].object, y[i].object);
    }
    free(x);
    free(y);
    return same;
}

static bool same_tilesets(const struct tilesets *a, const struct tilesets *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct tileset *x = &a->items[i];
        const struct tileset *y = tilesets_find(b, x->source);
        if (!y || !text_equal(x->name, y->name) || !value_equal(&x->image, &y->image) ||
            x->tile_width != y->tile_width || x->tile_height != y->tile_height ||
            !cell_equal(x->margin, y->margin) || !cell_equal(x->spacing, y->spacing) ||
            x->object_alignment != y->object_alignment ||
            !residue_equal(&x->residue, &y->residue)) {
            return false;
        }
    }
    return a->count == b->count;
}

bool level_equal(const struct level *a, const struct level *b)
{
    return text_equal(a->game->name, b->game->name) && a->size.x == b->size.x &&
           a->size.y == b->size.y && a->layer_count == b->layer_count &&
           a->objects.count == b->objects.count &&
           schema_same_values(&a->game->schema, &a->fields, &b->fields) &&
           residue_equal(&a->residue, &b->residue) && same_tilesets(&a->tilesets, &b->tilesets) &&
           projection_equal(&a->projection, &b->projection) &&
           groups_equal(&a->groups, &b->groups) && same_layers(a, b) && same_objects(a, b);
}

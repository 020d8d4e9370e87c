#include "change/step_summary.h"

bool step_summary_has_place(const struct step_summary *summary)
{
    return summary->has_tiles || summary->objects > 0;
}

static void add_place(struct step_summary *summary, struct box box)
{
    summary->box = step_summary_has_place(summary) ? box_union(summary->box, box) : box;
}

static bool is_unchanged(const struct delta *row, const struct layer *layer, int32_t x)
{
    return grid_get(&layer->grid, (struct cell){x, row->cells.start.y}) == delta_tile(row, x);
}

/* A run may start and end with cells that it left as they were. */
static void add_cells(struct step_summary *summary, const struct delta *row,
                      const struct layer *layer)
{
    struct area run = delta_row(row);
    while (run.left < run.right && is_unchanged(row, layer, run.left)) {
        run.left++;
    }
    while (run.left < run.right && is_unchanged(row, layer, run.right)) {
        run.right--;
    }
    if (row->cells.count == 1 || !is_unchanged(row, layer, run.left)) {
        add_place(summary, layer_box(layer, run));
        summary->has_tiles = true;
    }
}

/* Adds a changed object to the summary. `old` is NULL if it was added, and `new` if removed. */
static void add_object(struct step_summary *summary, const struct object *old,
                       const struct object *new)
{
    const struct object *before = old ? old : new;
    add_place(summary,
              old && new ? box_union(object_box(old), object_box(new)) : object_box(before));
    const bool one_kind = summary->objects == 0 || summary->kind == before->kind;
    summary->kind = one_kind ? before->kind : NULL;
    summary->objects++;
}

void step_summary_add(struct step_summary *summary, const struct delta *delta,
                      const struct level *level)
{
    if (delta->type == DELTA_CELLS) {
        const struct layer *layer = level_layer(level, delta->layer);
        if (layer) {
            add_cells(summary, delta, layer);
        }
    } else if (delta->type == DELTA_OBJECT) {
        const struct object *now = level_object(level, delta->object.key);
        if (now || delta->object.held) {
            add_object(summary, delta->object.held, now);
        }
    } else if (delta->type == DELTA_OBJECT_FIELD) {
        const struct object *now = level_object(level, delta->field.owner);
        if (now) {
            add_object(summary, now, now);
        }
    } else {
        summary->has_settings = true;
    }
}

bool delta_spot(const struct delta *delta, const struct level *level, struct point *out)
{
    if (delta->type == DELTA_CELLS && level_layer(level, delta->layer)) {
        *out = layer_centre(level_layer(level, delta->layer), delta->cells.start);
        return true;
    }
    if (delta->type != DELTA_OBJECT) {
        return false;
    }
    const struct object *object = level_object(level, delta->object.key);
    if (!object) {
        object = delta->object.held;
    }
    if (object) {
        *out = box_centre(object_box(object));
    }
    return object != NULL;
}

#include "editor/selection.h"

#include <string.h>

#include "base/memory.h"
#include "model/object_outline.h"
#include "model/object_owner.h"

static void set_rectangle(struct document *document, struct area area)
{
    document->region = area;
    grid_clear(&document->mask);
    document->confines_paint = false;
    document->gathering = false;
    document->selected_by_query = false;
}

void selection_clear(struct document *document)
{
    document->selected.count = 0;
    set_rectangle(document, AREA_EMPTY);
}

void selection_set_object(struct document *document, struct key key)
{
    struct keys *selected = &document->selected;
    if (selected->count == 0) {
        keys_add(selected, key);
    }
    selected->items[0] = key;
    selected->count = 1;
    set_rectangle(document, AREA_EMPTY);
}

void selection_set_matches(struct document *document, const struct keys *keys)
{
    selection_clear(document);
    for (size_t i = 0; i < keys->count; i++) {
        keys_add(&document->selected, keys->items[i]);
    }
    document->selected_by_query = true;
}

void selection_set_region(struct document *document, struct area area)
{
    set_rectangle(document, area);
    selection_refresh(document);
}

void selection_set_cells(struct document *document, const struct spans *spans)
{
    selection_clear(document);
    document->region = spans_bounds(spans);
    document->mask = mask_of_spans(spans, area_corner(document->region));
}

void selection_keep_objects(struct document *document, const struct kind *kind)
{
    struct keys *selected = &document->selected;
    size_t kept = 0;
    for (size_t i = 0; i < selected->count; i++) {
        const struct object *object = level_object(document->level, selected->items[i]);
        if (object && (!kind || object->kind == kind)) {
            selected->items[kept++] = selected->items[i];
        }
    }
    selected->count = kept;
    set_rectangle(document, AREA_EMPTY);
}

void selection_toggle_object(struct document *document, struct key key)
{
    struct keys *selected = &document->selected;
    for (size_t i = 0; i < selected->count; i++) {
        if (key_equal(selected->items[i], key)) {
            selected->count--;
            memmove(&selected->items[i], &selected->items[i + 1],
                    (selected->count - i) * sizeof key);
            return;
        }
    }
    keys_add(selected, key);
}

bool selection_holds_region(const struct document *document)
{
    return selection_has_region(document) && !document->confines_paint;
}

struct cell_set selection_cells(const struct document *document)
{
    return (struct cell_set){document->region, document->mask.count > 0 ? &document->mask : NULL};
}

bool selection_has_region(const struct document *document)
{
    return !area_is_empty(document->region);
}

void selection_refresh(struct document *document)
{
    struct keys *selected = &document->selected;
    if (selection_has_region(document)) {
        struct region region = document_region(document, document->region);
        selected->count = 0;
        region_objects(&region, document->level, selected);
        document_region_clear(&region);
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < selected->count; i++) {
        if (level_object(document->level, selected->items[i])) {
            selected->items[kept++] = selected->items[i];
        }
    }
    selected->count = kept;
}

bool selection_may_edit(struct document *document, struct error *error)
{
    const struct level *level = document->level;
    selection_refresh(document);
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(level, document->selected.items[i]);
        if (!document_may_edit(document, level_layer(level, object->layer), error) ||
            !object_require_unlocked(object, error)) {
            return false;
        }
    }
    return document->selected.count > 0 || document->selected_by_query ||
           error_set(error, "no object is selected");
}

bool selection_require_own(const struct document *document, const char *done, struct error *error)
{
    bool ok = document->selected.count == 0;
    for (size_t i = 0; !ok && i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        ok = object_require_own(object, done, error);
    }
    return ok;
}

size_t selection_drop_locked(struct document *document)
{
    struct keys *selected = &document->selected;
    size_t kept = 0;
    for (size_t i = 0; i < selected->count; i++) {
        if (!object_is_locked(level_object(document->level, selected->items[i]))) {
            selected->items[kept++] = selected->items[i];
        }
    }
    const size_t dropped = kept > 0 ? selected->count - kept : 0;
    selected->count -= dropped;
    return dropped;
}

void selection_warn_of_locked(size_t count, struct report *report)
{
    if (count > 0) {
        report_add(report, NOTE_WARNING, "left out %zu locked object%s", count, text_plural(count));
    }
}

void selection_warn_of_other_files(struct document *document, struct report *report)
{
    size_t count = 0;
    selection_refresh(document);
    for (size_t i = 0; i < document->selected.count; i++) {
        count += object_owner(level_object(document->level, document->selected.items[i])) != NULL;
    }
    if (selection_has_region(document)) {
        struct region region = document_region(document, document->region);
        count += region_count_locked(&region, document->level);
        document_region_clear(&region);
    }
    if (count > 0) {
        report_add(report, NOTE_WARNING, "left out %zu object%s of another file", count,
                   text_plural(count));
    }
}

const struct object *selection_first(const struct document *document)
{
    const struct object *object = NULL;
    for (size_t i = 0; !object && i < document->selected.count; i++) {
        object = level_object(document->level, document->selected.items[i]);
    }
    return object;
}

struct region document_region(const struct document *document, struct area area)
{
    const struct level *level = document->level;
    struct region region = {.box = layer_box(document_grid(document), area)};
    struct error ignored;
    if (area_encloses(area, document->region) && area_encloses(document->region, area)) {
        region.cells = selection_cells(document);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const bool is_masked_out = region.cells.mask && level->layers[i] != document_grid(document);
        if (is_masked_out || !document_may_edit(document, level->layers[i], &ignored)) {
            *ARRAY_PUSH(region.spared, region.spared_count) = level->layers[i]->id;
        }
    }
    return region;
}

void document_region_clear(struct region *region)
{
    free(region->spared);
    *region = (struct region){0};
}

void document_objects_at(const struct document *document, struct cell cell, struct keys *out)
{
    const struct level *level = document->level;
    const struct box box = layer_box(document_grid(document), area_between(cell, cell));
    struct keys near = {0};
    level_objects_touching(level, box, &near);
    for (int zones = 0; zones <= 1; zones++) {
        for (size_t i = near.count; i > 0; i--) {
            const struct object *object = level_object(level, near.items[i - 1]);
            const uint32_t switches =
                document_switches(document, level_layer(level, object->layer));
            if (object_is_area(object) == zones && !(switches & LAYER_HIDDEN) &&
                object_overlaps(object, box)) {
                keys_add(out, near.items[i - 1]);
            }
        }
    }
    keys_clear(&near);
}

static bool is_on_rim(const struct object *zone, const struct layer *grid, struct cell cell)
{
    for (uint32_t i = 0; i < NEIGHBOUR_COUNT; i++) {
        const struct cell near = terrain_neighbour(cell, i);
        if (!object_overlaps(zone, layer_box(grid, area_between(near, near)))) {
            return true;
        }
    }
    return false;
}

/* The label starts at the top left of as much of the zone as is in view. */
static bool is_on_label(const struct document *document, const struct object *zone,
                        struct cell cell)
{
    const struct area shown = area_intersection(object_cells(zone, document_grid(document)),
                                                camera_cells(&document->camera));
    const double column = (cell.x - shown.left) * camera_scale(&document->camera).x;
    return cell.y == shown.top && column <= (double)strlen(zone->kind->name);
}

void document_objects_to_grab(const struct document *document, struct cell cell, struct keys *out)
{
    struct keys here = {0};
    document_objects_at(document, cell, &here);
    for (size_t i = 0; i < here.count; i++) {
        const struct object *object = level_object(document->level, here.items[i]);
        if (!object_is_area(object) || is_on_rim(object, document_grid(document), cell) ||
            is_on_label(document, object, cell)) {
            keys_add(out, here.items[i]);
        }
    }
    keys_clear(&here);
}

#include "editor/selection.h"

#include "base/memory.h"
#include "model/object_outline.h"

void selection_clear(struct document *document)
{
    document->selected.count = 0;
    document->selected_by_query = false;
    document->region = AREA_EMPTY;
}

void selection_set_object(struct document *document, struct key key)
{
    struct keys *selected = &document->selected;
    if (selected->count == 0) {
        keys_add(selected, key);
    }
    selected->items[0] = key;
    selected->count = 1;
    document->selected_by_query = false;
    document->region = AREA_EMPTY;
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
    document->selected_by_query = false;
    document->region = area;
    selection_refresh(document);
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
        if (!document_may_edit(document, level_layer(level, object->layer), error)) {
            return false;
        }
    }
    return document->selected.count > 0 || document->selected_by_query ||
           error_set(error, "no object is selected");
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
    for (size_t i = 0; i < level->layer_count; i++) {
        if (!document_may_edit(document, level->layers[i], &ignored)) {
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

void document_objects_in(const struct document *document, struct box box, struct keys *out)
{
    const struct level *level = document->level;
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

void document_objects_at(const struct document *document, struct cell cell, struct keys *out)
{
    document_objects_in(document, layer_box(document_grid(document), area_between(cell, cell)),
                        out);
}

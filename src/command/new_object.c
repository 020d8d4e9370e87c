#include "command/new_object.h"

#include "command/assign.h"
#include "editor/selection.h"

/* The top visible object layer if `usual` is hidden, unless the kind belongs on that very layer. */
static const struct layer *prefer_visible(const struct level *level, const struct kind *kind,
                                          const struct layer *usual)
{
    if (!usual || !usual->hidden || text_equal(kind->layer, usual->name)) {
        return usual;
    }
    for (size_t i = level->layer_count; i > 0; i--) {
        if (level->layers[i - 1]->type == LAYER_OBJECTS && !level->layers[i - 1]->hidden) {
            return level->layers[i - 1];
        }
    }
    return usual;
}

const struct layer *new_object_layer(const struct call *call, const struct kind *kind)
{
    struct document *document = call->document;
    const struct level *level = document->level;
    const struct layer *layer = level_layer(level, document->object_layer);
    if (!layer) {
        layer = prefer_visible(level, kind, level_layer_for(level, kind));
    }
    if (layer && layer->hidden) {
        report_add(&call->reply->report, NOTE_WARNING,
                   "the layer %s is hidden in the file; 'visible' shows it", layer->name);
    }
    if (!layer) {
        return document_add_layer(document, "objects", LAYER_OBJECTS, call->error);
    }
    return document_may_edit(document, layer, call->error) ? layer : NULL;
}

bool new_object_add(const struct call *call, struct object object, size_t first_field)
{
    for (size_t i = first_field; i < call->count; i++) {
        if (!assign_field(call, i, &object)) {
            object_clear(&object);
            return false;
        }
    }
    struct key key;
    if (!history_add_object(call->document->history, object, &key, call->error)) {
        return false;
    }
    selection_set_object(call->document, key);
    return true;
}

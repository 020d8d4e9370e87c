#include "merge/visibility.h"

static bool lies_in_hidden_group(const struct level *level, const struct layer *layer)
{
    const struct layer *group = groups_parent(&level->groups, layer);
    return group && group->hidden;
}

static void separate(const struct level *level, struct layer *layer)
{
    if (lies_in_hidden_group(level, layer)) {
        layer->hidden = layer->hidden && layer->hidden_itself;
    }
    layer->hidden_itself = false;
}

static void inherit(const struct level *level, struct layer *layer)
{
    if (lies_in_hidden_group(level, layer)) {
        layer->hidden_itself = layer->hidden;
        layer->hidden = true;
    }
}

/* Children go first, while their parents still say whether any group above is hidden. */
void visibility_separate(struct level *level)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        separate(level, level->layers[i]);
    }
    for (size_t i = level->groups.count; i > 0; i--) {
        separate(level, level->groups.items[i - 1]);
    }
}

void visibility_inherit(struct level *level)
{
    for (size_t i = 0; i < level->groups.count; i++) {
        inherit(level, level->groups.items[i]);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        inherit(level, level->layers[i]);
    }
}

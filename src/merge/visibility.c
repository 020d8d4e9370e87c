#include "merge/visibility.h"

static void separate(const struct level *level, struct layer *layer)
{
    layer->hidden = groups_own_hidden(&level->groups, layer);
    layer->hidden_itself = false;
}

static void inherit(const struct level *level, struct layer *layer)
{
    const struct layer *group = groups_parent(&level->groups, layer);
    if (group && group->hidden) {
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

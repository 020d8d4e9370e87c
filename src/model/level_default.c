/* The level that a game starts from. */
#include "model/level.h"

struct level *level_new_default(struct game *game)
{
    struct level *level = level_new(game);
    struct error unreachable; /* a definition is within the limits itself */
    level->size = game->size;
    for (size_t i = 0; i < game->layer_count; i++) {
        level_add_layer_like(level, game->layers[i], &unreachable);
    }
    const struct kind *spawn = game_kind_with_role(game, ROLE_SPAWN);
    const struct layer *layer = spawn ? level_layer_for(level, spawn) : NULL;
    if (layer) {
        level_add_object(level, object_of_kind(spawn, layer->id), NULL, &unreachable);
    }
    return level;
}

/* Creates the new levels that editing starts from. */
#include "model/level.h"
#include "model/link.h"
#include "model/residue.h"

static void add_spawn(struct level *level)
{
    struct error unreachable; /* the level has no other object */
    const struct kind *spawn = game_kind_with_role(level->game, ROLE_SPAWN);
    const struct layer *layer = spawn ? level_layer_for(level, spawn) : NULL;
    if (layer) {
        level_add_object(level, object_of_kind(spawn, layer->id), NULL, &unreachable);
    }
}

struct level *level_new_default(struct game *game)
{
    struct level *level = level_new(game);
    struct error unreachable; /* a definition is within the limits itself */
    level->size = game->size;
    for (size_t i = 0; i < game->layer_count; i++) {
        level_add_layer_like(level, game->layers[i], &unreachable);
    }
    add_spawn(level);
    return level;
}

struct level *level_new_with_layout(struct game *game, const struct level *model)
{
    struct level *level = level_new(game);
    struct error unreachable; /* the model is within the limits itself */
    level->size = model->size;
    level->projection = model->projection;
    level->wide_picture = model->wide_picture;
    level->groups = groups_copy(&model->groups);
    level->residue = value_copy(&model->residue);

    for (size_t i = 0; i < model->tilesets.count; i++) {
        tilesets_add_copy(&level->tilesets, &model->tilesets.items[i]);
    }
    for (size_t i = 0; i < model->layer_count; i++) {
        level_add_layer_like(level, model->layers[i], &unreachable);
    }
    return level;
}

struct level *level_new_like(struct game *game, const struct level *model)
{
    struct level *level = level_new_with_layout(game, model);
    map_remove(&level->residue, RESIDUE_AS_READ);
    links_clear_dangling(level);
    add_spawn(level);
    return level;
}

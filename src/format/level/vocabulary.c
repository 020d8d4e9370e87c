#include "format/level/vocabulary.h"

#include <math.h>

#include "base/limits.h"
#include "base/text.h"
#include "format/stored.h"

static bool has_shape_keys(const struct level *level)
{
    for (size_t i = 0; i < level->objects.count; i++) {
        if (stored_shape_needs_key(level, level_object_at(level, i))) {
            return true;
        }
    }
    return false;
}

int level_format_needed(const struct level *level)
{
    const bool needs_2 = has_shape_keys(level);
    return needs_2 ? 2 : 1;
}

bool name_can_be_bare(const char *name, const char *own_names)
{
    const struct data_entry entry = {.key = name};
    return data_is_plain_name(name) && !text_lists(own_names, name) &&
           !data_after_prefix(&entry, FIELD_PREFIX) && !data_after_prefix(&entry, RESIDUE_PREFIX);
}

bool layer_offset_is_valid(struct point offset)
{
    const double farthest = (double)LIMIT_COORDINATE * LIMIT_CELL_PIXELS;
    return fabs(offset.x) <= farthest && fabs(offset.y) <= farthest;
}

bool level_size_is_valid(struct point size)
{
    return size.x >= 0 && size.y >= 0 && layer_offset_is_valid(size);
}

size_t object_layer_number(const struct level *level, const struct layer *layer)
{
    size_t number = 1;
    for (size_t i = 0; level->layers[i] != layer; i++) {
        number += level->layers[i]->type == LAYER_OBJECTS &&
                  text_equal(level->layers[i]->name, layer->name);
    }
    return number;
}

size_t layer_index_among_same_name(const struct level *level, size_t position)
{
    size_t count = 0;
    for (size_t i = 0; i < position; i++) {
        count += text_equal(level->layers[i]->name, level->layers[position]->name);
    }
    return count;
}

size_t game_layer_position(const struct game *game, const char *name, size_t namesakes)
{
    for (size_t i = 0; i < game->layer_count; i++) {
        if (text_equal(game->layers[i]->name, name) && namesakes-- == 0) {
            return i;
        }
    }
    return game->layer_count;
}

struct layer layer_as_defined(const struct game *game, const char *name, size_t namesakes)
{
    const size_t position = game_layer_position(game, name, namesakes);
    if (position < game->layer_count) {
        return *game->layers[position];
    }
    return layer_blank(LAYER_TILES, game->cell_width, game->cell_height);
}

bool level_implies_layers(const struct level *level)
{
    const struct game *game = level->game;
    for (size_t i = 0; i < game->layer_count; i++) {
        if (i >= level->layer_count || !text_equal(level->layers[i]->name, game->layers[i]->name)) {
            return false;
        }
    }
    return true;
}

bool level_lacks_spawn(const struct level *level)
{
    const struct kind *spawn = game_kind_with_role(level->game, ROLE_SPAWN);
    return spawn && level_layer_for(level, spawn) &&
           level_find_role(level, ROLE_SPAWN).generation == 0;
}

/* Reads the layers of a .level: those that it lists, and those that its game implies. */
#include "base/limits.h"
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/reading.h"

static const char layer_keys[] =
    "Name! Type Cell Offset Source Backdrop Hidden Inherit Residue. {Legend {Block*";

static bool read_source(const struct data_entry *pair, int32_t *source, struct error *error)
{
    if (pair && text_equal_nocase(pair->value, "any")) {
        *source = ANY_SOURCE;
        return true;
    }
    return data_int(pair, INT32_MIN, INT32_MAX, source, error);
}

static bool read_offset(const struct data_entry *pair, struct layer *layer, struct error *error)
{
    return place_read_lengths(pair, layer, &layer->offset, error) &&
           (!pair || layer_offset_is_valid(layer->offset) ||
            data_fail_value(pair, "an offset within the limit on coordinates", error));
}

static bool read_layer(struct reading *from, const struct data_entry *node, struct layer *layer)
{
    struct error *error = from->error;
    int type = (int)layer->type;
    bool inherits = true;
    if (!data_choice(data_find(node, "Type"), LAYER_TYPES, &type, error) ||
        !data_bool(data_find(node, "Inherit"), &inherits, error)) {
        return false;
    }
    layer->type = (enum layer_type)type;
    if (!inherits) {
        value_clear(&layer->residue);
    }
    return data_pixels(data_find(node, "Cell"), 1, &layer->cell_width, &layer->cell_height,
                       error) &&
           read_offset(data_find(node, "Offset"), layer, error) &&
           read_source(data_find(node, "Source"), &layer->source, error) &&
           data_bool(data_find(node, "Backdrop"), &layer->backdrop, error) &&
           data_bool(data_find(node, "Hidden"), &layer->hidden, error) &&
           reading_residue(from, node, &layer->residue) && reading_cells(from, node, layer);
}

/* Unless it is quoted, a name may be a game's layer in another letter case. */
static bool read_name(struct reading *from, const struct data_entry *pair, char **name)
{
    const struct game *game = from->level->game;
    if (!reading_text(from, pair, name)) {
        return false;
    }
    if (pair->quoted || game_layer_position(game, *name, 0) < game->layer_count) {
        return true;
    }
    for (size_t i = 0; i < game->layer_count; i++) {
        if (text_equal_nocase(game->layers[i]->name, *name)) {
            text_replace(name, game->layers[i]->name);
        }
    }
    return true;
}

/* Returns the implied layer that `node` describes, or else a new one on top. */
static struct layer *layer_for_node(struct reading *from, const struct data_entry *node, char *name)
{
    struct level *level = from->level;
    size_t namesakes = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        if (!text_equal(level->layers[i]->name, name)) {
            continue;
        }
        if (!from->layer_nodes[i]) {
            from->layer_nodes[i] = node;
            return level->layers[i];
        }
        namesakes++;
    }
    struct layer model = layer_as_defined(level->game, name, namesakes);
    model.name = name;
    struct layer *layer = level_add_layer_like(level, &model, from->error);
    if (layer) {
        from->layer_nodes[level->layer_count - 1] = node;
    } else {
        error_on_line(from->error, node->line, node->column);
    }
    return layer;
}

static bool read_node(struct reading *from, const struct data_entry *node)
{
    char *name = NULL;
    const bool named = data_check(node, layer_keys, from->error) &&
                       read_name(from, data_find(node, "Name"), &name);
    struct layer *layer = named ? layer_for_node(from, node, name) : NULL;
    free(name);
    return layer && read_layer(from, node, layer);
}

bool reading_layers(struct reading *from)
{
    const struct game *game = from->level->game;
    from->implies_layers = true;
    bool ok = data_bool(data_find(from->node, "ImplyLayers"), &from->implies_layers, from->error);
    from->layer_nodes = memory_new(LIMIT_LAYERS, sizeof *from->layer_nodes);
    for (size_t i = 0; ok && from->implies_layers && i < game->layer_count; i++) {
        ok = level_add_layer_like(from->level, game->layers[i], from->error) != NULL;
    }
    for (const struct data_entry *node = data_first(from->node); ok && node;
         node = data_next(from->node, node)) {
        ok = !data_is_node(node, "Layer") || read_node(from, node);
    }
    return ok;
}

const struct layer *reading_invent_layer(struct reading *from, const char *name)
{
    for (size_t i = 0; i < from->level->layer_count; i++) {
        struct layer *layer = from->level->layers[i];
        if (text_equal(layer->name, name) && layer->type == LAYER_TILES && layer->grid.count == 0) {
            layer->type = LAYER_OBJECTS;
            return layer;
        }
    }
    return level_add_layer(from->level, name, LAYER_OBJECTS, from->error);
}

/* The top level of a .game file. */
#include "base/limits.h"
#include "base/memory.h"
#include "format/game/definition.h"
#include "format/game/game_file.h"

enum { GAME_FORMAT = 1 };

static bool read_layer(struct definition *from, const struct data_entry *node)
{
    int type = LAYER_TILES;
    if (!data_check(node, "Name! Type Cell Backdrop", from->error) ||
        !data_choice(data_find(node, "Type"), "tiles objects", &type, from->error)) {
        return false;
    }
    if (from->game->layer_count >= LIMIT_LAYERS) {
        return error_at(from->error, node->line, node->column, "more than the limit of %zu layers",
                        LIMIT_LAYERS);
    }
    struct layer *layer =
        game_add_layer(from->game, data_find(node, "Name")->value, (enum layer_type)type);
    return data_pixels(data_find(node, "Cell"), 1, &layer->cell_width, &layer->cell_height,
                       from->error) &&
           data_bool(data_find(node, "Backdrop"), &layer->backdrop, from->error);
}

static bool read_tool(struct definition *from, const struct data_entry *node)
{
    int32_t digit = 0;
    if (!data_check(node, "Key! Name!", from->error) ||
        !data_int(data_find(node, "Key"), 1, TOOL_COUNT - 1, &digit, from->error)) {
        return false;
    }
    definition_text(node, "Name", &from->game->tool_names[digit]);
    return true;
}

static bool read_rule(struct definition *from, const struct data_entry *node)
{
    int severity = SEVERITY_WARNING;
    const char *known = data_find(node, "Field") ? "Name! Severity Kind Field Value! Message!"
                                                 : "Name! Severity Message Field";
    if (!data_check(node, known, from->error) ||
        !data_choice(data_find(node, "Severity"), "warning error", &severity, from->error)) {
        return false;
    }
    struct rule *rule = ARRAY_PUSH(from->game->rules, from->game->rule_count);
    rule->severity = (enum severity)severity;
    definition_text(node, "Name", &rule->name);
    definition_text(node, "Kind", &rule->kind);
    definition_text(node, "Field", &rule->field);
    definition_text(node, "Value", &rule->value);
    definition_text(node, "Message", &rule->message);
    return true;
}

static bool read_level_field(struct definition *from, const struct data_entry *node)
{
    return definition_field(from, node, &from->game->schema);
}

/* By sort rather than in file order, so that a terrain may come before the tiles that it names. */
static bool read_nodes(struct definition *from, const struct data_entry *game)
{
    static const struct {
        const char *name;
        bool (*read)(struct definition *from, const struct data_entry *node);
    } sorts[] = {
        {"Layer", read_layer},       {"Tileset", definition_tileset},
        {"Group", definition_group}, {"Terrain", definition_terrain},
        {"Tool", read_tool},         {"Kind", definition_kind},
        {"Field", read_level_field}, {"Rule", read_rule},
    };
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        for (const struct data_entry *node = data_first(game); node; node = data_next(game, node)) {
            if (!node->value && text_equal_nocase(node->key, sorts[i].name) &&
                !sorts[i].read(from, node)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_layer(const struct game *game, enum layer_type type)
{
    for (size_t i = 0; i < game->layer_count; i++) {
        if (game->layers[i]->type == type) {
            return true;
        }
    }
    return false;
}

static bool read_game(struct definition *from, const struct data_entry *node)
{
    struct game *game = from->game;
    if (!data_check_format(node, GAME_FORMAT, from->error) ||
        !data_check(node,
                    "Format Name! Title Cell Size Backdrop Ground Open {Layer* {Tileset* "
                    "{Group* {Terrain* {Tool* {Kind* {Field* {Rule*",
                    from->error) ||
        !data_pixels(data_find(node, "Cell"), 1, &game->cell_width, &game->cell_height,
                     from->error) ||
        !data_point(data_find(node, "Size"), &game->size, from->error) ||
        !data_colour(data_find(node, "Backdrop"), &game->backdrop, from->error) ||
        !data_bool(data_find(node, "Open"), &game->open, from->error) || !read_nodes(from, node)) {
        return false;
    }
    definition_text(node, "Name", &game->name);
    definition_text(node, "Title", &game->title);
    if (game->layer_count == 0) {
        game_add_layer(game, "main", LAYER_TILES);
    }
    if (game->kind_count > 0 && !has_layer(game, LAYER_OBJECTS)) {
        game_add_layer(game, "objects", LAYER_OBJECTS);
    }
    const struct data_entry *ground = data_find(node, "Ground");
    game->has_ground = ground != NULL;
    return !ground || game_parse_tile(game, ground->value, &game->ground, from->error) ||
           data_blame_value(ground, from->error);
}

struct game *game_read(const char *bytes, size_t size, const char *folder, struct error *error)
{
    struct data_file file;
    struct definition from = {.game = game_new(""), .folder = folder, .error = error};
    if (!data_file_read(&file, bytes, size, error) || !data_check(file.entries, "{Game!", error) ||
        !read_game(&from, data_first(file.entries))) {
        game_free(from.game);
        from.game = NULL;
    }
    words_clear(&from.words);
    data_file_clear(&file);
    return from.game;
}

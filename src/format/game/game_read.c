/* Reads the top level of a .game file. */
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
    /* Room is left for the layer of objects that may be implied. */
    char *name = definition_check_room(from, node, from->game->layer_count, LIMIT_LAYERS - 1)
                     ? definition_name(from, node)
                     : NULL;
    if (!name) {
        return false;
    }
    struct layer *layer = game_add_layer(from->game, name, (enum layer_type)type);
    free(name);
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
    return definition_text(from, node, "Name", &from->game->tool_names[digit]);
}

/* A rule about a mistyped kind, field or value would never fire, so each is checked here. */
static bool read_condition(struct definition *from, const struct data_entry *node,
                           struct rule *rule)
{
    const struct data_entry *named = data_find(node, "Kind");
    const struct kind *kind =
        named ? game_require_kind(from->game, named->value, from->error) : NULL;
    if (named && !kind) {
        return data_locate_error(named, from->error);
    }
    const struct field *field = definition_find_field(from, data_find(node, "Field"),
                                                      kind ? &kind->schema : &from->game->schema);
    if (!field) {
        return false;
    }
    if (field->type == FIELD_ATTACHMENT) {
        return data_fail_value(data_find(node, "Field"), "a field that is no file", from->error);
    }
    struct value value;
    rule->unless = data_find(node, "Unless") != NULL;
    const char *key = rule->unless ? "Unless" : "Value";
    rule->kind = text_copy(kind ? kind->name : NULL);
    rule->field = text_copy(field->name);
    const bool ok =
        game_read_value(data_find(node, key), field, from->folder, &value, from->error) &&
        definition_text(from, node, key, &rule->value);
    value_clear(&value);
    return ok;
}

static bool read_rule(struct definition *from, const struct data_entry *node)
{
    int severity = SEVERITY_WARNING;
    const char *known = "Name! Severity Message Field";
    if (data_find(node, "Field")) {
        known = data_find(node, "Unless") ? "Name! Severity Kind Field Unless Message!"
                                          : "Name! Severity Kind Field Value! Message!";
    }
    if (!data_check(node, known, from->error) ||
        !data_choice(data_find(node, "Severity"), "warning error", &severity, from->error)) {
        return false;
    }
    if (!definition_check_room(from, node, from->game->rule_count, MOST_DEFINED)) {
        return false;
    }
    struct rule *rule = ARRAY_PUSH(from->game->rules, from->game->rule_count);
    rule->severity = (enum severity)severity;
    rule->name = definition_name(from, node);
    return rule->name && definition_text(from, node, "Message", &rule->message) &&
           (!data_find(node, "Field") || read_condition(from, node, rule));
}

static bool read_level_field(struct definition *from, const struct data_entry *node)
{
    return definition_field(from, node, &from->game->schema);
}

/* By type of node rather than in file order, so that a terrain may come before the tiles that it
 * names. */
static bool read_nodes(struct definition *from, const struct data_entry *game)
{
    static const struct {
        const char *name;
        bool (*read)(struct definition *from, const struct data_entry *node);
    } sorts[] = {
        {"Layer", read_layer},
        {"Tileset", definition_tileset},
        {"Group", definition_group},
        {"Terrain", definition_terrain},
        {"Tool", read_tool},
        {"Kind", definition_kind},
        {"Field", read_level_field},
        {"Rule", read_rule},
        {"Movement", definition_movement},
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

static bool read_size(struct definition *from, const struct data_entry *pair)
{
    struct point *size = &from->game->size;
    return data_point(pair, size, from->error) &&
           (!pair || (MIN(size->x, size->y) >= 0 && MAX(size->x, size->y) <= LIMIT_COORDINATE) ||
            data_fail_value(pair, "pixels from 0 to the limit on coordinates", from->error));
}

static bool read_game(struct definition *from, const struct data_entry *node)
{
    struct game *game = from->game;
    if (!data_check_format(node, GAME_FORMAT, from->error) ||
        !data_check(node,
                    "Format Name! Title Cell Size Backdrop Ground Open {Layer* {Tileset* "
                    "{Group* {Terrain* {Tool* {Kind* {Field* {Rule* {Movement",
                    from->error) ||
        !data_pixels(data_find(node, "Cell"), 1, &game->cell_width, &game->cell_height,
                     from->error) ||
        !read_size(from, data_find(node, "Size")) ||
        !data_colour(data_find(node, "Backdrop"), &game->backdrop, from->error) ||
        !data_bool(data_find(node, "Open"), &game->open, from->error) ||
        !definition_text(from, node, "Name", &game->name) ||
        !definition_text(from, node, "Title", &game->title) || !read_nodes(from, node)) {
        return false;
    }
    if (game->layer_count == 0) {
        game_add_layer(game, "main", LAYER_TILES);
    }
    if (game->kind_count > 0 && !has_layer(game, LAYER_OBJECTS)) {
        game_add_layer(game, "objects", LAYER_OBJECTS);
    }
    const struct data_entry *ground = data_find(node, "Ground");
    game->has_ground = ground != NULL;
    return definition_tile(from, ground, &game->ground);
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

/* Reads the objects of a .level. */
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/suggest.h"
#include "format/level/game_reference.h"
#include "format/level/reading.h"
#include "format/stored.h"
#include "model/placeholder_game.h"

bool reading_is_object(const struct data_entry *entry)
{
    return !entry->value && !data_is_node(entry, "Layer") && !data_is_node(entry, "Tileset") &&
           !data_after_prefix(entry, FIELD_PREFIX) && !data_after_prefix(entry, RESIDUE_PREFIX);
}

/* An exact match, else one in another letter case, among the kinds that the game defines. */
static struct kind *defined_kind(struct game *game, const char *name)
{
    struct kind *near = NULL;
    struct kind *kind;
    for (size_t i = 0; (kind = game_kind_alike(game, name, i)); i++) {
        if (kind->defined) {
            if (text_equal(kind->name, name)) {
                return kind;
            }
            if (!near) {
                near = kind;
            }
        }
    }
    return near;
}

/*
 * Returns whether a Shape describes the kind, as in format 1, rather than the object. Takes NULL.
 */
static bool is_shape_of_kind(const struct data_entry *pair)
{
    return pair && text_lists("point zone", pair->value);
}

static struct kind *adopt_kind(struct reading *from, const struct data_entry *node,
                               const char *name)
{
    struct game *game = from->level->game;
    const struct data_entry *shape = data_find(node, "Shape");
    bool is_zone = data_find(node, "From") != NULL;
    if (is_shape_of_kind(shape)) {
        is_zone = text_equal_nocase(shape->value, "zone");
    } else if (shape && data_find(node, "Size")) {
        is_zone = true;
    }
    if (game_adopt_kind(game, name, is_zone, from->error)) {
        return game_kind_exact(game, name);
    }
    error_on_line(from->error, node->line, node->column);
    return NULL;
}

static struct kind *read_explicit_kind(struct reading *from, const struct data_entry *node)
{
    const struct data_entry *pair = data_find(node, "Kind");
    char *name = NULL;
    if (!pair) {
        error_at(from->error, node->line, node->column, "expected Kind in {%s", node->key);
        return NULL;
    }
    if (!reading_text(from, pair, &name)) {
        return NULL;
    }
    struct kind *kind = pair->quoted ? NULL : defined_kind(from->level->game, name);
    if (!kind) {
        kind = adopt_kind(from, node, name);
    }
    free(name);
    return kind;
}

static void fail_unknown_kind(struct reading *from, const struct data_entry *node)
{
    const struct game *game = from->level->game;
    struct texts known = {0};
    for (size_t i = 0; i < game->kind_count; i++) {
        if (game->kinds[i]->defined) {
            *ARRAY_PUSH(known.items, known.count) = text_format("{%s", game->kinds[i]->name);
        }
    }
    data_list_words(LEVEL_NODES, "{", &known);
    data_fail_unknown(from->node, node, &known, from->error);
    texts_clear(&known);
}

static struct kind *read_kind(struct reading *from, const struct data_entry *node)
{
    if (data_is_node(node, "Object")) {
        return read_explicit_kind(from, node);
    }
    const struct data_entry *stray = data_find(node, "Kind");
    if (!stray && is_shape_of_kind(data_find(node, "Shape"))) {
        stray = data_find(node, "Shape");
    }
    if (stray) {
        error_at(from->error, stray->line, stray->column,
                 "expected %s only in {Object; a field of that name is written " FIELD_PREFIX "%s",
                 stray->key, stray->key);
        return NULL;
    }
    struct kind *kind = defined_kind(from->level->game, node->key);
    if (!kind && game_is_placeholder(from->level->game)) {
        const bool is_zone = data_find(node, "From") != NULL;
        kind = placeholder_learn_kind(from->level->game, node->key, is_zone, from->error);
        if (!kind) {
            error_on_line(from->error, node->line, node->column);
        }
    } else if (!kind) {
        fail_unknown_kind(from, node);
    }
    return kind;
}

static const struct layer *find_layer(struct reading *from, const char *name, int32_t number)
{
    const struct level *level = from->level;
    struct suggestion nearest = suggestion_for(name);
    const struct layer *named = level_layer_named(level, name);
    for (size_t i = 0; named && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (text_equal(layer->name, named->name) && layer->type == LAYER_OBJECTS && --number == 0) {
            return layer;
        }
    }
    if (game_is_placeholder(level->game)) {
        return reading_invent_layer(from, name);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i]->type == LAYER_OBJECTS && !named) {
            suggestion_offer(&nearest, level->layers[i]->name);
        }
    }
    error_set(from->error, "there is no such layer of objects as '%s'%s", name, nearest.hint);
    return NULL;
}

static const struct layer *read_layer_choice(struct reading *from, const struct data_entry *node,
                                             const struct kind *kind)
{
    const struct data_entry *pair = data_find(node, "Layer");
    const struct data_entry *numbered = data_find(node, "LayerNumber");
    const struct layer *layer = NULL;
    int32_t number = 1;
    char *name = NULL;
    if (!pair && numbered) {
        error_at(from->error, numbered->line, numbered->column, "expected Layer with LayerNumber");
    } else if (!pair) {
        layer = level_layer_for(from->level, kind);
        if (!layer) {
            layer = reading_invent_layer(from, "objects");
        }
    } else if (reading_text(from, pair, &name) &&
               data_int(numbered, 1, (int32_t)LIMIT_LAYERS, &number, from->error)) {
        layer = find_layer(from, name, number);
    }
    if (!layer) {
        error_on_line(from->error, pair ? pair->line : node->line,
                      pair ? pair->value_column : node->column);
    }
    free(name);
    return layer;
}

static bool read_id(const struct data_entry *pair, int64_t *id, struct error *error)
{
    return !pair || number_parse_int(pair->value, INT64_MIN, INT64_MAX, id, error) ||
           data_locate_error(pair, error);
}

static bool read_shape(const struct data_entry *pair, struct object *object, struct error *error)
{
    if (!pair || is_shape_of_kind(pair)) {
        return true;
    }
    object->shape = object_shape_read(pair->value);
    stored_note_shape_key(object);
    return object->shape ||
           data_fail_value(pair,
                           "ellipse, capsule or text, or polygon or polyline and its points, as "
                           "polygon 0,0 32,0 0,16; a field of that name is written " FIELD_PREFIX
                           "Shape",
                           error);
}

static bool read_object(struct reading *from, const struct data_entry *node)
{
    struct level *level = from->level;
    struct kind *kind = read_kind(from, node);
    if (!kind) {
        return false;
    }
    struct kind defined = kind_as_defined(level->game, kind);
    const struct layer *layer = read_layer_choice(from, node, &defined);
    if (!layer) {
        return false;
    }
    struct object object = object_of_kind(kind, layer->id);
    struct schema *schema = game_is_placeholder(level->game) ? &kind->schema : &defined.schema;
    if (!reading_fields(from, node, OBJECT_KEYS, schema, &object.fields) ||
        !place_read_object(node, level, &defined, &object, from->error) ||
        !read_id(data_find(node, "Id"), &object.file_id, from->error) ||
        !reading_residue(from, node, &object.residue) ||
        !read_shape(data_find(node, "Shape"), &object, from->error)) {
        object_clear(&object);
        return false;
    }
    stored_unpack_object(level, &object);
    return level_add_object(level, object, NULL, from->error) ||
           error_on_line(from->error, node->line, node->column);
}

bool reading_objects(struct reading *from)
{
    struct level *level = from->level;
    bool implied = true;
    bool ok = data_bool(data_find(from->node, "ImplySpawn"), &implied, from->error);
    for (const struct data_entry *node = data_first(from->node); ok && node;
         node = data_next(from->node, node)) {
        ok = !reading_is_object(node) || (read_object(from, node) && reading_progress(from, node));
    }
    if (ok && implied && level_lacks_spawn(level)) {
        const struct kind *spawn = game_kind_with_role(level->game, ROLE_SPAWN);
        ok = level_add_object(level, object_of_kind(spawn, level_layer_for(level, spawn)->id), NULL,
                              from->error);
    }
    return ok;
}

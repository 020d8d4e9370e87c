/* Writes the nodes of a .level. Whatever a reader would assume is left out. */
#include <string.h>
#include <strings.h>

#include "base/ascii.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "format/level/game_reference.h"
#include "format/level/notation.h"
#include "format/level/writing.h"
#include "format/stored.h"
#include "syntax/data/lines.h"

void writing_clear(struct writing *to)
{
    buffer_clear(&to->out.text);
    buffer_clear(&to->scratch);
}

static bool are_pixels(int32_t x, int32_t y, int32_t least)
{
    return MIN(x, y) >= least && MAX(x, y) <= LIMIT_CELL_PIXELS;
}

bool check_level_writable(const struct level *level, struct error *error)
{
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const struct tileset *set = &level->tilesets.items[i];
        if (!are_pixels(set->tile_width, set->tile_height, 0) ||
            !are_pixels(set->margin.x, set->margin.y, 0) ||
            !are_pixels(set->spacing.x, set->spacing.y, 0) || MIN(set->columns, set->rows) < 0) {
            return error_set(error, "a measure of tileset '%s' is negative or past the limit of %d",
                             set->name, LIMIT_CELL_PIXELS);
        }
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (!are_pixels(layer->cell_width, layer->cell_height, 1) ||
            !layer_offset_is_valid(layer->offset)) {
            return error_set(error, "the cell size or offset of layer '%s' passes the limit",
                             layer->name);
        }
    }
    return level_size_is_valid(level->size) ||
           error_set(error, "the level's size is negative or past the limit on coordinates");
}

static void write_flag(struct writing *to, const char *key, bool flag, bool usual)
{
    if (flag != usual) {
        data_write_text(&to->out, key, flag ? "yes" : "no", false);
    }
}

static void write_pair_unless_default(struct writing *to, const char *key, struct cell pair,
                                      struct cell usual)
{
    if (!cell_equal(pair, usual)) {
        data_write_ints(&to->out, key, pair.x, pair.y);
    }
}

void writing_level_keys(struct writing *to, bool imply_layers, const struct value *before)
{
    const struct level *level = to->level;
    const struct game *game = level->game;
    data_write_int(&to->out, "Format", level_format_needed(level));
    game_reference_write(&to->out, game, to->folder);
    /* A map of an open game brings its own size of cell, which the definition cannot know. */
    if (game_is_generic(game)) {
        data_write_ints(&to->out, "Cell", game->cell_width, game->cell_height);
    }
    if (level_has_edges(level) || !place_identical(level->size, game->size)) {
        place_write_pixels(&to->out, "Size", level->size);
    }
    write_flag(to, "ImplyLayers", imply_layers, true);
    write_flag(to, "ImplySpawn", !level_lacks_spawn(level), true);
    struct value fields = stored_level_fields(level);
    writing_fields(to, &fields, before, &game->schema, LEVEL_KEYS);
    value_clear(&fields);
}

void writing_level_residue(struct writing *to)
{
    struct value residue = stored_level_residue(to->level);
    writing_residue(to, &residue);
    value_clear(&residue);
}

void writing_tileset_keys(struct writing *to, const struct tileset *tileset)
{
    data_write_int(&to->out, "Source", tileset->source);
    data_write_text(&to->out, "Name", tileset->name ? tileset->name : "", false);
    if (tileset->image.type != VALUE_NULL || tileset->image.tag) {
        notation_write(&to->out, "Image", &tileset->image, to->folder);
    }
    data_write_ints(&to->out, "Size", tileset->tile_width, tileset->tile_height);
    write_pair_unless_default(to, "Margin", tileset->margin, (struct cell){0});
    write_pair_unless_default(to, "Spacing", tileset->spacing, (struct cell){0});
    if (tileset->columns != 0) {
        data_write_int(&to->out, "Columns", tileset->columns);
    }
    if (tileset->rows != 0) {
        data_write_int(&to->out, "Rows", tileset->rows);
    }
    struct value residue = stored_tileset_residue(tileset);
    writing_residue(to, &residue);
    value_clear(&residue);
}

void writing_tileset(struct writing *to, const struct tileset *tileset)
{
    data_open(&to->out, "Tileset");
    writing_tileset_keys(to, tileset);
    data_close(&to->out);
}

/*
 * Returns whether a reader would take the name for a game's layer in another letter case, or
 * mistyped.
 */
static bool resembles_game_layer(const struct level *level, const char *name)
{
    const struct game *game = level->game;
    struct suggestion nearest = suggestion_for(name);
    bool resembles = false;
    for (size_t i = 0; i < game->layer_count; i++) {
        resembles = resembles || text_equal_nocase(game->layers[i]->name, name);
        suggestion_offer(&nearest, game->layers[i]->name);
    }
    return (resembles || (*nearest.hint && level_implies_layers(level))) &&
           game_layer_position(game, name, 0) == game->layer_count;
}

static void write_layer_settings(struct writing *to, size_t position)
{
    const struct layer *layer = to->level->layers[position];
    const struct layer usual = layer_as_defined(to->level->game, layer->name,
                                                layer_index_among_same_name(to->level, position));
    if (layer->type != usual.type) {
        data_write_text(&to->out, "Type", layer_type_name(layer->type), false);
    }
    write_pair_unless_default(to, "Cell", layer_cell_size(layer), layer_cell_size(&usual));
    if (!place_identical(layer->offset, usual.offset)) {
        place_write_pixels(&to->out, "Offset", layer->offset);
    }
    if (layer->source != usual.source && layer->source == ANY_SOURCE) {
        data_write_text(&to->out, "Source", "any", false);
    } else if (layer->source != usual.source) {
        data_write_int(&to->out, "Source", layer->source);
    }
    write_flag(to, "Backdrop", layer->backdrop, usual.backdrop);
    write_flag(to, "Hidden", layer->hidden, usual.hidden);
    struct value residue = stored_layer_residue(to->level, layer);
    if (!value_identical(&residue, &usual.residue)) {
        write_flag(to, "Inherit", usual.residue.count == 0, true);
        writing_residue(to, &residue);
    }
    value_clear(&residue);
}

void writing_layer_keys(struct writing *to, size_t position)
{
    const char *name = to->level->layers[position]->name;
    data_write_text(&to->out, "Name", name,
                    resembles_game_layer(to->level, name) || line_has_trailing_comment(name));
    write_layer_settings(to, position);
}

bool writing_layer(struct writing *to, size_t position)
{
    data_open(&to->out, "Layer");
    writing_layer_keys(to, position);
    const bool ok = writing_cells(to, &to->level->layers[position]->grid);
    data_close(&to->out);
    return ok;
}

bool writing_can_omit_layer(const struct level *level, size_t position)
{
    const struct layer *layer = level->layers[position];
    if (position >= level->game->layer_count || layer->grid.count > 0) {
        return false;
    }
    for (size_t i = position + 1; i < level->layer_count; i++) {
        if (text_equal(level->layers[i]->name, layer->name)) {
            return false;
        }
    }
    struct writing trial = {.level = level, .folder = "/"};
    write_layer_settings(&trial, position);
    const bool usual = trial.out.text.size == 0;
    writing_clear(&trial);
    return usual;
}

static void write_layer_choice(struct writing *to, const struct object *object,
                               const struct kind *kind)
{
    const struct level *level = to->level;
    const struct layer *layer = level_layer(level, object->layer);
    if (layer == level_layer_for(level, kind)) {
        return;
    }
    data_write_text(&to->out, "Layer", layer->name, false);
    const size_t number = object_layer_number(level, layer);
    if (number > 1) {
        data_write_int(&to->out, "LayerNumber", (int64_t)number);
    }
}

/* Returns whether a reader would take the kind's name for another kind's. */
static bool resembles_defined_kind(const struct game *game, const struct kind *kind)
{
    const struct kind *other;
    for (size_t i = 0; (other = game_kind_alike(game, kind->name, i)); i++) {
        if (other != kind && other->defined) {
            return true;
        }
    }
    return false;
}

void writing_object_keys(struct writing *to, const struct object *object, bool explicit,
                         const struct value *before)
{
    const struct game *game = to->level->game;
    const struct kind kind = kind_as_defined(game, object->kind);
    if (explicit) {
        data_write_text(&to->out, "Kind", kind.name, resembles_defined_kind(game, object->kind));
    }
    if (stored_shape_needs_key(to->level, object)) {
        char *shape = object_shape_text(object->shape);
        data_write_text(&to->out, "Shape", shape, false);
        free(shape);
    } else if (explicit && !kind.defined && kind.is_zone) {
        data_write_text(&to->out, "Shape", "zone", false);
    }
    write_layer_choice(to, object, &kind);
    if (object->file_id != NO_FILE_ID) {
        data_write_int(&to->out, "Id", object->file_id);
    }
    place_write_object(&to->out, to->level, &kind, object);
    struct object copy = {0};
    const struct object *stored = stored_object(to->level, object, &copy);
    writing_fields(to, &stored->fields, before, &kind.schema, OBJECT_KEYS);
    writing_residue(to, &stored->residue);
    object_clear(&copy);
}

void writing_object(struct writing *to, const struct object *object)
{
    const struct kind *kind = object->kind;
    const bool explicit = !kind->defined || !name_can_be_bare(kind->name, LEVEL_NODES) ||
                          resembles_defined_kind(to->level->game, kind);
    buffer_truncate(&to->scratch, 0);
    buffer_add_text(&to->scratch, explicit ? "Object" : kind->name);
    to->scratch.bytes[0] = ascii_upper(to->scratch.bytes[0]);
    data_open(&to->out, to->scratch.bytes);
    writing_object_keys(to, object, explicit, NULL);
    data_close(&to->out);
}

bool writing_level(struct writing *to)
{
    const struct level *level = to->level;
    const bool implied = level_implies_layers(level);
    struct keys keys = {0};
    bool ok = true;
    data_open(&to->out, "Level");
    writing_level_keys(to, implied, NULL);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        writing_tileset(to, &level->tilesets.items[i]);
    }
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        ok = (implied && writing_can_omit_layer(level, i)) || writing_layer(to, i);
    }
    level_objects(level, NULL, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        writing_object(to, level_object(level, keys.items[i]));
        ok = format_progress(to->options, i, keys.count, to->error);
    }
    writing_level_residue(to);
    data_close(&to->out);
    keys_clear(&keys);
    return ok;
}

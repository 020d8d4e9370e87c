/* Whether and how a level is translated, and which layer goes where. */
#include "format/translate/translate.h"

#include "base/memory.h"
#include "format/game/game_file.h"
#include "format/int_grid.h"
#include "format/translate/translation.h"

static bool same_game(const struct game *a, const struct game *b)
{
    return text_equal(a->name, b->name) && text_equal(a->path, b->path);
}

/* A game without tiles of its own, such as Tiled's, takes any level as it is. */
static bool accepts_anything(const struct game *game)
{
    return game->open && game->tilesets.count == 0 && game->tile_index.count == 0;
}

static bool asks_for_changes(const struct format_options *options)
{
    return options->map.count > 0 || options->tile || options->terrain;
}

/* Copies everything of a level but its cells and objects. The copy takes `game`. */
static struct level *copy_empty_level(const struct level *from, struct game *game)
{
    struct level *level = level_new_with_layout(game, from);
    if (game->open && !game->path) {
        /* A map brings its own size of cell, which a built-in definition cannot know. */
        game->cell_width = from->game->cell_width;
        game->cell_height = from->game->cell_height;
    }
    level->fields = value_copy(&from->fields);
    if (same_game(game, from->game)) {
        buffer_add(&level->source, buffer_text(&from->source), from->source.size);
    }
    return level;
}

/* Creates the empty level that a translation fills. The level takes `game`. */
static struct level *new_empty_level(const struct level *from, struct game *game,
                                     enum translation_mode mode, const char *layer)
{
    if (mode != TRANSLATE_TO_INT_GRID) {
        return mode == TRANSLATE_COPY ? copy_empty_level(from, game) : int_grid_new_level(game);
    }
    struct level *level = level_new(game);
    struct error unreachable;
    /* The writer finds this layer by the name that the user gave. */
    level_add_layer(level, layer ? layer : "main", LAYER_TILES, &unreachable);
    return level;
}

static struct map_term default_ground(const struct game *game, const struct layer *layer)
{
    const int32_t source = layer ? layer->source : ANY_SOURCE;
    if (game->has_ground) {
        return (struct map_term){TERM_TILE, .tile = game->ground};
    }
    for (size_t i = 0; i < game->tile_index.count; i++) {
        const struct tile_type *type = &game->tile_types[i];
        if (type->solid && (source == ANY_SOURCE || source == type->tile.source)) {
            return (struct map_term){TERM_TILE, .tile = type->tile};
        }
    }
    if (source == ANY_SOURCE && game->tilesets.count == 0) {
        return (struct map_term){.type = TERM_EMPTY};
    }
    const struct tile first = {source == ANY_SOURCE ? game->tilesets.items[0].source : source};
    return (struct map_term){TERM_TILE, .tile = first};
}

static bool choose_ground(struct translation *translation)
{
    const struct format_options *options = translation->options;
    if (options->terrain) {
        return mapping_read_terrain(translation->to, options->terrain, &translation->ground,
                                    translation->error) ||
               error_within(translation->error, "--terrain");
    }
    if (options->tile) {
        return (mapping_read_tile(translation->to, options->tile, &translation->ground,
                                  translation->error) &&
                (translation->ground.type == TERM_TILE ||
                 error_set(translation->error, "0 is an empty cell"))) ||
               error_within(translation->error, "--tile");
    }
    if (translation->mode == TRANSLATE_TO_INT_GRID ||
        (translation->mode == TRANSLATE_TO_GAME && int_grid_is_numbered(translation->from))) {
        translation->ground = default_ground(
            translation->to->game, level_layer(translation->to, translation->to_frame.id));
    }
    return true;
}

/*
 * Finds the layer that the one at `position` goes to: by the user's mapping, or else by name or,
 * for TRANSLATE_COPY, by position.
 */
static struct layer *find_target_layer(struct translation *translation, size_t position,
                                       bool *is_mapped)
{
    const struct layer *layer = translation->from->layers[position];
    const struct map_pair *pair =
        mapping_use(&translation->mapping, (struct map_term){TERM_LAYER, .layer = layer});
    *is_mapped = pair != NULL;
    if (pair) {
        return pair->to.type == TERM_LAYER ? level_edit_layer(translation->to, pair->to.layer->id)
                                           : NULL;
    }
    if (translation->mode == TRANSLATE_COPY) {
        return translation->to->layers[position];
    }
    const struct layer *named = level_layer_named(translation->to, layer->name);
    return translation->mode == TRANSLATE_TO_GAME && named && named->type == layer->type
               ? level_edit_layer(translation->to, named->id)
               : NULL;
}

/* The layers in whose cells the two levels are measured; either may be NULL. */
static void set_frames(struct translation *translation, const struct layer *from,
                       const struct layer *to)
{
    translation->from_frame = level_cell_layout(translation->from, from);
    translation->to_frame = level_cell_layout(translation->to, to);
}

/* Sends the main layer to the main layer, or what the option `layer` puts in place of either. */
static bool match_main_layers(struct translation *translation, struct layer **targets,
                              bool *is_mapped)
{
    const char *name = translation->options->layer;
    const struct layer *from = level_main_layer(translation->from);
    const struct layer *to = level_main_layer(translation->to);
    bool forced = translation->mode == TRANSLATE_TO_INT_GRID;
    if (translation->mode == TRANSLATE_TO_INT_GRID) {
        from = int_grid_layer(translation->from, name, translation->error);
        if (!from || from->type == LAYER_OPAQUE) {
            return from && error_set(translation->error,
                                     "layer '%s' holds neither tiles nor objects", from->name);
        }
    } else if (name && from && !text_equal(name, from->name) &&
               translation->mode == TRANSLATE_TO_GAME && int_grid_is_numbered(translation->from)) {
        forced = true;
        to = int_grid_layer(translation->to, name, translation->error);
        if (!to || to->type != LAYER_TILES) {
            return to && error_set(translation->error, "layer '%s' holds no tiles", to->name);
        }
    }
    for (size_t i = 0; !forced && to && i < translation->from->layer_count; i++) {
        if (targets[i] == to) {
            from = translation->from->layers[i];
        }
    }
    if (from && to) {
        const size_t position = level_layer_position(translation->from, from->id);
        if (!is_mapped[position] && (forced || !targets[position])) {
            targets[position] = level_edit_layer(translation->to, to->id);
        }
        if (targets[position]) {
            to = targets[position];
        }
    }
    set_frames(translation, from, to);
    return true;
}

static bool affects_bounds(struct translation *translation, const struct object *object)
{
    if (translation->mode == TRANSLATE_TO_GAME || object->layer == translation->from_frame.id) {
        return true;
    }
    const struct map_pair *pair =
        mapping_use(&translation->mapping, (struct map_term){TERM_KIND, .kind = object->kind});
    return pair && pair->to.type == TERM_TILE;
}

/* A level that must have edges gets them around all that it holds, which moves to start at 0,0. */
static void choose_edges(struct translation *translation)
{
    const struct level *from = translation->from;
    if (translation->mode == TRANSLATE_TO_GAME && translation->to->game->size.x <= 0) {
        if (level_has_edges(from) && !int_grid_is_numbered(from)) {
            report_add(translation->losses, NOTE_INFO,
                       "levels of %s have no edges, so these were not kept",
                       translation->to->game->name);
        }
        return;
    }
    struct area area = level_bounds(from, &translation->from_frame);
    for (size_t i = 0; !level_has_edges(from) && i < from->objects.count; i++) {
        const struct object *object = level_object_at(from, i);
        if (affects_bounds(translation, object)) {
            area = area_union(area, object_cells(object, &translation->from_frame));
        }
    }
    if (area_is_empty(area)) {
        if (translation->mode == TRANSLATE_TO_GAME) {
            translation->to->size = translation->to->game->size;
        }
        return;
    }
    translation->shift = (struct cell){-area.left, -area.top};
    int_grid_set_size(translation->to, &translation->to_frame, area_width(area), area_height(area));
}

/* Returns whether copying the layer cell for cell keeps its position relative to the main layer. */
static bool stays_in_place(const struct translation *translation, const struct layer *layer,
                           const struct layer *target)
{
    const struct layer *from = &translation->from_frame;
    const struct layer *to = &translation->to_frame;
    const bool like_frame =
        layer->cell_width == from->cell_width && layer->cell_height == from->cell_height;
    return layer->cell_width * to->cell_width == target->cell_width * from->cell_width &&
           layer->cell_height * to->cell_height == target->cell_height * from->cell_height &&
           (layer->offset.x - from->offset.x) * to->cell_width ==
               (target->offset.x - to->offset.x) * from->cell_width &&
           (layer->offset.y - from->offset.y) * to->cell_height ==
               (target->offset.y - to->offset.y) * from->cell_height &&
           (like_frame || cell_equal(translation->shift, (struct cell){0, 0}));
}

static bool translate_layer(struct translation *translation, const struct layer *layer,
                            struct layer *target, bool is_mapped)
{
    if (!target && !is_mapped && (layer->grid.count > 0 || layer->type == LAYER_OPAQUE)) {
        report_add(translation->losses, NOTE_LOSS, "layer '%s'", layer->name);
    }
    if (!target || layer->grid.count == 0) {
        return true;
    }
    target->hidden = layer->hidden;
    if (!stays_in_place(translation, layer, target)) {
        report_add(translation->losses, NOTE_LOSS, "the cell size or offset of layer '%s'",
                   layer->name);
    }
    return translate_cells(translation, layer, target);
}

/* TRANSLATE_COPY needs none of this, since it starts from a copy. */
static void translate_size_and_fields(struct translation *translation)
{
    const struct level *from = translation->from;
    struct output losses = {.report = translation->losses};
    choose_edges(translation);
    translate_fields(translation, "the level", &from->game->schema, &from->fields,
                     &translation->to->game->schema, &translation->to->fields);
    output_report_foreign_residue(&losses, from, "");
    if (translation->mode == TRANSLATE_TO_INT_GRID) {
        report_add(translation->losses, NOTE_LOSS,
                   "the game %s and its tiles: each would be a number", from->game->name);
    }
}

static bool translate_content(struct translation *translation)
{
    const size_t count = translation->from->layer_count;
    struct layer **targets = memory_new(count, sizeof *targets);
    bool *is_mapped = memory_new(count, sizeof *is_mapped);
    for (size_t i = 0; i < count; i++) {
        targets[i] = find_target_layer(translation, i, &is_mapped[i]);
    }
    bool ok = match_main_layers(translation, targets, is_mapped) && choose_ground(translation);
    if (ok && translation->mode != TRANSLATE_COPY) {
        translate_size_and_fields(translation);
    }
    /* Objects go first: they keep their orders, and those made from cells come after. */
    ok = ok && translate_objects(translation, targets);
    for (size_t i = 0; ok && i < count; i++) {
        ok = translate_layer(translation, translation->from->layers[i], targets[i], is_mapped[i]);
    }
    free(targets);
    free(is_mapped);
    return ok;
}

/*
 * Translates the level into a new one, which takes `game`. `format` is the format being written, or
 * NULL.
 */
static struct level *translate(const struct level *level, struct game *game,
                               const struct format *format, enum translation_mode mode,
                               const struct format_options *options, struct report *report,
                               struct error *error)
{
    struct translation translation = {
        .from = level,
        .to = new_empty_level(level, game, mode, options->layer),
        .mode = mode,
        .options = options,
        .warns_of_merged_tiles = format && format->is_int_grid && !format->is_image,
        .kind_counts = memory_new(game->kind_count, sizeof *translation.kind_counts),
        .report = report,
        .losses = mode == TRANSLATE_TO_INT_GRID && options->is_copy ? NULL : report,
        .error = error,
    };
    if (mapping_read(&options->map, level, translation.to, &translation.mapping, report, error) &&
        translate_content(&translation)) {
        mapping_warn_unused(&translation.mapping, report);
        if ((options->tile || options->terrain) && !translation.ground_used) {
            report_add(report, NOTE_WARNING, "%s matches nothing: no solid cell needs a tile",
                       options->terrain ? "--terrain" : "--tile");
        }
    } else {
        level_free(translation.to);
        translation.to = NULL;
    }
    mapping_clear(&translation.mapping);
    free(translation.kind_counts);
    return translation.to;
}

bool translate_to_game(const struct level *level, const char *game,
                       const struct format_options *options, struct report *report,
                       struct level **translated, struct error *error)
{
    const char *own = level->game->path ? level->game->path : level->game->name;
    *translated = NULL;
    if ((!game || text_equal(game, own)) && !asks_for_changes(options)) {
        return true;
    }
    /* A level owns its game, so even the same one is loaded again. */
    struct game *target = game_load(game ? game : own, NULL, NULL, error);
    if (!target) {
        return false;
    }
    const bool same = !game || same_game(target, level->game);
    if (same && !asks_for_changes(options)) {
        game_free(target);
        return true;
    }
    const enum translation_mode mode =
        same || accepts_anything(target) ? TRANSLATE_COPY : TRANSLATE_TO_GAME;
    *translated = translate(level, target, NULL, mode, options, report, error);
    return *translated != NULL;
}

bool translate_for_output(const struct level *level, const struct format *format,
                          struct output *output, struct level **translated, struct error *error)
{
    const struct format_options *options = output->options;
    if (format->is_int_grid && options->is_copy) {
        int_grid_warn_if_blank(level, options->layer, output->report);
    }
    if (format->is_int_grid && !int_grid_is_numbered(level)) {
        struct game *game = game_load(INT_GRID_GAME, NULL, output->report, error);
        *translated = game ? translate(level, game, format, TRANSLATE_TO_INT_GRID, options,
                                       output->report, error)
                           : NULL;
        return *translated != NULL;
    }
    /* For a save, the option only says which game the level was opened with. */
    const char *game = options->is_copy ? options->game : NULL;
    if (format->game) {
        game = format->is_int_grid || text_equal(format->game, level->game->name) ? NULL
                                                                                  : format->game;
    }
    return translate_to_game(level, game, options, output->report, translated, error);
}

/* Whether and how a level is translated, and which layer goes where. */
#include "format/translate/translate.h"

#include "base/memory.h"
#include "format/bitmap/int_grid.h"
#include "format/game/game_file.h"
#include "format/translate/translation.h"

static bool same_game(const struct game *a, const struct game *b)
{
    return text_equal(a->name, b->name) && text_equal(a->path, b->path);
}

/* As Tiled's does: such a game has no tiles of its own, and so takes any level as it is. */
static bool takes_anything(const struct game *game)
{
    return game->open && game->tilesets.count == 0 && game->tile_index.count == 0;
}

static bool asks_for_changes(const struct format_options *options)
{
    return options->map.count > 0 || options->tile || options->terrain;
}

/* Takes `game`. The copy has everything but cells and objects. */
static struct level *copy_shell(const struct level *from, struct game *game)
{
    struct level *level = level_new(game);
    struct error unreachable; /* the original is within the limits */
    level->size = from->size;
    level->fields = value_copy(&from->fields);
    level->residue = value_copy(&from->residue);
    for (size_t i = 0; i < from->tilesets.count; i++) {
        tilesets_add_copy(&level->tilesets, &from->tilesets.items[i]);
    }
    for (size_t i = 0; i < from->layer_count; i++) {
        level_add_layer_like(level, from->layers[i], &unreachable);
    }
    if (same_game(game, from->game)) {
        buffer_add(&level->source, buffer_text(&from->source), from->source.size);
    }
    return level;
}

/* Takes `game`. */
static struct level *new_shell(const struct level *from, struct game *game, enum manner manner,
                               const char *layer)
{
    if (manner != MANNER_FLAT) {
        return manner == MANNER_VERBATIM ? copy_shell(from, game) : int_grid_new_level(game);
    }
    struct level *level = level_new(game);
    struct error unreachable;
    /* The writer will look for it under the name that the user gave. */
    level_add_layer(level, layer ? layer : "main", LAYER_TILES, &unreachable);
    return level;
}

static struct thing usual_ground(const struct game *game, const struct layer *layer)
{
    const int32_t source = layer ? layer->source : ANY_SOURCE;
    if (game->has_ground) {
        return (struct thing){SORT_TILE, .tile = game->ground};
    }
    for (size_t i = 0; i < game->tile_index.count; i++) {
        const struct tile_type *type = &game->tile_types[i];
        if (type->solid && (source == ANY_SOURCE || source == type->tile.source)) {
            return (struct thing){SORT_TILE, .tile = type->tile};
        }
    }
    if (source == ANY_SOURCE && game->tilesets.count == 0) {
        return (struct thing){.sort = SORT_EMPTY};
    }
    const struct tile first = {source == ANY_SOURCE ? game->tilesets.items[0].source : source};
    return (struct thing){SORT_TILE, .tile = first};
}

static bool choose_ground(struct translation *work)
{
    const struct format_options *options = work->options;
    if (options->terrain) {
        return mapping_read_terrain(work->to, options->terrain, &work->ground, work->error) ||
               error_within(work->error, "--terrain");
    }
    if (options->tile) {
        return (mapping_read_tile(work->to, options->tile, &work->ground, work->error) &&
                (work->ground.sort == SORT_TILE || error_set(work->error, "0 is an empty cell"))) ||
               error_within(work->error, "--tile");
    }
    if (work->manner == MANNER_FLAT ||
        (work->manner == MANNER_FOREIGN && int_grid_is_numbered(work->from))) {
        work->ground = usual_ground(work->to->game, level_layer(work->to, work->to_frame.id));
    }
    return true;
}

/* By the user's pairs, else by name or, in a verbatim copy, by position. */
static struct layer *counterpart(struct translation *work, size_t position, bool *settled)
{
    const struct layer *layer = work->from->layers[position];
    const struct pair *pair =
        mapping_use(&work->mapping, (struct thing){SORT_LAYER, .layer = layer});
    *settled = pair != NULL;
    if (pair) {
        return pair->to.sort == SORT_LAYER ? level_edit_layer(work->to, pair->to.layer->id) : NULL;
    }
    if (work->manner == MANNER_VERBATIM) {
        return work->to->layers[position];
    }
    const struct layer *named = level_layer_named(work->to, layer->name);
    return work->manner == MANNER_FOREIGN && named && named->type == layer->type
               ? level_edit_layer(work->to, named->id)
               : NULL;
}

/* The layers in whose cells the two levels are measured; either may be NULL. */
static void set_frames(struct translation *work, const struct layer *from, const struct layer *to)
{
    work->from_frame = level_frame(work->from, from);
    work->to_frame = level_frame(work->to, to);
}

/* Sends the main layer to the main layer, or what the option `layer` puts in place of either. */
static bool match_main_layers(struct translation *work, struct layer **targets, bool *settled)
{
    const char *name = work->options->layer;
    const struct layer *from = level_main_layer(work->from);
    const struct layer *to = level_main_layer(work->to);
    bool forced = work->manner == MANNER_FLAT;
    if (work->manner == MANNER_FLAT) {
        from = int_grid_layer(work->from, name, work->error);
        if (!from || from->type == LAYER_OPAQUE) {
            return from &&
                   error_set(work->error, "layer '%s' holds neither tiles nor objects", from->name);
        }
    } else if (name && from && !text_equal(name, from->name) && work->manner == MANNER_FOREIGN &&
               int_grid_is_numbered(work->from)) {
        forced = true;
        to = int_grid_layer(work->to, name, work->error);
        if (!to || to->type != LAYER_TILES) {
            return to && error_set(work->error, "layer '%s' holds no tiles", to->name);
        }
    }
    for (size_t i = 0; !forced && to && i < work->from->layer_count; i++) {
        if (targets[i] == to) {
            from = work->from->layers[i];
        }
    }
    if (from && to) {
        const size_t position = level_layer_position(work->from, from->id);
        if (!settled[position] && (forced || !targets[position])) {
            targets[position] = level_edit_layer(work->to, to->id);
        }
        to = targets[position] ? targets[position] : to;
    }
    set_frames(work, from, to);
    return true;
}

static bool needs_room(struct translation *work, const struct object *object)
{
    if (work->manner == MANNER_FOREIGN || object->layer == work->from_frame.id) {
        return true;
    }
    const struct pair *pair =
        mapping_use(&work->mapping, (struct thing){SORT_KIND, .kind = object->kind});
    return pair && pair->to.sort == SORT_TILE;
}

/* A level that must have edges gets them around all that it holds, which moves to start at 0,0. */
static void choose_edges(struct translation *work)
{
    const struct level *from = work->from;
    if (work->manner == MANNER_FOREIGN && work->to->game->size.x <= 0) {
        if (level_has_edges(from) && !int_grid_is_numbered(from)) {
            report_add(work->losses, NOTE_INFO,
                       "levels of %s have no edges, so these were not kept", work->to->game->name);
        }
        return;
    }
    struct area area = level_bounds(from, &work->from_frame);
    for (size_t i = 0; !level_has_edges(from) && i < from->objects.count; i++) {
        const struct object *object = level_object_at(from, i);
        if (needs_room(work, object)) {
            area = area_union(area, object_cells(object, &work->from_frame));
        }
    }
    if (area_is_empty(area)) {
        work->to->size = work->manner == MANNER_FOREIGN ? work->to->game->size : work->to->size;
        return;
    }
    work->shift = (struct cell){-area.left, -area.top};
    int_grid_set_size(work->to, &work->to_frame, area_width(area), area_height(area));
}

/* Whether carrying the layer cell for cell keeps it in place against the frames. */
static bool stays_in_place(const struct translation *work, const struct layer *layer,
                           const struct layer *target)
{
    const struct layer *from = &work->from_frame;
    const struct layer *to = &work->to_frame;
    const bool like_frame =
        layer->cell_width == from->cell_width && layer->cell_height == from->cell_height;
    return layer->cell_width * to->cell_width == target->cell_width * from->cell_width &&
           layer->cell_height * to->cell_height == target->cell_height * from->cell_height &&
           (layer->offset.x - from->offset.x) * to->cell_width ==
               (target->offset.x - to->offset.x) * from->cell_width &&
           (layer->offset.y - from->offset.y) * to->cell_height ==
               (target->offset.y - to->offset.y) * from->cell_height &&
           (like_frame || cell_equal(work->shift, (struct cell){0, 0}));
}

static bool translate_layer(struct translation *work, const struct layer *layer,
                            struct layer *target, bool settled)
{
    if (!target && !settled && (layer->grid.count > 0 || layer->type == LAYER_OPAQUE)) {
        report_add(work->losses, NOTE_LOSS, "layer '%s'", layer->name);
    }
    if (!target || layer->grid.count == 0) {
        return true;
    }
    target->hidden = layer->hidden;
    if (!stays_in_place(work, layer, target)) {
        report_add(work->losses, NOTE_LOSS, "the cell size or offset of layer '%s'", layer->name);
    }
    return translate_cells(work, layer, target);
}

/* What a verbatim copy has from the start. */
static void translate_shell(struct translation *work)
{
    const struct level *from = work->from;
    struct output placeholder = {.report = work->losses};
    choose_edges(work);
    translate_fields(work, "the level", &from->game->schema, &from->fields, &work->to->game->schema,
                     &work->to->fields);
    output_lose_foreign_residue(&placeholder, from, "");
    if (work->manner == MANNER_FLAT) {
        report_add(work->losses, NOTE_LOSS, "the game %s and its tiles: each would be a number",
                   from->game->name);
    }
}

static bool translate_content(struct translation *work)
{
    const size_t count = work->from->layer_count;
    struct layer **targets = memory_new(count, sizeof *targets);
    bool *settled = memory_new(count, sizeof *settled);
    for (size_t i = 0; i < count; i++) {
        targets[i] = counterpart(work, i, &settled[i]);
    }
    bool ok = match_main_layers(work, targets, settled) && choose_ground(work);
    if (ok && work->manner != MANNER_VERBATIM) {
        translate_shell(work);
    }
    /* Objects go first: they keep their orders, and those made from cells come after. */
    ok = ok && translate_objects(work, targets);
    for (size_t i = 0; ok && i < count; i++) {
        ok = translate_layer(work, work->from->layers[i], targets[i], settled[i]);
    }
    free(targets);
    free(settled);
    return ok;
}

/* Takes `game`. */
static struct level *translate(const struct level *level, struct game *game, enum manner manner,
                               const struct format_options *options, struct report *report,
                               struct error *error)
{
    struct translation work = {
        .from = level,
        .to = new_shell(level, game, manner, options->layer),
        .manner = manner,
        .options = options,
        .made = memory_new(game->kind_count, sizeof *work.made),
        .report = report,
        .losses = manner == MANNER_FLAT && options->is_copy ? NULL : report,
        .error = error,
    };
    if (mapping_read(&options->map, level, work.to, &work.mapping, report, error) &&
        translate_content(&work)) {
        mapping_warn_unused(&work.mapping, report);
        if ((options->tile || options->terrain) && !work.ground_used) {
            report_add(report, NOTE_WARNING, "%s matches nothing: no solid cell needs a tile",
                       options->terrain ? "--terrain" : "--tile");
        }
    } else {
        level_free(work.to);
        work.to = NULL;
    }
    mapping_clear(&work.mapping);
    free(work.made);
    return work.to;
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
    const enum manner manner = same || takes_anything(target) ? MANNER_VERBATIM : MANNER_FOREIGN;
    *translated = translate(level, target, manner, options, report, error);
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
        *translated =
            game ? translate(level, game, MANNER_FLAT, options, output->report, error) : NULL;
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

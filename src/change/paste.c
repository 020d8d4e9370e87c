#include "change/paste.h"

#include "change/adopt_tilesets.h"
#include "change/cells.h"
#include "change/paint.h"
#include "change/transfer.h"
#include "model/link.h"

/* The level's layer of the same name and type; of several, the one in the same position. */
static const struct layer *matching_layer(const struct level *level, const struct level *clip,
                                          const struct layer *layer)
{
    const size_t position = level_layer_position(clip, layer->id);
    const struct layer *found = level_layer_named(level, layer->name);
    if (found && position < level->layer_count &&
        level_layer_named(level, level->layers[position]->name) == found) {
        found = level->layers[position];
    }
    return found && found->type == layer->type ? found : NULL;
}

struct source_check {
    const struct level *clip;
    const struct source_map *sources;
    const struct layer *to;
    struct error *error;
};

static bool check_cell_source(void *context, struct cell cell, tile_id id)
{
    const struct source_check *source_check = context;
    (void)cell;
    struct tile tile = level_tile(source_check->clip, id);
    tile.source = source_map_get(source_check->sources, tile.source);
    return paint_check_source(source_check->to, tile, source_check->error);
}

static bool paste_layer(const struct level *clip, const struct layer *layer,
                        const struct pasting *pasting, const struct transform *transform,
                        const struct source_map *sources, struct history *history,
                        struct error *error)
{
    const struct level *level = history_level(history);
    const struct layer *to = matching_layer(level, clip, layer);
    if (!to) {
        to = level_layer(level, pasting->chosen_layer);
    }
    if (!to || to->type != LAYER_TILES) {
        return error_set(error, "this level has no layer for the tiles of '%s'", layer->name);
    }
    if (region_spares(&pasting->at, to->id)) {
        return error_set(error, "the layer %s is locked or hidden", to->name);
    }
    if (!grid_visit(&layer->grid, BY_ROWS, check_cell_source,
                    &(struct source_check){clip, sources, to, error})) {
        return false;
    }
    if (!transfer_check_turn(level, to, transform->flips, error)) {
        return false;
    }
    struct transfer transfer = {clip, layer, {area_everything(), NULL}, transform, to, history};
    transfer.sources = sources;
    transfer_run(&transfer);
    const bool ok = cells_overlay(history, to, &transfer.cells, error);
    grid_clear(&transfer.cells);
    return ok;
}

static bool paste_object(const struct level *clip, const struct object *object,
                         const struct pasting *pasting, const struct transform *transform,
                         const struct source_map *sources, struct id_map *ids,
                         struct history *history, struct keys *pasted, struct error *error)
{
    const struct level *level = history_level(history);
    const struct kind *kind =
        level->game->open || !object->kind->defined
            ? history_adopt_kind(history, object->kind->name, object->kind->is_zone, error)
            : game_require_kind(level->game, object->kind->name, error);
    if (!kind || kind->limit == 1) {
        return kind != NULL;
    }
    if (!check_room_for_kind(level, kind, error)) {
        return false;
    }
    const struct layer *from = level_layer(clip, object->layer);
    const struct layer *to = matching_layer(level, clip, from);
    if (!to) {
        to = level_layer_for(level, kind);
    }
    if (!to || region_spares(&pasting->at, to->id)) {
        return error_set(error, "this level has no unlocked layer for the %s", kind->name);
    }
    struct object copy = object_copy(object);
    struct key key;
    copy.kind = kind;
    copy.layer = to->id;
    source_map_apply(sources, &copy);
    object_relink(&copy, ids);
    transform_object(transform, &level->projection, &copy, from, to);
    if (!history_add_object(history, copy, &key, error)) {
        return false;
    }
    keys_add(pasted, key);
    return true;
}

bool paste_clip(const struct level *clip, const struct pasting *pasting, struct history *history,
                struct keys *pasted, struct error *error)
{
    const struct transform transform = {
        .from = {0, 0, pasting->size.x, pasting->size.y},
        .flips = pasting->flips,
        .to = {pasting->at.box.left, pasting->at.box.top},
    };
    struct keys keys = {0};
    struct source_map sources = {0};
    bool ok = (!pasting->opaque || region_erase_tiles(&pasting->at, history, error)) &&
              adopt_tilesets(clip, history, &sources, error);
    for (size_t i = 0; ok && i < clip->layer_count; i++) {
        ok = clip->layers[i]->grid.count == 0 ||
             paste_layer(clip, clip->layers[i], pasting, &transform, &sources, history, error);
    }
    struct id_map ids = links_plan_paste(clip, history_level(history));
    level_objects(clip, NULL, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        ok = paste_object(clip, level_object(clip, keys.items[i]), pasting, &transform, &sources,
                          &ids, history, pasted, error);
    }
    id_map_clear(&ids);
    source_map_clear(&sources);
    keys_clear(&keys);
    return ok;
}

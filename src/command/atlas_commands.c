/* Commands that take tiles from a tileset as it is laid out. */
#include "base/memory.h"
#include "command/table.h"
#include "editor/files.h"
#include "mode/atlas.h"
#include "view/tile_picture.h"

/* The brush's tile, unless that is a stand-in without art in a level that has tilesets. */
static struct tile starting_tile(const struct document *document)
{
    const struct tilesets *tilesets = &document->level->tilesets;
    const struct tile tile = document->brush.tiles[0];
    const struct tile first = {.source = tilesets->count > 0 ? tilesets->items[0].source : 0};
    const bool stand_in = tilesets->count > 0 && !tilesets_find(tilesets, tile.source);
    return stand_in && tile_has_picture(document, first) ? first : tile;
}

static bool run_atlas(struct call *call)
{
    struct tile tile = starting_tile(call->document);
    return (call->count == 0 || call_tile(call, 0, &tile)) && atlas_open(call, tile);
}

static bool is_in_atlas(const struct document *document, struct tile tile)
{
    const struct game *game = document->level->game;
    if (game_tile_type(game, tile)) {
        return true;
    }
    return !game_lists_source(game, tile.source) &&
           art_tile_colour(document->art, tile) != COLOUR_NONE;
}

static bool run_block(struct call *call)
{
    const struct layer *grid = document_grid(call->document);
    struct tile first;
    struct tile last;
    if (!call_tile(call, 0, &first) || !call_tile(call, 1, &last)) {
        return false;
    }
    const struct cell a = {first.x, first.y};
    const struct cell b = {last.x, last.y};
    if (first.source != last.source || !area_contains(area_everything(), a) ||
        !area_contains(area_everything(), b) || area_size(area_between(a, b)) > UINT16_MAX) {
        return error_set(call->error, "expected two corners of a block in one tileset");
    }
    const struct area area = area_between(a, b);
    struct level *clip = files_new_clip(call->document->level);
    /* No layer has this name, so the block lands on whichever is chosen. */
    struct layer *layer = level_add_layer(clip, "\n", LAYER_TILES, call->error);
    layer->cell_width = grid->cell_width;
    layer->cell_height = grid->cell_height;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct tile tile = {first.source, x, y};
            if (is_in_atlas(call->document, tile)) {
                level_put_cell(clip, layer, (struct cell){x - area.left, y - area.top},
                               level_tile_id(clip, tile), call->error);
            }
        }
    }
    level_free(call->editor->clipboard.level);
    call->editor->clipboard = (struct clipboard){
        .level = clip,
        .size = {(double)area_width(area) * grid->cell_width,
                 (double)area_height(area) * grid->cell_height},
    };
    return !call->interactive || call_run(call, "hold");
}

const struct command atlas_commands[] = {
    {"atlas", "[TILE]", ON_LEVEL, run_atlas,
     "Choose a tile or a block from the tileset's own arrangement"},
    {"block", "TILE TILE", ON_LEVEL, run_block,
     "Put the block between two tiles of an atlas on the clipboard"},
    {0},
};

/* Commands that take tiles from a tileset as it is laid out. */
#include "base/memory.h"
#include "command/table.h"
#include "editor/files.h"

/* The area of a source's atlas that has tiles; empty if it has none. */
static struct area atlas_extent(const struct swatch *swatches, size_t count, int32_t source)
{
    struct area extent = AREA_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const struct cell place = {swatches[i].tile.x, swatches[i].tile.y};
        if (swatches[i].tile.source == source && area_contains(area_everything(), place)) {
            extent = area_union(extent, area_between(place, place));
        }
    }
    return extent;
}

bool atlas_open(const struct call *call, struct tile tile, bool next_source)
{
    const struct document *document = call->editor->document;
    size_t count;
    struct swatch *swatches = brush_palette(document->level, document_grid(document), &count);
    const struct tile *lowest = NULL;
    const struct tile *following = NULL;
    for (size_t i = 0; next_source && i < count; i++) {
        const struct tile *other = &swatches[i].tile;
        lowest = !lowest || other->source < lowest->source ? other : lowest;
        if (other->source > tile.source && (!following || other->source < following->source)) {
            following = other;
        }
    }
    if (lowest) {
        tile = following ? *following : *lowest;
    }
    const struct area extent = atlas_extent(swatches, count, tile.source);
    free(swatches);
    if (area_is_empty(extent)) {
        return error_set(call->error, "source %d has no known tiles", (int)tile.source);
    }
    editor_focus(call->editor, FOCUS_ATLAS);
    call->editor->atlas = (struct atlas){
        .source = tile.source,
        .extent = extent,
        .cursor = {CLAMP(tile.x, extent.left, extent.right),
                   CLAMP(tile.y, extent.top, extent.bottom)},
    };
    return true;
}

static bool run_atlas(struct call *call)
{
    struct tile tile = call->document->brush.tiles[0];
    return (call->count == 0 || call_tile(call, 0, &tile)) && atlas_open(call, tile, false);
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

bool atlas_take(const struct call *call)
{
    const struct atlas atlas = call->editor->atlas;
    const int source = (int)atlas.source;
    editor_focus(call->editor, FOCUS_LEVEL);
    if (atlas.anchored && !cell_equal(atlas.anchor, atlas.cursor)) {
        return call_run(call, "block %d:%d,%d %d:%d,%d", source, (int)atlas.anchor.x,
                        (int)atlas.anchor.y, source, (int)atlas.cursor.x, (int)atlas.cursor.y);
    }
    return call_run(call, "brush %d:%d,%d", source, (int)atlas.cursor.x, (int)atlas.cursor.y);
}

const struct command atlas_commands[] = {
    {"atlas", "[TILE]", ON_LEVEL, run_atlas,
     "Choose a tile or a block from the tileset's own arrangement"},
    {"block", "TILE TILE", ON_LEVEL, run_block,
     "Put the block between two tiles of an atlas on the clipboard"},
    {0},
};

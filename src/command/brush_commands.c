/* Commands that set what the Tiles tool paints with, and how. */
#include "base/memory.h"
#include "base/number.h"
#include "command/table.h"
#include "command/tool_commands.h"
#include "editor/selection.h"
#include "mode/gestures.h"

static bool take_tiles_tool(const struct call *call)
{
    if (!tool_exists(call->document, TOOL_TILES)) {
        return error_set(call->error, "this level has no tile layer; 'add-layer' makes one");
    }
    tool_take(call, TOOL_TILES);
    return true;
}

static bool run_brush(struct call *call)
{
    struct tile tiles[MOST_BRUSH_TILES];
    if (call->count > COUNT_OF(tiles)) {
        return error_set(call->error, "a brush holds at most %d tiles", MOST_BRUSH_TILES);
    }
    for (size_t i = 0; i < call->count; i++) {
        if (!call_tile(call, i, &tiles[i])) {
            return false;
        }
    }
    brush_set_tiles(&call->document->brush, tiles, call->count);
    return take_tiles_tool(call);
}

static bool run_ground(struct call *call)
{
    struct brush *brush = &call->document->brush;
    const struct terrain *terrain = brush_find_terrain(brush, call->words[0], call->error);
    if (terrain) {
        brush_set_terrain(brush, terrain);
    }
    return terrain && take_tiles_tool(call);
}

static enum drawing drawing_named(const char *name)
{
    enum drawing drawing = DRAW_PENCIL;
    while (!text_equal_nocase(drawing_name(drawing), name)) {
        drawing++;
    }
    return drawing;
}

static bool run_draw(struct call *call)
{
    struct tool *tool = &call->editor->tool;
    enum drawing drawing = drawing_named(call->words[0]);
    enum shape shape;
    if (call->interactive && tool_places_many(call->document, tool->digit) &&
        !selection_has_region(call->document) &&
        (drawing == DRAW_LINE || drawing == DRAW_ELLIPSE)) {
        return call_run(call, "spread %s", drawing == DRAW_LINE ? "line" : "arc");
    }
    if (call->count > 1 && tool->digit == TOOL_TILES && tool->drawing == drawing) {
        drawing = drawing_named(call->words[1]);
    }
    if (!take_tiles_tool(call)) {
        return false;
    }
    tool->drawing = drawing;
    if (!drawing_shape(drawing, &shape)) {
        mode_end_gesture(call->editor);
    }
    return true;
}

static bool run_pick(struct call *call)
{
    struct document *document = call->document;
    const struct layer *layer = document_layer_at_cursor(document);
    if (!layer) {
        return error_set(call->error, "there is no tile here to pick");
    }
    const struct point spot = layer_centre(document_grid(document), document->cursor);
    const struct tile tile =
        level_tile(document->level, grid_get(&layer->grid, layer_cell_at(layer, spot)));
    document_choose_layer(document, layer);
    brush_set_tiles(&document->brush, &tile, 1);
    return take_tiles_tool(call);
}

static bool run_next_tile(struct call *call)
{
    struct brush *brush = &call->document->brush;
    int32_t by = 1;
    if (!call_int(call, 0, -1000, 1000, &by)) {
        return false;
    }
    if (brush->is_terrain) {
        const int32_t next =
            number_wrap((int32_t)brush->terrain + by, (int32_t)brush->terrain_count);
        brush_set_terrain(brush, &brush->terrains[next]);
        return true;
    }
    size_t count;
    struct swatch *swatches =
        brush_palette(call->document->level, document_grid(call->document), &count);
    size_t at = 0;
    while (at < count && !tile_same_alternative(swatches[at].tile, brush->tiles[0])) {
        at++;
    }
    if (count > 0) {
        brush->tiles[0] = swatches[number_wrap((int32_t)at + by, (int32_t)count)].tile;
        brush->tile_count = 1;
    }
    free(swatches);
    return true;
}

/* Adds the terrain tiles that have the same open sides as the brush's first tile. */
static void add_variants(struct brush *brush)
{
    for (size_t i = 0; i < brush->terrain_count && brush->tile_count == 1; i++) {
        const struct terrain *terrain = &brush->terrains[i];
        const struct terrain_piece *own = NULL;
        for (size_t j = 0; !own && j < terrain->count; j++) {
            if (tile_equal(terrain->pieces[j].tile, brush->tiles[0])) {
                own = &terrain->pieces[j];
            }
        }
        for (size_t j = 0; own && j < terrain->count && brush->tile_count < MOST_BRUSH_TILES; j++) {
            if (&terrain->pieces[j] != own && terrain->pieces[j].openings == own->openings) {
                brush->tiles[brush->tile_count++] = terrain->pieces[j].tile;
            }
        }
    }
}

static bool run_vary(struct call *call)
{
    struct brush *brush = &call->document->brush;
    bool varied = brush->is_terrain ? brush->varied : brush->tile_count > 1;
    if (!call_switch(call, 0, &varied)) {
        return false;
    }
    brush->varied = varied;
    if (!brush->is_terrain && varied) {
        add_variants(brush);
    } else {
        brush->tile_count = 1;
    }
    if (varied && !brush->is_terrain && brush->tile_count == 1) {
        call_say(call, "this tile has no known variants; ':brush TILE TILE...' mixes any");
    } else {
        call_say(call, "variation is %s", varied ? "on" : "off");
    }
    return true;
}

/* Transforms the clipboard being stamped, else the region or a person's selected objects, else the
 * brush. */
static bool turn_brush_or_selection(const struct call *call, uint32_t flips, const char *letters,
                                    const char *verb)
{
    struct editor *editor = call->editor;
    struct brush *brush = &call->document->brush;
    if (mode_is_active(editor, &stamp_gesture)) {
        editor->clipboard.flips =
            tile_flipped((struct tile){.flips = editor->clipboard.flips}, flips).flips;
        return true;
    }
    if (selection_holds_region(call->document)) {
        mode_end_gesture(editor);
        return call_run(call, "turn %s", letters);
    }
    if (call->interactive && editor->tool.digit != TOOL_TILES && selection_first(call->document)) {
        return call_run(call, "turn-objects %s", verb);
    }
    for (size_t i = 0; i < brush->tile_count; i++) {
        brush->tiles[i] = level_tile_turned(call->document->level, brush->tiles[i], flips);
    }
    brush->is_terrain = false;
    return take_tiles_tool(call);
}

static bool run_mirror(struct call *call)
{
    return turn_brush_or_selection(call, FLIP_H, "h", "mirror");
}

static bool run_flip(struct call *call)
{
    return turn_brush_or_selection(call, FLIP_V, "v", "flip");
}

static bool run_rotate(struct call *call)
{
    return turn_brush_or_selection(call, FLIP_TURN, "ht", "rotate");
}

const struct command brush_commands[] = {
    {"draw", "pencil|line|rect|frame|ellipse|ring|fill [pencil|line|rect|frame|ellipse|ring|fill]",
     ON_LEVEL, run_draw, "Choose how tiles are drawn; of two ways, each in turn"},
    {"brush", "TILE...", ON_LEVEL, run_brush, "Paint with a tile, or with several at random"},
    {"ground", "TERRAIN", ON_LEVEL, run_ground, "Paint with a terrain, which picks its own edges"},
    {"pick", "", ON_LEVEL, run_pick, "Eyedropper: paint with the tile under the cursor"},
    {"next-tile", "[N]", ON_LEVEL, run_next_tile,
     "Step the brush through the palette, or the terrains"},
    {"vary", "[yes|no]", ON_LEVEL, run_vary, "Mix random variants into the brush"},
    {"mirror", "", ON_LEVEL, run_mirror,
     "Mirror the stamp, the region or the brush, left for right"},
    {"flip", "", ON_LEVEL, run_flip, "Flip it, top for bottom"},
    {"rotate", "", ON_LEVEL, run_rotate, "Rotate it a quarter turn clockwise"},
    {0},
};

/* Commands that put tiles on the chosen layer. */
#include "base/memory.h"
#include "change/learn.h"
#include "change/reskin.h"
#include "command/table.h"
#include "editor/files.h"
#include "editor/selection.h"
#include "format/registry.h"
#include "model/placeholder_game.h"

static const char terrain_prefix[] = "terrain:";

/* The TILE argument: a tile, "empty", "terrain:NAME", or without one the brush. */
static bool read_paint(const struct call *call, size_t index, struct tile *tile,
                       struct paint *paint)
{
    const struct brush *brush = &call->document->brush;
    *paint = (struct paint){0};
    if (index >= call->count) {
        *paint = brush_paint(brush);
        return true;
    }
    if (text_starts_with(call->words[index], terrain_prefix)) {
        const char *name = call->words[index] + sizeof terrain_prefix - 1;
        const bool erasing = text_equal_nocase(name, "empty");
        *paint = brush_terrain_paint(brush,
                                     erasing ? NULL : brush_find_terrain(brush, name, call->error));
        return erasing || paint->terrain;
    }
    if (call_has(call, index, "empty")) {
        return true;
    }
    *paint = (struct paint){.tiles = tile, .tile_count = 1};
    return call_tile(call, index, tile);
}

/* A person's painting stays inside the selection. A script's does only after `confine`. */
static bool is_confined(const struct call *call)
{
    return selection_has_region(call->document) &&
           (call->interactive || call->document->confines_paint);
}

/* Paints the spans, within the selection if painting is confined to it, and clears `spans`. */
static bool paint_and_clear(const struct call *call, const struct layer *layer, struct spans *spans,
                            struct paint paint)
{
    const struct cell_set selected = selection_cells(call->document);
    if (is_confined(call) && spans->count > 0) {
        spans_keep_within(spans, &selected);
        paint.mended_within = &selected;
        if (spans->count == 0 && !mode_gesture(call->editor)) {
            call_say(call, "that is outside the selection, so nothing was painted");
        }
    }
    const bool ok = paint_spans(call->document->history, layer->id, spans->items, spans->count,
                                &paint, call->error);
    spans_clear(spans);
    return ok;
}

/* Paints the spans with the tile that the command names, or else the brush. Clears `spans`. */
static bool apply_paint(const struct call *call, struct spans *spans, size_t tile_index)
{
    const struct layer *layer = call_tile_layer(call);
    struct paint paint;
    struct tile tile;
    if (!layer || !read_paint(call, tile_index, &tile, &paint)) {
        spans_clear(spans);
        return false;
    }
    return paint_and_clear(call, layer, spans, paint);
}

/* Scripts run this very often, so its one span is not allocated. */
static bool run_tile(struct call *call)
{
    const struct layer *layer = call_tile_layer(call);
    struct span span = {.count = 1};
    struct paint paint;
    struct tile tile;
    if (!layer || !call_cell(call, 0, &span.start) || !read_paint(call, 2, &tile, &paint)) {
        return false;
    }
    if (!is_confined(call)) {
        return paint_spans(call->document->history, layer->id, &span, 1, &paint, call->error);
    }
    struct spans spans = {0};
    spans_add(&spans, span.start, 1);
    return paint_and_clear(call, layer, &spans, paint);
}

static bool paint_shape(const struct call *call, enum shape shape)
{
    struct spans spans = {0};
    struct cell from;
    struct cell to;
    if (!call_cell(call, 0, &from) || !call_cell(call, 2, &to) ||
        !shape_check(shape, from, to, call->error)) {
        return false;
    }
    shape_trace(shape, from, to, area_everything(), &spans);
    return apply_paint(call, &spans, 4);
}

static bool run_line(struct call *call)
{
    return paint_shape(call, SHAPE_LINE);
}

static bool run_rect(struct call *call)
{
    return paint_shape(call, SHAPE_RECT);
}

static bool run_frame(struct call *call)
{
    return paint_shape(call, SHAPE_FRAME);
}

static bool run_ellipse(struct call *call)
{
    return paint_shape(call, SHAPE_ELLIPSE);
}

static bool run_ring(struct call *call)
{
    return paint_shape(call, SHAPE_RING);
}

static bool run_fill(struct call *call)
{
    const struct level *level = call->document->level;
    const struct layer *layer = call_tile_layer(call);
    struct spans spans = {0};
    struct cell start;
    if (!layer || !call_cell(call, 0, &start)) {
        return false;
    }
    const bool confined = is_confined(call);
    const struct area bounds =
        confined ? area_intersection(call->document->region, level_cells_within(level, layer))
                 : level_bounds(level, layer);
    if (confined && !area_contains(bounds, start)) {
        return error_set(call->error, "%d,%d is outside the selection", (int)start.x, (int)start.y);
    }
    if (!area_contains(bounds, start)) {
        return error_set(call->error, "%d,%d is outside the %s, so a fill would have no end",
                         (int)start.x, (int)start.y,
                         level_has_edges(level) ? "level" : "box around the level's tiles");
    }
    if (!shape_flood(&layer->grid, start, bounds, &spans, call->error)) {
        return false;
    }
    const bool open_air = grid_get(&layer->grid, start) == TILE_EMPTY;
    if (open_air && !confined && !area_encloses(area_grown(bounds, -1), spans_bounds(&spans))) {
        report_add(&call->reply->report, NOTE_INFO,
                   "the fill stopped at the level's bounds, %d,%d to %d,%d", (int)bounds.left,
                   (int)bounds.top, (int)bounds.right, (int)bounds.bottom);
    }
    return apply_paint(call, &spans, 2);
}

static bool run_terrain(struct call *call)
{
    const struct brush *brush = &call->document->brush;
    const bool erasing = call_has(call, 0, "empty");
    const struct terrain *terrain =
        erasing ? NULL : brush_find_terrain(brush, call->words[0], call->error);
    const struct layer *layer = erasing || terrain ? call_tile_layer(call) : NULL;
    const struct paint paint = brush_terrain_paint(brush, terrain);
    struct spans spans = {0};
    struct cell from;
    struct cell to;
    if (!layer || !call_cell(call, 1, &from) || !call_cell(call, 3, &to) ||
        !shape_check(SHAPE_RECT, from, to, call->error)) {
        return false;
    }
    shape_trace(SHAPE_RECT, from, to, area_everything(), &spans);
    return paint_and_clear(call, layer, &spans, paint);
}

static bool run_learn(struct call *call)
{
    struct document *document = call->document;
    struct area area = document->region;
    if (call->count > 1 && !call_area(call, 1, &area)) {
        return false;
    }
    if (area_is_empty(area) || call_has(call, 0, "empty")) {
        return error_set(call->error, "expected a name and an area, or a selected region");
    }
    struct terrain terrain = {.name = text_copy(call->words[0]), .learned = true};
    learn_terrain(document->level, document_grid(document), area, &terrain);
    if (terrain.count == 0) {
        terrain_clear(&terrain);
        return error_set(call->error, "there are no tiles there to learn from");
    }
    call_say(call, "learned %s from %zu pieces; it is the brush now", terrain.name, terrain.count);
    brush_set_terrain(&document->brush, brush_add_terrain(&document->brush, terrain));
    return true;
}

/* Drops the cells that lie in the selected rectangle but are not themselves selected. */
static void apply_mask(const struct document *document, struct spans *spans)
{
    const struct cell_set selected = selection_cells(document);
    if (selected.mask) {
        spans_keep_within(spans, &selected);
    }
}

static bool find_empty_cells(const struct call *call, const struct layer *layer, struct area area,
                             struct spans *spans)
{
    area = area_intersection(area, selection_has_region(call->document)
                                       ? level_cells_within(call->document->level, layer)
                                       : level_bounds(call->document->level, layer));
    if (!area_is_empty(area) && !shape_check(SHAPE_RECT, area_corner(area),
                                             (struct cell){area.right, area.bottom}, call->error)) {
        return false;
    }
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct cell cell = {x, y};
            spans_add(spans, cell, grid_get(&layer->grid, cell) == TILE_EMPTY);
        }
    }
    apply_mask(call->document, spans);
    return true;
}

/* A tile given without flips matches it with any flips, and each cell keeps its flips. */
static bool replace_turned(const struct call *call, const struct layer *layer, struct area area,
                           struct tile old, struct paint paint)
{
    const struct level *level = call->document->level;
    const bool any_turning = old.flips == 0;
    struct spans spans[8] = {{0}};
    for (uint32_t flips = 0; flips < COUNT_OF(spans); flips++) {
        const tile_id id = tile_table_find(&level->tiles, tile_flipped(old, flips));
        if (id != TILE_EMPTY && (any_turning || flips == 0)) {
            spans_of_tile(&layer->grid, area, id, &spans[flips]);
            apply_mask(call->document, &spans[flips]);
        }
    }
    const struct tile *given = paint.tile_count == 1 ? paint.tiles : NULL;
    size_t replaced = 0;
    bool ok = true;
    for (uint32_t flips = 0; flips < COUNT_OF(spans); flips++) {
        const struct tile turned = given ? tile_flipped(*given, flips) : old;
        if (given) {
            paint.tiles = &turned;
        }
        ok = ok && paint_spans(call->document->history, layer->id, spans[flips].items,
                               spans[flips].count, &paint, call->error);
        replaced += spans_cell_count(&spans[flips]);
        spans_clear(&spans[flips]);
    }
    call_say(call, "replaced %zu tile%s", replaced, text_plural(replaced));
    return ok;
}

/* Another terrain keeps the edges and variants of the ground; any other paint just covers it. */
static bool replace_terrain(const struct call *call, const struct layer *layer, struct area area)
{
    const struct document *document = call->document;
    const char *name = call->words[0] + sizeof terrain_prefix - 1;
    const struct terrain *old = brush_find_terrain(&document->brush, name, call->error);
    struct spans spans = {0};
    struct paint paint;
    struct tile tile;
    if (!old || !read_paint(call, 1, &tile, &paint)) {
        return false;
    }
    spans_of_terrain(document->level, layer, area, old, &spans);
    apply_mask(document, &spans);
    const size_t replaced = spans_cell_count(&spans);
    const bool ok = paint.terrain ? reskin_spans(document->history, layer, &spans, old,
                                                 paint.terrain, call->error)
                                  : paint_spans(document->history, layer->id, spans.items,
                                                spans.count, &paint, call->error);
    spans_clear(&spans);
    if (ok) {
        call_say(call, "replaced %zu tile%s of %s", replaced, text_plural(replaced), old->name);
    }
    return ok;
}

static bool run_replace(struct call *call)
{
    const struct document *document = call->document;
    const struct layer *layer = call_tile_layer(call);
    const struct area area = selection_has_region(document) ? document->region : area_everything();
    struct spans spans = {0};
    struct paint paint;
    struct tile old;
    struct tile new;
    if (!layer) {
        return false;
    }
    if (text_starts_with(call->words[0], terrain_prefix)) {
        return replace_terrain(call, layer, area);
    }
    if (call_has(call, 0, "empty")) {
        return find_empty_cells(call, layer, area, &spans) && apply_paint(call, &spans, 1);
    }
    return call_tile(call, 0, &old) && read_paint(call, 1, &new, &paint) &&
           replace_turned(call, layer, area, old, paint);
}

struct tracing {
    struct cell corner;
    struct spans spans;
};

static bool trace_cell(void *context, struct cell cell, tile_id id)
{
    struct tracing *tracing = context;
    (void)id;
    spans_add(&tracing->spans,
              (struct cell){tracing->corner.x + cell.x, tracing->corner.y + cell.y}, 1);
    return true;
}

static bool run_import(struct call *call)
{
    struct format_options options = files_options(call->editor, "Importing");
    struct tracing tracing = {.corner = call->document->cursor};
    options.invert = call_has(call, call->count - 1, "invert") && call->count > 1;
    call->count -= options.invert;
    if (call->count > 2) {
        return error_set(call->error, "expected 'invert' after the tile, not '%s'", call->words[2]);
    }
    char *path = call_path(call, 0);
    struct level *bitmap = files_read(path, &options, NULL, &call->reply->report, call->error);
    const struct layer *layer = bitmap ? level_main_layer(bitmap) : NULL;
    if (layer) {
        grid_visit(&layer->grid, BY_ROWS, trace_cell, &tracing);
    }
    const bool loaded = bitmap != NULL;
    level_free(bitmap);
    free(path);
    return loaded && apply_paint(call, &tracing.spans, 1);
}

static bool run_get(struct call *call)
{
    const struct level *level = call->document->level;
    struct cell cell;
    if (!call_cell(call, 0, &cell)) {
        return false;
    }
    const tile_id id = grid_get(&document_grid(call->document)->grid, cell);
    if (id == TILE_EMPTY) {
        buffer_add_text(&call->reply->output, "empty");
    } else {
        placeholder_write_tile(level->game, level_tile(level, id), &call->reply->output);
    }
    buffer_add_char(&call->reply->output, '\n');
    return true;
}

const struct command paint_commands[] = {
    {"tile", "X Y [TILE]", EDITS, run_tile, "Paint one cell"},
    {"line", "X1 Y1 X2 Y2 [TILE]", EDITS, run_line, "Paint a line"},
    {"rect", "X1 Y1 X2 Y2 [TILE]", EDITS, run_rect, "Paint a filled rectangle"},
    {"frame", "X1 Y1 X2 Y2 [TILE]", EDITS, run_frame, "Paint the outline of a rectangle"},
    {"ellipse", "X1 Y1 X2 Y2 [TILE]", EDITS, run_ellipse, "Paint a filled ellipse"},
    {"ring", "X1 Y1 X2 Y2 [TILE]", EDITS, run_ring, "Paint the outline of an ellipse"},
    {"fill", "X Y [TILE]", EDITS, run_fill, "Flood an area, within the level's bounds"},
    {"terrain", "TERRAIN X1 Y1 X2 Y2", EDITS, run_terrain,
     "Paint ground and pick its edges; 'empty' digs"},
    {"learn", "NAME [X1 Y1 X2 Y2]", ON_LEVEL, run_learn,
     "Make a terrain from the tiles of an area or the region"},
    {"replace", "TILE [TILE]", EDITS, run_replace,
     "Replace a tile, or reskin a terrain, in the region or else the layer"},
    {"import", "PATH [TILE] [FLAG]", EDITS | ON_DISK, run_import,
     "Paint a bitmap's solid pixels at the cursor; FLAG is 'invert'"},
    {"get", "X Y", ON_LEVEL, run_get, "Print the tile in a cell"},
    {0},
};

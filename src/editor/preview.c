#include "editor/preview.h"

#include "base/memory.h"
#include "change/ground.h"
#include "change/transform.h"
#include "change/wang_fill.h"
#include "editor/selection.h"

/* Zoomed far out, a preview of every cell would cost more than it shows; the outline remains. */
enum { MOST_CELLS = 200000 };

void preview_clear(struct preview *preview)
{
    grid_clear(&preview->cells);
    tile_table_clear(&preview->tiles);
    for (size_t i = 0; i < preview->ghost_count; i++) {
        object_clear(&preview->ghosts[i]);
    }
    free(preview->ghosts);
    *preview = (struct preview){0};
}

static struct area visible_cells(const struct document *document)
{
    return area_grown(camera_cells(&document->camera), 1);
}

static void set_outline(struct preview *preview, struct area area)
{
    preview->has_outline = true;
    preview->outline = area;
}

static void add_ghost(struct preview *preview, const struct object *object)
{
    *ARRAY_PUSH(preview->ghosts, preview->ghost_count) = object_copy(object);
}

struct planned_tiles {
    struct preview *preview;
    const struct wang_index *set;
};

static bool show_planned_tile(void *context, struct cell cell, tile_id planned)
{
    const struct planned_tiles *tiles = context;
    const struct tile tile = tiles->set->tiles[planned - 1].tile;
    grid_set(&tiles->preview->cells, cell, tile_table_add(&tiles->preview->tiles, tile));
    return true;
}

/* Shows the cells around the stroke too, since those are where a Wang set draws its edges. */
static void preview_wang_stroke(struct preview *preview, const struct document *document,
                                const struct terrain *terrain, const struct spans *spans)
{
    const struct cell_set selected = selection_cells(document);
    struct wang_stroke stroke = {terrain->wang, terrain->colour, spans->items, spans->count};
    struct planned_tiles tiles = {preview, terrain->wang};
    struct grid plan = {0};
    stroke.within = selection_has_region(document) ? &selected : NULL;
    wang_plan(document->level, document_grid(document), &stroke, &plan);
    grid_visit(&plan, BY_ROWS, show_planned_tile, &tiles);
    grid_clear(&plan);
}

static void paint_preview(struct preview *preview, const struct document *document,
                          struct spans *spans)
{
    if (selection_has_region(document)) {
        const struct cell_set selected = selection_cells(document);
        spans_keep_within(spans, &selected);
    }
    const struct paint paint = brush_paint(&document->brush);
    const struct layer *layer = document_grid(document);
    const tile_id first = tile_table_add(&preview->tiles, document->brush.tiles[0]);
    for (size_t i = 0; i < spans->count; i++) {
        grid_fill_row(&preview->cells, spans->items[i].start, (size_t)spans->items[i].count, first);
    }
    if (paint.terrain && paint.terrain->wang) {
        preview_wang_stroke(preview, document, paint.terrain, spans);
        return;
    }
    for (size_t i = 0; paint.tile_count != 1 && i < spans->count; i++) {
        for (int32_t x = 0; x < spans->items[i].count; x++) {
            const struct cell cell = {spans->items[i].start.x + x, spans->items[i].start.y};
            struct tile tile;
            if (paint.terrain) {
                const uint32_t open =
                    ground_openings(document->level, layer, paint.terrain, &preview->cells, cell);
                tile = ground_tile(paint.terrain, open, paint.varied, cell);
            } else {
                tile = paint_tile_at(&paint, cell);
            }
            grid_set(&preview->cells, cell, tile_table_add(&preview->tiles, tile));
        }
    }
}

void preview_shape(struct preview *preview, const struct document *document, enum shape shape,
                   struct cell anchor)
{
    const struct area shown = visible_cells(document);
    const struct area box = area_between(anchor, document->cursor);
    struct spans spans = {0};
    struct error ignored; /* applying it will say why it cannot be done */
    if (area_size(area_intersection(shown, box)) > MOST_CELLS ||
        !shape_check(shape, anchor, document->cursor, &ignored)) {
        set_outline(preview, box);
        return;
    }
    shape_trace(shape, anchor, document->cursor, shown, &spans);
    paint_preview(preview, document, &spans);
    spans_clear(&spans);
}

static void preview_brush(struct preview *preview, const struct document *document, bool fills)
{
    const struct area bounds =
        selection_has_region(document) ? document->region : document_reach(document);
    const struct area clip = area_intersection(visible_cells(document), bounds);
    struct spans spans = {0};
    struct error ignored; /* applying it will say why it cannot be done */
    if (!fills) {
        spans_add(&spans, document->cursor, 1);
    } else if (area_size(clip) <= MOST_CELLS) {
        shape_flood(&document_grid(document)->grid, document->cursor, clip, &spans, &ignored);
    }
    paint_preview(preview, document, &spans);
    spans_clear(&spans);
}

/* The open level's locked layers do not move, and its hidden ones must not show. */
static bool is_previewed(const struct document *document, const struct level *source,
                         const struct layer *layer)
{
    return source != document->level ||
           !(document_switches(document, layer) & (LAYER_LOCKED | LAYER_HIDDEN));
}

static tile_id top_tile(const struct document *document, const struct level *source,
                        struct point point)
{
    const struct cell_set selected = selection_cells(document);
    if (source == document->level && selected.mask) {
        const struct layer *grid = document_grid(document);
        const struct cell cell = layer_cell_at(grid, point);
        return cell_set_contains(&selected, cell) ? grid_get(&grid->grid, cell) : TILE_EMPTY;
    }
    for (size_t i = source->layer_count; i > 0; i--) {
        const struct layer *layer = source->layers[i - 1];
        const tile_id id = grid_get(&layer->grid, layer_cell_at(layer, point));
        if (id != TILE_EMPTY && is_previewed(document, source, layer)) {
            return id;
        }
    }
    return TILE_EMPTY;
}

void preview_moved_tiles(struct preview *preview, const struct document *document,
                         const struct level *source, const struct transform *transform)
{
    const struct layer *grid = document_grid(document);
    const struct box landed = transform_box(transform, transform->from);
    /* After a transpose, the inverse of one flip is the other flip. */
    const bool flips_once = !(transform->flips & FLIP_H) != !(transform->flips & FLIP_V);
    const uint32_t swapped = transform->flips & FLIP_TRANSPOSE && flips_once ? FLIP_H | FLIP_V : 0;
    const struct transform back = {
        landed, transform->flips ^ swapped, {transform->from.left, transform->from.top}};
    set_outline(preview, layer_cells_under(grid, landed));
    const struct area area = area_intersection(preview->outline, visible_cells(document));
    for (int32_t y = area.top; area_size(area) <= MOST_CELLS && y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct point from =
                transform_point(&back, layer_centre(grid, (struct cell){x, y}));
            const tile_id id = top_tile(document, source, from);
            if (id != TILE_EMPTY) {
                const struct tile tile =
                    level_tile_turned(source, level_tile(source, id), transform->flips);
                grid_set(&preview->cells, (struct cell){x, y},
                         tile_table_add(&preview->tiles, tile));
            }
        }
    }
}

void preview_moved_object(struct preview *preview, const struct document *document,
                          const struct level *source, const struct object *object,
                          const struct transform *transform)
{
    const struct layer *layer = level_layer(source, object->layer);
    if (is_previewed(document, source, layer)) {
        add_ghost(preview, object);
        transform_object(transform, &source->projection, &preview->ghosts[preview->ghost_count - 1],
                         layer, layer);
    }
}

void preview_object(struct preview *preview, const struct document *document,
                    const struct kind *kind, bool boxed, struct cell anchor)
{
    const struct layer *grid = document_grid(document);
    struct object ghost = object_of_kind(kind, 0);
    ghost.position = kind_position_on(kind, grid, document->cursor);
    if (boxed) {
        object_set_box(&ghost, layer_box(grid, area_between(anchor, document->cursor)));
    }
    add_ghost(preview, &ghost);
}

void preview_tool(const struct editor *editor, struct preview *preview)
{
    const struct document *document = editor->document;
    const struct tool *tool = &editor->tool;
    const struct kind *kind = document_kind(document, tool->digit);
    if (tool->digit == TOOL_TILES) {
        preview_brush(preview, document, tool->drawing == DRAW_FILL);
    } else if (tool->digit != TOOL_SELECT && kind && !kind->is_zone) {
        preview_object(preview, document, kind, false, document->cursor);
    }
}

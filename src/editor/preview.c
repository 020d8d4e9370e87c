#include "editor/preview.h"

#include "base/memory.h"
#include "change/ground.h"
#include "change/transform.h"
#include "editor/selection.h"

/* Zoomed far out, a preview of every cell would cost more than it shows; the outline remains. */
enum { MOST_CELLS = 200000, MOST_GHOSTS = 500 };

void preview_clear(struct preview *preview)
{
    grid_clear(&preview->cells);
    tile_table_clear(&preview->tiles);
    free(preview->ghosts);
    *preview = (struct preview){0};
}

static void set_outline(struct preview *preview, struct area area)
{
    preview->has_outline = true;
    preview->outline = area;
}

static void add_ghost(struct preview *preview, const struct object *object)
{
    struct object *ghost = ARRAY_PUSH(preview->ghosts, preview->ghost_count);
    *ghost = *object;
    ghost->fields = (struct value){0};
    ghost->residue = (struct value){0};
}

static void paint_preview(struct preview *preview, const struct document *document,
                          const struct spans *spans)
{
    const struct paint paint = brush_paint(&document->brush);
    const struct layer *layer = document_grid(document);
    const tile_id first = tile_table_add(&preview->tiles, document->brush.tiles[0]);
    for (size_t i = 0; i < spans->count; i++) {
        grid_fill_row(&preview->cells, spans->items[i].start, (size_t)spans->items[i].count, first);
    }
    for (size_t i = 0; paint.tile_count != 1 && i < spans->count; i++) {
        for (int32_t x = 0; x < spans->items[i].count; x++) {
            const struct cell cell = {spans->items[i].start.x + x, spans->items[i].start.y};
            struct tile tile;
            if (paint.terrain) {
                const uint32_t open =
                    ground_openings(document->level, layer, &preview->cells, cell);
                tile = ground_tile(paint.terrain, open, paint.varied, cell);
            } else {
                tile = paint_tile_at(&paint, cell);
            }
            grid_set(&preview->cells, cell, tile_table_add(&preview->tiles, tile));
        }
    }
}

static void preview_drawing(struct preview *preview, const struct document *document,
                            const struct tool *tool, struct area shown)
{
    const struct cell anchor = tool->gesture == GESTURE_CORNER ? tool->anchor : document->cursor;
    struct spans spans = {0};
    struct error ignored; /* applying it will say why it cannot be done */
    enum shape shape;
    if (tool->drawing == DRAW_FILL) {
        const struct area clip = area_intersection(shown, document_reach(document));
        if (area_size(clip) <= MOST_CELLS) {
            shape_flood(&document_grid(document)->grid, anchor, clip, &spans, &ignored);
        }
    } else if (drawing_shape(tool->drawing, &shape) && tool->gesture == GESTURE_CORNER) {
        const struct area box = area_between(anchor, document->cursor);
        if (area_size(area_intersection(shown, box)) > MOST_CELLS ||
            !shape_check(shape, anchor, document->cursor, &ignored)) {
            set_outline(preview, box);
        } else {
            shape_trace(shape, anchor, document->cursor, shown, &spans);
        }
    } else if (tool->gesture != GESTURE_RUB) {
        spans_add(&spans, anchor, 1);
    }
    paint_preview(preview, document, &spans);
    spans_clear(&spans);
}

/* Shows the tiles of a box of `level` as `transform` would place them, the top one in each cell. */
static void preview_tiles(struct preview *preview, const struct level *level,
                          const struct transform *transform, const struct layer *grid,
                          struct area shown)
{
    const struct box landed = transform_box(transform, transform->from);
    const bool one_way = !(transform->flips & FLIP_H) != !(transform->flips & FLIP_V);
    const uint32_t traded = transform->flips & FLIP_TRANSPOSE && one_way ? FLIP_H | FLIP_V : 0;
    const struct transform back = {
        landed, transform->flips ^ traded, {transform->from.left, transform->from.top}};
    set_outline(preview, layer_cells_under(grid, landed));
    const struct area area = area_intersection(preview->outline, shown);
    for (int32_t y = area.top; area_size(area) <= MOST_CELLS && y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct point from =
                transform_point(&back, layer_centre(grid, (struct cell){x, y}));
            tile_id id = TILE_EMPTY;
            for (size_t i = level->layer_count; id == TILE_EMPTY && i > 0; i--) {
                id = grid_get(&level->layers[i - 1]->grid,
                              layer_cell_at(level->layers[i - 1], from));
            }
            if (id != TILE_EMPTY) {
                const struct tile tile = tile_flipped(level_tile(level, id), transform->flips);
                grid_set(&preview->cells, (struct cell){x, y},
                         tile_table_add(&preview->tiles, tile));
            }
        }
    }
}

static void add_moved_ghost(struct preview *preview, const struct level *level,
                            const struct object *object, const struct transform *transform)
{
    if (object && preview->ghost_count < MOST_GHOSTS) {
        const struct layer *layer = level_layer(level, object->layer);
        add_ghost(preview, object);
        transform_object(transform, &preview->ghosts[preview->ghost_count - 1], layer, layer);
    }
}

static void preview_stamp(struct preview *preview, const struct document *document,
                          const struct clipboard *clipboard, struct area shown)
{
    const struct layer *grid = document_grid(document);
    const struct level *clip = clipboard->level;
    const struct transform transform = {{0, 0, clipboard->size.x, clipboard->size.y},
                                        clipboard->flips,
                                        layer_corner(grid, document->cursor)};
    preview_tiles(preview, clip, &transform, grid, shown);
    for (size_t i = 0; i < MIN(clip->objects.count, MOST_GHOSTS); i++) {
        add_moved_ghost(preview, clip, level_object_at(clip, i), &transform);
    }
}

static void preview_carry(struct preview *preview, const struct document *document,
                          struct cell anchor, struct area shown)
{
    const struct layer *grid = document_grid(document);
    const struct area from =
        selection_has_region(document) ? document->region : area_between(anchor, anchor);
    const struct area to =
        area_shifted(from, document->cursor.x - anchor.x, document->cursor.y - anchor.y);
    const struct transform transform = {layer_box(grid, from), 0,
                                        layer_corner(grid, area_corner(to))};
    if (selection_has_region(document)) {
        preview_tiles(preview, document->level, &transform, grid, shown);
    }
    for (size_t i = 0; i < MIN(document->selected.count, MOST_GHOSTS); i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        add_moved_ghost(preview, document->level, object, &transform);
    }
}

static void preview_object(struct preview *preview, const struct document *document,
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

void preview_build(const struct editor *editor, struct preview *preview)
{
    const struct document *document = editor->document;
    const struct tool *tool = &editor->tool;
    const struct area shown = area_grown(camera_cells(&document->camera), 1);
    const struct object *selected = selection_first(document);
    const struct kind *kind = document_kind(document, tool->digit);
    *preview = (struct preview){0};
    if (tool->gesture == GESTURE_STAMP) {
        preview_stamp(preview, document, &editor->clipboard, shown);
    } else if (tool->gesture == GESTURE_CARRY) {
        preview_carry(preview, document, tool->anchor, shown);
    } else if (tool->gesture == GESTURE_STRETCH && selected) {
        preview_object(preview, document, selected->kind, true, tool->anchor);
    } else if (tool->gesture == GESTURE_REGION || tool->digit == TOOL_SELECT) {
        return;
    } else if (tool->digit == TOOL_TILES) {
        preview_drawing(preview, document, tool, shown);
    } else if (kind && (!kind->is_zone || tool->gesture == GESTURE_CORNER)) {
        preview_object(preview, document, kind, kind->is_zone, tool->anchor);
    }
}

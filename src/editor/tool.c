#include "editor/tool.h"

#include "change/transform.h"

bool tool_exists(const struct document *document, int digit)
{
    if (digit == TOOL_TILES) {
        return document_grid(document)->type == LAYER_TILES;
    }
    return digit == TOOL_SELECT || document_kind(document, digit);
}

bool tool_places_many(const struct document *document, int digit)
{
    const bool places = digit != TOOL_SELECT && digit != TOOL_TILES;
    const struct kind *kind = places ? document_kind(document, digit) : NULL;
    return kind && !kind->is_zone && kind->role != ROLE_SPAWN;
}

const char *tool_name(const struct document *document, int digit)
{
    const char *given = document->level->game->tool_names[digit];
    switch (digit) {
    case TOOL_SELECT:
        return "Select";
    case TOOL_TILES:
        return "Tiles";
    case TOOL_PLAYER:
        return given ? given : "Player";
    case TOOL_ZONES:
        return given ? given : "Zones";
    default:
        return given ? given : "Objects";
    }
}

const char *drawing_name(enum drawing drawing)
{
    static const char *const names[DRAWING_COUNT] = {
        "pencil", "line", "rect", "frame", "ellipse", "ring", "fill",
    };
    return names[drawing];
}

bool drawing_shape(enum drawing drawing, enum shape *shape)
{
    static const enum shape shapes[DRAWING_COUNT] = {
        [DRAW_LINE] = SHAPE_LINE,       [DRAW_RECT] = SHAPE_RECT, [DRAW_FRAME] = SHAPE_FRAME,
        [DRAW_ELLIPSE] = SHAPE_ELLIPSE, [DRAW_RING] = SHAPE_RING,
    };
    *shape = shapes[drawing];
    return drawing != DRAW_PENCIL && drawing != DRAW_FILL;
}

struct area clipboard_cells(const struct clipboard *clipboard, const struct layer *grid,
                            struct cell cell)
{
    const struct box box = {0, 0, clipboard->size.x, clipboard->size.y};
    const struct transform transform = {box, clipboard->flips, layer_corner(grid, cell)};
    return layer_cells_under(grid, transform_box(&transform, box));
}

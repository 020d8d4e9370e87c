/* Commands that move the cursor by the shape of the ground on the chosen layer. */
#include "change/ground.h"
#include "command/table.h"
#include "command/tool_commands.h"

/* A ledge farther above or below the cursor than this is on another route through the level. */
enum { LEDGE_ROWS = 8 };

enum place { IN_AIR, ON_FLOOR, IN_GROUND };

static enum place place_of(const struct document *document, struct cell cell)
{
    const struct layer *layer = document_grid(document);
    if (ground_is_at(document->level, layer, cell)) {
        return IN_GROUND;
    }
    return ground_is_at(document->level, layer, (struct cell){cell.x, cell.y + 1}) ? ON_FLOOR
                                                                                   : IN_AIR;
}

/* The cells in which a search can find anything, or start. */
static struct area search_area(const struct document *document)
{
    const struct area tiles = area_grown(grid_reach(&document_grid(document)->grid), 1);
    return area_intersection(area_union(tiles, area_between(document->cursor, document->cursor)),
                             level_cells_within(document->level, document_grid(document)));
}

static int32_t direction_of(const struct call *call)
{
    return call_has(call, 0, "previous") ? -1 : 1;
}

/* A ledge is a level stretch of floor, and it starts at its left end. */
static bool starts_ledge(const struct document *document, struct cell cell)
{
    return place_of(document, cell) == ON_FLOOR &&
           place_of(document, (struct cell){cell.x - 1, cell.y}) != ON_FLOOR;
}

static bool run_ledge(struct call *call)
{
    const struct document *document = call->document;
    const struct area area = search_area(document);
    const int32_t by = direction_of(call);
    for (int32_t x = document->cursor.x + by; x >= area.left && x <= area.right; x += by) {
        for (int32_t distance = 0; distance <= LEDGE_ROWS; distance++) {
            const struct cell below = {x, document->cursor.y + distance};
            const struct cell above = {x, document->cursor.y - distance};
            if (starts_ledge(document, below)) {
                return tool_move_cursor(call, below);
            }
            if (starts_ledge(document, above)) {
                return tool_move_cursor(call, above);
            }
        }
    }
    return error_set(call->error, "%s has no ledge that way, within %d rows",
                     document_grid(document)->name, LEDGE_ROWS);
}

static bool run_floor(struct call *call)
{
    const struct document *document = call->document;
    const int32_t bottom = search_area(document).bottom;
    for (int32_t y = document->cursor.y + 1; y <= bottom; y++) {
        const struct cell cell = {document->cursor.x, y};
        if (place_of(document, cell) == ON_FLOOR) {
            return tool_move_cursor(call, cell);
        }
    }
    return error_set(call->error, "%s has no floor below", document_grid(document)->name);
}

/* Goes to the last cell of this stretch of air, floor or ground; from there, of the next. */
static bool run_edge(struct call *call)
{
    const struct document *document = call->document;
    const struct area area = search_area(document);
    const int32_t by = direction_of(call);
    struct cell cell = {document->cursor.x + by, document->cursor.y};
    const enum place place = place_of(document, cell);
    for (; area_contains(area, cell); cell.x += by) {
        const struct cell next = {cell.x + by, cell.y};
        const bool ends_at_border = place != IN_AIR && !area_contains(area, next);
        if (ends_at_border || place_of(document, next) != place) {
            return tool_move_cursor(call, cell);
        }
    }
    return error_set(call->error, "%s has no edge that way in this row",
                     document_grid(document)->name);
}

const struct command motion_commands[] = {
    {"ledge", "next|previous", ON_LEVEL, run_ledge, "Go to the start of a ledge or platform"},
    {"edge", "next|previous", ON_LEVEL, run_edge,
     "Go along the row to where the floor, the air or the ground ends"},
    {"floor", "", ON_LEVEL, run_floor, "Drop to the next floor below"},
    {0},
};

/* Commands that print what a level holds. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "command/query.h"
#include "command/table.h"
#include "editor/phrase.h"
#include "model/placeholder_game.h"

static bool run_list(struct call *call)
{
    struct keys keys = {0};
    const bool ok = query_objects(call, &keys);
    for (size_t i = 0; ok && i < keys.count; i++) {
        phrase_object(call->document->level, keys.items[i], &call->reply->output);
        buffer_add_char(&call->reply->output, '\n');
    }
    keys_clear(&keys);
    return ok;
}

static bool run_count(struct call *call)
{
    const struct level *level = call->document->level;
    const struct kind *kind = call->count == 1 ? game_kind(level->game, call->words[0]) : NULL;
    /* Without tests, the level knows the answer and no object need be visited. */
    if (kind || call->count == 0) {
        buffer_printf(&call->reply->output, "%zu\n",
                      kind ? level_count_kind(level, kind) : level->objects.count);
        return true;
    }
    struct keys keys = {0};
    const bool ok = query_objects(call, &keys);
    if (ok) {
        buffer_printf(&call->reply->output, "%zu\n", keys.count);
    }
    keys_clear(&keys);
    return ok;
}

static bool run_settings(struct call *call)
{
    const struct level *level = call->document->level;
    buffer_add_text(&call->reply->output, "level");
    phrase_fields(&level->game->schema, &level->fields, &call->reply->output);
    buffer_add_char(&call->reply->output, '\n');
    return true;
}

struct tile_count {
    const struct level *level;
    struct area area;
    const struct tile *wanted; /* NULL for any */
    int64_t count;
};

/* As in `replace`, a tile without flips stands for all its turnings. */
static bool count_cell(void *context, struct cell cell, tile_id id)
{
    struct tile_count *tally = context;
    const struct tile tile = level_tile(tally->level, id);
    const struct tile *wanted = tally->wanted;
    const bool matches =
        !wanted || (wanted->flips ? tile_equal(tile, *wanted) : tile_same_art(tile, *wanted));
    tally->count += matches && area_contains(tally->area, cell);
    return true;
}

static bool run_count_tiles(struct call *call)
{
    const struct layer *layer = document_grid(call->document);
    const bool counts_empty = call_has(call, 0, "empty");
    struct tile_count tally = {call->document->level, area_everything()};
    struct tile tile;
    if (call->count > 0 && !counts_empty && !call_has(call, 0, "all")) {
        if (!call_tile(call, 0, &tile)) {
            return false;
        }
        tally.wanted = &tile;
    }
    if (counts_empty) {
        tally.area = level_bounds(tally.level, layer);
    }
    if (call->count > 1 && !call_area(call, 1, &tally.area)) {
        return false;
    }
    grid_visit(&layer->grid, BY_ROWS, count_cell, &tally);
    buffer_printf(&call->reply->output, "%" PRId64 "\n",
                  counts_empty ? (int64_t)area_size(tally.area) - tally.count : tally.count);
    return true;
}

static void write_tile_name(const struct level *level, tile_id id, struct buffer *out)
{
    struct buffer name = {0};
    if (id == TILE_EMPTY) {
        buffer_add_text(&name, "empty");
    } else if (game_is_placeholder(level->game)) {
        placeholder_write_tile(level->game, level_tile(level, id), &name);
    } else {
        game_write_tile(level->game, level_tile(level, id), &name);
    }
    word_write(buffer_text(&name), out);
    buffer_clear(&name);
}

static bool run_tiles(struct call *call)
{
    const struct level *level = call->document->level;
    const struct layer *layer = document_grid(call->document);
    struct area area = level_bounds(level, layer);
    if (call->count > 0 && !call_area(call, 0, &area)) {
        return false;
    }
    if (area_size(area) > LIMIT_CELLS) {
        return error_set(call->error, "the region passes the limit of %zu Mi cells",
                         LIMIT_CELLS / MEBI);
    }
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const tile_id id = grid_get(&layer->grid, (struct cell){x, y});
            write_tile_name(level, id, &call->reply->output);
            buffer_add_char(&call->reply->output, x < area.right ? ' ' : '\n');
        }
    }
    return true;
}

const struct command query_commands[] = {
    {"list", "[KIND] [where TEST...]", ON_LEVEL, run_list, "Print objects, one a line"},
    {"count", "[KIND] [where TEST...]", ON_LEVEL, run_count, "Print how many objects there are"},
    {"settings", "", ON_LEVEL, run_settings, "Print the level's fields"},
    {"count-tiles", "[TILE] [X1 Y1 X2 Y2]", ON_LEVEL, run_count_tiles,
     "Print how many cells of the layer hold a tile; TILE may be 'all' or 'empty'"},
    {"tiles", "[X1 Y1 X2 Y2]", ON_LEVEL, run_tiles,
     "Print the names of the layer's tiles, one row a line"},
    {0},
};

/* Merges tile layers cell by cell, visiting only the cells that they changed. */
#include "base/memory.h"
#include "base/number.h"
#include "diff/describe.h"
#include "merge/merging.h"
#include "model/mask.h"

struct painter {
    struct merging *merging;
    tile_id *base_in_ours, *base_in_theirs, *theirs_in_ours;
    bool *orphaned; /* by their tile id: we have removed its tileset */

    /* The layer in hand, and its latest run of like conflicts. */
    const struct lineage *lineage;
    struct area within;
    struct area clash;
    tile_id clashing[SIDE_COUNT];
};

static void end_clash(struct painter *painter)
{
    if (area_is_empty(painter->clash)) {
        return;
    }
    struct merging *merging = painter->merging;
    struct buffer place = {0};
    struct buffer tiles[SIDE_COUNT] = {0};
    if (merging->out->listed < MOST_CONFLICTS_LISTED) {
        buffer_add_text(&place, area_width(painter->clash) > 1 ? "tiles on " : "tile on ");
        describe_word(painter->lineage->merged->name, &place);
        buffer_add_text(&place, " at ");
        describe_area(painter->clash, &place);
        describe_tile(merging->ours, painter->clashing[OURS], &tiles[OURS]);
        describe_tile(merging->theirs, painter->clashing[THEIRS], &tiles[THEIRS]);
        if (!area_encloses(painter->within, painter->clash)) {
            buffer_add_text(&tiles[OURS], " (outside the level)");
        } else if (painter->orphaned[painter->clashing[THEIRS]]) {
            buffer_add_text(&tiles[THEIRS], " (of a removed tileset)");
        }
    }
    conflict_add(merging, &place, &tiles[OURS], &tiles[THEIRS]);
    painter->clash = AREA_EMPTY;
}

static void add_clash(struct painter *painter, struct cell cell, tile_id ours, tile_id theirs)
{
    const struct area clash = painter->clash;
    if (area_is_empty(clash) || cell.y != clash.top || cell.x != clash.right + 1 ||
        ours != painter->clashing[OURS] || theirs != painter->clashing[THEIRS]) {
        end_clash(painter);
    }
    painter->clash = area_union(painter->clash, area_between(cell, cell));
    painter->clashing[OURS] = ours;
    painter->clashing[THEIRS] = theirs;
}

/* Whether the cell should take their tile. The ids are each in their own level. */
static bool takes_theirs(struct painter *painter, struct cell cell, tile_id base, tile_id ours,
                         tile_id theirs)
{
    if (ours == painter->theirs_in_ours[theirs]) {
        return false;
    }
    const bool fits = theirs == TILE_EMPTY || area_contains(painter->within, cell);
    if (ours == painter->base_in_ours[base] && fits && !painter->orphaned[theirs]) {
        return true;
    }
    add_clash(painter, cell, ours, theirs);
    return false;
}

static bool merge_chunk(struct painter *painter, const struct mask *changed)
{
    const struct lineage *lineage = painter->lineage;
    const struct chunk *base = chunk_or_empty(lineage->base, changed->corner);
    const struct chunk *theirs = chunk_or_empty(lineage->sides[THEIRS], changed->corner);
    const struct chunk ours = *chunk_or_empty(lineage->merged, changed->corner);
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        tile_id run[CHUNK_SIDE];
        int32_t length = 0;
        /* The step past the end writes the last run. */
        for (int32_t x = 0; x <= CHUNK_SIDE; x++) {
            const struct cell cell = {changed->corner.x + x, changed->corner.y + y};
            if (x < CHUNK_SIDE && (changed->rows[y] >> x & 1) &&
                takes_theirs(painter, cell, base->cells[y][x], ours.cells[y][x],
                             theirs->cells[y][x])) {
                run[length++] = painter->theirs_in_ours[theirs->cells[y][x]];
                continue;
            }
            if (length > 0 && !history_set_row(painter->merging->out->history, lineage->merged->id,
                                               (struct cell){cell.x - length, cell.y},
                                               (size_t)length, run, painter->merging->error)) {
                return false;
            }
            length = 0;
        }
    }
    return true;
}

static bool merge_layer(struct painter *painter, struct lineage *lineage)
{
    if (!lineage->sides[THEIRS]) {
        return true;
    }
    struct masks changed =
        masks_of_changes(lineage->base, lineage->sides[THEIRS], painter->base_in_theirs);
    lineage->touched[THEIRS] |= changed.count > 0;
    bool ok = true;
    if (lineage->merged) {
        painter->lineage = lineage;
        painter->within = level_cells_within(painter->merging->ours, lineage->merged);
        for (size_t i = 0; ok && i < changed.count; i++) {
            ok = merge_chunk(painter, &changed.items[i]);
        }
        end_clash(painter);
    }
    masks_clear(&changed);
    return ok;
}

static bool paints_outside(const struct masks *changed, const struct layer *layer,
                           struct area within)
{
    for (size_t i = 0; i < changed->count; i++) {
        const struct mask *mask = &changed->items[i];
        const struct chunk *chunk = chunk_or_empty(layer, mask->corner);
        for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            const int32_t x = at % CHUNK_SIDE;
            const int32_t y = at / CHUNK_SIDE;
            if ((mask->rows[y] >> x & 1) && chunk->cells[y][x] != TILE_EMPTY &&
                !area_contains(within, (struct cell){mask->corner.x + x, mask->corner.y + y})) {
                return true;
            }
        }
    }
    return false;
}

static void describe_size(struct point size, struct buffer *out)
{
    number_add_real(out, size.x);
    buffer_add_char(out, 'x');
    number_add_real(out, size.y);
}

/* Notes which layers we have painted, and takes back a new size that would cut our work off. */
static void survey_our_changes(struct painter *painter, struct point our_size)
{
    struct merging *merging = painter->merging;
    const struct point size = merging->ours->size;
    const bool resized = size.x != our_size.x || size.y != our_size.y;
    bool cut_off = false;
    for (size_t i = 0; i < merging->lineage_count; i++) {
        struct lineage *lineage = &merging->lineages[i];
        const struct layer *ours = lineage->sides[OURS];
        if (ours && (resized || !lineage->sides[THEIRS])) {
            struct masks changed = masks_of_changes(lineage->base, ours, painter->base_in_ours);
            lineage->touched[OURS] |= changed.count > 0;
            cut_off |=
                resized && paints_outside(&changed, ours, level_cells_within(merging->ours, ours));
            masks_clear(&changed);
        }
    }
    if (cut_off) {
        struct buffer place = {0};
        struct buffer sizes[SIDE_COUNT] = {0};
        buffer_add_text(&place, "level: size");
        describe_size(our_size, &sizes[OURS]);
        buffer_add_text(&sizes[OURS], " (with new tiles near the edge)");
        describe_size(merging->theirs->size, &sizes[THEIRS]);
        conflict_add(merging, &place, &sizes[OURS], &sizes[THEIRS]);
        history_set_size(merging->out->history, our_size);
    }
}

bool merge_cells(struct merging *merging, struct point our_size)
{
    const struct level *theirs = merging->theirs;
    struct painter painter = {.merging = merging, .clash = AREA_EMPTY};
    painter.theirs_in_ours = memory_new(theirs->tiles.count + 1, sizeof *painter.theirs_in_ours);
    painter.orphaned = memory_new(theirs->tiles.count + 1, sizeof *painter.orphaned);
    for (tile_id id = 1; id <= theirs->tiles.count; id++) {
        const struct tile tile = level_tile(theirs, id);
        painter.theirs_in_ours[id] = history_tile_id(merging->out->history, tile);
        painter.orphaned[id] = !level_tileset(merging->ours, tile.source) &&
                               tilesets_find(&theirs->tilesets, tile.source);
    }
    painter.base_in_ours = tile_ids_in(merging->base, merging->ours);
    painter.base_in_theirs = tile_ids_in(merging->base, theirs);

    survey_our_changes(&painter, our_size);
    bool ok = true;
    for (size_t i = 0; ok && i < merging->lineage_count; i++) {
        ok = merge_layer(&painter, &merging->lineages[i]);
    }
    free(painter.base_in_ours);
    free(painter.base_in_theirs);
    free(painter.theirs_in_ours);
    free(painter.orphaned);
    return ok;
}

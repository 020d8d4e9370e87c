/* Merges the list of tilesets and their properties. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "diff/describe.h"
#include "merge/merge_context.h"

static struct conflict_site site_of(const struct tileset *tileset)
{
    return conflict_site_of("tileset", (uint32_t)tileset->source);
}

static bool numbered_alike(const struct tilesets *a, const struct tilesets *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct tileset *counterpart = tilesets_find(b, a->items[i].source);
        if (!counterpart || counterpart->first_number != a->items[i].first_number) {
            return false;
        }
    }
    return a->count == b->count;
}

bool merge_tilesets(struct merge_context *merge)
{
    struct tilesets *own = &merge->ours->tilesets;
    for (size_t i = 0; i < merge->theirs->tilesets.count; i++) {
        const struct tileset *theirs = &merge->theirs->tilesets.items[i];
        const struct tileset *base = tilesets_find(&merge->base->tilesets, theirs->source);
        const struct tileset *ours = tilesets_find(own, theirs->source);
        if (!ours && !base && own->count >= LIMIT_TILESETS) {
            return error_set(merge->error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
        }
        struct buffer place = conflict_label("tileset", theirs->name);
        if (ours) {
            struct tileset *merged = &own->items[ours - own->items];
            merge_properties(merge, SUBJECT_TILESET, base, merged, theirs, site_of(theirs),
                             buffer_text(&place));
            merge_style(base ? &base->residue : NULL, &merged->residue, &theirs->residue);
        } else if (!base) {
            tilesets_add_copy(own, theirs);
        } else if (subjects_differ(SUBJECT_TILESET, base, theirs) &&
                   conflict_add_removal(merge, site_of(theirs), &place, OURS, "changed") ==
                       THEIRS) {
            restore_tileset(merge, theirs->source);
        }
        buffer_clear(&place);
    }
    return true;
}

static void drop_tileset(struct tilesets *tilesets, size_t position)
{
    tileset_clear(&tilesets->items[position]);
    tilesets->count--;
    memmove(&tilesets->items[position], &tilesets->items[position + 1],
            (tilesets->count - position) * sizeof *tilesets->items);
}

/* Removes the cells and the objects that show a tile of that source. */
static void remove_uses(struct merge_context *merge, int32_t source)
{
    const struct level *level = merge->ours;
    erase_stranded_cells(merge, source);
    for (size_t i = level->objects.count; i > 0; i--) {
        struct tile tile;
        if (object_tile(level_object_at(level, i - 1), &tile) && tile.source == source) {
            history_remove_object(merge->out->history, arena_key_at(&level->objects, i - 1));
        }
    }
}

static void remove_tilesets(struct merge_context *merge)
{
    struct tilesets *own = &merge->ours->tilesets;
    struct table used = {0};
    bool surveyed = false;
    for (size_t i = own->count; i > 0; i--) {
        const struct tileset *ours = &own->items[i - 1];
        const struct tileset *base = tilesets_find(&merge->base->tilesets, ours->source);
        if (!base || tilesets_find(&merge->theirs->tilesets, ours->source)) {
            continue;
        }
        if (!surveyed) {
            used = level_sources_used(merge->ours);
            surveyed = true;
        }
        /* The game's own tileset of that source can stand in for it. */
        const bool needed = table_get(&used, (uint32_t)ours->source) &&
                            !tilesets_find(&merge->ours->game->tilesets, ours->source);
        if (needed || subjects_differ(SUBJECT_TILESET, base, ours)) {
            struct buffer place = conflict_label("tileset", ours->name);
            const char *change = needed ? "in use" : "changed";
            if (conflict_add_removal(merge, site_of(ours), &place, THEIRS, change) == OURS) {
                continue;
            }
        }
        if (needed) {
            remove_uses(merge, ours->source);
        }
        drop_tileset(own, i - 1);
    }
    table_clear(&used);
}

void apply_tileset_removals(struct merge_context *merge)
{
    remove_tilesets(merge);
    struct tilesets *own = &merge->ours->tilesets;
    const struct tilesets *theirs = &merge->theirs->tilesets;
    if (!numbered_alike(&merge->base->tilesets, theirs) && !numbered_alike(own, theirs)) {
        forget_tile_numbers(merge);
    }
}

/* Merges the list of tilesets and their properties. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "diff/describe.h"
#include "merge/merge_context.h"
#include "model/residue.h"

/* A tileset's first gid is spelling, but it must agree with those of the other tilesets. */
#define NUMBERING_PART "tmx.style"
#define NUMBERING_KEY "firstgid"

static struct buffer place_of(const struct tileset *tileset)
{
    struct buffer place = {0};
    buffer_add_text(&place, "tileset ");
    describe_word(tileset->name, &place);
    return place;
}

static int64_t first_number(const struct tileset *tileset)
{
    return value_as_int(residue_get(&tileset->residue, NUMBERING_PART, NUMBERING_KEY), 0);
}

static bool numbered_alike(const struct tilesets *a, const struct tilesets *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct tileset *twin = tilesets_find(b, a->items[i].source);
        if (!twin || first_number(twin) != first_number(&a->items[i])) {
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
        struct buffer place = place_of(theirs);
        if (ours) {
            struct tileset *merged = &own->items[ours - own->items];
            merge_properties(merge, SUBJECT_TILESET, base, merged, theirs, buffer_text(&place));
            merge_style(base ? &base->residue : NULL, &merged->residue, &theirs->residue);
        } else if (!base) {
            tilesets_add_copy(own, theirs);
        } else if (subjects_differ(SUBJECT_TILESET, base, theirs)) {
            conflict_add_removal(merge, &place, OURS, "changed");
        }
        buffer_clear(&place);
    }
    return true;
}

static bool mark_used(void *used, struct cell cell, tile_id id)
{
    (void)cell;
    ((bool *)used)[id] = true;
    return true;
}

/* The sources that cells, or the tile fields of objects, draw on. */
static struct table sources_used(const struct level *level)
{
    struct table sources = {0};
    bool *used = memory_new(level->tiles.count + 1, sizeof *used);
    for (size_t i = 0; i < level->layer_count; i++) {
        grid_visit(&level->layers[i]->grid, BY_ROWS, mark_used, used);
    }
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (used[id]) {
            table_set(&sources, (uint32_t)level_tile(level, id).source, 1);
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        for (size_t j = 0; j < object->fields.count; j++) {
            struct tile tile;
            if (field_names_tile(object, &object->fields.members[j], &tile)) {
                table_set(&sources, (uint32_t)tile.source, 1);
            }
        }
    }
    free(used);
    return sources;
}

static void drop_tileset(struct tilesets *tilesets, size_t position)
{
    struct tilesets dropped = {memory_copy(&tilesets->items[position], sizeof *tilesets->items), 1};
    tilesets->count--;
    memmove(&tilesets->items[position], &tilesets->items[position + 1],
            (tilesets->count - position) * sizeof *tilesets->items);
    tilesets_clear(&dropped);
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
            used = sources_used(merge->ours);
            surveyed = true;
        }
        /* The game's own tileset of that source can stand in for it. */
        const bool needed = table_get(&used, (uint32_t)ours->source) &&
                            !tilesets_find(&merge->ours->game->tilesets, ours->source);
        if (needed || subjects_differ(SUBJECT_TILESET, base, ours)) {
            struct buffer place = place_of(ours);
            conflict_add_removal(merge, &place, THEIRS, needed ? "in use" : "changed");
        } else {
            drop_tileset(own, i - 1);
        }
    }
    table_clear(&used);
}

void finish_tilesets(struct merge_context *merge)
{
    remove_tilesets(merge);
    struct tilesets *own = &merge->ours->tilesets;
    const struct tilesets *theirs = &merge->theirs->tilesets;
    if (numbered_alike(&merge->base->tilesets, theirs) || numbered_alike(own, theirs)) {
        return;
    }
    /* Numbers from two files may overlap, so the writer is left to give out new ones. */
    for (size_t i = 0; i < own->count; i++) {
        struct value *style = map_find(&own->items[i].residue, NUMBERING_PART);
        if (map_get(style, NUMBERING_KEY)) {
            map_set(style, NUMBERING_KEY, value_int(0));
        }
    }
}

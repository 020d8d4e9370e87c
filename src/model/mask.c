#include "model/mask.h"

#include "base/memory.h"
#include "model/derived.h"

void masks_clear(struct masks *masks)
{
    free(masks->items);
    *masks = (struct masks){0};
}

static int compare_masks(const void *left, const void *right)
{
    return cell_compare(((const struct mask *)left)->corner, ((const struct mask *)right)->corner);
}

void masks_sort(struct masks *masks)
{
    /* Skips the sort, which cannot be interrupted, when the masks are in order, as most are. */
    for (size_t i = 1; i < masks->count; i++) {
        if (compare_masks(&masks->items[i - 1], &masks->items[i]) > 0) {
            qsort(masks->items, masks->count, sizeof *masks->items, compare_masks);
            return;
        }
    }
}

tile_id *tile_ids_in(const struct level *from, const struct level *to)
{
    tile_id *ids = memory_new(from->tiles.count + 1, sizeof *ids);
    for (tile_id id = 1; id <= from->tiles.count; id++) {
        const tile_id counterpart = tile_table_find(&to->tiles, level_tile(from, id));
        ids[id] = counterpart != TILE_EMPTY ? counterpart : UINT32_MAX;
    }
    return ids;
}

const struct chunk *chunk_or_empty(const struct layer *layer, struct cell corner)
{
    static const struct chunk empty;
    const struct chunk *chunk = layer ? grid_chunk(&layer->grid, corner) : NULL;
    return chunk ? chunk : &empty;
}

static void compare_chunks(struct cell corner, const struct layer *old, const struct layer *new,
                           const tile_id *old_ids, struct masks *out)
{
    const struct chunk *before = chunk_or_empty(old, corner);
    const struct chunk *after = chunk_or_empty(new, corner);
    struct mask mask = {.corner = corner};
    uint32_t any = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint32_t row = 0;
        for (int x = 0; x < CHUNK_SIDE; x++) {
            row |= (uint32_t)(old_ids[before->cells[y][x]] != after->cells[y][x]) << x;
        }
        mask.rows[y] = (uint16_t)row;
        any |= row;
    }
    if (any != 0) {
        *ARRAY_PUSH(out->items, out->count) = mask;
    }
}

struct masks masks_of_changes(const struct layer *old, const struct layer *new,
                              const tile_id *old_ids)
{
    struct masks changes = {0};
    if (layer_is_derived(old) || layer_is_derived(new)) {
        return changes;
    }
    for (size_t i = 0; old && i < old->grid.chunk_count; i++) {
        compare_chunks(old->grid.chunks[i]->corner, old, new, old_ids, &changes);
    }
    for (size_t i = 0; new &&i < new->grid.chunk_count; i++) {
        const struct cell corner = new->grid.chunks[i]->corner;
        if (!old || !grid_chunk(&old->grid, corner)) {
            compare_chunks(corner, old, new, old_ids, &changes);
        }
    }
    masks_sort(&changes);
    return changes;
}

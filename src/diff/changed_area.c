#include "diff/changed_area.h"

#include "base/memory.h"

/* Patches in neighbouring chunks are one area if they come within this many cells. */
enum { REACH = 3 };

/* Merges `other` into `changed`. Neither may be empty. */
static void add_area(struct changed_area *changed, const struct changed_area *other)
{
    changed->area = area_union(changed->area, other->area);
    changed->added += other->added;
    changed->removed += other->removed;
    changed->replaced += other->replaced;
    changed->uniform = changed->uniform && other->uniform && changed->old_tile == other->old_tile &&
                       changed->new_tile == other->new_tile;
}

static struct changed_area patch_of(const struct mask *mask, const struct layer *old,
                                    const struct layer *new)
{
    const struct chunk *before = chunk_or_empty(old, mask->corner);
    const struct chunk *after = chunk_or_empty(new, mask->corner);
    struct changed_area patch = {.area = {CHUNK_SIDE, CHUNK_SIDE, 0, 0}, .uniform = true};
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        for (int32_t x = 0; x < CHUNK_SIDE; x++) {
            if (!(mask->rows[y] >> x & 1)) {
                continue;
            }
            const tile_id from = before->cells[y][x];
            const tile_id to = after->cells[y][x];
            if (changed_area_cells(&patch) == 0) {
                patch.old_tile = from;
                patch.new_tile = to;
            }
            patch.uniform = patch.uniform && from == patch.old_tile && to == patch.new_tile;
            patch.added += from == TILE_EMPTY;
            patch.removed += to == TILE_EMPTY;
            patch.replaced += from != TILE_EMPTY && to != TILE_EMPTY;
            patch.area = (struct area){MIN(patch.area.left, x), MIN(patch.area.top, y),
                                       MAX(patch.area.right, x), y};
        }
    }
    patch.area = area_shifted(patch.area, mask->corner.x, mask->corner.y);
    return patch;
}

/* Union-find: the first patch of the group that this one is in. */
static size_t root_of(size_t *parents, size_t patch)
{
    while (parents[patch] != patch) {
        patch = parents[patch] = parents[parents[patch]];
    }
    return patch;
}

static size_t *group_patches(const struct masks *cells, const struct changed_area *patches)
{
    static const struct cell earlier[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}};
    size_t *parents = memory_new(cells->count, sizeof *parents);
    struct table index = {0};
    for (size_t i = 0; i < cells->count; i++) {
        const struct cell corner = cells->items[i].corner;
        const struct area reach = area_grown(patches[i].area, REACH);
        parents[i] = i;
        for (size_t j = 0; j < COUNT_OF(earlier); j++) {
            const uint32_t near =
                table_get(&index, table_pair(corner.x + earlier[j].x * CHUNK_SIDE,
                                             corner.y + earlier[j].y * CHUNK_SIDE));
            if (near > 0 && !area_is_empty(area_intersection(reach, patches[near - 1].area))) {
                const size_t one = root_of(parents, i);
                const size_t other = root_of(parents, near - 1);
                parents[MAX(one, other)] = MIN(one, other);
            }
        }
        table_set(&index, table_pair(corner.x, corner.y), (uint32_t)i + 1);
    }
    table_clear(&index);
    return parents;
}

struct changed_area *changed_areas_of(const struct masks *cells, const struct layer *old,
                                      const struct layer *new, size_t *count)
{
    struct changed_area *patches = memory_new(cells->count, sizeof *patches);
    for (size_t i = 0; i < cells->count; i++) {
        patches[i] = patch_of(&cells->items[i], old, new);
    }
    size_t *parents = group_patches(cells, patches);
    for (size_t i = 0; i < cells->count; i++) {
        if (parents[i] != i) {
            add_area(&patches[root_of(parents, i)], &patches[i]);
        }
    }
    *count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (parents[i] == i) {
            patches[(*count)++] = patches[i];
        }
    }
    free(parents);
    return patches;
}

/* Patching a .level: which layers it lists, and in what order. */
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/source_patcher.h"

/* The position in the source of the same layer with the same defaults, or else its layer count. */
static size_t source_position(const struct source_patcher *patcher, size_t position)
{
    const struct level *old = patcher->old.level;
    const struct level *new = patcher->new->level;
    const struct layer *layer = new->layers[position];
    const size_t found = level_layer_position(old, layer->id);
    const bool same =
        found < old->layer_count && old->layers[found]->type == layer->type &&
        text_equal(old->layers[found]->name, layer->name) &&
        layer_index_among_same_name(old, found) == layer_index_among_same_name(new, position);
    return same ? found : old->layer_count;
}

static void write_old_and_new_keys(struct source_patcher *patcher, size_t old, size_t new)
{
    patcher_begin(patcher, IN_CHILD);
    writing_layer_keys(&patcher->old, old);
    writing_layer_keys(patcher->new, new);
}

static bool is_game_layer(const struct source_patcher *patcher, size_t position)
{
    return patcher->source.implies_layers && position < patcher->new->level->game->layer_count;
}

/* For a layer that has no node: whether a reader would still come up with it as it is now. */
static bool stays_implied(struct source_patcher *patcher, size_t position)
{
    const struct level *level = patcher->new->level;
    const struct layer *layer = level->layers[position];
    write_old_and_new_keys(patcher, position, position);
    return patcher_writers_agree(patcher) && layer->grid.count == 0 &&
           (is_game_layer(patcher, position) || game_is_placeholder(level->game) ||
            layer->object_count > 0);
}

/* Returns whether every node can stay where it is, and any new one can go anywhere. */
static bool has_same_structure(struct source_patcher *patcher)
{
    const struct level *level = patcher->new->level;
    bool same = level->layer_count == patcher->old.level->layer_count;
    for (size_t i = 0; same && i < level->layer_count; i++) {
        same = source_position(patcher, i) == i &&
               (patcher->source.layer_nodes[i] || stays_implied(patcher, i) ||
                (is_game_layer(patcher, i) && layer_index_among_same_name(level, i) == 0));
    }
    return same;
}

static bool patch_layer(struct source_patcher *patcher, size_t old, size_t new)
{
    const struct data_entry *node = patcher->source.layer_nodes[old];
    const struct layer *from = patcher->old.level->layers[old];
    const struct layer *to = patcher->new->level->layers[new];
    const bool same_cells =
        from->cell_width == to->cell_width && from->cell_height == to->cell_height;
    write_old_and_new_keys(patcher, old, new);
    return patch_entries(patcher, node, (struct node_keys){.stale = same_cells ? "" : "Offset"}) &&
           patch_cells(patcher, node, &from->grid, &to->grid);
}

static bool insert_layer(struct source_patcher *patcher, size_t position, uint32_t before)
{
    patcher_begin(patcher, IN_LEVEL);
    const bool ok = writing_layer(patcher->new, position);
    patcher_insert(patcher, before);
    return ok;
}

bool patch_layers(struct source_patcher *patcher)
{
    const struct level *level = patcher->new->level;
    const size_t old_count = patcher->old.level->layer_count;
    const bool implied = patcher->source.implies_layers && level_implies_layers(level);
    const bool same_structure = has_same_structure(patcher);
    bool *patched = memory_new(old_count, sizeof *patched);
    uint32_t next_line = patcher_end_of_heading(patcher);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const size_t old = source_position(patcher, i);
        const struct data_entry *node = old < old_count ? patcher->source.layer_nodes[old] : NULL;
        const bool goes_anywhere = same_structure || (implied && is_game_layer(patcher, i) &&
                                                      layer_index_among_same_name(level, i) == 0);
        if (node && (goes_anywhere || node->line >= next_line)) {
            patched[old] = true;
            next_line = MAX(next_line, node->end_line + 1);
            ok = patch_layer(patcher, old, i);
        } else if (same_structure ? !stays_implied(patcher, i)
                                  : !(implied && writing_can_omit_layer(level, i))) {
            ok = insert_layer(patcher, i, next_line);
        }
    }
    for (size_t i = 0; i < old_count; i++) {
        if (patcher->source.layer_nodes[i] && !patched[i]) {
            const bool moved = level_layer(level, patcher->old.level->layers[i]->id) != NULL;
            data_patch_remove(patcher->patch, patcher->source.layer_nodes[i], moved);
        }
    }
    free(patched);
    return ok;
}

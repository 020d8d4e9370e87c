/* Keeping a .level's layout: which layers it lists, and in what order. */
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/keeping.h"

/* The position in the source of the same layer with the same defaults, or else its layer count. */
static size_t source_position(const struct keeping *keep, size_t position)
{
    const struct level *was = keep->was.level;
    const struct level *now = keep->now->level;
    const struct layer *layer = now->layers[position];
    const size_t found = level_layer_position(was, layer->id);
    const bool same = found < was->layer_count && was->layers[found]->type == layer->type &&
                      text_equal(was->layers[found]->name, layer->name) &&
                      layer_namesakes_below(was, found) == layer_namesakes_below(now, position);
    return same ? found : was->layer_count;
}

static void write_both(struct keeping *keep, size_t was, size_t now)
{
    keeping_begin(keep, IN_CHILD);
    writing_layer_keys(&keep->was, was);
    writing_layer_keys(keep->now, now);
}

static bool is_game_layer(const struct keeping *keep, size_t position)
{
    return keep->source.implies_layers && position < keep->now->level->game->layer_count;
}

/* For a layer that has no node: whether a reader would still come up with it as it is now. */
static bool stays_implied(struct keeping *keep, size_t position)
{
    const struct level *level = keep->now->level;
    const struct layer *layer = level->layers[position];
    write_both(keep, position, position);
    return keeping_writers_agree(keep) && layer->grid.count == 0 &&
           (is_game_layer(keep, position) || game_is_placeholder(level->game) ||
            layer->object_count > 0);
}

/* Whether every node can stay where it is, and any new one can go anywhere. */
static bool has_same_structure(struct keeping *keep)
{
    const struct level *level = keep->now->level;
    bool same = level->layer_count == keep->was.level->layer_count;
    for (size_t i = 0; same && i < level->layer_count; i++) {
        same = source_position(keep, i) == i &&
               (keep->source.layer_nodes[i] || stays_implied(keep, i) ||
                (is_game_layer(keep, i) && layer_namesakes_below(level, i) == 0));
    }
    return same;
}

static bool keep_layer(struct keeping *keep, size_t was, size_t now)
{
    const struct data_entry *node = keep->source.layer_nodes[was];
    const struct layer *from = keep->was.level->layers[was];
    const struct layer *to = keep->now->level->layers[now];
    const bool same_cells =
        from->cell_width == to->cell_width && from->cell_height == to->cell_height;
    write_both(keep, was, now);
    return keeping_entries(keep, node, (struct node_keys){.stale = same_cells ? "" : "Offset"}) &&
           keeping_cells(keep, node, &from->grid, &to->grid);
}

static bool insert_layer(struct keeping *keep, size_t position, uint32_t before)
{
    keeping_begin(keep, IN_LEVEL);
    const bool ok = writing_layer(keep->now, position);
    keeping_insert(keep, before);
    return ok;
}

bool keeping_layers(struct keeping *keep)
{
    const struct level *level = keep->now->level;
    const size_t old_count = keep->was.level->layer_count;
    const bool implied = keep->source.implies_layers && level_implies_layers(level);
    const bool same_structure = has_same_structure(keep);
    bool *kept = memory_new(old_count, sizeof *kept);
    uint32_t next_line = keeping_end_of_heading(keep);
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        const size_t was = source_position(keep, i);
        const struct data_entry *node = was < old_count ? keep->source.layer_nodes[was] : NULL;
        const bool goes_anywhere = same_structure || (implied && is_game_layer(keep, i) &&
                                                      layer_namesakes_below(level, i) == 0);
        if (node && (goes_anywhere || node->line >= next_line)) {
            kept[was] = true;
            next_line = MAX(next_line, node->end_line + 1);
            ok = keep_layer(keep, was, i);
        } else if (same_structure ? !stays_implied(keep, i)
                                  : !(implied && writing_can_omit_layer(level, i))) {
            ok = insert_layer(keep, i, next_line);
        }
    }
    for (size_t i = 0; i < old_count; i++) {
        if (keep->source.layer_nodes[i] && !kept[i]) {
            const bool moved = level_layer(level, keep->was.level->layers[i]->id) != NULL;
            data_patch_remove(keep->patch, keep->source.layer_nodes[i], moved);
        }
    }
    free(kept);
    return ok;
}

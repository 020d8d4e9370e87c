/* Merges the cells of a layer that both sides have painted on. */
#include <inttypes.h>

#include "format/tscn/merge.h"
#include "model/digest.h"

/* One version of the layer. Its cells may be inherited, and so not be in the file at all. */
struct layer_version {
    struct level *level;
    struct layer *layer;
    const struct scene_layer *stored;
};

struct cell_merge {
    struct file_merge *job;
    const struct section_versions *section;
    struct layer_version in[VERSION_COUNT];
    bool only_erased; /* whether to skip the cells that they have */
};

/* A cell's content as the file numbers it, which is the same in every version. */
struct content {
    bool is_empty;
    struct tile tile;
};

uint64_t merge_layer_key(const char *path, int64_t index)
{
    return digest_number(digest_text(0, path), (uint64_t)index);
}

static struct content content_at(const struct layer_version *version, struct cell cell)
{
    const tile_id id = grid_get(&version->layer->grid, cell);
    if (id == TILE_EMPTY) {
        return (struct content){.is_empty = true};
    }
    struct tile tile = level_tile(version->level, id);
    tile.source -= version->stored->tile_set->first_source;
    return (struct content){.tile = tile};
}

static bool same_content(struct content a, struct content b)
{
    return a.is_empty == b.is_empty && tile_equal(a.tile, b.tile);
}

static enum side add_conflict(const struct cell_merge *state, struct cell cell)
{
    const struct layer *layer = state->in[OURS].layer;
    const uint64_t key = merge_layer_key(state->section->name, state->in[OURS].stored->index);
    const struct box box = layer_box(layer, area_between(cell, cell));
    const struct conflict_site site = {digest_number(key, table_pair(cell.x, cell.y)),
                                       .is_on_map = true, .boxes = {box, box}};
    struct buffer tiles[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct content content = content_at(&state->in[side], cell);
        if (content.is_empty) {
            buffer_add_text(&tiles[side], "empty");
        } else {
            tile_write(content.tile, &tiles[side]);
        }
    }
    char *place = text_format("tile on %s at %" PRId32 ",%" PRId32, layer->name, cell.x, cell.y);
    const enum side side =
        file_merge_conflict(state->job, site, place, tiles[OURS].bytes, tiles[THEIRS].bytes);
    free(place);
    buffer_clear(&tiles[OURS]);
    buffer_clear(&tiles[THEIRS]);
    return side;
}

static bool merge_cell(void *context, struct cell cell, tile_id visited)
{
    (void)visited;
    const struct cell_merge *state = context;
    const struct layer_version *own = &state->in[OURS];
    const struct content base = content_at(&state->in[BASE], cell);
    const struct content ours = content_at(own, cell);
    struct content theirs = content_at(&state->in[THEIRS], cell);
    if ((state->only_erased && !theirs.is_empty) || same_content(theirs, base) ||
        same_content(theirs, ours) ||
        (!same_content(ours, base) && add_conflict(state, cell) == OURS)) {
        return true;
    }
    struct error ignored;
    theirs.tile.source += own->stored->tile_set->first_source;
    const tile_id id = theirs.is_empty ? TILE_EMPTY : level_tile_id(own->level, theirs.tile);
    return level_put_cell(own->level, own->layer, cell, id, &ignored);
}

/* Fails if the cells would be inherited from a scene that is missing. */
static bool find_layer(struct scene_merge *merge, const struct section_versions *section,
                       size_t version, const char *key, struct layer_version *out)
{
    struct scene *scene = &merge->versions[version];
    const int64_t index = text_equal(key, "tile_map_data") ? WHOLE_NODE : tile_map_layer_of(key);
    const uint32_t number =
        table_get(&merge->layers[version], merge_layer_key(section->name, index));
    if (number == 0) {
        return false;
    }
    *out = (struct layer_version){scene->level, scene->level->layers[number - 1],
                                  &scene->layers[number - 1]};
    return out->stored->node->type || section_value(section->in[version], key);
}

char *merge_layer_cells(struct scene_merge *merge, const struct section_versions *section,
                        const char *key)
{
    struct cell_merge state = {merge->job, section};
    bool ok = section_is(section->in[OURS], "node") && key_holds_cells(key);
    for (size_t i = 0; ok && i < VERSION_COUNT; i++) {
        ok = find_layer(merge, section, i, key, &state.in[i]);
    }
    if (!ok || !grid_visit(&state.in[THEIRS].layer->grid, BY_ROWS, merge_cell, &state)) {
        return NULL;
    }
    state.only_erased = true;
    ok = grid_visit(&state.in[BASE].layer->grid, BY_ROWS, merge_cell, &state);

    /* Our section is still being read, so the cells are written to another with its spelling. */
    const struct layer_version *ours = &state.in[OURS];
    struct scene_text scratch = {memory_new(1, sizeof *scratch.first)};
    struct error ignored;
    scratch.first->line_end = "\n";
    section_set_value(scratch.first, key, section_value(section->in[OURS], key));
    ok = ok && scene_write_cells(ours->level, ours->layer, ours->stored, scratch.first, &ignored);
    char *value = ok ? text_copy(section_value(scratch.first, key)) : NULL;
    scene_text_clear(&scratch);
    return value;
}

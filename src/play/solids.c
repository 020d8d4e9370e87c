#include "play/solids.h"

#include "base/memory.h"
#include "base/text.h"

/* One layer on its way into a plane. */
struct layer_copy {
    const struct level *level;
    const struct layer *layer;
    struct plane *plane;
    bool (*interrupted)(void *context);
    void *context;
    int16_t *blocks; /* maps a tile id to an index into the plane's blocks, or UNKNOWN_BLOCK */
};

enum { UNKNOWN_BLOCK = -1 };

/* The box around a tile's outlines, flipped as the tile is, and cut to its cell. */
static struct box box_of_outlines(struct collision collision, uint32_t flips, struct point cell)
{
    struct box box = {cell.x, cell.y, 0, 0};
    for (size_t i = 0; i < collision.shape_count; i++) {
        for (size_t k = 0; k < collision.shapes[i].count; k++) {
            struct point point = collision.shapes[i].points[k];
            if (flips & FLIP_TRANSPOSE) {
                point = (struct point){point.y, point.x};
            }
            point.x = CLAMP(flips & FLIP_H ? cell.x - point.x : point.x, 0, cell.x);
            point.y = CLAMP(flips & FLIP_V ? cell.y - point.y : point.y, 0, cell.y);
            box = box_union(box, box_at(point));
        }
    }
    return box.left <= box.right ? box : (struct box){0, 0, cell.x, cell.y};
}

/* Once the plane has no room for another shape, a tile fills its cell. */
static int16_t find_block(const struct layer_copy *copy, tile_id id)
{
    struct plane *plane = copy->plane;
    const struct tile tile = level_tile(copy->level, id);
    const struct collision collision = level_tile_collision(copy->level, tile);
    const enum surface surface =
        movement_surface(copy->level->game->movement, copy->layer->name, tile, collision);
    if (surface == SURFACE_EMPTY) {
        return SURFACE_EMPTY;
    }
    const struct box box = box_of_outlines(collision, tile.flips, plane->cell);
    for (size_t i = 0; i < plane->block_count; i++) {
        if (plane->blocks[i].surface == surface && box_equal(plane->blocks[i].box, box)) {
            return (int16_t)i;
        }
    }
    if (plane->block_count == MOST_BLOCKS) {
        return (int16_t)surface;
    }
    plane->blocks[plane->block_count] = (struct solid_block){.surface = surface, .box = box};
    return (int16_t)plane->block_count++;
}

static struct block_chunk *chunk_for(struct plane *plane, const struct chunk *original)
{
    const uint64_t key = table_pair(original->corner.x, original->corner.y);
    const uint32_t number = table_get(&plane->index, key);
    if (number > 0) {
        return &plane->chunks[number - 1];
    }
    struct block_chunk *chunk = ARRAY_PUSH(plane->chunks, plane->chunk_count);
    table_set(&plane->index, key, (uint32_t)plane->chunk_count);
    plane->bounds = area_union(plane->bounds, chunk_area(original));
    return chunk;
}

/* Where layers overlap, a full solid block wins, and otherwise the upper layer does. */
static void copy_chunk(struct layer_copy *copy, const struct chunk *original)
{
    struct block_chunk *chunk = NULL;
    for (size_t y = 0; y < CHUNK_SIDE; y++) {
        for (size_t x = 0; x < CHUNK_SIDE; x++) {
            const tile_id id = original->cells[y][x];
            if (copy->blocks[id] == UNKNOWN_BLOCK) {
                copy->blocks[id] = find_block(copy, id);
            }
            if (copy->blocks[id] == SURFACE_EMPTY) {
                continue;
            }
            chunk = chunk ? chunk : chunk_for(copy->plane, original);
            if (chunk->cells[y][x] != SURFACE_SOLID) {
                chunk->cells[y][x] = (uint8_t)copy->blocks[id];
            }
        }
    }
}

static struct plane *plane_for(struct solids *solids, const struct layer *layer)
{
    const struct point cell = {layer->cell_width, layer->cell_height};
    for (size_t i = 0; i < solids->count; i++) {
        struct plane *plane = &solids->planes[i];
        if (plane->cell.x == cell.x && plane->cell.y == cell.y &&
            plane->offset.x == layer->offset.x && plane->offset.y == layer->offset.y) {
            return plane;
        }
    }
    struct plane *plane = ARRAY_PUSH(solids->planes, solids->count);
    plane->cell = cell;
    plane->offset = layer->offset;
    plane->bounds = AREA_EMPTY;
    /* The first blocks fill their cells, and the index of each is its surface. */
    for (int surface = SURFACE_EMPTY; surface <= SURFACE_HAZARD; surface++) {
        plane->blocks[plane->block_count++] = (struct solid_block){
            (enum surface)surface, {0, 0, cell.x, cell.y}, surface == SURFACE_SOLID};
    }
    return plane;
}

static void copy_layer(struct layer_copy *copy, const struct box *within)
{
    const struct grid *grid = &copy->layer->grid;
    const struct area wanted =
        within ? area_grown(layer_cells_under(copy->layer, *within), 1) : grid_reach(grid);
    copy->blocks[TILE_EMPTY] = SURFACE_EMPTY;
    for (tile_id id = 1; id <= copy->level->tiles.count; id++) {
        copy->blocks[id] = UNKNOWN_BLOCK;
    }
    for (size_t i = 0; i < grid->chunk_count; i++) {
        if (copy->interrupted && copy->interrupted(copy->context)) {
            break;
        }
        if (!area_is_empty(area_intersection(chunk_area(grid->chunks[i]), wanted))) {
            copy_chunk(copy, grid->chunks[i]);
        }
    }
}

struct solids solids_of_level(const struct level *level, const struct box *within,
                              bool (*interrupted)(void *context), void *context)
{
    struct solids solids = {0};
    struct layer_copy copy = {.level = level, .interrupted = interrupted, .context = context};
    copy.blocks = memory_new(level->tiles.count + 1, sizeof *copy.blocks);
    for (size_t i = 0; i < level->layer_count; i++) {
        copy.layer = level->layers[i];
        if (copy.layer->grid.count > 0) {
            copy.plane = plane_for(&solids, copy.layer);
            copy_layer(&copy, within);
            solids.count -= copy.plane->chunk_count == 0; /* only a new plane can be empty */
        }
    }
    free(copy.blocks);

    const struct movement *movement = level->game->movement;
    for (size_t i = 0; i < movement->surface_count; i++) {
        solids.has_hazards |= movement->surfaces[i].surface == SURFACE_HAZARD;
    }
    return solids;
}

void solids_clear(struct solids *solids)
{
    for (size_t i = 0; i < solids->count; i++) {
        free(solids->planes[i].chunks);
        table_clear(&solids->planes[i].index);
    }
    free(solids->planes);
    *solids = (struct solids){0};
}

void plane_reader_seek(struct plane_reader *reader, struct cell cell)
{
    static const struct block_chunk empty;
    const struct plane *plane = reader->plane;
    reader->corner.x = cell.x - number_wrap(cell.x, CHUNK_SIDE);
    reader->corner.y = cell.y - number_wrap(cell.y, CHUNK_SIDE);
    const uint32_t number =
        table_get(&plane->index, table_pair(reader->corner.x, reader->corner.y));
    reader->chunk = number > 0 ? &plane->chunks[number - 1] : &empty;
}

/* Rounds a count of cells down, to a number from just below `low` to just above `high`. */
static int32_t cell_near(double cells, int32_t low, int32_t high)
{
    const double limited = CLAMP(cells, low - 1.0, high + 1.0);
    const int32_t whole = (int32_t)limited;
    return whole - (whole > limited);
}

struct area plane_cells_touching(const struct plane *plane, struct box box)
{
    const struct area all = plane->bounds;
    box = box_moved(box, -plane->offset.x, -plane->offset.y);
    /* Rounding up and then stepping back takes in a cell that only shares an edge. */
    const int32_t left = -cell_near(-box.left / plane->cell.x, -all.right - 1, -all.left) - 1;
    const int32_t top = -cell_near(-box.top / plane->cell.y, -all.bottom - 1, -all.top) - 1;
    const int32_t right = cell_near(box.right / plane->cell.x, all.left, all.right);
    const int32_t bottom = cell_near(box.bottom / plane->cell.y, all.top, all.bottom);
    return (struct area){MAX(left, all.left), MAX(top, all.top), MIN(right, all.right),
                         MIN(bottom, all.bottom)};
}

bool solids_touch(const struct solids *solids, struct box box, enum surface surface)
{
    for (size_t i = 0; i < solids->count; i++) {
        struct plane_reader reader = {.plane = &solids->planes[i]};
        const struct area cells = plane_cells_touching(reader.plane, box);
        for (int32_t y = cells.top; y <= cells.bottom; y++) {
            for (int32_t x = cells.left; x <= cells.right; x++) {
                const struct solid_block *block = plane_read(&reader, x, y);
                if (block->surface == surface &&
                    boxes_touch(plane_block_box(reader.plane, block, x, y), box)) {
                    return true;
                }
            }
        }
    }
    return false;
}

#include "editor/document.h"

#include "base/memory.h"
#include "base/path.h"
#include "format/address.h"
#include "model/derived.h"

/* Marks an entry of `switches` as present, since a table cannot hold 0. */
enum { SWITCHES_SET = 0x100 };

/* A spawn farther than this from every tile would open on an empty screen. */
enum { NEAR_CELLS = 12 };

struct nearest {
    struct cell to;
    struct cell cell;
    int64_t distance;
};

static void consider_chunk(struct nearest *nearest, const struct chunk *chunk)
{
    for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
        const struct cell cell = {chunk->corner.x + at % CHUNK_SIDE,
                                  chunk->corner.y + at / CHUNK_SIDE};
        const int64_t distance = MAX(abs(cell.x - nearest->to.x), abs(cell.y - nearest->to.y));
        if (chunk->cells[at / CHUNK_SIDE][at % CHUNK_SIDE] && distance < nearest->distance) {
            nearest->cell = cell;
            nearest->distance = distance;
        }
    }
}

static struct cell starting_cell(const struct document *document)
{
    const struct layer *layer = document_grid(document);
    const struct object *spawn =
        level_object(document->level, level_find_role(document->level, ROLE_SPAWN));
    struct nearest nearest = {.to = area_centre(document_reach(document)), .distance = INT64_MAX};
    if (spawn) {
        nearest.to = layer_cell_at(layer, spawn->position);
    }
    for (size_t i = 0; i < layer->grid.chunk_count; i++) {
        const struct chunk *chunk = layer->grid.chunks[i];
        const struct cell corner = chunk->corner;
        const int32_t away = MAX(abs(corner.x - nearest.to.x), abs(corner.y - nearest.to.y));
        if (away - CHUNK_SIDE < nearest.distance) {
            consider_chunk(&nearest, chunk);
        }
    }
    return nearest.distance > NEAR_CELLS && layer->grid.count > 0 ? nearest.cell : nearest.to;
}

static void prepare_for_change(void *context)
{
    struct document *document = context;
    document->revision++;
    job_cancel(&document->check_job);
}

struct document *document_new(struct level *level, const char *art_folder)
{
    struct document *document = memory_new(1, sizeof *document);
    const struct layer *main = level_main_layer(level);
    document->history = history_new(level);
    history_before_change(document->history, prepare_for_change, document);
    document->level = level;
    document->layer = main ? main->id : 0;
    document->region = AREA_EMPTY;
    document->serial_before_move = NO_SERIAL;
    document->checked_serial = NO_SERIAL;
    document->overviews = memory_new(1, sizeof *document->overviews);
    document->art = art_new(level, art_folder, &document->art_report);
    brush_init(&document->brush, level, main);
    document_move_cursor(document, starting_cell(document));
    return document;
}

void document_free(struct document *document)
{
    if (!document) {
        return;
    }
    job_cancel(&document->check_job);
    journal_close(document->journal);
    findings_clear(&document->findings);
    image_clear(&document->underlay.image);
    art_free(document->art);
    overviews_clear(document->overviews);
    free(document->overviews);
    report_clear(&document->art_report);
    brush_clear(&document->brush);
    keys_clear(&document->selected);
    grid_clear(&document->mask);
    value_clear(&document->marks);
    table_clear(&document->switches);
    table_clear(&document->exports);
    history_free(document->history);
    free(document->export_path);
    free(document->home);
    free(document->path);
    free(document);
}

bool document_is_modified(const struct document *document)
{
    return history_serial(document->history) != document->saved_serial;
}

void document_note_export(struct document *document, const char *path, uint64_t version)
{
    char *absolute = path_absolute(path);
    free(document->export_path);
    document->export_path = absolute;
    document->export_version = version;
    table_set(&document->exports, version, 1);
}

const char *document_title(const struct document *document)
{
    const char *name = value_as_text(level_field(document->level, "name"), "");
    const char *path = document->path ? document->path : document->home;
    if (*name == '\0' && path) {
        name = *path_name(path) ? path_name(path) : path;
        name = address_member(path) ? address_member(path) : name;
    }
    return *name ? name : "untitled";
}

const struct layer *document_grid(const struct document *document)
{
    static char no_name[] = "";
    static const struct layer none = {
        .name = no_name, .type = LAYER_OPAQUE, .cell_width = 16, .cell_height = 16};
    const struct level *level = document->level;
    const struct layer *layer = level_layer(level, document->layer);
    if (!layer) {
        layer = level_main_layer(level);
    }
    if (layer) {
        return layer;
    }
    return level->layer_count > 0 ? level->layers[level->layer_count - 1] : &none;
}

struct cell document_cell_from_main(const struct document *document, struct cell cell)
{
    const struct layer *main = level_main_layer(document->level);
    const struct layer *grid = document_grid(document);
    return layer_cell_at(grid, layer_centre(main ? main : grid, cell));
}

const struct layer *document_layer_at_cursor(const struct document *document)
{
    const struct layer *grid = document_grid(document);
    const struct point spot = layer_centre(grid, document->cursor);
    if (grid_get(&grid->grid, document->cursor) != TILE_EMPTY) {
        return grid;
    }
    for (size_t i = document->level->layer_count; i > 0; i--) {
        const struct layer *layer = document->level->layers[i - 1];
        if (!(document_switches(document, layer) & LAYER_HIDDEN) &&
            grid_get(&layer->grid, layer_cell_at(layer, spot)) != TILE_EMPTY) {
            return layer;
        }
    }
    return NULL;
}

void document_choose_layer(struct document *document, const struct layer *layer)
{
    if (layer->type != LAYER_TILES) {
        document->object_layer = layer->id;
        return;
    }
    const struct layer *old = document_grid(document);
    const struct cell cursor = layer_cell_at(layer, layer_centre(old, document->cursor));
    if (!area_is_empty(document->region)) {
        document->region = layer_cells_under(layer, layer_box(old, document->region));
    }
    if (layer->cell_width != old->cell_width || layer->cell_height != old->cell_height) {
        grid_clear(&document->mask);
    }
    document->layer = layer->id;
    document->camera.origin.x += cursor.x - document->cursor.x;
    document->camera.origin.y += cursor.y - document->cursor.y;
    document_move_cursor(document, cursor);
    brush_adapt_to_layer(&document->brush, document->level, layer);
}

const struct layer *document_add_layer(struct document *document, const char *name,
                                       enum layer_type type, struct error *error)
{
    const struct level *level = document->level;
    const struct layer cells =
        level_cell_layout(level, level->layer_count > 0 ? document_grid(document) : NULL);
    struct layer model = layer_blank(type, cells.cell_width, cells.cell_height);
    model.name = text_copy(name);
    uint32_t id;
    const bool ok = history_add_layer(document->history, SIZE_MAX, &model, &id, error);
    free(model.name);
    return ok ? level_layer(level, id) : NULL;
}

uint32_t document_switches(const struct document *document, const struct layer *layer)
{
    const uint32_t switches = table_get(&document->switches, layer->id);
    if (switches != 0) {
        return switches & ~(uint32_t)SWITCHES_SET;
    }
    return layer->hidden ? LAYER_HIDDEN : 0;
}

void document_set_switches(struct document *document, const struct layer *layer, uint32_t switches)
{
    table_set(&document->switches, layer->id, switches | SWITCHES_SET);
}

bool document_may_edit(const struct document *document, const struct layer *layer,
                       struct error *error)
{
    if (layer_is_derived(layer)) {
        return error_set(error, "the layer %s is made by rules; paint the layer that they read",
                         layer->name);
    }
    /* A layer that only its file hides may be edited, since scripts have no screen. */
    const uint32_t switches = table_get(&document->switches, layer->id);
    if (switches & LAYER_LOCKED) {
        return error_set(error, "the layer %s is locked; 'unlock' frees it", layer->name);
    }
    return !(switches & LAYER_HIDDEN) ||
           error_set(error, "the layer %s is hidden; 'show' brings it back", layer->name);
}

struct area document_reach(const struct document *document)
{
    const struct level *level = document->level;
    const struct layer *grid = document_grid(document);
    struct area reach = AREA_EMPTY;
    if (level_has_edges(level)) {
        return level_cells_within(level, grid);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->grid.count > 0) {
            const struct box box = layer_box(layer, grid_reach(&layer->grid));
            reach = area_union(reach, layer_cells_under(grid, box));
        }
    }
    return reach;
}

void document_move_cursor(struct document *document, struct cell cell)
{
    const struct level *level = document->level;
    const struct layer *grid = document_grid(document);
    const struct area inside = level_cells_within(level, grid);
    document->cursor.x = CLAMP(cell.x, inside.left, inside.right);
    document->cursor.y = CLAMP(cell.y, inside.top, inside.bottom);
    camera_follow(&document->camera, document->cursor, inside);
}

void document_set_window(struct document *document, struct cell size)
{
    struct camera *camera = &document->camera;
    if (cell_equal(camera->size, size)) {
        return;
    }
    const bool first = camera->size.x == 0;
    camera->size = size;
    if (first && !document->view_is_restored) {
        camera_frame(camera, document->cursor, document_reach(document));
    }
    document_move_cursor(document, document->cursor);
}

void document_set_mark(struct document *document, const char *name, struct point spot)
{
    struct value *mark = map_set(&document->marks, name, value_list());
    list_add(mark, value_real(spot.x));
    list_add(mark, value_real(spot.y));
}

struct cell document_mark_cell(const struct document *document, const struct value *mark)
{
    const struct point spot = {mark->items[0].real, mark->items[1].real};
    return layer_cell_at(document_grid(document), spot);
}

const struct kind *document_kind(const struct document *document, int tool)
{
    const struct game *game = document->level->game;
    for (size_t i = 0; !document->kinds[tool] && i < game->kind_count; i++) {
        if (game->kinds[i]->tool == tool) {
            return game->kinds[i];
        }
    }
    return document->kinds[tool];
}

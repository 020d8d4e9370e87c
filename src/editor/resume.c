#include "editor/resume.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/literal.h"
#include "base/memory.h"
#include "base/path.h"

/*
 * Returns the path of the file that remembers the document's state, or NULL if the user has no
 * home. The caller frees it.
 */
static char *state_path(const struct document *document)
{
    char *level = path_absolute(document->path);
    char *name = text_format("levels/%016" PRIx64, hash_bytes(0, level, strlen(level)));
    char *path = path_of_user(USER_STATE, name);
    free(name);
    free(level);
    return path;
}

static struct value cell_as_value(struct cell cell)
{
    struct value pair = value_list();
    list_add(&pair, value_int(cell.x));
    list_add(&pair, value_int(cell.y));
    return pair;
}

/* Returns the terrain as a list of pieces, each a list of its openings and its tile. */
static struct value terrain_as_value(const struct terrain *terrain)
{
    struct value pieces = value_list();
    for (size_t i = 0; i < terrain->count; i++) {
        struct value *piece = list_add(&pieces, value_list());
        struct buffer tile = {0};
        tile_write(terrain->pieces[i].tile, &tile);
        list_add(piece, value_int(terrain->pieces[i].openings));
        list_add(piece, value_take_text(&tile));
    }
    return pieces;
}

static struct value state_of(const struct document *document)
{
    const struct brush *brush = &document->brush;
    struct value state = value_map();
    map_add(&state, "layer", value_text(document_grid(document)->name));
    map_add(&state, "cursor", cell_as_value(document->cursor));
    /* A view that was fitted to the whole level is no place to go on working in. */
    if (document->camera.size.x > 0 && document->camera.span.x == 0) {
        map_add(&state, "origin", cell_as_value(document->camera.origin));
        map_add(&state, "zoom", value_int(document->camera.zoom));
    }
    map_add(&state, "marks", value_copy(&document->marks));
    if (document->export_path) {
        map_add(&state, "export", value_text(document->export_path));
        map_add(&state, "export_version", value_int((int64_t)document->export_version));
    }
    struct value *terrains = map_add(&state, "terrains", value_map());
    for (size_t i = 0; i < brush->terrain_count; i++) {
        if (brush->terrains[i].learned) {
            map_add(terrains, brush->terrains[i].name, terrain_as_value(&brush->terrains[i]));
        }
    }
    struct value *among_others = map_add(&state, "among_others", value_map());
    for (size_t i = 0; i < brush->terrain_count; i++) {
        if (brush->terrains[i].among_others) {
            map_add(among_others, brush->terrains[i].name, value_bool(true));
        }
    }
    return state;
}

bool resume_store(const struct document *document, struct error *error)
{
    char *path = document->path && document->file_version != 0 ? state_path(document) : NULL;
    if (!path) {
        return true;
    }
    char *folder = path_folder(path);
    struct value state = state_of(document);
    struct buffer text = {0};
    literal_write(&state, NULL, &text);
    const bool ok =
        file_make_folders(folder, 0700, error) && file_replace(path, text.bytes, text.size, error);
    buffer_clear(&text);
    value_clear(&state);
    free(folder);
    free(path);
    return ok;
}

static bool is_pair(const struct value *value)
{
    return value_is(value, VALUE_LIST) && value->count == 2;
}

/* Returns whether the value is a pair of numbers, neither farther from 0 than `limit`. */
static bool is_place(const struct value *value, double limit)
{
    return is_pair(value) && fabs(value_as_real(&value->items[0], (double)INFINITY)) <= limit &&
           fabs(value_as_real(&value->items[1], (double)INFINITY)) <= limit;
}

static struct cell cell_of(const struct value *pair)
{
    return (struct cell){(int32_t)value_as_real(&pair->items[0], 0),
                         (int32_t)value_as_real(&pair->items[1], 0)};
}

static void restore_view(struct document *document, const struct value *state)
{
    const char *name = value_as_text(map_get(state, "layer"), "");
    const struct layer *layer = level_layer_named(document->level, name);
    const struct value *cursor = map_get(state, "cursor");
    const struct value *origin = map_get(state, "origin");
    const int64_t zoom = value_as_int(map_get(state, "zoom"), 0);
    if (layer && layer->type == LAYER_TILES) {
        document_choose_layer(document, layer);
    }
    if (is_place(cursor, LIMIT_COORDINATE)) {
        document_move_cursor(document, cell_of(cursor));
    }
    if (is_place(origin, LIMIT_COORDINATE)) {
        document->camera.origin = cell_of(origin);
        document->camera.zoom = (int)CLAMP(zoom, ZOOM_FARTHEST, ZOOM_NEAREST);
        document->view_is_restored = true;
    }
}

static void restore_marks(struct document *document, const struct value *marks)
{
    for (size_t i = 0; value_is(marks, VALUE_MAP) && i < marks->count; i++) {
        const struct value *spot = &marks->members[i].value;
        if (is_place(spot, INT32_MAX)) {
            document_set_mark(document, marks->members[i].key,
                              (struct point){value_as_real(&spot->items[0], 0),
                                             value_as_real(&spot->items[1], 0)});
        }
    }
}

static void restore_terrain(struct brush *brush, const char *name, const struct value *pieces,
                            const struct value *state)
{
    struct terrain terrain = {.name = text_copy(name), .learned = true};
    terrain.among_others = map_get(map_get(state, "among_others"), name) != NULL;
    for (size_t i = 0; value_is(pieces, VALUE_LIST) && i < pieces->count; i++) {
        const struct value *piece = &pieces->items[i];
        struct tile tile;
        if (is_pair(piece) && tile_read(value_as_text(&piece->items[1], ""), &tile)) {
            terrain_add_piece(&terrain, (uint8_t)value_as_int(&piece->items[0], 0), tile);
        }
    }
    if (terrain.count > 0) {
        brush_add_terrain(brush, terrain);
    } else {
        terrain_clear(&terrain);
    }
}

static void restore(struct document *document, const struct value *state)
{
    const struct value *terrains = map_get(state, "terrains");
    restore_view(document, state);
    restore_marks(document, map_get(state, "marks"));
    for (size_t i = 0; value_is(terrains, VALUE_MAP) && i < terrains->count; i++) {
        restore_terrain(&document->brush, terrains->members[i].key, &terrains->members[i].value,
                        state);
    }
    const char *export_path = value_as_text(map_get(state, "export"), NULL);
    if (export_path) {
        document_note_export(document, export_path,
                             (uint64_t)value_as_int(map_get(state, "export_version"), 0));
    }
}

bool resume_restore(struct document *document, struct error *error)
{
    char *path = document->path ? state_path(document) : NULL;
    struct buffer text = {0};
    struct value state = {0};
    bool ok = true;
    if (path && file_exists(path)) {
        ok = file_read_regular(path, &text, error) &&
             (literal_read(buffer_text(&text), NULL, &state, error) || error_in_file(error, path));
        restore(document, &state);
    }
    value_clear(&state);
    buffer_clear(&text);
    free(path);
    return ok;
}

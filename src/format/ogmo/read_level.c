/* Reads a level's own keys, and the headers of its layers. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "format/ogmo/atlas.h"
#include "format/ogmo/cells.h"
#include "format/ogmo/layout.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/read.h"
#include "model/residue.h"

/* A layer in the file. */
struct source_layer {
    const struct json *json;
    struct value header; /* the same, without the cells or objects */
    const struct layer_payload *payload;
};

/* As json_to_value, but the lists under the two keys, which may be NULL, are left empty. */
static struct value without_lists(const struct json *json, const char *key, const char *other_key)
{
    if (!json_is_object(json)) {
        return (struct value){0};
    }
    struct value map = value_map();
    for (const struct json *member = json_first(json); member; member = json_after(member)) {
        const char *name = json_key(member);
        const bool skipped =
            json_is_list(member) && (text_equal(name, key) || text_equal(name, other_key));
        map_add(&map, name, skipped ? value_list() : json_to_value(member));
    }
    return map;
}

/* Layers name no type. Where one has several payloads, its modes say which counts. */
static const struct layer_payload *find_payload(const struct json *json)
{
    const struct layer_payload *payload = payloads;
    while (payload->key && !json_get(json, payload->key)) {
        payload++;
    }
    if (!payload->key) {
        return NULL;
    }
    struct value modes = value_map();
    map_add(&modes, "exportMode", json_to_value(json_get(json, "exportMode")));
    map_add(&modes, "arrayMode", json_to_value(json_get(json, "arrayMode")));
    const struct layer_payload *stated = payload_by_modes(payload->type, &modes);
    value_clear(&modes);
    return json_get(json, stated->key) ? stated : payload;
}

static struct source_layer source_layer_of(const struct json *json)
{
    const struct layer_payload *payload = find_payload(json);
    const char *key = payload ? payload->key : NULL;
    const bool has_flags = payload && payload->type == PAYLOAD_TILES;
    const char *flags_key = has_flags ? payload_flags_key(payload) : NULL;
    return (struct source_layer){json, without_lists(json, key, flags_key), payload};
}

/*
 * Adds a tileset to the level for cells whose tileset or legend the project lacks, and returns its
 * source number.
 */
static int32_t add_own_tileset(struct level *level, const struct layer *layer, const char *name)
{
    int32_t source = (int32_t)level->tilesets.count;
    while (level_tileset(level, source) || source == FIRST_LEGEND_SOURCE) {
        source++;
    }
    struct tileset *tileset = tilesets_add(&level->tilesets, source, name);
    tileset->tile_width = layer->cell_width;
    tileset->tile_height = layer->cell_height;
    return source;
}

static int32_t tile_source(struct reader_state *state, const struct layer *layer,
                           const struct layer *declared, const struct value *json)
{
    struct level *level = state->level;
    const char *label = lenient_text(json, "tileset", "");
    const struct tileset *tileset = atlas_labelled(&level->game->tilesets, label);
    if (!tileset) {
        tileset = atlas_labelled(&level->tilesets, label);
    }
    if (!tileset && declared && !map_get(json, "tileset")) {
        tileset = level_tileset(level, declared->source);
    }
    if (tileset && !legend_is(tileset)) {
        return tileset->source;
    }
    if (state->context.project && *label) {
        report_add(state->input->report, NOTE_WARNING,
                   "the project has no tileset '%s'; its tiles are kept by number", label);
    }
    return add_own_tileset(level, layer, label);
}

static int32_t grid_source(struct reader_state *state, const struct layer *layer,
                           const struct layer *declared)
{
    if (declared && legend_is(level_tileset(state->level, declared->source))) {
        return declared->source;
    }
    if (!state->context.project) {
        return FIRST_LEGEND_SOURCE;
    }
    struct tilesets *own = &state->level->tilesets;
    const int32_t source = add_own_tileset(state->level, layer, layer->name);
    own->items[own->count - 1].lacks_flips = true;
    return source;
}

static void compare_with_project(const struct reader_state *state, const struct layer *layer,
                                 const struct layer *declared, const char *export_id)
{
    struct report *report = state->input->report;
    if (!declared || declared != project_layer(state->level->game, export_id, NULL)) {
        report_add(report, NOTE_WARNING,
                   "the project does not know the _eid of layer '%s', so Ogmo would drop it",
                   layer->name);
    } else if (layer->type == LAYER_TILES && (layer->cell_width != declared->cell_width ||
                                              layer->cell_height != declared->cell_height)) {
        report_add(report, NOTE_WARNING, "layer '%s' has cells of another size in the project",
                   layer->name);
    }
}

static bool read_cell_size_and_offset(struct layer *layer, const struct layer *declared,
                                      const struct value *json, struct error *error)
{
    if (declared || layer->type == LAYER_TILES) {
        layer->cell_width = declared ? declared->cell_width : 0;
        layer->cell_height = declared ? declared->cell_height : 0;
    }
    return lenient_read_side(json, "gridCellWidth", &layer->cell_width, error) &&
           lenient_read_side(json, "gridCellHeight", &layer->cell_height, error) &&
           lenient_read_number(json, "offsetX", &layer->offset.x, error) &&
           lenient_read_number(json, "offsetY", &layer->offset.y, error);
}

static bool read_header(struct reader_state *state, const struct source_layer *source)
{
    const struct value *json = &source->header;
    if (!spelling_check(json, state->error)) {
        return false;
    }
    const struct game *game = state->level->game;
    const char *export_id = lenient_text(json, "_eid", NULL);
    const char *name = lenient_text(json, "name", NULL);
    const struct layer *declared = project_layer(game, export_id, name);
    const struct value *template = project_layer_template(game, declared);
    const struct layer_payload *payload = source->payload;
    if (!declared && !name) {
        return error_set(state->error, "it has no name, and no '_eid' that a project knows");
    }
    if (payload && !value_is(map_get(json, payload->key), VALUE_LIST)) {
        return error_set(state->error, "'%s' must be a list", payload->key);
    }
    struct layer *layer = level_add_layer(state->level, declared ? declared->name : name,
                                          payload_layer_type(payload), state->error);
    if (!layer || !read_cell_size_and_offset(layer, declared, json, state->error)) {
        return false;
    }
    ogmo_keep_text(json, "_eid", NULL, &layer->residue);
    ogmo_keep_text(json, "name", layer->name, &layer->residue);
    if (state->context.project) {
        compare_with_project(state, layer, declared, export_id);
    }
    if (!payload) {
        report_add(state->input->report, NOTE_WARNING,
                   "layer '%s' has no tiles, grid, entities or decals; it is kept as it is",
                   layer->name);
        return true;
    }
    if (payload != payload_of_template(template)) {
        residue_set(&layer->residue, OGMO_STYLE, "payload", value_text(payload->key));
    }
    if (payload->type == PAYLOAD_TILES) {
        layer->source = tile_source(state, layer, declared, json);
    } else if (payload->type == PAYLOAD_GRID) {
        layer->source = grid_source(state, layer, declared);
    } else if (payload->type == PAYLOAD_DECALS) {
        ogmo_keep_text(json, "folder", lenient_text(template, "folder", ""), &layer->residue);
    }
    return true;
}

static void keep_count_if_different(struct layer *layer, const struct value *json, const char *key,
                                    int32_t count)
{
    const int64_t written = value_as_int(map_get(json, key), count);
    if (written != count) {
        struct value *pair = residue_set(&layer->residue, OGMO_STYLE, key, value_list());
        list_add(pair, value_int(count));
        list_add(pair, value_int(written));
    }
}

static bool read_content(struct reader_state *state, struct layer *layer,
                         const struct source_layer *source)
{
    const struct value *json = &source->header;
    struct ogmo_layer ogmo_layer = ogmo_layer_of(&state->context, layer);
    if (layer->type == LAYER_TILES &&
        !cells_read(state->level, &ogmo_layer, source->json, state->input, state->error)) {
        return false;
    }
    if (layer->type == LAYER_OBJECTS &&
        !ogmo_read_objects(state, &ogmo_layer, json_get(source->json, ogmo_layer.payload->key))) {
        return false;
    }
    keep_count_if_different(layer, json, "gridCellsX", ogmo_layer.columns);
    keep_count_if_different(layer, json, "gridCellsY", ogmo_layer.rows);
    struct spelling members = encode_layer(&state->context, &ogmo_layer);
    spelling_record(&members, json, &layer->residue);
    return true;
}

/* Layers that the project has gained since the level was saved. They are written once used. */
static void add_missing_layers(struct reader_state *state)
{
    struct level *level = state->level;
    struct table present = {0}; /* a model's address to the id of its layer */
    struct error ignored;       /* at the limit, the level does without */
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *declared = ogmo_layer_of(&state->context, level->layers[i]).declared;
        table_set(&present, (uintptr_t)declared, level->layers[i]->id);
    }
    size_t position = 0;
    for (size_t i = 0; i < level->game->layer_count; i++) {
        const struct layer *declared = level->game->layers[i];
        const uint32_t id = table_get(&present, (uintptr_t)declared);
        if (id != 0) {
            position = level_layer_position(level, id) + 1;
        } else if (level_add_layer_like(level, declared, &ignored)) {
            struct layer *layer = level_remove_layer(level, level->layer_count - 1);
            residue_set(&layer->residue, OGMO_STYLE, "absent", value_bool(true));
            level_insert_layer(level, position++, layer);
        }
    }
    table_clear(&present);
}

/* Ogmo lists layers from the top down. Every size is checked before any cell is read. */
static bool read_layers(struct reader_state *state, const struct source_layer *sources,
                        size_t count)
{
    struct level *level = state->level;
    for (size_t i = count; i > 0; i--) {
        if (!read_header(state, &sources[i - 1])) {
            return error_within(state->error, "layer %zu", i);
        }
    }
    if (!encode_check_size(level, state->error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_content(state, level->layers[i], &sources[count - 1 - i])) {
            return error_within(state->error, "layer '%s'", level->layers[i]->name);
        }
    }
    if (state->context.project) {
        add_missing_layers(state);
    }
    return true;
}

static bool read_layer_list(struct reader_state *state, const struct json *list)
{
    struct source_layer *sources = NULL;
    size_t count = 0;
    /* One more than the limit is enough for read_layers to refuse the level. */
    for (const struct json *json = json_first(list); json && count <= LIMIT_LAYERS;
         json = json_after(json)) {
        *ARRAY_PUSH(sources, count) = source_layer_of(json);
    }
    const bool ok = read_layers(state, sources, count);
    for (size_t i = 0; i < count; i++) {
        value_clear(&sources[i].header);
    }
    free(sources);
    return ok;
}

/*
 * Only the project says which unit angles are in. Without it, an angle that is a whole number, or
 * more than two turns in radians, is taken to show degrees.
 */
static bool angles_look_like_radians(const struct json *layers)
{
    for (const struct json *layer = json_first(layers); layer; layer = json_after(layer)) {
        const struct json *list =
            json_get(layer, json_get(layer, "decals") ? "decals" : "entities");
        for (const struct json *item = json_first(list); item; item = json_after(item)) {
            double angle = 0;
            lenient_json_number(json_get(item, "rotation"), &angle);
            if (angle != 0 && (angle == trunc(angle) || fabs(angle) > 4 * M_PI)) {
                return false;
            }
        }
    }
    return true;
}

/* Records in the level's style what ogmo_context_of reads from it. */
static void keep_conventions(struct level *level, const struct value *json,
                             const struct json *layers, const struct input *input)
{
    const struct value *project = project_of(level->game);
    const char *version = lenient_text(json, "ogmoVersion", "");
    if (!text_equal(version, ogmo_default_version(project))) {
        residue_set(&level->residue, OGMO_STYLE, "ogmoVersion", value_text(version));
    }
    layout_record(level, &input->bytes, *version != '\0');
    if (project) {
        return;
    }
    residue_set(&level->residue, OGMO_STYLE, "alone", value_bool(true));
    /* Versions of a level that are being merged must not be guessed at one by one. */
    if (!input->options->alone && ogmo_context_of(level, NULL, NULL).modern &&
        angles_look_like_radians(layers)) {
        residue_set(&level->residue, OGMO_STYLE, "anglesRadians", value_bool(true));
    }
}

static bool read_all(struct reader_state *state, const struct value *json,
                     const struct json *layers)
{
    struct level *level = state->level;
    if (!spelling_check(json, state->error)) {
        return false;
    }
    if (!json_is_list(layers)) {
        return error_set(state->error, "an Ogmo level must have a list named 'layers'");
    }
    keep_conventions(level, json, layers, state->input);
    buffer_clear(&state->input->bytes);
    state->context = ogmo_context_of(level, state->input->folder, NULL);
    state->context.recording_spelling = true;
    level->size = state->context.project ? level->game->size : (struct point){0};
    ogmo_index_kinds(state);
    if (!lenient_read_number(json, "width", &level->size.x, state->error) ||
        !lenient_read_number(json, "height", &level->size.y, state->error) ||
        !read_layer_list(state, layers) ||
        !ogmo_read_values(state, &(struct entity_template){0}, &level->game->schema, json,
                          &level->fields, &level->residue)) {
        return false;
    }
    struct spelling members = encode_level(&state->context);
    spelling_record(&members, json, &level->residue);
    return true;
}

struct level *ogmo_read_level(const struct json *json, struct game *game, struct input *input,
                              struct error *error)
{
    struct reader_state state = {.level = level_new(game), .input = input, .error = error};
    struct value header = without_lists(json, "layers", NULL);
    if (!read_all(&state, &header, json_get(json, "layers"))) {
        level_free(state.level);
        state.level = NULL;
    }
    value_clear(&header);
    table_clear(&state.kinds);
    return state.level;
}

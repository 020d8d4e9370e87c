/* The JSON members of a level and of its layers. */
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/ogmo/encode.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"

const char *ogmo_default_version(const struct value *project)
{
    return project ? lenient_text(project, "ogmoVersion", "") : "3.4.0";
}

static bool is_modern(const char *version)
{
    int64_t major = 0;
    int64_t minor = 0;
    if (number_scan_int(&version, &major) && *version++ == '.') {
        number_scan_int(&version, &minor);
    }
    return major > 3 || (major == 3 && minor >= 4);
}

struct ogmo_context ogmo_context_of(const struct level *level, const char *folder,
                                    struct report *report)
{
    const struct value *style = ogmo_style(&level->residue);
    struct ogmo_context context = {.level = level, .folder = folder, .report = report};
    context.project = project_of(level->game);
    context.version = lenient_text(style, "ogmoVersion", ogmo_default_version(context.project));
    context.modern = is_modern(context.version);
    context.radians =
        context.modern && lenient_flag(context.project ? context.project : style, "anglesRadians");
    return context;
}

static int32_t cells_along(double size, double offset, int32_t side)
{
    const double count = ceil((size - offset) / side);
    return count > 0 ? (int32_t)MIN(count, LIMIT_COORDINATE) : 0;
}

bool encode_check_size(const struct level *level, struct error *error)
{
    if (!level_has_edges(level) || !isfinite(level->size.x) || !isfinite(level->size.y)) {
        return error_set(error, "an Ogmo level's width and height must be above 0");
    }
    double cells = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        const int32_t columns = cells_along(level->size.x, layer->offset.x, layer->cell_width);
        const int32_t rows = cells_along(level->size.y, layer->offset.y, layer->cell_height);
        cells += layer->type == LAYER_TILES ? (double)MAX(columns, 1) * MAX(rows, 1) : 0;
    }
    return cells <= (double)LIMIT_CELLS ||
           error_set(error, "%.15g by %.15g pixels make more than the limit of %zu Mi cells",
                     level->size.x, level->size.y, LIMIT_CELLS / MEBI);
}

struct source_search {
    const struct level *level;
    int32_t source;
};

static bool take_source(void *context, struct cell cell, tile_id id)
{
    struct source_search *first = context;
    (void)cell;
    first->source = level_tile(first->level, id).source;
    return false;
}

static int32_t source_of(const struct level *level, const struct layer *layer,
                         const struct layer *declared)
{
    struct source_search first = {level, layer->source};
    if (first.source == ANY_SOURCE) {
        first.source = declared ? declared->source : ANY_SOURCE;
        grid_visit(&layer->grid, BY_ROWS, take_source, &first);
    }
    /* Each tile layer names a tileset, so a new and empty one takes the first, as in Ogmo. */
    const struct tilesets *choices =
        level->tilesets.count > 0 ? &level->tilesets : &level->game->tilesets;
    for (size_t i = 0; first.source == ANY_SOURCE && !declared && i < choices->count; i++) {
        if (!choices->items[i].lacks_flips) {
            first.source = choices->items[i].source;
        }
    }
    return first.source;
}

static const struct layer_payload *payload_of(const struct ogmo_context *context,
                                              const struct ogmo_layer *ogmo_layer)
{
    const struct layer *layer = ogmo_layer->layer;
    const char *style_key = lenient_text(ogmo_style(&layer->residue), "payload", "");
    for (const struct layer_payload *payload = payloads; payload->key; payload++) {
        if (text_equal(payload->key, style_key) && payload_layer_type(payload) == layer->type) {
            return payload;
        }
    }
    const struct layer_payload *fallback = payload_of_template(ogmo_layer->template);
    if (payload_layer_type(fallback) == layer->type) {
        return fallback;
    }
    if (layer->type != LAYER_TILES) {
        return layer->type == LAYER_OBJECTS ? payload_by_modes(PAYLOAD_ENTITIES, NULL) : NULL;
    }
    const bool is_grid = legend_is(level_tileset(context->level, ogmo_layer->source)) ||
                         (!context->project && ogmo_layer->source == FIRST_LEGEND_SOURCE);
    return payload_by_modes(is_grid ? PAYLOAD_GRID : PAYLOAD_TILES, NULL);
}

struct ogmo_layer ogmo_layer_of(const struct ogmo_context *context, const struct layer *layer)
{
    const struct level *level = context->level;
    const char *export_id = lenient_text(ogmo_style(&layer->residue), "_eid", NULL);
    struct ogmo_layer ogmo_layer = {
        .layer = layer,
        .declared = project_layer(level->game, export_id, layer->name),
        .columns = cells_along(level->size.x, layer->offset.x, layer->cell_width),
        .rows = cells_along(level->size.y, layer->offset.y, layer->cell_height),
    };
    ogmo_layer.template = project_layer_template(level->game, ogmo_layer.declared);
    ogmo_layer.source = source_of(level, layer, ogmo_layer.declared);
    ogmo_layer.payload = payload_of(context, &ogmo_layer);
    return ogmo_layer;
}

static void put_number(struct spelling *members, const char *key, double number, double fallback)
{
    spelling_add(members, key, ogmo_number(number), presence_of(number == fallback, true));
}

/*
 * Ogmo can count one column or row too many. The style then holds [real count, file's count], and
 * the file's is written for as long as the real one stays the same.
 */
static void put_count(struct spelling *members, const struct value *style, const char *key,
                      int32_t count)
{
    const struct value *pair = lenient_list(style, key);
    const bool holds = pair->count == 2 && value_as_int(&pair->items[0], -1) == count;
    spelling_add(members, key, value_int(holds ? value_as_int(&pair->items[1], count) : count),
                 PRESENCE_WRITTEN);
}

static void put_identity(const struct ogmo_layer *ogmo_layer, struct spelling *members)
{
    const struct layer *layer = ogmo_layer->layer;
    const struct value *style = ogmo_style(&layer->residue);
    const bool renamed =
        !ogmo_layer->declared || !text_equal(layer->name, ogmo_layer->declared->name);
    char *invented = project_invent_id(layer->id, layer->name);
    const char *export_id = lenient_text(ogmo_layer->template, "exportID", invented);
    spelling_add(members, "name",
                 value_text(renamed ? layer->name : lenient_text(style, "name", layer->name)),
                 PRESENCE_REQUIRED);
    spelling_add(members, "_eid", value_text(lenient_text(style, "_eid", export_id)),
                 PRESENCE_REQUIRED);
    free(invented);
}

static void put_payload(const struct ogmo_context *context, const struct ogmo_layer *ogmo_layer,
                        struct spelling *members)
{
    const struct layer_payload *payload = ogmo_layer->payload;
    const struct value streamed = {0};
    if (payload->type == PAYLOAD_TILES) {
        const struct tileset *tileset = level_tileset(context->level, ogmo_layer->source);
        spelling_add(members, "tileset", value_text(tileset && tileset->name ? tileset->name : ""),
                     PRESENCE_REQUIRED);
    }
    spelling_add(members, payload->key, streamed, PRESENCE_REQUIRED);
    if (payload->type == PAYLOAD_TILES) {
        spelling_add(members, payload_flags_key(payload), streamed,
                     presence_of(!ogmo_layer->has_flags, false));
        put_number(members, "exportMode", payload->as_coordinates, 0);
    }
    if (payload_layer_type(payload) == LAYER_TILES) {
        put_number(members, "arrayMode", payload->in_rows, 0);
    }
    if (payload->type == PAYLOAD_DECALS) {
        const char *fallback = lenient_text(ogmo_layer->template, "folder", "");
        const char *folder =
            lenient_text(ogmo_style(&ogmo_layer->layer->residue), "folder", fallback);
        spelling_add(members, "folder", value_text(folder), PRESENCE_WRITTEN);
    }
}

struct spelling encode_layer(const struct ogmo_context *context,
                             const struct ogmo_layer *ogmo_layer)
{
    const struct layer *layer = ogmo_layer->layer;
    const struct value *style = ogmo_style(&layer->residue);
    struct spelling members = {.rules = &ogmo_object_rules};
    put_identity(ogmo_layer, &members);
    put_number(&members, "offsetX", layer->offset.x, 0);
    put_number(&members, "offsetY", layer->offset.y, 0);
    put_number(&members, "gridCellWidth", layer->cell_width,
               ogmo_layer->declared ? ogmo_layer->declared->cell_width : 0);
    put_number(&members, "gridCellHeight", layer->cell_height,
               ogmo_layer->declared ? ogmo_layer->declared->cell_height : 0);
    put_count(&members, style, "gridCellsX", ogmo_layer->columns);
    put_count(&members, style, "gridCellsY", ogmo_layer->rows);
    if (ogmo_layer->payload) {
        put_payload(context, ogmo_layer, &members);
    }
    return members;
}

/* The model has no offset for a whole level. One that is not 0 is residue, and replaces the 0. */
struct spelling encode_level(struct ogmo_context *context)
{
    const struct level *level = context->level;
    const struct point default_size = context->project ? level->game->size : (struct point){0};
    struct spelling members = {.rules = &ogmo_object_rules};
    spelling_add(&members, "ogmoVersion", value_text(context->version),
                 presence_of(*context->version == '\0', false));
    put_number(&members, "width", level->size.x, default_size.x);
    put_number(&members, "height", level->size.y, default_size.y);
    put_number(&members, "offsetX", 0, 0);
    put_number(&members, "offsetY", 0, 0);
    encode_put_values(context, &(struct entity_template){0}, &level->game->schema, &level->fields,
                      &level->residue, &members);
    spelling_add(&members, "layers", (struct value){0}, PRESENCE_REQUIRED);
    return members;
}

/* The forms of a level and of its layers. */
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/ogmo/encode.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/loose.h"

const char *usual_version(const struct value *project)
{
    return project ? loose_text(project, "ogmoVersion", "") : "3.4.0";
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

struct scope scope_of(const struct level *level, const char *folder, struct report *report)
{
    const struct value *style = form_style(&level->residue);
    struct scope scope = {.level = level, .folder = folder, .report = report};
    scope.project = project_of(level->game);
    scope.version = loose_text(style, "ogmoVersion", usual_version(scope.project));
    scope.modern = is_modern(scope.version);
    scope.radians =
        scope.modern && loose_flag(scope.project ? scope.project : style, "anglesRadians");
    return scope;
}

double scope_angle_unit(const struct scope *scope, bool of_decals)
{
    return scope->radians || (of_decals && !scope->modern) ? M_PI / 180 : 1;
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

struct first_cell {
    const struct level *level;
    int32_t source;
};

static bool take_source(void *context, struct cell cell, tile_id id)
{
    struct first_cell *first = context;
    (void)cell;
    first->source = level_tile(first->level, id).source;
    return false;
}

static int32_t source_of(const struct level *level, const struct layer *layer,
                         const struct layer *model)
{
    struct first_cell first = {level, layer->source};
    if (first.source == ANY_SOURCE) {
        first.source = model ? model->source : ANY_SOURCE;
        grid_visit(&layer->grid, BY_ROWS, take_source, &first);
    }
    return first.source;
}

static const struct payload *payload_of(const struct scope *scope, const struct plan *plan)
{
    const struct layer *layer = plan->layer;
    const char *styled = loose_text(form_style(&layer->residue), "payload", "");
    for (const struct payload *payload = payloads; payload->key; payload++) {
        if (text_equal(payload->key, styled) && payload_layer_type(payload) == layer->type) {
            return payload;
        }
    }
    const struct payload *usual = payload_of_template(plan->template);
    if (payload_layer_type(usual) == layer->type) {
        return usual;
    }
    if (layer->type != LAYER_TILES) {
        return layer->type == LAYER_OBJECTS ? payload_by_modes(SORT_ENTITIES, NULL) : NULL;
    }
    const bool symbolic = legend_is(level_tileset(scope->level, plan->source)) ||
                          (!scope->project && plan->source == FIRST_LEGEND_SOURCE);
    return payload_by_modes(symbolic ? SORT_GRID : SORT_TILES, NULL);
}

struct plan plan_layer(const struct scope *scope, const struct layer *layer)
{
    const struct level *level = scope->level;
    const char *export_id = loose_text(form_style(&layer->residue), "_eid", NULL);
    struct plan plan = {
        .layer = layer,
        .model = project_layer(level->game, export_id, layer->name),
        .columns = cells_along(level->size.x, layer->offset.x, layer->cell_width),
        .rows = cells_along(level->size.y, layer->offset.y, layer->cell_height),
    };
    plan.template = project_layer_template(level->game, plan.model);
    plan.source = source_of(level, layer, plan.model);
    plan.payload = payload_of(scope, &plan);
    return plan;
}

const char *plan_flags_key(const struct plan *plan)
{
    return plan->payload->in_rows ? "tileFlags2D" : "tileFlags";
}

static void put_number(struct form *form, const char *key, double number, double fallback)
{
    form_put(form, key, loose_value(number), form_presence(number == fallback, true));
}

/* Ogmo's count can be one too many. The style has [true, as written], good until a resize. */
static void put_count(struct form *form, const struct value *style, const char *key, int32_t count)
{
    const struct value *pair = loose_list(style, key);
    const bool holds = pair->count == 2 && value_as_int(&pair->items[0], -1) == count;
    form_put(form, key, value_int(holds ? value_as_int(&pair->items[1], count) : count),
             PRESENCE_USUAL);
}

static void put_identity(const struct plan *plan, struct form *form)
{
    const struct layer *layer = plan->layer;
    const struct value *style = form_style(&layer->residue);
    const bool renamed = !plan->model || !text_equal(layer->name, plan->model->name);
    char *invented = project_invent_id(layer->id, layer->name);
    const char *export_id = loose_text(plan->template, "exportID", invented);
    form_put(form, "name",
             value_text(renamed ? layer->name : loose_text(style, "name", layer->name)),
             PRESENCE_NEEDED);
    form_put(form, "_eid", value_text(loose_text(style, "_eid", export_id)), PRESENCE_NEEDED);
    free(invented);
}

static void put_payload(const struct scope *scope, const struct plan *plan, struct form *form)
{
    const struct payload *payload = plan->payload;
    const struct value streamed = {0};
    if (payload->sort == SORT_TILES) {
        const struct tileset *tileset = level_tileset(scope->level, plan->source);
        form_put(form, "tileset", value_text(tileset && tileset->name ? tileset->name : ""),
                 PRESENCE_NEEDED);
    }
    form_put(form, payload->key, streamed, PRESENCE_NEEDED);
    if (payload->sort == SORT_TILES) {
        form_put(form, plan_flags_key(plan), streamed, form_presence(!plan->has_flags, false));
        put_number(form, "exportMode", payload->as_coordinates, 0);
    }
    if (payload_layer_type(payload) == LAYER_TILES) {
        put_number(form, "arrayMode", payload->in_rows, 0);
    }
    if (payload->sort == SORT_DECALS) {
        const char *usual = loose_text(plan->template, "folder", "");
        const char *folder = loose_text(form_style(&plan->layer->residue), "folder", usual);
        form_put(form, "folder", value_text(folder), PRESENCE_USUAL);
    }
}

struct form encode_layer(const struct scope *scope, const struct plan *plan)
{
    const struct layer *layer = plan->layer;
    const struct value *style = form_style(&layer->residue);
    struct form form = {0};
    put_identity(plan, &form);
    put_number(&form, "offsetX", layer->offset.x, 0);
    put_number(&form, "offsetY", layer->offset.y, 0);
    put_number(&form, "gridCellWidth", layer->cell_width,
               plan->model ? plan->model->cell_width : 0);
    put_number(&form, "gridCellHeight", layer->cell_height,
               plan->model ? plan->model->cell_height : 0);
    put_count(&form, style, "gridCellsX", plan->columns);
    put_count(&form, style, "gridCellsY", plan->rows);
    if (plan->payload) {
        put_payload(scope, plan, &form);
    }
    return form;
}

/* The level's own position is residue, which takes the place of these zeros. */
struct form encode_level(struct scope *scope)
{
    const struct level *level = scope->level;
    const struct point usual_size = scope->project ? level->game->size : (struct point){0};
    struct form form = {0};
    form_put(&form, "ogmoVersion", value_text(scope->version),
             form_presence(*scope->version == '\0', false));
    put_number(&form, "width", level->size.x, usual_size.x);
    put_number(&form, "height", level->size.y, usual_size.y);
    put_number(&form, "offsetX", 0, 0);
    put_number(&form, "offsetY", 0, 0);
    encode_put_values(scope, &(struct mould){0}, &level->game->schema, &level->fields,
                      &level->residue, &form);
    form_put(&form, "layers", (struct value){0}, PRESENCE_NEEDED);
    return form;
}

struct value encode_finish(struct scope *scope, struct form *form, const struct value *residue)
{
    const struct value map = form_finish(form, residue);
    scope->unchecked |= form->unchecked;
    return map;
}

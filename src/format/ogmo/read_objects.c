/* Reads the entities, decals and values of an Ogmo level. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/read.h"
#include "model/residue.h"

enum { OBJECTS_PER_REPORT = 4096 };

static uint64_t hash_id(const char *export_id)
{
    return hash_bytes(0, export_id, strlen(export_id));
}

void ogmo_index_kinds(struct reader_state *state)
{
    const struct game *game = state->level->game;
    for (size_t i = game->kind_count; i > 0; i--) {
        const struct value *template = project_kind_template(game->kinds[i - 1]);
        if (template && !payload_of_template(template)) {
            table_set(&state->kinds, hash_id(lenient_text(template, "exportID", "")), (uint32_t)i);
        }
    }
}

void ogmo_keep_text(const struct value *json, const char *key, const char *fallback,
                    struct value *residue)
{
    const char *text = lenient_text(json, key, fallback);
    if (!text_equal(text, fallback)) {
        residue_set(residue, OGMO_STYLE, key, value_text(text));
    }
}

bool ogmo_read_values(struct reader_state *state, const struct entity_template *template,
                      const struct schema *schema, const struct value *json, struct value *fields,
                      struct value *residue)
{
    const struct value *values = map_get(json, "values");
    if (!values) {
        return true;
    }
    if (!spelling_check(values, state->error)) {
        return error_within(state->error, "'values'");
    }
    for (size_t i = 0; i < values->count; i++) {
        char *name = template_field_name(template, values->members[i].key);
        map_add(fields, name,
                coerce_to_field(schema_find_exact(schema, name), &values->members[i].value));
        free(name);
    }
    struct spelling members = encode_values(&state->context, template, schema, fields);
    spelling_record(&members, values, residue);
    return true;
}

/* Returns the nodes as a list of points, or null unless each node is just an x and a y. */
static struct value decode_nodes(const struct value *nodes)
{
    struct value points = point_list_new();
    for (size_t i = 0; i < nodes->count; i++) {
        const struct value *node = &nodes->items[i];
        struct point point;
        if (node->count != 2 || !lenient_number(map_get(node, "x"), &point.x) ||
            !lenient_number(map_get(node, "y"), &point.y)) {
            value_clear(&points);
            break;
        }
        point_list_add(&points, point);
    }
    return points;
}

/* Null for what is not of the built-in field's type. That is kept like any unknown key. */
static struct value decode_builtin(const struct ogmo_context *context,
                                   const struct entity_template *template,
                                   const struct builtin_field *builtin, const struct value *json)
{
    double number;
    bool truth;
    if (builtin->type == FIELD_REAL && lenient_number(json, &number)) {
        const double unit = ogmo_angle_unit(context, template->builtins == decal_builtins);
        const bool converts = text_equal(builtin->key, "rotation") && unit != 1;
        if (converts && !isfinite(number / unit)) {
            return (struct value){0};
        }
        return converts ? ogmo_rounded_number(number / unit) : ogmo_number(number);
    }
    if (builtin->type == FIELD_BOOL && lenient_bool(json, &truth)) {
        return value_bool(truth);
    }
    if (builtin->type == FIELD_POINTS && json->type == VALUE_LIST) {
        return decode_nodes(json);
    }
    const bool textual = builtin->type == FIELD_TEXT || builtin->type == FIELD_COLOUR;
    return textual && json->type == VALUE_TEXT ? value_copy(json) : (struct value){0};
}

static void read_builtins(const struct ogmo_context *context,
                          const struct entity_template *template, const struct value *json,
                          struct value *fields)
{
    for (const struct builtin_field *builtin = template->builtins; builtin->key; builtin++) {
        const struct value *member = map_get(json, builtin->key);
        const bool is_anchor = template->builtins == entity_builtins && !builtin->enabled_by;
        if (member && !is_anchor && template_builtin(template, builtin->key)) {
            const struct value decoded = decode_builtin(context, template, builtin, member);
            if (decoded.type != VALUE_NULL) {
                map_add(fields, builtin->key, decoded);
            }
        }
    }
}

/* An origin is in pixels and an anchor is a fraction of the size. With no size, it is a field. */
static bool read_origin(const struct value *json, const char *key, double fallback, double size,
                        double *anchor, struct value *fields, struct error *error)
{
    double pixels = fallback;
    if (!lenient_read_number(json, key, &pixels, error)) {
        return false;
    }
    const bool measurable = size != 0 && isfinite(pixels / size);
    *anchor = measurable ? pixels / size : 0;
    if (!measurable && (pixels != fallback || size != 0)) {
        map_add(fields, key, ogmo_number(pixels));
    }
    return true;
}

static bool read_entity_header(struct reader_state *state, const struct entity_template *template,
                               const struct value *json, struct object *entity)
{
    struct error *error = state->error;
    const struct point origin = lenient_point(template->json, "origin", (struct point){0});
    double id = NO_FILE_ID;
    if (!map_get(json, "id")) {
        report_add(state->input->report, NOTE_WARNING,
                   "an entity '%s' has no id; saving gives it one", entity->kind->name);
    } else if (!lenient_number(map_get(json, "id"), &id) || id < 0 || id >= 0x1p53 ||
               id != trunc(id)) {
        return error_set(error, "'id' must be a whole number from 0");
    }
    entity->file_id = (int64_t)id;
    ogmo_keep_text(json, "_eid", lenient_text(template->json, "exportID", NULL), &entity->residue);
    ogmo_keep_text(json, "name", encode_entity_name(entity->kind), &entity->residue);
    return lenient_read_number(json, "width", &entity->size.x, error) &&
           lenient_read_number(json, "height", &entity->size.y, error) &&
           read_origin(json, "originX", origin.x, entity->size.x, &entity->anchor.x,
                       &entity->fields, error) &&
           read_origin(json, "originY", origin.y, entity->size.y, &entity->anchor.y,
                       &entity->fields, error);
}

/* Adds a kind that the project lacks. New objects of it will go on this layer. */
static const struct kind *adopt_kind(struct reader_state *state, const char *name,
                                     const struct layer *layer)
{
    struct game *game = state->level->game;
    const size_t known = game->kind_count;
    const struct kind *kind = game_adopt_kind(game, name, false, state->error);
    if (game->kind_count > known) {
        game->kinds[known]->layer = text_copy(layer->name);
    }
    return kind;
}

/* Without a project, the first entity of a kind serves as its template. */
static void infer_template(struct level *level, const struct kind *kind, const struct value *json)
{
    if (!residue_get(&level->residue, OGMO_STYLE, "entities")) {
        residue_set(&level->residue, OGMO_STYLE, "entities", value_map());
    }
    struct value *templates = map_find(map_find(&level->residue, OGMO_STYLE), "entities");
    struct value *template = map_add(templates, kind->name, value_map());
    const char *export_id = lenient_text(json, "_eid", NULL);
    if (export_id) {
        map_add(template, "exportID", value_text(export_id));
    }
    if (map_get(json, "originX")) {
        map_add(template, "originAnchored", value_bool(true));
    }
}

/* Ogmo goes by the export id alone, since a name is stale once its template is renamed. */
static const struct kind *entity_kind(struct reader_state *state, const struct layer *layer,
                                      const struct value *json)
{
    const char *export_id = lenient_text(json, "_eid", "");
    const char *name = lenient_text(json, "name", "");
    const uint32_t number = table_get(&state->kinds, hash_id(export_id));
    const struct kind *kind = number > 0 ? state->level->game->kinds[number - 1] : NULL;
    if (kind && text_equal(lenient_text(project_kind_template(kind), "exportID", ""), export_id)) {
        return kind;
    }
    if (*name == '\0') {
        error_set(state->error, "it has no name, and no '_eid' that a project knows");
        return NULL;
    }
    if (state->context.project) {
        report_add(state->input->report, NOTE_WARNING,
                   "the project does not know the _eid of entity '%s', so Ogmo would drop it",
                   name);
    }
    kind = adopt_kind(state, name, layer);
    if (kind && !template_of_entity(&state->context, kind).json) {
        infer_template(state->level, kind, json);
    }
    return kind;
}

/* `decal` is the kind of the layer's decals, or NULL on a layer of entities. */
static bool read_object(struct reader_state *state, const struct ogmo_layer *ogmo_layer,
                        const struct kind *decal, const struct value *json)
{
    if (!spelling_check(json, state->error)) {
        return false;
    }
    const struct kind *kind = decal ? decal : entity_kind(state, ogmo_layer->layer, json);
    if (!kind) {
        return false;
    }
    const struct entity_template template =
        decal ? (struct entity_template){decal_builtins, project_kind_template(kind)}
              : template_of_entity(&state->context, kind);
    struct object object = object_of_kind(kind, ogmo_layer->layer->id);
    if (!lenient_number(map_get(json, "x"), &object.position.x) ||
        !lenient_number(map_get(json, "y"), &object.position.y)) {
        return error_set(state->error, "'x' and 'y' must be numbers");
    }
    bool ok = decal || read_entity_header(state, &template, json, &object);
    read_builtins(&state->context, &template, json, &object.fields);
    ok = ok &&
         ogmo_read_values(state, &template, &kind->schema, json, &object.fields, &object.residue);
    if (!ok) {
        object_clear(&object);
        return false;
    }
    struct spelling members = encode_object(&state->context, &template, &object, object.file_id);
    spelling_record(&members, json, &object.residue);
    return level_add_object(state->level, object, NULL, state->error);
}

bool ogmo_read_objects(struct reader_state *state, const struct ogmo_layer *ogmo_layer,
                       const struct json *list)
{
    const struct kind *decal = NULL;
    if (ogmo_layer->payload->type == PAYLOAD_DECALS) {
        decal = project_decal_kind(state->level->game, ogmo_layer->template);
        if (!decal) {
            decal = adopt_kind(state, DECAL_KIND, ogmo_layer->layer);
        }
        if (!decal) {
            return false;
        }
    }
    const size_t count = json_count(list);
    const struct json *item = json_first(list);
    for (size_t i = 0; i < count; i++, item = json_after(item)) {
        struct value json = json_to_value(item);
        const bool ok = read_object(state, ogmo_layer, decal, &json);
        value_clear(&json);
        if (!ok) {
            return error_within(state->error, "%s %zu", decal ? "decal" : "entity", i + 1);
        }
        if (i % OBJECTS_PER_REPORT == 0 &&
            !format_progress(state->input->options, i, count, state->error)) {
            return false;
        }
    }
    return true;
}

/* Entities, decals and values. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "format/ogmo/loose.h"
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
            table_set(&state->kinds, hash_id(loose_text(template, "exportID", "")), (uint32_t)i);
        }
    }
}

void ogmo_keep_unusual(const struct value *json, const char *key, const char *usual,
                       struct value *residue)
{
    const char *text = loose_text(json, key, usual);
    if (!text_equal(text, usual)) {
        residue_set(residue, OGMO_STYLE, key, value_text(text));
    }
}

bool ogmo_read_values(struct reader_state *state, const struct mould *mould,
                      const struct schema *schema, const struct value *json, struct value *fields,
                      struct value *residue)
{
    const struct value *values = map_get(json, "values");
    if (!values) {
        return true;
    }
    if (!form_accepts(values, state->error)) {
        return error_within(state->error, "'values'");
    }
    for (size_t i = 0; i < values->count; i++) {
        char *name = mould_field_name(mould, values->members[i].key);
        map_add(fields, name,
                trait_coerce(schema_find_exact(schema, name), &values->members[i].value));
        free(name);
    }
    struct form form = encode_values(&state->scope, mould, schema, fields);
    form_learn(&form, values, residue);
    return true;
}

/* Null unless each node is two numbers and nothing more. */
static struct value decode_nodes(const struct value *nodes)
{
    struct value points = value_tagged(value_list(), POINTS_TAG);
    for (size_t i = 0; i < nodes->count; i++) {
        const struct value *node = &nodes->items[i];
        if (node->count != 2 || !value_is_number(map_get(node, "x")) ||
            !value_is_number(map_get(node, "y"))) {
            value_clear(&points);
            break;
        }
        struct value *point = list_add(&points, value_list());
        list_add(point, value_real(loose_real(node, "x", 0)));
        list_add(point, value_real(loose_real(node, "y", 0)));
    }
    return points;
}

/* Null for what is not of the trait's type. That is kept like any unknown key. */
static struct value decode_trait(const struct scope *scope, const struct mould *mould,
                                 const struct trait *trait, const struct value *json)
{
    double number;
    bool truth;
    if (trait->type == FIELD_REAL && loose_number(json, &number)) {
        const double unit = scope_angle_unit(scope, mould->traits == decal_traits);
        const bool converts = text_equal(trait->key, "rotation") && unit != 1;
        if (converts && !isfinite(number / unit)) {
            return (struct value){0};
        }
        return converts ? loose_rounded(number / unit) : loose_value(number);
    }
    if (trait->type == FIELD_BOOL && loose_truth(json, &truth)) {
        return value_bool(truth);
    }
    if (trait->type == FIELD_POINTS && json->type == VALUE_LIST) {
        return decode_nodes(json);
    }
    const bool textual = trait->type == FIELD_TEXT || trait->type == FIELD_COLOUR;
    return textual && json->type == VALUE_TEXT ? value_copy(json) : (struct value){0};
}

static void read_traits(const struct scope *scope, const struct mould *mould,
                        const struct value *json, struct value *fields)
{
    for (const struct trait *trait = mould->traits; trait->key; trait++) {
        const struct value *member = map_get(json, trait->key);
        const bool is_anchor = mould->traits == entity_traits && !trait->switched_by;
        if (member && !is_anchor && mould_trait(mould, trait->key)) {
            const struct value decoded = decode_trait(scope, mould, trait, member);
            if (decoded.type != VALUE_NULL) {
                map_add(fields, trait->key, decoded);
            }
        }
    }
}

/* An origin is in pixels and an anchor a fraction, so without a size it stays a field. */
static bool read_origin(const struct value *json, const char *key, double usual, double size,
                        double *anchor, struct value *fields, struct error *error)
{
    double pixels = usual;
    if (!loose_read_number(json, key, &pixels, error)) {
        return false;
    }
    const bool measurable = size != 0 && isfinite(pixels / size);
    *anchor = measurable ? pixels / size : 0;
    if (!measurable && (pixels != usual || size != 0)) {
        map_add(fields, key, loose_value(pixels));
    }
    return true;
}

static bool read_entity_frame(struct reader_state *state, const struct mould *mould,
                              const struct value *json, struct object *entity)
{
    struct error *error = state->error;
    const struct point origin = loose_point(mould->template, "origin", (struct point){0});
    double id = NO_FILE_ID;
    if (!map_get(json, "id")) {
        report_add(state->input->report, NOTE_WARNING,
                   "an entity '%s' has no id; saving gives it one", entity->kind->name);
    } else if (!loose_number(map_get(json, "id"), &id) || id < 0 || id >= 0x1p53 ||
               id != trunc(id)) {
        return error_set(error, "'id' must be a whole number from 0");
    }
    entity->file_id = (int64_t)id;
    ogmo_keep_unusual(json, "_eid", loose_text(mould->template, "exportID", NULL),
                      &entity->residue);
    ogmo_keep_unusual(json, "name", encode_entity_name(entity->kind), &entity->residue);
    return loose_read_number(json, "width", &entity->size.x, error) &&
           loose_read_number(json, "height", &entity->size.y, error) &&
           read_origin(json, "originX", origin.x, entity->size.x, &entity->anchor.x,
                       &entity->fields, error) &&
           read_origin(json, "originY", origin.y, entity->size.y, &entity->anchor.y,
                       &entity->fields, error);
}

/* New ones of a kind that is only met here go on the layer where it was first met. */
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

/* Notes what later entities of this kind, and new ones, can take from the first. */
static void learn_template(struct level *level, const struct kind *kind, const struct value *json)
{
    if (!residue_get(&level->residue, OGMO_STYLE, "entities")) {
        residue_set(&level->residue, OGMO_STYLE, "entities", value_map());
    }
    struct value *templates = map_find(map_find(&level->residue, OGMO_STYLE), "entities");
    struct value *template = map_add(templates, kind->name, value_map());
    const char *export_id = loose_text(json, "_eid", NULL);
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
    const char *export_id = loose_text(json, "_eid", "");
    const char *name = loose_text(json, "name", "");
    const uint32_t number = table_get(&state->kinds, hash_id(export_id));
    const struct kind *kind = number > 0 ? state->level->game->kinds[number - 1] : NULL;
    if (kind && text_equal(loose_text(project_kind_template(kind), "exportID", ""), export_id)) {
        return kind;
    }
    if (*name == '\0') {
        error_set(state->error, "it has no name, and no '_eid' that a project knows");
        return NULL;
    }
    if (state->scope.project) {
        report_add(state->input->report, NOTE_WARNING,
                   "the project does not know the _eid of entity '%s', so Ogmo would drop it",
                   name);
    }
    kind = adopt_kind(state, name, layer);
    if (kind && !mould_of_entity(&state->scope, kind).template) {
        learn_template(state->level, kind, json);
    }
    return kind;
}

/* `decal` is the kind of the layer's decals, or NULL on a layer of entities. */
static bool read_object(struct reader_state *state, const struct plan *plan,
                        const struct kind *decal, const struct value *json)
{
    if (!form_accepts(json, state->error)) {
        return false;
    }
    const struct kind *kind = decal ? decal : entity_kind(state, plan->layer, json);
    if (!kind) {
        return false;
    }
    const struct mould mould = decal ? (struct mould){decal_traits, project_kind_template(kind)}
                                     : mould_of_entity(&state->scope, kind);
    struct object object = object_of_kind(kind, plan->layer->id);
    if (!loose_number(map_get(json, "x"), &object.position.x) ||
        !loose_number(map_get(json, "y"), &object.position.y)) {
        return error_set(state->error, "'x' and 'y' must be numbers");
    }
    bool ok = decal || read_entity_frame(state, &mould, json, &object);
    read_traits(&state->scope, &mould, json, &object.fields);
    ok =
        ok && ogmo_read_values(state, &mould, &kind->schema, json, &object.fields, &object.residue);
    if (!ok) {
        object_clear(&object);
        return false;
    }
    struct form form = encode_object(&state->scope, &mould, &object, object.file_id);
    form_learn(&form, json, &object.residue);
    return level_add_object(state->level, object, NULL, state->error);
}

bool ogmo_read_objects(struct reader_state *state, const struct plan *plan,
                       const struct value *list)
{
    const struct kind *decal = NULL;
    if (plan->payload->sort == SORT_DECALS) {
        decal = project_decal_kind(state->level->game, plan->template);
        decal = decal ? decal : adopt_kind(state, DECAL_KIND, plan->layer);
        if (!decal) {
            return false;
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!read_object(state, plan, decal, &list->items[i])) {
            return error_within(state->error, "%s %zu", decal ? "decal" : "entity", i + 1);
        }
        if (i % OBJECTS_PER_REPORT == 0 &&
            !format_progress(state->input->options, i, list->count, state->error)) {
            return false;
        }
    }
    return true;
}

/* The JSON members of entities and decals, and of the values that they and levels have. */
#include <math.h>
#include <string.h>

#include "base/declared_type.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "format/ogmo/encode.h"
#include "format/ogmo/lenient.h"
#include "model/attachment.h"
#include "model/link.h"
#include "model/residue.h"

struct entity_template template_of_entity(const struct ogmo_context *context,
                                          const struct kind *kind)
{
    const struct value *template = project_kind_template(kind);
    if (!template) {
        template =
            map_get(residue_get(&context->level->residue, OGMO_STYLE, "entities"), kind->name);
    }
    return (struct entity_template){entity_builtins, template};
}

const char *encode_entity_name(const struct kind *kind)
{
    return lenient_text(project_kind_template(kind), "name", kind->name);
}

/* Ogmo's colours always have an alpha, and have it last. One that Tiled declared has it first. */
static struct value encode_text(enum field_type type, const struct value *text)
{
    struct buffer bytes = {0};
    colour shade;
    const bool is_declared = text->declared && text_equal(value_declared_type(text).name, "color");
    if (is_declared && text->count == strlen("#aarrggbb")) {
        buffer_printf(&bytes, "#%s%.2s", text->bytes + strlen("#aa"), text->bytes + 1);
        return value_take_text(&bytes);
    }
    buffer_add(&bytes, text->bytes, text->count);
    if ((type == FIELD_COLOUR || is_declared) && text->count == strlen("#rrggbb") &&
        colour_parse(text->bytes, &shade)) {
        buffer_add_text(&bytes, "ff");
    }
    const struct value encoded = value_sized_text(buffer_text(&bytes), bytes.size);
    buffer_clear(&bytes);
    return encoded;
}

/*
 * Degrees with many digits were converted from radians, and rounded: that must not show. The first
 * release does show it, so a reader must still record the exact angle as a spelling.
 */
static double encode_angle(const struct ogmo_context *context, double degrees, double unit)
{
    if (context->recording_spelling || degrees == number_round(degrees)) {
        return degrees * unit;
    }
    return number_tidy(degrees * unit);
}

static struct value encode_nodes(const struct value *points)
{
    struct value nodes = value_list();
    for (size_t i = 0; i < points->count; i++) {
        struct value *node = list_add(&nodes, value_map());
        map_add(node, "x", ogmo_number(point_list_get(points, i).x));
        map_add(node, "y", ogmo_number(point_list_get(points, i).y));
    }
    return nodes;
}

/* Null if the field does not hold what the built-in field needs, in which case it is written as a
 * value. */
static struct value encode_builtin(const struct ogmo_context *context,
                                   const struct entity_template *template,
                                   const struct builtin_field *builtin, const struct value *value)
{
    double number;
    bool truth;
    if (builtin->type == FIELD_REAL && lenient_number(value, &number)) {
        const double unit = ogmo_angle_unit(context, template->builtins == decal_builtins);
        return ogmo_number(
            text_equal(builtin->key, "rotation") ? encode_angle(context, number, unit) : number);
    }
    if (builtin->type == FIELD_BOOL && lenient_bool(value, &truth)) {
        return value_bool(truth);
    }
    if (builtin->type == FIELD_POINTS && value->type == VALUE_LIST) {
        return encode_nodes(value);
    }
    const bool textual = builtin->type == FIELD_TEXT || builtin->type == FIELD_COLOUR;
    return textual && value->type == VALUE_TEXT ? encode_text(builtin->type, value)
                                                : (struct value){0};
}

static bool is_builtin(const struct ogmo_context *context, const struct entity_template *template,
                       const char *name, const struct value *value)
{
    const struct builtin_field *builtin = template_builtin(template, name);
    struct value encoded =
        builtin ? encode_builtin(context, template, builtin, value) : (struct value){0};
    const bool fits = encoded.type != VALUE_NULL;
    value_clear(&encoded);
    return fits;
}

static struct value encode_value(const struct ogmo_context *context, const struct field *field,
                                 const struct value *value)
{
    if (value->type == VALUE_PATH) {
        char *relative = path_relative(value->bytes, context->folder);
        char *prefixed = text_format("lvl:%s", relative);
        const struct value path = value_text(prefixed);
        free(prefixed);
        free(relative);
        return path;
    }
    if (value->type == VALUE_TEXT) {
        return encode_text(field ? field->type : FIELD_TEXT, value);
    }
    return value->type == VALUE_REAL && !value->tag ? ogmo_number(value->real) : value_copy(value);
}

static void report_link(void *report, const char *field, int64_t *target)
{
    (void)target;
    report_add(report, NOTE_LOSS, "the link in the field '%s', of which only the number would stay",
               field);
}

static void put_value(struct ogmo_context *context, const struct entity_template *template,
                      const struct field *field, const struct member *member,
                      struct spelling *members)
{
    const struct value *value = &member->value;
    if (is_builtin(context, template, member->key, value)) {
        return;
    }
    struct member alone = *member;
    const struct value fields = {.type = VALUE_MAP, .count = 1, .members = &alone};
    links_visit(NULL, &fields, report_link, context->report);
    if (value->type == VALUE_TEXT && text_equal(value_declared_type(value).name, LINK_TYPE) &&
        value->count > 0 && !text_equal(value->bytes, "0")) {
        report_link(context->report, member->key, NULL);
    }
    if (attachment_is(value) || value->type == VALUE_BYTES) {
        report_add(context->report, NOTE_LOSS, "the file in the field '%s'", member->key);
        return;
    }
    if (value->type == VALUE_REAL && !isfinite(value->real)) {
        report_add(context->report, NOTE_LOSS, "a number that is not finite in the field '%s'",
                   member->key);
    }
    if (value->type == VALUE_TEXT && !utf8_valid(value->bytes, value->count)) {
        report_add(context->report, NOTE_LOSS, "bytes that are not UTF-8 in the field '%s'",
                   member->key);
    }
    const char *name = template_value_name(template, member->key);
    /* Only these could nest too deeply, or share their name with another. */
    members->unchecked |=
        value->type == VALUE_LIST || value->type == VALUE_MAP || name != member->key;
    spelling_add(members, name, encode_value(context, field, value),
                 presence_of(field && value_equal(value, &field->fallback), true));
}

struct spelling encode_values(struct ogmo_context *context, const struct entity_template *template,
                              const struct schema *schema, const struct value *fields)
{
    struct spelling members = {.rules = &ogmo_values_rules};
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct value *value = map_get(fields, field->name);
        const struct member borrowed = {field->name, value ? *value : field->fallback};
        put_value(context, template, field, &borrowed, &members);
    }
    for (size_t i = 0; i < fields->count; i++) {
        if (!schema_find_exact(schema, fields->members[i].key)) {
            put_value(context, template, NULL, &fields->members[i], &members);
        }
    }
    return members;
}

void encode_put_values(struct ogmo_context *context, const struct entity_template *template,
                       const struct schema *schema, const struct value *fields,
                       const struct value *residue, struct spelling *members)
{
    struct spelling values = encode_values(context, template, schema, fields);
    bool all_default = true;
    for (size_t i = 0; i < values.count; i++) {
        all_default = all_default && values.members[i].presence != PRESENCE_REQUIRED;
    }
    const enum presence presence = presence_of(all_default, values.count > 0);
    spelling_add(members, "values", encode_finish(context, &values, residue), presence);
}

static void put_identity(const struct entity_template *template, const struct object *entity,
                         int64_t id, struct spelling *members)
{
    const struct value *style = ogmo_style(&entity->residue);
    const char *export_id =
        lenient_text(style, "_eid", lenient_text(template->json, "exportID", NULL));
    char *invented = export_id ? NULL : project_invent_id(0, entity->kind->name);
    const char *name = encode_entity_name(entity->kind);
    if (project_kind_template(entity->kind)) {
        name = lenient_text(style, "name", name);
    }
    spelling_add(members, "name", value_text(name), PRESENCE_REQUIRED);
    spelling_add(members, "id", value_int(id), PRESENCE_REQUIRED);
    spelling_add(members, "_eid", value_text(export_id ? export_id : invented), PRESENCE_REQUIRED);
    free(invented);
}

static void put_origin(const struct entity_template *template, const struct object *entity,
                       const char *key, double anchored, double fallback, struct spelling *members)
{
    double pixels = anchored;
    lenient_number(map_get(&entity->fields, key), &pixels);
    const struct value origin = ogmo_rounded_number(pixels);
    const struct value default_origin = ogmo_rounded_number(fallback);
    spelling_add(members, key, origin,
                 presence_of(value_equal(&origin, &default_origin),
                             lenient_flag(template->json, "originAnchored")));
}

static void put_box(const struct entity_template *template, const struct object *entity,
                    struct spelling *members)
{
    const struct point size = entity->size;
    const struct point default_size = entity->kind->size;
    const struct point default_origin = lenient_point(template->json, "origin", (struct point){0});
    spelling_add(
        members, "width", ogmo_number(size.x),
        presence_of(size.x == default_size.x, lenient_flag(template->json, "resizeableX")));
    spelling_add(
        members, "height", ogmo_number(size.y),
        presence_of(size.y == default_size.y, lenient_flag(template->json, "resizeableY")));
    put_origin(template, entity, "originX",
               size.x != 0 ? entity->anchor.x * size.x : default_origin.x, default_origin.x,
               members);
    put_origin(template, entity, "originY",
               size.y != 0 ? entity->anchor.y * size.y : default_origin.y, default_origin.y,
               members);
}

static void put_builtin(const struct ogmo_context *context, const struct entity_template *template,
                        const struct builtin_field *builtin, const struct object *object,
                        struct spelling *members)
{
    const bool is_origin = text_starts_with(builtin->key, "origin");
    const struct value *value = object_field(object, builtin->key);
    if (!value || !template_builtin(template, builtin->key) ||
        (is_origin && template->builtins != decal_builtins)) {
        return;
    }
    const struct value encoded = encode_builtin(context, template, builtin, value);
    if (encoded.type != VALUE_NULL) {
        const struct field *field = schema_find_exact(&object->kind->schema, builtin->key);
        const bool fallback = builtin->type != FIELD_POINTS && (!is_origin || context->modern);
        members->unchecked |= builtin->type == FIELD_POINTS && encoded.count > 0;
        spelling_add(members, builtin->key, encoded,
                     presence_of(field && value_equal(value, &field->fallback), fallback));
    }
}

struct spelling encode_object(struct ogmo_context *context, const struct entity_template *template,
                              const struct object *object, int64_t id)
{
    const bool is_entity = template->builtins == entity_builtins;
    struct spelling members = {.rules = &ogmo_object_rules};
    if (is_entity) {
        put_identity(template, object, id, &members);
    }
    spelling_add(&members, "x", ogmo_number(object->position.x), PRESENCE_REQUIRED);
    spelling_add(&members, "y", ogmo_number(object->position.y), PRESENCE_REQUIRED);
    if (is_entity) {
        put_box(template, object, &members);
    }
    for (const struct builtin_field *builtin = template->builtins; builtin->key; builtin++) {
        put_builtin(context, template, builtin, object, &members);
    }
    encode_put_values(context, template, &object->kind->schema, &object->fields, &object->residue,
                      &members);
    return members;
}

double ogmo_angle_unit(const struct ogmo_context *context, bool of_decals)
{
    return context->radians || (of_decals && !context->modern) ? M_PI / 180 : 1;
}

struct value encode_finish(struct ogmo_context *context, struct spelling *members,
                           const struct value *residue)
{
    const struct value map = spelling_apply(members, residue);
    context->unchecked |= members->unchecked;
    return map;
}

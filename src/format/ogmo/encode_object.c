/* The forms of entities and decals, and of the values that they and levels have. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "format/ogmo/encode.h"
#include "format/ogmo/loose.h"
#include "model/attachment.h"
#include "model/residue.h"

struct mould mould_of_entity(const struct scope *scope, const struct kind *kind)
{
    const struct value *template = project_kind_template(kind);
    if (!template) {
        template = map_get(residue_get(&scope->level->residue, OGMO_STYLE, "entities"), kind->name);
    }
    return (struct mould){entity_traits, template};
}

const char *encode_entity_name(const struct kind *kind)
{
    return loose_text(project_kind_template(kind), "name", kind->name);
}

/* Ogmo's colours always have an alpha. */
static struct value encode_text(enum field_type type, const struct value *text)
{
    struct buffer bytes = {0};
    colour shade;
    buffer_add(&bytes, text->bytes, text->count);
    if (type == FIELD_COLOUR && text->count == strlen("#rrggbb") &&
        colour_parse(text->bytes, &shade)) {
        buffer_add_text(&bytes, "ff");
    }
    const struct value encoded = value_sized_text(buffer_text(&bytes), bytes.size);
    buffer_clear(&bytes);
    return encoded;
}

static struct value encode_nodes(const struct value *points)
{
    struct value nodes = value_list();
    for (size_t i = 0; i < points->count; i++) {
        struct value *node = list_add(&nodes, value_map());
        map_add(node, "x", loose_value(value_as_real(value_get_nested(&points->items[i], "0"), 0)));
        map_add(node, "y", loose_value(value_as_real(value_get_nested(&points->items[i], "1"), 0)));
    }
    return nodes;
}

/* Null if the field does not hold what the trait needs, in which case it is written as a value. */
static struct value encode_trait(const struct scope *scope, const struct mould *mould,
                                 const struct trait *trait, const struct value *value)
{
    double number;
    bool truth;
    if (trait->type == FIELD_REAL && loose_number(value, &number)) {
        const double unit = scope_angle_unit(scope, mould->traits == decal_traits);
        return loose_value(text_equal(trait->key, "rotation") ? number * unit : number);
    }
    if (trait->type == FIELD_BOOL && loose_truth(value, &truth)) {
        return value_bool(truth);
    }
    if (trait->type == FIELD_POINTS && value->type == VALUE_LIST) {
        return encode_nodes(value);
    }
    const bool textual = trait->type == FIELD_TEXT || trait->type == FIELD_COLOUR;
    return textual && value->type == VALUE_TEXT ? encode_text(trait->type, value)
                                                : (struct value){0};
}

static bool is_trait(const struct scope *scope, const struct mould *mould, const char *name,
                     const struct value *value)
{
    const struct trait *trait = mould_trait(mould, name);
    struct value encoded = trait ? encode_trait(scope, mould, trait, value) : (struct value){0};
    const bool fits = encoded.type != VALUE_NULL;
    value_clear(&encoded);
    return fits;
}

static struct value encode_value(const struct scope *scope, const struct field *field,
                                 const struct value *value)
{
    if (value->type == VALUE_PATH) {
        char *relative = path_relative(value->bytes, scope->folder);
        char *prefixed = text_format("lvl:%s", relative);
        const struct value path = value_text(prefixed);
        free(prefixed);
        free(relative);
        return path;
    }
    if (value->type == VALUE_TEXT) {
        return encode_text(field ? field->type : FIELD_TEXT, value);
    }
    return value->type == VALUE_REAL && !value->tag ? loose_value(value->real) : value_copy(value);
}

static void put_value(struct scope *scope, const struct mould *mould, const struct field *field,
                      const struct member *member, struct form *form)
{
    const struct value *value = &member->value;
    if (is_trait(scope, mould, member->key, value)) {
        return;
    }
    if (attachment_is(value) || value->type == VALUE_BYTES) {
        report_add(scope->report, NOTE_LOSS, "the file in the field '%s'", member->key);
        return;
    }
    if (value->type == VALUE_REAL && !isfinite(value->real)) {
        report_add(scope->report, NOTE_LOSS, "a number that is not finite in the field '%s'",
                   member->key);
    }
    if (value->type == VALUE_TEXT && !utf8_valid(value->bytes, value->count)) {
        report_add(scope->report, NOTE_LOSS, "bytes that are not UTF-8 in the field '%s'",
                   member->key);
    }
    const char *name = mould_value_name(mould, member->key);
    /* Only these could nest too deeply, or share their name with another. */
    form->unchecked |= value->type == VALUE_LIST || value->type == VALUE_MAP || name != member->key;
    form_put(form, name, encode_value(scope, field, value),
             form_presence(field && value_equal(value, &field->fallback), true));
}

struct form encode_values(struct scope *scope, const struct mould *mould,
                          const struct schema *schema, const struct value *fields)
{
    struct form form = {.of_values = true};
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct value *value = map_get(fields, field->name);
        const struct member borrowed = {field->name, value ? *value : field->fallback};
        put_value(scope, mould, field, &borrowed, &form);
    }
    for (size_t i = 0; i < fields->count; i++) {
        if (!schema_find_exact(schema, fields->members[i].key)) {
            put_value(scope, mould, NULL, &fields->members[i], &form);
        }
    }
    return form;
}

void encode_put_values(struct scope *scope, const struct mould *mould, const struct schema *schema,
                       const struct value *fields, const struct value *residue, struct form *form)
{
    struct form values = encode_values(scope, mould, schema, fields);
    bool all_default = true;
    for (size_t i = 0; i < values.count; i++) {
        all_default = all_default && values.entries[i].presence != PRESENCE_NEEDED;
    }
    const enum presence presence = form_presence(all_default, values.count > 0);
    form_put(form, "values", encode_finish(scope, &values, residue), presence);
}

static void put_identity(const struct mould *mould, const struct object *entity, int64_t id,
                         struct form *form)
{
    const struct value *style = form_style(&entity->residue);
    const char *export_id =
        loose_text(style, "_eid", loose_text(mould->template, "exportID", NULL));
    char *invented = export_id ? NULL : project_invent_id(0, entity->kind->name);
    const char *name = encode_entity_name(entity->kind);
    if (project_kind_template(entity->kind)) {
        name = loose_text(style, "name", name);
    }
    form_put(form, "name", value_text(name), PRESENCE_NEEDED);
    form_put(form, "id", value_int(id), PRESENCE_NEEDED);
    form_put(form, "_eid", value_text(export_id ? export_id : invented), PRESENCE_NEEDED);
    free(invented);
}

static void put_origin(const struct mould *mould, const struct object *entity, const char *key,
                       double anchored, double usual, struct form *form)
{
    double pixels = anchored;
    loose_number(map_get(&entity->fields, key), &pixels);
    const struct value origin = loose_rounded(pixels);
    const struct value fallback = loose_rounded(usual);
    form_put(form, key, origin,
             form_presence(value_equal(&origin, &fallback),
                           loose_flag(mould->template, "originAnchored")));
}

static void put_box(const struct mould *mould, const struct object *entity, struct form *form)
{
    const struct point size = entity->size;
    const struct point usual_size = entity->kind->size;
    const struct point usual_origin = loose_point(mould->template, "origin", (struct point){0});
    form_put(form, "width", loose_value(size.x),
             form_presence(size.x == usual_size.x, loose_flag(mould->template, "resizeableX")));
    form_put(form, "height", loose_value(size.y),
             form_presence(size.y == usual_size.y, loose_flag(mould->template, "resizeableY")));
    put_origin(mould, entity, "originX", size.x != 0 ? entity->anchor.x * size.x : usual_origin.x,
               usual_origin.x, form);
    put_origin(mould, entity, "originY", size.y != 0 ? entity->anchor.y * size.y : usual_origin.y,
               usual_origin.y, form);
}

static void put_trait(const struct scope *scope, const struct mould *mould,
                      const struct trait *trait, const struct object *object, struct form *form)
{
    const bool is_origin = text_starts_with(trait->key, "origin");
    const struct value *value = object_field(object, trait->key);
    if (!value || !mould_trait(mould, trait->key) || (is_origin && mould->traits != decal_traits)) {
        return;
    }
    const struct value encoded = encode_trait(scope, mould, trait, value);
    if (encoded.type != VALUE_NULL) {
        const struct field *field = schema_find_exact(&object->kind->schema, trait->key);
        const bool usual = trait->type != FIELD_POINTS && (!is_origin || scope->modern);
        form->unchecked |= trait->type == FIELD_POINTS && encoded.count > 0;
        form_put(form, trait->key, encoded,
                 form_presence(field && value_equal(value, &field->fallback), usual));
    }
}

struct form encode_object(struct scope *scope, const struct mould *mould,
                          const struct object *object, int64_t id)
{
    const bool is_entity = mould->traits == entity_traits;
    struct form form = {0};
    if (is_entity) {
        put_identity(mould, object, id, &form);
    }
    form_put(&form, "x", loose_value(object->position.x), PRESENCE_NEEDED);
    form_put(&form, "y", loose_value(object->position.y), PRESENCE_NEEDED);
    if (is_entity) {
        put_box(mould, object, &form);
    }
    for (const struct trait *trait = mould->traits; trait->key; trait++) {
        put_trait(scope, mould, trait, object, &form);
    }
    encode_put_values(scope, mould, &object->kind->schema, &object->fields, &object->residue,
                      &form);
    return form;
}

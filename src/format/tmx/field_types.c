#include "format/tmx/field_types.h"

#include "base/declared_type.h"
#include "base/text.h"
#include "format/tmx/defaults.h"
#include "format/tmx/properties.h"
#include "format/tmx/property.h"
#include "format/tmx/residue.h"

static bool is_list_element(const struct value *element)
{
    return text_equal(xml_attribute(element, "type"), "list");
}

/* Puts each list back, at any depth of classes. */
static void unpack_lists(struct value *value, const struct value *model)
{
    if (value->type == VALUE_TEXT && value_is(model, VALUE_LIST)) {
        value_clear(value);
        *value = value_copy(model);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        unpack_lists(&value->members[i].value, map_get(model, value->members[i].key));
    }
}

static void unpack_value(struct value *value, const struct value *spelling)
{
    if (xml_is(spelling, "property")) {
        struct value model = tmx_property_value(spelling);
        unpack_lists(value, &model);
        value_clear(&model);
    }
    tmx_property_declare(value, spelling);
}

void tmx_types_unpack(const struct game *game, const struct schema *schema, struct value *fields,
                      const struct value *residue)
{
    const struct value *spellings = residue_get(residue, STYLE, PROPERTY_SPELLINGS);
    const bool is_tiled = text_equal(game->name, TILED_GAME);
    for (size_t i = 0; (spellings || is_tiled) && i < fields->count; i++) {
        struct value *value = &fields->members[i].value;
        if (!property_declares_type(schema, fields->members[i].key)) {
            continue;
        }
        unpack_value(value, map_get(spellings, fields->members[i].key));
        /* A property of the type that its value implies has no spelling. */
        if (is_tiled && value->declared == 0 && value->type != VALUE_LIST &&
            value->type != VALUE_MAP && !text_lists(OBJECT_ATTRIBUTES, fields->members[i].key)) {
            value_declare(value, value_declared_type(value).name, NULL);
        }
    }
}

static bool needs_packing(const struct member *field, const struct value *residue)
{
    const struct value *value = &field->value;
    return value->declared > 0 &&
           (value->type == VALUE_LIST || value->type == VALUE_MAP ||
            !declared_types_agree(value, &(struct value){.type = value->type}) ||
            map_get(residue_get(residue, STYLE, PROPERTY_SPELLINGS), field->key));
}

bool tmx_types_need_packing(const struct value *fields, const struct value *residue)
{
    for (size_t i = 0; i < fields->count; i++) {
        if (needs_packing(&fields->members[i], residue)) {
            return true;
        }
    }
    return false;
}

/* Replaces each list with the text that format 1 has for its element. */
static void pack_lists(struct value *value, const struct value *element)
{
    if (value->type == VALUE_LIST && is_list_element(element)) {
        value_clear(value);
        *value = value_text(xml_text(element));
    }
    const struct value *members = xml_child(element, "properties");
    for (size_t i = XML_FIRST_CHILD; members && i < members->count; i++) {
        const char *name = xml_attribute(&members->items[i], "name");
        struct value *member = name ? map_find(value, name) : NULL;
        if (member) {
            pack_lists(member, &members->items[i]);
        }
    }
}

/* Whether `packed`, with that spelling, unpacks to `value`. */
static bool unpacks_to(const struct value *packed, const struct value *spelling,
                       const struct value *value)
{
    struct value again = value_copy(packed);
    value_undeclare(&again);
    unpack_value(&again, spelling);
    const bool same = value_equal(&again, value);
    value_clear(&again);
    return same;
}

static void set_spelling(struct value *residue, const char *name, struct value spelling)
{
    struct value *spellings = tmx_residue_edit_style(residue, PROPERTY_SPELLINGS);
    if (spelling.type == VALUE_NULL) {
        map_remove(spellings, name);
    } else {
        map_set(spellings, name, spelling);
    }
}

static void pack_field(struct member *field, struct value *residue)
{
    const struct value *old = map_get(residue_get(residue, STYLE, PROPERTY_SPELLINGS), field->key);
    struct value element = tmx_property_element(field->key, &field->value, old);
    struct value packed = value_copy(&field->value);
    pack_lists(&packed, &element);
    /* A spelling that still serves is left alone, so that an untouched file stays as it is. */
    if (element.type != VALUE_NULL && !unpacks_to(&packed, old, &field->value)) {
        set_spelling(residue, field->key, tmx_property_spelling(&field->value, &element));
    }
    value_clear(&field->value);
    field->value = packed;
    value_undeclare(&field->value);
    value_clear(&element);
}

void tmx_types_pack(const struct schema *schema, struct value *fields, struct value *residue)
{
    for (size_t i = 0; i < fields->count; i++) {
        struct member *field = &fields->members[i];
        if (needs_packing(field, residue) && property_declares_type(schema, field->key)) {
            pack_field(field, residue);
        }
    }
}

/* The residue of that group in a level's residue, or NULL if it has none. */
static struct value *group_residue(struct value *residue, size_t position)
{
    struct value *groups = map_find(map_find(residue, CONTENT), LAYER_GROUPS);
    return map_find(&groups->items[position], "residue");
}

static size_t count_groups(const struct value *residue)
{
    const struct value *groups = residue_get(residue, CONTENT, LAYER_GROUPS);
    return value_is(groups, VALUE_LIST) ? groups->count : 0;
}

void tmx_types_unpack_residue(const struct game *game, struct value *residue)
{
    struct value *fields = map_find(map_find(residue, CONTENT), CUSTOM_PROPERTIES);
    if (value_is(fields, VALUE_MAP)) {
        tmx_types_unpack(game, NULL, fields, residue);
    }
    for (size_t i = 0; i < count_groups(residue); i++) {
        tmx_types_unpack_residue(game, group_residue(residue, i));
    }
}

void tmx_types_pack_residue(struct value *residue)
{
    struct value *held = map_find(map_find(residue, CONTENT), CUSTOM_PROPERTIES);
    if (value_is(held, VALUE_MAP)) {
        /* Taken out first, since packing may grow the residue and leave `held` dangling. */
        struct value fields = value_take(held);
        tmx_types_pack(NULL, &fields, residue);
        residue_set(residue, CONTENT, CUSTOM_PROPERTIES, fields);
    }
    for (size_t i = 0; i < count_groups(residue); i++) {
        tmx_types_pack_residue(group_residue(residue, i));
    }
}

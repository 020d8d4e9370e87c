#include "format/tmx/property.h"

#include <math.h>
#include <string.h>

#include "base/colour.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "syntax/xml/xml_write.h"

static const char *type_of(const struct value *property)
{
    const char *type = xml_attribute(property, "type");
    return type ? type : "string";
}

static struct value class_value(const struct value *property)
{
    const struct value *members = xml_child(property, "properties");
    struct value map = value_map();
    for (size_t i = XML_FIRST_CHILD; members && i < members->count; i++) {
        const char *name = xml_attribute(&members->items[i], "name");
        if (name && xml_is(&members->items[i], "property")) {
            map_add(&map, name, property_value(&members->items[i]));
        }
    }
    return map;
}

struct value property_value(const struct value *property)
{
    const char *type = type_of(property);
    const struct value *given = map_get(xml_attributes(property), "value");
    if (text_equal(type, "class")) {
        return class_value(property);
    }
    if (value_is(given, VALUE_PATH)) {
        return value_copy(given);
    }
    const char *text = value_as_text(given, xml_text(property));
    const char *end = text;
    int64_t integer;
    double real;
    bool truth;
    if (text_lists("int object", type) && number_scan_int(&end, &integer) && *end == '\0') {
        return value_int(integer);
    }
    if (text_equal(type, "float") && number_scan_real(&end, &real) && *end == '\0') {
        return value_real(real);
    }
    if (text_equal(type, "bool") && text_to_bool(text, &truth)) {
        return value_bool(truth);
    }
    return value_text(text);
}

/* The type under which Tiled would keep the value as it is, or NULL. */
static const char *natural_type(const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOL:
        return "bool";
    case VALUE_INT:
        return value->integer >= INT32_MIN && value->integer <= INT32_MAX ? "int" : NULL;
    case VALUE_REAL:
        return isfinite(value->real) ? "float" : NULL;
    case VALUE_TEXT:
        return xml_can_hold(value->bytes, value->count) && !strchr(value->bytes, '\r') ? "string"
                                                                                       : NULL;
    case VALUE_PATH:
        return "file";
    default:
        return NULL;
    }
}

static bool fits(const char *type, const struct value *value)
{
    const char *natural = natural_type(value);
    colour ignored;
    if (text_equal(type, "class")) {
        return value->type == VALUE_MAP;
    }
    if (text_equal(natural, "int")) {
        return text_lists("int object float", type);
    }
    if (text_equal(natural, "string") && text_equal(type, "color")) {
        return value->count == 0 || colour_parse(value->bytes, &ignored);
    }
    return text_equal(natural, "string") ? !text_lists("int object float bool", type)
                                         : text_equal(natural, type);
}

/* Members keep their order, so the one at the same place is nearly always the one wanted. */
static const struct value *member_model(const struct value *members, const char *name, size_t hint)
{
    const size_t count = members ? members->count - XML_FIRST_CHILD : 0;
    for (size_t i = 0; i < count; i++) {
        const struct value *member = &members->items[XML_FIRST_CHILD + (hint + i) % count];
        if (text_equal(xml_attribute(member, "name"), name)) {
            return member;
        }
    }
    return NULL;
}

static bool add_members(struct value *property, const struct value *map, const struct value *model)
{
    const struct value *models = xml_child(model, "properties");
    struct value *members = map->count > 0 ? list_add(property, xml_element("properties")) : NULL;
    for (size_t i = 0; i < map->count; i++) {
        const char *name = map->members[i].key;
        const struct value *value = &map->members[i].value;
        list_add(members, property_element(name, value, member_model(models, name, i)));
        if (members->items[members->count - 1].type == VALUE_NULL) {
            return false;
        }
    }
    return true;
}

static void add_scalar(struct value *property, const struct value *value)
{
    struct value *attributes = xml_edit_attributes(property);
    if (value->type == VALUE_BOOL) {
        map_add(attributes, "value", value_text(value->boolean ? "true" : "false"));
    } else if (value_is_number(value)) {
        map_add(attributes, "value", attribute_from_real(value_as_real(value, 0)));
    } else if (value->type == VALUE_PATH) {
        map_add(attributes, "value", value_copy(value));
    } else if (strchr(value->bytes, '\n') && !xml_is_blank(value->bytes)) {
        list_add(property, value_text(value->bytes));
    } else {
        map_add(attributes, "value", value_text(value->bytes));
    }
}

static bool says(const struct value *property, const char *name, const struct value *value)
{
    struct value old = property_value(property);
    const bool same = text_equal(xml_attribute(property, "name"), name) && value_equal(&old, value);
    value_clear(&old);
    return same;
}

struct value property_element(const char *name, const struct value *value,
                              const struct value *model)
{
    if (xml_is(model, "property") && says(model, name, value)) {
        return value_copy(model);
    }
    const char *old_type = value_as_text(model, type_of(model));
    const bool same_type = fits(old_type, value);
    const char *type = same_type ? old_type : natural_type(value);
    if (!type) {
        return (struct value){0};
    }
    struct value property = xml_element("property");
    struct value *attributes = xml_edit_attributes(&property);
    map_add(attributes, "name", value_text(name));
    if (!text_equal(type, "string")) {
        map_add(attributes, "type", value_text(type));
    }
    const struct value *others = same_type ? xml_attributes(model) : NULL;
    for (size_t i = 0; others && i < others->count; i++) {
        if (!text_lists("name type value", others->members[i].key)) {
            map_add(attributes, others->members[i].key, value_copy(&others->members[i].value));
        }
    }
    if (value->type != VALUE_MAP) {
        add_scalar(&property, value);
    } else if (!add_members(&property, value, model)) {
        value_clear(&property);
    }
    return property;
}

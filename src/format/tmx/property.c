#include "format/tmx/property.h"

#include <math.h>
#include <string.h>

#include "base/declared_type.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "syntax/xml/xml_write.h"

static const char *type_of(const struct value *property)
{
    const char *type = xml_attribute(property, "type");
    return type ? type : "string";
}

static struct value read_class(const struct value *property)
{
    const struct value *members = xml_child(property, "properties");
    struct value map = value_map();
    for (size_t i = XML_FIRST_CHILD; members && i < members->count; i++) {
        const char *name = xml_attribute(&members->items[i], "name");
        if (name && xml_is(&members->items[i], "property")) {
            map_add(&map, name, tmx_property_value(&members->items[i]));
        }
    }
    return map;
}

static struct value read_list(const struct value *property)
{
    struct value list = value_list();
    for (size_t i = XML_FIRST_CHILD; i < property->count; i++) {
        if (xml_is(&property->items[i], "item")) {
            list_add(&list, tmx_property_value(&property->items[i]));
        }
    }
    return list;
}

static struct value read_scalar(const struct value *property, const char *type)
{
    const struct value *given = map_get(xml_attributes(property), "value");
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

struct value tmx_property_value(const struct value *property)
{
    const char *type = type_of(property);
    struct value value;
    if (text_equal(type, "class")) {
        value = read_class(property);
    } else if (text_equal(type, "list")) {
        value = read_list(property);
    } else {
        value = read_scalar(property, type);
    }
    value_declare(&value, type, xml_attribute(property, "propertytype"));
    return value;
}

void tmx_property_declare(struct value *value, const struct value *spelling)
{
    struct value model = {0};
    if (!spelling) {
        return;
    }
    if (xml_is(spelling, "property")) {
        model = tmx_property_value(spelling);
    } else if (value_is(spelling, VALUE_TEXT)) {
        value_declare(&model, spelling->bytes, NULL);
    }
    value_declare_like(value, &model);
    value_clear(&model);
}

/* Whether Tiled would keep the value as it is. Older versions have no lists or classes. */
static bool is_writable(const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOL:
    case VALUE_PATH:
        return true;
    case VALUE_INT:
        return value->integer >= INT32_MIN && value->integer <= INT32_MAX;
    case VALUE_REAL:
        return isfinite(value->real);
    case VALUE_TEXT:
        return xml_can_hold(value->bytes, value->count) && !strchr(value->bytes, '\r');
    case VALUE_LIST:
    case VALUE_MAP:
        return value->declared > 0;
    default:
        return false;
    }
}

/* Members keep their order, so the one at the same place is nearly always the one wanted. */
static const struct value *find_member(const struct value *members, const char *name, size_t hint)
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

static struct value make_element(const char *name, const struct value *value,
                                 const struct value *old);

static bool add_members(struct value *property, const struct value *map, const struct value *old)
{
    const struct value *old_members = xml_child(old, "properties");
    struct value *members = map->count > 0 ? list_add(property, xml_element("properties")) : NULL;
    for (size_t i = 0; i < map->count; i++) {
        const char *name = map->members[i].key;
        const struct value *value = &map->members[i].value;
        const struct value member = make_element(name, value, find_member(old_members, name, i));
        if (list_add(members, member)->type == VALUE_NULL) {
            return false;
        }
    }
    return true;
}

static bool add_items(struct value *property, const struct value *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list_add(property, make_element(NULL, &list->items[i], NULL))->type == VALUE_NULL) {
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
        value_undeclare(map_add(attributes, "value", value_copy(value)));
    } else if (strchr(value->bytes, '\n') && !xml_is_blank(value->bytes)) {
        list_add(property, value_text(value->bytes));
    } else {
        map_add(attributes, "value", value_text(value->bytes));
    }
}

static bool has_name_and_value(const struct value *property, const char *name,
                               const struct value *value)
{
    struct value old = tmx_property_value(property);
    const bool same = text_equal(xml_attribute(property, "name"), name) && value_equal(&old, value);
    value_clear(&old);
    return same;
}

static void add_attributes(struct value *property, const char *name, struct declared_type type,
                           const struct value *old)
{
    struct value *attributes = xml_edit_attributes(property);
    if (name) {
        map_add(attributes, "name", value_text(name));
    }
    if (!text_equal(type.name, "string")) {
        map_add(attributes, "type", value_text(type.name));
    }
    if (type.custom) {
        map_add(attributes, "propertytype", value_text(type.custom));
    }
    const struct value *others = text_equal(type_of(old), type.name) ? xml_attributes(old) : NULL;
    for (size_t i = 0; others && i < others->count; i++) {
        if (!text_lists("name type propertytype value", others->members[i].key)) {
            map_add(attributes, others->members[i].key, value_copy(&others->members[i].value));
        }
    }
}

/* A <property>, or an <item> if `name` is NULL. `old` is the one that it replaces, or NULL. */
static struct value make_element(const char *name, const struct value *value,
                                 const struct value *old)
{
    if (old && xml_is(old, "property") && has_name_and_value(old, name, value)) {
        return value_copy(old);
    }
    if (!is_writable(value)) {
        return (struct value){0};
    }
    struct value property = xml_element(name ? "property" : "item");
    bool ok = true;
    add_attributes(&property, name, value_declared_type(value), old);
    if (value->type == VALUE_MAP) {
        ok = add_members(&property, value, old);
    } else if (value->type == VALUE_LIST) {
        ok = add_items(&property, value);
    } else {
        add_scalar(&property, value);
    }
    if (!ok) {
        value_clear(&property);
    }
    return property;
}

struct value tmx_property_element(const char *name, const struct value *value,
                                  const struct value *spelling)
{
    if (!spelling) {
        return make_element(name, value, NULL);
    }
    struct value typed = value_copy(value);
    tmx_property_declare(&typed, spelling);
    const struct value element = make_element(name, &typed, spelling);
    value_clear(&typed);
    return element;
}

static bool writes_back_as(const struct value *value, const struct value *spelling,
                           const struct value *property)
{
    struct value element = tmx_property_element(xml_attribute(property, "name"), value, spelling);
    const bool same = value_equal(&element, property);
    value_clear(&element);
    return same;
}

struct value tmx_property_spelling(const struct value *value, const struct value *property)
{
    struct value bare = value_copy(value);
    struct value spelling = {0};
    value_undeclare(&bare);
    if (!writes_back_as(&bare, NULL, property)) {
        spelling = value_text(value_as_text(map_get(xml_attributes(property), "type"), ""));
        /* Format 1 stores a list's items nowhere but in its element. */
        if (spelling.count == 0 || bare.type == VALUE_LIST ||
            !writes_back_as(&bare, &spelling, property)) {
            value_clear(&spelling);
            spelling = value_copy(property);
        }
    }
    value_clear(&bare);
    return spelling;
}

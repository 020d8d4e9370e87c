/* Attributes and <properties>, as the keys of a JSON object. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "format/tmx/json_writer.h"
#include "format/tmx/project.h"
#include "syntax/json/json.h"
#include "syntax/xml/xml_tree.h"

enum { WANG_PLACES = 8, BITS_A_PLACE = 4, PLACE_MASK = 0xF };

struct value json_of_number(const char *text)
{
    const char *end = text;
    int64_t integer;
    double real;
    struct error ignored;
    if (number_scan_int(&end, &integer) && *end == '\0') {
        return value_tagged(value_int(integer), text);
    }
    return number_parse_real(text, &real, &ignored) ? value_tagged(value_real(real), text)
                                                    : value_text(text);
}

static struct value json_of_bool(const char *text)
{
    bool truth;
    return text_to_bool(text, &truth) ? value_bool(truth) : value_text(text);
}

/* A Wang id from before Tiled 1.5 has a hexadecimal digit for each place, the first one last. */
static struct value json_of_numbers(const char *text)
{
    struct value list = value_list();
    if (text_starts_with(text, "0x")) {
        const unsigned long places = strtoul(text, NULL, 0);
        for (int i = 0; i < WANG_PLACES; i++) {
            list_add(&list, value_int((int64_t)(places >> (i * BITS_A_PLACE) & PLACE_MASK)));
        }
        return list;
    }
    for (const char *at = text;; at++) {
        int64_t number = -1;
        at += strspn(at, " ");
        number_scan_int(&at, &number);
        list_add(&list, value_int(number));
        at = strchr(at, ',');
        if (!at) {
            return list;
        }
    }
}

static struct value json_of_attribute(const char *name, const char *text)
{
    switch (json_key_type(name)) {
    case KEY_NUMBER:
        return json_of_number(text);
    case KEY_BOOL:
        return json_of_bool(text);
    case KEY_NUMBERS:
        return json_of_numbers(text);
    default:
        return value_text(text);
    }
}

void json_add_attributes(const struct value *element, struct value *object)
{
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        const struct value *child = &element->items[i];
        const char *key = xml_is(child, UNKNOWN_KEY_ELEMENT) ? xml_attribute(child, "key") : NULL;
        const char *text = key ? xml_attribute(child, "value") : NULL;
        struct value value;
        struct error ignored;
        if (text) {
            const bool is_json = json_read(text, strlen(text), &value, &ignored);
            map_set(object, key, is_json ? value : value_text(text));
        }
    }
    const struct value *attributes = xml_attributes(element);
    for (size_t i = 0; i < attributes->count; i++) {
        const struct member *attribute = &attributes->members[i];
        map_set(object, attribute->key, json_of_attribute(attribute->key, attribute->value.bytes));
    }
}

static const char *type_of(const struct value *property)
{
    const char *type = xml_attribute(property, "type");
    return type ? type : "string";
}

static struct value json_of_value(const struct json_writer *to, const struct value *property);

/* The list that describes each child of that name: a <property> or an <item>. */
static struct value describe_children(const struct json_writer *to, const struct value *parent,
                                      const char *name)
{
    struct value list = value_list();
    for (size_t i = XML_FIRST_CHILD; i < parent->count; i++) {
        const struct value *child = &parent->items[i];
        if (xml_is(child, name) && (xml_attribute(child, "name") || xml_is(child, "item"))) {
            struct value *object = list_add(&list, value_map());
            json_add_attributes(child, object);
            map_set(object, "type", value_text(type_of(child)));
            map_set(object, "value", json_of_value(to, child));
        }
    }
    return list;
}

static const char *property_name(const struct value *node)
{
    return xml_is(node, "property") ? xml_attribute(node, "name") : NULL;
}

/* JSON does not give a member's type. Unless the project does, the value alone must imply it. */
static void imply_type(const struct json_writer *to, const struct value *member,
                       struct value *value)
{
    const char *type = type_of(member);
    const char *custom = xml_attribute(member, "propertytype");
    if (text_equal(type, "float") && value->type == VALUE_INT &&
        value->integer == (int32_t)value->integer) {
        const double number = value_as_real(value, 0);
        char *spelling = text_format("%.1f", number);
        value_clear(value);
        *value = value_tagged(value_real(number), spelling);
        free(spelling);
    }
    if (custom || text_lists("color file object", type)) {
        report_add(
            to->report, NOTE_WARNING,
            "JSON does not say that the member '%s' has the type %s; only a Tiled project can",
            property_name(member), custom ? custom : type);
    }
}

static struct value json_of_class(const struct json_writer *to, const struct value *property)
{
    const struct value *members = xml_child(property, "properties");
    struct value object = value_map();
    for (size_t i = XML_FIRST_CHILD; members && i < members->count; i++) {
        const struct value *member = &members->items[i];
        const char *name = property_name(member);
        struct value *value = name ? map_set(&object, name, json_of_value(to, member)) : NULL;
        if (value && !project_member(to->types, xml_attribute(property, "propertytype"), name)) {
            imply_type(to, member, value);
        }
    }
    return object;
}

static struct value json_of_value(const struct json_writer *to, const struct value *property)
{
    const char *type = type_of(property);
    const char *text = xml_attribute(property, "value");
    text = text ? text : xml_text(property);
    if (text_equal(type, "class")) {
        return json_of_class(to, property);
    }
    if (text_equal(type, "list")) {
        return describe_children(to, property, "item");
    }
    if (text_lists("int float object", type)) {
        return json_of_number(text);
    }
    return text_equal(type, "bool") ? json_of_bool(text) : value_text(text);
}

static bool any_has_attribute(const struct value *properties, const char *name)
{
    for (size_t i = XML_FIRST_CHILD; i < properties->count; i++) {
        if (xml_attribute(&properties->items[i], name)) {
            return true;
        }
    }
    return false;
}

void json_add_properties(const struct json_writer *to, const struct value *properties,
                         struct value *object)
{
    /* The old form has no place for the name of an enum or a class. */
    if (!dialect_has(to->dialect, DIALECT_KEYED) || any_has_attribute(properties, "propertytype")) {
        map_set(object, "properties", describe_children(to, properties, "property"));
        return;
    }
    struct value values = value_map();
    struct value types = value_map();
    for (size_t i = XML_FIRST_CHILD; i < properties->count; i++) {
        const struct value *property = &properties->items[i];
        const char *name = property_name(property);
        if (name) {
            map_set(&values, name, json_of_value(to, property));
            map_set(&types, name, value_text(type_of(property)));
        }
    }
    map_set(object, "properties", values);
    if (!dialect_has(to->dialect, DIALECT_UNTYPED) || any_has_attribute(properties, "type")) {
        map_set(object, "propertytypes", value_take(&types));
    }
    value_clear(&types);
}

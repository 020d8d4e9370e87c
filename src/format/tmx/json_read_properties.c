/* The properties in Tiled's JSON, as <properties>. */
#include <string.h>

#include "base/text.h"
#include "format/tmx/json_reader.h"
#include "format/tmx/project.h"

/* What is known of a property before its value is read. All but `value` may be NULL. */
struct property {
    const char *name; /* NULL for an item of a list */
    const char *type;
    const char *custom_type;
    const struct json *value;
    const struct json *object; /* that describes it, and may have unknown keys */
};

static bool read_property(struct json_reader *from, struct xml_open *parent,
                          struct property property);

static const char *implied_type(const struct json *node)
{
    if (json_is_object(node) || json_is_list(node)) {
        return json_is_list(node) ? "list" : "class";
    }
    struct value value = json_to_value(node);
    const enum value_type type = value.type;
    const bool fits_int = type == VALUE_INT && value.integer == (int32_t)value.integer;
    value_clear(&value);
    if (type == VALUE_INT || type == VALUE_REAL) {
        return fits_int ? "int" : "float";
    }
    return type == VALUE_BOOL ? "bool" : "string";
}

/* JSON does not give the types of a class's members, so they come from the project, if it knows. */
static struct property class_member(const struct json_reader *from, const char *class_name,
                                    const struct json *member)
{
    const struct value *definition = project_member(from->types, class_name, json_key(member));
    const char *type = value_as_text(map_get(definition, "type"), NULL);
    const bool suits = text_equal(type, "class") == json_is_object(member) &&
                       text_equal(type, "list") == json_is_list(member);
    if (!suits) {
        return (struct property){json_key(member), .value = member};
    }
    return (struct property){json_key(member), type, project_custom_type(definition), member};
}

static bool read_members(struct json_reader *from, struct xml_open *owner,
                         const struct property *property)
{
    if (!json_first(property->value)) {
        return true;
    }
    struct xml_open open;
    bool ok = json_begin_element(from, &open, owner, xml_element("properties"), property->value);
    for (const struct json *member = json_first(property->value); ok && member;
         member = json_after(member)) {
        ok = read_property(from, &open, class_member(from, property->custom_type, member));
    }
    return json_end_element(from, &open, property->value, ok);
}

/* Reads a list of objects that each describe a property, or an item if they are not `named`. */
static bool read_described(struct json_reader *from, struct xml_open *parent,
                           const struct json *list, bool named)
{
    for (const struct json *item = json_first(list); item; item = json_after(item)) {
        if (!json_is_object(item)) {
            return json_fail_expecting(from, list, "a list of objects with a type and a value");
        }
        const struct property property = {
            .name = named ? json_text(json_get(item, "name"), NULL) : NULL,
            .type = json_text(json_get(item, "type"), NULL),
            .custom_type = json_text(json_get(item, "propertytype"), NULL),
            .value = json_get(item, "value"),
            .object = item,
        };
        if (named && !property.name) {
            return json_fail_expecting(from, item, "a property with a name");
        }
        if (!read_property(from, parent, property)) {
            return false;
        }
    }
    return true;
}

/* Text of several lines is the content of its element, as Tiled writes it. A path never is. */
static void add_scalar(struct value *element, const struct json *node)
{
    struct value value = json_to_value(node);
    const struct value text = value.type == VALUE_NULL ? value_text("") : json_as_attribute(node);
    value_clear(&value);
    const bool is_path = text_equal(xml_attribute(element, "type"), "file");
    if (!is_path && strchr(text.bytes, '\n') && !xml_is_blank(text.bytes)) {
        list_add(element, text);
    } else {
        map_add(xml_edit_attributes(element), "value", text);
    }
}

static struct value start_element(const struct property *property)
{
    struct value element = xml_element(property->name ? "property" : "item");
    struct value *attributes = xml_edit_attributes(&element);
    if (property->name) {
        map_add(attributes, "name", value_text(property->name));
    }
    if (!text_equal(property->type, "string")) {
        map_add(attributes, "type", value_text(property->type));
    }
    if (property->custom_type) {
        map_add(attributes, "propertytype", value_text(property->custom_type));
    }
    return element;
}

static bool read_property(struct json_reader *from, struct xml_open *parent,
                          struct property property)
{
    const struct json *value = property.value;
    property.type = property.type ? property.type : implied_type(value);
    const bool is_class = text_equal(property.type, "class");
    const bool is_list = text_equal(property.type, "list");
    if (value && (is_class != json_is_object(value) || is_list != json_is_list(value))) {
        error_set(from->error, "the value does not suit the property's type, %s", property.type);
        return json_place_error(from, value);
    }
    struct value element = start_element(&property);
    if (!is_class && !is_list) {
        add_scalar(&element, value);
    }
    for (const struct json *member = json_first(property.object); member;
         member = json_after(member)) {
        if (!text_lists("name type propertytype value", json_key(member)) &&
            !json_read_member(from, member, &element)) {
            value_clear(&element);
            return false;
        }
    }
    const struct json *node = property.object ? property.object : value;
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, element, node) &&
                    (!is_class || read_members(from, &open, &property)) &&
                    (!is_list || read_described(from, &open, value, false));
    return json_end_element(from, &open, node, ok);
}

/* Before Tiled 1.2, one object has the values and another the types. */
static bool read_keyed(struct json_reader *from, struct xml_open *parent,
                       const struct json *properties, const struct json *types)
{
    struct value type_names = json_to_value(types);
    bool ok = true;
    map_set(&from->dialect, DIALECT_KEYED, value_bool(true));
    if (!types && json_first(properties)) {
        map_set(&from->dialect, DIALECT_UNTYPED, value_bool(true));
    }
    for (const struct json *member = json_first(properties); ok && member;
         member = json_after(member)) {
        const char *name = json_key(member);
        const char *type = value_as_text(map_get(&type_names, name), NULL);
        ok = read_property(from, parent, (struct property){name, type, .value = member});
    }
    value_clear(&type_names);
    return ok;
}

bool json_read_properties(struct json_reader *from, struct xml_open *owner,
                          const struct json *properties, const struct json *types)
{
    if (!properties) {
        return true;
    }
    if (!json_is_list(properties) && !json_is_object(properties)) {
        return json_fail_expecting(from, properties, "a list");
    }
    struct xml_open open;
    bool ok = json_begin_element(from, &open, owner, xml_element("properties"), properties);
    if (json_is_list(properties)) {
        map_set(&from->dialect, DIALECT_KEYED, value_bool(false));
        ok = ok && read_described(from, &open, properties, true);
    } else {
        ok = ok && read_keyed(from, &open, properties, types);
    }
    return json_end_element(from, &open, properties, ok);
}

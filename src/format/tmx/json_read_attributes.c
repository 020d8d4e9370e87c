/* The keys of an object, as the attributes of its element. */
#include <string.h>

#include "base/text.h"
#include "format/tmx/json_reader.h"
#include "syntax/json/json.h"

static struct value compact_json(const struct json *node)
{
    struct value value = json_to_value(node);
    struct buffer text = {0};
    json_write(&value, JSON_COMPACT, 0, &text);
    value_clear(&value);
    return value_take_text(&text);
}

struct value json_as_attribute(const struct json *node)
{
    size_t size;
    const char *text = json_text(node, &size);
    return text ? value_sized_text(text, size) : compact_json(node);
}

/* TMX leaves out the -1 of a corner that has no terrain. */
static bool read_numbers(struct json_reader *from, const struct json *list, struct value *out)
{
    struct buffer text = {0};
    const char *separator = "";
    for (const struct json *item = json_first(list); item; item = json_after(item)) {
        double number;
        if (!json_number(item, &number)) {
            buffer_clear(&text);
            return json_fail_expecting(from, list, "a list of numbers");
        }
        buffer_add_text(&text, separator);
        if (number >= 0) {
            buffer_printf(&text, "%g", number);
        }
        separator = ",";
    }
    *out = value_take_text(&text);
    return true;
}

static bool is_attribute_name(const char *key)
{
    return *key && key[strspn(key, "abcdefghijklmnopqrstuvwxyz")] == '\0';
}

/* Leaves `out` null if the member would not come back from an attribute as it is. */
static bool read_attribute(struct json_reader *from, const struct json *member, struct value *out)
{
    const char *key = json_key(member);
    const enum key_type type = json_key_type(key);
    const bool is_container = json_is_list(member) || json_is_object(member);
    if (type == KEY_NUMBERS && json_is_list(member)) {
        return read_numbers(from, member, out);
    }
    if (is_container && (type == KEY_NUMBER || type == KEY_BOOL)) {
        return json_fail_expecting(from, member, type == KEY_BOOL ? "true or false" : "a number");
    }
    if (json_text(member, NULL)) {
        *out = is_attribute_name(key) ? json_as_attribute(member) : (struct value){0};
        return true;
    }
    if (is_container || (type == KEY_TEXT && !text_equal(key, "version"))) {
        return true;
    }
    struct value value = json_to_value(member);
    if (value.type == VALUE_BOOL && type == KEY_BOOL) {
        *out = value_text(value.boolean ? "1" : "0");
    } else if (value.type != VALUE_NULL || type == KEY_NUMBER) {
        *out = json_as_attribute(member);
    }
    value_clear(&value);
    return true;
}

bool json_read_member(struct json_reader *from, const struct json *member, struct value *element)
{
    struct value attribute = {0};
    if (xml_attributes(element)->count + element->count > XML_MOST_ATTRIBUTES) {
        error_set(from->error, "more than the limit of %d keys", XML_MOST_ATTRIBUTES);
        return json_place_error(from, member);
    }
    if (!read_attribute(from, member, &attribute)) {
        return false;
    }
    if (attribute.type != VALUE_NULL) {
        map_add(xml_edit_attributes(element), json_key(member), attribute);
        return true;
    }
    struct value *unknown =
        xml_edit_attributes(list_add(element, xml_element(UNKNOWN_KEY_ELEMENT)));
    map_add(unknown, "key", value_text(json_key(member)));
    map_add(unknown, "value", compact_json(member));
    return true;
}

/* Handing elements to the reader of TMX, and turning keys into attributes. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "format/tmx/json_reader.h"
#include "syntax/json/json.h"

bool json_place_error(struct json_reader *from, const struct json *node)
{
    error_add_position(from->error, from->text, from->text + json_span(node).start);
    return false;
}

bool json_fail_expecting(struct json_reader *from, const struct json *node, const char *what)
{
    const char *key = json_key(node);
    error_set(from->error, "%s%sexpected %s", key, *key ? ": " : "", what);
    return json_place_error(from, node);
}

/* The handler speaks of "<layer>" and "the attribute", which a JSON file does not have. */
static void reword_for_json(struct error *error)
{
    static const char attribute[] = "the attribute ";
    struct buffer words = {0};
    for (const char *at = error->message; *at;) {
        const size_t length = *at == '<' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (length > 0 && at[length + 1] == '>') {
            buffer_printf(&words, "the %.*s", (int)length, at + 1);
            at += length + 2;
        } else if (text_starts_with(at, attribute)) {
            buffer_add_text(&words, "the key ");
            at += strlen(attribute);
        } else {
            buffer_add_char(&words, *at++);
        }
    }
    text_store(error->message, sizeof error->message, buffer_text(&words));
    buffer_clear(&words);
}

/* A message about an attribute starts with its name, which gives a closer place than the owner. */
static bool explain_handler_failure(struct json_reader *from, const struct json *node)
{
    const char *message = from->error->message;
    char *word = text_format("%.*s", (int)strcspn(message, " "), message);
    const struct json *member = json_get(node, word);
    free(word);
    reword_for_json(from->error);
    return json_place_error(from, member ? member : node);
}

bool json_begin_element(struct json_reader *from, struct xml_open *open, struct xml_open *parent,
                        struct value element, const struct json *node)
{
    const struct xml_handler *handler = from->handler;
    *open = (struct xml_open){element, parent};
    return !handler->begin || handler->begin(handler->context, open, from->error) ||
           explain_handler_failure(from, node);
}

bool json_end_element(struct json_reader *from, struct xml_open *open, const struct json *node,
                      bool ok)
{
    const struct xml_handler *handler = from->handler;
    ok = ok && (!handler->end || handler->end(handler->context, open, from->error) ||
                explain_handler_failure(from, node));
    if (ok && open->element.type != VALUE_NULL) {
        list_add(&open->parent->element, value_take(&open->element));
    }
    value_clear(&open->element);
    return ok;
}

bool json_add_element(struct json_reader *from, struct xml_open *parent, struct value element,
                      const struct json *node)
{
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, element, node);
    return json_end_element(from, &open, node, ok);
}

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

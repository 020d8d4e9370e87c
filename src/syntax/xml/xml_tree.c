#include "syntax/xml/xml_tree.h"

#include <string.h>

struct value xml_element(const char *name)
{
    struct value element = value_list();
    list_add(&element, value_text(name));
    list_add(&element, value_map());
    return element;
}

const struct value *xml_attributes(const struct value *node)
{
    const bool is_element = value_is(node, VALUE_LIST) && node->count >= XML_FIRST_CHILD &&
                            node->items[0].type == VALUE_TEXT && node->items[1].type == VALUE_MAP;
    return is_element ? &node->items[1] : NULL;
}

const char *xml_name(const struct value *node)
{
    return xml_attributes(node) ? node->items[0].bytes : NULL;
}

const char *xml_attribute(const struct value *node, const char *name)
{
    return value_as_text(map_get(xml_attributes(node), name), NULL);
}

bool xml_is(const struct value *node, const char *name)
{
    const char *own = xml_name(node);
    return own && *own == *name && strcmp(own, name) == 0;
}

const struct value *xml_child(const struct value *node, const char *name)
{
    for (size_t i = XML_FIRST_CHILD; xml_attributes(node) && i < node->count; i++) {
        if (xml_is(&node->items[i], name)) {
            return &node->items[i];
        }
    }
    return NULL;
}

struct value *xml_edit_attributes(struct value *element)
{
    return &element->items[1];
}

const char *xml_text(const struct value *element)
{
    for (size_t i = XML_FIRST_CHILD; xml_attributes(element) && i < element->count; i++) {
        if (element->items[i].type == VALUE_TEXT) {
            return element->items[i].bytes;
        }
    }
    return "";
}

bool xml_is_blank(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '\0';
}

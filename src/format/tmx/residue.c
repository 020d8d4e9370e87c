#include "format/tmx/residue.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define AFTER_ALL SIZE_MAX

/* Attributes and names of children together. Each is looked up by name. */
enum { MOST_CONTENT_KEYS = 2 * XML_MOST_ATTRIBUTES };

struct tmx_child {
    size_t place;
    const struct value *node;
};

static const struct attribute_rule *rule_for(const struct attribute_rule *rules, const char *name)
{
    while (rules->name && strcmp(rules->name, name) != 0) {
        rules++;
    }
    return rules->name ? rules : NULL;
}

static bool is_content(const struct attribute_rule *rules, const struct member *attribute)
{
    const struct attribute_rule *rule = rule_for(rules, attribute->key);
    const char *text = value_as_text(&attribute->value, NULL);
    return text && (!rule || (rule->neutral && !text_equal(rule->neutral, text)));
}

void tmx_residue_count_modelled(struct value *parent)
{
    struct value *last = &parent->items[parent->count - 1];
    if (last->type == VALUE_INT) {
        last->integer++;
    } else {
        list_add(parent, value_int(1));
    }
}

/* Whether another format loses nothing without this node. */
static bool is_style(const struct value *node)
{
    if (xml_is(node, "tile")) {
        const size_t pictures = xml_child(node, "image") ? 1 : 0;
        return xml_attributes(node)->count == 1 && node->count == XML_FIRST_CHILD + pictures;
    }
    return !xml_name(node) || xml_is(node, "editorsettings") || xml_is(node, "grid") ||
           xml_is(node, "properties");
}

/* Takes the node, and returns what stands for it in the order of children. */
static struct value keep_node(struct value *residue, struct value *node)
{
    if (xml_is(node, "properties") && xml_child(node, "property")) {
        return value_text("properties");
    }
    if (node->type != VALUE_TEXT && is_style(node)) {
        return value_take(node);
    }
    char *key = text_format("<%s>", xml_name(node) ? xml_name(node) : "");
    struct value *alike = map_find(map_find(residue, CONTENT), key);
    list_add(alike ? alike : residue_set(residue, CONTENT, key, value_list()), value_take(node));
    const struct value reference = value_text(key);
    free(key);
    return reference;
}

/* Whether `order` is what happens without one: properties first, one sort of content last. */
static bool is_default_order(const struct value *order)
{
    for (size_t i = 0; i < order->count; i++) {
        const struct value *place = &order->items[i].items[0];
        const char *what = value_as_text(&order->items[i].items[1], "");
        const char *last = value_as_text(&order->items[order->count - 1].items[1], "");
        const bool is_default = *what == '<' ? place->type == VALUE_NULL && text_equal(what, last)
                                             : *what && i == 0 && value_as_int(place, 0) == 0;
        if (!is_default) {
            return false;
        }
    }
    return true;
}

static bool take_children(struct value *residue, struct value *element, struct error *error)
{
    size_t tail = element->count;
    while (tail > XML_FIRST_CHILD && element->items[tail - 1].type != VALUE_INT) {
        tail--;
    }
    struct value order = value_list();
    int64_t place = 0;
    bool ok = true;
    for (size_t i = XML_FIRST_CHILD; ok && i < element->count; i++) {
        struct value *node = &element->items[i];
        place += value_as_int(node, 0);
        if (node->type == VALUE_INT || xml_is_blank(value_as_text(node, "markup"))) {
            continue;
        }
        /* What comes first stays first, even once there are modelled children. */
        const bool leads = xml_is(node, "properties") || xml_is(node, "editorsettings");
        struct value *entry = list_add(&order, value_list());
        list_add(entry, i < tail || leads ? value_int(place) : (struct value){0});
        list_add(entry, keep_node(residue, node));
        const struct value *content = map_get(residue, CONTENT);
        ok = !content || content->count <= MOST_CONTENT_KEYS ||
             error_set(error, "more than the limit of %d unknown names in <%s>", MOST_CONTENT_KEYS,
                       xml_name(element));
    }
    if (!is_default_order(&order)) {
        residue_set(residue, STYLE, "children", value_take(&order));
    }
    value_clear(&order);
    return ok;
}

bool tmx_residue_take(struct value *residue, struct value *element,
                      const struct attribute_rule *rules, struct error *error)
{
    const struct value *attributes = xml_attributes(element);
    for (size_t i = 0; i < attributes->count; i++) {
        const struct member *attribute = &attributes->members[i];
        if (is_content(rules, attribute)) {
            residue_set(residue, CONTENT, attribute->key, value_copy(&attribute->value));
        }
    }
    return take_children(residue, element, error);
}

/* The caller's keys come first, then known attributes, then all else. */
static size_t rank_of(const struct attribute_rule *rules, const char *key)
{
    const struct attribute_rule *rule = rule_for(rules, key);
    if (rule) {
        return 1 + (size_t)(rule - rules);
    }
    return strchr(key, ' ') ? 0 : SIZE_MAX;
}

void tmx_residue_insert(struct value *residue, const struct attribute_rule *rules, const char *key,
                        struct value value)
{
    residue_set(residue, CONTENT, key, value);
    struct value *content = map_find(residue, CONTENT);
    const struct value moved = map_take(content, key);
    size_t position = 0;
    while (position < content->count &&
           rank_of(rules, content->members[position].key) <= rank_of(rules, key)) {
        position++;
    }
    map_insert(content, position, key, moved);
}

static struct value respelling(const struct value *written, const struct value *by_default)
{
    struct value pair = value_list();
    list_add(&pair, written ? value_copy(written) : (struct value){0});
    list_add(&pair, value_copy(by_default));
    return pair;
}

void tmx_residue_note_spellings(struct value *residue, const struct value *element,
                                struct value defaults)
{
    const struct value *attributes = xml_attributes(element);
    struct value spellings = value_map();
    for (size_t i = 0; i < defaults.count; i++) {
        const struct member *attribute = &defaults.members[i];
        const struct value *written = map_get(attributes, attribute->key);
        if (!(written && value_equal(written, &attribute->value)) &&
            !residue_get(residue, CONTENT, attribute->key)) {
            map_add(&spellings, attribute->key, respelling(written, &attribute->value));
        }
    }
    for (size_t i = 0; i < attributes->count; i++) {
        const struct member *attribute = &attributes->members[i];
        if (!map_get(&defaults, attribute->key) && !residue_get(residue, CONTENT, attribute->key)) {
            map_add(&spellings, attribute->key, value_copy(&attribute->value));
        }
    }
    if (spellings.count > 0) {
        residue_set(residue, STYLE, ATTRIBUTE_SPELLINGS, spellings);
    }
    value_clear(&defaults);
}

struct value *tmx_residue_edit_style(struct value *residue, const char *key)
{
    struct value *map = map_find(map_find(residue, STYLE), key);
    return value_is(map, VALUE_MAP) ? map : residue_set(residue, STYLE, key, value_map());
}

void tmx_residue_note_absent(struct value *residue, const char *name, struct value text)
{
    map_set(tmx_residue_edit_style(residue, ATTRIBUTE_SPELLINGS), name, respelling(NULL, &text));
    value_clear(&text);
}

/* NULL if the attribute is to be absent. */
static const struct value *apply_spelling(const struct value *by_default,
                                          const struct value *spelling)
{
    if (!value_is(spelling, VALUE_LIST)) {
        return by_default ? by_default : spelling;
    }
    if (spelling->count != 2 || !by_default || !value_equal(by_default, &spelling->items[1])) {
        return by_default;
    }
    return spelling->items[0].type == VALUE_NULL ? NULL : &spelling->items[0];
}

struct value tmx_residue_attributes(const struct value *residue, struct value defaults,
                                    const struct attribute_rule *rules)
{
    const struct value *content = map_get(residue, CONTENT);
    const struct value *spellings = residue_get(residue, STYLE, ATTRIBUTE_SPELLINGS);
    struct value attributes = value_map();
    for (const struct attribute_rule *rule = rules; rule->name; rule++) {
        const struct value *value = rule->neutral ? map_get(content, rule->name) : NULL;
        value =
            value ? value
                  : apply_spelling(map_get(&defaults, rule->name), map_get(spellings, rule->name));
        if (value) {
            map_add(&attributes, rule->name, value_copy(value));
        }
    }
    for (size_t i = 0; value_is(content, VALUE_MAP) && i < content->count; i++) {
        const struct member *member = &content->members[i];
        if (!strpbrk(member->key, "< ") && !rule_for(rules, member->key)) {
            map_add(&attributes, member->key, value_copy(&member->value));
        }
    }
    value_clear(&defaults);
    return attributes;
}

static void add_child(struct tmx_element *element, size_t place, const struct value *node)
{
    *ARRAY_PUSH(element->children, element->count) = (struct tmx_child){place, node};
}

/* The next node that member `position` of the content lists, or NULL. */
static const struct value *next_content(const struct value *content, size_t position, size_t *used)
{
    const struct member *member = position < content->count ? &content->members[position] : NULL;
    const bool left = member && member->key[0] == '<' && member->value.type == VALUE_LIST &&
                      used[position] < member->value.count;
    return left ? &member->value.items[used[position]++] : NULL;
}

/* Returns whether the order gave the properties a place. */
static bool list_children(struct tmx_element *element, const struct value *content,
                          const struct value *order)
{
    size_t *used = memory_new(content->count, sizeof *used);
    bool placed = false;
    for (size_t i = 0; value_is(order, VALUE_LIST) && i < order->count; i++) {
        const int64_t place = value_as_int(value_get_nested(&order->items[i], "0"), -1);
        const struct value *node = value_get_nested(&order->items[i], "1");
        if (text_equal(value_as_text(node, ""), "properties") || xml_is(node, "properties")) {
            const struct value *empty = xml_is(node, "properties") ? node : NULL;
            node = element->properties.type != VALUE_NULL && !placed ? &element->properties : empty;
            placed = true;
        } else if (value_is(node, VALUE_TEXT)) {
            node = next_content(content, map_position(content, node->bytes), used);
        }
        if (node) {
            add_child(element, place < 0 ? AFTER_ALL : (size_t)place, node);
        }
    }
    for (size_t i = 0; i < content->count; i++) {
        for (const struct value *node; (node = next_content(content, i, used));) {
            add_child(element, AFTER_ALL, node);
        }
    }
    free(used);
    return placed;
}

void tmx_element_begin(struct tmx_element *element, struct xml_writer *xml, const char *name,
                       struct value attributes, struct value properties,
                       const struct value *residue)
{
    const struct value none = value_map();
    const struct value *content = map_get(residue, CONTENT);
    *element = (struct tmx_element){.xml = xml, .name = name, .properties = properties};
    xml_write_begin(xml, name, &attributes);
    value_clear(&attributes);
    const bool placed = list_children(element, value_is(content, VALUE_MAP) ? content : &none,
                                      residue_get(residue, STYLE, "children"));
    if (!placed && properties.type != VALUE_NULL) {
        xml_write_node(xml, &properties);
    }
}

static void write_up_to(struct tmx_element *element, size_t place)
{
    while (element->written < element->count &&
           element->children[element->written].place <= place) {
        xml_write_node(element->xml, element->children[element->written++].node);
    }
}

void tmx_element_advance(struct tmx_element *element)
{
    write_up_to(element, element->modelled++);
}

void tmx_element_end(struct tmx_element *element)
{
    write_up_to(element, AFTER_ALL);
    xml_write_end(element->xml, element->name);
    value_clear(&element->properties);
    free(element->children);
}

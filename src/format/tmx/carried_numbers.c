#include "format/tmx/carried_numbers.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "format/tmx/residue.h"

/* An unknown element may mean a name or a version by "1.10", so only Tiled's own are listed. */
static const char elements_with_numbers[] =
    "tile objectgroup object polygon polyline wangcolor wangedgecolor wangcornercolor";
static const char number_attributes[] =
    "x y width height rotation points opacity probability offsetx offsety parallaxx parallaxy "
    "parallaxoriginx parallaxoriginy";

typedef void number_visitor(struct value *text);

/* One number or a list of points, with each number at its shortest. Null for any other text. */
static struct value shortest_spelling(const char *text)
{
    struct buffer out = {0};
    double number;
    while (number_scan_real(&text, &number)) {
        const size_t separators = strspn(text, ", ");
        number_add_real(&out, number);
        buffer_add(&out, text, separators);
        text += separators;
        if (separators == 0) {
            break;
        }
    }
    if (*text != '\0') {
        buffer_clear(&out);
        return (struct value){0};
    }
    return value_take_text(&out);
}

static void unpack_number(struct value *text)
{
    struct value shortest = shortest_spelling(text->bytes);
    if (shortest.type == VALUE_TEXT && !value_equal(&shortest, text)) {
        text_replace(&shortest.tag, text->bytes);
        value_clear(text);
        *text = value_take(&shortest);
    }
    value_clear(&shortest);
}

/* A .level may have been given any tag, so one counts only if it spells the same numbers. */
static void pack_number(struct value *text)
{
    if (!text->tag) {
        return;
    }
    struct value shortest = shortest_spelling(text->tag);
    if (value_equal(&shortest, text)) {
        const struct value spelling = value_text(text->tag);
        value_clear(text);
        *text = spelling;
    }
    value_clear(&shortest);
}

static void visit_attributes(struct value *attributes, const char *names, number_visitor *visit)
{
    for (size_t i = 0; i < attributes->count; i++) {
        struct member *attribute = &attributes->members[i];
        if (attribute->value.type == VALUE_TEXT && text_lists(names, attribute->key)) {
            visit(&attribute->value);
        }
    }
}

/* `nodes` is an element, or a list of them. */
static void visit_nodes(struct value *nodes, number_visitor *visit)
{
    const char *name = xml_name(nodes);
    if (name && text_lists(elements_with_numbers, name)) {
        visit_attributes(xml_edit_attributes(nodes), number_attributes, visit);
    } else if (text_equal(xml_attribute(nodes, "type"), "float")) {
        visit_attributes(xml_edit_attributes(nodes), "value", visit);
    }
    for (size_t i = 0; nodes->type == VALUE_LIST && i < nodes->count; i++) {
        visit_nodes(&nodes->items[i], visit);
    }
}

static void visit_content(struct value *residue, number_visitor *visit)
{
    struct value *content = map_find(residue, CONTENT);
    if (!value_is(content, VALUE_MAP)) {
        return;
    }
    visit_attributes(content, number_attributes, visit);
    for (size_t i = 0; i < content->count; i++) {
        if (content->members[i].key[0] == '<') {
            visit_nodes(&content->members[i].value, visit);
        }
    }
}

void tmx_numbers_unpack(struct value *residue)
{
    visit_content(residue, unpack_number);
}

bool tmx_numbers_need_packing(const struct value *residue)
{
    return map_get(residue, CONTENT) != NULL;
}

void tmx_numbers_pack(struct value *residue)
{
    visit_content(residue, pack_number);
}

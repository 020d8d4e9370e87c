#include "format/tmx/shape.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/residue.h"

/* Keys under STYLE. */
#define TEMPLATE_SHAPE "template shape" /* the template's element */
#define POINTS_SPELLING "points"        /* the attribute, where wowed would spell it otherwise */

/* The key of a shape's elements under CONTENT. */
struct content_key {
    char text[sizeof "<polyline>"];
};

static struct content_key key_for(enum shape_type type)
{
    struct content_key key;
    snprintf(key.text, sizeof key.text, "<%s>", shape_type_name(type));
    return key;
}

/* NULL unless `element` is a shape, with readable points if it needs them. */
static struct object_shape *read_element(const struct value *element)
{
    enum shape_type type;
    if (!shape_type_named(xml_name(element), &type)) {
        return NULL;
    }
    if (type == OBJECT_TEXT) {
        return object_shape_new_text(xml_text(element));
    }
    const char *points = shape_type_has_vertices(type) ? xml_attribute(element, "points") : "";
    return points ? object_shape_read_vertices(type, points) : NULL;
}

/* Returns whether the model holds all that the element of this shape says. */
static bool is_bare(const struct value *element, enum shape_type type)
{
    const size_t known_attributes = shape_type_has_vertices(type) ? 1 : 0;
    return element->count == XML_FIRST_CHILD && xml_attributes(element)->count == known_attributes;
}

static struct value default_points(const struct object_shape *shape)
{
    struct buffer text = {0};
    object_shape_write_vertices(shape, &text);
    return value_take_text(&text);
}

/* Returns whether the two shapes are equal, and frees `other`. */
static bool is_same_shape(const struct object_shape *shape, struct object_shape *other)
{
    const bool same = object_shape_equal(shape, other);
    free(other);
    return same;
}

void tmx_shape_inherit(struct object *object, const struct value *template_object)
{
    for (enum shape_type type = OBJECT_ELLIPSE; type <= OBJECT_POLYLINE; type++) {
        const struct value *element = xml_child(template_object, shape_type_name(type));
        if (element) {
            residue_set(&object->residue, STYLE, TEMPLATE_SHAPE, value_copy(element));
        }
    }
}

static void note_spelling(struct object *object, const char *points)
{
    struct value usual = default_points(object->shape);
    if (points && !text_equal(points, usual.bytes)) {
        residue_set(&object->residue, STYLE, POINTS_SPELLING, value_text(points));
    }
    value_clear(&usual);
}

/* Gives a <text> element these words in place of the first that it has, or none for "". */
static void set_words(struct value *element, const char *words)
{
    struct value changed = value_list();
    bool is_replaced = false;
    for (size_t i = 0; i < element->count; i++) {
        if (i >= XML_FIRST_CHILD && !is_replaced && element->items[i].type == VALUE_TEXT) {
            is_replaced = true;
        } else {
            list_add(&changed, value_take(&element->items[i]));
        }
        if (i + 1 == XML_FIRST_CHILD && *words) {
            list_add(&changed, value_text(words));
        }
    }
    value_clear(element);
    *element = changed;
}

/*
 * Returns whether words alone lie in the element, so that taking them out loses nothing of their
 * place.
 */
static bool holds_only_words(const struct value *element)
{
    return element->count == XML_FIRST_CHILD + 1 &&
           element->items[XML_FIRST_CHILD].type == VALUE_TEXT;
}

/* `elements` is the content under the key for `type`. */
static void unpack_elements(struct object *object, enum shape_type type, struct value *elements)
{
    struct value *element = elements->count == 1 ? value_find_nested(elements, "0") : NULL;
    if (!element || !xml_is(element, shape_type_name(type))) {
        return;
    }
    /* Vertices that also stayed in the residue would not follow an edit. */
    if (is_bare(element, type) || !shape_type_has_vertices(type)) {
        object->shape = read_element(element);
    }
    if (type == OBJECT_TEXT && holds_only_words(element)) {
        set_words(element, "");
    }
    if (is_bare(element, type) && object->shape) {
        note_spelling(object, xml_attribute(element, "points"));
        map_remove(map_find(&object->residue, CONTENT), key_for(type).text);
    }
}

void tmx_shape_unpack(struct object *object)
{
    if (object->shape || !map_get(&object->residue, CONTENT)) {
        return;
    }
    for (enum shape_type type = OBJECT_ELLIPSE; type <= OBJECT_POLYLINE; type++) {
        struct value *elements = map_find(map_find(&object->residue, CONTENT), key_for(type).text);
        if (elements) {
            unpack_elements(object, type, elements);
            return;
        }
    }
    object->shape = read_element(residue_get(&object->residue, STYLE, TEMPLATE_SHAPE));
    if (object->shape) {
        object->shape->inherited = true;
    }
}

static struct value write_element(const struct object_shape *shape, const struct value *residue)
{
    const struct value *inherited = residue_get(residue, STYLE, TEMPLATE_SHAPE);
    /* An object's own text replaces all of its template's, so it takes the font along. */
    struct value element = shape->type == OBJECT_TEXT && xml_is(inherited, "text")
                               ? value_copy(inherited)
                               : xml_element(shape_type_name(shape->type));
    if (shape->type == OBJECT_TEXT) {
        set_words(&element, object_shape_words(shape));
    }
    if (shape_type_has_vertices(shape->type)) {
        const char *spelt = value_as_text(residue_get(residue, STYLE, POINTS_SPELLING), NULL);
        const bool still_true =
            spelt && is_same_shape(shape, object_shape_read_vertices(shape->type, spelt));
        map_add(xml_edit_attributes(&element), "points",
                still_true ? value_text(spelt) : default_points(shape));
    }
    return element;
}

void tmx_shape_pack(const struct object_shape *shape, struct value *residue)
{
    struct value *text = value_find_nested(residue, CONTENT ".<text>.0");
    if (shape && shape->type == OBJECT_TEXT && xml_is(text, "text") &&
        !text_equal(xml_text(text), object_shape_words(shape))) {
        set_words(text, object_shape_words(shape));
    }
    if (!shape || residue_get(residue, CONTENT, key_for(shape->type).text) ||
        is_same_shape(shape, read_element(residue_get(residue, STYLE, TEMPLATE_SHAPE)))) {
        return;
    }
    struct value elements = value_list();
    list_add(&elements, write_element(shape, residue));
    residue_set(residue, CONTENT, key_for(shape->type).text, elements);
}

bool tmx_shape_was_residue(const struct object *object)
{
    /* Unpacking leaves the part in place, even when it is empty. */
    return map_get(&object->residue, CONTENT) != NULL;
}

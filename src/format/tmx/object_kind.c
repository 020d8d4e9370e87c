#include "format/tmx/object_kind.h"

#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/defaults.h"
#include "model/effective_fields.h"

/* The first that an object or its template has is the one that counts. */
static const char *const shapes[] = {"point", "ellipse", "polygon", "polyline", "text", "capsule"};

static const char *unless_blank(const struct value *value)
{
    const char *text = value_as_text(value, "");
    return *text ? text : NULL;
}

const char *tmx_named_kind(const struct value *attributes)
{
    const char *type = unless_blank(map_get(attributes, "type"));
    return type ? type : unless_blank(map_get(attributes, "class"));
}

const char *tmx_shape_kind(const struct value *element, const struct value *model)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (xml_child(element, shapes[i]) || xml_child(model, shapes[i])) {
            return shapes[i];
        }
    }
    return NULL;
}

static bool has_shape(const struct object *object, const char *shape)
{
    if (text_equal(shape, "point") && tmx_is_point(object)) {
        return true;
    }
    if (object->shape && text_equal(shape, shape_type_name(object->shape->type))) {
        return true;
    }
    char *key = text_format("<%s>", shape);
    const bool is_kept = residue_get(&object->residue, CONTENT, key) != NULL;
    free(key);
    return is_kept;
}

/* The kind that the reader gives the object if it names none. `template` may be NULL. */
static const char *unnamed_kind(const struct level *level, const struct object *object,
                                const struct prototype *template)
{
    struct tile tile;
    const bool shows_tile = tmx_object_tile(object, &tile);
    const struct prototype *of_tile =
        shows_tile ? prototypes_find(&level->prototypes, prototype_key_of_tile(tile)) : NULL;
    const char *inherited = template ? template->shape_kind : NULL;
    if (template && template->kind) {
        return template->kind;
    }
    if (of_tile && of_tile->kind) {
        return of_tile->kind;
    }
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (has_shape(object, shapes[i]) || text_equal(inherited, shapes[i])) {
            return shapes[i];
        }
    }
    return shows_tile || text_equal(inherited, "tile") ? "tile" : "rectangle";
}

/* The kind that the object had when it was read without a type, or NULL if none was noted. */
static const char *kind_read_without_type(const struct object *object)
{
    const struct value *spellings = residue_get(&object->residue, STYLE, ATTRIBUTE_SPELLINGS);
    const struct value *spelling = map_get(spellings, "type");
    if (!value_is(spelling, VALUE_LIST) || spelling->count != 2) {
        return NULL;
    }
    return unless_blank(&spelling->items[0]) ? NULL : unless_blank(&spelling->items[1]);
}

static bool needs_name(const struct level *level, const struct object *object, bool has_type,
                       bool alone)
{
    if (alone && has_type) {
        return false;
    }
    const char *path = object_template_path(object);
    /* The first release ignored a tile's class, and stored its objects under the kind "tile". */
    if (!path && !kind_read_without_type(object) && text_equal(object->kind->name, "tile") &&
        tmx_object_tile(object, &(struct tile){0}) && !object->shape && !tmx_is_point(object)) {
        return false;
    }
    const struct prototype *template =
        path ? prototypes_find(&level->prototypes, prototype_key_of_template(path)) : NULL;
    const char *kind =
        path && !template ? kind_read_without_type(object) : unnamed_kind(level, object, template);
    return kind && !text_equal_nocase(kind, object->kind->name);
}

/* A new attribute goes where Tiled writes it. */
static void set_name(struct value *attributes, const char *key, const char *kind)
{
    size_t position = 0;
    map_remove(attributes, key);
    while (position < attributes->count &&
           text_lists("id template name", attributes->members[position].key)) {
        position++;
    }
    map_insert(attributes, position, key, value_text(kind));
}

void tmx_state_kind(const struct level *level, const struct object *object, bool has_type,
                    bool alone, struct value *attributes)
{
    const char *kind = object->kind->name;
    const bool is_typed = unless_blank(map_get(attributes, "type"));
    /* Tiled 1.9 wrote the type as `class`, which later versions prefer to a type. */
    const bool uses_class =
        unless_blank(map_get(attributes, "class")) && (!is_typed || kind_read_without_type(object));
    const char *key = uses_class ? "class" : "type";
    if (uses_class && is_typed) {
        map_remove(attributes, "type");
        set_name(attributes, key, kind);
    }
    const char *named = tmx_named_kind(attributes);
    if (named && (has_type || text_equal_nocase(named, kind))) {
        return;
    }
    if (needs_name(level, object, has_type, alone)) {
        set_name(attributes, key, kind);
    } else if (named) {
        map_remove(attributes, key);
    }
}

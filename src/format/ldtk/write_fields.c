/* From the fields of the model to `realEditorValues`. */
#include <inttypes.h>

#include "base/path.h"
#include "format/ldtk/fields.h"
#include "model/link.h"

/* One field that is being written. */
struct field_writer {
    const struct ldtk_field_place *place;
    const struct value *definition;
    const char *owner;
    struct report *report;
};

static void warn(const struct field_writer *writer, const char *what)
{
    report_add(writer->report, NOTE_WARNING, "the field %s of %s %s",
               tree_text(writer->definition, "identifier"), writer->owner, what);
}

static struct value encode_point(const struct field_writer *writer, const struct value *pair)
{
    const struct layer *layer = writer->place->layer;
    if (!layer || pair->type != VALUE_LIST || pair->count != 2) {
        return (struct value){0};
    }
    const struct point point = {value_as_real(&pair->items[0], 0),
                                value_as_real(&pair->items[1], 0)};
    const struct cell cell = layer_cell_at(layer, point);
    const struct point centre = layer_centre(layer, cell);
    if (centre.x != point.x || centre.y != point.y) {
        warn(writer, "has a point that was moved to the centre of its cell");
    }
    struct buffer text = {0};
    buffer_printf(&text, "%" PRId32 ",%" PRId32, cell.x, cell.y);
    return value_take_text(&text);
}

static struct value escape_text(const char *text)
{
    struct buffer escaped = {0};
    for (const char *at = text; *at; at++) {
        buffer_add_text(&escaped, *at == '\n' || *at == '\\' ? "\\" : "");
        buffer_add(&escaped, *at == '\n' ? "n" : at, 1);
    }
    return value_take_text(&escaped);
}

static struct value encode_text(const struct field_writer *writer, const struct value *value)
{
    const struct ldtk_project *project = writer->place->project;
    const char *text = value->bytes;
    colour shade;
    int32_t rectangle[4];
    bool fits = true;
    switch (ldtk_field_type(writer->definition)) {
    case LDTK_TEXT:
        return escape_text(text);
    case LDTK_COLOUR:
        fits = strlen(text) == strlen("#rrggbb") && colour_parse(text, &shade);
        return fits ? value_int(shade & 0xFFFFFF) : (struct value){0};
    case LDTK_ENUM:
        fits = tree_find(ldtk_field_enum(project->defs, writer->definition), "values", "id", value);
        break;
    case LDTK_TILE:
        fits = scan_coordinates(text, COUNT_OF(rectangle), rectangle);
        break;
    case LDTK_STRING:
        fits = !strchr(text, '\n');
        break;
    case LDTK_PATH:
    case LDTK_REFERENCE:
        break;
    default:
        fits = false;
    }
    return fits ? value_text(text) : (struct value){0};
}

/* The parameter of an item; null if the value does not fit the field. */
static struct value encode_item(const struct field_writer *writer, const struct value *value)
{
    const enum ldtk_type type = ldtk_field_type(writer->definition);
    if (type == LDTK_POINT) {
        return encode_point(writer, value);
    }
    if (value->type == VALUE_TEXT) {
        return encode_text(writer, value);
    }
    if (type == LDTK_PATH && value->type == VALUE_PATH) {
        char *spelling = path_spell(value->bytes, value->tag, writer->place->project->folder);
        const struct value text = value_text(spelling);
        free(spelling);
        return text;
    }
    if (type == LDTK_REFERENCE && value->type == VALUE_INT) {
        return value_text(ldtk_ids_iid(writer->place->ids, value->integer));
    }
    if (type == LDTK_FLOAT && value_is_number(value)) {
        return tree_new_number(value_as_real(value, 0));
    }
    const bool fits = (type == LDTK_BOOL && value->type == VALUE_BOOL) ||
                      (type == LDTK_INT && value->type == VALUE_INT &&
                       value->integer >= INT32_MIN && value->integer <= INT32_MAX);
    return fits ? value_copy(value) : (struct value){0};
}

/* Adds an item for the value, unless it means none. Returns false if it does not fit. */
static bool add_item(const struct field_writer *writer, const struct value *value,
                     struct value *items)
{
    const enum ldtk_type type = ldtk_field_type(writer->definition);
    const bool is_array = tree_flag(writer->definition, "isArray");
    if (type == LDTK_REFERENCE && value->type == VALUE_INT &&
        !ldtk_ids_iid(writer->place->ids, value->integer)) {
        if (value->integer != NO_TARGET) {
            warn(writer, "no longer refers to an entity that was deleted");
        } else if (is_array) {
            warn(writer, "loses an item that refers to nothing");
        }
        return true;
    }
    const bool is_blank =
        !is_array && type > LDTK_TEXT && value->type == VALUE_TEXT && value->count == 0;
    if (value->type == VALUE_NULL || is_blank) {
        if (is_array) {
            list_add(items, (struct value){0});
        }
        return true;
    }
    const struct value parameter = encode_item(writer, value);
    if (parameter.type != VALUE_NULL) {
        list_add(items, ldtk_new_item(parameter, type));
    }
    return parameter.type != VALUE_NULL;
}

static struct value encode_field(const struct field_writer *writer, const struct value *value)
{
    const bool is_array = tree_flag(writer->definition, "isArray");
    struct value items = value_list();
    bool fits = true;
    if (!is_array && ldtk_field_type(writer->definition) != LDTK_POINT) {
        fits = add_item(writer, value, &items);
    } else if (value->type != VALUE_NULL) {
        fits = value->type == VALUE_LIST && (is_array || value->count <= 1);
        for (size_t i = 0; fits && i < value->count; i++) {
            fits = add_item(writer, &value->items[i], &items);
        }
    }
    if (!fits) {
        report_add(writer->report, NOTE_LOSS, "the field %s of %s, whose value is no %s",
                   tree_text(writer->definition, "identifier"), writer->owner,
                   tree_text(writer->definition, "__type"));
    }
    return items;
}

static struct value *add_instance(struct value *owner, const struct value *definition,
                                  size_t position)
{
    if (tree_list(owner, "fieldInstances")->count == 0) {
        map_set(owner, "fieldInstances", value_list());
    }
    struct value *list = map_find(owner, "fieldInstances");
    struct value instance = tree_from_json(
        "{\"__identifier\":0,\"__type\":0,\"__value\":null,\"__tile\":null,\"defUid\":0,"
        "\"realEditorValues\":[]}");
    map_set(&instance, "__identifier", tree_copy(definition, "identifier"));
    map_set(&instance, "__type", tree_copy(definition, "__type"));
    map_set(&instance, "defUid", tree_copy(definition, "uid"));
    position = MIN(position, list->count);
    list_add(list, instance);
    memmove(&list->items[position + 1], &list->items[position],
            (list->count - 1 - position) * sizeof instance);
    list->items[position] = instance;
    return &list->items[position];
}

void ldtk_write_fields(const struct ldtk_field_place *place, const struct value *fields,
                       const char *name, struct value *owner, struct report *report)
{
    static const struct value unset;
    const bool is_new = value_is(map_get(owner, "fieldInstances"), VALUE_NULL);
    if (is_new) {
        map_set(owner, "fieldInstances", value_list());
    }
    for (size_t i = 0; i < place->definitions->count; i++) {
        const struct field_writer writer = {place, &place->definitions->items[i], name, report};
        const struct value *value = map_get(fields, tree_text(writer.definition, "identifier"));
        struct value *instance = ldtk_field_instance(owner, writer.definition);
        struct value old = ldtk_read_field(place, writer.definition, instance);
        value = value ? value : &unset;
        if (is_new || !value_equal(&old, value)) {
            instance = instance ? instance : add_instance(owner, writer.definition, i);
            map_set(instance, "realEditorValues", encode_field(&writer, value));
        }
        value_clear(&old);
    }
}

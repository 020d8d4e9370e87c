#include "format/ldtk/fields.h"

#include <math.h>

#include "base/number.h"
#include "base/path.h"
#include "model/link.h"

static const struct {
    const char *name; /* in a definition */
    const char *tag;  /* in an item */
    enum field_type type;
} types[] = {
    [LDTK_INT] = {"F_Int", "V_Int", FIELD_INT},
    [LDTK_FLOAT] = {"F_Float", "V_Float", FIELD_REAL},
    [LDTK_BOOL] = {"F_Bool", "V_Bool", FIELD_BOOL},
    [LDTK_STRING] = {"F_String", "V_String", FIELD_TEXT},
    [LDTK_TEXT] = {"F_Text", "V_String", FIELD_TEXT},
    [LDTK_PATH] = {"F_Path", "V_String", FIELD_PATH},
    [LDTK_COLOUR] = {"F_Color", "V_Int", FIELD_COLOUR},
    [LDTK_ENUM] = {"F_Enum", "V_String", FIELD_CHOICE},
    [LDTK_POINT] = {"F_Point", "V_String", FIELD_POINTS},
    [LDTK_TILE] = {"F_Tile", "V_String", FIELD_TEXT},
    [LDTK_REFERENCE] = {"F_EntityRef", "V_String", FIELD_LINK},
    [LDTK_UNKNOWN] = {"", "V_String", FIELD_LITERAL},
};

enum ldtk_type ldtk_field_type(const struct value *definition)
{
    /* Older files spell the type of an enum as an object. */
    const struct value *spelt = map_get(definition, "type");
    const char *name = value_as_text(spelt, tree_text(spelt, "id"));
    int type = 0;
    while (type < LDTK_UNKNOWN && !text_starts_with(name, types[type].name)) {
        type++;
    }
    return (enum ldtk_type)type;
}

const struct value *ldtk_field_enum(const struct value *defs, const struct value *definition)
{
    const char *at = tree_text(definition, "type");
    struct value uid = value_int(tree_pair(map_get(definition, "type"), "params").x);
    at += strcspn(at, "0123456789");
    number_scan_int(&at, &uid.integer);
    const struct value *own = ldtk_definition(defs, "enums", &uid);
    return own ? own : ldtk_definition(defs, "externalEnums", &uid);
}

struct value *ldtk_field_instance(const struct value *owner, const struct value *definition)
{
    return tree_find(owner, "fieldInstances", "defUid", map_get(definition, "uid"));
}

const struct value *ldtk_item_parameter(const struct value *item)
{
    const struct value *parameters = tree_list(item, "params");
    return parameters->count > 0 && parameters->items->type != VALUE_NULL ? parameters->items
                                                                          : NULL;
}

struct value ldtk_new_item(struct value parameter, enum ldtk_type type)
{
    struct value item = value_map();
    map_add(&item, "id", value_text(types[type].tag));
    list_add(map_add(&item, "params", value_list()), parameter);
    return item;
}

struct value ldtk_unescape_text(const char *text)
{
    struct buffer plain = {0};
    for (const char *at = text; *at; at++) {
        const bool is_escape = at[0] == '\\' && (at[1] == 'n' || at[1] == '\\');
        at += is_escape;
        buffer_add(&plain, is_escape && *at == 'n' ? "\n" : at, 1);
    }
    return value_take_text(&plain);
}

static struct value decode_point(const struct layer *layer, const char *text)
{
    int32_t cell[2];
    struct value pair = {0};
    if (layer && scan_coordinates(text, 2, cell)) {
        const struct point centre = layer_centre(layer, (struct cell){cell[0], cell[1]});
        list_add(&pair, value_real(centre.x));
        list_add(&pair, value_real(centre.y));
    }
    return pair;
}

/* One value as the model has it. A reference to another level stays an iid. */
static struct value decode_item(const struct ldtk_field_place *place, enum ldtk_type type,
                                const struct value *parameter)
{
    const char *text = value_as_text(parameter, "");
    struct buffer spelt = {0};
    switch (parameter ? type : LDTK_UNKNOWN) {
    case LDTK_TEXT:
        return ldtk_unescape_text(text);
    case LDTK_PATH:
        if (*text) {
            char *absolute = path_resolve(place->project->folder, text);
            const struct value path = value_path(absolute, text);
            free(absolute);
            return path;
        }
        break;
    case LDTK_COLOUR:
        colour_write(COLOUR(tree_whole(parameter, 0)), &spelt);
        return value_take_text(&spelt);
    case LDTK_POINT:
        return decode_point(place->layer, text);
    case LDTK_REFERENCE:
        if (place->ids && ldtk_ids_number(place->ids, text)) {
            return value_int(ldtk_ids_number(place->ids, text));
        }
        break;
    default:
        break;
    }
    return parameter ? value_copy(parameter) : (struct value){0};
}

struct value ldtk_read_field(const struct ldtk_field_place *place, const struct value *definition,
                             const struct value *instance)
{
    const enum ldtk_type type = ldtk_field_type(definition);
    const bool is_array = tree_flag(definition, "isArray");
    struct value list = {0};
    FOR_ITEMS(item, instance, "realEditorValues")
    {
        struct value one = decode_item(place, type, ldtk_item_parameter(item));
        if (!is_array && type != LDTK_POINT) {
            return one;
        }
        if (type != LDTK_POINT || one.type != VALUE_NULL) {
            list_add(&list, one);
        }
    }
    return type == LDTK_POINT && list.count > 0 ? value_tagged(list, POINTS_TAG) : list;
}

static void define_default(const struct ldtk_field_place *place, const struct value *definition,
                           struct field *field)
{
    const enum ldtk_type type = ldtk_field_type(definition);
    const struct value *override = ldtk_item_parameter(map_get(definition, "defaultOverride"));
    const bool is_null = type == LDTK_ENUM || (tree_flag(definition, "canBeNull") &&
                                               type <= LDTK_TEXT && type != LDTK_BOOL);
    if (type == LDTK_POINT) {
        return;
    }
    if (tree_flag(definition, "isArray")) {
        value_clear(&field->fallback);
        field->fallback = value_list();
    } else if (override || is_null) {
        value_clear(&field->fallback);
        field->fallback = decode_item(place, type, override);
    } else if (field->bounded) {
        field->fallback = tree_new_number(CLAMP(0, field->low, field->high));
    }
}

static bool may_refer_to(const struct value *definition, const struct value *owner,
                         const struct value *target)
{
    if (tree_says(definition, "allowedRefs", "OnlySame")) {
        return target == owner;
    }
    if (tree_says(definition, "allowedRefs", "OnlySpecificEntity")) {
        return tree_same(map_get(definition, "allowedRefsEntityUid"), map_get(target, "uid"));
    }
    return ldtk_has_any_tag(target, tree_list(definition, "allowedRefTags"));
}

/* The `link_kinds` of a field, which the caller frees. */
static char *allowed_targets(const struct ldtk_field_place *place, const struct value *definition)
{
    const char *rule = tree_text(definition, "allowedRefs");
    if (!text_lists("OnlySame OnlySpecificEntity OnlyTags", rule) ||
        (!place->entity && text_equal(rule, "OnlySame"))) {
        return NULL;
    }
    struct buffer names = {0};
    FOR_ITEMS(target, place->project->defs, "entities")
    {
        if (may_refer_to(definition, place->entity, target)) {
            buffer_printf(&names, "%s%s", names.size > 0 ? " " : "",
                          tree_text(target, "identifier"));
        }
    }
    return buffer_take(&names);
}

static void define_field(const struct ldtk_field_place *place, const struct value *definition,
                         struct schema *schema)
{
    const enum ldtk_type type = ldtk_field_type(definition);
    const bool is_list = tree_flag(definition, "isArray") && type != LDTK_POINT;
    struct field *field = schema_add(schema, tree_text(definition, "identifier"),
                                     is_list ? FIELD_LITERAL : types[type].type);
    field->help = text_copy(value_as_text(map_get(definition, "doc"),
                                          type == LDTK_TILE ? "x,y,width,height in pixels" : NULL));
    field->lists_links = is_list && type == LDTK_REFERENCE;
    if (type == LDTK_REFERENCE) {
        field->links_to_other_levels =
            value_as_bool(map_get(definition, "allowOutOfLevelRef"), true);
        field->link_kinds = allowed_targets(place, definition);
    }
    field->bounded = !is_list && type <= LDTK_FLOAT &&
                     (tree_get(definition, "min") || tree_get(definition, "max"));
    field->low = value_as_real(map_get(definition, "min"), INT32_MIN);
    field->high = value_as_real(map_get(definition, "max"), INT32_MAX);
    const struct value *choices =
        field->type == FIELD_CHOICE ? ldtk_field_enum(place->project->defs, definition) : NULL;
    FOR_ITEMS(choice, choices, "values")
    {
        field_add_choice(field, tree_text(choice, "id"), tree_copy(choice, "id"));
    }
    define_default(place, definition, field);
}

void ldtk_define_fields(const struct ldtk_field_place *place, struct schema *schema)
{
    for (size_t i = 0; i < place->definitions->count; i++) {
        define_field(place, &place->definitions->items[i], schema);
    }
}

void ldtk_read_fields(const struct ldtk_field_place *place, const struct value *owner,
                      struct value *fields)
{
    for (size_t i = 0; i < place->definitions->count; i++) {
        const struct value *definition = &place->definitions->items[i];
        const struct value value =
            ldtk_read_field(place, definition, ldtk_field_instance(owner, definition));
        if (value.type != VALUE_NULL) {
            map_set(fields, tree_text(definition, "identifier"), value);
        }
    }
}

#include "format/ogmo/entity_template.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/style.h"

static const char value_prefix[] = "values.";

/* An entity's origin is its anchor. It is a field only for an entity that has no size. */
const struct builtin_field entity_builtins[] = {
    {"originX", FIELD_REAL, NULL, 0, NULL},
    {"originY", FIELD_REAL, NULL, 0, NULL},
    {"rotation", FIELD_REAL, "rotatable", 0, "degrees clockwise"},
    {"flippedX", FIELD_BOOL, "canFlipX", 0, "mirrored left for right"},
    {"flippedY", FIELD_BOOL, "canFlipY", 0, "mirrored top for bottom"},
    {"color", FIELD_COLOUR, "canSetColor", 0, NULL},
    {"nodes", FIELD_POINTS, "hasNodes", 0, "points in pixels, as 8,16;40,16"},
    {0},
};

const struct builtin_field decal_builtins[] = {
    {"scaleX", FIELD_REAL, "scaleable", 1, NULL},
    {"scaleY", FIELD_REAL, "scaleable", 1, NULL},
    {"rotation", FIELD_REAL, "rotatable", 0, "degrees clockwise"},
    {"texture", FIELD_TEXT, NULL, 0, "an image in the layer's folder"},
    {"originX", FIELD_REAL, NULL, 0.5, "a fraction of the image's width"},
    {"originY", FIELD_REAL, NULL, 0.5, "a fraction of the image's height"},
    {0},
};

static bool template_allows(const struct entity_template *template,
                            const struct builtin_field *builtin)
{
    return builtin->enabled_by ? lenient_flag(template->json, builtin->enabled_by)
                               : template->builtins == decal_builtins;
}

static bool declares_value(const struct entity_template *template, const char *name)
{
    const struct value *values = lenient_list(template->json, "values");
    for (size_t i = 0; i < values->count; i++) {
        if (text_equal(lenient_text(&values->items[i], "name", NULL), name)) {
            return true;
        }
    }
    return false;
}

const struct builtin_field *template_builtin(const struct entity_template *template,
                                             const char *field)
{
    for (const struct builtin_field *builtin = template->builtins; builtin && builtin->key;
         builtin++) {
        if (strcmp(builtin->key, field) == 0) {
            /* A door's "color" keeps its plain name unless doors can be tinted too. */
            const bool is_value = builtin->enabled_by && !template_allows(template, builtin) &&
                                  declares_value(template, field);
            return is_value ? NULL : builtin;
        }
    }
    return NULL;
}

char *template_field_name(const struct entity_template *template, const char *value_name)
{
    const bool clashes = template->builtins && (text_starts_with(value_name, value_prefix) ||
                                                template_builtin(template, value_name));
    return clashes ? text_format("%s%s", value_prefix, value_name) : text_copy(value_name);
}

const char *template_value_name(const struct entity_template *template, const char *field)
{
    const bool prefixed = template->builtins && text_starts_with(field, value_prefix);
    return prefixed ? field + strlen(value_prefix) : field;
}

struct value coerce_to_field(const struct field *field, const struct value *value)
{
    const enum field_type type = field ? field->type : FIELD_LITERAL;
    bool truth;
    double number;
    if (type == FIELD_BOOL && lenient_bool(value, &truth)) {
        return value_bool(truth);
    }
    if ((type == FIELD_INT || type == FIELD_REAL) && value->type != VALUE_INT &&
        lenient_number(value, &number)) {
        return ogmo_number(number);
    }
    return value_tagged(value_copy(value), NULL);
}

static void set_default(struct field *field, struct value fallback)
{
    value_clear(&field->fallback);
    field->fallback = fallback;
}

static void define_builtin(const struct entity_template *template,
                           const struct builtin_field *builtin, struct schema *schema)
{
    struct field *field = schema_add(schema, builtin->key, builtin->type);
    field->help = text_copy(builtin->help);
    if (builtin->type == FIELD_REAL) {
        set_default(field, ogmo_number(builtin->fallback));
    } else if (builtin->type == FIELD_COLOUR) {
        set_default(field, value_text(lenient_text(template->json, "color", "#ffffffff")));
    }
}

/* A Filepath is text: its prefix says where it starts, and the game resolves it. */
static enum field_type type_defined_as(const char *definition)
{
    static const struct {
        const char *definition;
        enum field_type type;
    } types[] = {
        {"Boolean", FIELD_BOOL}, {"Integer", FIELD_INT},   {"Float", FIELD_REAL},
        {"String", FIELD_TEXT},  {"Text", FIELD_TEXT},     {"Color", FIELD_COLOUR},
        {"Enum", FIELD_CHOICE},  {"Filepath", FIELD_TEXT},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal(types[i].definition, definition)) {
            return types[i].type;
        }
    }
    return FIELD_LITERAL;
}

/* A project gives the default by its index, though a level holds a choice's text. */
static void define_choices(const struct value *template, struct field *field)
{
    const struct value *choices = lenient_list(template, "choices");
    const double chosen = lenient_real(template, "defaults", 0);
    for (size_t i = 0; i < choices->count; i++) {
        const char *name = value_as_text(&choices->items[i], "");
        field_add_choice(field, name, value_text(name));
        if (i == 0 || (double)i == chosen) {
            set_default(field, value_text(name));
        }
    }
    if (choices->count == 0) {
        field->type = FIELD_TEXT;
    }
}

static void define_value(const struct value *template, const char *name, struct schema *schema)
{
    const char *definition = lenient_text(template, "definition", "");
    const struct value *fallback = map_get(template, "defaults");
    struct field *field = schema_add(schema, name, type_defined_as(definition));
    if (field->type == FIELD_CHOICE) {
        define_choices(template, field);
    } else if (fallback) {
        set_default(field, coerce_to_field(field, fallback));
    }
    if ((field->type == FIELD_INT || field->type == FIELD_REAL) &&
        lenient_flag(template, "bounded")) {
        field->bounded = true;
        field->low = lenient_real(template, "min", -HUGE_VAL);
        field->high = lenient_real(template, "max", HUGE_VAL);
    }
    if (text_equal(definition, "Filepath")) {
        field->help = text_copy("proj:PATH from the project, or lvl:PATH from the level");
    }
}

bool template_define_fields(const struct entity_template *template, const struct value *templates,
                            struct schema *schema, struct error *error)
{
    if (templates->count > SPELLING_MOST_KEYS) {
        return error_set(error, "more than the limit of %d values", SPELLING_MOST_KEYS);
    }
    for (const struct builtin_field *builtin = template->builtins; builtin && builtin->key;
         builtin++) {
        if (template_allows(template, builtin)) {
            define_builtin(template, builtin, schema);
        }
    }
    for (size_t i = 0; i < templates->count; i++) {
        const char *name = lenient_text(&templates->items[i], "name", NULL);
        if (!name) {
            return error_set(error, "value %zu has no name", i + 1);
        }
        char *field_name = template_field_name(template, name);
        if (!schema_find_exact(schema, field_name)) {
            define_value(&templates->items[i], field_name, schema);
        }
        free(field_name);
    }
    return true;
}

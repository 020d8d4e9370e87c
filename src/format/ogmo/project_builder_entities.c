/* Builds the entities and values of a generated project. */
#include <inttypes.h>
#include <string.h>

#include "base/declared_type.h"
#include "base/memory.h"
#include "format/ogmo/entity_template.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/project_builder.h"
#include "format/ogmo/style.h"
#include "model/attachment.h"

struct value ogmo_vector(double x, double y)
{
    struct value vector = value_map();
    map_add(&vector, "x", ogmo_number(x));
    map_add(&vector, "y", ogmo_number(y));
    return vector;
}

struct value ogmo_colour(colour shade)
{
    char *text = text_format("#%06" PRIx32 "ff", shade & 0xFFFFFF);
    const struct value value = value_text(text);
    free(text);
    return value;
}

struct value builder_convert_value(const struct field *from, const struct value *value,
                                   enum field_type to)
{
    const bool textual = to == FIELD_TEXT || to == FIELD_CHOICE || to == FIELD_COLOUR;
    if (to == FIELD_BOOL && value->type == VALUE_INT) {
        return value_bool(value->integer != 0);
    }
    if (to == FIELD_POINTS || value->type == VALUE_PATH || attachment_is(value)) {
        return value_copy(value);
    }
    if (!textual) {
        return value_tagged(value_copy(value), NULL);
    }
    struct buffer text = {0};
    field_format(from, value, &text);
    struct value converted = value_sized_text(buffer_text(&text), text.size);
    /* The writer needs to know Tiled's colours, to reorder them, and links, to report them. */
    if ((from ? from->type : field_inferred(NULL, value).type) == FIELD_LINK) {
        value_declare(&converted, LINK_TYPE, NULL);
    } else if (to == FIELD_COLOUR) {
        converted.declared = value->declared;
    }
    buffer_clear(&text);
    return converted;
}

static void describe_choices(const struct field *field, struct value *template)
{
    const struct choice *chosen = field_choice(field, &field->fallback);
    struct value *names = map_add(template, "choices", value_list());
    for (size_t i = 0; i < field->choice_count; i++) {
        list_add(names, value_text(field->choices[i].name));
    }
    map_add(template, "defaults", value_int(chosen ? chosen - field->choices : 0));
}

static const char *definition_of(enum field_type type)
{
    static const char *const definitions[] = {
        [FIELD_BOOL] = "Boolean", [FIELD_INT] = "Integer",  [FIELD_REAL] = "Float",
        [FIELD_CHOICE] = "Enum",  [FIELD_COLOUR] = "Color", [FIELD_PATH] = "Filepath",
    };
    return (size_t)type < COUNT_OF(definitions) && definitions[type] ? definitions[type] : "Text";
}

/*
 * Returns Ogmo's template for a field. Text fields become Text rather than String, which Ogmo trims
 * and keeps to one line.
 */
static struct value describe_value(const struct field *field)
{
    struct value template = value_map();
    map_add(&template, "name", value_text(field->name));
    map_add(&template, "definition", value_text(definition_of(field->type)));
    map_add(&template, "display", value_int(0));
    switch (field->type) {
    case FIELD_CHOICE:
        describe_choices(field, &template);
        break;
    case FIELD_BOOL:
        map_add(&template, "defaults", builder_convert_value(field, &field->fallback, FIELD_BOOL));
        break;
    case FIELD_INT:
    case FIELD_REAL:
        map_add(&template, "defaults", ogmo_number(value_as_real(&field->fallback, 0)));
        map_add(&template, "bounded", value_bool(field->bounded));
        map_add(&template, "min", ogmo_number(field->bounded ? field->low : 0));
        map_add(&template, "max", ogmo_number(field->bounded ? field->high : 100));
        break;
    case FIELD_PATH:
        map_add(&template, "defaults", value_text("proj:"));
        map_add(&template, "extensions", value_list());
        break;
    default:
        map_add(&template, "defaults",
                field->fallback.type == VALUE_NULL
                    ? value_text("")
                    : builder_convert_value(field, &field->fallback, FIELD_TEXT));
        if (field->type == FIELD_COLOUR) {
            map_add(&template, "includeAlpha", value_bool(true));
        }
    }
    return template;
}

static bool is_numeric(enum field_type type)
{
    return type == FIELD_INT || type == FIELD_REAL;
}

/* Widens the inferred field of that name until it takes this value too. */
static void infer_field_type(struct schema *inferred, const struct member *member)
{
    const enum field_type type = field_inferred(member->key, &member->value).type;
    const struct field *known = schema_find_exact(inferred, member->key);
    if (!known) {
        schema_add(inferred, member->key, type);
    } else if (known->type != type) {
        struct field *field = &inferred->fields[known - inferred->fields];
        field->type = is_numeric(field->type) && is_numeric(type) ? FIELD_REAL : FIELD_LITERAL;
    }
}

/* The fields that the maps hold and `schema` lacks. It stops once there are too many to save. */
static struct schema infer_field_types(const struct schema *schema,
                                       const struct value *const *fields, size_t count)
{
    struct schema inferred = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < fields[i]->count && inferred.count <= SPELLING_MOST_KEYS; j++) {
            if (!schema_find_exact(schema, fields[i]->members[j].key)) {
                infer_field_type(&inferred, &fields[i]->members[j]);
            }
        }
    }
    return inferred;
}

/*
 * Adds a value template for each field. A field that has the name and type of a built-in one
 * enables that in `entity` instead. `entity` is NULL for a level's values.
 */
static void describe_fields(const struct schema *schema, struct value *entity, struct value *values)
{
    const struct entity_template template = {entity ? entity_builtins : NULL, NULL};
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct builtin_field *builtin = template_builtin(&template, field->name);
        const enum field_type type = field->type == FIELD_INT ? FIELD_REAL : field->type;
        if (builtin && builtin->enabled_by && builtin->type == type && type != FIELD_COLOUR) {
            map_set(entity, builtin->enabled_by, value_bool(true));
        } else if (field->type != FIELD_ATTACHMENT) {
            list_add(values, describe_value(field));
        }
    }
}

static struct value describe_values(const struct schema *schema, const struct value *const *fields,
                                    size_t count, struct value *entity)
{
    struct schema inferred = infer_field_types(schema, fields, count);
    struct value values = value_list();
    describe_fields(schema, entity, &values);
    describe_fields(&inferred, entity, &values);
    schema_clear(&inferred);
    return values;
}

struct value builder_value_templates(const struct schema *schema, const struct value *const *fields,
                                     size_t count)
{
    return describe_values(schema, fields, count, NULL);
}

/* Returns an entity's shape for Ogmo: two triangles that fill its box. */
static struct value describe_shape(void)
{
    static const struct point corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, -1}, {-1, 1}, {1, 1}};
    struct value shape = value_map();
    map_add(&shape, "label", value_text("Rectangle"));
    struct value *points = map_add(&shape, "points", value_list());
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        list_add(points, ogmo_vector(corners[i].x, corners[i].y));
    }
    return shape;
}

/* How the level's objects use one kind. */
struct kind_usage {
    const struct value **fields; /* one map for each object of the kind */
    size_t count;
    bool resized;
};

/* Ogmo draws no bare points, so a kind without a size takes up a cell. */
static struct value describe_entity(const struct game *game, const struct kind *kind,
                                    const struct kind_usage *usage)
{
    const bool sized = kind->size.x > 0 && kind->size.y > 0;
    const bool resizable = kind->is_zone || usage->resized;
    const struct point size =
        sized ? kind->size : (struct point){game->cell_width, game->cell_height};
    const struct point anchored = {kind->anchor.x * size.x, kind->anchor.y * size.y};
    const struct point origin = sized || resizable ? anchored : kind->inset;
    struct value entity = value_map();
    map_add(&entity, "exportID", value_text(""));
    map_add(&entity, "name", value_text(kind->name));
    map_add(&entity, "limit", value_int(kind->limit == 1 && usage->count <= 1 ? 1 : -1));
    map_add(&entity, "size", ogmo_vector(size.x, size.y));
    map_add(&entity, "origin", ogmo_vector(origin.x, origin.y));
    map_add(&entity, "originAnchored", value_bool(true));
    map_add(&entity, "shape", describe_shape());
    map_add(&entity, "color", ogmo_colour(kind->look.foreground));
    map_add(&entity, "tileX", value_bool(false));
    map_add(&entity, "tileY", value_bool(false));
    map_add(&entity, "tileSize", ogmo_vector(size.x, size.y));
    map_add(&entity, "resizeableX", value_bool(resizable));
    map_add(&entity, "resizeableY", value_bool(resizable));
    map_add(&entity, "rotatable", value_bool(false));
    map_add(&entity, "rotationDegrees", value_int(360));
    map_add(&entity, "canFlipX", value_bool(false));
    map_add(&entity, "canFlipY", value_bool(false));
    map_add(&entity, "canSetColor", value_bool(false));
    map_add(&entity, "hasNodes", value_bool(false));
    map_add(&entity, "nodeLimit", value_int(0));
    map_add(&entity, "nodeDisplay", value_int(0));
    map_add(&entity, "nodeGhost", value_bool(true));
    map_add(&entity, "tags", value_list());
    const struct value values =
        describe_values(&kind->schema, usage->fields, usage->count, &entity);
    map_add(&entity, "values", values);
    return entity;
}

size_t builder_kind_position(const struct project_builder *builder, const struct kind *kind)
{
    return table_get(&builder->kinds, (uintptr_t)kind) - 1;
}

void builder_add_entities(struct project_builder *builder)
{
    const struct level *level = builder->level;
    const struct game *game = level->game;
    struct kind_usage *usages = memory_new(game->kind_count, sizeof *usages);
    struct keys keys = {0};
    struct table usage_of = {0}; /* maps a kind's address to its index in `usages`, plus one */
    for (size_t i = 0; i < game->kind_count; i++) {
        table_set(&usage_of, (uintptr_t)game->kinds[i], (uint32_t)i + 1);
    }
    level_objects(level, NULL, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        struct kind_usage *usage = &usages[table_get(&usage_of, (uintptr_t)object->kind) - 1];
        *ARRAY_PUSH(usage->fields, usage->count) = &object->fields;
        usage->resized |= object_is_boxed(object);
    }
    struct value entities = value_list();
    for (size_t i = 0; i < game->kind_count; i++) {
        if (game->kinds[i]->defined || usages[i].count > 0) {
            list_add(&entities, describe_entity(game, game->kinds[i], &usages[i]));
            table_set(&builder->kinds, (uintptr_t)game->kinds[i], (uint32_t)entities.count);
        }
        free(usages[i].fields);
    }
    map_set(&builder->project, "entities", entities);
    keys_clear(&keys);
    table_clear(&usage_of);
    free(usages);
}

/* The classes and enums of a project, as kinds and as the defaults that their objects inherit. */
#include "base/declared_type.h"
#include "base/memory.h"
#include "format/tmx/project.h"
#include "format/tmx/reader.h"
#include "model/field_choices.h"

static const char *text_at(const struct value *definition, const char *key)
{
    return value_as_text(map_get(definition, key), "");
}

/* A default of a class type lists only the members that it overrides, and without their types. */
static void declare(const struct value *types, const struct value *member, struct value *value)
{
    const char *type = text_at(member, "type");
    const char *custom = project_custom_type(member);
    if (value->type == VALUE_INT && text_equal(type, "float")) {
        const double number = value_as_real(value, 0);
        value_clear(value);
        *value = value_real(number);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        declare(types, project_member(types, custom, value->members[i].key),
                &value->members[i].value);
    }
    value_declare(value, *type ? type : value_declared_type(value).name, custom);
}

static struct value default_of(const struct value *types, const struct value *member)
{
    const struct value *given = map_get(member, "value");
    const bool is_class = text_equal(text_at(member, "type"), "class");
    struct value value = is_class ? value_map() : value_text("");
    if (given && given->type != VALUE_NULL) {
        value_clear(&value);
        value = value_copy(given);
    }
    declare(types, member, &value);
    return value;
}

/* Before Tiled 1.9 a class did not say what it is for. */
static bool is_for_objects(const struct value *definition)
{
    const struct value *uses = map_get(definition, "useAs");
    for (size_t i = 0; value_is(uses, VALUE_LIST) && i < uses->count; i++) {
        if (text_equal(value_as_text(&uses->items[i], ""), "object")) {
            return true;
        }
    }
    return !uses;
}

static void read_class(struct tmx_reader *from, const struct member *type)
{
    struct level *level = from->level;
    const struct value *members = map_get(&type->value, "members");
    struct prototype *prototype =
        prototypes_add(&level->prototypes, prototype_key_of_class(type->key));
    prototype->kind = text_copy(type->key);
    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->members[i];
        map_add(&prototype->fields, member->key, default_of(&from->types, &member->value));
    }
    struct error ignored; /* past the limit on kinds, the class is only not offered */
    if (level->game->open && is_for_objects(&type->value)) {
        game_adopt_kind(level->game, type->key, false, &ignored);
    }
}

/* The stored form of the enum's value at `index`. */
static struct value enum_value(const struct member *type, const char *name, size_t index)
{
    const bool by_number = text_equal(text_at(&type->value, "storageType"), "int");
    struct value value = by_number ? value_int((int64_t)index) : value_text(name);
    value_declare(&value, by_number ? "int" : "string", type->key);
    return value;
}

static void read_enum(const struct member *type, struct schema *enums)
{
    const struct value *names = map_get(&type->value, "values");
    const bool are_flags = value_as_bool(map_get(&type->value, "valuesAsFlags"), false);
    if (!value_is(names, VALUE_LIST) || names->count == 0 ||
        (are_flags && names->count > MOST_FLAGS)) {
        return;
    }
    struct field *field = schema_add(enums, type->key, are_flags ? FIELD_FLAGS : FIELD_CHOICE);
    value_clear(&field->fallback);
    field->fallback = enum_value(type, are_flags ? "" : value_as_text(&names->items[0], ""), 0);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = value_as_text(&names->items[i], "");
        field_add_choice(field, name, are_flags ? (struct value){0} : enum_value(type, name, i));
    }
}

void tmx_read_classes(struct tmx_reader *from)
{
    for (size_t i = 0; i < from->types.count; i++) {
        const struct member *type = &from->types.members[i];
        if (text_equal(text_at(&type->value, "type"), "class")) {
            read_class(from, type);
        } else {
            read_enum(type, &from->level->prototypes.enums);
        }
    }
}

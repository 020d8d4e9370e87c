#include "model/effective_fields.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/digest.h"

static const struct value *prototype_fields(const struct level *level, uint64_t key)
{
    const struct prototype *prototype = prototypes_find(&level->prototypes, key);
    return prototype ? &prototype->fields : NULL;
}

/* The value of that key in whichever format's residue has it, or NULL. */
static const struct value *residue_value(const struct value *residue, const char *key)
{
    const struct value *value = NULL;
    for (size_t i = 0; !value && i < residue->count; i++) {
        value = map_get(&residue->members[i].value, key);
    }
    return value;
}

const char *object_template_path(const struct object *object)
{
    const struct value *path = residue_value(&object->residue, TEMPLATE_KEY);
    return value_is(path, VALUE_PATH) ? path->bytes : NULL;
}

struct field_sources object_field_sources(const struct level *level, const struct object *object)
{
    struct field_sources sources = {
        &object->kind->schema, {[ORIGIN_OWN] = &object->fields}, &level->prototypes};
    if (level->prototypes.count == 0) {
        return sources;
    }
    const char *path = object_template_path(object);
    if (path) {
        sources.maps[ORIGIN_TEMPLATE] = prototype_fields(level, prototype_key_of_template(path));
    }
    sources.maps[ORIGIN_CLASS] =
        prototype_fields(level, prototype_key_of_class(object->kind->name));
    struct tile tile;
    if (object_tile(object, &tile)) {
        sources.maps[ORIGIN_TILE] = prototype_fields(level, prototype_key_of_tile(tile));
    }
    return sources;
}

struct field_sources level_field_sources(const struct level *level)
{
    struct field_sources sources = {
        &level->game->schema, {[ORIGIN_OWN] = &level->fields}, &level->prototypes};
    const char *name = value_as_text(residue_value(&level->residue, CLASS_KEY), NULL);
    if (name) {
        sources.maps[ORIGIN_CLASS] = prototype_fields(level, prototype_key_of_class(name));
    }
    return sources;
}

static struct effective_field resolve(const struct field_sources *sources,
                                      const struct field *field)
{
    for (enum field_origin origin = ORIGIN_OWN; origin < ORIGIN_DEFAULT; origin++) {
        const struct value *value = map_get(sources->maps[origin], field->name);
        if (value) {
            return (struct effective_field){field->name, value, field, origin};
        }
    }
    return (struct effective_field){field->name, &field->fallback, field, ORIGIN_DEFAULT};
}

struct effective_field *effective_fields(const struct field_sources *sources, size_t *count)
{
    size_t most = sources->schema->count;
    for (enum field_origin origin = ORIGIN_OWN; origin < ORIGIN_DEFAULT; origin++) {
        most += sources->maps[origin] ? sources->maps[origin]->count : 0;
    }
    struct effective_field *fields = memory_new(most, sizeof *fields);
    struct table places = {0}; /* a name's digest to its place in `fields`, from 1 */
    *count = 0;
    for (size_t i = 0; i < sources->schema->count; i++) {
        const struct field *field = &sources->schema->fields[i];
        fields[(*count)++] = resolve(sources, field);
        table_set(&places, digest_text(0, field->name), (uint32_t)*count);
    }
    /* From the farthest origin to the nearest, whose value replaces the others. */
    for (int origin = ORIGIN_DEFAULT - 1; origin >= ORIGIN_OWN; origin--) {
        const struct value *map = sources->maps[origin];
        for (size_t i = 0; map && i < map->count; i++) {
            const struct member *member = &map->members[i];
            const uint64_t key = digest_text(0, member->key);
            if (!table_get(&places, key)) {
                *count += 1;
                table_set(&places, key, (uint32_t)*count);
            }
            const size_t place = table_get(&places, key) - 1;
            if (place >= sources->schema->count) {
                fields[place] = (struct effective_field){member->key, &member->value, NULL,
                                                         (enum field_origin)origin};
            }
        }
    }
    table_clear(&places);
    return fields;
}

/* A value of a class type holds only the members that it overrides. This finds any other. */
static const struct value *default_member(const struct field_sources *sources, const char *path)
{
    if (!sources->prototypes || sources->prototypes->count == 0 || !strchr(path, '.')) {
        return NULL;
    }
    const struct value *value = NULL;
    char *keys = text_copy(path);
    char *rest = NULL;
    const char *key = strtok_r(keys, ".", &rest);
    for (enum field_origin origin = ORIGIN_OWN; key && !value && origin < ORIGIN_DEFAULT;
         origin++) {
        value = map_get(sources->maps[origin], key);
    }
    while (value && (key = strtok_r(NULL, ".", &rest))) {
        const struct value *own = map_get(value, key);
        value = own ? own : map_get(prototypes_class_defaults(sources->prototypes, value), key);
    }
    free(keys);
    return value;
}

const struct value *effective_value(const struct field_sources *sources, const char *path,
                                    const struct field **definition)
{
    for (enum field_origin origin = ORIGIN_OWN; origin < ORIGIN_DEFAULT; origin++) {
        const struct value *map = sources->maps[origin];
        const struct value *value = map ? value_get_nested(map, path) : NULL;
        if (value) {
            *definition = schema_find_exact(sources->schema, path);
            return value;
        }
    }
    *definition = schema_find(sources->schema, path);
    return *definition ? resolve(sources, *definition).value : default_member(sources, path);
}

static bool is_path_into(const char *path, const struct member *field)
{
    if (!text_starts_with(path, field->key)) {
        return false;
    }
    const char next = path[strlen(field->key)];
    const bool is_container = field->value.type == VALUE_MAP || field->value.type == VALUE_LIST;
    return next == '\0' || (next == '.' && is_container);
}

const struct member *inherited_field(const struct field_sources *sources, const char *path)
{
    for (enum field_origin origin = ORIGIN_TEMPLATE; origin < ORIGIN_DEFAULT; origin++) {
        const struct value *map = sources->maps[origin];
        for (size_t i = 0; map && i < map->count; i++) {
            const struct member *field = &map->members[i];
            if (is_path_into(path, field) && !map_get(sources->maps[ORIGIN_OWN], field->key)) {
                return field;
            }
        }
    }
    return NULL;
}

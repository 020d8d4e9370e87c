#include "cli/plain_value.h"

#include "base/memory.h"
#include "base/path.h"
#include "model/attachment.h"

enum { MOST_DEFAULT_MEMBERS = 256 };

static void make_paths_relative(struct value *value, const char *folder)
{
    if (value->type == VALUE_PATH) {
        char *relative = path_relative(value->bytes, folder);
        value_clear(value);
        *value = value_text(relative);
        free(relative);
    }
    for (size_t i = 0; value->type == VALUE_LIST && i < value->count; i++) {
        make_paths_relative(&value->items[i], folder);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        make_paths_relative(&value->members[i].value, folder);
    }
}

struct value plain_value(const struct field *field, const struct value *value, const char *folder)
{
    const struct choice *choice = field ? field_choice(field, value) : NULL;
    if (choice || attachment_is(value)) {
        return value_text(choice ? choice->name : attachment_name(value));
    }
    if (field && field->type == FIELD_BOOL && value->type == VALUE_INT) {
        return value_bool(value->integer != 0);
    }
    struct value copy = value_copy(value);
    if (folder) {
        make_paths_relative(&copy, folder);
    }
    return copy;
}

/*
 * Gives each value of a class the members that it leaves to their defaults. `room` counts down the
 * members that may be added, since a damaged project may have a class that holds itself.
 */
static void add_default_members(const struct prototypes *prototypes, struct value *value,
                                size_t *room)
{
    const struct value *defaults = prototypes_class_defaults(prototypes, value);
    for (size_t i = 0; *room > 0 && defaults && i < defaults->count; i++) {
        const struct member *member = &defaults->members[i];
        if (!map_get(value, member->key)) {
            map_add(value, member->key, value_copy(&member->value));
            (*room)--;
        }
    }
    for (size_t i = 0; value->type == VALUE_LIST && i < value->count; i++) {
        add_default_members(prototypes, &value->items[i], room);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        add_default_members(prototypes, &value->members[i].value, room);
    }
}

struct value plain_fields(const struct field_sources *sources, const char *folder)
{
    size_t count;
    struct effective_field *fields = effective_fields(sources, &count);
    struct value map = value_map();
    for (size_t i = 0; i < count; i++) {
        struct value *value = map_add(&map, fields[i].name,
                                      plain_value(fields[i].definition, fields[i].value, folder));
        size_t room = MOST_DEFAULT_MEMBERS;
        if (sources->prototypes) {
            add_default_members(sources->prototypes, value, &room);
        }
    }
    free(fields);
    return map;
}

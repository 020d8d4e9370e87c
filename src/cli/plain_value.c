#include "cli/plain_value.h"

#include "base/memory.h"
#include "base/path.h"
#include "model/attachment.h"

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

struct value plain_fields(const struct field_sources *sources, const char *folder)
{
    size_t count;
    struct effective_field *fields = effective_fields(sources, &count);
    struct value map = value_map();
    for (size_t i = 0; i < count; i++) {
        map_add(&map, fields[i].name, plain_value(fields[i].definition, fields[i].value, folder));
    }
    free(fields);
    return map;
}

#include "command/assign.h"

#include <string.h>

#include "base/declared_type.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "model/effective_fields.h"
#include "model/link.h"

/* One FIELD=VALUE, and the object or level that it is for. */
struct assignment {
    const struct call *call;
    const char *owner; /* for errors */
    struct field_sources sources;
    struct value *fields; /* the owner's own */
    char *name;
    const char *text;
    bool quoted;
};

char *assign_name(const struct call *call, size_t index)
{
    const char *word = call->words[index];
    const char *equals = strchr(word, '=');
    if (!equals || equals == word) {
        error_set(call->error, "expected FIELD=VALUE, not '%s'; a value with spaces needs quotes",
                  word);
        return NULL;
    }
    return memory_copy(word, (size_t)(equals - word));
}

bool assign_knows(const struct level *level, const struct object *object, const char *name)
{
    const struct field_sources sources = object_field_sources(level, object);
    return schema_find(sources.schema, name) || value_get_nested(&object->fields, name) ||
           inherited_field(&sources, name);
}

/* The caller clears `out`, even after a failure. */
static bool parse_value(const struct call *call, const struct field *field, const char *text,
                        struct value *out)
{
    const bool is_file = field->type == FIELD_ATTACHMENT || field->type == FIELD_PATH;
    char *expanded = is_file ? path_expand_home(text) : text_copy(text);
    struct buffer coordinates = {0};
    struct tile tile;
    if (field->type == FIELD_TILE &&
        game_parse_tile(call->document->level->game, text, &tile, call->error)) {
        tile_write(tile, &coordinates);
    }
    const bool ok = field_parse(field, coordinates.size ? coordinates.bytes : expanded, NULL, out,
                                call->error) &&
                    field_check(field, out, call->error);
    buffer_clear(&coordinates);
    free(expanded);
    return ok;
}

/* Reads a value to replace `old`, whose file declares its type. */
static bool parse_declared(const struct assignment *assignment, const struct value *old,
                           struct value *out)
{
    const struct call *call = assignment->call;
    const struct field field = field_inferred(assignment->name, old);
    const char *type = value_declared_type(old).name;
    bool ok = true;
    if (field.type == FIELD_COLOUR && *assignment->text == '\0') {
        *out = value_text(""); /* a colour that is not set */
    } else if (field.type == FIELD_LITERAL) {
        ok = (parse_value(call, &field, assignment->text, out) && out->type == old->type) ||
             error_set(call->error, "expected one such as %s, not '%s'",
                       old->type == VALUE_LIST ? "[1,2]" : "{}, or a member by its path",
                       assignment->text);
    } else {
        ok = parse_value(call, &field, assignment->text, out);
    }
    out->declared = old->declared;
    value_declare_like(out, old);
    return ok || error_within(call->error, "its type is %s", type);
}

/* The value keeps its type, except that an undeclared whole number may become a fraction. */
static bool parse_replacement(const struct assignment *assignment, const struct value *old,
                              struct value *out)
{
    if (old->declared > 0) {
        return parse_declared(assignment, old, out);
    }
    const char *text = assignment->text;
    if (old->type == VALUE_NULL) {
        *out = assignment->quoted ? value_text(text) : field_guess_value(text);
        return true;
    }
    struct field field = field_inferred(assignment->name, old);
    struct value guess = field_guess_value(text);
    if (field.type == FIELD_INT && guess.type == VALUE_REAL) {
        field.type = FIELD_REAL;
    }
    value_clear(&guess);
    return parse_value(assignment->call, &field, assignment->text, out);
}

static bool replace(const struct assignment *assignment, struct value *old)
{
    struct value value = {0};
    if (!parse_replacement(assignment, old, &value)) {
        value_clear(&value);
        return error_within(assignment->call->error, "%s", assignment->name);
    }
    value_clear(old);
    *old = value;
    return true;
}

static bool set_defined(const struct assignment *assignment, const struct field *field)
{
    struct value value;
    if (!parse_value(assignment->call, field, assignment->text, &value)) {
        value_clear(&value);
        return error_within(assignment->call->error, "%s", field->name);
    }
    if (value.type == VALUE_NULL && field->type == FIELD_ATTACHMENT) {
        map_remove(assignment->fields, field->name);
    } else {
        map_set(assignment->fields, field->name, value);
    }
    return true;
}

static bool fail_unknown(const struct assignment *assignment)
{
    struct suggestion nearest = schema_suggest(assignment->sources.schema, assignment->name);
    for (size_t i = 0; i < assignment->fields->count; i++) {
        suggestion_offer(&nearest, assignment->fields->members[i].key);
    }
    return error_set(assignment->call->error, "the %s has no field '%s'%s", assignment->owner,
                     assignment->name, nearest.hint);
}

/*
 * Adds a null field, within the map that its path leads to if there is one. Returns NULL, with an
 * error, unless the game takes any field.
 */
static struct value *add_new(const struct assignment *assignment)
{
    const struct call *call = assignment->call;
    if (!call->document->level->game->open) {
        fail_unknown(assignment);
        return NULL;
    }
    char *dot = strrchr(assignment->name, '.');
    struct value *parent = NULL;
    if (dot) {
        *dot = '\0';
        parent = value_find_nested(assignment->fields, assignment->name);
        *dot = '.';
    }
    const bool nested = parent && parent->type == VALUE_MAP;
    struct value *map = nested ? parent : assignment->fields;
    const char *key = nested ? dot + 1 : assignment->name;
    struct suggestion nearest = suggestion_for(key);
    for (size_t i = 0; i < map->count; i++) {
        suggestion_offer(&nearest, map->members[i].key);
    }
    if (*nearest.hint && strlen(key) > 2) {
        report_add(&call->reply->report, NOTE_WARNING, "added the new field '%s'%s",
                   assignment->name, nearest.hint);
    }
    return map_set(map, key, (struct value){0});
}

/* The schema's field of that name, unless the owner has one in exactly that letter case. */
static const struct field *find_defined(const struct assignment *assignment)
{
    const struct field *field = schema_find(assignment->sources.schema, assignment->name);
    const bool shadowed = field && !text_equal(field->name, assignment->name) &&
                          value_get_nested(assignment->fields, assignment->name);
    return shadowed ? NULL : field;
}

/* The value to replace. An inherited one becomes the owner's own first, and so keeps its type. */
static struct value *find_or_add(const struct assignment *assignment)
{
    const struct member *inherited = inherited_field(&assignment->sources, assignment->name);
    if (inherited) {
        map_add(assignment->fields, inherited->key, value_copy(&inherited->value));
    }
    struct value *old = value_find_nested(assignment->fields, assignment->name);
    return old ? old : add_new(assignment);
}

static bool assign_argument(struct assignment assignment, size_t index)
{
    const struct call *call = assignment.call;
    assignment.name = assign_name(call, index);
    if (!assignment.name) {
        return false;
    }
    assignment.text = call->words[index] + strlen(assignment.name) + 1;
    assignment.quoted = call->quoted[index];
    const struct field *field = find_defined(&assignment);
    struct value *old = field ? NULL : find_or_add(&assignment);
    const bool ok = field ? set_defined(&assignment, field) : old && replace(&assignment, old);
    free(assignment.name);
    return ok;
}

static struct assignment assignment_to(const struct call *call, struct object *object)
{
    return (struct assignment){call, object->kind->name,
                               object_field_sources(call->document->level, object),
                               &object->fields};
}

bool assign_field(const struct call *call, size_t index, struct object *object)
{
    return assign_argument(assignment_to(call, object), index);
}

static bool set_link(const struct assignment *assignment, int64_t target)
{
    const struct field *field = find_defined(assignment);
    if (field && field->type != FIELD_LINK) {
        return error_set(assignment->call->error, "%s: the game does not define it as a link",
                         field->name);
    }
    if (field) {
        map_set(assignment->fields, field->name, value_int(target));
        return true;
    }
    struct value *value = find_or_add(assignment);
    if (!value) {
        return false;
    }
    if (value->type != VALUE_NULL && field_inferred(NULL, value).type != FIELD_LINK) {
        return error_set(assignment->call->error, "%s: its type is %s, which cannot hold a link",
                         assignment->name, value_declared_type(value).name);
    }
    value_clear(value);
    *value = value_int(target);
    value_declare(value, LINK_TYPE, NULL);
    return true;
}

bool assign_link(const struct call *call, const char *name, int64_t target, struct object *object)
{
    struct assignment assignment = assignment_to(call, object);
    assignment.name = text_copy(name);
    const bool ok = set_link(&assignment, target);
    free(assignment.name);
    return ok;
}

bool assign_level_field(const struct call *call, size_t index)
{
    struct history *history = call->document->history;
    const struct level *level = call->document->level;
    struct value fields = value_copy(&level->fields);
    const struct assignment assignment = {call, "level", level_field_sources(level), &fields};
    const bool ok = assign_argument(assignment, index);

    /* The history ignores fields that have not changed. */
    for (size_t i = level->fields.count; ok && i > 0; i--) {
        if (!map_get(&fields, level->fields.members[i - 1].key)) {
            history_remove_field(history, level->fields.members[i - 1].key);
        }
    }
    for (size_t i = 0; ok && i < fields.count; i++) {
        history_set_field(history, fields.members[i].key, value_take(&fields.members[i].value));
    }
    value_clear(&fields);
    return ok;
}

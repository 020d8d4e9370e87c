#include "command/assign.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"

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

bool assign_knows(const struct schema *schema, const struct value *fields, const char *name)
{
    return schema_find(schema, name) || value_get_nested(fields, name);
}

/* A field that nothing defines takes the type that its text suggests. */
static struct value guess_value(const char *text)
{
    const char *int_end = text;
    const char *real_end = text;
    int64_t integer;
    double real;
    if (text_lists("yes true no false", text)) {
        return value_bool(text_lists("yes true", text));
    }
    if (number_scan_int(&int_end, &integer) && *int_end == '\0') {
        return value_int(integer);
    }
    return number_scan_real(&real_end, &real) && *real_end == '\0' ? value_real(real)
                                                                   : value_text(text);
}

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

/* The value keeps its type, except that a whole number may become a fraction. */
static bool replace_inferred(const struct call *call, char *name, const char *text,
                             struct value *old)
{
    struct field field = field_inferred(name, old);
    struct value value = guess_value(text);
    if (field.type == FIELD_INT && value.type == VALUE_REAL) {
        field.type = FIELD_REAL;
    }
    if (old->type != VALUE_NULL) {
        value_clear(&value);
        if (!parse_value(call, &field, text, &value)) {
            value_clear(&value);
            return false;
        }
    }
    value_clear(old);
    *old = value;
    return true;
}

static bool fail_unknown(const struct call *call, const char *owner, const char *name,
                         const struct schema *schema, const struct value *fields)
{
    struct suggestion nearest = schema_suggest(schema, name);
    for (size_t i = 0; i < fields->count; i++) {
        suggestion_offer(&nearest, fields->members[i].key);
    }
    return error_set(call->error, "the %s has no field '%s'%s", owner, name, nearest.hint);
}

/* Adds a field to an open game: within the map that its path leads to, if there is one. */
static void add_new(const struct call *call, struct value *fields, char *name, const char *text)
{
    char *dot = strrchr(name, '.');
    struct value *parent = NULL;
    if (dot) {
        *dot = '\0';
        parent = value_find_nested(fields, name);
        *dot = '.';
    }
    const bool nested = parent && parent->type == VALUE_MAP;
    struct value *map = nested ? parent : fields;
    const char *key = nested ? dot + 1 : name;
    struct suggestion nearest = suggestion_for(key);
    for (size_t i = 0; i < map->count; i++) {
        suggestion_offer(&nearest, map->members[i].key);
    }
    if (*nearest.hint && strlen(key) > 2) {
        report_add(&call->reply->report, NOTE_WARNING, "added the new field '%s'%s", name,
                   nearest.hint);
    }
    map_set(map, key, guess_value(text));
}

static bool assign_named(const struct call *call, char *name, const char *text, const char *owner,
                         const struct schema *schema, struct value *fields)
{
    const struct field *field = schema_find(schema, name);
    struct value *old = value_find_nested(fields, name);
    if (field && (!old || text_equal(field->name, name))) {
        struct value value;
        if (!parse_value(call, field, text, &value)) {
            value_clear(&value);
            return error_within(call->error, "%s", field->name);
        }
        if (value.type == VALUE_NULL && field->type == FIELD_ATTACHMENT) {
            map_remove(fields, field->name);
        } else {
            map_set(fields, field->name, value);
        }
        return true;
    }
    if (old) {
        return replace_inferred(call, name, text, old) || error_within(call->error, "%s", name);
    }
    if (!call->document->level->game->open) {
        return fail_unknown(call, owner, name, schema, fields);
    }
    add_new(call, fields, name, text);
    return true;
}

bool assign_field(const struct call *call, size_t index, const char *owner,
                  const struct schema *schema, struct value *fields)
{
    char *name = assign_name(call, index);
    const bool ok = name && assign_named(call, name, call->words[index] + strlen(name) + 1, owner,
                                         schema, fields);
    free(name);
    return ok;
}

bool assign_level_field(const struct call *call, size_t index)
{
    struct history *history = call->document->history;
    const struct level *level = call->document->level;
    struct value fields = value_copy(&level->fields);
    const bool ok = assign_field(call, index, "level", &level->game->schema, &fields);

    /* The history ignores the fields that did not change. */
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

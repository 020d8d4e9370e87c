#include "command/assign.h"

#include <math.h>
#include <string.h>

#include "base/declared_type.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "model/effective_fields.h"
#include "model/link.h"

/* One FIELD=VALUE, and the object or level that it is for. */
struct assignment {
    const struct call *call;
    const char *owner; /* names the object or level in error messages */
    struct field_sources sources;
    struct value *fields; /* the owner's own */
    char *name;
    const char *text;
    bool quoted;
};

/* The characters before the "=" of += -= and *=. */
#define OPERATORS "+-*"

/* Doubles hold every whole number below this exactly. */
#define LARGEST_EXACT 0x1p53

char *assign_name(const struct call *call, size_t index)
{
    const char *word = call->words[index];
    const char *equals = strchr(word, '=');
    if (!equals || equals == word) {
        error_set(call->error, "expected FIELD=VALUE, not '%s'; a value with spaces needs quotes",
                  word);
        return NULL;
    }
    const bool has_operator = equals - word > 1 && strchr(OPERATORS, equals[-1]);
    return memory_copy(word, (size_t)(equals - word) - has_operator);
}

bool assign_knows(const struct level *level, const struct object *object, const char *name)
{
    const struct field_sources sources = object_field_sources(level, object);
    const struct field *definition;
    return effective_value(&sources, name, &definition) || inherited_field(&sources, name);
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
    const struct field field =
        prototypes_infer_field(&call->document->level->prototypes, assignment->name, old);
    const struct declared_type type = value_declared_type(old);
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
    return ok || error_within(call->error, "its type is %s", type.custom ? type.custom : type.name);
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

static bool replace_value(const struct assignment *assignment, struct value *old)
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

/* Only the first keys are offered, so that a script which adds thousands of fields stays quick. */
static void offer_keys(struct suggestion *nearest, const struct value *map)
{
    enum { MOST_OFFERED = 64 };
    for (size_t i = 0; i < MIN(map->count, MOST_OFFERED); i++) {
        suggestion_offer(nearest, map->members[i].key);
    }
}

static bool fail_unknown(const struct assignment *assignment)
{
    if (text_equal_nocase(assignment->name, "kind")) {
        return error_set(assignment->call->error,
                         "the %s has no field '%s'; 'change-kind' changes an object's kind",
                         assignment->owner, assignment->name);
    }
    struct suggestion nearest = schema_suggest(assignment->sources.schema, assignment->name);
    offer_keys(&nearest, assignment->sources.maps[ORIGIN_OWN]);
    return error_set(assignment->call->error, "the %s has no field '%s'%s", assignment->owner,
                     assignment->name, nearest.hint);
}

/* The value that the dotted name leads to before its last part, which is put in `key`; or NULL. */
static struct value *find_parent(const struct assignment *assignment, const char **key)
{
    const char *dot = strrchr(assignment->name, '.');
    if (!dot) {
        return NULL;
    }
    char *path = memory_copy(assignment->name, (size_t)(dot - assignment->name));
    struct value *parent = value_find_nested(assignment->fields, path);
    free(path);
    *key = dot + 1;
    return parent;
}

/* Adds a null item. Returns NULL, with an error, unless `key` is the list's next index. */
static struct value *add_item(const struct assignment *assignment, struct value *list,
                              const char *key)
{
    struct error *error = assignment->call->error;
    int64_t index;
    if (!number_parse_int(key, (int64_t)list->count, (int64_t)list->count, &index, error)) {
        error_set(error, "%s: the list has no such item, and its next is number %zu",
                  assignment->name, list->count);
        return NULL;
    }
    return list_add(list, (struct value){0});
}

/*
 * Adds a null field, within the map or list that its path leads to if there is one. Returns NULL,
 * with an error, unless the game takes any field.
 */
static struct value *add_undefined_field(const struct assignment *assignment)
{
    const struct call *call = assignment->call;
    if (!call->document->level->game->open) {
        fail_unknown(assignment);
        return NULL;
    }
    const char *last_part = "";
    struct value *parent = find_parent(assignment, &last_part);
    if (value_is(parent, VALUE_LIST)) {
        return add_item(assignment, parent, last_part);
    }
    const bool nested = value_is(parent, VALUE_MAP);
    struct value *map = nested ? parent : assignment->fields;
    const char *key = nested ? last_part : assignment->name;
    struct suggestion nearest = suggestion_for(key);
    offer_keys(&nearest, nested ? parent : assignment->sources.maps[ORIGIN_OWN]);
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

/* Gives each class along the dotted name its default for the next member, if it lacks that. */
static void adopt_default_members(const struct assignment *assignment)
{
    char *keys = text_copy(assignment->name);
    char *rest = NULL;
    const char *key = strtok_r(keys, ".", &rest);
    struct value *owner = key ? map_find(assignment->fields, key) : NULL;
    for (int depth = 0; owner && depth < LIMIT_NESTING && (key = strtok_r(NULL, ".", &rest));
         depth++) {
        const struct value *fallback =
            map_get(prototypes_class_defaults(assignment->sources.prototypes, owner), key);
        struct value *member = map_find(owner, key);
        owner = !member && fallback ? map_add(owner, key, value_copy(fallback)) : member;
    }
    free(keys);
}

/* The value to replace. An inherited one becomes the owner's own first, and so keeps its type. */
static struct value *find_or_add(const struct assignment *assignment)
{
    const struct member *inherited = inherited_field(&assignment->sources, assignment->name);
    if (inherited) {
        map_add(assignment->fields, inherited->key, value_copy(&inherited->value));
    }
    adopt_default_members(assignment);
    struct value *old = value_find_nested(assignment->fields, assignment->name);
    return old ? old : add_undefined_field(assignment);
}

static bool store_assignment(const struct assignment *assignment)
{
    const struct field *field = find_defined(assignment);
    if (field) {
        return set_defined(assignment, field);
    }
    struct value *old = find_or_add(assignment);
    return old && replace_value(assignment, old);
}

static double apply_operator(char symbol, double left, double right)
{
    if (symbol == '*') {
        return number_tidy(left * right);
    }
    return number_tidy(symbol == '+' ? left + right : left - right);
}

/* Adds the result of applying the operator and the assignment's number to the field's value. */
static bool compute_with_operator(const struct assignment *assignment, char symbol,
                                  struct buffer *out)
{
    struct error *error = assignment->call->error;
    const struct field *definition;
    const struct value *old = effective_value(&assignment->sources, assignment->name, &definition);
    if (!old) {
        return fail_unknown(assignment);
    }
    const struct field field = definition ? *definition : field_inferred(assignment->name, old);
    double left = value_as_real(old, (double)NAN);
    double right;
    if (field.type == FIELD_TEXT) {
        /* Tiled's properties are text unless their author chose a type, and often hold numbers. */
        if (!number_parse_real(value_as_text(old, ""), &left, error)) {
            left = (double)NAN;
        }
    } else if (field.type != FIELD_INT && field.type != FIELD_REAL) {
        left = (double)NAN;
    }
    if (isnan(left)) {
        return error_set(error, "%s: %c= needs a field that holds a number", field.name, symbol);
    }
    if (!number_parse_real(assignment->text, &right, error)) {
        return error_within(error, "%s", field.name);
    }
    const double result = apply_operator(symbol, left, right);
    if (fabs(left) >= LARGEST_EXACT || fabs(result) >= LARGEST_EXACT) {
        return error_set(error, "%s: the number is too large to compute exactly", field.name);
    }
    const bool must_be_whole = field.type == FIELD_INT && (definition || old->declared > 0);
    if (must_be_whole || result == round(result)) {
        number_add_int(out, llround(result));
    } else {
        number_add_real(out, result);
    }
    return true;
}

/*
 * A field's own name may end as an operator does, as "c++". It is taken whole if that field exists,
 * or if there is neither a field to compute from nor a number to compute with.
 */
static bool operator_is_part_of_name(const struct assignment *assignment, const char *whole_name)
{
    const struct field *definition;
    struct error ignored;
    double number;
    return effective_value(&assignment->sources, whole_name, &definition) ||
           (!effective_value(&assignment->sources, assignment->name, &definition) &&
            !number_parse_real(assignment->text, &number, &ignored));
}

static bool assign_argument(struct assignment assignment, size_t index)
{
    const struct call *call = assignment.call;
    assignment.name = assign_name(call, index);
    if (!assignment.name) {
        return false;
    }
    const char *word = call->words[index];
    const char symbol = word[strlen(assignment.name)];
    assignment.text = strchr(word, '=') + 1;
    assignment.quoted = call->quoted[index];
    struct buffer computed = {0};
    bool ok = true;
    char *whole_name = memory_copy(word, strcspn(word, "="));
    if (symbol != '=' && operator_is_part_of_name(&assignment, whole_name)) {
        text_replace(&assignment.name, whole_name);
    } else if (symbol != '=') {
        ok = compute_with_operator(&assignment, symbol, &computed);
        assignment.text = buffer_text(&computed);
    }
    ok = ok && store_assignment(&assignment);
    buffer_clear(&computed);
    free(whole_name);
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
    if (field && field->lists_links) {
        struct value *list = map_find(assignment->fields, field->name);
        if (!value_is(list, VALUE_LIST) || target == NO_TARGET) {
            list = map_set(assignment->fields, field->name, value_list());
        }
        if (target != NO_TARGET) {
            list_add(list, value_int(target));
        }
        return true;
    }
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

static void copy_member(const struct value *from, const char *key, struct value *to)
{
    const struct value *value = map_get(from, key);
    if (value) {
        map_set(to, key, value_copy(value));
    }
}

/*
 * A copy of only those own fields that a change to `name` can affect: the one of that name, the
 * game's in another letter case, and any that the name leads into as a dotted path.
 */
static struct value copy_fields_named(const struct field_sources *sources, const char *name)
{
    const struct value *own = sources->maps[ORIGIN_OWN];
    const struct field *defined = schema_find(sources->schema, name);
    struct value fields = value_map();
    copy_member(own, name, &fields);
    if (defined) {
        copy_member(own, defined->name, &fields);
    }
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        char *outer = memory_copy(name, (size_t)(dot - name));
        copy_member(own, outer, &fields);
        free(outer);
    }
    return fields;
}

/* Puts back a changed copy from copy_fields_named. The history ignores what has not changed. */
static void store_fields_named(const struct assignment *assignment, struct key owner)
{
    struct history *history = assignment->call->document->history;
    struct value *fields = assignment->fields;
    struct value before = copy_fields_named(&assignment->sources, assignment->name);
    for (size_t i = 0; i < before.count; i++) {
        if (!map_get(fields, before.members[i].key)) {
            history_change_field(history, owner, before.members[i].key, NULL);
        }
    }
    value_clear(&before);
    for (size_t i = 0; i < fields->count; i++) {
        history_change_field(history, owner, fields->members[i].key, &fields->members[i].value);
    }
}

/* An assignment to a copy of the owner's fields, which is put in `fields`, for finish_change. */
static struct assignment begin_change(const struct call *call, struct field_owner owner,
                                      const char *name, struct value *fields)
{
    const struct level *level = call->document->level;
    static const struct schema no_schema;
    const struct object *object = level_object(level, owner.object);
    const struct layer *layer = level_layer(level, owner.layer);
    struct assignment assignment = {call, "level", level_field_sources(level), fields,
                                    text_copy(name)};
    if (object) {
        assignment.owner = object->kind->name;
        assignment.sources = object_field_sources(level, object);
    } else if (layer) {
        assignment.owner = "layer";
        assignment.sources =
            (struct field_sources){&no_schema, {[ORIGIN_OWN] = &layer->fields}, &level->prototypes};
    }
    /* The history replaces a layer's settings whole, and other fields one by one. */
    *fields = layer ? value_copy(&layer->fields) : copy_fields_named(&assignment.sources, name);
    return assignment;
}

/* Stores the changed fields if the change was `ok`, frees the assignment, and returns `ok`. */
static bool finish_change(const struct assignment *assignment, struct field_owner owner, bool ok)
{
    const struct document *document = assignment->call->document;
    const struct layer *layer = level_layer(document->level, owner.layer);
    if (ok && layer) {
        struct layer settings = *layer;
        settings.fields = assignment->fields->count > 0 ? *assignment->fields : (struct value){0};
        history_set_layer(document->history, &settings);
    } else if (ok) {
        store_fields_named(assignment, owner.object);
    }
    value_clear(assignment->fields);
    free(assignment->name);
    return ok;
}

bool assign_in_level(const struct call *call, size_t index, struct field_owner owner)
{
    char *name = assign_name(call, index);
    if (!name) {
        return false;
    }
    struct value fields;
    const struct assignment assignment = begin_change(call, owner, name, &fields);
    free(name);
    return finish_change(&assignment, owner, assign_argument(assignment, index));
}

bool assign_link(const struct call *call, const char *name, int64_t target,
                 struct field_owner owner)
{
    struct value fields;
    const struct assignment assignment = begin_change(call, owner, name, &fields);
    return finish_change(&assignment, owner, set_link(&assignment, target));
}

static bool add_with_value(const struct assignment *assignment, const struct value *value)
{
    const struct field *definition;
    if (effective_value(&assignment->sources, assignment->name, &definition)) {
        return error_set(assignment->call->error, "the %s has a field '%s' already",
                         assignment->owner, assignment->name);
    }
    struct value *added = find_or_add(assignment);
    if (added) {
        *added = value_copy(value);
    }
    return added != NULL;
}

bool assign_new(const struct call *call, const char *name, const struct value *value,
                struct field_owner owner)
{
    struct value fields;
    const struct assignment assignment = begin_change(call, owner, name, &fields);
    return finish_change(&assignment, owner, add_with_value(&assignment, value));
}

/* Removing a field that is absent is no error, unless the game could never have it. */
static bool remove_field(const struct assignment *assignment)
{
    const char *name = assignment->name;
    const struct field *field = find_defined(assignment);
    const bool ok = field || value_get_nested(assignment->fields, name) ||
                    assignment->call->document->level->game->open || fail_unknown(assignment);
    const char *key = "";
    struct value *parent = find_parent(assignment, &key);
    if (field || map_get(assignment->fields, name)) {
        map_remove(assignment->fields, field ? field->name : name);
    } else if (value_is(parent, VALUE_MAP)) {
        map_remove(parent, key);
    } else if (value_is(parent, VALUE_LIST) && value_get_nested(parent, key)) {
        list_remove(parent, (size_t)(value_get_nested(parent, key) - parent->items));
    }
    return ok;
}

bool unassign_in_level(const struct call *call, const char *name, struct field_owner owner)
{
    struct value fields;
    const struct assignment assignment = begin_change(call, owner, name, &fields);
    return finish_change(&assignment, owner, remove_field(&assignment));
}

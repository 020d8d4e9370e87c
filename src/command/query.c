#include "command/query.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "command/comparison.h"
#include "model/effective_fields.h"
#include "model/object_outline.h"

/* What every object can be tested on, unless it has a field of the same name. */
#define NAME_ATTRIBUTES "kind layer"
#define PLACE_ATTRIBUTES "x y width height"

/* One FIELD, operator and value. */
struct test {
    char *name;
    const struct comparison *comparison;
    const char *text; /* the value as typed; it points into the call's arguments */
    bool is_number;
    bool in_pixels;
    double number;
};

static void read_number(struct test *test)
{
    struct error ignored; /* the value is then text */
    char *digits = text_copy(test->text);
    test->in_pixels = text_ends_with_nocase(digits, "px");
    if (test->in_pixels) {
        digits[strlen(digits) - strlen("px")] = '\0';
    }
    test->is_number = number_parse_real(digits, &test->number, &ignored);
    free(digits);
}

/* Reads a test from `*index` on, and steps past it. Spaces may surround its operator. */
static bool read_test(const struct call *call, size_t *index, struct test *test)
{
    const char *word = call->words[(*index)++];
    const size_t length = strcspn(word, COMPARISON_STARTS);
    const char *at = word + length;
    if (*at == '\0' && *index < call->count) {
        at = call->words[(*index)++];
    }
    test->name = memory_copy(word, length);
    test->comparison = comparison_scan(&at);
    if (length == 0 || !test->comparison) {
        return error_set(call->error, "expected a test such as speed>100, not '%s'", word);
    }
    const bool value_follows = *at == '\0' && !call->quoted[*index - 1] && *index < call->count;
    test->text = value_follows ? call->words[(*index)++] : at;
    read_number(test);
    return test->is_number || !comparison_needs_order(test->comparison) ||
           error_set(call->error, "%s: expected a number after %s, not '%s'", test->name,
                     test->comparison->symbol, test->text);
}

static bool equality_holds(const struct test *test, bool is_equal)
{
    return !comparison_needs_order(test->comparison) && is_equal == test->comparison->equal;
}

/* Whether the value is what `set` would store for the test's text, or what `list` prints as it. */
static bool value_matches(const struct level *level, const struct test *test,
                          const struct field *field, const struct value *value)
{
    struct buffer shown = {0};
    struct value wanted = {0};
    struct error ignored; /* text that the field cannot hold matches nothing */
    struct tile tile;
    struct tile wanted_tile;
    field_format(field, value, &shown);
    bool matches = text_equal(buffer_text(&shown), test->text);
    if (!matches && (field->type == FIELD_TILE || text_equal(field->name, TILE_FIELD))) {
        matches = tile_read(buffer_text(&shown), &tile) &&
                  game_parse_tile(level->game, test->text, &wanted_tile, &ignored) &&
                  tile_equal(tile, wanted_tile);
    } else if (!matches && field->type != FIELD_ATTACHMENT) {
        matches = field_parse(field, test->text, NULL, &wanted, &ignored);
        wanted.declared = value->declared;
        matches = matches && value_equal(value, &wanted);
    }
    value_clear(&wanted);
    buffer_clear(&shown);
    return matches;
}

static bool field_passes(const struct level *level, const struct test *test,
                         const struct field *definition, const struct value *value)
{
    const struct field field =
        definition ? *definition : prototypes_infer_field(&level->prototypes, test->name, value);
    const bool has_names = definition && (field.type == FIELD_CHOICE || field.type == FIELD_BOOL);
    if (value_is_number(value) && !has_names && test->is_number) {
        return comparison_holds(test->comparison, value_as_real(value, 0), test->number);
    }
    if (!comparison_needs_order(test->comparison)) {
        return equality_holds(test, value_matches(level, test, &field, value));
    }
    /* Tiled's properties are text unless their author chose a type, and often hold numbers. */
    struct buffer shown = {0};
    struct error ignored;
    double number;
    field_format(&field, value, &shown);
    const bool passes = number_parse_real(buffer_text(&shown), &number, &ignored) &&
                        comparison_holds(test->comparison, number, test->number);
    buffer_clear(&shown);
    return passes;
}

/* The attribute in the test's unit. In cells, x and y are those that `list` prints first. */
static double place_attribute(const struct test *test, const struct object *object,
                              const struct layer *layer)
{
    const bool is_across = text_lists("x width", test->name);
    if (text_lists("width height", test->name)) {
        const double pixels = is_across ? object->size.x : object->size.y;
        const int32_t cell_size = is_across ? layer->cell_width : layer->cell_height;
        return test->in_pixels ? pixels : pixels / cell_size;
    }
    if (test->in_pixels) {
        return is_across ? object->position.x : object->position.y;
    }
    struct cell cell;
    if (object_is_boxed(object)) {
        cell = area_corner(object_cells(object, layer));
    } else {
        object_on_cell(object, layer, &cell);
    }
    return is_across ? cell.x : cell.y;
}

static bool object_passes(const struct level *level, const struct test *test,
                          const struct object *object)
{
    const struct field_sources sources = object_field_sources(level, object);
    const struct field *definition;
    const struct value *value = effective_value(&sources, test->name, &definition);
    const struct layer *layer = level_layer(level, object->layer);
    if (value) {
        return field_passes(level, test, definition, value);
    }
    if (text_lists(NAME_ATTRIBUTES, test->name)) {
        const char *name = text_equal_nocase(test->name, "kind") ? object->kind->name : layer->name;
        return equality_holds(test, text_equal_nocase(name, test->text));
    }
    return text_lists(PLACE_ATTRIBUTES, test->name) && test->is_number &&
           comparison_holds(test->comparison, place_attribute(test, object, layer), test->number);
}

static bool check_value(const struct test *test, const struct field *field, struct error *error)
{
    struct value value = {0};
    bool ok = true;
    if (field->type == FIELD_INT || field->type == FIELD_REAL) {
        ok = test->is_number || error_set(error, "expected a number, not '%s'", test->text);
    } else if (field->type == FIELD_CHOICE || field->type == FIELD_BOOL) {
        ok = field_parse(field, test->text, NULL, &value, error);
    }
    value_clear(&value);
    return ok || error_within(error, "%s", field->name);
}

static bool any_object_has(const struct level *level, const char *name)
{
    for (size_t i = 0; i < level->objects.count; i++) {
        if (value_get_nested(&level_object_at(level, i)->fields, name)) {
            return true;
        }
    }
    return false;
}

/*
 * Refuses a test that no object of `kind`, or of any kind if that is NULL, could pass. Such a
 * typing error would otherwise match nothing in silence.
 */
static bool check_test(const struct call *call, const struct kind *kind, const struct test *test)
{
    const struct level *level = call->document->level;
    const struct game *game = level->game;
    struct suggestion nearest = suggestion_for(test->name);
    bool is_defined = false;
    for (size_t i = 0; i < game->kind_count; i++) {
        const struct schema *schema = &game->kinds[i]->schema;
        if (kind && game->kinds[i] != kind) {
            continue;
        }
        const struct field *field = schema_find(schema, test->name);
        if (field && check_value(test, field, call->error)) {
            return true;
        }
        is_defined = is_defined || field;
        for (size_t j = 0; j < schema->count; j++) {
            suggestion_offer(&nearest, schema->fields[j].name);
        }
    }
    if (is_defined) {
        return false;
    }
    return game->open || text_lists(NAME_ATTRIBUTES " " PLACE_ATTRIBUTES, test->name) ||
           any_object_has(level, test->name) ||
           error_set(call->error, "no %s has a field '%s'%s", kind ? kind->name : "kind",
                     test->name, nearest.hint);
}

static bool filter_by_test(const struct call *call, const struct kind *kind, size_t *index,
                           struct keys *keys)
{
    const struct level *level = call->document->level;
    struct test test = {0};
    const bool ok = read_test(call, index, &test) && check_test(call, kind, &test);
    size_t kept = 0;
    for (size_t i = 0; ok && i < keys->count; i++) {
        if (object_passes(level, &test, level_object(level, keys->items[i]))) {
            keys->items[kept++] = keys->items[i];
        }
    }
    keys->count = kept;
    free(test.name);
    return ok;
}

/* Reads "in X1 Y1 X2 Y2" from `*index` on, and keeps the objects that touch those cells. */
static bool filter_by_region(const struct call *call, size_t *index, struct keys *keys)
{
    enum { WORDS = 5 };
    const struct level *level = call->document->level;
    struct box box;
    if (*index + WORDS > call->count) {
        return error_set(call->error, "expected: in X1 Y1 X2 Y2");
    }
    if (!call_box(call, *index + 1, document_grid(call->document), &box)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        if (object_overlaps(level_object(level, keys->items[i]), box)) {
            keys->items[kept++] = keys->items[i];
        }
    }
    keys->count = kept;
    *index += WORDS;
    return true;
}

size_t query_first_test(const struct call *call)
{
    /* A kind may be named "where", so the word starts a query only if a test follows it. */
    if (call_has(call, 1, "where")) {
        return 2;
    }
    return call->count > 1 && call_has(call, 0, "where") ? 1 : 0;
}

bool query_objects(const struct call *call, struct keys *out)
{
    const struct level *level = call->document->level;
    const size_t first_test = query_first_test(call);
    const bool names_kind = call->count > 0 && first_test != 1;
    const struct kind *kind = names_kind ? game_kind(level->game, call->words[0]) : NULL;
    if (kind || !names_kind || call_has(call, 0, "all")) {
        level_objects(level, kind, out);
    } else if (!level->game->open) {
        /* An open game allows any kind, so there an unknown name only matches nothing. */
        return game_require_kind(level->game, call->words[0], call->error) != NULL;
    }
    if (first_test == 0) {
        return true;
    }
    if (first_test == call->count) {
        return error_set(call->error, "expected a test after 'where', such as speed>100");
    }
    bool ok = true;
    for (size_t index = first_test; ok && index < call->count;) {
        index += call_has(call, index, "and") && index + 1 < call->count;
        ok = call_has(call, index, "in") ? filter_by_region(call, &index, out)
                                         : filter_by_test(call, kind, &index, out);
    }
    return ok;
}

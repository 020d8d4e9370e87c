/* The kinds of object in a .game file, and the fields of kinds and levels. */
#include <float.h>
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/suggest.h"
#include "format/game/definition.h"
#include "format/game/game_file.h"
#include "syntax/data/lines.h"

/* These names are in the order of enum field_type and enum role. */
static const char field_types[] =
    "text bool int float choice colour path tile points file any link";
static const char roles[] = "none spawn goal hazard pickup enemy";

static struct value stored_value(const char *word)
{
    int64_t number;
    const char *end = word;
    return number_scan_int(&end, &number) && *end == '\0' ? value_int(number) : value_text(word);
}

/* NAME, then optionally what the game's files store for it, then optionally a tint. */
static bool read_choice(struct definition *from, const struct data_entry *pair, struct field *field)
{
    if (!pair->quoted && !words_split(&from->words, pair->value, from->error)) {
        return false;
    }
    /* A value that is wholly in quotes was one word, and has lost them already. */
    const char *const *words = pair->quoted ? &pair->value : from->words.items;
    size_t count = pair->quoted ? 1 : from->words.count;
    colour tint = COLOUR_NONE;
    if (count > 1 && *words[count - 1] == '#' && colour_parse(words[count - 1], &tint)) {
        count--;
    }
    if (count < 1 || count > 2) {
        return error_set(from->error,
                         "expected NAME, then optionally its stored value and a #TINT");
    }
    const struct value stored = count == 2 ? stored_value(words[1]) : value_text(words[0]);
    field_add_choice(field, words[0], stored)->tint = tint;
    return true;
}

static bool read_choices(struct definition *from, const struct data_entry *node,
                         struct field *field)
{
    for (const struct data_entry *pair = data_first(node); pair; pair = data_next(node, pair)) {
        if (text_equal_nocase(pair->key, "Choice") && !read_choice(from, pair, field)) {
            return data_locate_error(pair, from->error);
        }
    }
    if ((field->type == FIELD_CHOICE) != (field->choice_count > 0)) {
        return error_at(from->error, node->line, node->column,
                        "Type=choice and Choice lines go together");
    }
    if (field->choice_count > 0) {
        value_clear(&field->fallback);
        field->fallback = value_copy(&field->choices[0].value);
    }
    return true;
}

static bool read_bound(struct definition *from, const struct data_entry *pair, struct field *field,
                       double *bound)
{
    if (!pair) {
        return true;
    }
    if (field->type != FIELD_INT && field->type != FIELD_REAL) {
        return error_at(from->error, pair->line, pair->column,
                        "expected %s only with Type=int or Type=float", pair->key);
    }
    struct buffer text = {0};
    blanks_collapse(pair->value, &text);
    field->bounded = true;
    const bool ok = (number_parse_real(buffer_text(&text), bound, from->error) &&
                     (field->low <= field->high || error_set(from->error, "Max is below Min"))) ||
                    data_locate_error(pair, from->error);
    buffer_clear(&text);
    return ok;
}

/* Without a Default, a number starts as near to 0 as its range allows. */
static void default_within_range(struct field *field)
{
    const double nearest = CLAMP(0, field->low, field->high);
    if (field->type == FIELD_REAL) {
        field->fallback = value_real(nearest);
    } else if (field->type == FIELD_INT && fabs(nearest) < 0x1p62) {
        field->fallback = value_int((int64_t)(nearest > 0 ? ceil(nearest) : floor(nearest)));
    }
}

static bool read_default(struct definition *from, const struct data_entry *pair,
                         struct field *field)
{
    if (!pair) {
        default_within_range(field);
        return true;
    }
    if (field->type == FIELD_ATTACHMENT) {
        return error_at(from->error, pair->line, pair->column,
                        "expected no Default with Type=file");
    }
    struct value value;
    if (!game_read_value(pair, field, from->folder, &value, from->error)) {
        return false;
    }
    value_clear(&field->fallback);
    field->fallback = value;
    return field_check(field, &value, from->error) || data_locate_error(pair, from->error);
}

/* Adds the field that `node` names; NULL after an error. */
static struct field *add_field(struct definition *from, const struct data_entry *node,
                               struct schema *schema, enum field_type type)
{
    char *name = definition_name(from, node);
    struct field *field = NULL;
    if (name && schema_find(schema, name)) {
        data_fail_value(data_find(node, "Name"), "a name that no other field has", from->error);
    } else if (name && definition_check_room(from, node, schema->count, MOST_DEFINED)) {
        field = schema_add(schema, name, type);
    }
    free(name);
    return field;
}

bool definition_field(struct definition *from, const struct data_entry *node, struct schema *schema)
{
    int type = data_find(node, "Choice") ? FIELD_CHOICE : FIELD_TEXT;
    bool as_number = false;
    if (!data_check(node, "Name! Type Default Min Max Choice* AsNumber Extensions Help",
                    from->error) ||
        !data_choice(data_find(node, "Type"), field_types, &type, from->error) ||
        !data_bool(data_find(node, "AsNumber"), &as_number, from->error)) {
        return false;
    }
    struct field *field = add_field(from, node, schema, (enum field_type)type);
    if (!field) {
        return false;
    }
    if (as_number && type == FIELD_BOOL) {
        field->fallback = value_int(0);
    }
    field->low = -DBL_MAX;
    field->high = DBL_MAX;
    return definition_text(from, node, "Help", &field->help) &&
           definition_text(from, node, "Extensions", &field->extensions) &&
           read_choices(from, node, field) &&
           read_bound(from, data_find(node, "Min"), field, &field->low) &&
           read_bound(from, data_find(node, "Max"), field, &field->high) &&
           read_default(from, data_find(node, "Default"), field);
}

static bool read_layer(struct definition *from, const struct data_entry *pair, struct kind *kind)
{
    if (!pair) {
        return true;
    }
    struct suggestion nearest = suggestion_for(pair->value);
    for (size_t i = 0; i < from->game->layer_count; i++) {
        const struct layer *layer = from->game->layers[i];
        if (layer->type != LAYER_OBJECTS) {
            continue;
        }
        if (text_equal(layer->name, pair->value) ||
            (!kind->layer && text_equal_nocase(layer->name, pair->value))) {
            text_replace(&kind->layer, layer->name);
        }
        suggestion_offer(&nearest, layer->name);
    }
    return kind->layer ||
           error_at(from->error, pair->line, pair->value_column,
                    "no {Layer with Type=objects is named '%s'%s", pair->value, nearest.hint);
}

static bool read_placing(struct definition *from, const struct data_entry *node, struct kind *kind)
{
    int role = ROLE_NONE;
    if (!data_choice(data_find(node, "Role"), roles, &role, from->error)) {
        return false;
    }
    kind->role = (enum role)role;
    int32_t tool = role == ROLE_SPAWN ? TOOL_PLAYER : kind->tool;
    int32_t limit = role == ROLE_SPAWN;
    if (!data_int(data_find(node, "Tool"), 1, TOOL_COUNT - 1, &tool, from->error) ||
        !data_int(data_find(node, "Limit"), 0, INT32_MAX, &limit, from->error)) {
        return false;
    }
    if (tool == TOOL_TILES) {
        error_set(from->error, "tool 2 paints tiles; expected another");
        return data_locate_error(data_find(node, "Tool"), from->error);
    }
    kind->tool = tool;
    kind->limit = (size_t)limit;
    kind->inset = (struct point){from->game->cell_width / 2.0, from->game->cell_height / 2.0};
    return read_layer(from, data_find(node, "Layer"), kind) &&
           data_point(data_find(node, "Size"), &kind->size, from->error) &&
           data_point(data_find(node, "Anchor"), &kind->anchor, from->error) &&
           data_point(data_find(node, "Inset"), &kind->inset, from->error);
}

/* Adds the kind that `node` names; NULL after an error. */
static struct kind *add_kind(struct definition *from, const struct data_entry *node, bool is_zone)
{
    char *name = definition_name(from, node);
    struct kind *kind = NULL;
    if (name && game_kind(from->game, name)) {
        data_fail_value(data_find(node, "Name"), "a name that no other kind has", from->error);
    } else if (name && definition_check_room(from, node, from->game->kind_count, LIMIT_KINDS)) {
        kind = game_add_kind(from->game, name, is_zone);
    }
    free(name);
    return kind;
}

bool definition_kind(struct definition *from, const struct data_entry *node)
{
    int choice = 0;
    if (!data_check(node,
                    "Name! Shape Role Tool Limit Layer Glyph Colour Size Anchor Inset Help "
                    "{Field* {Effect*",
                    from->error) ||
        !data_choice(data_find(node, "Shape"), "point zone ellipse capsule polygon polyline",
                     &choice, from->error)) {
        return false;
    }
    static const enum shape_type shapes[] = {OBJECT_POINT,   OBJECT_BOX,     OBJECT_ELLIPSE,
                                             OBJECT_CAPSULE, OBJECT_POLYGON, OBJECT_POLYLINE};
    const enum shape_type shape = shapes[choice];
    struct kind *kind =
        add_kind(from, node, shape != OBJECT_POINT && !shape_type_has_vertices(shape));
    if (!kind) {
        return false;
    }
    kind->shape = shape;
    const struct data_entry *glyph = data_find(node, "Glyph");
    if (glyph && !definition_glyph(glyph->value, &kind->look, from->error)) {
        return data_locate_error(glyph, from->error);
    }
    bool ok = definition_text(from, node, "Help", &kind->help) &&
              data_colour(data_find(node, "Colour"), &kind->look.foreground, from->error) &&
              read_placing(from, node, kind);
    for (const struct data_entry *child = data_first(node); ok && child;
         child = data_next(node, child)) {
        ok = !data_is_node(child, "Field") || definition_field(from, child, &kind->schema);
    }
    /* Effects come second, since they name fields. */
    for (const struct data_entry *child = data_first(node); ok && child;
         child = data_next(node, child)) {
        ok = !data_is_node(child, "Effect") || definition_effect(from, child, kind);
    }
    return ok;
}

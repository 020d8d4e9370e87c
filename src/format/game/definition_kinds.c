/* The kinds of object in a .game file, and the fields of kinds and levels. */
#include <float.h>

#include "base/limits.h"
#include "base/literal.h"
#include "base/number.h"
#include "base/text.h"
#include "format/game/definition.h"

/* In the order of enum field_type and enum role. */
static const char field_types[] = "text bool int float choice colour path tile points file any";
static const char roles[] = "none spawn goal hazard pickup enemy";

static struct value stored_value(const char *word)
{
    int64_t number;
    const char *end = word;
    return number_scan_int(&end, &number) && *end == '\0' ? value_int(number) : value_text(word);
}

/* NAME, then optionally what the game's files store for it, then optionally a tint. */
static bool read_choice(struct definition *from, const char *text, struct field *field)
{
    if (!words_split(&from->words, text, from->error)) {
        return false;
    }
    const char *const *words = from->words.items;
    size_t count = from->words.count;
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
        if (text_equal_nocase(pair->key, "Choice") && !read_choice(from, pair->value, field)) {
            return data_blame_value(pair, from->error);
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
    field->bounded = field->bounded || pair;
    return !pair || number_parse_real(pair->value, bound, from->error) ||
           data_blame_value(pair, from->error);
}

static bool read_default(struct definition *from, const struct data_entry *pair,
                         struct field *field)
{
    struct value value;
    if (!field_parse(field, pair->value, from->folder, &value, from->error)) {
        return data_blame_value(pair, from->error);
    }
    value_clear(&field->fallback);
    field->fallback = value;
    return field_check(field, &value, from->error) || data_blame_value(pair, from->error);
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
    const struct data_entry *name = data_find(node, "Name");
    if (schema_find(schema, name->value)) {
        return error_at(from->error, name->line, name->value_column,
                        "the field '%s' is defined already", name->value);
    }
    struct field *field = schema_add(schema, name->value, (enum field_type)type);
    const struct data_entry *fallback = data_find(node, "Default");
    if (as_number && type == FIELD_BOOL) {
        field->fallback = value_int(0);
    }
    field->low = -DBL_MAX;
    field->high = DBL_MAX;
    definition_text(node, "Help", &field->help);
    definition_text(node, "Extensions", &field->extensions);
    return read_choices(from, node, field) &&
           read_bound(from, data_find(node, "Min"), field, &field->low) &&
           read_bound(from, data_find(node, "Max"), field, &field->high) &&
           (!fallback || read_default(from, fallback, field));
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
        return data_blame_value(data_find(node, "Tool"), from->error);
    }
    kind->tool = tool;
    kind->limit = (size_t)limit;
    kind->inset = (struct point){from->game->cell_width / 2.0, from->game->cell_height / 2.0};
    definition_text(node, "Layer", &kind->layer);
    return data_point(data_find(node, "Size"), &kind->size, from->error) &&
           data_point(data_find(node, "Anchor"), &kind->anchor, from->error) &&
           data_point(data_find(node, "Inset"), &kind->inset, from->error);
}

bool definition_kind(struct definition *from, const struct data_entry *node)
{
    int is_zone = 0;
    if (!data_check(node,
                    "Name! Shape Role Tool Limit Layer Glyph Colour Size Anchor Inset Help "
                    "{Field*",
                    from->error) ||
        !data_choice(data_find(node, "Shape"), "point zone", &is_zone, from->error)) {
        return false;
    }
    const struct data_entry *name = data_find(node, "Name");
    if (game_kind(from->game, name->value) || from->game->kind_count >= LIMIT_KINDS) {
        return error_at(from->error, name->line, name->value_column,
                        "each kind needs its own name, and there may be at most %zu", LIMIT_KINDS);
    }
    struct kind *kind = game_add_kind(from->game, name->value, is_zone);
    const struct data_entry *glyph = data_find(node, "Glyph");
    if (glyph && !definition_glyph(glyph->value, &kind->look, from->error)) {
        return data_blame_value(glyph, from->error);
    }
    definition_text(node, "Help", &kind->help);
    bool ok = data_colour(data_find(node, "Colour"), &kind->look.ink, from->error) &&
              read_placing(from, node, kind);
    for (const struct data_entry *child = data_first(node); ok && child;
         child = data_next(node, child)) {
        ok = child->value || definition_field(from, child, &kind->schema);
    }
    return ok;
}

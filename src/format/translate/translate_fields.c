/* Translates fields from one schema to another. Fields and choices are matched by name. */
#include "format/translate/translation.h"

static bool convert_field_value(const struct field *source, const struct value *value,
                                const struct field *target, struct value *out)
{
    struct error ignored;
    const bool has_spelling = value->type >= VALUE_BOOL && value->type <= VALUE_TEXT;
    bool ok = true;
    if (has_spelling && target->type != FIELD_ATTACHMENT && target->type != FIELD_LITERAL) {
        struct buffer text = {0};
        field_format(source, value, &text);
        ok = field_parse(target, buffer_text(&text), NULL, out, &ignored);
        buffer_clear(&text);
    } else {
        /* Points are in the pixels of the old game. */
        const enum field_type type = field_inferred(NULL, value).type;
        ok = target->type == FIELD_LITERAL || (target->type == type && type != FIELD_POINTS);
        *out = value_copy(value);
    }
    if (!ok || !field_check(target, out, &ignored)) {
        value_clear(out);
        return false;
    }
    return true;
}

/*
 * Stores the value in `out` as the field of that name in `to`. Returns false if there is no such
 * field, or the value cannot be converted.
 */
static bool translate_field(const struct field *source, const char *name, const struct value *value,
                            const struct schema *to, struct value *out)
{
    const struct field *target = schema_find(to, name);
    struct value converted;
    if (!target || !convert_field_value(source, value, target, &converted)) {
        return false;
    }
    map_set(out, target->name, converted);
    return true;
}

void translate_fields(const struct translation *translation, const char *owner,
                      const struct schema *from, const struct value *fields,
                      const struct schema *to, struct value *out)
{
    const bool accepts_anything =
        translation->to->game->open && translation->mode != TRANSLATE_TO_INT_GRID;
    for (size_t i = 0; i < fields->count; i++) {
        const struct member *member = &fields->members[i];
        const struct field *source = schema_find(from, member->key);
        if (accepts_anything && !schema_find(to, member->key)) {
            map_add(out, member->key, value_copy(&member->value));
        } else if (!translate_field(source, member->key, &member->value, to, out) &&
                   !(source && value_equal(&source->fallback, &member->value))) {
            report_add(translation->losses, NOTE_LOSS, "the field '%s' of %s", member->key, owner);
        }
    }
    /* The two games need not agree on a default. */
    for (size_t i = 0; i < from->count; i++) {
        const struct field *source = &from->fields[i];
        if (!map_get(fields, source->name) && source->fallback.type != VALUE_NULL) {
            translate_field(source, source->name, &source->fallback, to, out);
        }
    }
}

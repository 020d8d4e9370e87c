#include "editor/phrase.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/text.h"
#include "syntax/data/words.h"

void phrase_key(struct key key, struct buffer *out)
{
    buffer_printf(out, "@%" PRIu32 ".%" PRIu32, key.slot, key.generation);
}

bool key_read(const char *text, struct key *out)
{
    int64_t slot;
    int64_t generation;
    if (*text++ != '@' || !number_scan_int(&text, &slot) || *text++ != '.' ||
        !number_scan_int(&text, &generation) || *text != '\0') {
        return false;
    }
    *out = (struct key){(uint32_t)slot, (uint32_t)generation};
    return out->slot == slot && out->generation == generation;
}

static void add_cell(struct cell cell, struct buffer *out)
{
    buffer_printf(out, "%" PRId32 " %" PRId32, cell.x, cell.y);
}

/* Twelve digits hide the rounding error of computing a corner from a centre. */
static void add_pixels(double x, double y, struct buffer *out)
{
    buffer_printf(out, "%.12gpx %.12gpx", x, y);
}

void phrase_place(const struct level *level, const struct object *object, struct buffer *out)
{
    const struct layer *layer = level_layer(level, object->layer);
    const struct box box = object_box(object);
    const bool boxed = object_is_boxed(object);
    struct area area;
    struct cell cell;
    if (!boxed && object_on_cell(object, layer, &cell)) {
        add_cell(cell, out);
    } else if (!boxed) {
        add_pixels(object->position.x, object->position.y, out);
    } else if (object_fills_cells(object, layer, &area)) {
        add_cell(area_corner(area), out);
        buffer_add_char(out, ' ');
        add_cell((struct cell){area.right, area.bottom}, out);
    } else {
        add_pixels(box.left, box.top, out);
        buffer_add_char(out, ' ');
        add_pixels(box.right, box.bottom, out);
    }
}

/* Whether a new field would take this text for a number, or for yes or no. */
static bool is_mistakable_text(const struct value *value)
{
    if (value->type != VALUE_TEXT) {
        return false;
    }
    struct value guess = field_guess_value(value->bytes);
    const bool mistaken = guess.type != VALUE_TEXT;
    value_clear(&guess);
    return mistaken;
}

void phrase_field(const struct schema *schema, const char *name, const struct value *value,
                  struct buffer *out)
{
    struct buffer shown = {0};
    const struct field *field = schema_find(schema, name);
    field_format(field, value, &shown);
    word_write(name, out);
    buffer_add_char(out, '=');
    if (!field && is_mistakable_text(value)) {
        text_add_quoted(out, value->bytes, value->count);
    } else if (shown.size > 0) {
        word_write(buffer_text(&shown), out);
    }
    buffer_clear(&shown);
}

void phrase_fields(const struct schema *schema, const struct value *fields, struct buffer *out)
{
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const bool default_unknown =
            field->fallback.type == VALUE_NULL && field->type != FIELD_ATTACHMENT;
        if (!default_unknown || map_get(fields, field->name)) {
            buffer_add_char(out, ' ');
            phrase_field(schema, field->name, schema_value(schema, fields, field->name), out);
        }
    }
    for (size_t i = 0; i < fields->count; i++) {
        const struct member *member = &fields->members[i];
        const struct field *field = schema_find(schema, member->key);
        if (!field || !text_equal(field->name, member->key)) {
            buffer_add_char(out, ' ');
            phrase_field(schema, member->key, &member->value, out);
        }
    }
}

void phrase_object(const struct level *level, struct key key, struct buffer *out)
{
    const struct object *object = level_object(level, key);
    phrase_key(key, out);
    buffer_add_char(out, ' ');
    word_write(object->kind->name, out);
    buffer_add_char(out, ' ');
    phrase_place(level, object, out);
    phrase_fields(&object->kind->schema, &object->fields, out);
}

#include "diff/describe.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "diff/tile_title.h"
#include "model/attachment.h"

static void describe_text(const char *bytes, size_t size, struct buffer *out)
{
    bool plain = size > 0;
    for (const char *at = bytes; plain && at < bytes + size;) {
        const uint32_t character = utf8_next(&at, bytes + size);
        plain = character != ' ' && character != '"' && !utf8_is_control(character);
    }
    if (plain) {
        buffer_add(out, bytes, size);
    } else {
        text_add_quoted(out, bytes, size);
    }
}

void describe_word(const char *text, struct buffer *out)
{
    describe_text(text ? text : "", text ? strlen(text) : 0, out);
}

void describe_property(const struct property *property, struct buffer *out)
{
    if (property->part) {
        describe_word(property->part, out);
        buffer_add_text(out, property->name ? "/" : "");
    }
    if (property->name) {
        describe_word(property->name, out);
    }
}

static struct value summary_of_bytes(const char *name, const struct value *bytes)
{
    struct buffer summary = {0};
    buffer_printf(&summary, "%s%s%zu byte%s, checksum %08" PRIx32, name, *name ? ", " : "",
                  bytes->count, text_plural(bytes->count),
                  (uint32_t)hash_bytes(0, bytes->bytes, bytes->count));
    return value_take_text(&summary);
}

static struct value spelling_of(const struct value *path, const char *folder)
{
    char *relative = folder ? path_spell(path->bytes, path->tag, folder) : NULL;
    const struct value spelling = value_text(relative ? relative : path->bytes);
    free(relative);
    return spelling;
}

/* A copy that JSON could hold: without tags, and with text in place of bytes and paths. */
static struct value simplify_for_display(const struct value *value, const char *folder)
{
    struct value simple = *value;
    simple.tag = NULL;
    if (attachment_is(value)) {
        const struct value *bytes = attachment_bytes(value);
        return bytes ? summary_of_bytes(attachment_name(value), bytes)
                     : spelling_of(map_get(value, "content"), folder);
    }
    switch (value->type) {
    case VALUE_BYTES:
        return summary_of_bytes("", value);
    case VALUE_PATH:
        return spelling_of(value, folder);
    case VALUE_LIST:
        simple = value_list();
        for (size_t i = 0; i < value->count; i++) {
            list_add(&simple, simplify_for_display(&value->items[i], folder));
        }
        return simple;
    case VALUE_MAP:
        simple = value_map();
        for (size_t i = 0; i < value->count; i++) {
            map_add(&simple, value->members[i].key,
                    simplify_for_display(&value->members[i].value, folder));
        }
        return simple;
    default:
        return value_copy(&simple);
    }
}

static struct value as_shown(const struct field *field, const struct value *value,
                             const char *folder)
{
    const struct choice *choice = field ? field_choice(field, value) : NULL;
    if (field && field->type == FIELD_BOOL && value->type == VALUE_INT) {
        return value_bool(value->integer != 0);
    }
    return choice ? value_text(choice->name) : simplify_for_display(value, folder);
}

struct value property_value_as_json(const struct property *property,
                                    const struct property_value *value)
{
    return as_shown(property->field, &value->value, NULL);
}

void describe_value(const struct property *property, const struct property_value *value,
                    const char *folder, struct buffer *out)
{
    struct value shown = as_shown(property->field, &value->value, folder);
    if (shown.type == VALUE_NULL) {
        buffer_add_text(out, value->present ? "(none)" : "(unset)");
    } else if (shown.type == VALUE_TEXT) {
        describe_text(shown.bytes, shown.count, out);
    } else if (shown.type == VALUE_LIST && property->member && shown.count == 2 &&
               value_is_number(&shown.items[0])) {
        field_format(NULL, &shown.items[0], out);
        buffer_add_char(out, ',');
        field_format(NULL, &shown.items[1], out);
    } else {
        field_format(NULL, &shown, out);
    }
    value_clear(&shown);
}

struct listing {
    struct subject subject;
    const char *folder;
    struct buffer *out;
};

static bool is_implied(struct subject subject, const struct property *property,
                       const struct property_value *value)
{
    if (subject.type != SUBJECT_OBJECT || property->class == PROPERTY_RESIDUE) {
        return property->class == PROPERTY_DERIVED;
    }
    if (property->member) {
        const struct object *object = subject.instance;
        const struct point usual = object->kind->anchor;
        if (text_equal(property->name, "shape")) {
            return false;
        }
        return !text_equal(property->name, "anchor") || point_equal(object->anchor, usual);
    }
    return property->field && value_equal(&property->field->fallback, &value->value);
}

static void list_property(void *context, const struct property *property,
                          const struct property_value *value)
{
    const struct listing *listing = context;
    if (!is_implied(listing->subject, property, value)) {
        buffer_add_char(listing->out, ' ');
        describe_property(property, listing->out);
        buffer_add_char(listing->out, '=');
        describe_value(property, value, listing->folder, listing->out);
    }
}

void describe_properties(struct subject subject, const char *folder, struct buffer *out)
{
    properties_visit(subject, list_property, &(struct listing){subject, folder, out});
}

static void describe_cell(int32_t x, int32_t y, struct buffer *out)
{
    number_add_int(out, x);
    buffer_add_char(out, ',');
    number_add_int(out, y);
}

void describe_area(struct area area, struct buffer *out)
{
    describe_cell(area.left, area.top, out);
    if (area.right != area.left || area.bottom != area.top) {
        buffer_add_text(out, " to ");
        describe_cell(area.right, area.bottom, out);
    }
}

static void describe_pixels(struct point point, struct buffer *out)
{
    number_add_real(out, point.x);
    buffer_add_text(out, "px,");
    number_add_real(out, point.y);
    buffer_add_text(out, "px");
}

void describe_place(const struct level *level, const struct object *object, struct buffer *out)
{
    const struct layer *layer = level_layer(level, object->layer);
    const bool boxed = object_is_boxed(object);
    struct area area;
    struct cell cell;
    const bool exact =
        boxed ? object_fills_cells(object, layer, &area) : object_on_cell(object, layer, &cell);
    describe_area(boxed ? area : area_between(cell, cell), out);
    if (exact) {
        return;
    }
    buffer_add_text(out, " (");
    describe_pixels(object->position, out);
    if (boxed) {
        buffer_add_text(out, " size ");
        describe_pixels(object->size, out);
    }
    buffer_add_char(out, ')');
}

void describe_object(const struct level *level, const struct object *object, struct buffer *out)
{
    describe_word(object->kind->name, out);
    buffer_add_text(out, " at ");
    describe_place(level, object, out);
}

void describe_tile(const struct level *level, tile_id id, struct buffer *out)
{
    if (id == TILE_EMPTY) {
        buffer_add_text(out, "empty");
        return;
    }
    const struct tile tile = level_tile(level, id);
    const struct tile_type *type = game_tile_type(level->game, tile);
    struct buffer name = {0};
    if (!tile_write_name(level, tile, &name)) {
        tile_write(tile, &name);
    } else if (!type) {
        /* Pictures in different folders may have one name. */
        buffer_add_char(&name, '@');
        tile_write(tile, &name);
    }
    describe_word(buffer_text(&name), out);
    buffer_clear(&name);
}

struct value area_as_json(struct area area)
{
    struct value json = value_list();
    list_add(&json, value_int(area.left));
    list_add(&json, value_int(area.top));
    list_add(&json, value_int(area.right));
    list_add(&json, value_int(area.bottom));
    return json;
}

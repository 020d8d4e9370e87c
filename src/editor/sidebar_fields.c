#include "editor/sidebar_fields.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "model/attachment.h"
#include "model/effective_fields.h"
#include "model/link.h"
#include "syntax/data/words.h"

enum { MOST_ROWS = 500 };

struct listing {
    struct sidebar *sidebar;
    const struct schema *schema;
    const struct level *level;
    const char *verb; /* "set" or "set level" */
};

/* Takes `value`. */
static char *setting_command(const struct listing *listing, const char *name, struct value value)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s ", listing->verb);
    phrase_field(listing->schema, name, &value, &line);
    value_clear(&value);
    return buffer_take(&line);
}

/* The field's next or previous value, or null for a field that can only be typed. */
static struct value neighbour(const struct field *field, const struct value *value, int direction)
{
    if (field->type == FIELD_CHOICE && field->choice_count > 0) {
        const struct choice *choice = field_choice(field, value);
        const int32_t index = choice ? (int32_t)(choice - field->choices) + direction : 0;
        return value_copy(&field->choices[number_wrap(index, (int32_t)field->choice_count)].value);
    }
    if (field->type == FIELD_BOOL) {
        return value_bool(!value_as_bool(value, value_as_int(value, 0) != 0));
    }
    const double number = value_as_real(value, 0);
    if ((field->type != FIELD_INT && field->type != FIELD_REAL) || !(fabs(number) < 1e12)) {
        return (struct value){0};
    }
    const bool fine =
        field->type == FIELD_REAL && fabs(value_as_real(&field->fallback, number)) < 10;
    double next = fine ? round(number * 10 + direction) / 10 : round(number + direction);
    if (field->bounded) {
        next = CLAMP(next, field->low, field->high);
    }
    return field->type == FIELD_INT && fabs(next) < 1e15 ? value_int((int64_t)next)
                                                         : value_real(next);
}

/* Always in quotes, so that spaces can be typed into it. */
static char *text_setting_command(const struct listing *listing, const char *name, const char *text)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s ", listing->verb);
    word_write(name, &line);
    buffer_add_char(&line, '=');
    text_add_quoted(&line, text, strlen(text));
    return buffer_take(&line);
}

static char *prompt_for(const char *line)
{
    return menu_command("prompt", line);
}

static char *describe_link(const struct level *level, int64_t id)
{
    if (id == NO_TARGET) {
        return text_copy("none");
    }
    const struct object *target = level_link_target(level, id);
    if (!target) {
        return text_format("%" PRId64 " (missing)", id);
    }
    const struct area cells = object_cells(target, level_layer(level, target->layer));
    return text_format("%s at %d,%d", target->kind->name, (int)cells.left, (int)cells.top);
}

static void add_leaf(const struct listing *listing, char *name, const struct value *value)
{
    const struct field *known = schema_find(listing->schema, name);
    const struct field field = known ? *known : field_inferred(name, value);
    struct buffer shown = {0};
    field_format(&field, value, &shown);
    struct sidebar_row *row = sidebar_add(listing->sidebar, ROW_ITEM, name, buffer_text(&shown));
    buffer_clear(&shown);
    row->help = text_copy(field.help);
    if (field.type == FIELD_LINK && value->type == VALUE_INT) {
        free(row->value);
        row->value = describe_link(listing->level, value->integer);
    }

    const struct value less = neighbour(&field, value, -1);
    if (less.type != VALUE_NULL) {
        row->less = setting_command(listing, name, less);
        row->more = setting_command(listing, name, neighbour(&field, value, 1));
    }
    if (row->more && (field.type == FIELD_CHOICE || field.type == FIELD_BOOL)) {
        row->command = text_copy(row->more);
        return;
    }
    const bool retyped = field.type == FIELD_ATTACHMENT;
    char *line = field.type == FIELD_TEXT && value->type == VALUE_TEXT
                     ? text_setting_command(listing, name, value->bytes)
                     : setting_command(listing, name, retyped ? value_text("") : value_copy(value));
    row->command = prompt_for(line);
    free(line);
}

/* A map is opened into a row for each thing in it, named by its path. */
static void add_field(const struct listing *listing, char *name, const struct value *value)
{
    if (listing->sidebar->count >= MOST_ROWS) {
        return;
    }
    if (value->type != VALUE_MAP || value->count == 0 || attachment_is(value)) {
        add_leaf(listing, name, value);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        char *path = text_format("%s.%s", name, value->members[i].key);
        add_field(listing, path, &value->members[i].value);
        free(path);
    }
}

static void mark_inherited(struct sidebar *sidebar, size_t first_row, enum field_origin origin)
{
    for (size_t i = first_row; i < sidebar->count; i++) {
        sidebar->rows[i].faint = true;
        text_replace(&sidebar->rows[i].help, origin == ORIGIN_TILE ? "Inherited from its tile"
                                                                   : "Inherited from its template");
    }
}

static void add_fields(const struct listing *listing, struct field_sources sources)
{
    size_t count;
    struct effective_field *fields = effective_fields(&sources, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t first_row = listing->sidebar->count;
        add_field(listing, fields[i].name, fields[i].value);
        if (fields[i].origin == ORIGIN_TEMPLATE || fields[i].origin == ORIGIN_TILE) {
            mark_inherited(listing->sidebar, first_row, fields[i].origin);
        }
    }
    free(fields);
}

static void add_place(struct sidebar *sidebar, const struct document *document,
                      const struct object *object)
{
    const struct area cells = object_cells(object, level_layer(document->level, object->layer));
    struct buffer line = {0};
    buffer_add_text(&line, "place ");
    phrase_place(document->level, object, &line);
    struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, "at", NULL);
    row->value = text_format("%d,%d", (int)cells.left, (int)cells.top);
    row->command = prompt_for(buffer_text(&line));
    buffer_clear(&line);
    if (object_is_boxed(object)) {
        row = sidebar_add(sidebar, ROW_ITEM, "size", NULL);
        row->value = text_format("%dx%d", (int)area_width(cells), (int)area_height(cells));
        row->command = text_copy("stretch");
    }
}

static void add_heading(struct sidebar *sidebar, const char *name, size_t count)
{
    struct sidebar_row *row = sidebar_add(sidebar, ROW_HEADING, name, NULL);
    text_make_upper(row->label);
    row->value = count > 1 ? text_format("%zu selected", count) : NULL;
}

static void add_level(struct sidebar *sidebar, const struct document *document)
{
    const struct level *level = document->level;
    const struct listing listing = {sidebar, &level->game->schema, level, "set level"};
    add_heading(sidebar, "level", 1);
    if (level_has_edges(level)) {
        const struct area cells = document_reach(document);
        struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, "size", NULL);
        row->value = text_format("%dx%d", (int)area_width(cells), (int)area_height(cells));
        row->help = text_copy("Cells to add on the left, top, right and bottom");
        row->command = prompt_for("resize 0 0 0 0");
    }
    add_fields(&listing, level_field_sources(level));
}

void sidebar_add_fields(struct sidebar *sidebar, const struct document *document, bool of_level)
{
    const struct object *object = selection_first(document);
    if (of_level || !object) {
        add_level(sidebar, document);
        return;
    }
    const struct listing listing = {sidebar, &object->kind->schema, document->level, "set"};
    add_heading(sidebar, object->kind->name, document->selected.count);
    if (document->selected.count == 1) {
        add_place(sidebar, document, object);
    }
    add_fields(&listing, object_field_sources(document->level, object));
}

#include "editor/sidebar_fields.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "editor/field_step.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "model/attachment.h"
#include "model/effective_fields.h"
#include "model/link.h"
#include "model/object_owner.h"
#include "syntax/data/words.h"

enum { MOST_ROWS = 500 };

/* The fields of a selection are gathered from this many objects, and from the first of each kind.
 */
enum { MOST_SAMPLED = 100 };

struct listing {
    struct sidebar *sidebar;
    const struct schema *schema;
    const struct level *level;
    const char *owner;          /* what follows the verb of a command: "" or " level" */
    const struct keys *several; /* the selected objects if there is more than one; else NULL */
};

/* Takes `value`. */
static char *setting_command(const struct listing *listing, const char *name, struct value value)
{
    struct buffer line = {0};
    buffer_printf(&line, "set%s ", listing->owner);
    phrase_field(listing->schema, name, &value, &line);
    value_clear(&value);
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

static bool has_field_row(const struct sidebar *sidebar, const char *name)
{
    for (size_t i = sidebar->count; i > 0 && sidebar->rows[i - 1].type == ROW_ITEM; i--) {
        if (sidebar->rows[i - 1].is_field && text_equal(sidebar->rows[i - 1].label, name)) {
            return true;
        }
    }
    return false;
}

/* One kind may store as a number what another stores as yes or no. */
static bool values_agree(const struct value *a, const struct value *b)
{
    if (a->type == VALUE_BOOL && b->type == VALUE_INT) {
        return a->boolean == (b->integer != 0);
    }
    return a->type == VALUE_INT && b->type == VALUE_BOOL ? values_agree(b, a) : value_equal(a, b);
}

/* Whether any selected object has the field with another value. */
static bool is_mixed(const struct listing *listing, const char *name, const struct value *value)
{
    for (size_t i = 0; listing->several && i < listing->several->count; i++) {
        const struct object *object = level_object(listing->level, listing->several->items[i]);
        const struct value *own = object ? field_value_of(listing->level, object, name) : NULL;
        if (own && !values_agree(own, value)) {
            return true;
        }
    }
    return false;
}

static void add_steps(const struct listing *listing, const struct field *field,
                      const struct value *value, struct sidebar_row *row)
{
    const struct value less = field_step(field, value, -1);
    if (less.type == VALUE_NULL) {
        return;
    }
    row->less = setting_command(listing, row->label, less);
    row->more = setting_command(listing, row->label, field_step(field, value, 1));
    if (field->type == FIELD_CHOICE || field->type == FIELD_BOOL) {
        row->command = text_copy(row->more);
    }
    if (listing->several) {
        char *verb = menu_command("adjust", row->label);
        free(row->less);
        free(row->more);
        row->less = text_format("%s -1", verb);
        row->more = text_format("%s 1", verb);
        free(verb);
    }
}

/* Files and tiles are typed at the prompt, which completes them; anything else in its row. */
static void add_typing(const struct listing *listing, const struct field *field, const char *old,
                       struct sidebar_row *row)
{
    const bool is_text = field->type == FIELD_TEXT;
    const bool completes =
        field->type == FIELD_ATTACHMENT || field->type == FIELD_PATH || field->type == FIELD_TILE;
    struct buffer setter = {0};
    buffer_printf(&setter, "set%s ", listing->owner);
    word_write(row->label, &setter);
    buffer_add_char(&setter, '=');
    if (!completes) {
        row->typing = (struct row_typing){text_copy(buffer_text(&setter)), text_copy(old),
                                          is_text ? TYPED_TEXT : TYPED_WORD};
    }
    if (is_text) {
        text_add_quoted(&setter, old, strlen(old));
    } else if (completes && field->type != FIELD_ATTACHMENT && *old != '\0') {
        word_write(old, &setter);
    }
    row->command = prompt_for(buffer_text(&setter));
    buffer_clear(&setter);
}

/* A link is made by pointing, and the points of a single object are moved on the map. */
static void add_gesture(const struct listing *listing, const struct field *field,
                        const struct value *value, struct sidebar_row *row)
{
    const bool is_one_object = *listing->owner == '\0' && !listing->several;
    if (field->lists_links || (field->type == FIELD_LINK && value->type != VALUE_TEXT)) {
        char *verb = text_format("aim%s", listing->owner);
        row->gesture = menu_command(verb, row->label);
        free(verb);
    } else if (field->type == FIELD_POINTS && is_one_object) {
        row->gesture = menu_command("points", row->label);
    }
}

static void add_leaf(const struct listing *listing, char *name, const struct value *value)
{
    if (listing->several && has_field_row(listing->sidebar, name)) {
        return;
    }
    const struct field field = field_definition(listing->level, listing->schema, name, value);
    const bool mixed = is_mixed(listing, name, value);
    struct buffer shown = {0};
    if (!mixed) {
        field_format(&field, value, &shown);
    }
    struct sidebar_row *row =
        sidebar_add(listing->sidebar, ROW_ITEM, name, mixed ? "mixed" : buffer_text(&shown));
    row->is_field = true;
    row->help = text_copy(field.help);
    if (field.type == FIELD_LINK && value->type == VALUE_INT && !mixed) {
        free(row->value);
        row->value = describe_link(listing->level, value->integer);
    }
    add_gesture(listing, &field, value, row);
    add_steps(listing, &field, value, row);
    if (!row->command) {
        add_typing(listing, &field, buffer_text(&shown), row);
    }
    buffer_clear(&shown);
}

static void mark_inherited(struct sidebar *sidebar, size_t first_row, enum field_origin origin)
{
    static const char *const helps[] = {
        [ORIGIN_TEMPLATE] = "Inherited from its template",
        [ORIGIN_TILE] = "Inherited from its tile",
        [ORIGIN_CLASS] = "The default of its class",
    };
    for (size_t i = first_row; i < sidebar->count; i++) {
        sidebar->rows[i].faint = true;
        text_replace(&sidebar->rows[i].help, helps[origin]);
    }
}

/* A map is opened into a row for each thing in it, named by its path. */
static void add_field(const struct listing *listing, char *name, const struct value *value)
{
    if (listing->sidebar->count >= MOST_ROWS) {
        return;
    }
    enum { LONGEST_PATH = 256 }; /* a damaged project may have a class that holds itself */
    const struct value *defaults =
        strlen(name) < LONGEST_PATH ? prototypes_class_defaults(&listing->level->prototypes, value)
                                    : NULL;
    const size_t default_count = defaults ? defaults->count : 0;
    if (value->type != VALUE_MAP || value->count + default_count == 0 || attachment_is(value)) {
        add_leaf(listing, name, value);
        return;
    }
    /* The class gives the order, so that a row stays in its place when it is overridden. */
    for (size_t i = 0; i < default_count; i++) {
        const struct member *member = &defaults->members[i];
        const struct value *own = map_get(value, member->key);
        const size_t first_row = listing->sidebar->count;
        char *path = text_format("%s.%s", name, member->key);
        add_field(listing, path, own ? own : &member->value);
        free(path);
        if (!own) {
            mark_inherited(listing->sidebar, first_row, ORIGIN_CLASS);
        }
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!map_get(defaults, value->members[i].key)) {
            char *path = text_format("%s.%s", name, value->members[i].key);
            add_field(listing, path, &value->members[i].value);
            free(path);
        }
    }
}

static void add_fields(const struct listing *listing, struct field_sources sources)
{
    size_t count;
    struct effective_field *fields = effective_fields(&sources, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t first_row = listing->sidebar->count;
        add_field(listing, fields[i].name, fields[i].value);
        if (fields[i].origin != ORIGIN_OWN && fields[i].origin != ORIGIN_DEFAULT) {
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
    phrase_place(document->level, object, &line);
    struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, "at", NULL);
    row->value = text_format("%d,%d", (int)cells.left, (int)cells.top);
    row->typing =
        (struct row_typing){text_copy("place "), text_copy(buffer_text(&line)), TYPED_WORDS};
    buffer_splice(&line, 0, 0, row->typing.command, strlen(row->typing.command));
    row->command = prompt_for(buffer_text(&line));
    buffer_clear(&line);
    if (object_is_boxed(object)) {
        row = sidebar_add(sidebar, ROW_ITEM, "size", NULL);
        row->value = text_format("%dx%d", (int)area_width(cells), (int)area_height(cells));
        row->command = text_copy("stretch");
    }
}

static void add_owner(struct sidebar *sidebar, const struct object *object)
{
    if (object_owner(object)) {
        sidebar_add(sidebar, ROW_HEADING, object_is_locked(object) ? "locked by" : "from", NULL)
            ->value = text_copy(object_owner(object));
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
    const struct listing listing = {sidebar, &level->game->schema, level, " level"};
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

/* The selected objects of one kind. */
struct kind_count {
    const struct object *first;
    size_t count;
};

/* In the order of the selection. The caller frees the array. */
static struct kind_count *count_kinds(const struct document *document, size_t *kind_count)
{
    struct kind_count *kinds = memory_new(document->level->game->kind_count, sizeof *kinds);
    *kind_count = 0;
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        if (!object) {
            continue;
        }
        size_t at = 0;
        while (at < *kind_count && kinds[at].first->kind != object->kind) {
            at++;
        }
        if (at == *kind_count) {
            kinds[(*kind_count)++].first = object;
        }
        kinds[at].count++;
    }
    return kinds;
}

static void add_object_fields(struct sidebar *sidebar, const struct document *document,
                              const struct object *object)
{
    const struct keys *several = document->selected.count > 1 ? &document->selected : NULL;
    const struct listing listing = {sidebar, &object->kind->schema, document->level, "", several};
    add_fields(&listing, object_field_sources(document->level, object));
}

/* Each kind is named above its fields. A field that kinds share is listed once, and is set on all.
 */
static void add_several(struct sidebar *sidebar, const struct document *document)
{
    size_t count;
    struct kind_count *kinds = count_kinds(document, &count);
    add_heading(sidebar, count > 1 ? "mixed" : kinds[0].first->kind->name,
                document->selected.count);
    for (size_t i = 0; i < count; i++) {
        const struct kind *kind = kinds[i].first->kind;
        if (count > 1) {
            struct sidebar_row *row = sidebar_add(sidebar, ROW_ITEM, kind->name, NULL);
            text_make_upper(row->label);
            row->value = text_format("%zu", kinds[i].count);
            row->help = text_copy("Choose this row to select only these");
            row->command = menu_command("only", kind->name);
        }
        add_object_fields(sidebar, document, kinds[i].first);
        for (size_t j = 0; j < MIN(document->selected.count, MOST_SAMPLED); j++) {
            const struct object *other = level_object(document->level, document->selected.items[j]);
            if (other && other->kind == kind) {
                add_object_fields(sidebar, document, other);
            }
        }
    }
    free(kinds);
}

void sidebar_add_fields(struct sidebar *sidebar, const struct document *document, bool of_level)
{
    const struct object *object = selection_first(document);
    if (of_level || !object) {
        add_level(sidebar, document);
    } else if (document->selected.count > 1) {
        add_several(sidebar, document);
    } else {
        add_heading(sidebar, object->kind->name, 1);
        add_owner(sidebar, object);
        add_place(sidebar, document, object);
        add_object_fields(sidebar, document, object);
    }
}

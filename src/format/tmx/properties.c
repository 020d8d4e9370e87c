#include "format/tmx/properties.h"

#include <string.h>

#include "base/declared_type.h"
#include "base/literal.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/table.h"
#include "base/text.h"
#include "format/tmx/property.h"
#include "format/tmx/residue.h"

#define NOTE_PREFIX "wowed."
#define FIELD_PREFIX "wowed.field."

/* Before the name of a property that would otherwise be taken for an attribute's field. */
#define CLASH_PREFIX "property:"

/* For one element. Fields and their spellings are looked up by name. */
enum { MOST_PROPERTIES = 10000 };

static bool is_note(const char *name)
{
    static const char notes[] =
        "game residue spelt size cell backdrop opaque source tiles anchor exact";
    return text_starts_with(name, NOTE_PREFIX) && text_lists(notes, name + strlen(NOTE_PREFIX));
}

/* Whether the name is a reserved one, after any number of CLASH_PREFIX. */
static bool clashes(const struct property_owner *owner, const char *name)
{
    while (text_starts_with(name, CLASH_PREFIX)) {
        name += strlen(CLASH_PREFIX);
    }
    const bool lower_case = name[strspn(name, "abcdefghijklmnopqrstuvwxyz")] == '\0';
    return owner->reserved && lower_case && text_lists(owner->reserved, name);
}

static const struct field *field_named(const struct property_owner *owner, const char *name)
{
    return owner->schema ? schema_find_exact(owner->schema, name) : NULL;
}

/* The element for a field, or null. A choice goes by its name, unless the file had its value. */
static struct value field_element(const struct property_owner *owner, const char *name,
                                  const struct value *value, const struct value *spelling)
{
    const bool clash = clashes(owner, name);
    if (is_note(name) || text_starts_with(name, FIELD_PREFIX) ||
        (clash && !text_starts_with(name, CLASH_PREFIX))) {
        return (struct value){0};
    }
    const struct field *field = field_named(owner, name);
    const struct choice *choice = field && !spelling ? field_choice(field, value) : NULL;
    struct value shown = choice ? value_text(choice->name) : value_copy(value);
    if (field && field->type == FIELD_LINK && shown.type == VALUE_INT) {
        value_declare(&shown, LINK_TYPE, NULL);
    }
    const struct value element =
        tmx_property_element(clash ? name + strlen(CLASH_PREFIX) : name, &shown, spelling);
    value_clear(&shown);
    return element;
}

bool property_declares_type(const struct schema *schema, const char *name)
{
    const struct field *field = schema ? schema_find_exact(schema, name) : NULL;
    return !field || field->type == FIELD_LITERAL;
}

static struct value field_value(const struct field *field, const struct value *property)
{
    struct value value = tmx_property_value(property);
    if (!field || field->type == FIELD_LITERAL) {
        return value;
    }
    struct value typed;
    struct error ignored; /* text that does not fit is kept, for the check to find */
    /* Tiled's properties are text unless its user chooses otherwise. */
    const bool wants_other = field->type == FIELD_CHOICE || field->type == FIELD_BOOL ||
                             field->type == FIELD_INT || field->type == FIELD_REAL ||
                             field->type == FIELD_LINK;
    if (wants_other && value.type == VALUE_TEXT &&
        field_parse(field, value.bytes, NULL, &typed, &ignored)) {
        value_clear(&value);
        return typed;
    }
    value_undeclare(&value);
    return value;
}

/* Null if the field is written as `property` without any. */
static struct value spelling_of(const struct property_owner *owner, const struct member *field,
                                const struct value *property)
{
    if (property_declares_type(owner->schema, field->key)) {
        return tmx_property_spelling(&field->value, property);
    }
    struct value element = field_element(owner, field->key, &field->value, NULL);
    const bool needs_none = value_equal(&element, property);
    value_clear(&element);
    return needs_none ? (struct value){0} : value_copy(property);
}

struct property_reader {
    const struct property_owner *owner;
    struct value fields;
    struct value *notes;
    struct value spellings; /* by field; see tmx_property_spelling */
    struct value others;    /* [PLACE, NODE] for what else <properties> held */
    struct table names;     /* the hashes of those that were met */
    size_t count;
};

/* A name that repeats has its last value, as in Tiled. */
static void set_field(struct property_reader *found, const char *name, struct value value)
{
    const uint64_t hash = hash_bytes(0, name, strlen(name));
    if (table_get(&found->names, hash)) {
        map_remove(&found->fields, name);
        map_remove(&found->spellings, name);
    }
    table_set(&found->names, hash, 1);
    map_add(&found->fields, name, value);
}

/* Tiled takes any name, and a slip in one would leave the game's field at its default. */
static void warn_if_misspelt(const struct property_owner *owner, const char *name)
{
    if (!owner->report || !owner->schema || field_named(owner, name)) {
        return;
    }
    const struct suggestion nearest = schema_suggest(owner->schema, name);
    if (*nearest.hint) {
        report_add(owner->report, NOTE_WARNING, "the game has no field '%s'%s", name, nearest.hint);
    }
}

static void read_field(struct property_reader *found, const char *name,
                       const struct value *property)
{
    const struct property_owner *owner = found->owner;
    char *key = text_format("%s%s", clashes(owner, name) ? CLASH_PREFIX : "", name);
    set_field(found, key, field_value(field_named(owner, key), property));
    const struct member *field = &found->fields.members[found->fields.count - 1];
    const struct value spelling = spelling_of(owner, field, property);
    if (spelling.type != VALUE_NULL) {
        map_add(&found->spellings, key, spelling);
    }
    free(key);
}

static bool read_property(struct property_reader *found, const struct value *node,
                          struct error *error)
{
    const char *name = xml_is(node, "property") ? xml_attribute(node, "name") : NULL;
    if (++found->count > MOST_PROPERTIES) {
        return error_set(error, "more than the limit of %d properties", MOST_PROPERTIES);
    }
    if (!name) {
        struct value *entry = list_add(&found->others, value_list());
        list_add(entry, value_int((int64_t)found->fields.count));
        list_add(entry, value_copy(node));
    } else if (!is_note(name) && !text_starts_with(name, FIELD_PREFIX)) {
        warn_if_misspelt(found->owner, name);
        read_field(found, name, node);
    } else if (!text_equal(name, GAME_PROPERTY)) {
        const char *text = value_as_text(map_get(xml_attributes(node), "value"), xml_text(node));
        struct value value;
        if (!literal_read(text, found->owner->folder, &value, error)) {
            return error_within(error, "the property %s", name);
        }
        if (is_note(name)) {
            map_set(found->notes, name + strlen(NOTE_PREFIX), value);
        } else {
            set_field(found, name + strlen(FIELD_PREFIX), value);
        }
    }
    return true;
}

static bool is_foreign(const struct member *part)
{
    return part->value.type == VALUE_MAP && !text_equal(part->key, CONTENT) &&
           !text_equal(part->key, STYLE);
}

static void copy_foreign(const struct value *residue, struct value *out)
{
    for (size_t i = 0; value_is(residue, VALUE_MAP) && i < residue->count; i++) {
        if (is_foreign(&residue->members[i]) &&
            !text_equal(residue->members[i].key, RESIDUE_AS_READ)) {
            map_set(out, residue->members[i].key, value_copy(&residue->members[i].value));
        }
    }
}

/* A tag is true only of the value that it was made for, which Tiled may have changed. */
static void restore_tags(struct value *fields, const struct value *spelt)
{
    for (size_t i = 0; spelt && i < fields->count; i++) {
        struct value *value = &fields->members[i].value;
        const struct value *old = map_get(spelt, fields->members[i].key);
        if (old && old->type == value->type && value_equal(old, value)) {
            text_replace(&value->tag, old->tag);
        }
    }
}

static void keep_unless_empty(struct value *residue, const char *part, const char *key,
                              struct value *value)
{
    if (value->count > 0) {
        residue_set(residue, part, key, value_take(value));
    }
}

bool properties_read(const struct property_owner *owner, const struct value *element,
                     struct value *fields, struct value *notes, struct value *residue,
                     struct error *error)
{
    struct property_reader found = {.owner = owner, .notes = notes};
    bool ok = true;
    for (size_t i = XML_FIRST_CHILD; ok && i < element->count; i++) {
        const struct value *list = &element->items[i];
        const bool wanted = xml_is(list, "properties") && xml_child(list, "property");
        for (size_t j = XML_FIRST_CHILD; ok && wanted && j < list->count; j++) {
            ok = read_property(&found, &list->items[j], error);
        }
    }
    restore_tags(&found.fields, map_get(notes, "spelt"));
    copy_foreign(map_get(notes, "residue"), residue);
    keep_unless_empty(residue, STYLE, PROPERTY_SPELLINGS, &found.spellings);
    keep_unless_empty(residue, STYLE, "among properties", &found.others);
    if (!fields) {
        keep_unless_empty(residue, CONTENT, CUSTOM_PROPERTIES, &found.fields);
    }
    for (size_t i = 0; fields && i < found.fields.count; i++) {
        struct member *field = &found.fields.members[i];
        (clashes(owner, field->key) ? map_set : map_add)(fields, field->key,
                                                         value_take(&field->value));
    }
    value_clear(&found.fields);
    table_clear(&found.names);
    return ok;
}

static void add_note(struct value *list, const char *prefix, const char *name,
                     const struct value *value, const char *folder)
{
    char *whole_name = text_format("%s%s", prefix, name);
    struct buffer text = {0};
    literal_write(value, folder, &text);
    struct value *attributes = xml_edit_attributes(list_add(list, xml_element("property")));
    map_add(attributes, "name", value_text(whole_name));
    map_add(attributes, "value", value_text(buffer_text(&text)));
    buffer_clear(&text);
    free(whole_name);
}

/* Adds the other nodes that came before field number `place`. */
static void add_others(struct value *list, const struct value *others, size_t *next, size_t place)
{
    for (; value_is(others, VALUE_LIST) && *next < others->count; ++*next) {
        const struct value *entry = &others->items[*next];
        const struct value *node = value_get_nested(entry, "1");
        if ((uint64_t)value_as_int(value_get_nested(entry, "0"), 0) > place) {
            return;
        }
        if (node) {
            list_add(list, value_copy(node));
        }
    }
}

/* Returns the fields whose tags the properties could not show. */
static struct value add_fields(struct value *list, const struct property_owner *owner,
                               const struct value *fields, const struct value *residue)
{
    const struct value *spellings = residue_get(residue, STYLE, PROPERTY_SPELLINGS);
    const struct value *others = residue_get(residue, STYLE, "among properties");
    struct value spelt = {0};
    size_t next_other = 0;
    for (size_t i = 0; value_is(fields, VALUE_MAP) && i < fields->count; i++) {
        const char *name = fields->members[i].key;
        const struct value *value = &fields->members[i].value;
        const struct value element = field_element(owner, name, value, map_get(spellings, name));
        add_others(list, others, &next_other, i);
        if (element.type == VALUE_NULL) {
            add_note(list, FIELD_PREFIX, name, value, owner->folder);
            continue;
        }
        list_add(list, element);
        if (owner->names_game && value->tag && value->type != VALUE_PATH) {
            map_add(&spelt, name, value_copy(value));
        }
    }
    add_others(list, others, &next_other, SIZE_MAX);
    return spelt;
}

struct value properties_write(const struct property_owner *owner, const struct value *fields,
                              struct value notes, const struct value *residue)
{
    struct value list = xml_element("properties");
    struct value foreign = {0};
    if (!fields) {
        fields = residue_get(residue, CONTENT, CUSTOM_PROPERTIES);
    }
    const struct value spelt = add_fields(&list, owner, fields, residue);
    if (spelt.count > 0) {
        map_add(&notes, "spelt", spelt);
    }
    copy_foreign(residue, &foreign);
    if (foreign.count > 0) {
        map_add(&notes, "residue", foreign);
    }
    for (size_t i = 0; i < notes.count; i++) {
        const struct member *note = &notes.members[i];
        if (text_equal(note->key, "game")) {
            list_add(&list, tmx_property_element(GAME_PROPERTY, &note->value, NULL));
        } else {
            add_note(&list, NOTE_PREFIX, note->key, &note->value, owner->folder);
        }
    }
    value_clear(&notes);
    if (list.count == XML_FIRST_CHILD) {
        value_clear(&list);
    }
    return list;
}

const struct value *properties_peek(const struct value *element, const char *name)
{
    const struct value *list = xml_child(element, "properties");
    for (size_t i = XML_FIRST_CHILD; list && i < list->count; i++) {
        if (text_equal(xml_attribute(&list->items[i], "name"), name)) {
            return map_get(xml_attributes(&list->items[i]), "value");
        }
    }
    return NULL;
}

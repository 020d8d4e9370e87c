#include "diff/property.h"

#include <stddef.h>

#include "base/memory.h"
#include "base/text.h"
#include "diff/struct_member.h"
#include "model/residue.h"

static const struct value nothing;

static const void *part_of(struct subject subject, size_t offset)
{
    return (const char *)subject.instance + offset;
}

static const struct value *residue_of(struct subject subject)
{
    return subject.instance ? part_of(subject, subject_layouts[subject.type].residue) : &nothing;
}

static const struct value *fields_of(struct subject subject)
{
    const size_t offset = subject_layouts[subject.type].fields;
    return subject.instance && offset > 0 ? part_of(subject, offset) : &nothing;
}

static const struct schema *schema_of(struct subject subject)
{
    static const struct schema none;
    if (subject.instance && subject.type == SUBJECT_LEVEL) {
        return &((const struct level *)subject.instance)->game->schema;
    }
    if (subject.instance && subject.type == SUBJECT_OBJECT) {
        return &((const struct object *)subject.instance)->kind->schema;
    }
    return &none;
}

static struct property_value copy_if_present(const struct value *value)
{
    return value ? (struct property_value){true, value_copy(value)} : (struct property_value){0};
}

struct property_value property_read(const struct property *property, struct subject subject)
{
    if (!subject.instance) {
        return (struct property_value){0};
    }
    if (property->member) {
        const struct struct_member *member = property->member;
        struct property_value read = {true,
                                      struct_member_load(member, part_of(subject, member->offset))};
        read.present = member->storage != AS_SHAPE || read.value.type != VALUE_NULL;
        if (member->units > 0) {
            read.units = *(const struct units *)part_of(subject, member->units);
        }
        return read;
    }
    if (property->class == PROPERTY_FIELD) {
        const struct value *own = map_get(fields_of(subject), property->name);
        if (!own && property->field) {
            return (struct property_value){true, value_copy(&property->field->fallback), true};
        }
        return copy_if_present(own);
    }
    const struct value *part = map_get(residue_of(subject), property->part);
    return copy_if_present(property->name ? map_get(part, property->name) : part);
}

bool property_value_equal(const struct property_value *a, const struct property_value *b)
{
    return a->present == b->present && value_equal(&a->value, &b->value) &&
           units_equal(a->units, b->units);
}

static void write_key(struct value *map, const char *key, const struct property_value *value)
{
    if (value->present && !value->is_default) {
        map_set(map, key, value_copy(&value->value));
    } else if (map_get(map, key)) {
        map_remove(map, key);
    }
}

void property_write(const struct property *property, enum subject_type type, void *instance,
                    const struct property_value *value)
{
    char *start = instance;
    struct value *residue = (void *)(start + subject_layouts[type].residue);
    if (property->member) {
        struct_member_store(property->member, start + property->member->offset, &value->value);
        if (property->member->units > 0) {
            *(struct units *)(void *)(start + property->member->units) = value->units;
        }
    } else if (property->class == PROPERTY_FIELD) {
        write_key((void *)(start + subject_layouts[type].fields), property->name, value);
    } else if (!property->name) {
        write_key(residue, property->part, value);
    } else if (value->present) {
        residue_set(residue, property->part, property->name, value_copy(&value->value));
    } else {
        write_key(map_find(residue, property->part), property->name, value);
    }
}

/* Walks the properties that either of two subjects has, each once. */
struct walk {
    struct subject old, new;
    void (*step)(const struct walk *walk, const struct property *property);
    property_visitor *visit_one;
    difference_visitor *visit_difference;
    void *context;
};

/* Visits the keys of `map`, except those that `done` or `schema` has. */
static void walk_keys(const struct walk *walk, struct property property, const struct value *map,
                      const struct value *done, const struct schema *schema)
{
    for (size_t i = 0; value_is(map, VALUE_MAP) && i < map->count; i++) {
        property.name = map->members[i].key;
        if (!map_get(done, property.name) &&
            !(schema && schema_find_exact(schema, property.name))) {
            walk->step(walk, &property);
        }
    }
}

static void walk_fields(const struct walk *walk)
{
    /* Defaults come from one side only, as they do for level_equal. */
    const struct schema *schema = schema_of(walk->old.instance ? walk->old : walk->new);
    struct property property = {.class = PROPERTY_FIELD};
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        walk->step(walk, &(struct property){PROPERTY_FIELD, field->name, .field = field});
    }
    walk_keys(walk, property, fields_of(walk->old), NULL, schema);
    walk_keys(walk, property, fields_of(walk->new), fields_of(walk->old), schema);
}

static bool is_plain_part(const struct value *part)
{
    return !part || part->type == VALUE_MAP || part->count == 0;
}

static void walk_part(const struct walk *walk, const char *name)
{
    const struct value *old = map_get(residue_of(walk->old), name);
    const struct value *new = map_get(residue_of(walk->new), name);
    const struct property property = {.class = PROPERTY_RESIDUE, .part = name};
    if (residue_is_style(name)) {
        return;
    }
    if (is_plain_part(old) && is_plain_part(new)) {
        walk_keys(walk, property, old, NULL, NULL);
        walk_keys(walk, property, new, old, NULL);
    } else {
        walk->step(walk, &property);
    }
}

static void walk_all(const struct walk *walk)
{
    for (const struct struct_member *member = subject_layouts[walk->old.type].members; member->name;
         member++) {
        walk->step(walk, &(struct property){member->class, member->name, .member = member});
    }
    walk_fields(walk);
    const struct value *old = residue_of(walk->old);
    const struct value *new = residue_of(walk->new);
    for (size_t i = 0; i < old->count; i++) {
        walk_part(walk, old->members[i].key);
    }
    for (size_t i = 0; i < new->count; i++) {
        if (!map_get(old, new->members[i].key)) {
            walk_part(walk, new->members[i].key);
        }
    }
}

static bool is_listed(enum subject_type type, const struct property *property,
                      const struct property_value *value)
{
    const struct struct_member *member = property->member;
    return value->present &&
           (!member || !member->optional || !struct_member_is_blank(type, member, &value->value));
}

static void visit_step(const struct walk *walk, const struct property *property)
{
    struct property_value value = property_read(property, walk->old);
    if (is_listed(walk->old.type, property, &value)) {
        walk->visit_one(walk->context, property, &value);
    }
    value_clear(&value.value);
}

void properties_visit(struct subject subject, property_visitor *visit, void *context)
{
    walk_all(&(struct walk){subject, {subject.type, NULL}, visit_step, visit, NULL, context});
}

static void compare_step(const struct walk *walk, const struct property *property)
{
    struct property_value old = property_read(property, walk->old);
    struct property_value new = property_read(property, walk->new);
    const enum subject_type type = walk->old.type;
    if (!property_value_equal(&old, &new) &&
        (is_listed(type, property, &old) || is_listed(type, property, &new))) {
        walk->visit_difference(walk->context, property, &old, &new);
    }
    value_clear(&old.value);
    value_clear(&new.value);
}

void properties_compare(struct subject old, struct subject new, difference_visitor *visit,
                        void *context)
{
    walk_all(&(struct walk){old, new, compare_step, NULL, visit, context});
}

static void flag_content_change(void *differs, const struct property *property,
                                const struct property_value *old, const struct property_value *new)
{
    (void)old;
    (void)new;
    *(bool *)differs |= property->class != PROPERTY_DERIVED;
}

bool subjects_differ(enum subject_type type, const void *old, const void *new)
{
    bool differs = false;
    properties_compare((struct subject){type, old}, (struct subject){type, new},
                       flag_content_change, &differs);
    return differs;
}

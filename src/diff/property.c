#include "diff/property.h"

#include <inttypes.h>
#include <stddef.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

enum storage {
    AS_BOOL,
    AS_INT,
    AS_REAL,
    AS_CELL,
    AS_POINT,
    AS_TEXT,
    AS_SHAPE,
    AS_COLOUR,
    AS_CHOICE,
    AS_GROUPS,
    AS_VALUE
};

struct struct_member {
    const char *name;
    size_t offset;
    enum storage storage;
    enum property_class class;
    bool optional; /* the member is not listed while it equals a blank layer's, or else zero */
    const char *const *choices;
    size_t units; /* the offset of the member's `struct units`; 0 if the member has no units */
};

#define OPTIONAL(name, type, member, storage)                                                      \
    {                                                                                              \
        name, offsetof(struct type, member), storage, .optional = true                             \
    }
#define OPTIONAL_CHOICE(name, type, member, names)                                                 \
    {                                                                                              \
        name, offsetof(struct type, member), AS_CHOICE, .optional = true, .choices = (names)       \
    }

static const struct struct_member level_members[] = {
    {"width", offsetof(struct level, size.x), AS_REAL},
    {"height", offsetof(struct level, size.y), AS_REAL},
    OPTIONAL_CHOICE("orientation", level, projection.orientation, orientation_names),
    OPTIONAL_CHOICE("render_order", level, projection.render_order, render_order_names),
    OPTIONAL_CHOICE("stagger_axis", level, projection.stagger_axis, stagger_axis_names),
    OPTIONAL_CHOICE("stagger_index", level, projection.stagger_index, stagger_index_names),
    OPTIONAL("hex_side", level, projection.hex_side, AS_INT),
    OPTIONAL("tile_size", level, projection.tile_size, AS_CELL),
    OPTIONAL("groups", level, groups, AS_GROUPS),
    {0},
};

static const struct struct_member tileset_members[] = {
    {"name", offsetof(struct tileset, name), AS_TEXT},
    {"image", offsetof(struct tileset, image), AS_VALUE},
    {"tile_width", offsetof(struct tileset, tile_width), AS_INT},
    {"tile_height", offsetof(struct tileset, tile_height), AS_INT},
    {"margin", offsetof(struct tileset, margin), AS_CELL},
    {"spacing", offsetof(struct tileset, spacing), AS_CELL},
    {"columns", offsetof(struct tileset, columns), AS_INT, PROPERTY_DERIVED},
    {"rows", offsetof(struct tileset, rows), AS_INT, PROPERTY_DERIVED},
    {"first_number", offsetof(struct tileset, first_number), AS_INT, PROPERTY_DERIVED},
    {"offset", offsetof(struct tileset, offset), AS_POINT, PROPERTY_DERIVED},
    OPTIONAL_CHOICE("object_alignment", tileset, object_alignment, alignment_names),
    {0},
};

static const struct struct_member layer_members[] = {
    {"name", offsetof(struct layer, name), AS_TEXT},
    {"cell_width", offsetof(struct layer, cell_width), AS_INT},
    {"cell_height", offsetof(struct layer, cell_height), AS_INT},
    {"offset", offsetof(struct layer, offset), AS_POINT},
    {"hidden", offsetof(struct layer, hidden), AS_BOOL},
    OPTIONAL("hidden_itself", layer, hidden_itself, AS_BOOL),
    OPTIONAL("locked", layer, locked, AS_BOOL),
    OPTIONAL("group", layer, group, AS_INT),
    OPTIONAL("opacity", layer, opacity, AS_REAL),
    OPTIONAL("tint", layer, tint, AS_COLOUR),
    OPTIONAL("object_colour", layer, object_colour, AS_COLOUR),
    OPTIONAL_CHOICE("draw_order", layer, draw_order, draw_order_names),
    OPTIONAL("image", layer, image, AS_VALUE),
    {"source", offsetof(struct layer, source), AS_INT, PROPERTY_DERIVED},
    {"backdrop", offsetof(struct layer, backdrop), AS_BOOL, PROPERTY_DERIVED},
    {0},
};

static const struct struct_member object_members[] = {
    {"position", offsetof(struct object, position), AS_POINT,
     .units = offsetof(struct object, position_units)},
    {"size", offsetof(struct object, size), AS_POINT, .units = offsetof(struct object, size_units)},
    {"anchor", offsetof(struct object, anchor), AS_POINT},
    {"shape", offsetof(struct object, shape), AS_SHAPE},
    {0},
};

/* Where a type keeps its properties. */
static const struct layout {
    const struct struct_member *members;
    size_t residue;
    size_t fields; /* 0 if it has none */
} layouts[] = {
    [SUBJECT_LEVEL] = {level_members, offsetof(struct level, residue),
                       offsetof(struct level, fields)},
    [SUBJECT_TILESET] = {tileset_members, offsetof(struct tileset, residue)},
    [SUBJECT_LAYER] = {layer_members, offsetof(struct layer, residue),
                       offsetof(struct layer, fields)},
    [SUBJECT_OBJECT] = {object_members, offsetof(struct object, residue),
                        offsetof(struct object, fields)},
};

static const struct value nothing;

static const void *part_of(struct subject subject, size_t offset)
{
    return (const char *)subject.instance + offset;
}

static const struct value *residue_of(struct subject subject)
{
    return subject.instance ? part_of(subject, layouts[subject.type].residue) : &nothing;
}

static const struct value *fields_of(struct subject subject)
{
    const size_t offset = layouts[subject.type].fields;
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

static struct value pair_of(struct value first, struct value second)
{
    struct value pair = value_list();
    list_add(&pair, first);
    list_add(&pair, second);
    return pair;
}

static struct value load_shape(const struct object_shape *shape)
{
    char *text = object_shape_text(object_shape_own(shape));
    const struct value value = text ? value_text(text) : nothing;
    free(text);
    return value;
}

static void store_shape(struct object_shape **shape, const struct value *value)
{
    free(*shape);
    *shape = object_shape_read(value_as_text(value, NULL));
}

static struct value load_groups(const struct groups *groups);
static void store_groups(struct groups *groups, const struct value *map);

static struct value load_member(const struct struct_member *member, const void *place)
{
    struct buffer digits = {0};
    const struct cell *cell = place;
    const struct point *point = place;
    char *const *text = place;
    switch (member->storage) {
    case AS_BOOL:
        return value_bool(*(const bool *)place);
    case AS_INT:
        return value_int(*(const int32_t *)place);
    case AS_REAL:
        return value_real(*(const double *)place);
    case AS_CELL:
        return pair_of(value_int(cell->x), value_int(cell->y));
    case AS_POINT:
        return pair_of(value_real(point->x), value_real(point->y));
    case AS_TEXT:
        return *text ? value_text(*text) : nothing;
    case AS_SHAPE:
        return load_shape(*(struct object_shape *const *)place);
    case AS_COLOUR:
        colour_write(*(const colour *)place, &digits);
        return value_take_text(&digits);
    case AS_CHOICE:
        return value_text(member->choices[*(const uint32_t *)place]);
    case AS_GROUPS:
        return load_groups(place);
    case AS_VALUE:
        break;
    }
    return value_copy(place);
}

/* Returns the index of `name`, which must be one of the choices. */
static uint32_t position_of_choice(const char *const *choices, const char *name)
{
    uint32_t position = 0;
    while (!text_equal(choices[position], name)) {
        position++;
    }
    return position;
}

static void store_member(const struct struct_member *member, void *place, const struct value *value)
{
    switch (member->storage) {
    case AS_BOOL:
        *(bool *)place = value->boolean;
        break;
    case AS_INT:
        *(int32_t *)place = (int32_t)value->integer;
        break;
    case AS_REAL:
        *(double *)place = value->real;
        break;
    case AS_CELL:
        *(struct cell *)place =
            (struct cell){(int32_t)value->items[0].integer, (int32_t)value->items[1].integer};
        break;
    case AS_POINT:
        *(struct point *)place = (struct point){value->items[0].real, value->items[1].real};
        break;
    case AS_TEXT:
        text_replace(place, value_as_text(value, NULL));
        break;
    case AS_SHAPE:
        store_shape(place, value);
        break;
    case AS_COLOUR:
        colour_read(value->bytes, place);
        break;
    case AS_CHOICE:
        *(uint32_t *)place = position_of_choice(member->choices, value->bytes);
        break;
    case AS_GROUPS:
        store_groups(place, value);
        break;
    case AS_VALUE:
        value_clear(place);
        *(struct value *)place = value_copy(value);
        break;
    }
}

/* Returns whether `value` is what the member has when nothing has set it. */
static bool is_blank(enum subject_type type, const struct struct_member *member,
                     const struct value *value)
{
    static const max_align_t zeros[4];
    const struct layer blank = layer_blank(LAYER_OPAQUE, 1, 1);
    struct value unset =
        load_member(member, type == SUBJECT_LAYER ? (const char *)&blank + member->offset
                                                  : (const char *)zeros);
    const bool same = value_equal(&unset, value);
    value_clear(&unset);
    return same;
}

/* A map from each group's id to a map of its settings, so that groups merge one by one. */
static struct value load_groups(const struct groups *groups)
{
    struct value map = value_map();
    for (size_t i = 0; i < groups->count; i++) {
        const struct layer *group = groups->items[i];
        char *id = text_format("%" PRIu32, group->id);
        struct value *settings = map_add(&map, id, value_map());
        free(id);
        for (const struct struct_member *member = layer_members; member->name; member++) {
            struct value value = load_member(member, (const char *)group + member->offset);
            if (!is_blank(SUBJECT_LAYER, member, &value)) {
                map_add(settings, member->name, value_take(&value));
            }
            value_clear(&value);
        }
        if (group->fields.count > 0) {
            map_add(settings, "fields", value_copy(&group->fields));
        }
        map_add(settings, "residue", value_copy(&group->residue));
    }
    return map;
}

static void store_groups(struct groups *groups, const struct value *map)
{
    const struct layer blank = layer_blank(LAYER_OPAQUE, 1, 1);
    groups_clear(groups);
    for (size_t i = 0; i < map->count; i++) {
        const struct value *settings = &map->members[i].value;
        const struct value *fields = map_get(settings, "fields");
        struct layer *group = layer_new_like(&blank);
        group->id = (uint32_t)strtoul(map->members[i].key, NULL, 10);
        for (const struct struct_member *member = layer_members; member->name; member++) {
            if (map_get(settings, member->name)) {
                store_member(member, (char *)group + member->offset,
                             map_get(settings, member->name));
            }
        }
        group->fields = value_copy(fields ? fields : &nothing);
        group->residue = value_copy(map_get(settings, "residue"));
        groups_add(groups, group);
    }
    groups_sort(groups);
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
        struct property_value read = {true, load_member(member, part_of(subject, member->offset))};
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
    struct value *residue = (void *)(start + layouts[type].residue);
    if (property->member) {
        store_member(property->member, start + property->member->offset, &value->value);
        if (property->member->units > 0) {
            *(struct units *)(void *)(start + property->member->units) = value->units;
        }
    } else if (property->class == PROPERTY_FIELD) {
        write_key((void *)(start + layouts[type].fields), property->name, value);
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
    for (const struct struct_member *member = layouts[walk->old.type].members; member->name;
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
           (!member || !member->optional || !is_blank(type, member, &value->value));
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

#include "diff/struct_member.h"

#include <inttypes.h>
#include <stddef.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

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

const struct subject_layout subject_layouts[] = {
    [SUBJECT_LEVEL] = {level_members, offsetof(struct level, residue),
                       offsetof(struct level, fields)},
    [SUBJECT_TILESET] = {tileset_members, offsetof(struct tileset, residue)},
    [SUBJECT_LAYER] = {layer_members, offsetof(struct layer, residue),
                       offsetof(struct layer, fields)},
    [SUBJECT_OBJECT] = {object_members, offsetof(struct object, residue),
                        offsetof(struct object, fields)},
};

static const struct value nothing;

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

struct value struct_member_load(const struct struct_member *member, const void *place)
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

void struct_member_store(const struct struct_member *member, void *place, const struct value *value)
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

bool struct_member_is_blank(enum subject_type type, const struct struct_member *member,
                            const struct value *value)
{
    static const max_align_t zeros[4];
    const struct layer blank = layer_blank(LAYER_OPAQUE, 1, 1);
    struct value unset =
        struct_member_load(member, type == SUBJECT_LAYER ? (const char *)&blank + member->offset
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
            struct value value = struct_member_load(member, (const char *)group + member->offset);
            if (!struct_member_is_blank(SUBJECT_LAYER, member, &value)) {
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
                struct_member_store(member, (char *)group + member->offset,
                                    map_get(settings, member->name));
            }
        }
        group->fields = value_copy(fields ? fields : &nothing);
        group->residue = value_copy(map_get(settings, "residue"));
        groups_add(groups, group);
    }
    groups_sort(groups);
}

#include "syntax/godot/variant_types.h"

#include <float.h>
#include <math.h>

#include "base/text.h"

/* The types are listed in the order of the engine's numbers for them. */
const struct variant_type_info variant_types[VARIANT_TYPE_COUNT] = {
    {"Nil", NULL, BODY_NOTHING, 0},
    {"bool", NULL, BODY_BOOL, 0},
    {"int32", "int64", BODY_INT, 0},
    {"float32", "float64", BODY_FLOAT, 0},
    {"String", NULL, BODY_TEXT, 0},
    {"Vector2", "Vector2_64", BODY_REALS, 2},
    {"Vector2i", NULL, BODY_INTS, 2},
    {"Rect2", "Rect2_64", BODY_REALS, 4},
    {"Rect2i", NULL, BODY_INTS, 4},
    {"Vector3", "Vector3_64", BODY_REALS, 3},
    {"Vector3i", NULL, BODY_INTS, 3},
    {"Transform2D", "Transform2D_64", BODY_REALS, 6},
    {"Vector4", "Vector4_64", BODY_REALS, 4},
    {"Vector4i", NULL, BODY_INTS, 4},
    {"Plane", "Plane_64", BODY_REALS, 4},
    {"Quaternion", "Quaternion_64", BODY_REALS, 4},
    {"AABB", "AABB_64", BODY_REALS, 6},
    {"Basis", "Basis_64", BODY_REALS, 9},
    {"Transform3D", "Transform3D_64", BODY_REALS, 12},
    {"Projection", "Projection_64", BODY_REALS, 16},
    {"Color", NULL, BODY_REALS, 4},
    {"StringName", NULL, BODY_TEXT, 0},
    {"NodePath", NULL, BODY_NODE_PATH, 0},
    {"RID", NULL, BODY_ID, 0},
    {"Object", "ObjectID", BODY_OBJECT, 0},
    {"Callable", NULL, BODY_NOTHING, 0},
    {"Signal", NULL, BODY_SIGNAL, 0},
    {"Dictionary", NULL, BODY_DICTIONARY, 0},
    {"Array", NULL, BODY_ARRAY, 0},
    {"PackedByteArray", NULL, BODY_PACKED, 1},
    {"PackedInt32Array", NULL, BODY_PACKED, 4},
    {"PackedInt64Array", NULL, BODY_PACKED, 8},
    {"PackedFloat32Array", NULL, BODY_PACKED, 4},
    {"PackedFloat64Array", NULL, BODY_PACKED, 8},
    {"PackedStringArray", NULL, BODY_TEXTS, 0},
    {"PackedVector2Array", "PackedVector2Array_64", BODY_PACKED, 8},
    {"PackedVector3Array", "PackedVector3Array_64", BODY_PACKED, 12},
    {"PackedColorArray", NULL, BODY_PACKED, 16},
    {"PackedVector4Array", "PackedVector4Array_64", BODY_PACKED, 16},
};

const char *variant_type_name(enum variant_type type)
{
    if (type == VARIANT_INT || type == VARIANT_FLOAT) {
        return type == VARIANT_INT ? "int" : "float";
    }
    return variant_types[type].tag;
}

static bool fits_float(double real)
{
    return isinf(real) || (fabs(real) <= (double)FLT_MAX && (double)(float)real == real);
}

struct variant_head head_for(const struct value *value)
{
    static const enum variant_type untagged[] = {
        [VALUE_NULL] = VARIANT_NIL,       [VALUE_BOOL] = VARIANT_BOOL,
        [VALUE_INT] = VARIANT_INT,        [VALUE_REAL] = VARIANT_FLOAT,
        [VALUE_TEXT] = VARIANT_STRING,    [VALUE_BYTES] = VARIANT_PACKED_BYTES,
        [VALUE_PATH] = VARIANT_STRING,    [VALUE_LIST] = VARIANT_ARRAY,
        [VALUE_MAP] = VARIANT_DICTIONARY,
    };
    const char *tag = value->type == VALUE_PATH ? NULL : value->tag;
    for (int type = 0; tag && type < VARIANT_TYPE_COUNT; type++) {
        const bool wide = text_equal(tag, variant_types[type].wide_tag);
        if (wide || text_equal(tag, variant_types[type].tag)) {
            return (struct variant_head){.type = (enum variant_type)type, .wide = wide};
        }
    }
    const int64_t integer = value_as_int(value, 0);
    return (struct variant_head){
        .type = untagged[value->type],
        .wide = value->type == VALUE_REAL ? !fits_float(value->real)
                                          : integer < INT32_MIN || integer > INT32_MAX,
    };
}

enum variant_type variant_type_of(const struct value *value)
{
    return head_for(value).type;
}

void variant_head_clear(struct variant_head *head)
{
    value_clear(&head->first_type);
    value_clear(&head->second_type);
}

bool head_has_count(const struct variant_head *head)
{
    switch (variant_types[head->type].body) {
    case BODY_OBJECT:
        return head->first_type.count > 0; /* an id or a null Object has no class */
    case BODY_DICTIONARY:
    case BODY_ARRAY:
    case BODY_PACKED:
    case BODY_TEXTS:
        return true;
    default:
        return false;
    }
}

size_t head_item_size(const struct variant_head *head)
{
    const struct variant_type_info *row = &variant_types[head->type];
    return row->body == BODY_PACKED ? (size_t)row->size << head->wide : sizeof(uint32_t);
}

size_t head_cost(const struct variant_head *head)
{
    const struct variant_type_info *row = &variant_types[head->type];
    const bool wrapped = row->body == BODY_NODE_PATH || row->body == BODY_OBJECT ||
                         row->body == BODY_SIGNAL || head->first_type.type != VALUE_NULL ||
                         head->second_type.type != VALUE_NULL;
    if (wrapped) {
        return 4;
    }
    if (head->type <= VARIANT_STRING) {
        return 1;
    }
    return 2 + (row->body == BODY_PACKED ? 0 : row->size / 3);
}

bool count_values(size_t *values_left, size_t cost, struct error *error)
{
    if (cost > *values_left) {
        return error_set(error, "more than the limit of %zu Mi values besides cells and objects",
                         LIMIT_GODOT_VALUES / MEBI);
    }
    *values_left -= cost;
    return true;
}

bool check_depth(const struct variant_head *head, int depth, struct error *error)
{
    const bool nests = head->type == VARIANT_ARRAY || head->type == VARIANT_DICTIONARY ||
                       head->type == VARIANT_OBJECT;
    return !nests || depth < LIMIT_NESTING ||
           error_set(error, "nested past the limit of %d levels", LIMIT_NESTING);
}

/* Variants to values and back. */
#include "base/file.h"
#include "base/literal.h"
#include "base/memory.h"
#include "support/support.h"
#include "syntax/godot/variant.h"

static bool decode(const struct buffer *file, struct value *out, struct error *error)
{
    struct variant_reader reader = {.values_left = LIMIT_GODOT_VALUES, .error = error};
    *out = (struct value){0};
    const bool ok = payload_open(&reader.payload, file->bytes, file->size, false, error) &&
                    variant_read(&reader, 0, out);
    payload_close(&reader.payload);
    return ok;
}

static bool encode_literal(const char *literal, struct buffer *file, struct error *error)
{
    struct variant_writer writer = {.out = file, .values_left = LIMIT_GODOT_VALUES, .error = error};
    struct value value;
    assert_ok(literal_read(literal, NULL, &value, error), error);
    payload_begin(file);
    const bool ok = variant_write(&writer, 0, &value) && payload_end(file, error);
    value_clear(&value);
    return ok;
}

/* The caller frees it. */
static char *literal_of(const struct buffer *file)
{
    struct error error;
    struct value value;
    struct buffer literal = {0};
    assert_ok(decode(file, &value, &error), &error);
    literal_write(&value, NULL, &literal);
    value_clear(&value);
    return buffer_take(&literal);
}

/* Returns how many bytes differ. Each must have become zero, as padding does. */
static size_t reencode_through_text(const char *name)
{
    struct error error;
    struct buffer file = {0};
    struct buffer again = {0};
    char *path = shared_path(name);
    assert_ok(file_read(path, &file, &error), &error);
    char *literal = literal_of(&file);
    assert_ok(encode_literal(literal, &again, &error), &error);
    assert_int_equal(again.size, file.size);
    size_t differing = 0;
    for (size_t i = 0; i < file.size; i++) {
        if (again.bytes[i] != file.bytes[i]) {
            assert_int_equal(again.bytes[i], 0);
            assert_int_not_equal(i % 4, 0);
            differing++;
        }
    }
    free(literal);
    free(path);
    buffer_clear(&file);
    buffer_clear(&again);
    return differing;
}

static void every_type_that_the_engine_wrote_reencodes_the_same(void **state)
{
    (void)state;
    /* The engine leaves the padding of a NodePath's names unset; these have 11 such bytes. */
    assert_in_range(reencode_through_text("corpus/wow/engine-cases/variant_zoo.dat"), 0, 11);
    assert_int_equal(reencode_through_text("corpus/wow/engine-cases/objects.dat"), 0);
}

static void stored_forms_keep_their_spelling(void **state)
{
    (void)state;
    static const char *const literals[] = {
        "[null, true, -1, 2147483648, 0.5, 0.1, nan, -inf, -0.0]",
        "[\"a\\u0000b\", base64\"AQ==\", {}, []]",
        "[int64(1), float64(0.5), float32(nan), StringName(\"a\"), RID(0), Callable(null)]",
        "[Vector2([64.3, 3.4028234663852886e+38]), Vector2_64([0.1, 1e+300]), Vector2i([1, -2])]",
        "[PackedVector2Array_64(base64\"AAAAAAAAAAAAAAAAAAAAAA==\"), PackedStringArray([\"\"])]",
        "[ObjectID(7), Signal({\"name\": \"hit\", \"object\": 7})]",
        "NodePath({\"absolute\": true, \"names\": [\"root\"], \"subnames\": []})",
        "Object({\"class\": \"\", \"properties\": {}})",
        "Object({\"class\": \"Resource\", \"properties\": {\"a\": 1}})",
        "Array({\"type\": script(\"res://a.gd\"), \"items\": [null]})",
        "Dictionary({\"key_type\": 2, \"value_type\": \"Node\", \"pairs\": []})",
        "Dictionary({\"key_type\": null, \"value_type\": null, \"pairs\": [[\"a\", 1], [2, 3]]})",
    };
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        struct error error;
        struct buffer file = {0};
        assert_ok(encode_literal(literals[i], &file, &error), &error);
        char *again = literal_of(&file);
        assert_string_equal(again, literals[i]);
        free(again);
        buffer_clear(&file);
    }
}

static void a_value_that_belies_its_tag_is_not_written(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Vector2([1.0])", "marked Vector2"},
        {"Vector2(\"ab\")", "marked Vector2"},
        {"Vector2([1e300, 0])", "too large"},
        {"Vector2i([1, 2147483648])", "marked Vector2i"},
        {"PackedInt32Array(base64\"AQ==\")", "marked PackedInt32Array"},
        {"PackedStringArray([1])", "marked PackedStringArray"},
        {"StringName(1)", "marked StringName"},
        {"Callable(1)", "marked Callable"},
        {"Signal({\"name\": \"hit\"})", "marked Signal"},
        {"NodePath(\"a/b\")", "marked NodePath"},
        {"Object({\"class\": \"\", \"properties\": {\"a\": 1}})", "marked Object"},
        {"Object({\"class\": 1, \"properties\": {}})", "marked Object"},
        {"Array({\"type\": 39, \"items\": []})", "item type"},
        {"Dictionary({\"pairs\": [[1]]})", "marked Dictionary"},
        {"{\"\\xff\": 1}", "not UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct buffer file = {0};
        assert_false(encode_literal(cases[i][0], &file, &error));
        assert_contains(error.message, cases[i][1]);
        buffer_clear(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_that_the_engine_wrote_reencodes_the_same),
        cmocka_unit_test(stored_forms_keep_their_spelling),
        cmocka_unit_test(a_value_that_belies_its_tag_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

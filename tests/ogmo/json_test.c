#include "support/support.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "syntax/json/json.h"
#include "syntax/json/json_tree.h"

static void assert_written(const struct value *value, enum json_layout layout, const char *expected)
{
    struct buffer out = {0};
    json_write(value, layout, 0, &out);
    assert_string_equal(buffer_text(&out), expected);
    buffer_clear(&out);
}

static void assert_rewritten(const char *text, enum json_layout layout, const char *expected)
{
    struct value value;
    struct error error;
    assert_ok(json_read(text, strlen(text), &value, &error), &error);
    assert_written(&value, layout, expected);
    value_clear(&value);
}

static void documents_come_back_as_they_were(void **state)
{
    (void)state;
    static const char *const documents[] = {
        "null",
        "7",
        "[-0,-0.0,1.0,1.50,1E3,1e-7,0.1,-9223372036854775808,9223372036854775808]",
        "[123456789012345678901234567890,-123456789012345678901234567890]",
        "{\"z\":1,\"\":[true,false,null],\"a\":{\"z\":{}},\"-3\\\"4\\\\\":5}",
        "[[],[[]],[1,[2,[3,[4,[5]]]]],[[1,2],[],[-1]],\"[7,\\\"[8]\",{\"[9]\":[0.5]},[6,null],7]",
        "[\"a\\u0000b\",\"\xF0\x9F\xA5\x95\",\"\\\\x\"]",
    };
    for (size_t i = 0; i < COUNT_OF(documents); i++) {
        assert_rewritten(documents[i], JSON_COMPACT, documents[i]);
    }
    assert_rewritten("\xEF\xBB\xBF [\"\\ud83e\\udd55\\/\"]\r\n", JSON_COMPACT,
                     "[\"\xF0\x9F\xA5\x95/\"]");
}

static void layouts_differ_only_in_spaces(void **state)
{
    (void)state;
    const char *text = "{\"a\":[1,2],\"b\":[{\"c\":1}]}";
    assert_rewritten(text, JSON_ONE_LINE, "{\"a\": [1, 2], \"b\": [{\"c\": 1}]}");
    assert_rewritten(text, JSON_INDENTED,
                     "{\n  \"a\": [1, 2],\n  \"b\": [\n    {\"c\": 1}\n  ]\n}");
}

static void rows_of_integers_read_as_any_others(void **state)
{
    (void)state;
    assert_rewritten("[1,\n0, 9999,10000, 4294967296, -1, 2,\n3, 4.5,\n6,\n6,\n7, [8,\n9, 1], 2]",
                     JSON_COMPACT, "[1,0,9999,10000,4294967296,-1,2,3,4.5,6,6,7,[8,9,1],2]");
    static const char *const invalid[] = {
        "[1,\n01, 2]", "[1\n2, 3]", "[1,\n2,, 3]", "[1,\n2, ]", "[1,\n2,", "{\"a\":1,\n2, \"b\":3}",
        "[1],\n2, 3",
    };
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        struct value value;
        struct error error;
        assert_false(json_read(invalid[i], strlen(invalid[i]), &value, &error));
    }
}

static void repeated_lines_read_as_any_others(void **state)
{
    (void)state;
    assert_rewritten("[\n [1],\n [1],\n [1],\n [1]\n]", JSON_COMPACT, "[[1],[1],[1],[1]]");
    assert_rewritten("[\r\n1,\"a\",\r\n1,\"a\",\r\n2]", JSON_COMPACT, "[1,\"a\",1,\"a\",2]");
    assert_rewritten("[[0,\n1],[2,3,\n1],[2,3,\n4]]", JSON_COMPACT, "[[0,1],[2,3,1],[2,3,4]]");
    assert_rewritten("[\n[1,\n[1,\n2]]]", JSON_COMPACT, "[[1,[1,2]]]");
    assert_rewritten("[[[\n1],\n1],\n2]", JSON_COMPACT, "[[[1],1],2]");
}

static void faults_are_named_and_placed(void **state)
{
    (void)state;
    static const struct {
        const char *text, *cause;
        uint32_t line, column;
    } cases[] = {
        {"", "ends too soon", 1, 1},
        {"{\"a\": [1,", "ends too soon", 1, 10},
        {"{\"a\": 1,\n \"\\u0061\": 2}", "'a' appears twice", 2, 2},
        {"{\"a\\u0000b\": 1}", "cannot hold \\u0000", 1, 2},
        {"{} {}", "more text follows", 1, 4},
        {"[1,]", "not valid JSON", 1, 4},
        {"[[1,2],\n[3,4],,[5]]", "not valid JSON", 2, 7},
        {"[[1,2],\n[3,1e999]]", "too large", 2, 4},
        {"{\"a\": 1,\n}", "a comma cannot come before '}'", 2, 1},
        {"[\n1,\n1,\n1,\n]", "a comma cannot come before ']'", 5, 1},
        {"[1\n,2,\n,2,\n3]", "not valid JSON", 3, 1},
        {"[\n1\n1\n]", "not valid JSON", 3, 1},
        {"{\n\"a\":1,\n\"a\":1,\n\"b\":2}", "'a' appears twice", 3, 1},
        {"[1 2]", "not valid JSON", 1, 4},
        {"[\"\xC3\xA9\", NaN]", "'NaN'", 1, 7},
        {"[01]", "'01'", 1, 2},
        {"[1.]", "'1.'", 1, 2},
        {"{'a': 1}", "''a''", 1, 2},
        {"[1] // why", "'//'", 1, 5},
        {"[1e999]", "too large", 1, 2},
        {"[\"\\ud83e\"]", "half of a character", 1, 2},
        {"[\"\\x41\"]", "no escape", 1, 3},
        {"[\"a\nb\"]", "must be escaped", 1, 4},
        {"[\"\xE9\"]", "not UTF-8", 1, 3},
        {"[1,\r2,\r\"\\u12x4\"]", "no escape", 3, 2},
        {"[\"a", "closing quote", 1, 2},
    };
    struct value value;
    struct error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(json_read(cases[i].text, strlen(cases[i].text), &value, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
        assert_int_equal(value.type, VALUE_NULL);
    }
    assert_false(json_read("[]\0[]", 5, &value, &error));
    assert_contains(error.message, "NUL");
}

static void assert_span(const struct buffer *text, const struct json *node, const char *expected)
{
    const struct json_span span = json_span(node);
    assert_int_equal(span.end - span.start, strlen(expected));
    assert_memory_equal(text->bytes + span.start, expected, strlen(expected));
}

static void nodes_can_be_walked_and_know_their_place(void **state)
{
    (void)state;
    struct buffer text = {0};
    struct error error;
    buffer_add_text(&text,
                    "\xEF\xBB\xBF {\"H\xC3\xB6hle\" : [[1,-2], 1.50, \"\\n\", {\"a\":7}, null],"
                    "\r\n\"b\\u0062\": \"x\\\"\" }\n");
    struct json *root = json_parse(&text, &error);
    assert_ok(root != NULL, &error);
    assert_int_equal(json_span(root).start, 1);
    assert_int_equal(json_span(root).end, text.size - 1);
    assert_span(&text, json_get(root, "bb"), "\"x\\\"\"");
    assert_string_equal(json_text(json_get(root, "bb"), NULL), "x\"");
    assert_null(json_get(root, "a"));
    assert_null(json_after(root));

    const struct json *list = json_get(root, "H\xC3\xB6hle");
    const struct json *pair = json_first(list);
    const struct json *object = json_after(json_after(json_after(pair)));
    double number;
    assert_int_equal(json_count(list), 5);
    assert_int_equal(json_count(pair), 2);
    assert_true(json_number(json_after(json_first(pair)), &number) && number == -2);
    assert_true(json_number(json_after(pair), &number) && number == 1.5);
    assert_span(&text, object, "{\"a\":7}");
    assert_span(&text, json_get(object, "a"), "7");
    assert_null(json_after(json_after(object)));
    free(root);
    buffer_clear(&text);
}

static void nesting_is_allowed_up_to_the_limit(void **state)
{
    (void)state;
    for (size_t depth = LIMIT_NESTING; depth <= LIMIT_NESTING + 1; depth++) {
        struct buffer text = {0};
        buffer_add_repeated(&text, '[', depth);
        buffer_add_char(&text, '1');
        buffer_add_repeated(&text, ']', depth);
        struct value value;
        struct error error;
        assert_int_equal(json_read(text.bytes, text.size, &value, &error), depth == LIMIT_NESTING);
        value_clear(&value);
        buffer_clear(&text);
    }
}

static void what_json_lacks_is_written_as_the_nearest_thing(void **state)
{
    (void)state;
    struct value list = value_list();
    list_add(&list, value_real((double)NAN));
    list_add(&list, value_bytes("\1\2\3", 3));
    list_add(&list, value_text("a\xFF"));
    list_add(&list, value_tagged(value_int(2), "3"));
    list_add(&list, value_tagged(value_real(1.5), "1.5, 2"));
    assert_written(&list, JSON_COMPACT, "[null,\"AQID\",\"a\xEF\xBF\xBD\",2,1.5]");
    value_clear(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_come_back_as_they_were),
        cmocka_unit_test(layouts_differ_only_in_spaces),
        cmocka_unit_test(rows_of_integers_read_as_any_others),
        cmocka_unit_test(repeated_lines_read_as_any_others),
        cmocka_unit_test(faults_are_named_and_placed),
        cmocka_unit_test(nodes_can_be_walked_and_know_their_place),
        cmocka_unit_test(nesting_is_allowed_up_to_the_limit),
        cmocka_unit_test(what_json_lacks_is_written_as_the_nearest_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

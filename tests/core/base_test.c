/* The corners of src/base: keys, numbers, paths and replacing a file. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "support/support.h"

/* Frees `text`. */
static void assert_text(char *text, const char *wanted)
{
    assert_string_equal(text, wanted);
    free(text);
}

static void an_arena_agrees_with_a_list_of_every_key_it_issued(void **state)
{
    enum { STEPS = 2000 };
    static struct key keys[STEPS];
    static bool present[STEPS];
    struct dice dice = {1};
    struct arena arena;
    int32_t issued = 0;
    (void)state;
    arena_init(&arena, sizeof issued);
    for (int step = 0; step < STEPS; step++) {
        int32_t item = dice_roll(&dice, MAX(issued - 8, 0), issued);
        if (item == issued) {
            keys[issued++] = arena_issue(&arena);
        }
        int32_t removed = -1;
        assert_int_equal(arena_remove(&arena, keys[item], &removed), present[item]);
        bool taken = false;
        for (int32_t i = 0; i < issued; i++) {
            taken = taken || (present[i] && keys[i].slot == keys[item].slot);
        }
        assert_int_equal(removed, present[item] ? item : -1);
        present[item] = !taken;
        if (!taken) {
            arena_put(&arena, keys[item], &item);
        }
        for (int32_t i = 0; i < issued; i++) {
            const int32_t *found = arena_get(&arena, keys[i]);
            assert_true(present[i] ? found && *found == i : !found);
            assert_null(arena_get(&arena, (struct key){keys[i].slot, 0}));
        }
    }
    assert_null(arena_get(&arena, (struct key){UINT32_MAX, 1}));
    arena_clear(&arena);
}

static char *real_as_text(double number)
{
    struct buffer text = {0};
    number_add_real(&text, number);
    return buffer_take(&text);
}

static void a_real_is_written_briefly_and_read_back_exactly(void **state)
{
    (void)state;
    assert_text(real_as_text(60), "60");
    assert_text(real_as_text(2.4), "2.4");
    assert_text(real_as_text(0.1 + 0.2), "0.30000000000000004");
    assert_text(real_as_text(number_widen(64.3F)), "64.3");
    for (uint64_t i = 0; i < 2000; i++) {
        const uint64_t bits = hash_number(i);
        double number;
        double again;
        struct error error;
        memcpy(&number, &bits, sizeof number);
        char *text = real_as_text(number);
        assert_int_equal(number_parse_real(text, &again, &error), isfinite(number) != 0);
        assert_true(!isfinite(number) || again == number);
        free(text);
    }
}

static void typed_numbers_are_read_whole_or_refused(void **state)
{
    static const char *const not_real[] = {"", "-", "1,000", "1.5x", "nan", "inf", "1e999", "0x10"};
    static const char *const not_whole[] = {"", "1.5", "11", "-11", "18446744073709551617", "3x"};
    struct error error;
    int64_t whole;
    double real;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(not_real); i++) {
        assert_false(number_parse_real(not_real[i], &real, &error));
    }
    for (size_t i = 0; i < COUNT_OF(not_whole); i++) {
        assert_false(number_parse_int(not_whole[i], -10, 10, &whole, &error));
    }
    assert_true(number_parse_real("2,5", &real, &error) && real == 2.5);
    assert_true(number_parse_int("-010", -10, 10, &whole, &error) && whole == -10);
    assert_int_equal(number_floor_divide(-1, 16), -1);
    assert_int_equal(number_floor_divide(-16, 16), -1);
    assert_int_equal(number_wrap(-1, 16), 15);
}

static void paths_are_resolved_and_spelt_without_the_disk(void **state)
{
    (void)state;
    assert_text(path_absolute("/a/./b//../c/"), "/a/c");
    assert_text(path_absolute("/../.."), "/");
    assert_text(path_folder("/a"), "/");
    assert_text(path_resolve("/a/b", "..\\art\\x.png"), "/a/art/x.png");
    assert_text(path_resolve("/a/b", "/x"), "/x");
    assert_text(path_relative("/a/bc/x", "/a/b"), "../bc/x");
    assert_text(path_relative("/a/x", "/"), "a/x");
    assert_text(path_spell("/a/x", ".\\x", "/a"), ".\\x");
    assert_text(path_spell("/a/x", ".\\x", "/a/b"), "../x");
    assert_text(path_stem("a.b/c.d.level"), "c.d");
    assert_string_equal(path_extension("a.b/c"), "");
}

static char *content_of(const char *path)
{
    struct buffer bytes = {0};
    struct error error;
    assert_ok(file_read(path, &bytes, &error), &error);
    return buffer_take(&bytes);
}

static void a_file_is_replaced_whole_through_its_link_and_keeps_its_mode(void **state)
{
    char folder[] = "replace-XXXXXX";
    struct file_draft draft;
    struct error error;
    struct stat status;
    (void)state;
    assert_non_null(mkdtemp(folder));
    char *real = path_join(folder, "real");
    char *alias = path_join(folder, "alias");
    assert_ok(file_replace(real, "old", 3, &error), &error);
    assert_int_equal(chmod(real, 0640), 0);
    assert_int_equal(symlink("real", alias), 0);

    assert_ok(file_draft_begin(&draft, alias, &error) &&
                  file_draft_write(&draft, "half", 4, &error),
              &error);
    assert_text(content_of(real), "old");
    file_draft_abandon(&draft);
    assert_text(content_of(real), "old");

    assert_ok(file_replace(alias, "new", 3, &error), &error);
    assert_text(content_of(real), "new");
    assert_true(lstat(alias, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640);

    assert_false(file_replace(folder, "x", 1, &error));
    assert_string_equal(error.file, folder);

    /* The folder can go only if no draft was left in it. */
    assert_true(unlink(alias) == 0 && unlink(real) == 0 && rmdir(folder) == 0);
    free(real);
    free(alias);
}

static void a_large_map_finds_its_members_after_any_change(void **state)
{
    (void)state;
    enum { COUNT = 150 };
    struct value map = {0};
    char key[16];
    for (int i = 0; i < COUNT; i++) {
        snprintf(key, sizeof key, "k%d", i);
        assert_null(map_get(&map, key));
        map_insert(&map, i % 2 ? 0 : map.count, key, value_int(i));
    }
    map_add(&map, "k149", value_int(-1));
    for (int removed = 0; removed < COUNT; removed++) {
        for (int i = 0; i < COUNT; i++) {
            snprintf(key, sizeof key, "k%d", i);
            assert_int_equal(value_as_int(map_get(&map, key), COUNT), i < removed ? COUNT : i);
        }
        snprintf(key, sizeof key, "k%d", removed);
        map_remove(&map, key);
    }
    assert_int_equal(value_as_int(map_get(&map, "k149"), 0), -1);
    value_clear(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_map_finds_its_members_after_any_change),
        cmocka_unit_test(an_arena_agrees_with_a_list_of_every_key_it_issued),
        cmocka_unit_test(a_real_is_written_briefly_and_read_back_exactly),
        cmocka_unit_test(typed_numbers_are_read_whole_or_refused),
        cmocka_unit_test(paths_are_resolved_and_spelt_without_the_disk),
        cmocka_unit_test(a_file_is_replaced_whole_through_its_link_and_keeps_its_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

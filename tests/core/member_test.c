/*
 * Files that hold several levels. This program links its own list of formats, whose "pack" has a
 * line NAME=N for each level, where N is how many walls stand in a row from 0,0.
 */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "editor/editor_fixture.h"
#include "editor/files.h"
#include "format/address.h"
#include "format/game/game_file.h"
#include "format/level/level_format.h"
#include "format/registry.h"

static const char original[] = "one=1\n; a comment\ntwo=2\n";

/* The first digit of the member's N, or NULL. */
static const char *find_count(const char *text, const char *member)
{
    char *key = text_format("%s=", member);
    const char *line = strstr(text, key);
    free(key);
    return line ? line + strlen(member) + 1 : NULL;
}

static struct game *read_game(const char *path, struct report *report, struct error *error)
{
    (void)path;
    return game_load("plain", NULL, report, error);
}

static struct level *read_pack(struct input *input, struct error *error)
{
    const char *count = find_count(buffer_text(&input->bytes), input->member);
    if (!count) {
        error_set(error, "no level is named '%s'", input->member);
        return NULL;
    }
    struct level *level = level_new_default(read_game(input->path, NULL, error));
    struct layer *layer = level_edit_layer(level, level_main_layer(level)->id);
    const tile_id wall = level_tile_id(level, (struct tile){0});
    for (int32_t x = 0; x < *count - '0'; x++) {
        assert_ok(level_put_cell(level, layer, (struct cell){x, 0}, wall, error), error);
    }
    return level;
}

static bool write_pack(const struct level *level, struct output *output, struct error *error)
{
    (void)error;
    const char *old = buffer_text(&output->existing);
    const char *count = find_count(old, output->member);
    if (count) {
        buffer_printf(&output->bytes, "%.*s%zu%s", (int)(count - old), old, level->cell_count,
                      count + 1);
    } else {
        buffer_printf(&output->bytes, "%s%s=%zu\n", old, output->member, level->cell_count);
    }
    if (level->cell_count > 9) {
        report_add(output->report, NOTE_LOSS, "more than nine walls");
    }
    return true;
}

static bool list_pack(const char *path, struct texts *addresses, struct error *error)
{
    struct buffer text = {0};
    const bool ok = file_read(path, &text, error);
    for (const char *line = buffer_text(&text); *line; line += strcspn(line, "\n") + 1) {
        if (*line != ';') {
            *ARRAY_PUSH(addresses->items, addresses->count) =
                text_format("%s#%.*s", path, (int)strcspn(line, "="), line);
        }
    }
    buffer_clear(&text);
    return ok;
}

static const struct format format_pack = {
    .name = "pack",
    .title = "pack of levels",
    .extensions = "pack",
    .patches = true,
    .read = read_pack,
    .write = write_pack,
    .project_extension = "pack",
    .has_members = true,
    .read_game = read_game,
    .list_levels = list_pack,
};

const struct format *const formats[] = {&format_level, &format_pack, NULL};
const struct format *const lossless_format = &format_level;
const char default_game[] = "wow";

static char folder[32];
static struct editor_fixture fixture;

static void write_file(const char *path, const char *text)
{
    struct error error;
    assert_ok(file_replace(path, text, strlen(text), &error), &error);
}

static void assert_pack(const char *expected)
{
    struct buffer text = {0};
    struct error error;
    assert_ok(file_read("a.pack", &text, &error), &error);
    assert_string_equal(buffer_text(&text), expected);
    buffer_clear(&text);
}

static int set_up(void **state)
{
    (void)state;
    text_store(folder, sizeof folder, "/tmp/wowed-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    setenv("HOME", folder, true);
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("XDG_DATA_HOME", folder, true);
    setenv("XDG_STATE_HOME", folder, true);
    write_file("a.pack", original);
    fixture_open(&fixture, "plain");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    struct texts names = {0};
    struct error error;
    fixture_close(&fixture);
    assert_ok(file_list(".", &names, &error), &error);
    for (size_t i = 0; i < names.count; i++) {
        remove(names.items[i]);
    }
    texts_clear(&names);
    return chdir("/") || rmdir(folder);
}

static void a_hash_starts_a_member_only_where_it_can(void **state)
{
    (void)state;
    assert_string_equal(address_member("a.pack#one"), "one");
    assert_string_equal(address_member("x#1/b#2.PACK#c#3"), "c#3");
    assert_null(address_member("a.pack"));
    assert_null(address_member("a.level#one"));
    assert_null(address_member("a.pack#old/b.level"));

    fixture_run(&fixture, "rect 0 0 6 0 wall");
    fixture_run(&fixture, "export b.level");
    assert_int_equal(rename("b.level", "a.pack#one"), 0);
    fixture_run(&fixture, "open a.pack#one");
    assert_int_equal(fixture.editor->document->level->cell_count, 7);
}

static void a_member_has_one_identity_by_any_name_or_link(void **state)
{
    (void)state;
    assert_int_equal(symlink("a.pack", "soft.pack"), 0);
    assert_int_equal(link("a.pack", "hard.pack"), 0);
    fixture_run(&fixture, "open a.pack#one");
    const struct document *one = fixture.editor->document;
    assert_ptr_equal(files_find(fixture.editor, "./soft.pack#one"), one);
    assert_ptr_equal(files_find(fixture.editor, "hard.pack#one"), one);
    assert_null(files_find(fixture.editor, "hard.pack#two"));
    assert_null(files_find(fixture.editor, "a.pack"));

    char *direct = address_canonical("a.pack#one");
    char *linked = address_canonical("soft.pack#one");
    assert_string_equal(direct, linked);
    assert_contains(direct, "/a.pack#one");
    free(direct);
    free(linked);
}

static void two_open_members_do_not_overwrite_each_other(void **state)
{
    (void)state;
    fixture_run(&fixture, "open a.pack#one");
    fixture_run(&fixture, "rect 0 0 4 0 wall");
    fixture_run(&fixture, "open a.pack#two");
    fixture_run(&fixture, "tile 2 0 wall");
    fixture_run(&fixture, "save");
    fixture_run(&fixture, "open a.pack#one");
    fixture_run(&fixture, "save");
    assert_pack("one=5\n; a comment\ntwo=3\n");
}

static void saving_one_member_does_not_hide_a_change_on_disk_from_another(void **state)
{
    (void)state;
    fixture_run(&fixture, "open a.pack#one");
    write_file("a.pack", "one=8\ntwo=2\n");
    fixture_run(&fixture, "open a.pack#two");
    fixture_run(&fixture, "save");
    fixture_run(&fixture, "scene previous");
    assert_false(fixture_try(&fixture, "save"));
    assert_contains(fixture.error.message, "changed on disk");
}

static void a_new_member_is_added_and_another_is_not_replaced_unasked(void **state)
{
    (void)state;
    assert_false(fixture_try(&fixture, "save a.pack#two"));
    assert_contains(fixture.error.message, "exists");
    assert_false(fixture_try(&fixture, "open a.pack#three"));
    assert_contains(fixture.error.message, "no level is named 'three'");

    assert_ok(files_new(fixture.editor, NULL, "a.pack#three", NULL, &fixture.error),
              &fixture.error);
    fixture_run(&fixture, "tile 0 0 wall");
    fixture_run(&fixture, "save");
    assert_pack("one=1\n; a comment\ntwo=2\nthree=1\n");
}

static void a_refused_save_says_so_by_its_kind(void **state)
{
    (void)state;
    struct report report = {0};
    struct error error;
    fixture_run(&fixture, "rect 0 0 9 0 wall");
    assert_false(files_save(fixture.editor, "a.pack#one", false, &report, &error));
    assert_int_equal(error.kind, ERROR_WOULD_LOSE);
    assert_false(files_save(fixture.editor, "missing/a.pack#one", true, &report, &error));
    assert_int_equal(error.kind, ERROR_OTHER);
    assert_pack(original);
    report_clear(&report);
}

static void nothing_meant_for_one_member_takes_the_whole_file(void **state)
{
    (void)state;
    fixture_run(&fixture, "open a.pack#one");
    assert_false(fixture_try(&fixture, "remove!"));
    assert_contains(fixture.error.message, "shares its file");
    assert_false(fixture_try(&fixture, "rename b"));

    const struct format_options options = {.lossy = true};
    struct report report = {0};
    assert_false(format_save(fixture.editor->document->level, "a.pack#one", &format_level, &options,
                             &report, &fixture.error));
    assert_pack(original);
}

#define PACK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PACK_TEST(a_hash_starts_a_member_only_where_it_can),
        PACK_TEST(a_member_has_one_identity_by_any_name_or_link),
        PACK_TEST(two_open_members_do_not_overwrite_each_other),
        PACK_TEST(saving_one_member_does_not_hide_a_change_on_disk_from_another),
        PACK_TEST(a_new_member_is_added_and_another_is_not_replaced_unasked),
        PACK_TEST(a_refused_save_says_so_by_its_kind),
        PACK_TEST(nothing_meant_for_one_member_takes_the_whole_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

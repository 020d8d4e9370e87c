/* The command table, the default keys, and what only a host can see: progress and cancelling. */
#include <string.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "editor/editor_fixture.h"
#include "syntax/ini/ini.h"

static void every_command_has_help_and_a_name_of_its_own(void **state)
{
    (void)state;
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            if (!command->help || command->help[0] < 'A' || command->help[0] > 'Z') {
                fail_msg("'%s' lacks a sentence of help", command->name);
            }
            assert_non_null(command->usage);
            assert_ptr_equal(command_find(command->name), command);
        }
    }
}

static bool check_binding(void *context, const struct ini_pair *pair, struct error *error)
{
    press key;
    if (text_equal(pair->section, "settings")) {
        return true;
    }
    ++*(size_t *)context;
    return press_parse(pair->key, &key, error) && command_check(pair->value, error);
}

static void every_default_binding_parses_and_none_hides_another(void **state)
{
    const struct embedded_file *file = embedded_find("config.ini");
    struct report report = {0};
    struct settings settings;
    size_t count = 0;
    (void)state;
    ini_read(file->name, file->bytes, file->size, check_binding, &count, &report);
    settings_load(&settings, command_check, &report);
    assert_string_equal(report.count > 0 ? report.notes[0].text : "", "");
    size_t bound = settings.keys.count;
    for (size_t i = 0; i < settings.mode_keymap_count; i++) {
        bound += settings.mode_keymaps[i].keymap.count;
    }
    assert_int_equal(count, bound);
    assert_string_equal(keymap_command(&settings.keys, PRESS_CONTROL | 's'), "save");
    settings_clear(&settings);
}

static void a_key_is_written_as_it_is_read(void **state)
{
    static const char *const names[] = {"a",   "?",        "Space",  "Enter", "Esc", "Tab",
                                        "Up",  "PageDown", "Delete", "F1",    "F12", "C-s",
                                        "M-x", "S-Tab",    "C--",    "é",     "F"};
    static const char *const wrong[] = {"", "F0", "F13", "C-", "ab", "\x1b"};
    struct error error;
    press key;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct buffer name = {0};
        assert_ok(press_parse(names[i], &key, &error), &error);
        press_write(key, &name);
        assert_string_equal(name.bytes, names[i]);
        buffer_clear(&name);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(press_parse(wrong[i], &key, &error));
    }
}

static void a_confined_runner_keeps_off_the_disk(void **state)
{
    struct editor_fixture fixture;
    (void)state;
    fixture_open(&fixture, "plain");
    runner_confine(fixture.runner);
    assert_false(fixture_try(&fixture, "browse"));
    assert_contains(fixture.error.message, "disk");
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            assert_true(!strstr(command->usage, "PATH") || command->flags & ON_DISK);
        }
    }
    fixture_close(&fixture);
}

struct progress_counter {
    size_t calls;
    bool cancels;
};

static bool count_progress(void *context, size_t done, size_t total)
{
    struct progress_counter *progress_counter = context;
    assert_true(done <= total || total == 0);
    progress_counter->calls++;
    return !progress_counter->cancels;
}

static void cancel_a_save_and_a_load(const char *path)
{
    struct progress_counter progress_counter = {0};
    struct editor_fixture fixture;
    fixture_open(&fixture, "wow");
    fixture.editor->host = (struct host){.progress = count_progress, .context = &progress_counter};
    fixture_run(&fixture, "rect 0 0 299 299 ice");

    progress_counter.cancels = true;
    assert_false(fixture_try(&fixture, "save \"%s\"", path));
    assert_contains(fixture.error.message, "cancel");
    assert_false(file_exists(path));
    assert_true(document_is_modified(fixture.editor->document));

    progress_counter = (struct progress_counter){0};
    fixture_run(&fixture, "save \"%s\"", path);
    assert_true(progress_counter.calls > 0);
    fixture_run(&fixture, "tile 0 0 empty");

    progress_counter.cancels = true;
    assert_false(fixture_try(&fixture, "reload!"));
    assert_contains(fixture.error.message, "cancel");
    assert_int_equal(fixture.editor->document->level->cell_count, 300 * 300 - 1);
    assert_int_equal(unlink(path), 0);
    fixture_close(&fixture);
}

static void a_cancelled_save_writes_nothing_and_a_cancelled_load_keeps_the_level(void **state)
{
    static const char *const names[] = {"a.level", "a.wowlv"};
    char folder[] = "progress-XXXXXX";
    (void)state;
    assert_non_null(mkdtemp(folder));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = text_format("%s/%s", folder, names[i]);
        cancel_a_save_and_a_load(path);
        free(path);
    }
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_a_name_of_its_own),
        cmocka_unit_test(every_default_binding_parses_and_none_hides_another),
        cmocka_unit_test(a_key_is_written_as_it_is_read),
        cmocka_unit_test(a_confined_runner_keeps_off_the_disk),
        cmocka_unit_test(a_cancelled_save_writes_nothing_and_a_cancelled_load_keeps_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

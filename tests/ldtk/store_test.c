/* A save of several files, killed before each rename that it makes. */
#include "support/support.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "format/ldtk/ldtk.h"
#include "format/registry.h"

enum { KILLED = 9, FILE_COUNT = 3 };

#define LEVEL(name, x, rest)                                                                       \
    "{\"identifier\":\"" name "\",\"iid\":\"" name "\",\"worldX\":" x ",\"worldY\":0,"             \
    "\"pxWid\":16,\"pxHei\":16,\"__neighbours\":[]," rest "}"

static const char *const paths[FILE_COUNT] = {"world.ldtk", "world/A.ldtkl", "world/B.ldtkl"};
static const char *const texts[FILE_COUNT] = {
    "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"layers\":[]},\"levels\":[" LEVEL(
        "A", "0", "\"externalRelPath\":\"world/A.ldtkl\"") "," LEVEL("B", "32",
                                                                     "\"externalRelPath\":\"world/"
                                                                     "B.ldtkl\"") "]}",
    LEVEL("A", "0", "\"layerInstances\":[]"),
    LEVEL("B", "32", "\"layerInstances\":[]"),
};

static int renames_left = -1;

/* Takes the place of the C library's. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int rename(const char *from, const char *to)
{
    if (renames_left >= 0 && renames_left-- == 0) {
        _exit(KILLED);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

static char folder[] = "/tmp/wowed-XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_folder(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, FILE_COUNT, FTW_DEPTH | FTW_PHYS);
}

static void write_project(void)
{
    struct error error;
    assert_ok(file_make_folders("world", 0777, &error), &error);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        assert_ok(file_replace(paths[i], texts[i], strlen(texts[i]), &error), &error);
    }
}

/* Moves A beside B, which changes all three files. Returns whether the save ran to its end. */
static bool save_with_renames(const char *address, int renames)
{
    const pid_t child = fork();
    if (child == 0) {
        const struct format_options options = {0};
        struct report report = {0};
        struct error error;
        struct level *level = format_load(address, &options, NULL, NULL, &error);
        renames_left = renames;
        if (level) {
            map_set(&level->fields, "worldX", value_int(16));
        }
        _exit(!level || !format_save(level, address, &format_ldtk, &options, &report, &error));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == KILLED));
    return WEXITSTATUS(status) == 0;
}

static char *read_text(const char *path)
{
    struct buffer text = {0};
    struct error error;
    assert_ok(file_read(path, &text, &error), &error);
    return buffer_take(&text);
}

static size_t count_new_files(void)
{
    size_t count = 0;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        char *text = read_text(paths[i]);
        count += strstr(text, "levelIid") != NULL;
        free(text);
    }
    return count;
}

static bool opens(const char *address)
{
    struct error error;
    struct level *level = format_load(address, &(struct format_options){0}, NULL, NULL, &error);
    const bool opened = level != NULL;
    if (!opened) {
        assert_contains(error.message, "was interrupted");
    }
    level_free(level);
    return opened;
}

static void do_as_the_notice_says(void)
{
    char *notice = read_text(paths[0]);
    assert_true(notice[0] != '{');
    strtok(notice, "\n");
    for (const char *copy; (copy = strtok(NULL, "\n"));) {
        char *path = memory_copy(copy, strlen(copy) - strlen(".wowed-new"));
        assert_int_equal(rename(copy, path), 0);
        free(path);
    }
    free(notice);
}

static void check_every_interruption(const char *address)
{
    size_t notices = 0;
    bool finished = false;
    for (int renames = 0; !finished; renames++) {
        write_project();
        finished = save_with_renames(address, renames);
        const bool is_refused = !opens("world.ldtk#B");
        assert_int_equal(opens("world/B.ldtkl"), !is_refused);
        if (is_refused) {
            do_as_the_notice_says();
            notices++;
        }
        assert_int_equal(count_new_files(), finished || is_refused ? FILE_COUNT : 0);
    }
    assert_int_equal(notices, FILE_COUNT);
}

static void a_killed_save_leaves_the_old_files_or_a_notice_that_leads_to_the_new(void **state)
{
    (void)state;
    check_every_interruption("world.ldtk#A");
}

static void the_same_holds_for_a_level_that_was_opened_by_its_own_file(void **state)
{
    (void)state;
    check_every_interruption("world/A.ldtkl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_save_leaves_the_old_files_or_a_notice_that_leads_to_the_new),
        cmocka_unit_test(the_same_holds_for_a_level_that_was_opened_by_its_own_file),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}

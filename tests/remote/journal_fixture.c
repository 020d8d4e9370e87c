#include "remote/journal_fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "journal/records.h"

int set_up(void **state)
{
    struct fixture *fixture = memory_new(1, sizeof *fixture);
    text_store(fixture->folder, sizeof fixture->folder, "/tmp/wowed-XXXXXX");
    assert_non_null(mkdtemp(fixture->folder));
    setenv("XDG_STATE_HOME", fixture->folder, true);
    fixture->journals = path_join(fixture->folder, "wowed/journal");
    fixture->path = path_join(fixture->folder, "a.level");
    *state = fixture;
    return 0;
}

int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void close_level(struct fixture *fixture)
{
    journal_discard(fixture->journal);
    history_free(fixture->history);
    fixture->journal = NULL;
    fixture->history = NULL;
}

int tear_down(void **state)
{
    struct fixture *fixture = *state;
    close_level(fixture);
    const int result = nftw(fixture->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(fixture->journals);
    free(fixture->path);
    free(fixture);
    return result;
}

void open_level(struct fixture *fixture, struct level *level)
{
    struct error error;
    close_level(fixture);
    fixture->history = history_new(level);
    fixture->journal = journal_start(fixture->history, fixture->path, 0, false, &error);
    assert_ok(fixture->journal != NULL, &error);
}

char *find_file(const struct fixture *fixture, const char *extension)
{
    struct texts names = {0};
    struct error error;
    char *found = NULL;
    assert_ok(file_list(fixture->journals, &names, &error), &error);
    for (size_t i = 0; !found && i < names.count; i++) {
        if (text_equal(path_extension(names.items[i]), extension)) {
            found = path_join(fixture->journals, names.items[i]);
        }
    }
    texts_clear(&names);
    return found;
}

bool has_file(const struct fixture *fixture, const char *extension)
{
    char *path = find_file(fixture, extension);
    const bool found = path != NULL;
    free(path);
    return found;
}

struct stat status_of_file(const struct fixture *fixture, const char *extension)
{
    struct stat status;
    char *path = find_file(fixture, extension);
    assert_non_null(path);
    assert_int_equal(stat(path, &status), 0);
    free(path);
    return status;
}

struct buffer journal_bytes(const struct fixture *fixture)
{
    struct buffer bytes = {0};
    struct error error;
    char *path = find_file(fixture, "journal");
    assert_ok(!path || file_read(path, &bytes, &error), &error);
    free(path);
    return bytes;
}

struct level *recover(const struct fixture *fixture, struct report *report)
{
    struct buffer bytes = journal_bytes(fixture);
    struct error error;
    struct level *level = records_replay(buffer_text(&bytes), bytes.size, report, &error);
    assert_ok(level != NULL, &error);
    buffer_clear(&bytes);
    return level;
}

void check_same_objects(const struct level *a, const struct level *b)
{
    struct keys ours = {0};
    struct keys theirs = {0};
    level_objects(a, NULL, &ours);
    level_objects(b, NULL, &theirs);
    for (size_t i = 0; i < ours.count; i++) {
        const struct object *x = level_object(a, ours.items[i]);
        const struct object *y = level_object(b, theirs.items[i]);
        assert_int_equal(x->order, y->order);
        assert_int_equal(x->file_id, y->file_id);
        assert_int_equal(x->layer, y->layer);
        assert_true(value_identical(&x->fields, &y->fields));
        assert_true(value_identical(&x->residue, &y->residue));
    }
    keys_clear(&ours);
    keys_clear(&theirs);
}

void check_recoverable(const struct fixture *fixture)
{
    const struct level *level = history_level(fixture->history);
    struct level *recovered = recover(fixture, NULL);
    assert_true(level_equal(level, recovered));
    assert_true(level->fields.count == 0 || value_identical(&level->fields, &recovered->fields));
    assert_true(value_identical(&level->residue, &recovered->residue));
    assert_string_equal(buffer_text(&level->source), buffer_text(&recovered->source));
    check_same_objects(level, recovered);
    level_free(recovered);
}

void paint(struct history *history, struct cell start, size_t count, int32_t atlas_x)
{
    const tile_id id = history_tile_id(history, (struct tile){.x = atlas_x});
    const uint32_t layer = level_main_layer(history_level(history))->id;
    struct error error;
    assert_ok(history_fill_row(history, layer, start, count, id, &error), &error);
}

void commit_cell(struct fixture *fixture, int32_t x)
{
    paint(fixture->history, (struct cell){x, 0}, 1, 1);
    assert_true(history_commit(fixture->history, 0));
}

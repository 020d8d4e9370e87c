/* Journals: what they hold, when they exist, and how they fail. */
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "journal/effects.h"
#include "journal/journal.h"
#include "journal/records.h"
#include "model/attachment.h"
#include "model/residue.h"
#include "support/support.h"

struct fixture {
    char folder[32];
    char *journals;
    char *path; /* of the level, which is never written */
    struct history *history;
    struct journal *journal;
};

static int set_up(void **state)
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

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void close_level(struct fixture *fixture)
{
    journal_discard(fixture->journal);
    history_free(fixture->history);
    fixture->journal = NULL;
    fixture->history = NULL;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    close_level(fixture);
    const int result = nftw(fixture->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(fixture->journals);
    free(fixture->path);
    free(fixture);
    return result;
}

static void open_level(struct fixture *fixture, struct level *level)
{
    struct error error;
    close_level(fixture);
    fixture->history = history_new(level);
    fixture->journal = journal_start(fixture->history, fixture->path, 0, false, &error);
    assert_ok(fixture->journal != NULL, &error);
}

static void close_journal(struct fixture *fixture)
{
    journal_close(fixture->journal);
    fixture->journal = NULL;
}

/* The path of a file with that extension among the journals, or NULL. The caller frees it. */
static char *find_file(const struct fixture *fixture, const char *extension)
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

static bool has_file(const struct fixture *fixture, const char *extension)
{
    char *path = find_file(fixture, extension);
    const bool found = path != NULL;
    free(path);
    return found;
}

static struct stat status_of_file(const struct fixture *fixture, const char *extension)
{
    struct stat status;
    char *path = find_file(fixture, extension);
    assert_non_null(path);
    assert_int_equal(stat(path, &status), 0);
    free(path);
    return status;
}

/* Nothing if there is no journal. */
static struct buffer journal_bytes(const struct fixture *fixture)
{
    struct buffer bytes = {0};
    struct error error;
    char *path = find_file(fixture, "journal");
    assert_ok(!path || file_read(path, &bytes, &error), &error);
    free(path);
    return bytes;
}

static size_t count_orphans(const char *path)
{
    struct orphans orphans = {0};
    journal_find_orphans(path, &orphans);
    const size_t count = orphans.count;
    orphans_clear(&orphans);
    return count;
}

static struct level *recover(const struct fixture *fixture, struct report *report)
{
    struct buffer bytes = journal_bytes(fixture);
    struct error error;
    struct level *level = records_replay(buffer_text(&bytes), bytes.size, report, &error);
    assert_ok(level != NULL, &error);
    buffer_clear(&bytes);
    return level;
}

static void check_same_objects(const struct level *a, const struct level *b)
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

/* More than equal: what decides how a file is spelt must survive too. */
static void check_recoverable(const struct fixture *fixture)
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

static void paint(struct history *history, struct cell start, size_t count, int32_t atlas_x)
{
    const tile_id id = history_tile_id(history, (struct tile){.x = atlas_x});
    const uint32_t layer = level_main_layer(history_level(history))->id;
    struct error error;
    assert_ok(history_fill_row(history, layer, start, count, id, &error), &error);
}

static void commit_cell(struct fixture *fixture, int32_t x)
{
    paint(fixture->history, (struct cell){x, 0}, 1, 1);
    assert_true(history_commit(fixture->history, 0));
}

static void add_object_of_unknown_kind(struct history *history, struct dice *dice)
{
    struct error error;
    char *name = text_format("stranger%d", dice_roll(dice, 1, 5));
    const struct kind *kind = history_adopt_kind(history, name, false, &error);
    struct object object = object_of_kind(kind, level_layer_for(history_level(history), kind)->id);
    object.position = (struct point){dice_roll(dice, -99, 99) / 10.0, -0.0};
    object.file_id = dice_roll(dice, NO_FILE_ID, 3);
    residue_set(&object.residue, "tmx.style", "x", value_tagged(value_real(1.5), "1.50"));
    assert_ok(history_add_object(history, object, NULL, &error), &error);
    free(name);
}

static void change_object(struct history *history, struct dice *dice)
{
    const struct level *level = history_level(history);
    if (level->objects.count == 0) {
        return;
    }
    const size_t position = (size_t)dice_roll(dice, 0, (int32_t)level->objects.count - 1);
    const struct key key = arena_key_at(&level->objects, position);
    if (dice_roll(dice, 0, 1)) {
        history_remove_object(history, key);
        return;
    }
    struct object object = object_copy(level_object(level, key));
    object_shift(&object, (struct point){0.1, 1e12});
    map_set(&object.fields, "count", value_int(INT64_MIN + dice_roll(dice, 0, 9)));
    history_replace_object(history, key, object);
}

static void change_field(struct history *history, struct dice *dice)
{
    const char name[] = {(char)dice_roll(dice, 'a', 'd'), '\0'};
    const int32_t roll = dice_roll(dice, 0, 3);
    if (roll == 0) {
        history_remove_field(history, name);
    } else if (roll == 1) {
        history_set_field(history, name, attachment_new("tune", "ogg", "\0\377\n", 3));
    } else {
        history_set_field(history, name, roll == 2 ? value_bool(true) : value_path("/x", "../x"));
    }
}

static void change_frame(struct history *history, struct dice *dice)
{
    const struct level *level = history_level(history);
    const struct layer *bottom = level->layers[0];
    struct error error;
    uint32_t id;
    const int32_t roll = dice_roll(dice, 0, 8);
    if (roll == 0) {
        assert_ok(history_add_layer(history, 0, level_main_layer(level), &id, &error), &error);
    } else if (roll == 1 && bottom->type == LAYER_TILES && bottom != level_main_layer(level)) {
        history_remove_layer(history, bottom->id);
    } else if (roll == 2) {
        const double side = dice_roll(dice, 0, 1) * 1e6;
        history_set_size(history, (struct point){side, side});
    } else if (roll == 3) {
        struct layer settings = *bottom;
        settings.opacity = dice_roll(dice, 0, 4) / 4.0;
        settings.locked = !settings.locked;
        history_set_layer(history, &settings);
    } else if (roll == 4) {
        history_move_layer(history, bottom->id, 1);
    } else if (roll == 5) {
        int32_t source;
        assert_ok(history_add_tileset(history, &level->game->tilesets.items[0], &source, &error),
                  &error);
    } else {
        history_set_offset(history, bottom->id, (struct point){-roll, -0.5});
    }
}

static void change_randomly(struct history *history, struct dice *dice)
{
    const int32_t roll = dice_roll(dice, 0, 9);
    if (roll < 3) {
        const int32_t x = dice_roll(dice, 1, 40);
        const size_t count = dice_roll(dice, 0, 30) == 0 ? MOST_CELLS_IN_EFFECT + 1 : (size_t)x;
        paint(history, (struct cell){x, 1 + roll}, count, dice_roll(dice, 0, 99));
    } else if (roll < 5) {
        add_object_of_unknown_kind(history, dice);
    } else if (roll < 7) {
        change_object(history, dice);
    } else if (roll < 9) {
        change_field(history, dice);
    } else {
        change_frame(history, dice);
    }
}

static void step_randomly(struct history *history, struct dice *dice)
{
    const int32_t roll = dice_roll(dice, 0, 9);
    if (roll < 3) {
        history_undo(history);
    } else if (roll < 5) {
        history_redo(history);
    } else {
        for (int32_t count = dice_roll(dice, 1, 4); count > 0; count--) {
            change_randomly(history, dice);
        }
        history_commit(history, (uint64_t)dice_roll(dice, 0, 1));
    }
}

static struct level *level_with_everything(struct dice *dice)
{
    struct level *level = random_level("plain", dice);
    struct tileset *tileset = tilesets_add(&level->tilesets, 7, "cave");
    tileset->image = value_path("/art/cave.png", "cave.png");
    tileset->tile_width = 8;
    tileset->margin = (struct cell){1, 2};
    residue_set(&tileset->residue, "tmx", "class", value_text("rock"));
    residue_set(&level->residue, "tmx", "nul", value_sized_text("a\0b", 3));
    residue_set(&level->layers[0]->residue, "ogmo", "ids", value_list());
    level->layers[0]->hidden = true;
    buffer_add_text(&level->source, "# a comment\n");
    return level;
}

static void every_step_recovers_to_an_equal_level(void **state)
{
    struct fixture *fixture = *state;
    for (uint64_t seed = 0; seed < 15; seed++) {
        struct dice dice = {seed};
        open_level(fixture, level_with_everything(&dice));
        uint64_t saved = history_serial(fixture->history);
        for (int step = 0; step < 60; step++) {
            step_randomly(fixture->history, &dice);
            if (dice_roll(&dice, 0, 19) == 0) {
                journal_saved(fixture->journal, fixture->path, 0);
                saved = history_serial(fixture->history);
            }
            if (history_serial(fixture->history) == saved) {
                assert_false(has_file(fixture, "journal"));
            } else {
                check_recoverable(fixture);
            }
        }
    }
}

static void a_cut_or_a_changed_byte_costs_only_the_records_from_there_on(void **state)
{
    enum { STATES = 7 };
    struct fixture *fixture = *state;
    struct level *states[STATES];
    size_t ends[STATES];
    struct buffer bytes = {0};
    struct dice dice = {1};
    open_level(fixture, new_level("plain"));
    states[0] = new_level("plain");
    ends[0] = (size_t)status_of_file(fixture, "new").st_size;
    for (int32_t i = 1; i < STATES; i++) {
        add_object_of_unknown_kind(fixture->history, &dice);
        commit_cell(fixture, i);
        check_recoverable(fixture);
        states[i] = recover(fixture, NULL);
        buffer_clear(&bytes);
        bytes = journal_bytes(fixture);
        ends[i] = bytes.size;
    }
    for (size_t at = 0, whole = 0; at < bytes.size; at++) {
        whole += at == ends[whole];
        struct error error;
        struct level *cut = records_replay(bytes.bytes, at, NULL, &error);
        bytes.bytes[at] ^= 0x10;
        struct level *changed = records_replay(bytes.bytes, bytes.size, NULL, &error);
        bytes.bytes[at] ^= 0x10;
        assert_true(whole == 0 ? !cut : cut && level_equal(cut, states[whole - 1]));
        assert_true(whole == 0 ? !changed : changed && level_equal(changed, states[whole - 1]));
        level_free(cut);
        level_free(changed);
    }
    for (size_t i = 0; i < STATES; i++) {
        level_free(states[i]);
    }
    buffer_clear(&bytes);
}

static void a_record_that_makes_no_sense_is_not_half_applied(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    commit_cell(fixture, 1);
    struct buffer bytes = journal_bytes(fixture);
    const char content[] = {EFFECT_SIZE, 64, 64, EFFECT_OFFSET, 99, 0, 0};
    const size_t start = record_begin(&bytes);
    buffer_add(&bytes, content, sizeof content);
    record_end(&bytes, start);

    struct report report = {0};
    struct error error;
    struct level *level = records_replay(bytes.bytes, bytes.size, &report, &error);
    assert_true(level_equal(level, history_level(fixture->history)));
    assert_int_equal(report_count(&report, NOTE_WARNING), 1);
    report_clear(&report);
    level_free(level);
    buffer_clear(&bytes);
}

static void only_unsaved_edits_that_nobody_holds_are_orphans(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    assert_false(has_file(fixture, "journal"));
    close_journal(fixture);
    assert_false(has_file(fixture, "lock"));

    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    journal_saved(fixture->journal, fixture->path, 0);
    assert_true(history_undo(fixture->history));
    check_recoverable(fixture);
    assert_int_equal(count_orphans(NULL), 0);
    close_journal(fixture);
    assert_int_equal(count_orphans(fixture->path), 1);
    assert_int_equal(count_orphans("/elsewhere/a.level"), 0);

    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    close_level(fixture);
    assert_int_equal(count_orphans(fixture->path), 1);
}

static void check_edit_only_extends_draft(struct fixture *fixture, int32_t x)
{
    const struct stat draft = status_of_file(fixture, "new");
    assert_false(has_file(fixture, "journal"));
    commit_cell(fixture, x);
    const struct stat journal = status_of_file(fixture, "journal");
    assert_int_equal(journal.st_ino, draft.st_ino);
    assert_in_range(journal.st_size - draft.st_size, 1, 32);
    check_recoverable(fixture);
}

static void a_first_edit_writes_no_checkpoint(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    check_edit_only_extends_draft(fixture, 0);
    assert_true(history_undo(fixture->history));
    check_edit_only_extends_draft(fixture, 1);
    journal_saved(fixture->journal, fixture->path, 0);
    check_edit_only_extends_draft(fixture, 2);
    assert_true(history_undo(fixture->history));
    close_journal(fixture);
    assert_false(has_file(fixture, "new"));
    assert_false(has_file(fixture, "journal"));
}

static void a_level_that_starts_modified_is_recorded_at_once(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    fixture->history = history_new(new_level("wow"));
    fixture->journal = journal_start(fixture->history, NULL, 0, true, &error);
    commit_cell(fixture, 0);
    assert_true(history_undo(fixture->history));
    close_journal(fixture);

    struct orphans orphans = {0};
    journal_find_orphans(NULL, &orphans);
    assert_int_equal(orphans.count, 1);
    assert_null(orphans.items[0].path);
    struct level *level = journal_recover(&orphans.items[0], NULL, &error);
    assert_true(level_equal(level, history_level(fixture->history)));

    struct stat status;
    assert_true(stat(orphans.items[0].journal, &status) == 0 && (status.st_mode & 077) == 0);
    assert_true(stat(fixture->journals, &status) == 0 && (status.st_mode & 077) == 0);
    journal_remove_orphan(&orphans.items[0]);
    assert_int_equal(count_orphans(NULL), 0);
    orphans_clear(&orphans);
    level_free(level);
}

/* Returns once the child has edited; it then waits to be killed. */
static pid_t start_other_editor(struct fixture *fixture)
{
    int ready[2];
    char byte;
    assert_int_equal(pipe(ready), 0);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        open_level(fixture, new_level("plain"));
        commit_cell(fixture, 0);
        count_orphans(NULL); /* looking must not cost it its own lock */
        close(ready[1]);
        pause();
        _exit(EXIT_FAILURE);
    }
    close(ready[1]);
    assert_int_equal(read(ready[0], &byte, 1), 0);
    close(ready[0]);
    return child;
}

static void a_lock_is_seen_through_links_and_dies_with_its_process(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    char *link = path_join(fixture->folder, "link.level");
    assert_ok(file_replace(fixture->path, "", 0, &error), &error);
    assert_int_equal(symlink("a.level", link), 0);
    assert_int_equal(journal_holder(link), 0);
    assert_false(file_exists(fixture->journals));

    const pid_t other = start_other_editor(fixture);
    assert_int_equal(count_orphans(link), 0);
    assert_int_equal(journal_holder(link), other);
    assert_int_equal(journal_holder("/elsewhere/a.level"), 0);
    kill(other, SIGKILL);
    waitpid(other, NULL, 0);
    assert_int_equal(journal_holder(link), 0);
    assert_int_equal(count_orphans(link), 1);
    assert_false(has_file(fixture, "lock"));
    free(link);
}

static void truncated_journals_are_removed_but_those_of_a_later_version_stay(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    open_level(fixture, new_level("plain"));
    const off_t checkpoint_end = status_of_file(fixture, "new").st_size;
    commit_cell(fixture, 0);
    close_journal(fixture);
    struct buffer bytes = journal_bytes(fixture);
    char *file = find_file(fixture, "journal");
    assert_int_equal(truncate(file, checkpoint_end - 1), 0);
    assert_int_equal(count_orphans(NULL), 0);
    assert_false(file_exists(file));

    buffer_patch_u32(&bytes, strlen("wowed journal\n"), 2);
    assert_ok(file_replace(file, bytes.bytes, bytes.size, &error), &error);
    assert_int_equal(count_orphans(NULL), 0);
    assert_true(file_exists(file));
    free(file);
    buffer_clear(&bytes);
}

static void recording_resumes_after_a_failure_that_is_reported_once(void **state)
{
    struct fixture *fixture = *state;
    struct error error;
    struct rlimit usual;
    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    struct buffer bytes = journal_bytes(fixture);
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes.size + 3, usual.rlim_max});
    commit_cell(fixture, 100);
    const bool told = journal_take_error(fixture->journal, &error);
    commit_cell(fixture, 200);
    journal_sync(fixture->journal);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_true(told);
    assert_contains(error.message, "cannot write the journal");
    assert_false(journal_take_error(fixture->journal, &error));
    assert_false(journal_needs_sync(fixture->journal));
    assert_false(has_file(fixture, "new"));
    struct level *earlier = recover(fixture, NULL);
    assert_int_equal(earlier->cell_count, 1);
    commit_cell(fixture, 300);
    check_recoverable(fixture);
    level_free(earlier);
    buffer_clear(&bytes);
}

static void recording_resumes_when_the_folder_is_wiped(void **state)
{
    struct fixture *fixture = *state;
    open_level(fixture, new_level("plain"));
    commit_cell(fixture, 0);
    assert_int_equal(nftw(fixture->journals, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    commit_cell(fixture, 1);
    check_recoverable(fixture);
    assert_true(has_file(fixture, "lock"));
}

static void a_long_session_keeps_a_short_file(void **state)
{
    enum { EDIT_BYTES = 64 * 1024 };
    struct fixture *fixture = *state;
    char *filler = memory_new(EDIT_BYTES, 1);
    open_level(fixture, new_level("plain"));
    for (size_t total = 0; total < 4 * MEBI; total += EDIT_BYTES) {
        filler[0]++;
        history_set_field(fixture->history, "filler", value_bytes(filler, EDIT_BYTES));
        history_commit(fixture->history, 0);
    }
    struct buffer bytes = journal_bytes(fixture);
    assert_in_range(bytes.size, EDIT_BYTES, MEBI + 4 * EDIT_BYTES);
    check_recoverable(fixture);
    buffer_clear(&bytes);
    free(filler);
}

static void check_recovers_without_game(struct fixture *fixture, struct level *level,
                                        const char *recovered_as)
{
    struct report report = {0};
    open_level(fixture, level);
    commit_cell(fixture, 500);
    struct level *recovered = recover(fixture, &report);
    assert_int_equal(report.count, 1);
    assert_contains(report.notes[0].text, "gone");
    assert_string_equal(recovered->game->name, recovered_as);
    assert_int_equal(recovered->cell_count, level->cell_count);
    assert_non_null(level_tileset(recovered, level->game->tilesets.items[0].source));
    assert_int_equal(recovered->objects.count, level->objects.count);
    check_same_objects(level, recovered);
    report_clear(&report);
    level_free(recovered);
}

static void edits_outlive_their_games_definition(void **state)
{
    struct fixture *fixture = *state;
    struct dice dice = {3};
    struct level *level = random_level("wow", &dice);
    level->game->path = path_join(fixture->folder, "gone.game");
    check_recovers_without_game(fixture, level, "wow");

    level = random_level("wow", &dice);
    text_replace(&level->game->name, "gone");
    check_recovers_without_game(fixture, level, "plain");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_step_recovers_to_an_equal_level),
        TEST(a_cut_or_a_changed_byte_costs_only_the_records_from_there_on),
        TEST(a_record_that_makes_no_sense_is_not_half_applied),
        TEST(only_unsaved_edits_that_nobody_holds_are_orphans),
        TEST(a_first_edit_writes_no_checkpoint),
        TEST(a_level_that_starts_modified_is_recorded_at_once),
        TEST(a_lock_is_seen_through_links_and_dies_with_its_process),
        TEST(truncated_journals_are_removed_but_those_of_a_later_version_stay),
        TEST(recording_resumes_after_a_failure_that_is_reported_once),
        TEST(recording_resumes_when_the_folder_is_wiped),
        TEST(a_long_session_keeps_a_short_file),
        TEST(edits_outlive_their_games_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a journal holds: every kind of edit is recovered, and damage costs only what follows. */
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "journal/effects.h"
#include "journal/records.h"
#include "model/attachment.h"
#include "model/residue.h"
#include "remote/journal_fixture.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_step_recovers_to_an_equal_level),
        TEST(a_cut_or_a_changed_byte_costs_only_the_records_from_there_on),
        TEST(a_record_that_makes_no_sense_is_not_half_applied),
        TEST(edits_outlive_their_games_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

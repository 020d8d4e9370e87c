/* Random editing, against a model of the history: a list of the states that it went through. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "editor/editor_fixture.h"
#include "format/level/level_format.h"
#include "format/registry.h"

enum { SEEDS = 10, COMMANDS = 200 };

static const char path[] = "/levels/undo.level";

struct known_key {
    struct key key;
    uint64_t order;
};

struct model {
    struct editor_fixture fixture;
    struct texts states;
    size_t now;                   /* an index into `states` */
    struct known_key *known_keys; /* of every key that has ever resolved */
    size_t known_key_count;
    struct texts *effective; /* the commands that have been seen to change a level */
};

static const struct level *level_of(const struct model *model)
{
    return model->fixture.editor->document->level;
}

static struct buffer text_of(const struct level *level)
{
    struct buffer text = {0};
    struct report report = {0};
    struct error error;
    assert_ok(format_save_bytes(level, path, &format_level, &(struct format_options){0}, &text,
                                &report, &error),
              &error);
    report_clear(&report);
    return text;
}

/* The level as text, and its objects with their keys. */
static char *snapshot(struct model *model)
{
    struct buffer text = text_of(level_of(model));
    fixture_run(&model->fixture, "list");
    buffer_add_text(&text, buffer_text(&model->fixture.reply.output));
    return buffer_take(&text);
}

/* A key may go stale and come back, but only ever for the object that it was issued to. */
static void check_keys(struct model *model)
{
    const struct level *level = level_of(model);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct key key = arena_key_at(&level->objects, i);
        size_t seen = 0;
        while (seen < model->known_key_count && !key_equal(model->known_keys[seen].key, key)) {
            seen++;
        }
        if (seen == model->known_key_count) {
            *ARRAY_PUSH(model->known_keys, model->known_key_count) =
                (struct known_key){key, level_object_at(level, i)->order};
        }
    }
    size_t resolving = 0;
    for (size_t i = 0; i < model->known_key_count; i++) {
        const struct object *object = level_object(level, model->known_keys[i].key);
        assert_true(!object || object->order == model->known_keys[i].order);
        resolving += object != NULL;
    }
    assert_int_equal(resolving, level->objects.count);
}

static void check_state(struct model *model)
{
    char *state = snapshot(model);
    assert_string_equal(state, model->states.items[model->now]);
    assert_int_equal(document_is_modified(model->fixture.editor->document), model->now > 0);
    check_keys(model);
    free(state);
}

static void travel_to(struct model *model, size_t state)
{
    if (state < model->now) {
        fixture_run(&model->fixture, "undo %zu", model->now - state);
    } else {
        fixture_run(&model->fixture, "redo %zu", state - model->now);
    }
    model->now = state;
    check_state(model);
}

static void edit(struct model *model, struct dice *dice)
{
    const struct history *history = model->fixture.editor->document->history;
    const uint64_t serial = history_serial(history);
    struct buffer line = {0};
    fixture_invent_command(&model->fixture, dice, &line);
    const bool ok = fixture_try(&model->fixture, "%s", line.bytes);
    if (history_serial(history) == serial) {
        check_state(model);
    } else {
        assert_true(ok);
        while (model->states.count > model->now + 1) {
            free(model->states.items[--model->states.count]);
        }
        char *state = snapshot(model);
        *ARRAY_PUSH(model->states.items, model->states.count) = state;
        model->now++;
        check_keys(model);
        buffer_truncate(&line, strcspn(line.bytes, " "));
        texts_add(model->effective, line.bytes);
    }
    buffer_clear(&line);
}

static void check_reads_back(const struct level *level)
{
    struct buffer text = text_of(level);
    struct error error;
    struct level *again = format_load_bytes(path, text.bytes, text.size,
                                            &(struct format_options){0}, NULL, NULL, &error);
    assert_ok(again != NULL, &error);
    assert_true(level_equal(level, again));
    level_free(again);
    buffer_clear(&text);
}

static void play(const char *game, uint64_t seed, struct texts *effective)
{
    struct dice dice = {seed};
    struct model model = {.effective = effective};
    fixture_open(&model.fixture, game);
    char *start = snapshot(&model);
    *ARRAY_PUSH(model.states.items, model.states.count) = start;
    for (int i = 0; i < COMMANDS; i++) {
        if (dice_roll(&dice, 0, 11) > 0) {
            edit(&model, &dice);
        } else {
            const int32_t wanted = (int32_t)model.now + dice_roll(&dice, -3, 2);
            travel_to(&model, (size_t)CLAMP(wanted, 0, (int32_t)model.states.count - 1));
        }
    }
    while (model.now > 0) {
        travel_to(&model, model.now - 1);
    }
    assert_false(history_undo(model.fixture.editor->document->history));
    travel_to(&model, model.states.count - 1);
    assert_false(history_redo(model.fixture.editor->document->history));
    check_reads_back(level_of(&model));
    texts_clear(&model.states);
    free(model.known_keys);
    fixture_close(&model.fixture);
}

static void undo_and_redo_pass_through_every_state_and_a_failure_changes_nothing(void **state)
{
    static const char *const games[] = {"wow", "grid", "plain", "tiled"};
    struct texts effective = {0};
    /* These need a merge with conflicts, or an LDtk level, and are tested with those. */
    const char *const needing_a_file = "take stack unstack";
    size_t unused = 0;
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(games); seed++) {
        play(games[seed % COUNT_OF(games)], seed, &effective);
    }
    for (const struct command_group *group = command_groups; group->title; group++) {
        for (const struct command *command = group->commands; command->name; command++) {
            if ((command->flags & (EDITS | ON_DISK)) == EDITS &&
                !text_lists(needing_a_file, command->name) &&
                !texts_contain(&effective, command->name)) {
                print_error("no random '%s' ever changed a level\n", command->name);
                unused++;
            }
        }
    }
    texts_clear(&effective);
    assert_int_equal(unused, 0);
}

static void a_new_object_never_takes_the_key_of_one_that_was_undone(void **state)
{
    struct editor_fixture fixture;
    (void)state;
    fixture_open(&fixture, "wow");
    fixture_run(&fixture, "add coin 1 1");
    const struct key undone = fixture.editor->document->selected.items[0];
    fixture_run(&fixture, "undo");
    fixture_run(&fixture, "add enemy 2 2");
    assert_false(
        fixture_try(&fixture, "select @%u.%u", (unsigned)undone.slot, (unsigned)undone.generation));
    assert_contains(fixture.error.message, "there is no object");
    fixture_close(&fixture);
}

static void an_edit_refused_for_scattering_cells_does_not_block_the_next(void **state)
{
    struct level *level = new_level("plain");
    struct history *history = history_new(level);
    const uint32_t layer = level_main_layer(level)->id;
    const tile_id id = history_tile_id(history, (struct tile){0});
    struct error error;
    (void)state;
    level->chunk_count = LIMIT_CHUNKS - 5; /* stands in for half a gigabyte of other layers */
    assert_ok(history_set_cell(history, layer, (struct cell){0, 0}, id, &error), &error);
    history_commit(history, 0);

    assert_false(history_fill_row(history, layer, (struct cell){0, 1}, 200, id, &error));
    assert_contains(error.message, "limit");
    history_rollback(history);

    assert_ok(history_set_cell(history, layer, (struct cell){1, 0}, id, &error), &error);
    assert_int_equal(level->cell_count, 2);
    history_free(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_pass_through_every_state_and_a_failure_changes_nothing),
        cmocka_unit_test(a_new_object_never_takes_the_key_of_one_that_was_undone),
        cmocka_unit_test(an_edit_refused_for_scattering_cells_does_not_block_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

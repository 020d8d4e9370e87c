/* After any commands, the saved and reloaded level equals the one in memory, or the save refuses.
 */
#include "base/memory.h"
#include "base/number.h"
#include "laws/trial.h"
#include "model/residue.h"

enum { SEEDS = 10, COMMANDS = 80 };

/* These reach what fixture_invent_command does not: the sample's own fields, and shapes. */
static void edit_richly(struct trial *trial, struct dice *dice)
{
    static const char *const additions[] = {
        "add polygon", "add polyline",     "add text",
        "add point",   "zone ellipse 1 1", "zone capsule 0 0",
    };
    static const char *const values[] = {
        "3", "-0.5", "yes", "\"007\"", "\"\"", "\" <é> & \\\"\\n\"", "#ff102030", "",
    };
    const struct level *level = trial_level(trial);
    const struct cell cell = trial_pick_cell(trial, dice);
    if (level->objects.count == 0 || dice_roll(dice, 0, 3) == 0) {
        const char *addition = additions[dice_roll(dice, 0, COUNT_OF(additions) - 1)];
        trial_try(trial, "%s %d %d", addition, (int)cell.x, (int)cell.y);
        return;
    }
    const size_t position = (size_t)dice_roll(dice, 0, (int32_t)level->objects.count - 1);
    const struct value *fields = &level_object_at(level, position)->fields;
    const size_t field = (size_t)dice_roll(dice, 0, (int32_t)fields->count);
    const char *name = field < fields->count ? fields->members[field].key : ROTATION_FIELD;
    if (trial_select(trial, arena_key_at(&level->objects, position))) {
        trial_try(trial, "set %s=%s", name, values[dice_roll(dice, 0, COUNT_OF(values) - 1)]);
    }
}

static void edit(struct trial *trial, struct dice *dice)
{
    const struct cell first = trial_pick_cell(trial, dice);
    const struct cell second = trial_pick_cell(trial, dice);
    struct buffer line = {0};
    switch (dice_roll(dice, 0, 7)) {
    case 0:
    case 1:
        edit_richly(trial, dice);
        break;
    case 2:
        trial_try(trial, "select %d %d %d %d", (int)first.x, (int)first.y, (int)second.x,
                  (int)second.y);
        trial_try(trial, dice_roll(dice, 0, 1) ? "copy" : "turn v");
        trial_try(trial, "paste %d %d", (int)second.x, (int)first.y);
        break;
    default:
        fixture_invent_command(&trial->fixture, dice, &line);
        trial_try(trial, "%s", line.bytes);
    }
    buffer_clear(&line);
}

/* Tiled's JSON cannot tell these from none, as doc/spelling.md says. */
static void unset_blank_attributes(struct trial *trial)
{
    const struct level *level = trial_level(trial);
    struct keys keys = {0}; /* an edit can reorder the arena */
    level_objects(level, NULL, &keys);
    for (size_t i = 0; text_equal(trial->format->name, "tmj") && i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        const bool unnamed = text_equal(value_as_text(map_get(&object->fields, "name"), NULL), "");
        const bool upright = value_as_real(map_get(&object->fields, ROTATION_FIELD), 1) == 0;
        if ((unnamed || upright) && !residue_get(&object->residue, "tmx", "template") &&
            trial_select(trial, keys.items[i])) {
            trial_try(trial, "unset %s %s", unnamed ? "name" : "", upright ? ROTATION_FIELD : "");
        }
    }
    keys_clear(&keys);
}

static bool is_rounded(struct point point)
{
    return point.x == number_round(point.x) && point.y == number_round(point.y);
}

/* Stretching or mirroring what is rotated can give more digits than a scene keeps, as doc/godot.md
 * says. */
static bool is_within_precision(const struct trial *trial)
{
    const struct level *level = trial_level(trial);
    for (size_t i = 0; text_equal(trial->format->name, "tscn") && i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        const struct object_shape *shape = object->shape;
        if (!is_rounded(object->position) || !is_rounded(object->size)) {
            return false;
        }
        for (size_t j = 0; shape && j < shape->count; j++) {
            if (!is_rounded(shape->vertices[j])) {
                return false;
            }
        }
    }
    return true;
}

/* A Tiled map drops a group whose last layer was removed, with a warning, as doc/tiled.md says. */
static bool drops_group(const struct trial *trial)
{
    const struct level *level = trial_level(trial);
    for (size_t i = 0; text_lists("tmx tmj", trial->format->name) && i < level->groups.count; i++) {
        bool is_used = false;
        for (size_t j = 0; !is_used && j < level->layer_count; j++) {
            is_used = groups_hold(&level->groups, level->groups.items[i], level->layers[j]);
        }
        if (!is_used) {
            return true;
        }
    }
    return false;
}

/* An edit that the format cannot hold is undone, so that it does not excuse all later ones. */
void what_is_saved_reloads_the_same(void **state)
{
    struct trial *trial = *state;
    size_t saves = 0;
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct dice dice = {seed};
        trial_open(trial, seed);
        const struct history *history = trial->fixture.editor->document->history;
        for (int i = 0; i < COMMANDS; i++) {
            const uint64_t before = history_serial(history);
            edit(trial, &dice);
            unset_blank_attributes(trial);
            if (history_serial(history) == before) {
                continue;
            }
            const bool is_held = is_within_precision(trial) && !drops_group(trial);
            struct level *again = is_held ? trial_save_and_load(trial, trial_level(trial)) : NULL;
            if (again) {
                trial_assert_equal(trial, trial_level(trial), again);
                saves++;
            }
            while (!again && history_serial(history) != before) {
                assert_true(trial_try(trial, "undo"));
            }
            level_free(again);
        }
    }
    assert_true(saves > 0);
}

/* Opposite edits cancel out, and a mirror takes every corner of every object to its image. */
#include <math.h>

#include "base/memory.h"
#include "change/transform.h"
#include "editor/selection.h"
#include "laws/trial.h"
#include "model/object_outline.h"

enum { SEEDS = 6 };

static bool select_area(struct trial *trial, struct area area)
{
    return trial_try(trial, "select %d %d %d %d", (int)area.left, (int)area.top, (int)area.right,
                     (int)area.bottom);
}

static struct area whole_level(const struct trial *trial)
{
    return level_bounds(trial_level(trial), document_grid(trial->fixture.editor->document));
}

/* The first seed takes the whole level, and the others a part. */
static struct area pick_area(const struct trial *trial, uint64_t seed, struct dice *dice)
{
    const struct cell a = trial_pick_cell(trial, dice);
    const struct cell b = trial_pick_cell(trial, dice);
    const struct area part = {MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
    return seed == 0 ? whole_level(trial) : part;
}

static struct area square_within(struct area area)
{
    const int32_t reach = MIN(area.right - area.left, area.bottom - area.top);
    return (struct area){area.left, area.top, area.left + reach, area.top + reach};
}

/* Each of these gives false if the first step was refused. The way back must never be. */
static bool turn_repeatedly(struct trial *trial, struct area area, const char *flips, int times)
{
    if (!select_area(trial, area) || !trial_try(trial, "turn %s", flips)) {
        return false;
    }
    for (int i = 1; i < times; i++) {
        assert_ok(trial_try(trial, "turn %s", flips), &trial->fixture.error);
    }
    return true;
}

static bool insert_and_delete(struct trial *trial, const char *lines, int32_t count, int32_t at)
{
    if (!trial_try(trial, "insert-%s %d %d", lines, (int)count, (int)at)) {
        return false;
    }
    assert_ok(trial_try(trial, "delete-%s %d %d", lines, (int)count, (int)at),
              &trial->fixture.error);
    return true;
}

void opposite_edits_give_the_start(void **state)
{
    struct trial *trial = *state;
    struct level *start = trial_load(trial);
    size_t turns = 0;
    size_t gaps = 0;
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct dice dice = {seed};
        trial_open(trial, seed);
        const struct area area = pick_area(trial, seed, &dice);
        turns += turn_repeatedly(trial, area, "h", 2);
        trial_assert_equal(trial, start, trial_level(trial));
        turns += turn_repeatedly(trial, area, "v", 2);
        trial_assert_equal(trial, start, trial_level(trial));
        turns += turn_repeatedly(trial, square_within(area), "ht", 4);
        trial_assert_equal(trial, start, trial_level(trial));
        gaps += insert_and_delete(trial, "columns", dice_roll(&dice, 1, 4), area.left);
        trial_assert_equal(trial, start, trial_level(trial));
        gaps += insert_and_delete(trial, "rows", dice_roll(&dice, 1, 4), area.top);
        trial_assert_equal(trial, start, trial_level(trial));
    }
    assert_true(turns > 0 && gaps > 0);
    level_free(start);
}

static bool passes_through(const struct outline *outline, struct point point)
{
    const double rounding = 0.01;
    for (size_t i = 0; i < outline->count; i++) {
        if (hypot(outline->points[i].x - point.x, outline->points[i].y - point.y) < rounding) {
            return true;
        }
    }
    return false;
}

/* An object without a size stands for its cell, so it is the cell that is mirrored. */
static bool is_mirror_image(const struct object *old, const struct object *new,
                            const struct layer *layer, struct box box)
{
    struct outline before = object_outline(old);
    struct outline after = object_outline(new);
    struct cell cell;
    bool mirrored = before.count == after.count;
    if (before.count == 1 && object_on_cell(old, layer, &cell)) {
        before.points[0] = layer_centre(layer, cell);
        mirrored = mirrored && object_on_cell(new, layer, &cell);
        after.points[0] = layer_centre(layer, cell);
    }
    for (size_t i = 0; mirrored && i < before.count; i++) {
        const struct point corner = before.points[i];
        mirrored =
            passes_through(&after, (struct point){box.left + box.right - corner.x, corner.y});
    }
    free(before.points);
    free(after.points);
    return mirrored;
}

void mirroring_mirrors_every_corner(void **state)
{
    struct trial *trial = *state;
    struct level *start = trial_load(trial);
    struct keys keys = {0};
    trial_open(trial, 0);
    const struct area area = whole_level(trial);
    struct region region = document_region(trial->fixture.editor->document, area);
    region_objects(&region, start, &keys);
    assert_true(keys.count > 0);
    assert_ok(turn_repeatedly(trial, area, "h", 1), &trial->fixture.error);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *old = level_object(start, keys.items[i]);
        const struct object *new = level_object(trial_level(trial), keys.items[i]);
        const bool mirrored =
            object_stands_upright(old, &start->projection)
                ? old->position.x + new->position.x == region.box.left + region.box.right
                : is_mirror_image(old, new, level_layer(start, old->layer), region.box);
        if (!mirrored) {
            fail_msg("the %s at %g,%g is not mirrored", old->kind->name, old->position.x,
                     old->position.y);
        }
    }
    document_region_clear(&region);
    keys_clear(&keys);
    level_free(start);
}

/*
 * Independent edits merge to the level that has both, or conflict; never to another level. The
 * expected level comes from running both sides' commands in one editor. Each version passes through
 * the sample's file, so the merge knows only as much of the objects' identity as the format stores.
 */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "editor/phrase.h"
#include "laws/trial.h"
#include "merge/merge.h"
#include "model/link.h"

enum { SEEDS = 20, MOST_EDITS = 4, MERGES_PER_CONFLICT = 500 };

/* One side, which edits only the objects and the columns whose number has its parity. */
struct author {
    struct trial *trial;
    const struct level *base;
    int32_t parity;
    struct dice dice;
    struct buffer *additions; /* describes all its new objects */
    struct key added;         /* its latest new object */
};

static struct cell own_cell(struct author *author)
{
    const struct area bounds = level_bounds(author->base, level_main_layer(author->base));
    const int32_t pairs = (int32_t)area_width(bounds) / 2;
    const int32_t x = bounds.left + 2 * dice_roll(&author->dice, 0, pairs - 1) + author->parity;
    return (struct cell){x, dice_roll(&author->dice, bounds.top, bounds.bottom)};
}

static struct key any_object(struct author *author)
{
    const int32_t last = (int32_t)author->base->objects.count - 1;
    return arena_key_at(&author->base->objects, (size_t)dice_roll(&author->dice, 0, last));
}

static struct key own_object(struct author *author)
{
    const size_t count = author->base->objects.count;
    const size_t position = 2 * (size_t)dice_roll(&author->dice, 0, (int32_t)(count - 1) / 2);
    const size_t own = position + (size_t)author->parity;
    return own < count ? arena_key_at(&author->base->objects, own) : (struct key){0};
}

/* Paints with a tile that the base has on that layer, or erases. */
static void paint(struct author *author)
{
    const struct cell cell = own_cell(author);
    const tile_id id = grid_get(&level_main_layer(author->base)->grid, own_cell(author));
    struct buffer tile = {0};
    if (id == TILE_EMPTY) {
        buffer_add_text(&tile, "empty");
    } else {
        tile_write(level_tile(author->base, id), &tile);
    }
    trial_try(author->trial, "tile %d %d %s", (int)cell.x, (int)cell.y, tile.bytes);
    buffer_clear(&tile);
}

/* Describes what `add` takes from another object of the kind. */
static void describe_imitated(const struct object *object, struct buffer *out)
{
    buffer_printf(out, "%g %g %s %s ", object->size.x, object->size.y,
                  shape_type_name(object_shape_type(object)),
                  value_as_text(map_get(&object->fields, TILE_FIELD), ""));
    if (object->shape) {
        object_shape_write_vertices(object->shape, out);
    }
    buffer_add_char(out, ';');
}

static void add_object(struct author *author)
{
    const struct kind *kind = level_object(author->base, any_object(author))->kind;
    const struct cell cell = own_cell(author);
    if (kind->limit == 0 &&
        trial_try(author->trial, "add %s %d %d", kind->name, (int)cell.x, (int)cell.y)) {
        author->added = author->trial->fixture.editor->document->selected.items[0];
        describe_imitated(level_object(trial_level(author->trial), author->added),
                          author->additions);
    }
}

/* Changes one of the numbers or switches that the base gives the selected object. */
static void change_field(struct author *author, const struct object *object)
{
    const int32_t position = dice_roll(&author->dice, 0, MAX((int32_t)object->fields.count, 1) - 1);
    const struct member *field = object->fields.count ? &object->fields.members[position] : NULL;
    if (field && field->value.type == VALUE_BOOL) {
        trial_try(author->trial, "set %s=%s", field->key, field->value.boolean ? "no" : "yes");
    } else if (field && value_is_number(&field->value) && !field->value.declared) {
        trial_try(author->trial, "set %s=%g", field->key, value_as_real(&field->value, 0) + 1);
    }
}

static void link_to_new_object(struct author *author)
{
    struct buffer target = {0};
    phrase_key(author->added, &target);
    trial_try(author->trial, "link opens %s", target.bytes);
    buffer_clear(&target);
}

static void edit(struct author *author)
{
    const int32_t choice = author->base->objects.count > 0 ? dice_roll(&author->dice, 0, 6) : 0;
    if (choice <= 2) {
        (choice == 0 ? paint : add_object)(author);
        return;
    }
    const struct key key = own_object(author);
    const int32_t rows = dice_roll(&author->dice, -1, 1);
    if (!trial_select(author->trial, key)) {
        return;
    }
    if (choice == 3) {
        trial_try(author->trial, "delete");
    } else if (choice == 4) {
        trial_try(author->trial, "move 2 %d", (int)rows);
    } else if (choice == 5) {
        change_field(author, level_object(author->base, key));
    } else {
        link_to_new_object(author);
    }
}

enum authors { OUR_SIDE = 1, THEIR_SIDE = 2 };

/*
 * The sample after the edits of those authors, as its file gives it. NULL if it cannot be saved.
 * Describes their new objects at the end of `additions`.
 */
static struct level *version(struct trial *trial, const struct level *base, uint64_t seed,
                             uint32_t authors, struct buffer *additions)
{
    trial_open(trial, seed);
    for (int32_t parity = 0; parity <= 1; parity++) {
        struct author author = {
            trial, base, parity, {hash_number(2 * seed + (uint64_t)parity)}, additions};
        int32_t edits = authors & (1U << parity) ? dice_roll(&author.dice, 1, MOST_EDITS) : 0;
        for (; edits > 0; edits--) {
            edit(&author);
        }
    }
    return trial_save_and_load(trial, trial_level(trial));
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_places(const void *left, const void *right)
{
    const struct object *a = *(const struct object *const *)left;
    const struct object *b = *(const struct object *const *)right;
    int order = strcmp(a->kind->name, b->kind->name);
    order = order ? order : compare_numbers(a->position.x, b->position.x);
    order = order ? order : compare_numbers(a->position.y, b->position.y);
    order = order ? order : compare_numbers((double)a->fields.count, (double)b->fields.count);
    return order ? order : compare_numbers((double)a->order, (double)b->order);
}

/* Orders and numbers the objects by their places, since either side's new ones may come first. */
static void renumber_by_place(struct level *level)
{
    const size_t count = level->objects.count;
    struct object **objects = memory_new(count, sizeof *objects);
    struct id_map ids = {.clears_others = true};
    for (size_t i = 0; i < count; i++) {
        objects[i] = arena_item_at(&level->objects, i);
    }
    qsort(objects, count, sizeof *objects, compare_places);
    for (size_t i = 0; i < count; i++) {
        objects[i]->order = i + 1;
        if (objects[i]->file_id != NO_FILE_ID) {
            id_map_set(&ids, objects[i]->file_id, (int64_t)i + 1);
        }
    }
    level_relink(level, &ids);
    id_map_clear(&ids);
    free(objects);
}

struct tally {
    uint64_t merges, conflicts;
};

/* Takes `ours`. */
static void check_merge(struct trial *trial, struct level *ours, struct level *theirs,
                        struct level *both, struct tally *tally)
{
    struct merge merge;
    struct error error;
    trial_restore_files(trial);
    struct level *base = trial_load(trial);
    assert_ok(merge_levels(base, ours, theirs, NULL, &merge, NULL, &error), &error);
    merge_apply_order(&merge);
    tally->merges++;
    if (merge.conflict_count > 0) {
        printf("# %s a conflict at %s\n", trial->story.bytes, merge.conflicts[0].place);
        tally->conflicts++;
    } else {
        struct level *merged = trial_save_and_load(trial, ours);
        assert_non_null(merged);
        renumber_by_place(merged);
        renumber_by_place(both);
        trial_assert_equal(trial, both, merged);
        level_free(merged);
    }
    merge_clear(&merge);
    level_free(base);
}

void independent_edits_merge_to_both(void **state)
{
    struct trial *trial = *state;
    struct level *base = trial_load(trial);
    struct tally tally = {0};
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct buffer apart = {0};
        struct buffer together = {0};
        struct level *ours = version(trial, base, seed, OUR_SIDE, &apart);
        struct level *theirs = version(trial, base, seed, THEIR_SIDE, &apart);
        struct level *both = version(trial, base, seed, OUR_SIDE | THEIR_SIDE, &together);
        /* `add` imitates an object of its kind, so it depends on a side that deleted that one. */
        const bool are_independent = text_equal(buffer_text(&apart), buffer_text(&together));
        buffer_clear(&apart);
        buffer_clear(&together);
        if (ours && theirs && both && are_independent) {
            check_merge(trial, ours, theirs, both, &tally);
        } else {
            level_free(ours);
        }
        level_free(theirs);
        level_free(both);
    }
    printf("# %" PRIu64 " merges, %" PRIu64 " with a conflict\n", tally.merges, tally.conflicts);
    assert_true(tally.conflicts * MERGES_PER_CONFLICT < tally.merges);
    level_free(base);
}

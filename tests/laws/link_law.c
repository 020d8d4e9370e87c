/*
 * After any edit or paste, a link points at the same object or at its copy; otherwise the check
 * reports it. Objects are told apart by their keys, which owe nothing to the ids that links hold.
 * merge_law.c covers links in merges.
 */
#include "base/memory.h"
#include "laws/trial.h"
#include "model/link.h"

enum { SEEDS = 10, STEPS = 25 };

/* An object, and the object that each of its links finds: a zeroed key where one dangles. */
struct source {
    struct key key;
    struct keys targets;
};

struct sources {
    const struct level *level;
    struct source *items;
    size_t count;
    size_t dangling;
};

static void note_target(void *context, const char *field, int64_t *id)
{
    struct sources *sources = context;
    const struct level *level = sources->level;
    const struct object *target = level_link_target(level, *id);
    struct key key = {0};
    (void)field;
    for (size_t i = 0; i < level->objects.count; i++) {
        if (level_object_at(level, i) == target) {
            key = arena_key_at(&level->objects, i);
        }
    }
    sources->dangling += !target;
    keys_add(&sources->items[sources->count - 1].targets, key);
}

/* `keys` is NULL for all objects. Those that a level may have only one of are never copied. */
static struct sources list_sources(const struct level *level, const struct keys *keys)
{
    struct sources sources = {level};
    struct keys all = {0};
    level_objects(level, NULL, &all);
    const struct keys *chosen = keys ? keys : &all;
    for (size_t i = 0; i < chosen->count; i++) {
        const struct object *object = level_object(level, chosen->items[i]);
        if (!keys || object->kind->limit != 1) {
            *ARRAY_PUSH(sources.items, sources.count) = (struct source){chosen->items[i]};
            links_visit(&object->kind->schema, &object->fields, note_target, &sources);
        }
    }
    keys_clear(&all);
    return sources;
}

static void sources_clear(struct sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        keys_clear(&sources->items[i].targets);
    }
    free(sources->items);
}

static const struct source *find_source(const struct sources *sources, struct key key)
{
    for (size_t i = 0; i < sources->count; i++) {
        if (key_equal(sources->items[i].key, key)) {
            return &sources->items[i];
        }
    }
    return NULL;
}

bool has_links(const struct level *level)
{
    struct sources sources = list_sources(level, NULL);
    bool found = false;
    for (size_t i = 0; i < sources.count; i++) {
        found = found || sources.items[i].targets.count > 0;
    }
    sources_clear(&sources);
    return found;
}

/* The objects that one step copied, and their copies in the same order. Zeroed, there are none. */
struct copying {
    struct sources originals, copies;
};

static struct key copy_of(const struct copying *copying, struct key key)
{
    const struct source *original = find_source(&copying->originals, key);
    const size_t position = original ? (size_t)(original - copying->originals.items) : SIZE_MAX;
    return position < copying->copies.count ? copying->copies.items[position].key : (struct key){0};
}

/* Where a link to `target` must lead now, from an object that stayed or from a copy. */
static struct key expected_target(const struct level *level, const struct copying *copying,
                                  struct key target, bool from_copy)
{
    const struct key copy = copy_of(copying, target);
    const bool stays = level_object(level, target) != NULL;
    return stays && !(from_copy && level_object(level, copy)) ? target : copy;
}

static void assert_targets(struct trial *trial, const struct copying *copying,
                           const struct source *old, const struct source *new)
{
    const struct level *level = trial_level(trial);
    bool same = old->targets.count == new->targets.count;
    for (size_t i = 0; same && i < old->targets.count; i++) {
        same =
            key_equal(new->targets.items[i], expected_target(level, copying, old->targets.items[i],
                                                             !key_equal(old->key, new->key)));
    }
    if (!same) {
        trial_complain(trial, "a link has gone astray");
    }
    assert_true(same);
}

static void assert_check_finds_dangling_link(const struct level *level)
{
    struct findings findings = {0};
    bool found = false;
    check_level(level, &(struct check_options){0}, &findings);
    for (size_t i = 0; i < findings.count; i++) {
        found = found || text_equal(findings.items[i].rule, "dangling-link");
    }
    assert_true(found);
    findings_clear(&findings);
}

static void select_some(struct trial *trial, struct dice *dice, struct keys *selected)
{
    const struct level *level = trial_level(trial);
    struct document *document = trial->fixture.editor->document;
    trial_try(trial, "select none");
    for (size_t i = 0; i < level->objects.count; i++) {
        if (dice_roll(dice, 0, 2) == 0) {
            keys_add(selected, arena_key_at(&level->objects, i));
        }
    }
    level_sort_keys(level, selected);
    for (size_t i = 0; i < selected->count; i++) {
        keys_add(&document->selected, selected->items[i]);
    }
}

static struct copying edit(struct trial *trial, struct dice *dice)
{
    const struct level *level = trial_level(trial);
    const struct cell cell = trial_pick_cell(trial, dice);
    const int32_t choice = dice_roll(dice, 0, 5);
    struct copying copying = {0};
    struct keys selected = {0};
    select_some(trial, dice, &selected);
    if (choice <= 2) {
        copying.originals = list_sources(level, &selected);
        if (trial_try(trial, choice == 0 ? "copy" : "cut") &&
            trial_try(trial, "paste %d %d", (int)cell.x, (int)cell.y)) {
            copying.copies = list_sources(level, &trial->fixture.editor->document->selected);
        }
    } else if (choice == 3) {
        trial_try(trial, "delete-columns 1 %d", (int)cell.x);
        trial_try(trial, "insert-columns 1 %d", (int)cell.x);
    } else if (choice == 4 && selected.count > 0) {
        trial_select(trial, selected.items[0]);
        trial_try(trial, "delete");
    } else {
        trial_try(trial, "move 1 0");
    }
    keys_clear(&selected);
    return copying;
}

static void edit_and_follow_links(struct trial *trial, struct dice *dice)
{
    const struct level *level = trial_level(trial);
    struct sources before = list_sources(level, NULL);
    struct copying copying = edit(trial, dice);
    struct sources after = list_sources(level, NULL);
    for (size_t index = 0; index < before.count; index++) {
        const struct source *old = &before.items[index];
        const struct source *kept = find_source(&after, old->key);
        const struct source *copy = find_source(&after, copy_of(&copying, old->key));
        if (kept) {
            assert_targets(trial, &copying, old, kept);
        }
        if (copy) {
            assert_targets(trial, &copying, old, copy);
        }
    }
    if (after.dangling > 0) {
        assert_check_finds_dangling_link(level);
    }
    sources_clear(&before);
    sources_clear(&after);
    sources_clear(&copying.originals);
    sources_clear(&copying.copies);
}

void links_keep_their_targets(void **state)
{
    struct trial *trial = *state;
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        struct dice dice = {seed};
        trial_open(trial, seed);
        for (int i = 0; i < STEPS; i++) {
            edit_and_follow_links(trial, &dice);
        }
        struct level *again = trial_save_and_load(trial, trial_level(trial));
        if (again) {
            trial_assert_equal(trial, trial_level(trial), again);
        }
        level_free(again);
    }
}

/* The laws of diff and merge, on seeded random levels and edits. */
#include "base/memory.h"
#include "base/text.h"
#include "diff/diff.h"
#include "merge/merge.h"
#include "model/residue.h"
#include "support/support.h"

enum { SEEDS = 300 };

/* What an author may edit, by its number. EVEN and ODD never touch the same thing. */
enum parity { EVEN, ODD, BOTH };

struct author {
    struct level *level;
    struct dice dice;
    enum parity parity;
};

static int32_t roll(struct author *author, int32_t low, int32_t high)
{
    return dice_roll(&author->dice, low, high);
}

/* A number below twice `half`: of the author's parity. */
static int32_t own_number(struct author *author, int32_t half)
{
    const int32_t remainder = author->parity == BOTH ? roll(author, 0, 1) : (int32_t)author->parity;
    return 2 * roll(author, 0, half - 1) + remainder;
}

static struct layer *any_layer(struct author *author)
{
    return author->level->layers[roll(author, 0, (int32_t)author->level->layer_count - 1)];
}

static void paint(struct author *author)
{
    struct level *level = author->level;
    struct layer *layer = any_layer(author);
    struct error error;
    for (int32_t count = roll(author, 1, 40); layer->type == LAYER_TILES && count > 0; count--) {
        const struct tile tile = {1, roll(author, 0, 3)};
        const tile_id id = tile.x == 0 ? TILE_EMPTY : level_tile_id(level, tile);
        const int32_t x = own_number(author, 30) - 30;
        assert_ok(level_put_cell(level, layer, (struct cell){x, roll(author, -9, 9)}, id, &error),
                  &error);
    }
}

static void add_coin(struct author *author)
{
    const struct kind *kind = game_kind(author->level->game, "coin");
    const struct layer *layer = level_layer_for(author->level, kind);
    struct error error;
    if (layer) {
        struct object coin = object_of_kind(kind, layer->id);
        /* Far from all others, so that it cannot be taken for one that has moved. */
        coin.position.x = 5000 + own_number(author, 500);
        map_set(&coin.fields, "coin_size", value_real(50));
        assert_ok(level_add_object(author->level, coin, NULL, &error), &error);
    }
}

/* Takes one of the author's objects out of the level. */
static bool take_object(struct author *author, struct key *key, struct object *object)
{
    *key = (struct key){(uint32_t)own_number(author, 8), 1};
    return level_remove_object(author->level, *key, object);
}

static void remove_object(struct author *author)
{
    struct key key;
    struct object object;
    if (take_object(author, &key, &object)) {
        object_clear(&object);
    }
}

static void edit_object(struct author *author)
{
    struct key key;
    struct object object;
    if (!take_object(author, &key, &object)) {
        return;
    }
    switch (roll(author, 0, author->parity == BOTH ? 7 : 3)) {
    case 0:
        object_shift(&object, (struct point){0.125, -7});
        break;
    case 1:
        object.size.y += 3;
        break;
    case 2:
        map_set(&object.fields, "speed", value_int(roll(author, 59, 61)));
        break;
    case 3:
        residue_set(&object.residue, roll(author, 0, 1) ? "x" : "x.style", "k", value_int(1));
        break;
    case 4:
        object.anchor.x = 1;
        break;
    case 5:
        object.order = ++author->level->last_order;
        break;
    case 6:
        value_clear(&object.fields);
        break;
    default: {
        const struct layer *layer = any_layer(author);
        if (layer->type == LAYER_OBJECTS) {
            object.layer = layer->id;
        }
    }
    }
    level_restore_object(author->level, key, object);
}

static void edit_level(struct author *author)
{
    static const char *const names[] = {"camera_zoom", "player_dashes", "unknown", "other"};
    const char *name = names[own_number(author, 2)];
    const struct value value = value_int(roll(author, 1, 3));
    if (roll(author, 0, 1)) {
        map_set(&author->level->fields, name, value);
    } else {
        residue_set(roll(author, 0, 1) ? &author->level->residue : &any_layer(author)->residue, "x",
                    name, value);
    }
}

static void add_layer(struct author *author)
{
    struct error error;
    char *name = text_format("new-%d", own_number(author, 1000));
    assert_ok(level_add_layer(author->level, name, LAYER_TILES, &error) != NULL, &error);
    free(name);
}

static void reshape_layers(struct author *author)
{
    struct level *level = author->level;
    struct layer *layer = any_layer(author);
    const size_t position = level_layer_position(level, layer->id);
    switch (roll(author, 0, 5)) {
    case 0:
        layer->hidden = !layer->hidden;
        break;
    case 1:
        layer->offset.x += 4;
        break;
    case 2:
        layer->cell_height = 8;
        break;
    case 3:
        text_replace(&layer->name, "renamed");
        break;
    case 4:
        level->layers[position] = level->layers[0];
        level->layers[0] = layer;
        break;
    default:
        if (layer->object_count == 0 && level->layer_count > 1) {
            layer_free(level_remove_layer(level, position));
        }
    }
}

static void edit_tilesets(struct author *author)
{
    struct tilesets *tilesets = &author->level->tilesets;
    if (tilesets->count == 0) {
        tilesets_add(tilesets, 7, "added");
    } else if (roll(author, 0, 3) == 0) {
        tilesets_clear(tilesets);
    } else if (roll(author, 0, 1)) {
        tilesets->items[0].margin.x++;
    } else {
        tilesets->items[0].columns++;
    }
}

/* The level of that seed after `count` edits. It is the same level each time. */
static struct level *version(uint64_t seed, enum parity parity, uint64_t author_seed, int count)
{
    enum { DISJOINT_EDITS = 7 };
    static void (*const edits[])(struct author *) = {
        paint,      add_coin,  remove_object,  edit_object,   edit_object,
        edit_level, add_layer, reshape_layers, edit_tilesets,
    };
    struct level *level = random_level("wow", &(struct dice){seed});
    struct author author = {level, {hash_number(seed) + author_seed}, parity};
    if (seed % 2 == 0) {
        tilesets_add(&level->tilesets, 9, "own");
    }
    for (; count > 0; count--) {
        edits[roll(&author, 0, (parity == BOTH ? (int32_t)COUNT_OF(edits) : DISJOINT_EDITS) - 1)](
            &author);
    }
    return level;
}

static struct level *base_of(uint64_t seed)
{
    return version(seed, BOTH, 0, 0);
}

static struct level *edited(uint64_t seed)
{
    return version(seed, BOTH, 1, 1 + (int)(seed % 12));
}

/* Takes all three. */
static struct merge merged(struct level *base, struct level *ours, struct level *theirs)
{
    struct merge merge;
    struct error error;
    assert_ok(merge_levels(base, ours, theirs, NULL, &merge, NULL, &error), &error);
    merge_apply_order(&merge);
    level_free(base);
    level_free(theirs);
    return merge;
}

static void assert_same_level(const struct level *a, const struct level *b, uint64_t seed)
{
    struct diff diff = diff_levels(a, b);
    struct buffer text = {0};
    for (size_t i = 0; i < diff.count; i++) {
        change_write(&diff, &diff.changes[i], &text);
    }
    if (!level_equal(a, b)) {
        fail_msg("seed %d:\n%s", (int)seed, buffer_text(&text));
    }
    buffer_clear(&text);
    diff_clear(&diff);
}

static void assert_clean(const struct merge *merge, uint64_t seed)
{
    if (merge->conflict_count > 0) {
        fail_msg("seed %d: a conflict at %s", (int)seed, merge->conflicts[0].place);
    }
}

/* Takes both. */
static void assert_merges_to(struct merge merge, struct level *expected, uint64_t seed)
{
    assert_clean(&merge, seed);
    assert_same_level(history_level(merge.history), expected, seed);
    merge_clear(&merge);
    level_free(expected);
}

static void a_diff_is_empty_exactly_when_the_levels_are_equal(void **state)
{
    (void)state;
    size_t equal = 0;
    const size_t trials = 3 * SEEDS;
    for (uint64_t seed = 0; seed < trials; seed++) {
        struct level *old = base_of(seed);
        struct level *new = version(seed, BOTH, 1, 1);
        struct diff diff = diff_levels(old, new);
        assert_int_equal(diff.count == 0, level_equal(old, new));
        equal += diff.count == 0;
        for (size_t i = 0; i < diff.count; i++) {
            struct buffer line = {0};
            struct value json = change_as_json(&diff, &diff.changes[i]);
            change_write(&diff, &diff.changes[i], &line);
            assert_true(line.size > sizeof "~ \n");
            assert_non_null(map_get(&json, "what"));
            value_clear(&json);
            buffer_clear(&line);
        }
        diff_clear(&diff);
        level_free(old);
        level_free(new);
    }
    assert_in_range(equal, 1, trials / 2);
}

static void a_change_on_one_side_is_the_result(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_merges_to(merged(base_of(seed), edited(seed), base_of(seed)), edited(seed), seed);
        assert_merges_to(merged(base_of(seed), base_of(seed), edited(seed)), edited(seed), seed);
    }
}

static void the_same_change_on_both_sides_is_made_once(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        assert_merges_to(merged(base_of(seed), edited(seed), edited(seed)), edited(seed), seed);
        assert_merges_to(merged(NULL, edited(seed), edited(seed)), edited(seed), seed);
    }
}

static void disjoint_edits_merge_alike_either_way_round(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct level *base = base_of(seed);
        struct level *left = version(seed, EVEN, 1, 6);
        struct level *right = version(seed, ODD, 2, 6);
        const size_t objects = left->objects.count + right->objects.count - base->objects.count;
        const size_t cells = left->cell_count + right->cell_count - base->cell_count;
        struct merge one = merged(base, left, right);
        struct merge other =
            merged(base_of(seed), version(seed, ODD, 2, 6), version(seed, EVEN, 1, 6));
        assert_clean(&one, seed);
        assert_clean(&other, seed);
        assert_same_level(history_level(one.history), history_level(other.history), seed);
        assert_int_equal(history_level(one.history)->objects.count, objects);
        assert_int_equal(history_level(one.history)->cell_count, cells);
        merge_clear(&one);
        merge_clear(&other);
    }
}

static void any_two_edits_merge_to_a_sound_level(void **state)
{
    (void)state;
    size_t conflicts = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct merge merge = merged(seed % 5 ? base_of(seed) : NULL, version(seed, BOTH, 1, 25),
                                    version(seed, BOTH, 2, 25));
        const struct level *level = history_level(merge.history);
        size_t objects = 0;
        size_t cells = 0;
        for (size_t i = 0; i < level->layer_count; i++) {
            assert_int_equal(level_layer_position(level, level->layers[i]->id), i);
            objects += level->layers[i]->object_count;
            cells += level->layers[i]->grid.count;
        }
        assert_int_equal(objects, level->objects.count);
        assert_int_equal(cells, level->cell_count);
        conflicts += merge.conflict_count;
        merge_clear(&merge);
    }
    assert_true(conflicts > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diff_is_empty_exactly_when_the_levels_are_equal),
        cmocka_unit_test(a_change_on_one_side_is_the_result),
        cmocka_unit_test(the_same_change_on_both_sides_is_made_once),
        cmocka_unit_test(disjoint_edits_merge_alike_either_way_round),
        cmocka_unit_test(any_two_edits_merge_to_a_sound_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The model's quick structures, each against the slow and obvious way. */
#include <math.h>

#include "base/memory.h"
#include "change/shape.h"
#include "change/transform.h"
#include "support/support.h"

/* A square of cells around 0,0, so that it crosses chunks on both sides of both axes. */
enum { HALF = 40, SIDE = 2 * HALF };

struct plane {
    tile_id cells[SIDE][SIDE];
};

static tile_id *cell_of(struct plane *plane, struct cell cell)
{
    return &plane->cells[cell.y + HALF][cell.x + HALF];
}

static struct cell any_cell(struct dice *dice)
{
    const int32_t x = dice_roll(dice, -HALF, HALF - 1);
    return (struct cell){x, dice_roll(dice, -HALF, HALF - 1)};
}

static void scribble(struct dice *dice, int runs, struct grid *grid, struct plane *plane)
{
    for (; runs > 0; runs--) {
        struct cell cell = any_cell(dice);
        const int32_t count = dice_roll(dice, 1, MIN(HALF - cell.x, 20));
        const tile_id id = (tile_id)dice_roll(dice, 0, 2);
        grid_fill_row(grid, cell, (size_t)count, id);
        for (const int32_t end = cell.x + count; cell.x < end; cell.x++) {
            *cell_of(plane, cell) = id;
        }
    }
}

struct walk {
    struct plane *plane;
    enum grid_order order;
    int32_t last_rank;
    size_t count;
};

static bool check_visit(void *context, struct cell cell, tile_id id)
{
    struct walk *walk = context;
    const int32_t rank = walk->order == BY_ROWS ? cell.y * SIDE + cell.x : cell.x * SIDE + cell.y;
    assert_true(rank > walk->last_rank);
    assert_int_equal(id, *cell_of(walk->plane, cell));
    walk->last_rank = rank;
    walk->count++;
    return true;
}

static void a_grid_agrees_with_an_array(void **state)
{
    (void)state;
    for (int seed = 1; seed <= 30; seed++) {
        struct dice dice = {(uint64_t)seed};
        struct plane plane = {0};
        struct grid grid = {0};
        struct area bounds = AREA_EMPTY;
        size_t count = 0;
        scribble(&dice, seed * seed + 3, &grid, &plane);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const struct cell cell = {i % SIDE - HALF, i / SIDE - HALF};
            assert_int_equal(grid_get(&grid, cell), *cell_of(&plane, cell));
            if (*cell_of(&plane, cell) != TILE_EMPTY) {
                bounds = area_union(bounds, area_between(cell, cell));
                count++;
            }
        }
        const struct area found = grid_bounds(&grid);
        assert_memory_equal(&found, &bounds, sizeof bounds);
        assert_int_equal(grid.count, count);
        struct walk walk = {&plane, seed % 2 ? BY_ROWS : BY_COLUMNS, INT32_MIN};
        grid_visit(&grid, walk.order, check_visit, &walk);
        assert_int_equal(walk.count, count);
        grid_clear(&grid);
    }
}

enum { FLOODED = 9 };

/* Breadth first. Returns how many cells it marked. */
static size_t flood_slowly(struct plane *plane, struct cell start, struct area clip)
{
    static const struct cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static struct cell queue[SIDE * SIDE];
    const tile_id target = *cell_of(plane, start);
    size_t count = 1;
    queue[0] = start;
    *cell_of(plane, start) = FLOODED;
    for (size_t i = 0; i < count * COUNT_OF(steps); i++) {
        const struct cell from = queue[i / COUNT_OF(steps)];
        const struct cell step = steps[i % COUNT_OF(steps)];
        const struct cell to = {from.x + step.x, from.y + step.y};
        if (area_contains(clip, to) && *cell_of(plane, to) == target) {
            *cell_of(plane, to) = FLOODED;
            queue[count++] = to;
        }
    }
    return count;
}

static void a_flood_covers_what_a_search_cell_by_cell_does(void **state)
{
    (void)state;
    for (int seed = 1; seed <= 200; seed++) {
        struct dice dice = {(uint64_t)seed};
        struct plane plane = {0};
        struct grid grid = {0};
        struct spans spans = {0};
        struct error error;
        scribble(&dice, 5 * seed, &grid, &plane);
        const struct cell start = any_cell(&dice);
        const struct cell corner = any_cell(&dice);
        const struct area clip =
            area_union(area_between(start, start), area_between(corner, any_cell(&dice)));
        size_t left = flood_slowly(&plane, start, clip);
        assert_ok(shape_flood(&grid, start, clip, &spans, &error), &error);
        for (size_t i = 0; i < spans.count; i++) {
            for (int32_t x = 0; x < spans.items[i].count; x++, left--) {
                tile_id *id = cell_of(
                    &plane, (struct cell){spans.items[i].start.x + x, spans.items[i].start.y});
                assert_int_equal(*id, FLOODED);
                *id = TILE_EMPTY;
            }
        }
        assert_int_equal(left, 0);
        spans_clear(&spans);
        grid_clear(&grid);
    }
}

static struct point turned(struct point point, uint32_t flips)
{
    return transform_point(&(struct transform){.from = {0, 0, 10, 10}, .flips = flips}, point);
}

static void flips_combine_as_the_picture_would_move(void **state)
{
    const struct point mark = {1, 3};
    (void)state;
    for (uint32_t first = 0; first < 8; first++) {
        for (uint32_t second = 0; second < 8; second++) {
            const uint32_t both = tile_flipped((struct tile){.flips = first}, second).flips;
            const struct point stepwise = turned(turned(mark, first), second);
            assert_true(stepwise.x == turned(mark, both).x && stepwise.y == turned(mark, both).y);
        }
    }
    assert_true(turned(mark, FLIP_TURN).x == 7 && turned(mark, FLIP_TURN).y == 1);
}

/* From a point to thousands of cells, to reach every scale of the index. */
static struct box any_box(struct dice *dice)
{
    const struct cell corner = any_cell(dice);
    const double scale = pow(4, dice_roll(dice, 0, 7));
    const double width = dice_roll(dice, 0, 9) * scale;
    const double height = dice_roll(dice, 0, 9) * scale;
    return (struct box){corner.x * 32.0, corner.y * 32.0, corner.x * 32.0 + width,
                        corner.y * 32.0 + height};
}

static void check_search(const struct level *level, struct box box)
{
    struct keys all = {0};
    struct keys found = {0};
    size_t matched = 0;
    level_objects(level, NULL, &all);
    level_objects_touching(level, box, &found);
    for (size_t i = 0; i < all.count; i++) {
        const struct box own = object_box(level_object(level, all.items[i]));
        if (own.left <= box.right && own.right >= box.left && own.top <= box.bottom &&
            own.bottom >= box.top) {
            assert_true(matched < found.count && key_equal(found.items[matched], all.items[i]));
            matched++;
        }
    }
    assert_int_equal(matched, found.count);
    keys_clear(&all);
    keys_clear(&found);
}

static void a_search_by_place_finds_what_looking_at_every_object_does(void **state)
{
    struct level *level = new_level("plain");
    const struct kind *kind = game_kind(level->game, "trigger");
    struct dice dice = {7};
    struct error error;
    (void)state;
    for (int step = 0; step < 900; step++) {
        struct object object = object_of_kind(kind, level_layer_for(level, kind)->id);
        if (step % 3 == 2) {
            const size_t position = (size_t)dice_roll(&dice, 0, (int32_t)level->objects.count - 1);
            assert_true(
                level_remove_object(level, arena_key_at(&level->objects, position), &object));
            object_clear(&object);
        } else {
            object_set_box(&object, any_box(&dice));
            assert_ok(level_add_object(level, object, NULL, &error), &error);
        }
        check_search(level, any_box(&dice));
    }
    level_free(level);
}

static void the_bounds_follow_every_change_of_cells(void **state)
{
    (void)state;
    struct grid grid = {0};
    for (uint64_t step = 0; step < 3000; step++) {
        const uint64_t roll = hash_number(step + 1);
        const struct cell start = {(int32_t)(roll % 9) - 4, (int32_t)(roll / 9 % 5) - 2};
        const tile_id ids[] = {roll / 45 % 7 == 0, roll / 315 % 7 == 0, roll / 2205 % 7 == 0};
        if (step % 2) {
            grid_set_row(&grid, start, COUNT_OF(ids), ids);
        } else {
            grid_fill_row(&grid, start, 2, ids[0]);
        }
        const struct grid uncached = {.chunks = grid.chunks, .chunk_count = grid.chunk_count};
        const struct area expected = grid_bounds(&uncached);
        const struct area bounds = grid_bounds(&grid);
        assert_memory_equal(&bounds, &expected, sizeof bounds);
    }
    grid_clear(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_follow_every_change_of_cells),
        cmocka_unit_test(a_grid_agrees_with_an_array),
        cmocka_unit_test(a_flood_covers_what_a_search_cell_by_cell_does),
        cmocka_unit_test(flips_combine_as_the_picture_would_move),
        cmocka_unit_test(a_search_by_place_finds_what_looking_at_every_object_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Rooms against a plain flood fill, and the check's promises to the editor. */
#include "check/check.h"
#include "check/rooms.h"
#include "support/support.h"

enum { SIDE = 44, ORIGIN = -21 };

static void put_wall(struct level *level, size_t layer, struct cell cell)
{
    struct error error;
    const tile_id wall = level_tile_id(level, level->game->ground);
    assert_ok(level_put_cell(level, level->layers[layer], cell, wall, &error), &error);
}

static struct area only(int32_t x, int32_t y)
{
    return (struct area){x, y, x, y};
}

struct map {
    bool solid[SIDE][SIDE];
    bool wet[SIDE][SIDE];
};

static void flood(struct map *map, int x, int y)
{
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || map->solid[y][x] || map->wet[y][x]) {
        return;
    }
    map->wet[y][x] = true;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        flood(map, x + neighbour % 3 - 1, y + neighbour / 3 - 1);
    }
}

static void rooms_agree_with_a_plain_flood_fill(void **state)
{
    (void)state;
    size_t cut_off = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct dice dice = {seed};
        struct level *level = new_level("plain");
        struct map map = {0};
        const int32_t percent = dice_roll(&dice, 30, 80);
        /* The rim stays open, and so stands for all the air outside. */
        for (int y = 1; y < SIDE - 1; y++) {
            for (int x = 1; x < SIDE - 1; x++) {
                map.solid[y][x] = dice_roll(&dice, 1, 100) <= percent;
                if (map.solid[y][x]) {
                    put_wall(level, (size_t)dice_roll(&dice, 0, 1),
                             (struct cell){ORIGIN + x, ORIGIN + y});
                }
            }
        }
        struct cancel_check cancel = {0};
        struct rooms *rooms = rooms_new(level, level_main_layer(level), WALLS, &cancel);
        const int start_x = dice_roll(&dice, 0, SIDE - 1);
        const int start_y = dice_roll(&dice, 0, SIDE - 1);
        flood(&map, start_x, start_y);
        rooms_enter(rooms, only(ORIGIN + start_x, ORIGIN + start_y));
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const struct area cell = only(ORIGIN + x, ORIGIN + y);
                assert_int_equal(rooms_any_entered(rooms, cell), map.wet[y][x]);
                assert_int_equal(rooms_any_solid(rooms, cell), map.solid[y][x]);
                assert_int_equal(rooms_any_open(rooms, cell), !map.solid[y][x]);
                cut_off += !map.solid[y][x] && !map.wet[y][x];
            }
        }
        rooms_free(rooms);
        level_free(level);
    }
    assert_true(cut_off > 0);
}

static void a_cell_that_is_partly_covered_stays_open(void **state)
{
    (void)state;
    struct level *level = new_level("plain");
    level->layers[0]->cell_width = level->layers[0]->cell_height = 8;
    for (int32_t i = 0; i < 7; i++) {
        put_wall(level, 0, (struct cell){i / 2, i % 2});
    }
    struct cancel_check cancel = {0};
    struct rooms *rooms = rooms_new(level, level_main_layer(level), WALLS, &cancel);
    assert_true(rooms_any_solid(rooms, only(0, 0)));
    assert_false(rooms_any_solid(rooms, only(1, 0)));
    rooms_free(rooms);
    level_free(level);
}

struct questions {
    size_t asked, limit;
};

static bool cancel_at_limit(void *context)
{
    struct questions *questions = context;
    return ++questions->asked > questions->limit;
}

static size_t questions_for(const struct level *level)
{
    struct questions questions = {.limit = SIZE_MAX};
    const struct check_options options = {.interrupted = cancel_at_limit, .context = &questions};
    struct findings findings = {0};
    assert_true(check_level(level, &options, &findings));
    findings_clear(&findings);
    return questions.asked;
}

static void distant_tiles_add_next_to_no_work(void **state)
{
    (void)state;
    struct level *level = new_level("wow");
    put_wall(level, 1, (struct cell){-30000, -30000});
    put_wall(level, 1, (struct cell){100000000, 100000000});
    assert_in_range(questions_for(level), 1, 2);
    level_free(level);
}

static void an_interruption_at_any_point_leaves_the_old_findings(void **state)
{
    (void)state;
    struct level *level = new_level("plain");
    const struct kind *item = game_kind_with_role(level->game, ROLE_PICKUP);
    struct findings findings = {0};
    struct error error;
    assert_true(check_level(level, &(struct check_options){0}, &findings));
    const struct finding *before = findings.items;
    for (int32_t i = 0; i < 2000; i++) {
        struct object object = object_of_kind(item, level_layer_for(level, item)->id);
        object.position.x = i * 24.0;
        assert_ok(level_add_object(level, object, NULL, &error), &error);
        put_wall(level, 1, (struct cell){i * 3, i % 40});
    }
    const size_t total = questions_for(level);
    assert_true(total > 20);
    for (size_t limit = 0; limit < total; limit++) {
        struct questions questions = {.limit = limit};
        const struct check_options options = {.interrupted = cancel_at_limit,
                                              .context = &questions};
        assert_false(check_level(level, &options, &findings));
        assert_int_equal(questions.asked, limit + 1);
        assert_ptr_equal(findings.items, before);
    }
    findings_clear(&findings);
    level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_agree_with_a_plain_flood_fill),
        cmocka_unit_test(a_cell_that_is_partly_covered_stays_open),
        cmocka_unit_test(distant_tiles_add_next_to_no_work),
        cmocka_unit_test(an_interruption_at_any_point_leaves_the_old_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

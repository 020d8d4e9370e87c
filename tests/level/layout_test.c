/* Saving an edited .level changes only the lines that the edit concerns. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "change/history.h"
#include "level/exact.h"

static const char path[] = "/levels/a.level";

/* In a style of its own, none of which the writer would choose. */
static const char typed[] = "; by hand\r\n"
                            "{level\r\n"
                            "\tgame = wow\r\n"
                            "\tNAME = First Hop\r\n"
                            "\t{layer\r\n"
                            "\t\tname = Main\r\n"
                            "\t\t{legend\r\n"
                            "\t\t\ttile = g 1:4, 15\r\n"
                            "\t\t\ttile = █ grass\r\n"
                            "\t\t\ttile = ? vine\r\n"
                            "\t\t}\r\n"
                            "\t\t{block\r\n"
                            "\t\t\tat = -2, 0\r\n"
                            "\t\t\trow = ......gg\r\n"
                            "\t\t\t# the gap\r\n"
                            "\t\t\trow =\r\n"
                            "\t\t\trow = ████\r\n"
                            "\t\t}\r\n"
                            "\t}\r\n"
                            "\r\n"
                            "\t{coin\r\n"
                            "\t\t# worth more\r\n"
                            "\t\tCoin_Variant = BIG\r\n"
                            "\t\tcoin_size = 1,50\r\n"
                            "\t\tat = 24px, 8px\r\n"
                            "\t}\r\n"
                            "\t{win\r\n"
                            "\t\tfrom = 6, -1\r\n"
                            "\t\tto = 5, -2\r\n"
                            "\t}\r\n"
                            "}";

static int open_typed(void **state)
{
    *state = history_new(level_from_text(typed, path));
    return 0;
}

static int close_typed(void **state)
{
    history_free(*state);
    return 0;
}

/* Takes pairs of old and new text, then NULL: the only differences that saving may make. */
static void assert_saves_with(struct history *history, ...)
{
    struct buffer expected = {0};
    va_list changes;
    buffer_add_text(&expected, typed);
    va_start(changes, history);
    for (const char *old = va_arg(changes, const char *); old;
         old = va_arg(changes, const char *)) {
        const char *now = va_arg(changes, const char *);
        assert_contains(expected.bytes, old);
        buffer_splice(&expected, (size_t)(strstr(expected.bytes, old) - expected.bytes),
                      strlen(old), now, strlen(now));
    }
    va_end(changes);
    char *text = level_to_text(history_level(history), path);
    struct level *again = level_from_text(text, path);
    assert_string_equal(text, expected.bytes);
    assert_same_level(history_level(history), again);
    level_free(again);
    free(text);
    buffer_clear(&expected);
}

static void paint(struct history *history, const char *layer, int32_t x, int32_t y,
                  const char *name)
{
    const struct level *level = history_level(history);
    struct tile tile;
    struct error error;
    assert_ok(!name || game_parse_tile(level->game, name, &tile, &error), &error);
    const tile_id id = name ? history_tile_id(history, tile) : TILE_EMPTY;
    assert_ok(history_set_cell(history, level_layer_named(level, layer)->id, (struct cell){x, y},
                               id, &error),
              &error);
}

static struct key key_of(const struct history *history, enum role role)
{
    return level_find_role(history_level(history), role);
}

static struct object copy_of(const struct history *history, enum role role)
{
    return object_copy(level_object(history_level(history), key_of(history, role)));
}

static void an_edit_that_is_undone_changes_no_byte(void **state)
{
    paint(*state, "main", 0, 0, "ice");
    history_remove_object(*state, key_of(*state, ROLE_PICKUP));
    history_commit(*state, 0);
    history_undo(*state);
    assert_saves_with(*state, NULL);
}

static void a_changed_cell_changes_one_row(void **state)
{
    paint(*state, "main", -1, 2, "vine");
    assert_saves_with(*state, "████", "█?██", NULL);
}

static void an_erased_cell_changes_one_row(void **state)
{
    paint(*state, "main", 4, 0, NULL);
    assert_saves_with(*state, "......gg", ".......g", NULL);
}

static void a_new_tile_adds_one_line_to_the_legend(void **state)
{
    paint(*state, "main", -2, 0, "ice/h");
    assert_saves_with(*state, "......gg", "#.....gg", "vine\r\n", "vine\r\n\t\t\tTile=# ice/h\r\n",
                      NULL);
}

static void a_short_row_grows_and_a_block_gains_a_row(void **state)
{
    paint(*state, "main", 0, 1, "vine");
    paint(*state, "main", -1, 3, "grass");
    assert_saves_with(*state, "row =\r", "row = ..?\r", "████\r\n", "████\r\n\t\t\trow = .█\r\n",
                      NULL);
}

static void a_stray_tile_costs_four_lines(void **state)
{
    paint(*state, "main", 30000, -30000, "grass");
    assert_saves_with(*state, "\t}\r\n\r\n",
                      "\t\t{Block\r\n\t\t\tAt=30000,-30000\r\n\t\t\tRow=█\r\n\t\t}\r\n\t}\r\n\r\n",
                      NULL);
}

static void an_implied_layer_is_listed_once_it_has_a_tile(void **state)
{
    paint(*state, "background", 1, 2, "sky");
    assert_saves_with(*state, "\t{layer",
                      "\t{Layer\r\n\t\tName=background\r\n"
                      "\t\t{Legend\r\n\t\t\tTile=s sky\r\n\t\t}\r\n"
                      "\t\t{Block\r\n\t\t\tAt=1,2\r\n\t\t\tRow=s\r\n\t\t}\r\n\t}\r\n\t{layer",
                      NULL);
}

static void an_added_object_adds_only_its_own_lines(void **state)
{
    const struct level *level = history_level(*state);
    const struct kind *kind = game_kind(level->game, "enemy");
    struct object enemy = object_of_kind(kind, level_layer_for(level, kind)->id);
    struct error error;
    enemy.position = (struct point){40, -8};
    map_set(&enemy.fields, "tank_variant", value_int(3));
    assert_ok(history_add_object(*state, enemy, NULL, &error), &error);
    assert_saves_with(*state, "\r\n}",
                      "\r\n\t{Enemy\r\n\t\tAt=2,-1\r\n\t\ttank_variant=ice\r\n\t}\r\n}", NULL);
}

static void a_removed_object_takes_only_its_own_lines(void **state)
{
    history_remove_object(*state, key_of(*state, ROLE_GOAL));
    assert_saves_with(*state, "\t{win\r\n\t\tfrom = 6, -1\r\n\t\tto = 5, -2\r\n\t}\r\n", "", NULL);
}

static void a_changed_field_changes_one_value(void **state)
{
    struct object coin = copy_of(*state, ROLE_PICKUP);
    map_set(&coin.fields, "coin_variant", value_int(2));
    history_replace_object(*state, key_of(*state, ROLE_PICKUP), coin);
    history_set_field(*state, "name", value_text("Two\nlines"));
    assert_saves_with(*state, "BIG", "special", "First Hop", "\"Two\\nlines\"", NULL);
}

static void a_new_field_adds_one_line(void **state)
{
    history_set_field(*state, "environment", value_int(4));
    assert_saves_with(*state, "Hop\r\n", "Hop\r\n\tenvironment=ice\r\n", NULL);
}

static void a_moved_object_changes_only_its_place(void **state)
{
    struct object coin = copy_of(*state, ROLE_PICKUP);
    object_shift(&coin, (struct point){16, 0});
    history_replace_object(*state, key_of(*state, ROLE_PICKUP), coin);
    assert_saves_with(*state, "24px, 8px", "2,0", NULL);
}

static void an_implied_spawn_is_listed_once_it_moves(void **state)
{
    struct object spawn = copy_of(*state, ROLE_SPAWN);
    spawn.position = (struct point){8, 2};
    history_replace_object(*state, key_of(*state, ROLE_SPAWN), spawn);
    assert_saves_with(*state, "\r\n}", "\r\n\t{Spawn\r\n\t\tAt=0,0\r\n\t}\r\n}", NULL);
}

static void a_removed_spawn_does_not_come_back(void **state)
{
    history_remove_object(*state, key_of(*state, ROLE_SPAWN));
    assert_saves_with(*state, "wow\r\n", "wow\r\n\tImplySpawn=no\r\n", NULL);
}

static void a_full_legend_takes_one_more_without_changing_other_rows(void **state)
{
    (void)state;
    struct history *history = history_new(new_level("wow"));
    for (int32_t i = 0; i < 91; i++) {
        char *name = text_format("7:%d,0", (int)i);
        paint(history, "main", i % 10, i / 10, name);
        free(name);
    }
    char *before = level_to_text(history_level(history), path);
    history_free(history);
    history = history_new(level_from_text(before, path));
    paint(history, "main", 1, 9, "7:91,0");
    char *after = level_to_text(history_level(history), path);
    assert_contains(after, "Tile=À 7:91,0\n");
    assert_int_equal(strlen(after), strlen(before) + strlen("            Tile=À 7:91,0\nÀ"));
    free(before);
    free(after);
    history_free(history);
}

static void a_change_within_a_long_value_changes_one_line(void **state)
{
    (void)state;
    static const char template[] = "{Level\n  Game=plain\n  {Field.art\n    # ours\n"
                                   "    file=@(path)a.png\n    scale = %d\n    on=true\n  }\n}\n";
    char *before = text_format(template, 1);
    char *expected = text_format(template, 2);
    struct level *level = level_from_text(before, path);
    value_find_nested(&level->fields, "art.scale")->integer = 2;
    char *after = level_to_text(level, path);
    assert_string_equal(after, expected);
    free(before);
    free(expected);
    free(after);
    level_free(level);
}

#define ON_TYPED(test) cmocka_unit_test_setup_teardown(test, open_typed, close_typed)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_TYPED(an_edit_that_is_undone_changes_no_byte),
        ON_TYPED(a_changed_cell_changes_one_row),
        ON_TYPED(an_erased_cell_changes_one_row),
        ON_TYPED(a_new_tile_adds_one_line_to_the_legend),
        ON_TYPED(a_short_row_grows_and_a_block_gains_a_row),
        ON_TYPED(a_stray_tile_costs_four_lines),
        ON_TYPED(an_implied_layer_is_listed_once_it_has_a_tile),
        ON_TYPED(an_added_object_adds_only_its_own_lines),
        ON_TYPED(a_removed_object_takes_only_its_own_lines),
        ON_TYPED(a_changed_field_changes_one_value),
        ON_TYPED(a_new_field_adds_one_line),
        ON_TYPED(a_moved_object_changes_only_its_place),
        ON_TYPED(an_implied_spawn_is_listed_once_it_moves),
        ON_TYPED(a_removed_spawn_does_not_come_back),
        cmocka_unit_test(a_full_legend_takes_one_more_without_changing_other_rows),
        cmocka_unit_test(a_change_within_a_long_value_changes_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

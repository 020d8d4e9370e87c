/* What saving a bitmap or a grid in place refuses, and what importing one gives. */
#include <string.h>

#include "format/bitmap/bitmap.h"
#include "format/int_grid.h"
#include "format/registry.h"
#include "support/support.h"
#include "syntax/png/png.h"

static const struct format_options defaults = {0};

static struct level *load_grid(const char *text)
{
    struct error error;
    struct level *level =
        format_load_bytes("in.json", text, strlen(text), &defaults, NULL, NULL, &error);
    assert_ok(level, &error);
    return level;
}

/* An image of two pixels: white, and `second`. */
static struct level *load_image(colour second, const struct format_options *options)
{
    const colour row[] = {COLOUR(0xFFFFFF), second};
    struct buffer bytes = {0};
    struct error error;
    struct png_encoder *encoder = png_encoder_new(2, 1, IMAGE_TRANSLUCENT, &bytes);
    assert_ok(png_encoder_add_row(encoder, row, &error), &error);
    struct level *level =
        format_load_bytes("in.png", bytes.bytes, bytes.size, options, NULL, NULL, &error);
    assert_ok(level, &error);
    png_encoder_free(encoder);
    buffer_clear(&bytes);
    return level;
}

/* Frees the level. With no `loss`, the save must succeed. */
static void check_save(struct level *level, const struct format *format, const char *loss)
{
    struct buffer bytes = {0};
    struct buffer notes = {0};
    struct report report = {0};
    struct error error;
    const bool saved =
        format_save_bytes(level, "absent", format, &defaults, &bytes, &report, &error);
    for (size_t i = 0; i < report.count; i++) {
        note_describe(&report.notes[i], &notes);
    }
    assert_int_equal(saved, loss == NULL);
    assert_contains(buffer_text(&notes), loss ? loss : "");
    report_clear(&report);
    buffer_clear(&notes);
    buffer_clear(&bytes);
    level_free(level);
}

static struct level *grid_with_tile(struct cell cell, struct tile tile)
{
    struct level *level = load_grid("{\"data\": [[5,0]]}");
    struct error error;
    assert_ok(level_put_cell(level, level->layers[0], cell, level_tile_id(level, tile), &error),
              &error);
    return level;
}

static void colour_art_is_lost_and_black_and_white_is_not(void **state)
{
    (void)state;
    check_save(load_image(COLOUR(0x000000), &defaults), &format_png, NULL);
    check_save(load_image(COLOUR(0x000001), &defaults), &format_png, "colours");
    check_save(load_image(COLOUR_NONE, &defaults), &format_png, "colours");
}

static void a_bitmap_holds_one_number_and_no_fields(void **state)
{
    (void)state;
    check_save(load_grid("{\"data\": [[5,0]]}"), &format_png, NULL);
    check_save(load_grid("{\"data\": [[5,7]]}"), &format_png, "the number 7");
    check_save(load_grid("{\"data\": [[5,0]], \"a\": 1}"), &format_png, "field 'a'");
}

static void a_grid_holds_no_objects(void **state)
{
    (void)state;
    struct level *level = load_grid("{\"data\": [[5,0]]}");
    struct error error;
    const struct kind *coin = game_adopt_kind(level->game, "coin", false, &error);
    const struct object object = object_of_kind(coin, level_layer_for(level, coin)->id);
    assert_ok(level_add_object(level, object, NULL, &error), &error);
    check_save(level, &format_grid, "coin");
}

static void a_grid_holds_only_numbers_within_its_edges(void **state)
{
    (void)state;
    const struct cell inside = {1, 0};
    const struct tile mirrored = tile_flipped(int_grid_tile(7), FLIP_H);
    check_save(grid_with_tile(inside, int_grid_tile(7)), &format_grid, NULL);
    check_save(grid_with_tile(inside, mirrored), &format_grid, "0:7,0/h");
    check_save(grid_with_tile(inside, (struct tile){.source = 1, .x = 7}), &format_grid, "1:7,0");
    check_save(grid_with_tile((struct cell){2, 0}, int_grid_tile(7)), &format_grid, "outside");
}

static void a_grid_holds_only_the_fields_that_json_can(void **state)
{
    (void)state;
    struct level *level = load_grid("{}");
    map_set(&level->fields, "tune", value_bytes("abc", 3));
    check_save(level, &format_grid, "field 'tune'");
    level = load_grid("{}");
    map_set(&level->fields, "data", value_int(1));
    check_save(level, &format_grid, "field 'data'");
}

static void saving_another_games_level_as_a_grid_is_a_loss(void **state)
{
    (void)state;
    check_save(new_level("wow"), &format_grid, "the game wow");
    check_save(new_level(INT_GRID_GAME), &format_grid, NULL);
}

static void an_import_holds_only_what_the_image_shows(void **state)
{
    (void)state;
    const struct format_options options = {.game = "wow", .tile = "1:4,15/h"};
    struct level *level = load_image(COLOUR(0x000000), &options);
    const tile_id id = grid_get(&level_main_layer(level)->grid, (struct cell){0, 0});
    assert_string_equal(level->game->name, "wow");
    assert_int_equal(level->cell_count, 1);
    assert_int_equal(level->objects.count, 0);
    assert_true(tile_equal(level_tile(level, id), (struct tile){1, 4, 15, 0, FLIP_H}));
    level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_art_is_lost_and_black_and_white_is_not),
        cmocka_unit_test(a_bitmap_holds_one_number_and_no_fields),
        cmocka_unit_test(a_grid_holds_no_objects),
        cmocka_unit_test(a_grid_holds_only_numbers_within_its_edges),
        cmocka_unit_test(a_grid_holds_only_the_fields_that_json_can),
        cmocka_unit_test(saving_another_games_level_as_a_grid_is_a_loss),
        cmocka_unit_test(an_import_holds_only_what_the_image_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

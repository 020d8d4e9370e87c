#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "format/ogmo/ogmo.h"
#include "format/registry.h"

static struct game *read_project(const char *name)
{
    struct error error;
    char *path = shared_path(name);
    struct game *game = ogmo_read_game(path, NULL, &error);
    assert_ok(game != NULL, &error);
    free(path);
    return game;
}

static void separation_also_pads_the_edge_of_a_tileset(void **state)
{
    (void)state;
    struct game *game = read_project("corpus/ogmo/made-up-gaps/gaps.ogmo");
    const struct tileset *tileset = tilesets_find(&game->tilesets, 0);
    assert_true(cell_equal(tileset->margin, (struct cell){3, 3}));
    assert_true(cell_equal(tileset->spacing, (struct cell){1, 1}));
    assert_int_equal(tileset->columns, 3);
    assert_int_equal(tileset->rows, 2);
    game_free(game);
}

static void values_and_legends_keep_their_types_and_colours(void **state)
{
    (void)state;
    static const enum field_type types[] = {FIELD_BOOL, FIELD_COLOUR, FIELD_CHOICE, FIELD_REAL,
                                            FIELD_INT,  FIELD_TEXT,   FIELD_TEXT,   FIELD_TEXT};
    struct game *game = read_project("corpus/ogmo/ldtk-import-test/ogmoImport.ogmo");
    const struct schema *schema = &game_kind(game, "foo")->schema;
    assert_int_equal(schema->count, 8);
    for (size_t i = 0; i < schema->count; i++) {
        assert_int_equal(schema->fields[i].type, types[i]);
    }
    assert_string_equal(value_as_text(&schema_find(schema, "myEnum")->fallback, ""), "A");
    struct tile tile;
    struct error error;
    assert_ok(game_parse_tile(game, "b", &tile, &error), &error);
    assert_int_equal(game_tile_type(game, tile)->look.background, COLOUR(0x0098ff));
    game_free(game);
}

static void an_origin_places_the_box_and_the_first_layer_is_on_top(void **state)
{
    (void)state;
    static const char text[] =
        "{\"width\": 64, \"height\": 64, \"layers\": ["
        "{\"name\": \"top\", \"_eid\": \"1\", \"entities\": [{\"name\": \"a\", \"id\": 0, \"x\": "
        "32,"
        "\"y\": 32, \"width\": 16, \"height\": 16, \"originX\": 8, \"originY\": 16}]},"
        "{\"name\": \"bottom\", \"_eid\": \"2\", \"entities\": []}]}";
    const struct format_options options = {.alone = true};
    struct error error;
    struct level *level =
        format_load_bytes("a.json", text, strlen(text), &options, NULL, NULL, &error);
    assert_ok(level != NULL, &error);
    const struct box box = object_box(level_object_at(level, 0));
    assert_true(box.left == 24 && box.top == 16 && box.right == 40 && box.bottom == 32);
    assert_string_equal(level->layers[1]->name, "top");
    level_free(level);
}

static void a_level_read_alone_needs_no_project_to_be_written_whole(void **state)
{
    (void)state;
    const struct format_options options = {.alone = true};
    char *path = shared_path("corpus/ogmo/made-up-gaps/level.json");
    struct report report = {0};
    struct buffer out = {0};
    struct error error;
    struct level *level = format_load(path, &options, NULL, &report, &error);
    assert_ok(level != NULL, &error);
    assert_true(level && !level->game->path);
    assert_ok(format_save_bytes(level, "a.json", &format_ogmo, &options, &out, &report, &error),
              &error);
    struct buffer original = {0};
    assert_ok(file_read(path, &original, &error), &error);
    assert_string_equal(buffer_text(&out), buffer_text(&original));
    assert_int_equal(report.count, 0);
    buffer_clear(&original);
    buffer_clear(&out);
    level_free(level);
    free(path);
}

static void a_project_lists_the_levels_in_its_folders(void **state)
{
    (void)state;
    char *path = shared_path("corpus/ogmo/ldtk-import-test/ogmoImport.ogmo");
    struct texts paths = {0};
    struct error error;
    assert_ok(ogmo_list_levels(path, &paths, &error), &error);
    assert_int_equal(paths.count, 2);
    assert_string_equal(path_name(paths.items[0]), "myLevel1.json");
    assert_contains(paths.items[1], "/sub/myLevel2.json");
    texts_clear(&paths);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separation_also_pads_the_edge_of_a_tileset),
        cmocka_unit_test(values_and_legends_keep_their_types_and_colours),
        cmocka_unit_test(an_origin_places_the_box_and_the_first_layer_is_on_top),
        cmocka_unit_test(a_level_read_alone_needs_no_project_to_be_written_whole),
        cmocka_unit_test(a_project_lists_the_levels_in_its_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

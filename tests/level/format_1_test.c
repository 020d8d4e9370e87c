/* What format 1 of .level and .game files means. No later version may change these values. */
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "level/exact.h"
#include "model/attachment.h"

#define assert_point(point, wanted_x, wanted_y)                                                    \
    assert_true((point).x == (wanted_x) && (point).y == (wanted_y))

/* The caller frees it. */
static char *fixture(const char *name)
{
    const char *source = getenv("WOWED_SOURCE");
    char *joined = text_format("%s/tests/level/files/%s", source ? source : ".", name);
    char *path = path_absolute(joined);
    free(joined);
    return path;
}

static int load(void **state)
{
    char *path = fixture("format-1.level");
    struct buffer text = {0};
    struct error error;
    assert_ok(file_read(path, &text, &error), &error);
    *state = level_from_text(text.bytes, path);
    buffer_clear(&text);
    free(path);
    return 0;
}

static int unload(void **state)
{
    level_free(*state);
    return 0;
}

static void assert_path(const struct value *value, const char *name)
{
    char *path = fixture(name);
    assert_true(value_is(value, VALUE_PATH));
    assert_string_equal(value->bytes, path);
    free(path);
}

static void assert_tile(const struct level *level, size_t layer, struct cell cell, const char *text)
{
    const tile_id id = grid_get(&level->layers[layer]->grid, cell);
    struct buffer written = {0};
    assert_int_not_equal(id, TILE_EMPTY);
    tile_write(level_tile(level, id), &written);
    assert_string_equal(written.bytes, text);
    buffer_clear(&written);
}

static void the_level_has_its_fields(void **state)
{
    const struct level *level = *state;
    assert_point(level->size, 400, 300);
    assert_value(level_field(level, "name"), "\"Every\\tFeature \"");
    assert_value(level_field(level, "weather"), "\"Heavy Storm\"");
    assert_value(level_field(level, "size"), "3");
    assert_value(level_field(level, "a=b"), "[null, true, -1, 2.0, nan, -inf, \"é\\xff\", "
                                            "base64\"AQI=\", {\"k\": Vector2([1.5, 2.0])}]");
    assert_value(level_field(level, "spelt"), "\"1.50\"(1.5)");
    assert_path(level_field(level, "odd"), "art/t.png");
    assert_string_equal(level_field(level, "odd")->tag, "./art\\t.png");
    assert_string_equal(attachment_name(level_field(level, "music")), "tune.ogg");
    assert_string_equal(attachment_bytes(level_field(level, "music"))->bytes, "not really music\n");
    assert_string_equal(attachment_name(level_field(level, "jingle")), "A Jingle");
    assert_int_equal(attachment_bytes(level_field(level, "jingle"))->count, 17);
    assert_value(&level->residue,
                 "{\"demo\": {\"rows\": table([1, {\"item\": 2, \"a\\nb\": 3}])}}");
}

static void the_level_has_its_tilesets(void **state)
{
    const struct tileset *own = level_tileset(*state, 4);
    assert_string_equal(own->name, "own");
    assert_path(&own->image, "art/own.png");
    assert_true(own->tile_width == 12 && own->tile_height == 13);
    assert_point(own->margin, 1, 2);
    assert_point(own->spacing, 3, 4);
    assert_true(own->columns == 5 && own->rows == 6);
    assert_value(&own->residue, "{\"demo\": {\"wang\": 1}}");
    const struct tileset *collection = level_tileset(*state, 5);
    assert_true(collection->tile_width == 8 && collection->tile_height == 10);
    assert_path(value_get_nested(&collection->image, "0"), "art/one.png");
    assert_value(value_get_nested(&collection->image, "1"), "null");
}

static void the_level_has_its_layers(void **state)
{
    const struct level *level = *state;
    assert_int_equal(level->layer_count, 5);
    assert_int_equal(level->cell_count, 5);
    assert_tile(level, 0, (struct cell){-2, -1}, "0:0,0");
    assert_tile(level, 0, (struct cell){1, -1}, "0:1,0/hvt");
    assert_tile(level, 0, (struct cell){-2, 1}, "4:2,3#7/v");
    assert_tile(level, 0, (struct cell){30000, 0}, "0:0,0");
    assert_tile(level, 1, (struct cell){1, 0}, "4:0,1");
    const struct layer *second = level->layers[1];
    assert_true(second->cell_width == 4 && second->cell_height == 5 && second->source == 4);
    assert_true(second->backdrop && second->hidden);
    assert_point(second->offset, 1.5, 10);
    assert_int_equal(level->layers[2]->type, LAYER_OBJECTS);
    assert_int_equal(level->layers[2]->source, ANY_SOURCE);
    assert_int_equal(level->layers[4]->type, LAYER_OPAQUE);
    assert_value(&level->layers[4]->residue, "{\"demo\": {\"parallax\": 0.5}}");
}

static void the_level_has_its_objects(void **state)
{
    const struct level *level = *state;
    assert_int_equal(level->objects.count, 4);
    const struct object *door = level_object_at(level, 0);
    assert_true(door->file_id == 12 && door->layer == level->layers[3]->id);
    assert_point(door->position, 20, 40);
    assert_point(door->size, 8, 20);
    assert_point(door->anchor, 0.5, 1);
    assert_value(object_field(door, "locked"), "1");
    assert_value(object_field(door, "keys"), "4");
    assert_value(object_field(door, "delay"), "1.5");
    assert_value(object_field(door, "tint"), "\"#ff8800\"");
    assert_path(object_field(door, "target"), "next.level");
    assert_value(object_field(door, "frame"), "\"0:1,0/h\"");
    assert_value(object_field(door, "route"), "points([[8.0, 16.0], [40.5, 16.0]])");
    assert_value(object_field(door, "extra"), "{\"a\": 1}");
    assert_value(object_field(door, "sign"), "\"a=b {c} \\\\n\"");

    const struct object *lava = level_object_at(level, 1);
    assert_true(lava->file_id == NO_FILE_ID && lava->layer == level->layers[2]->id);
    assert_point(lava->position, 8, 10);
    assert_point(lava->size, 16, 40);

    const struct object *foreign = level_object_at(level, 2);
    assert_string_equal(foreign->kind->name, "layer");
    assert_true(foreign->kind->is_zone && foreign->layer == level->layers[3]->id);
    assert_point(foreign->position, 0.5, -7);
    assert_point(foreign->size, 24, 9);
    assert_point(foreign->anchor, 1, 0.25);
    assert_value(&foreign->fields, "{\"at\": \"home\"}");
    assert_value(&foreign->residue, "{\"demo.style\": {\"order\": \"xy\"}}");

    const struct object *namesake = level_object_at(level, 3);
    assert_string_equal(namesake->kind->name, "Door");
    assert_point(namesake->position, 8, 10);
}

static void the_game_has_its_tiles(void **state)
{
    const struct game *game = ((const struct level *)*state)->game;
    assert_string_equal(game->name, "everything");
    assert_string_equal(game->title, "Every Key");
    assert_point(game->size, 320, 200);
    assert_true(game->backdrop == COLOUR(0x102030) && game->has_ground && !game->open);
    assert_true(game->layers[0]->cell_width == 32 && game->layers[0]->backdrop);
    const struct tileset *blocks = tilesets_find(&game->tilesets, 0);
    assert_path(&blocks->image, "art/blocks.png");
    assert_true(blocks->tile_height == 20 && blocks->columns == 5 && blocks->rows == 6);
    assert_point(blocks->margin, 1, 2);
    assert_point(blocks->spacing, 3, 4);
    assert_value(&tilesets_find(&game->tilesets, 1)->image, "\"Shared Art.png\"");
    const struct tile_type *types = game->tile_types;
    assert_true(types[0].solid && types[0].look.foreground == COLOUR(0xb0b0b0) &&
                types[0].look.background == COLOUR(0x707070));
    assert_string_equal(types[1].look.glyph, "▀▀");
    assert_true(!types[2].name && !types[2].solid && types[2].width == 2 && types[2].height == 3);
    const struct terrain_piece *pieces = game_terrain(game, "stone")->pieces;
    assert_true(pieces[1].openings == (OPEN_TOP | OPEN_RIGHT) && pieces[1].tile.flips == FLIP_H);
    assert_int_equal(pieces[2].openings, 0xFF & ~(OPEN_TOP | OPEN_RIGHT));
}

static void the_game_has_its_kinds_and_rules(void **state)
{
    const struct game *game = ((const struct level *)*state)->game;
    const struct kind *hero = game_kind(game, "hero");
    assert_true(hero->role == ROLE_SPAWN && hero->limit == 1 && hero->tool == TOOL_PLAYER);
    assert_point(hero->inset, 4, 5);
    const struct kind *door = game_kind(game, "door");
    assert_true(door->role == ROLE_GOAL && door->limit == 3 && door->tool == 7);
    assert_string_equal(game->tool_names[7], "Doors");
    assert_value(schema_value(&door->schema, NULL, "locked"), "0");
    assert_value(schema_value(&door->schema, NULL, "keys"), "1");
    assert_value(schema_value(&door->schema, NULL, "delay"), "0.25");
    assert_true(schema_find(&door->schema, "keys")->high == 9);
    assert_true(game_kind(game, "lava")->is_zone);
    const struct field *weather = schema_find(&game->schema, "weather");
    assert_value(&weather->fallback, "2");
    assert_value(&weather->choices[0].value, "\"clear\"");
    assert_int_equal(weather->choices[1].tint, COLOUR(0x4060a0));
    assert_string_equal(schema_find(&game->schema, "music")->extensions, "ogg mp3");
    assert_int_equal(game->rules[0].severity, SEVERITY_ERROR);
    assert_string_equal(game->rules[1].kind, "door");
    assert_string_equal(game->rules[1].value, "yes");
}

static void it_is_saved_as_it_stands(void **state)
{
    const struct level *level = *state;
    char *path = fixture("format-1.level");
    char *text = level_to_text(level, path);
    assert_string_equal(text, level->source.bytes);
    free(text);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_has_its_fields),
        cmocka_unit_test(the_level_has_its_tilesets),
        cmocka_unit_test(the_level_has_its_layers),
        cmocka_unit_test(the_level_has_its_objects),
        cmocka_unit_test(the_game_has_its_tiles),
        cmocka_unit_test(the_game_has_its_kinds_and_rules),
        cmocka_unit_test(it_is_saved_as_it_stands),
    };
    return cmocka_run_group_tests(tests, load, unload);
}

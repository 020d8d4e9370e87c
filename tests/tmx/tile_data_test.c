/* What a tile means for play and painting, asked of a Tiled map and of a game. */
#include <unistd.h>

#include "format/tmx/tmx.h"
#include "level/exact.h"

static const char map[] =
    "<map width='1' height='1' tilewidth='16' tileheight='16'>"
    "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4' columns='2'>"
    "<image source='a.png'/>"
    "<tile id='1'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object>"
    "<object x='4' y='4'><point/></object></objectgroup></tile>"
    "<tile id='2'><objectgroup><object x='16' width='4' height='16' rotation='90'><properties>"
    "<property name='one_way' type='bool' value='true'/></properties></object></objectgroup></tile>"
    "<wangsets><wangset/><wangset><wangtile tileid='3' wangid='1,2,3,4,5,6,7,8'/></wangset>"
    "</wangsets></tileset></map>";

static struct level *read_map(void)
{
    const struct format_options options = {.alone = true};
    struct input input = {.path = "/a.tmx", .folder = "/", .options = &options};
    struct error error;
    buffer_add_text(&input.bytes, map);
    struct level *level = format_tmx.read(&input, &error);
    assert_ok(level != NULL, &error);
    buffer_clear(&input.bytes);
    return level;
}

static void assert_corner(struct collision collision, size_t corner, double x, double y)
{
    assert_int_equal(collision.shape_count, 1);
    assert_true(collision.shapes[0].points[corner].x == x);
    assert_true(collision.shapes[0].points[corner].y == y);
}

static void collision_objects_become_polygons(void **state)
{
    (void)state;
    struct level *level = read_map();
    assert_false(level_tile_collision(level, (struct tile){1, 0, 0}).solid);
    const struct collision slope = level_tile_collision(level, (struct tile){1, 1, 0});
    assert_true(slope.solid && !slope.one_way);
    assert_corner(slope, 1, 16, 0);
    const struct collision ledge = level_tile_collision(level, (struct tile){1, 0, 1});
    assert_true(ledge.solid && ledge.one_way);
    assert_corner(ledge, 2, 0, 4);
    level_free(level);
}

static void a_stored_level_reads_its_external_tileset_again(void **state)
{
    (void)state;
    static const char tileset[] =
        "<tileset tilewidth='16' tileheight='16' tilecount='4' columns='2'><image source='a.png'/>"
        "<tile id='1'><objectgroup><object width='16' height='4'/></objectgroup></tile></tileset>";
    char path[] = "/tmp/wowed-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, tileset, strlen(tileset)), strlen(tileset));
    close(file);
    char *text = text_format("<map width='1' height='1' tilewidth='16' tileheight='16'>"
                             "<tileset firstgid='1' source='%s'/></map>",
                             path);
    struct level *original = level_from_text(text, "/a.tmx");
    char *stored = level_to_text(original, "/a.level");
    struct level *level = level_from_text(stored, "/a.level");
    unlink(path);
    assert_corner(level_tile_collision(level, (struct tile){1, 1, 0}), 2, 16, 4);
    level_free(level);
    free(stored);
    level_free(original);
    free(text);
}

static void wang_colours_face_their_neighbours(void **state)
{
    (void)state;
    static const uint8_t clockwise[3][3] = {{8, 1, 2}, {7, 0, 3}, {6, 5, 4}};
    struct level *level = read_map();
    const struct wang_sets *sets = &level_tileset(level, 1)->wang_sets;
    assert_int_equal(sets->count, 2);
    assert_int_equal(sets->items[1].tile_count, 1);
    const struct wang_tile *tile = sets->items[1].tiles;
    assert_true(tile->tile.x == 1 && tile->tile.y == 1);
    for (uint32_t side = 0; side < NEIGHBOUR_COUNT; side++) {
        const struct cell neighbour = terrain_neighbour((struct cell){1, 1}, side);
        assert_int_equal(tile->places[side], clockwise[neighbour.y][neighbour.x]);
    }
    level_free(level);
}

static void a_game_answers_the_same_questions(void **state)
{
    (void)state;
    struct level *level = level_from_text("{Level\nFormat=1\nGame=wow\n}\n", "/a.level");
    const struct collision ground = level_tile_collision(level, level->game->ground);
    assert_true(ground.solid && ground.shape_count == 0);
    assert_corner(level_tile_collision(level, (struct tile){2, 3, 8}), 0, 5, 2);
    level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collision_objects_become_polygons),
        cmocka_unit_test(a_stored_level_reads_its_external_tileset_again),
        cmocka_unit_test(wang_colours_face_their_neighbours),
        cmocka_unit_test(a_game_answers_the_same_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

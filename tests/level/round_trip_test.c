/* Whatever the model can hold comes back from a .level, written afresh or after any edits. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "change/history.h"
#include "level/exact.h"
#include "model/attachment.h"
#include "model/residue.h"

#define PICK(dice, array) ((array)[dice_roll(dice, 0, (int32_t)COUNT_OF(array) - 1)])

static const char here[] = "/levels/here/a.level";
static const char elsewhere[] = "/levels/far/away/b.level";

/* Text that is one of wowed's own words, or that tries to end its line, its node or its quotes. */
static const char *const words[] = {
    "",        "plain",   "main",      "Main",     "objects", "coin",     "COIN",    "layer",
    "Object",  "at",      "Name",      "name",     "Size",    "Format",   "Item",    "tag",
    "speed",   "Field.x", "Residue.y", "a=b",      "{Coin",   "}",        "# note",  "; note",
    "a\n}\n{", "a\rb=c",  " padded ",  "\xC2\xA0", "\"",      "\"both\"", "@(path)", "@(x)",
    "back\\",  "\x1B[2J", "\xFF\xFE",  "é兎",      "1,000",   "yes",      "null",    "\xE2\x80\xA8",
};

static const double reals[] = {0,
                               -0.0,
                               1,
                               -16,
                               8,
                               0.1,
                               550.34,
                               1e300,
                               5e-324,
                               1.0 / 3,
                               -1e15,
                               24,
                               (double)NAN,
                               (double)INFINITY,
                               -(double)INFINITY};

static struct value exotic_value(struct dice *dice, int depth);

static void add_members(struct value *map, struct dice *dice, int depth)
{
    for (int32_t count = dice_roll(dice, 0, 4); count > 0; count--) {
        const char *key = PICK(dice, words);
        map_set(map, key, exotic_value(dice, depth));
    }
}

static struct value exotic_container(struct dice *dice, int depth)
{
    struct value value = dice_roll(dice, 0, 1) ? value_list() : value_map();
    if (value.type == VALUE_MAP) {
        add_members(&value, dice, depth - 1);
        return value;
    }
    for (int32_t count = dice_roll(dice, 0, 8); count > 0; count--) {
        list_add(&value, exotic_value(dice, depth - 1));
    }
    return value;
}

static struct value exotic_value(struct dice *dice, int depth)
{
    static const int64_t integers[] = {0, 1, 2, -1, 60, INT64_MIN, INT64_MAX};
    static const char *const paths[] = {"/levels/here/art.png", "/art/a b.png", "/levels/@(x)\n"};
    const char *tag = dice_roll(dice, 0, 4) == 0 ? PICK(dice, words) : NULL;
    switch (dice_roll(dice, 0, depth > 0 ? 10 : 7)) {
    case 0:
        return value_tagged((struct value){0}, tag);
    case 1:
        return value_tagged(value_bool(dice_roll(dice, 0, 1)), tag);
    case 2:
        return value_tagged(value_int(PICK(dice, integers)), tag);
    case 3:
        return value_tagged(value_real(PICK(dice, reals)), tag);
    case 4:
        return value_tagged(value_text(PICK(dice, words)), tag);
    case 5:
        return dice_roll(dice, 0, 1) ? value_sized_text("a\0b", 3) : value_bytes("\0\1\xFF", 3);
    case 6:
        return value_path(PICK(dice, paths), NULL);
    case 7:
        return attachment_missing(PICK(dice, words), "ogg", "/levels/here/absent.ogg");
    default:
        return value_tagged(exotic_container(dice, depth), tag);
    }
}

static void add_residue(struct value *residue, struct dice *dice)
{
    for (int32_t count = dice_roll(dice, -2, 2); count > 0; count--) {
        const char *part = dice_roll(dice, 0, 1) ? "tmx.style" : PICK(dice, words);
        const char *key = PICK(dice, words);
        residue_set(residue, part, key, exotic_value(dice, 3));
    }
}

static struct point exotic_point(struct dice *dice)
{
    struct point point;
    point.x = PICK(dice, reals);
    point.y = PICK(dice, reals);
    return point;
}

static const struct layer *pick_layer(const struct level *level, enum layer_type type,
                                      struct dice *dice)
{
    const size_t first = (size_t)dice_roll(dice, 0, 100);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[(first + i) % level->layer_count];
        if (layer->type == type) {
            return layer;
        }
    }
    return NULL;
}

static void paint(struct history *history, struct dice *dice)
{
    const struct layer *layer = pick_layer(history_level(history), LAYER_TILES, dice);
    const int32_t reach = dice_roll(dice, 0, 9) == 0 ? LIMIT_COORDINATE - 300 : 45;
    struct cell cell;
    struct error error;
    cell.x = dice_roll(dice, -reach, reach);
    cell.y = dice_roll(dice, -reach, reach);
    const int32_t count = dice_roll(dice, 0, 9) == 0 ? 200 : dice_roll(dice, 1, 9);
    const bool erase = dice_roll(dice, 0, 3) == 0;
    for (int32_t i = 0; layer && i < count; i++, cell.x++) {
        struct tile tile = {.source = 1, .y = 15};
        tile.x = dice_roll(dice, -2, 12);
        tile.alternative = dice_roll(dice, 0, 3) / 3;
        tile.flips = (uint32_t)dice_roll(dice, 0, 7);
        const tile_id id = erase ? TILE_EMPTY : history_tile_id(history, tile);
        assert_ok(history_set_cell(history, layer->id, cell, id, &error), &error);
    }
}

static void change_at_random(struct object *object, const struct level *level, struct dice *dice)
{
    switch (dice_roll(dice, 0, 7)) {
    case 0:
        object->position = exotic_point(dice);
        break;
    case 1:
        object->size = exotic_point(dice);
        break;
    case 2:
        object->anchor = exotic_point(dice);
        break;
    case 3:
        object->layer = pick_layer(level, LAYER_OBJECTS, dice)->id;
        object->file_id = dice_roll(dice, -2, 5);
        break;
    case 4:
        object_set_box(object, (struct box){-16, 32, 48, 64});
        break;
    case 5:
        if (object->fields.count > 0) {
            /* The first field goes last. */
            char *name = text_copy(object->fields.members[0].key);
            const struct value value = map_take(&object->fields, name);
            map_add(&object->fields, name, value);
            free(name);
        }
        break;
    default:
        add_members(&object->fields, dice, 2);
        add_residue(&object->residue, dice);
    }
}

static void add_object(struct history *history, struct dice *dice)
{
    const struct level *level = history_level(history);
    const struct layer *layer = pick_layer(level, LAYER_OBJECTS, dice);
    struct error error;
    const char *name =
        dice_roll(dice, 0, 1) ? level->game->kinds[dice_roll(dice, 0, 5)]->name : PICK(dice, words);
    const struct kind *kind = history_adopt_kind(history, name, dice_roll(dice, 0, 1), &error);
    if (layer) {
        struct object object = object_of_kind(kind, layer->id);
        change_at_random(&object, level, dice);
        change_at_random(&object, level, dice);
        assert_ok(history_add_object(history, object, NULL, &error), &error);
    }
}

static void change_object(struct history *history, struct dice *dice)
{
    const struct level *level = history_level(history);
    if (level->objects.count == 0) {
        return;
    }
    const size_t position = (size_t)dice_roll(dice, 0, (int32_t)level->objects.count - 1);
    const struct key key = arena_key_at(&level->objects, position);
    if (dice_roll(dice, 0, 3) == 0) {
        history_remove_object(history, key);
        return;
    }
    struct object object = object_copy(level_object(level, key));
    change_at_random(&object, level, dice);
    history_replace_object(history, key, object);
}

static void change_layers(struct history *history, struct dice *dice)
{
    const struct level *level = history_level(history);
    const size_t position = (size_t)dice_roll(dice, 0, (int32_t)level->layer_count);
    const int32_t choice = position < level->layer_count ? dice_roll(dice, 0, 3) : 3;
    if (choice == 0) {
        history_remove_layer(history, level->layers[position]->id);
        return;
    }
    if (choice == 1) {
        history_set_offset(history, level->layers[position]->id, (struct point){16, -2.5});
        return;
    }
    struct layer model = {.name = text_copy(PICK(dice, words)), .cell_width = 16, .opacity = 1};
    struct error error;
    uint32_t id;
    model.type = (enum layer_type)dice_roll(dice, LAYER_TILES, LAYER_OPAQUE);
    model.cell_height = dice_roll(dice, 15, 16);
    model.source = dice_roll(dice, ANY_SOURCE, 1) == 1 ? 1 : ANY_SOURCE;
    model.backdrop = dice_roll(dice, 0, 1);
    model.hidden = dice_roll(dice, 0, 1);
    add_residue(&model.residue, dice);
    assert_ok(history_add_layer(history, position, &model, &id, &error), &error);
    value_clear(&model.residue);
    free(model.name);
}

static void change_field(struct history *history, struct dice *dice)
{
    const char *name = dice_roll(dice, 0, 5) ? PICK(dice, words) : "music";
    if (dice_roll(dice, 0, 2) == 0) {
        history_remove_field(history, name);
    } else {
        history_set_field(history, name, exotic_value(dice, 3));
    }
}

static void edit_at_random(struct history *history, struct dice *dice, int32_t most)
{
    static void (*const edits[])(struct history *, struct dice *) = {
        paint,         paint,         add_object,    add_object,
        change_object, change_object, change_layers, change_field,
    };
    for (int32_t count = dice_roll(dice, 1, most); count > 0; count--) {
        PICK(dice, edits)(history, dice);
    }
    history_commit(history, 0);
}

static struct level *exotic_start(struct dice *dice)
{
    const char *game = dice_roll(dice, 0, 1) ? "wow" : "plain";
    struct level *level = dice_roll(dice, 0, 2) ? random_level(game, dice) : new_level(game);
    add_residue(&level->residue, dice);
    for (int32_t source = dice_roll(dice, -2, 2); source > 0; source--) {
        struct tileset *tileset = tilesets_add(&level->tilesets, source, PICK(dice, words));
        tileset->image = exotic_value(dice, 1);
        tileset->tile_width = dice_roll(dice, 0, 32);
        tileset->margin.y = dice_roll(dice, 0, 2);
        tileset->spacing.x = dice_roll(dice, 0, 2);
        tileset->columns = dice_roll(dice, 0, 2);
        add_residue(&tileset->residue, dice);
    }
    return level;
}

/* Returns what was read back, having checked that saving it again changes nothing. */
static struct level *pass_through(const struct level *level, const char *path)
{
    char *text = level_to_text(level, path);
    struct level *again = level_from_text(text, path);
    char *resaved = level_to_text(again, path);
    assert_same_level(level, again);
    assert_string_equal(text, resaved);
    free(text);
    free(resaved);
    return again;
}

static void any_level_comes_back_and_so_does_any_edit_of_it(void **state)
{
    (void)state;
    const char *asked = getenv("WOWED_SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 100;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        struct dice dice = {seed};
        struct history *history = history_new(exotic_start(&dice));
        for (int generation = 0; generation < 4; generation++) {
            edit_at_random(history, &dice, generation == 0 ? 25 : 6);
            struct level *again =
                pass_through(history_level(history), generation == 2 ? elsewhere : here);
            history_free(history);
            history = history_new(again);
        }
        history_free(history);
    }
}

static void a_value_nested_to_the_limit_comes_back(void **state)
{
    (void)state;
    struct level *level = new_level("plain");
    struct value value = value_path("/art/tiles.png", NULL);
    for (int depth = 0; depth < 3 * LIMIT_NESTING; depth++) {
        struct value list = value_list();
        list_add(&list, value);
        value = list;
    }
    residue_set(&level->residue, "tmx", "deep", value);
    level_free(pass_through(level, here));
    level_free(level);
}

static void another_formats_spelling_of_a_path_comes_back(void **state)
{
    (void)state;
    struct level *level = new_level("plain");
    tilesets_add(&level->tilesets, 1, "art")->image = value_path("/maps/img/t.png", "img\\t.png");
    struct level *again = pass_through(level, here);
    assert_string_equal(again->tilesets.items[0].image.tag, "img\\t.png");
    level_free(again);
    level_free(level);
}

static void notes_on_the_source_file_are_not_stored(void **state)
{
    (void)state;
    struct level *level = new_level("wow");
    residue_set(&level->residue, "check.style", "old-generation", value_text("0.3"));
    char *text = level_to_text(level, here);
    assert_string_equal(text, "{Level\n    Format=1\n    Game=wow\n"
                              "    {Spawn\n        At=0px,0px\n    }\n}\n");
    free(text);
    level_free(level);
}

static void a_large_residue_has_a_line_for_each_member(void **state)
{
    (void)state;
    struct level *level = new_level("plain");
    struct value *list = residue_set(&level->residue, "tmx", "children", value_list());
    for (int i = 0; i < 500; i++) {
        map_add(list_add(list, value_map()), "id", value_int(i));
    }
    char *text = level_to_text(level, here);
    assert_contains(text, "\n            Item={\"id\": 499}\n");
    free(text);
    level_free(level);
}

static void symbols_grow_only_when_they_must(void **state)
{
    (void)state;
    static const struct {
        int32_t tiles;
        size_t length;
    } cases[] = {{91, 1}, {92, 2}, {91 * 91, 2}, {91 * 91 + 1, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct level *level = new_level("plain");
        struct error error;
        for (int32_t x = 0; x < cases[i].tiles; x++) {
            const tile_id id = level_tile_id(level, (struct tile){.x = x});
            assert_ok(level_put_cell(level, level->layers[1], (struct cell){x, 0}, id, &error),
                      &error);
        }
        struct level *again = pass_through(level, here);
        const char *first = strstr(again->source.bytes, "Tile=") + strlen("Tile=");
        assert_int_equal(strcspn(first, " "), cases[i].length);
        level_free(again);
        level_free(level);
    }
}

static void a_long_diagonal_does_not_cost_its_square(void **state)
{
    (void)state;
    enum { LENGTH = 20000 };
    struct level *level = new_level("plain");
    const tile_id id = level_tile_id(level, (struct tile){0});
    struct error error;
    for (int32_t i = 0; i < LENGTH; i++) {
        assert_ok(level_put_cell(level, level->layers[1], (struct cell){i, i}, id, &error), &error);
    }
    struct level *again = pass_through(level, here);
    assert_in_range(again->source.size, LENGTH, LENGTH * 200);
    level_free(again);
    level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_level_comes_back_and_so_does_any_edit_of_it),
        cmocka_unit_test(a_value_nested_to_the_limit_comes_back),
        cmocka_unit_test(another_formats_spelling_of_a_path_comes_back),
        cmocka_unit_test(notes_on_the_source_file_are_not_stored),
        cmocka_unit_test(a_large_residue_has_a_line_for_each_member),
        cmocka_unit_test(symbols_grow_only_when_they_must),
        cmocka_unit_test(a_long_diagonal_does_not_cost_its_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

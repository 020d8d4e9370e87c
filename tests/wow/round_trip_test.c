/* Random levels through an export, whole and damaged, and what an export cannot hold. */
#include "format/registry.h"
#include "format/wow/wow.h"
#include "model/residue.h"
#include "support/support.h"
#include "syntax/godot/variant.h"

static const struct format_options defaults;

static struct buffer exported(const struct level *level, const struct format *format)
{
    struct error error;
    struct report report = {0};
    struct buffer bytes = {0};
    assert_ok(format_save_bytes(level, "a.wowlv", format, &defaults, &bytes, &report, &error),
              &error);
    report_clear(&report);
    return bytes;
}

static struct level *imported(const char *bytes, size_t size, struct error *error)
{
    const struct format_options options = {.format = format_wowlv.name};
    return format_load_bytes("a.wowlv", bytes, size, &options, NULL, NULL, error);
}

static void random_levels_come_back_equal(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        const struct format *format = seed % 2 ? &format_wowlv : &format_wowlv_int32;
        struct error error;
        struct level *level = random_level("wow", &(struct dice){seed});
        struct buffer bytes = exported(level, format);
        struct level *again = imported(bytes.bytes, bytes.size, &error);
        assert_ok(again != NULL, &error);
        assert_true(level_equal(level, again));
        assert_int_equal(residue_get(&again->residue, "check.style", "old-generation") != NULL,
                         format == &format_wowlv_int32);

        struct buffer same = exported(again, format);
        assert_int_equal(same.size, bytes.size);
        assert_memory_equal(same.bytes, bytes.bytes, bytes.size);
        buffer_clear(&same);
        buffer_clear(&bytes);
        level_free(again);
        level_free(level);
    }
}

static struct level *small_level(void)
{
    struct error error;
    struct level *level = new_level("wow");
    struct layer *layer = level_edit_layer(level, level_main_layer(level)->id);
    const tile_id id = level_tile_id(level, (struct tile){.source = 1, .x = 4, .y = 15});
    assert_ok(level_fill_row(level, layer, (struct cell){-3, 2}, 9, id, &error), &error);
    return level;
}

static bool opens_whole(const struct level *level, const char *bytes, size_t size)
{
    struct error error;
    struct level *again = imported(bytes, size, &error);
    const bool opened = again != NULL;
    assert_true(!opened || level_equal(level, again));
    level_free(again);
    return opened;
}

static void an_export_cut_or_changed_at_any_byte_is_refused_or_whole(void **state)
{
    (void)state;
    const size_t trailer_size = 4;
    struct level *level = small_level();
    struct buffer file = exported(level, &format_wowlv);
    for (size_t at = 0; at < file.size; at++) {
        assert_int_equal(opens_whole(level, file.bytes, at), at >= file.size - trailer_size);
        const char original = file.bytes[at];
        file.bytes[at] = (char)(original ^ 1 << at % 8);
        opens_whole(level, file.bytes, file.size);
        file.bytes[at] = original;
    }
    buffer_clear(&file);
    level_free(level);
}

static void add_object(struct level *level, const char *kind_name, struct point size)
{
    struct error error;
    const struct kind *kind = game_adopt_kind(level->game, kind_name, false, &error);
    struct object object = object_of_kind(kind, level_layer_for(level, kind)->id);
    object.size = size;
    map_add(&object.fields, "location", value_int(1));
    assert_ok(level_add_object(level, object, NULL, &error), &error);
}

static void all_that_an_export_cannot_hold_is_named(void **state)
{
    (void)state;
    struct error error;
    struct level *level = small_level();
    add_object(level, "spawn", (struct point){0, 0});
    add_object(level, "dragon", (struct point){0, 0});
    add_object(level, "coin", (struct point){32, 32});
    level_add_layer(level, "clouds", LAYER_TILES, &error);
    level->layers[0]->offset.x = 3;
    level->layers[1]->cell_width = 8;
    map_set(&level->fields, "author", value_text("me"));
    residue_set(&level->residue, "tmx", "infinite", value_bool(true));

    struct report report = {0};
    struct buffer said = {0};
    assert_false(
        format_save_bytes(level, "a.wowlv", &format_wowlv, &defaults, &said, &report, &error));
    for (size_t i = 0; i < report.count; i++) {
        note_describe(&report.notes[i], &said);
    }
    assert_int_equal(report_count(&report, NOTE_LOSS), 9);
    static const char *const named[] = {
        "a second spawn",   "dragon",    "size of the coin", "'location' of the coin",
        "the layer clouds", "offset of", "cell size of",     "'author'",
        "'infinite'",       NULL,
    };
    for (const char *const *name = named; *name; name++) {
        assert_contains(buffer_text(&said), *name);
    }
    buffer_clear(&said);
    report_clear(&report);
    level_free(level);
}

static void more_values_than_could_be_read_back_are_not_written(void **state)
{
    (void)state;
    struct error error;
    struct report report = {0};
    struct buffer bytes = {0};
    struct level *level = new_level("wow");
    struct value *list = residue_set(&level->residue, "wow", "many", value_list());
    while (list->count < LIMIT_GODOT_VALUES) {
        list_add(list, value_bool(true));
    }
    assert_false(format_save_bytes(level, "a", &format_wowlv, &defaults, &bytes, &report, &error));
    assert_contains(error.message, "limit of 1 Mi values");
    level_free(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_levels_come_back_equal),
        cmocka_unit_test(an_export_cut_or_changed_at_any_byte_is_refused_or_whole),
        cmocka_unit_test(all_that_an_export_cannot_hold_is_named),
        cmocka_unit_test(more_values_than_could_be_read_back_are_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

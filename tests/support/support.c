#include "support/support.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "format/game/game_file.h"

/* Runs before main: a test must never see the games or settings of whoever runs it. */
__attribute__((constructor)) static void leave_the_real_home(void)
{
    unsetenv("HOME");
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_STATE_HOME");
}

void check_ok(bool succeeded, const struct error *error, const char *file, int line)
{
    if (!succeeded) {
        print_error("%s:%u:%u: %s\n", error->file, error->line, error->column, error->message);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text, part);
        _fail(file, line);
    }
}

int32_t dice_roll(struct dice *dice, int32_t low, int32_t high)
{
    dice->state += UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(hash_number(dice->state) % span));
}

static size_t dice_pick(struct dice *dice, size_t count)
{
    return (size_t)dice_roll(dice, 0, (int32_t)count - 1);
}

struct level *new_level(const char *game)
{
    struct error error;
    struct game *definition = game_load(game, NULL, NULL, &error);
    assert_ok(definition != NULL, &error);
    return level_new_default(definition);
}

static void scatter_tiles(struct level *level, struct layer *layer, struct dice *dice)
{
    const struct game *game = level->game;
    struct error error;
    for (int32_t runs = dice_roll(dice, 0, 30); runs > 0; runs--) {
        struct tile tile = game->tile_types[dice_pick(dice, game->tile_index.count)].tile;
        tile.flips = (uint32_t)dice_roll(dice, 0, 7);
        struct cell start;
        start.x = dice_roll(dice, -40, 40);
        start.y = dice_roll(dice, -20, 20);
        const size_t length = (size_t)dice_roll(dice, 1, 20);
        assert_ok(level_fill_row(level, layer, start, length, level_tile_id(level, tile), &error),
                  &error);
    }
}

static void choose_fields(const struct schema *schema, struct value *fields, struct dice *dice)
{
    static const char *const texts[] = {"plain", " spaced ", "a\nb", "{x=@(y)}", "\"é兎\\"};
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const int32_t roll = dice_roll(dice, 0, 9);
        if (roll >= 5) {
            continue;
        }
        if (field->type == FIELD_CHOICE) {
            const struct choice *choice = &field->choices[dice_pick(dice, field->choice_count)];
            map_set(fields, field->name, value_copy(&choice->value));
        } else if (field->type == FIELD_INT) {
            map_set(fields, field->name, value_int(roll));
        } else if (field->type == FIELD_REAL) {
            map_set(fields, field->name, value_real(1 + roll / 10.0));
        } else if (field->type == FIELD_TEXT) {
            map_set(fields, field->name, value_text(texts[roll]));
        } else if (field->fallback.type == VALUE_BOOL) {
            map_set(fields, field->name, value_bool(roll % 2));
        }
    }
}

static void add_random_object(struct level *level, struct dice *dice)
{
    const struct kind *kind = level->game->kinds[dice_pick(dice, level->game->kind_count)];
    if (kind->limit > 0) {
        return;
    }
    struct object object = object_of_kind(kind, level_layer_for(level, kind)->id);
    const double step = dice_roll(dice, 0, 1) ? 8 : 0.25;
    object.position.x = dice_roll(dice, -80, 80) * step;
    object.position.y = dice_roll(dice, -40, 40) * step;
    if (kind->is_zone) {
        object.size.x = dice_roll(dice, 1, 9) * 2 * step;
        object.size.y = dice_roll(dice, 1, 9) * 2 * step;
    }
    choose_fields(&kind->schema, &object.fields, dice);
    struct error error;
    assert_ok(level_add_object(level, object, NULL, &error), &error);
}

struct level *random_level(const char *game, struct dice *dice)
{
    struct level *level = new_level(game);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i]->type == LAYER_TILES) {
            scatter_tiles(level, level->layers[i], dice);
        }
    }
    for (int32_t count = dice_roll(dice, 0, 20); count > 0; count--) {
        add_random_object(level, dice);
    }
    choose_fields(&level->game->schema, &level->fields, dice);
    return level;
}

char *shared_path(const char *name)
{
    const char *source = getenv("WOWED_SOURCE");
    char *path = text_format("%s/../shared/%s", source ? source : ".", name);
    if (file_exists(path)) {
        return path;
    }
    free(path);
    if (getenv("CI")) {
        fail_msg("../shared/%s is missing", name);
    }
    skip();
    return NULL;
}

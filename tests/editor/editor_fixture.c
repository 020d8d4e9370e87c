#include "editor/editor_fixture.h"

#include "base/memory.h"
#include "editor/phrase.h"

void fixture_open(struct editor_fixture *fixture, const char *game)
{
    *fixture = (struct editor_fixture){.editor = editor_new()};
    fixture->runner = runner_new(fixture->editor);
    settings_load(&fixture->editor->settings, NULL, NULL);
    fixture_run(fixture, "new %s", game);
}

void fixture_close(struct editor_fixture *fixture)
{
    buffer_clear(&fixture->reply.output);
    report_clear(&fixture->reply.report);
    runner_free(fixture->runner);
    editor_free(fixture->editor);
}

PRINTF_LIKE(2, 0)
static bool run(struct editor_fixture *fixture, const char *format, va_list arguments)
{
    struct buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    buffer_clear(&fixture->reply.output);
    report_clear(&fixture->reply.report);
    const bool ok =
        command_run(fixture->runner, line.bytes, false, &fixture->reply, &fixture->error) ||
        error_within(&fixture->error, "%s", line.bytes);
    buffer_clear(&line);
    return ok;
}

bool fixture_try(struct editor_fixture *fixture, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool ok = run(fixture, format, arguments);
    va_end(arguments);
    return ok;
}

void fixture_run(struct editor_fixture *fixture, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool ok = run(fixture, format, arguments);
    va_end(arguments);
    assert_ok(ok, &fixture->error);
}

/*
 * Capitals stand for random arguments: C a cell, D a distance, N a count, T a tile, G a terrain,
 * K a kind, O an object, L a layer and F an assignment.
 */
static const char *const patterns[] = {
    "tile C T",
    "line C C T",
    "rect C C T",
    "frame C C T",
    "ellipse C C T",
    "ring C C T",
    "fill C T",
    "replace T T",
    "terrain G C C",
    "terrain empty C C",
    "learn mine C C",
    "terrain mine C C",
    "vary",
    "spawn C",
    "add K C",
    "add K C",
    "add K C F",
    "add K 3.5px D",
    "zone K C C",
    "zone K C C F",
    "select C",
    "select K",
    "select O",
    "select O",
    "select all",
    "select C C",
    "select C C",
    "move D D",
    "move 0.25px D",
    "place C",
    "place C C",
    "delete",
    "set F",
    "set F F",
    "set level F",
    "set level F F",
    "unset level name",
    "unset opens",
    "link opens O",
    "copy",
    "cut",
    "paste C",
    "paste C",
    "turn h",
    "turn ht",
    "turn vt",
    "insert-columns N D",
    "insert-rows N D",
    "delete-columns N D",
    "delete-rows N D",
    "stretch-columns N D",
    "stretch-rows N D",
    "insert-columns N D D D",
    "delete-rows N D D D",
    "add-line K C C",
    "add-arc K C C N",
    "adjust speed 1",
    "select-ground C",
    "only",
    "opaque",
    "replace terrain:ice terrain:lava",
    "change-kind K",
    "resize D D D D",
    "resize 5px 0 0 3px",
    "layer L",
    "visible main no",
    "visible main yes",
    "add-layer more tiles",
    "add-layer things objects",
    "remove-layer L",
    "rename-layer L other",
    "move-layer L top",
    "duplicate-layer L",
    "opacity L 0.5",
    "add-field int keys=3",
    "polygon K C C C C",
    "polyline K C C C",
    "add-shape ellipse K C C",
    "add-shape text K C C",
    "add-point N C",
    "move-point N C",
    "delete-point N",
    "set-text hello",
    "turn-objects mirror",
    "repeat",
};

static size_t pick(struct dice *dice, size_t count)
{
    return (size_t)dice_roll(dice, 0, (int32_t)count - 1);
}

static void add_tile(struct dice *dice, const struct game *game, struct buffer *out)
{
    struct tile tile = {.x = dice_roll(dice, 0, 3)};
    if (game->tile_index.count > 0) {
        tile = game->tile_types[pick(dice, MIN(game->tile_index.count, 12))].tile;
    }
    tile.flips = dice_roll(dice, 0, 3) == 0 ? (uint32_t)dice_roll(dice, 0, 7) : 0;
    if (dice_roll(dice, 0, 5) == 0) {
        buffer_add_text(out, "empty");
    } else {
        tile_write(tile, out);
    }
}

static const char *choose_word(struct dice *dice, const struct game *game, char letter)
{
    static const char *const assignments[] = {
        "speed=5", "speed=fast",    "emits_light=no",  "name=\"a b\"",
        "name=",   "camera_zoom=3", "environment=ice", "value=7",
        "event=x", "wind_type=off", "coin_size=2.5",
    };
    if (letter == 'F') {
        return assignments[pick(dice, COUNT_OF(assignments))];
    }
    if (letter == 'G') {
        return game->terrain_count > 0 ? game->terrains[pick(dice, game->terrain_count)].name
                                       : "mine";
    }
    const size_t kind = pick(dice, game->kind_count + 1);
    return kind < game->kind_count ? game->kinds[kind]->name : "thing";
}

static void add_argument(struct dice *dice, const struct level *level, char letter,
                         struct buffer *out)
{
    if (letter == 'C') {
        buffer_printf(out, "%d ", (int)dice_roll(dice, -2, 20));
        buffer_printf(out, "%d", (int)dice_roll(dice, -1, 17));
    } else if (letter == 'D' || letter == 'N') {
        buffer_printf(out, "%d", (int)dice_roll(dice, letter == 'D' ? -3 : 1, 4));
    } else if (letter == 'T') {
        add_tile(dice, level->game, out);
    } else if (letter == 'L') {
        buffer_printf(out, "#%zu", 1 + pick(dice, level->layer_count + 1));
    } else if (letter == 'O' && level->objects.count > 0) {
        phrase_key(arena_key_at(&level->objects, pick(dice, level->objects.count)), out);
    } else {
        buffer_add_text(out, choose_word(dice, level->game, letter));
    }
}

void fixture_invent_command(const struct editor_fixture *fixture, struct dice *dice,
                            struct buffer *out)
{
    for (const char *at = patterns[pick(dice, COUNT_OF(patterns))]; *at; at++) {
        if (*at >= 'A' && *at <= 'Z') {
            add_argument(dice, fixture->editor->document->level, *at, out);
        } else {
            buffer_add_char(out, *at);
        }
    }
}

/* Random keys, clicks and pastes on screens of random sizes. Run it under sanitizers too. */
#include <locale.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "command/input.h"
#include "command/interactive.h"
#include "editor/background.h"
#include "editor/editor_fixture.h"
#include "view/screen.h"

enum { SEEDS = 25, EVENTS = 500 };

static press any_bound_key(const struct keymap *keymap, struct dice *dice)
{
    return keymap->bindings[dice_roll(dice, 0, (int32_t)keymap->count - 1)].key;
}

static press choose_key(const struct editor *editor, struct dice *dice)
{
    static const press common[] = {' ',          ' ',        PRESS_ENTER, PRESS_TAB,
                                   PRESS_ESCAPE, PRESS_DOWN, PRESS_RIGHT};
    static const press odd[] = {PRESS_BACKSPACE,
                                PRESS_META | 'x',
                                PRESS_SHIFT | PRESS_TAB,
                                PRESS_CONTROL | 'w',
                                PRESS_CONTROL | 'k',
                                PRESS_F1 + 5,
                                0x5154,
                                0x301};
    const int32_t roll = dice_roll(dice, 0, 19);
    if (roll < 6) {
        return common[dice_roll(dice, 0, (int32_t)COUNT_OF(common) - 1)];
    }
    if (roll == 6) {
        return odd[dice_roll(dice, 0, (int32_t)COUNT_OF(odd) - 1)];
    }
    const bool on_level = !mode_panel(editor) && !editor->prompt.open;
    if (!on_level && roll < 9) {
        return PRESS_ESCAPE;
    }
    return any_bound_key(
        on_level ? &editor->settings.keys : settings_keymap(&editor->settings, "panel-keys"), dice);
}

static struct event choose_event(const struct editor *editor, struct dice *dice)
{
    struct event event = {.type = EVENT_PRESS, .key = choose_key(editor, dice)};
    const int32_t roll = dice_roll(dice, 0, 39);
    if (roll == 0) {
        event = (struct event){.type = EVENT_PASTE, .text = "a \"兎\x1b[2J\r\n\xff"};
    } else if (roll < 8) {
        event.type = EVENT_MOUSE;
        event.mouse.action = (enum mouse_action)dice_roll(dice, MOUSE_DOWN, MOUSE_WHEEL_DOWN);
        event.mouse.button = (enum mouse_button)dice_roll(dice, BUTTON_LEFT, BUTTON_RIGHT);
        event.mouse.modifiers = dice_roll(dice, 0, 3) == 0 ? PRESS_CONTROL : 0;
        event.mouse.at.x = dice_roll(dice, 0, editor->size.x);
        event.mouse.at.y = dice_roll(dice, 0, editor->size.y);
    }
    return event;
}

static void resize(struct editor *editor, struct dice *dice)
{
    const bool tiny = dice_roll(dice, 0, 2) == 0;
    editor->size.x = dice_roll(dice, 1, tiny ? 6 : 130);
    editor->size.y = dice_roll(dice, 1, tiny ? 6 : 36);
}

static void draw(struct editor *editor, struct dice *dice, struct canvas *canvas)
{
    struct display display = {(enum colour_depth)dice_roll(dice, DEPTH_NONE, DEPTH_DIRECT)};
    display.unicode = dice_roll(dice, 0, 1);
    editor_refresh(editor);
    screen_draw(editor, display, canvas);
    for (int32_t i = 0; i < canvas->width * canvas->height; i++) {
        const uint32_t character = canvas->cells[i].character;
        /* An empty cell is the right half of a wide character, and nothing else. */
        const bool follows_wide =
            i % canvas->width > 0 && wcwidth((wchar_t)canvas->cells[i - 1].character) == 2;
        assert_int_equal(character == 0, follows_wide);
        if (character != 0 &&
            (utf8_is_control(character) || (!display.unicode && character > '~'))) {
            fail_msg("U+%04X is on the screen", (unsigned)character);
        }
    }
}

/* As if typed at the prompt, which is only open to keys when no question is. */
static void type_command(struct editor_fixture *fixture, struct dice *dice)
{
    static const char *const lines[] = {
        "new plain", "close!",    "lock",
        "show",      "unlock",    "list",
        "start",     "mark here", "set level name=\"\\u001b]0;兎\"",
        "undo 9",    "zoom in",   "goto 90 -60",
    };
    struct buffer line = {0};
    if (fixture->editor->document && dice_roll(dice, 0, 7) > 0) {
        fixture_invent_command(fixture, dice, &line);
    } else {
        buffer_add_text(&line, lines[dice_roll(dice, 0, (int32_t)COUNT_OF(lines) - 1)]);
    }
    if (!fixture->editor->question.text) {
        command_run_interactive(fixture->runner, line.bytes);
    }
    buffer_clear(&line);
}

static void play(const char *game, uint64_t seed)
{
    struct dice dice = {seed};
    struct canvas canvas = {0};
    struct editor_fixture fixture;
    fixture_open(&fixture, game);
    runner_confine(fixture.runner);
    for (int i = 0; i < EVENTS; i++) {
        const int32_t roll = dice_roll(&dice, 0, 39);
        if (i < 30 || roll < 3) {
            type_command(&fixture, &dice);
        } else if (roll == 3) {
            resize(fixture.editor, &dice);
        } else if (roll == 4) {
            background_finish(fixture.editor);
        } else {
            const struct event event = choose_event(fixture.editor, &dice);
            input_handle(fixture.runner, &event);
        }
        fixture.editor->quitting = false;
        draw(fixture.editor, &dice, &canvas);
    }
    for (size_t i = 0; i < fixture.editor->document_count; i++) {
        struct document *document = fixture.editor->documents[i];
        while (history_undo(document->history)) {
        }
        assert_false(document_is_modified(document));
        assert_true(document->level->cell_count == 0 || document->level->source.size > 0);
    }
    canvas_clear(&canvas);
    fixture_close(&fixture);
}

static void no_input_breaks_the_editor_or_its_screen(void **state)
{
    static const char *const games[] = {"wow", "plain", "grid", "ogmo", "tiled"};
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        play(games[seed % COUNT_OF(games)], seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_input_breaks_the_editor_or_its_screen)};
    setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a new mode can rely on, shown with modes that the editor itself does not have. */
#include <string.h>

#include "editor/editor_fixture.h"
#include "editor/hints.h"
#include "runner/call.h"
#include "view/frame.h"
#include "view/screen.h"

static const struct mode counter_overlay;

static void draw_counter(const struct frame *frame)
{
    canvas_text(frame->canvas, area_corner(frame->layout.map), 8, "counting", frame->theme->text);
}

static void describe_counter(const struct editor *editor, struct buffer *out)
{
    const int64_t *count = mode_state(editor, &counter_overlay);
    buffer_printf(out, "%d counted", (int)*count);
}

static const struct mode counter_overlay = {
    .type = MODE_OVERLAY,
    .state_size = sizeof(int64_t),
    .draw = draw_counter,
    .describe = describe_counter,
};

static bool screen_shows(struct editor *editor, const char *wanted)
{
    struct canvas canvas = {0};
    struct buffer text = {0};
    editor_refresh(editor);
    screen_draw(editor, (struct display){DEPTH_NONE}, &canvas);
    for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
        buffer_add_char(&text, (char)canvas.cells[i].character);
    }
    const bool found = strstr(buffer_text(&text), wanted) != NULL;
    buffer_clear(&text);
    canvas_clear(&canvas);
    return found;
}

static void an_overlay_draws_until_the_level_is_left(void **state)
{
    struct editor_fixture fixture;
    (void)state;
    fixture_open(&fixture, "plain");
    struct editor *editor = fixture.editor;
    int64_t *count = mode_enter(editor, &counter_overlay);
    *count = 3;
    fixture_run(&fixture, "keys v t Esc Esc Esc");
    assert_true(screen_shows(editor, "counting") && screen_shows(editor, "3 counted"));

    mode_enter(editor, &counter_overlay);
    assert_true(screen_shows(editor, "0 counted"));
    fixture_run(&fixture, "new plain");
    assert_false(screen_shows(editor, "counting"));
    fixture_close(&fixture);
}

static bool add_point(const struct call *call)
{
    size_t *points = mode_state(call->editor, mode_gesture(call->editor));
    ++*points;
    return true;
}

static void add_path_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add(hints, "apply", "add a point");
    hints_add(hints, "erase", "erase");
}

static const struct mode path_gesture = {
    .type = MODE_GESTURE,
    .name = "path",
    .keys = "panel-keys",
    .state_size = sizeof(size_t),
    .accept = add_point,
    .hints = add_path_hints,
};

static void a_gesture_gathers_points_with_its_own_keys_before_the_levels(void **state)
{
    struct editor_fixture fixture;
    (void)state;
    fixture_open(&fixture, "plain");
    struct editor *editor = fixture.editor;
    keymap_bind(settings_keymap(&editor->settings, path_gesture.keys), 'b', "apply");
    fixture_run(&fixture, "goto 1 2");
    const size_t *points = mode_enter(editor, &path_gesture);
    fixture_run(&fixture, "goto 3 4");
    fixture_run(&fixture, "keys b t Esc b");
    assert_int_equal(*points, 2);
    assert_true(cell_equal(gesture_anchor(editor), (struct cell){1, 2}));
    assert_true(screen_shows(editor, " PATH ") && screen_shows(editor, "b add a point  x erase"));

    fixture_run(&fixture, "keys v");
    assert_false(mode_is_active(editor, &path_gesture));
    assert_true(cell_equal(gesture_anchor(editor), (struct cell){3, 4}));
    fixture_close(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlay_draws_until_the_level_is_left),
        cmocka_unit_test(a_gesture_gathers_points_with_its_own_keys_before_the_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

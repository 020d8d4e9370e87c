/* From a terminal's bytes to events. */
#include <string.h>

#include "base/memory.h"
#include "support/support.h"
#include "term/decoder.h"

enum { ESCAPE_DELAY = 100, MOST_KEYS = 4 };

struct example {
    const char *bytes;
    press keys[MOST_KEYS];
};

/* Feeds `step` bytes at a time, and then falls silent. */
static void feed(struct decoder *decoder, const char *bytes, size_t step)
{
    for (size_t left = strlen(bytes); left > 0;) {
        const size_t size = MIN(step, left);
        decoder_feed(decoder, bytes, size);
        bytes += size;
        left -= size;
    }
    decoder_expire(decoder);
}

static struct event take(struct decoder *decoder, enum event_type type)
{
    struct event event;
    assert_true(decoder_take(decoder, &event));
    assert_int_equal(event.type, type);
    return event;
}

static void check_examples(const struct example *examples, size_t count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        for (size_t step = 1; step <= strlen(example->bytes); step++) {
            struct decoder decoder = {0};
            feed(&decoder, example->bytes, step);
            for (size_t i = 0; i < MOST_KEYS && example->keys[i]; i++) {
                assert_int_equal(take(&decoder, EVENT_PRESS).key, example->keys[i]);
            }
            assert_false(decoder_has_event(&decoder));
            decoder_clear(&decoder);
        }
    }
}

static void characters_and_controls_are_keys(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"aZ ", {'a', 'Z', ' '}},
        {"é地😀", {0xE9, 0x5730, 0x1F600}},
        {"\r\n\t", {PRESS_ENTER, PRESS_ENTER, PRESS_TAB}},
        {"\b\177", {PRESS_BACKSPACE, PRESS_BACKSPACE}},
        {"\023\032\037", {PRESS_CONTROL | 's', PRESS_CONTROL | 'z', PRESS_CONTROL | '_'}},
        {"\377\345\234x\302\233y", {'x', 'y'}},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void each_dialect_names_its_keys(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"\033[A\033OB\033[C\033OD", {PRESS_UP, PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT}},
        {"\033[H\033OH\033[1~\033[7~", {PRESS_HOME, PRESS_HOME, PRESS_HOME, PRESS_HOME}},
        {"\033[F\033[4~\033[8~", {PRESS_END, PRESS_END, PRESS_END}},
        {"\033[2~\033[3~", {PRESS_INSERT, PRESS_DELETE}},
        {"\033[5~\033[6~", {PRESS_PAGE_UP, PRESS_PAGE_DOWN}},
        {"\033OP\033[11~\033[[A", {PRESS_F1, PRESS_F1, PRESS_F1}},
        {"\033[[E\033[17~\033[24~", {PRESS_F1 + 4, PRESS_F1 + 5, PRESS_F1 + 11}},
        {"\033[1;2A\033[a", {PRESS_SHIFT | PRESS_UP, PRESS_SHIFT | PRESS_UP}},
        {"\033[1;5D\033Od", {PRESS_CONTROL | PRESS_LEFT, PRESS_CONTROL | PRESS_LEFT}},
        {"\033[3;3~\033[3$x", {PRESS_META | PRESS_DELETE, PRESS_SHIFT | PRESS_DELETE, 'x'}},
        {"\033[Z\033OM\033Ou", {PRESS_SHIFT | PRESS_TAB, PRESS_ENTER, '5'}},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void escape_takes_no_key_with_it(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"\033", {PRESS_ESCAPE}},
        {"\033jk", {PRESS_META | 'j', 'k'}},
        {"\033é", {PRESS_META | 0xE9}},
        {"\033\033", {PRESS_ESCAPE, PRESS_ESCAPE}},
        {"\033\033[A", {PRESS_ESCAPE, PRESS_UP}},
        {"\033[", {PRESS_META | '['}},
        {"\033O\r", {PRESS_META | 'O', PRESS_ENTER}},
        {"\033]jj", {PRESS_META | ']', 'j', 'j'}},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void unknown_sequences_are_swallowed_whole(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"\033[?64;1;2;6cx", {'x'}},
        {"\033[12;40Rx", {'x'}},
        {"\033[?2004;1$yx", {'x'}},
        {"\033[I\033[99999999999999999999~\033[97:65;2ux", {'x'}},
        {"\033]11;rgb:0000/0000/0000\ax", {'x'}},
        {"\033P>|tmux\033\\x", {'x'}},
        {"\033[<66;1;1M\033[<35;1;1M\033[<128;1;1Mx", {'x'}},
        {"\033[201~x", {'x'}},
        {"\033[1;\033[A", {PRESS_UP}},
        {"x\033[<0;1", {'x'}},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void kitty_keys_are_pressed_repeated_and_released(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"\033[?0u\033[97u\033[32;1:2u\033[27u\033[13;129u", {'a', ' ', PRESS_ESCAPE, PRESS_ENTER}},
        {"\033[?0u\033[59:58;2u\033[97;2u\033[122;5u", {':', 'A', PRESS_CONTROL | 'z'}},
        {"\033[?0u\033[57441;2u\033[1;1:1C\033[57417u", {PRESS_RIGHT, PRESS_LEFT}},
    };
    check_examples(examples, COUNT_OF(examples));

    struct decoder decoder = {0};
    feed(&decoder, "\033[?0u\033[100;1:2u\033[100:68;2:3u\033[1;1:3D", 1);
    assert_true(take(&decoder, EVENT_PRESS).repeated);
    const struct event shifted = take(&decoder, EVENT_RELEASE);
    assert_int_equal(shifted.key, 'D');
    assert_int_equal(shifted.bare_key, 'd');
    assert_int_equal(take(&decoder, EVENT_RELEASE).key, PRESS_LEFT);
    decoder_clear(&decoder);
}

static void terminfo_overrides_the_common_meaning(void **state)
{
    (void)state;
    struct decoder decoder = {0};
    decoder_add_key(&decoder, "\033[M", PRESS_F1);
    decoder_add_key(&decoder, "\033&9", PRESS_HOME);
    decoder_add_key(&decoder, "\b", PRESS_LEFT);
    feed(&decoder, "\033[M\033&9\b", 1);
    assert_int_equal(take(&decoder, EVENT_PRESS).key, PRESS_F1);
    assert_int_equal(take(&decoder, EVENT_PRESS).key, PRESS_HOME);
    assert_int_equal(take(&decoder, EVENT_PRESS).key, PRESS_BACKSPACE);
    decoder_clear(&decoder);
}

static void mouse_reports_arrive_in_order(void **state)
{
    (void)state;
    static const struct mouse expected[] = {
        {MOUSE_DOWN, BUTTON_LEFT, 0, {0, 1}},
        {MOUSE_DRAG, BUTTON_LEFT, 0, {299, 1}},
        {MOUSE_UP, BUTTON_RIGHT, PRESS_CONTROL, {4, 5}},
        {MOUSE_WHEEL_UP, BUTTON_LEFT, 0, {0, 0}},
        {MOUSE_WHEEL_DOWN, BUTTON_LEFT, PRESS_SHIFT, {0, 0}},
        {MOUSE_DOWN, BUTTON_MIDDLE, 0, {16, 127}},
        {MOUSE_UP, BUTTON_LEFT, 0, {0, 0}},
    };
    struct decoder decoder = {0};
    feed(&decoder,
         "\033[<0;1;2M\033[<32;300;2M\033[<18;5;6m\033[<64;1;1M\033[<69;1;1M\033[M!1\240\033[M#!!",
         5);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const struct mouse mouse = take(&decoder, EVENT_MOUSE).mouse;
        assert_memory_equal(&mouse, &expected[i], sizeof mouse);
    }
    assert_false(decoder_has_event(&decoder));
    decoder_clear(&decoder);
}

static void a_paste_is_never_keys_however_slowly_it_comes(void **state)
{
    (void)state;
    struct decoder decoder = {0};
    feed(&decoder, "\033[200~", 1);
    for (const char *at = ":q!\r\033[A\r\nx\033[201~"; *at; at++) {
        assert_false(decoder_has_event(&decoder));
        assert_int_equal(decoder_timeout(&decoder, ESCAPE_DELAY), -1);
        decoder_feed(&decoder, at, 1);
    }
    const struct event paste = take(&decoder, EVENT_PASTE);
    feed(&decoder, "\033[200~\003\033[201~j", 1);
    assert_string_equal(paste.text, ":q!\n\033[A\nx");
    assert_string_equal(take(&decoder, EVENT_PASTE).text, "\003");
    assert_int_equal(take(&decoder, EVENT_PRESS).key, 'j');
    decoder_clear(&decoder);
}

static void control_c_ends_a_paste_that_never_would(void **state)
{
    (void)state;
    static const struct example example = {"\033[200~xxx\003", {PRESS_CONTROL | 'c'}};
    check_examples(&example, 1);
}

static void only_what_could_be_typed_expires_quickly(void **state)
{
    (void)state;
    struct decoder decoder = {0};
    assert_int_equal(decoder_timeout(&decoder, ESCAPE_DELAY), -1);
    decoder_feed(&decoder, "\033", 1);
    assert_int_equal(decoder_timeout(&decoder, ESCAPE_DELAY), ESCAPE_DELAY);
    decoder_feed(&decoder, "[<0", 3);
    assert_true(decoder_timeout(&decoder, ESCAPE_DELAY) > ESCAPE_DELAY);
    decoder_clear(&decoder);
}

static void a_cancel_drops_only_what_came_before_it(void **state)
{
    (void)state;
    struct decoder decoder = {0};
    feed(&decoder, "ab\033[A\033[200~\003\033[201~", 1);
    assert_false(decoder_take_cancel(&decoder));
    assert_int_equal(take(&decoder, EVENT_PRESS).key, 'a');
    feed(&decoder, "\003c", 1);
    assert_true(decoder_take_cancel(&decoder));
    assert_int_equal(take(&decoder, EVENT_PRESS).key, 'c');
    assert_false(decoder_has_event(&decoder));
    decoder_clear(&decoder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_and_controls_are_keys),
        cmocka_unit_test(each_dialect_names_its_keys),
        cmocka_unit_test(escape_takes_no_key_with_it),
        cmocka_unit_test(unknown_sequences_are_swallowed_whole),
        cmocka_unit_test(kitty_keys_are_pressed_repeated_and_released),
        cmocka_unit_test(terminfo_overrides_the_common_meaning),
        cmocka_unit_test(mouse_reports_arrive_in_order),
        cmocka_unit_test(a_paste_is_never_keys_however_slowly_it_comes),
        cmocka_unit_test(control_c_ends_a_paste_that_never_would),
        cmocka_unit_test(only_what_could_be_typed_expires_quickly),
        cmocka_unit_test(a_cancel_drops_only_what_came_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Colour pairs, judged by what curses believes the terminal to show. */
#include <curses.h>
#include <stdio.h>

#include "canvas/palette.h"
#include "support/support.h"
#include "term/painter.h"

enum { WIDTH = 40, HEIGHT = 20 };

typedef int palette(colour shade);

struct fixture {
    FILE *output;
    SCREEN *screen;
    struct painter painter;
    struct canvas canvas;
};

static void fixture_init(struct fixture *fixture, const char *terminal, enum colour_depth depth)
{
    *fixture = (struct fixture){.output = tmpfile()};
    fixture->screen = newterm(terminal, fixture->output, fixture->output);
    assert_non_null(fixture->screen);
    resize_term(HEIGHT, WIDTH);
    painter_init(&fixture->painter, depth);
}

static void fixture_clear(struct fixture *fixture)
{
    painter_clear(&fixture->painter);
    canvas_clear(&fixture->canvas);
    endwin();
    delscreen(fixture->screen);
    fclose(fixture->output);
}

/* The first `count` cells get random colours, and the last always the same. */
static void draw_random_colours(struct fixture *fixture, int32_t count, struct dice *dice)
{
    canvas_reset(&fixture->canvas, WIDTH, HEIGHT, (struct display){fixture->painter.depth});
    for (int32_t i = 0; i < count; i++) {
        struct style style = {.foreground = COLOUR(dice_roll(dice, 0, 0xFFFFFF))};
        style.background =
            dice_roll(dice, 0, 8) ? COLOUR(dice_roll(dice, 0, 0xFFFFFF)) : COLOUR_NONE;
        canvas_put(&fixture->canvas, (struct cell){i % WIDTH, i / WIDTH}, 'x', style);
    }
    canvas_put(&fixture->canvas, (struct cell){WIDTH - 1, HEIGHT - 1}, 'x',
               (struct style){COLOUR(0xFF0000), COLOUR(0x0000FF)});
    painter_draw(&fixture->painter, &fixture->canvas);
}

/* Cells may be left in the terminal's own colours, but never be given wrong ones. */
static int32_t count_uncoloured(const struct canvas *canvas, palette *nearest)
{
    int32_t uncoloured = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const struct style style = canvas->cells[i].style;
        cchar_t cell;
        wchar_t text[CCHARW_MAX + 1];
        attr_t attributes;
        short short_pair;
        int pair, foreground, background;
        assert_int_equal(mvwin_wch(curscr, i / WIDTH, i % WIDTH, &cell), OK);
        assert_int_equal(getcchar(&cell, text, &attributes, &short_pair, &pair), OK);
        assert_int_equal(text[0], canvas->cells[i].character);
        if (pair == 0) {
            uncoloured += style.foreground != COLOUR_NONE;
        } else {
            assert_int_equal(extended_pair_content(pair, &foreground, &background), OK);
            assert_int_equal(foreground, nearest(style.foreground));
            assert_true(style.background == COLOUR_NONE ? background < 0
                                                        : background == nearest(style.background));
        }
    }
    return uncoloured;
}

static void hundreds_of_pairs_keep_their_colours(void **state)
{
    (void)state;
    struct fixture fixture;
    struct dice dice = {1};
    fixture_init(&fixture, "xterm-256color", DEPTH_256);
    draw_random_colours(&fixture, WIDTH * HEIGHT, &dice);
    assert_true(fixture.painter.pairs.count > 600);
    assert_int_equal(count_uncoloured(&fixture.canvas, palette_nearest_256), 0);
    fixture_clear(&fixture);
}

static void pairs_are_recycled_when_they_run_out(void **state)
{
    (void)state;
    struct fixture fixture;
    struct dice dice = {2};
    fixture_init(&fixture, "xterm", DEPTH_8);
    for (int frame = 0; frame < 100; frame++) {
        draw_random_colours(&fixture, WIDTH, &dice);
        assert_int_equal(count_uncoloured(&fixture.canvas, palette_nearest_8), 0);
    }
    fixture_clear(&fixture);
}

static void a_picture_with_too_many_pairs_keeps_its_characters(void **state)
{
    (void)state;
    struct fixture fixture;
    struct dice dice = {3};
    fixture_init(&fixture, "xterm", DEPTH_8);
    fixture.painter.pair_limit = 20;
    draw_random_colours(&fixture, WIDTH * HEIGHT, &dice);
    assert_in_range(count_uncoloured(&fixture.canvas, palette_nearest_8), 1, WIDTH * HEIGHT - 20);
    draw_random_colours(&fixture, 10, &dice);
    assert_int_equal(count_uncoloured(&fixture.canvas, palette_nearest_8), 0);
    fixture_clear(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hundreds_of_pairs_keep_their_colours),
        cmocka_unit_test(pairs_are_recycled_when_they_run_out),
        cmocka_unit_test(a_picture_with_too_many_pairs_keeps_its_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

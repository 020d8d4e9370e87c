/* Finding the rows that moved between two canvases. */
#include "base/table.h"
#include "support/support.h"
#include "term/scroll.h"

enum { WIDTH = 80, HEIGHT = 24, PANEL_START = 60 };

/* A viewport seen from `corner`, between a first and a last row and beside a panel that stay put.
 */
static struct canvas picture(struct cell corner)
{
    struct canvas canvas = {0};
    canvas_reset(&canvas, WIDTH, HEIGHT, (struct display){0});
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const bool fixed = y == 0 || y == HEIGHT - 1 || x >= PANEL_START;
            const uint64_t place =
                fixed ? ~table_pair(x, y) : table_pair(x + corner.x, y + corner.y);
            const uint32_t letter = 'a' + (uint32_t)(hash_number(place) % 26);
            canvas_put(&canvas, (struct cell){x, y}, letter, (struct style){0});
        }
    }
    return canvas;
}

static struct scrolling after_moving(int32_t right, int32_t down)
{
    struct canvas before = picture((struct cell){100, 100});
    struct canvas after = picture((struct cell){100 + right, 100 + down});
    const struct scrolling scrolling = scroll_find(&before, &after);
    canvas_clear(&before);
    canvas_clear(&after);
    return scrolling;
}

static void the_viewport_scrolls_despite_the_panel(void **state)
{
    (void)state;
    for (int32_t down = -8; down <= 8; down++) {
        const struct scrolling scrolling = after_moving(0, down);
        assert_int_equal(scrolling.up, down);
        if (down != 0) {
            assert_int_equal(scrolling.top, 1);
            assert_int_equal(scrolling.bottom, HEIGHT - 2);
        }
    }
}

static void a_move_sideways_is_no_scroll(void **state)
{
    (void)state;
    assert_int_equal(after_moving(30, 0).up, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewport_scrolls_despite_the_panel),
        cmocka_unit_test(a_move_sideways_is_no_scroll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

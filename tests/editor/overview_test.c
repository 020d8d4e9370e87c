#include "support/support.h"

#include "base/memory.h"
#include "editor/overview.h"

enum { STEPS = 3000, EXTENT = 60 };

static struct cell random_cell(struct dice *dice, int32_t extent)
{
    const int32_t x = dice_roll(dice, -extent, extent);
    return (struct cell){x, dice_roll(dice, -extent, extent)};
}

static void change_something(struct dice *dice, struct layer *layer, struct camera *camera)
{
    const struct cell by = random_cell(dice, 2);
    const tile_id id = (tile_id)dice_roll(dice, 0, 5);
    const int32_t stride = camera_step(camera).x;
    switch (dice_roll(dice, 0, 9)) {
    case 0:
        camera->zoom = dice_roll(dice, -4, -1);
        camera->span = (struct cell){0};
        camera_centre(camera, by);
        if (id == 0) {
            camera_fill(camera, area_between(by, random_cell(dice, EXTENT)));
        }
        break;
    case 1:
        layer->offset.y = by.y == 0 ? 24 : 0;
        break;
    case 2:
    case 3:
        camera->origin.x += by.x * stride;
        camera->origin.y += by.y * (id == 0 ? 1 : stride);
        break;
    case 4:
        grid_set(&layer->grid, random_cell(dice, EXTENT), id);
        break;
    default:
        grid_fill_row(&layer->grid, random_cell(dice, EXTENT), 40, id);
    }
}

static void a_kept_overview_shows_what_a_new_one_would(void **state)
{
    (void)state;
    struct dice dice = {1};
    struct layer layers[] = {{.id = 1, .cell_width = 16, .cell_height = 16},
                             {.id = 2, .cell_width = 16, .cell_height = 16}};
    struct camera camera = {.zoom = -2, .size = {20, 10}};
    struct overviews overviews = {0};
    for (int step = 0; step < STEPS; step++) {
        struct layer *layer = &layers[dice_roll(&dice, 0, 1)];
        for (int32_t changes = dice_roll(&dice, 0, 2); changes > 0; changes--) {
            change_something(&dice, layer, &camera);
        }
        struct overview *kept = overviews_find(&overviews, layer, &camera);
        struct overview fresh = {0};
        overview_update(kept, layer, &layers[0], &camera);
        overview_update(&fresh, layer, &layers[0], &camera);
        assert_memory_equal(&kept->dots, &fresh.dots, sizeof fresh.dots);
        for (size_t i = 0; i < area_size(fresh.dots); i++) {
            assert_int_equal(kept->ids[i], fresh.ids[i]);
        }
        overview_clear(&fresh);
    }
    overviews_clear(&overviews);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        grid_clear(&layers[i].grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kept_overview_shows_what_a_new_one_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

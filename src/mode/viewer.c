#include "mode/viewer.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "mode/actions.h"
#include "view/dots.h"
#include "view/frame.h"

enum { PAN_DOTS = 8, MOST_SAMPLES = 4 };

struct viewer {
    char *path;
    struct image image;
    struct camera camera; /* a cell is a pixel */
};

static const struct mode viewer_panel;

static struct viewer *viewer_of(const struct editor *editor)
{
    return mode_state(editor, &viewer_panel);
}

static struct area pixels_of(const struct image *image)
{
    return (struct area){0, 0, image->width - 1, image->height - 1};
}

static void fit_window(struct editor *editor)
{
    const struct area body = layout_of(editor).body;
    viewer_of(editor)->camera.size = (struct cell){area_width(body), area_height(body)};
}

void viewer_open(struct editor *editor, char *path, struct image image)
{
    struct viewer *viewer = mode_enter(editor, &viewer_panel);
    viewer->path = path;
    viewer->image = image;
    fit_window(editor);
    camera_fit(&viewer->camera, pixels_of(&image));
}

static void leave(struct editor *editor)
{
    struct viewer *viewer = viewer_of(editor);
    image_clear(&viewer->image);
    free(viewer->path);
}

static bool pan(const struct call *call, struct cell by)
{
    struct viewer *viewer = viewer_of(call->editor);
    struct camera *camera = &viewer->camera;
    const int64_t stride = MAX((int64_t)(PAN_DOTS / camera_scale(camera).x), 1);
    const struct area shown = camera_cells(camera);
    camera->origin.x =
        (int32_t)CLAMP(shown.left + by.x * stride, -area_width(shown) + 1, viewer->image.width - 1);
    camera->origin.y = (int32_t)CLAMP(shown.top + by.y * stride, -area_height(shown) + 1,
                                      viewer->image.height - 1);
    return true;
}

static void zoom(struct editor *editor, enum zoom_step step)
{
    struct viewer *viewer = viewer_of(editor);
    camera_zoom(&viewer->camera, step, area_centre(camera_cells(&viewer->camera)),
                pixels_of(&viewer->image));
}

static bool use_as_underlay(const struct call *call)
{
    char *line = menu_command("underlay", viewer_of(call->editor)->path);
    const bool ok = panel_close_and_run(call, line);
    free(line);
    return ok;
}

/* The mean of a few pixels spread over those that one dot stands for. */
static colour sample_image(const struct image *image, struct area pixels)
{
    const int32_t samples = MIN(area_width(pixels), MOST_SAMPLES);
    colour mean = COLOUR_NONE;
    int taken = 0;
    for (int32_t i = 0; i < samples * samples; i++) {
        const struct cell pixel = {pixels.left + i % samples * area_width(pixels) / samples,
                                   pixels.top + i / samples * area_height(pixels) / samples};
        if (area_contains(pixels_of(image), pixel)) {
            colour shade = GREY_BACKGROUND;
            dots_blend(&shade, *dots_at(image, pixel.x, pixel.y), GREY_BACKGROUND);
            mean = colour_mix(mean, shade, 100 / ++taken);
        }
    }
    return mean;
}

static void draw(const struct frame *frame)
{
    const struct viewer *viewer = viewer_of(frame->editor);
    struct image dots = dots_for(frame->layout.body);
    for (int32_t y = 0; y < dots.height; y++) {
        for (int32_t x = 0; x < dots.width; x++) {
            const struct area pixels = camera_cells_of_dot(&viewer->camera, (struct cell){x, y});
            const colour shade = sample_image(&viewer->image, pixels);
            const bool lit = frame->canvas->display.depth > DEPTH_8 || colour_luma(shade) >= 80;
            *dots_at(&dots, x, y) = lit ? shade : COLOUR_NONE;
        }
    }
    dots_draw(frame->canvas, frame->layout.body, &dots, frame->theme->text.background);
    image_clear(&dots);
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct viewer *viewer = viewer_of(editor);
    buffer_printf(out, "%s  %dx%d", viewer->path, (int)viewer->image.width,
                  (int)viewer->image.height);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_pair(hints, "zoom in", "zoom out", "zoom");
    hints_add_keys(hints, "arrows", "pan");
    hints_add(hints, "accept", "trace over it");
    hints_add(hints, "cancel", "close");
}

static const struct mode viewer_panel = {
    .type = MODE_PANEL,
    .name = "image",
    .keys = "panel-keys",
    .state_size = sizeof(struct viewer),
    .flags = MODE_HIDES_LEVEL,
    .leave = leave,
    .accept = use_as_underlay,
    .step = pan,
    .zoom = zoom,
    .layout = fit_window,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};

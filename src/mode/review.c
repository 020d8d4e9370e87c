#include "mode/review.h"

#include "base/memory.h"
#include "base/number.h"
#include "view/overlay.h"

size_t review_step(size_t chosen, size_t count, struct cell by)
{
    const int32_t distance = by.x + by.y;
    const int32_t wanted = (int32_t)chosen + distance;
    if (count == 0) {
        return 0;
    }
    return (size_t)(abs(distance) == 1 ? number_wrap(wanted, (int32_t)count)
                                       : CLAMP(wanted, 0, (int32_t)count - 1));
}

void review_go_to(struct document *document, struct area cells)
{
    if (area_is_empty(cells)) {
        return;
    }
    if (!area_encloses(camera_cells(&document->camera), cells)) {
        camera_centre(&document->camera, area_centre(cells));
    }
    document_move_cursor(document, area_centre(cells));
}

void review_outline(const struct frame *frame, const struct viewport *viewport, struct area cells)
{
    if (!area_is_empty(cells)) {
        overlay_outline(frame->canvas, viewport,
                        area_grown(viewport_characters(viewport, cells), 1), SELECTION);
    }
}

void review_draw_mark(const struct frame *frame, struct area cells, struct mark mark)
{
    const struct viewport viewport = frame_viewport(frame);
    const struct area shown =
        area_intersection(viewport_characters(&viewport, cells), viewport.area);
    struct style style = {COLOUR(0), mark.background};
    if (frame->canvas->display.depth == DEPTH_NONE) {
        style = (struct style){.emphasis = EMPHASIS_REVERSE};
    }
    if (!area_is_empty(shown)) {
        canvas_put(frame->canvas, area_corner(shown), (uint32_t)mark.character, style);
    }
}

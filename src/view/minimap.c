#include "view/minimap.h"

#include "view/overlay.h"
#include "view/viewport_parts.h"

void minimap_draw(struct canvas *canvas, struct area area, const struct document *document)
{
    struct viewport viewport = {document, {.size = {area_width(area), area_height(area)}}, area};
    const struct area view = camera_cells(&document->camera);
    camera_fit(&viewport.camera, area_union(document_reach(document),
                                            area_between(area_centre(view), area_centre(view))));
    if (viewport.camera.zoom == 0) {
        const struct cell centre = area_centre(camera_cells(&viewport.camera));
        viewport.camera.zoom = -1;
        camera_centre(&viewport.camera, centre);
    }
    viewport_draw_dots(canvas, &viewport, viewport_air(document->level, canvas->display));
    const struct area seen = area_intersection(viewport_characters(&viewport, view), area);
    if (!area_is_empty(seen)) {
        const struct style style = {COLOUR(0xffffff), COLOUR_NONE, EMPHASIS_BOLD};
        canvas_text(canvas, (struct cell){seen.left, seen.bottom}, 1, "└", style);
        canvas_text(canvas, (struct cell){seen.right, seen.bottom}, 1, "┘", style);
        canvas_text(canvas, (struct cell){seen.left, seen.top}, 1, "┌", style);
        canvas_text(canvas, (struct cell){seen.right, seen.top}, 1, "┐", style);
    }
}

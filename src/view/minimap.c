#include "view/minimap.h"

#include "view/overlay.h"
#include "view/viewport_parts.h"

static struct viewport minimap_viewport(struct area area, const struct document *document)
{
    struct viewport viewport = {document, {.size = {area_width(area), area_height(area)}}, area};
    const struct area reach = document_reach(document);
    camera_fill(&viewport.camera, area_is_empty(reach) ? camera_cells(&document->camera) : reach);
    return viewport;
}

struct cell minimap_cell_at(struct area area, const struct document *document, struct cell at)
{
    const struct camera camera = minimap_viewport(area, document).camera;
    const struct cell upper = {at.x - area.left, 2 * (at.y - area.top)};
    return area_centre(
        area_union(camera_cells_of_dot(&camera, upper),
                   camera_cells_of_dot(&camera, (struct cell){upper.x, upper.y + 1})));
}

/* Marks the corners of what the screen shows. Those beyond the minimap stay at its edge. */
static void draw_view_corners(struct canvas *canvas, const struct viewport *minimap)
{
    const struct area area = minimap->area;
    const struct area view = viewport_characters(minimap, camera_cells(&minimap->document->camera));
    const int32_t left = CLAMP(view.left, area.left, area.right);
    const int32_t right = CLAMP(view.right, area.left, area.right);
    const int32_t top = CLAMP(view.top, area.top, area.bottom);
    const int32_t bottom = CLAMP(view.bottom, area.top, area.bottom);
    const struct style style = {COLOUR(0xffffff), COLOUR_NONE, EMPHASIS_BOLD};
    canvas_text(canvas, (struct cell){left, bottom}, 1, "└", style);
    canvas_text(canvas, (struct cell){right, bottom}, 1, "┘", style);
    canvas_text(canvas, (struct cell){left, top}, 1, "┌", style);
    canvas_text(canvas, (struct cell){right, top}, 1, "┐", style);
}

void minimap_draw(struct canvas *canvas, struct area area, const struct document *document)
{
    const struct viewport viewport = minimap_viewport(area, document);
    viewport_draw_dots(canvas, &viewport, viewport_air(document->level, canvas->display));
    viewport_draw_landmarks(canvas, &viewport);
    draw_view_corners(canvas, &viewport);
}

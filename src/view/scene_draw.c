#include "view/scene_draw.h"

#include "view/overlay.h"
#include "view/scene_parts.h"
#include "view/theme.h"

void scene_draw_cursor(struct canvas *canvas, const struct scene *scene)
{
    const struct cell cursor = scene->document->cursor;
    const struct area whole = scene_characters(scene, area_between(cursor, cursor));
    const struct area shown = area_intersection(whole, scene->area);
    const bool painting =
        scene->camera.zoom == 0 && grid_get(&scene->preview->cells, cursor) != TILE_EMPTY;
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            struct canvas_cell *cell = canvas_at(canvas, (struct cell){x, y});
            const bool legible = cell->style.emphasis & EMPHASIS_BOLD && cell->character != 0 &&
                                 scene->camera.zoom <= 0;
            struct style style = theme_for(canvas->display)->cursor;
            if (painting && canvas->display.depth > DEPTH_8) {
                style.paper = colour_mix(cell->style.paper, COLOUR(0xffffff), 55);
            }
            uint32_t character = x == whole.left ? '[' : ']';
            if (whole.left == whole.right) {
                character = '+';
            }
            if (x == whole.left || x == whole.right) {
                canvas_put(canvas, (struct cell){x, y}, legible ? cell->character : character,
                           style);
            }
        }
    }
}

void scene_draw(struct canvas *canvas, const struct scene *scene)
{
    const colour air = scene_air(scene->document->level, canvas->display);
    const struct preview *preview = scene->preview;
    if (area_is_empty(scene->area)) {
        return;
    }
    if (scene->camera.zoom == 0) {
        scene_draw_glyphs(canvas, scene, air);
    } else {
        scene_draw_dots(canvas, scene, air);
    }
    scene_draw_objects(canvas, scene, air);
    if (preview && preview->has_outline) {
        overlay_outline(canvas, scene, scene_characters(scene, preview->outline), SELECTION);
    }
}

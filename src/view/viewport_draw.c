#include "view/viewport_draw.h"

#include "view/overlay.h"
#include "view/theme.h"
#include "view/viewport_parts.h"

void viewport_draw_cursor(struct canvas *canvas, const struct viewport *viewport)
{
    const struct cell cursor = viewport->document->cursor;
    const struct area whole = viewport_characters(viewport, area_between(cursor, cursor));
    const struct area shown = area_intersection(whole, viewport->area);
    const bool painting =
        viewport->camera.zoom == 0 && grid_get(&viewport->preview->cells, cursor) != TILE_EMPTY;
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            struct canvas_cell *cell = canvas_at(canvas, (struct cell){x, y});
            const bool legible = cell->style.emphasis & EMPHASIS_BOLD && cell->character != 0 &&
                                 viewport->camera.zoom <= 0;
            struct style style = theme_for(canvas->display)->cursor;
            if (painting && canvas->display.depth > DEPTH_8) {
                style.background = colour_mix(cell->style.background, COLOUR(0xffffff), 55);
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

/* While the user is visiting the check's findings, all their places are marked. */
static void mark_findings(struct canvas *canvas, const struct viewport *viewport)
{
    const struct document *document = viewport->document;
    const struct style style = {COLOUR(0), COLOUR(0xffd75f), EMPHASIS_BOLD};
    for (size_t i = 0; document->marks_findings && i < document->findings.count; i++) {
        const struct finding *finding = &document->findings.items[i];
        for (size_t j = 0; j < finding->place_count; j++) {
            const struct cell cell = document_cell_from_main(document, finding->places[j]);
            const struct area whole = viewport_characters(viewport, area_between(cell, cell));
            const struct cell corner = {whole.right, whole.top};
            if (area_contains(viewport->area, corner)) {
                canvas_put(canvas, corner, '!', style);
            }
        }
    }
}

void viewport_draw(struct canvas *canvas, const struct viewport *viewport)
{
    const colour air = viewport_air(viewport->document->level, canvas->display);
    const struct preview *preview = viewport->preview;
    if (area_is_empty(viewport->area)) {
        return;
    }
    if (viewport->camera.zoom == 0) {
        viewport_draw_glyphs(canvas, viewport, air);
    } else {
        viewport_draw_dots(canvas, viewport, air);
    }
    viewport_draw_objects(canvas, viewport, air);
    mark_findings(canvas, viewport);
    if (preview && preview->has_outline) {
        overlay_outline(canvas, viewport, viewport_characters(viewport, preview->outline),
                        SELECTION);
    }
}

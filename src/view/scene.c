#include "view/scene.h"

#include "base/memory.h"
#include "view/overlay.h"
#include "view/theme.h"

#define NIGHT COLOUR(0x10141c)

enum { BACKDROP_FADING = 45, DIMMED_FADING = 70 };

colour scene_tint(const struct level *level)
{
    const struct schema *schema = &level->game->schema;
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct choice *choice = field_choice(field, level_field(level, field->name));
        if (choice && choice->tint != COLOUR_NONE) {
            return choice->tint;
        }
    }
    return COLOUR_NONE;
}

colour scene_air(const struct level *level, struct display display)
{
    if (display.depth <= DEPTH_8) {
        return display.depth == DEPTH_8 ? COLOUR(0) : COLOUR_NONE;
    }
    const colour air = level->game->backdrop != COLOUR_NONE ? level->game->backdrop : NIGHT;
    const colour tint = scene_tint(level);
    return tint != COLOUR_NONE ? colour_mix(colour_mix(air, COLOUR(0), 60), tint, 12) : air;
}

int scene_fading(const struct document *document, const struct layer *layer)
{
    const uint32_t switches = document_switches(document, layer);
    if (switches & (LAYER_HIDDEN | LAYER_DIMMED)) {
        return switches & LAYER_HIDDEN ? 100 : DIMMED_FADING;
    }
    /* While the backdrop is being edited, it is the rest that steps back. */
    const struct layer *chosen = document_grid(document);
    if (layer->type == LAYER_TILES && chosen->backdrop && layer != chosen) {
        return BACKDROP_FADING;
    }
    return layer->backdrop && layer != chosen ? BACKDROP_FADING : 0;
}

colour scene_behind(const struct document *document, struct point point, colour air)
{
    const struct point size = document->level->size;
    const struct underlay *underlay = &document->underlay;
    const struct box box = underlay->box;
    if (underlay->image.pixels && point.x >= box.left && point.x < box.right &&
        point.y >= box.top && point.y < box.bottom) {
        const size_t x =
            (size_t)((point.x - box.left) / (box.right - box.left) * underlay->image.width);
        const size_t y =
            (size_t)((point.y - box.top) / (box.bottom - box.top) * underlay->image.height);
        const size_t width = (size_t)underlay->image.width;
        const colour pixel =
            underlay->image
                .pixels[MIN(y, (size_t)underlay->image.height - 1) * width + MIN(x, width - 1)];
        return colour_mix(air, pixel, colour_alpha(pixel) * 40 / 0xFF);
    }
    const bool outside = point.x < 0 || point.y < 0 || point.x >= size.x || point.y >= size.y;
    return level_has_edges(document->level) && outside ? COLOUR(0x050506) : COLOUR_NONE;
}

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
            character = whole.left == whole.right ? '+' : character;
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

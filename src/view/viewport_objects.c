/* What lies over a level's tiles: zones, objects, the selection, and objects about to be placed. */
#include "base/memory.h"
#include "editor/selection.h"
#include "view/glyph.h"
#include "view/overlay.h"
#include "view/theme.h"
#include "view/viewport_parts.h"

/* More than this in view, zoomed out, would only hide the level and slow each key. */
enum { MOST_OBJECTS_FAR = 300 };

static struct area characters_of_object(const struct viewport *viewport,
                                        const struct object *object)
{
    const struct layer *grid = document_grid(viewport->document);
    const struct box box = object_box(object);
    /* An object that fits in a cell is drawn in one, even if it straddles several. */
    if (!object_is_zone(object) && box.right - box.left <= grid->cell_width &&
        box.bottom - box.top <= grid->cell_height) {
        const struct cell middle = layer_cell_at(
            grid, (struct point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
        return viewport_characters(viewport, area_between(middle, middle));
    }
    return viewport_characters(viewport, object_cells(object, grid));
}

/* Its name and its first choice, as "wind left"; where both do not fit, the choice says more. */
static void write_label(const struct object *zone, size_t room, struct buffer *out)
{
    const struct schema *schema = &zone->kind->schema;
    const char *name = value_as_text(map_get(&zone->fields, "name"), "");
    buffer_add_text(out, *name ? name : zone->kind->name);
    if (schema->count > 0 && schema->fields[0].choice_count > 1) {
        buffer_add_char(out, ' ');
        const size_t name_size = out->size;
        field_format(&schema->fields[0], object_field(zone, schema->fields[0].name), out);
        buffer_splice(out, 0, out->size > room ? name_size : 0, NULL, 0);
    }
}

static void draw_zone(struct canvas *canvas, const struct viewport *viewport,
                      const struct object *zone, int fading)
{
    const struct area whole = characters_of_object(viewport, zone);
    const struct area shown = area_intersection(whole, viewport->area);
    const colour shade = zone->kind->look.foreground;
    overlay_tint(canvas, viewport, whole, shade, fading > 0 ? 12 : 38);
    if (area_width(shown) < 2 ||
        (viewport->camera.zoom < 0 && (area_width(shown) < 6 || area_height(shown) < 2))) {
        return;
    }
    struct buffer label = {0};
    const int32_t room = MIN(MAX(area_width(shown), 6), viewport->area.right - shown.left + 1);
    const int lightening = canvas->display.depth > DEPTH_8 ? 70 : 0;
    write_label(zone, (size_t)room, &label);
    canvas_text(canvas, area_corner(shown), room, buffer_text(&label),
                (struct style){colour_mix(shade, COLOUR(0xffffff), lightening)});
    buffer_clear(&label);
}

static void draw_marker(struct canvas *canvas, const struct viewport *viewport,
                        const struct object *object, int fading, colour air)
{
    const struct area whole = characters_of_object(viewport, object);
    const struct area shown = area_intersection(whole, viewport->area);
    struct glyph glyph = glyph_of_kind(object->kind, canvas->display);
    if (area_is_empty(shown)) {
        return;
    }
    if (viewport->camera.zoom < -1 && area_width(shown) == 1) {
        glyph.characters[0] = BULLET;
    }
    if (object->size.x != 0 && area_size(whole) > 2) {
        overlay_tint(canvas, viewport, whole, object->kind->look.foreground, 30);
    }
    if (fading > 0) {
        glyph = glyph_faded(glyph, air, fading, canvas->display);
    }
    const struct cell at = {shown.left + MAX(area_width(shown) - 2, 0) / 4 * 2,
                            shown.top + (area_height(shown) - 1) / 2};
    for (int32_t i = 0; i < MIN(area_width(shown), 2); i++) {
        /* On bright ground, a bright glyph needs shade to stand out. */
        const colour ground = canvas_at(canvas, (struct cell){at.x + i, at.y})->style.background;
        if (canvas->display.depth > DEPTH_8 && colour_luma(ground) > 70 &&
            viewport->camera.zoom >= -1) {
            glyph.styles[i].background = colour_mix(ground, COLOUR(0), 65);
        }
        canvas_put(canvas, (struct cell){at.x + i, at.y}, glyph.characters[i], glyph.styles[i]);
    }
}

struct collector {
    struct keys keys;
    size_t most;
};

static bool collect(void *context, struct key key, const struct object *object)
{
    struct collector *collector = context;
    (void)object;
    keys_add(&collector->keys, key);
    return collector->keys.count <= collector->most;
}

/* Layer by layer, and in file order within each. */
static void sort_for_drawing(const struct level *level, struct keys *keys)
{
    struct keys sorted = {0};
    level_sort_keys(level, keys);
    for (size_t layer = 0; layer < level->layer_count; layer++) {
        for (size_t i = 0; level->layers[layer]->object_count > 0 && i < keys->count; i++) {
            if (level_object(level, keys->items[i])->layer == level->layers[layer]->id) {
                keys_add(&sorted, keys->items[i]);
            }
        }
    }
    keys_clear(keys);
    *keys = sorted;
}

static void draw_objects(struct canvas *canvas, const struct viewport *viewport, colour air)
{
    const struct document *document = viewport->document;
    const struct level *level = document->level;
    struct collector seen = {.most = viewport->camera.zoom < 0 ? MOST_OBJECTS_FAR : SIZE_MAX - 1};
    level_visit_objects(level, layer_box(document_grid(document), camera_cells(&viewport->camera)),
                        collect, &seen);
    if (seen.keys.count > seen.most) {
        canvas_text(canvas, area_corner(viewport->area),
                    viewport->preview ? area_width(viewport->area) : 0, " zoom in to see objects ",
                    theme_for(canvas->display)->bar);
        seen.keys.count = 0;
    }
    sort_for_drawing(level, &seen.keys);
    for (int zones = 1; zones >= 0; zones--) {
        for (size_t i = 0; i < seen.keys.count; i++) {
            const struct object *object = level_object(level, seen.keys.items[i]);
            const int fading = viewport_fading(document, level_layer(level, object->layer));
            if (fading == 100 || object_is_zone(object) != zones ||
                viewport_draw_picture(canvas, viewport, object)) {
                continue;
            }
            if (zones) {
                draw_zone(canvas, viewport, object, fading);
            } else {
                draw_marker(canvas, viewport, object, fading, air);
            }
        }
    }
    keys_clear(&seen.keys);
}

static void draw_selection(struct canvas *canvas, const struct viewport *viewport)
{
    const struct document *document = viewport->document;
    if (selection_has_region(document)) {
        overlay_highlight(canvas, viewport, viewport_characters(viewport, document->region));
        return;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        if (object && object_is_zone(object)) {
            overlay_outline(canvas, viewport, characters_of_object(viewport, object), SELECTION);
        } else if (object) {
            overlay_highlight(canvas, viewport, characters_of_object(viewport, object));
        }
    }
}

void viewport_draw_objects(struct canvas *canvas, const struct viewport *viewport, colour air)
{
    const struct preview *preview = viewport->preview;
    draw_objects(canvas, viewport, air);
    if (!preview) {
        return;
    }
    draw_selection(canvas, viewport);
    for (size_t i = 0; i < preview->ghost_count; i++) {
        if (object_is_zone(&preview->ghosts[i])) {
            draw_zone(canvas, viewport, &preview->ghosts[i], 0);
        } else {
            draw_marker(canvas, viewport, &preview->ghosts[i], 0, air);
        }
    }
}

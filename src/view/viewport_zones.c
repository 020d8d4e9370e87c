/* Zones, as rims and labels. */
#include "base/memory.h"
#include "model/object_owner.h"
#include "view/overlay.h"
#include "view/viewport_parts.h"
#include "view/widgets.h"

/* A label may be this wide even if its zone is narrower, and may move down by so many rows. */
enum { LABEL_COLUMNS = 12, LABEL_ROWS = 6 };

enum { LOCKED_DARKENING = 30 }; /* in percent */

static colour zone_colour(const struct canvas *canvas, const struct object *zone)
{
    const bool is_faint = object_is_locked(zone) && canvas->display.depth > DEPTH_8;
    const colour own = zone->kind->look.foreground;
    return is_faint ? colour_mix(own, BEHIND_OBJECTS, LOCKED_DARKENING) : own;
}

void viewport_draw_zone(struct canvas *canvas, const struct viewport *viewport,
                        const struct object *zone, int fading)
{
    const struct area whole = viewport_object_characters(viewport, zone);
    const colour shade = zone_colour(canvas, zone);
    const bool ends_play = zone->kind->role == ROLE_HAZARD || zone->kind->role == ROLE_GOAL;
    if (viewport_shows_outline(zone)) {
        viewport_draw_outline(canvas, viewport, zone, shade);
        viewport_mark_vertices(canvas, viewport, zone, shade);
        return;
    }
    /* A tint hides the shape of the ground, so only the zones that matter most have one. */
    if (ends_play && fading == 0 && viewport->camera.zoom >= 0) {
        overlay_tint(canvas, viewport, whole, shade, 38);
    }
    overlay_outline(canvas, viewport, whole, shade);
}

/* Its name and its first choice, as "wind left"; where both do not fit, the choice says more. */
static void write_label(const struct object *zone, size_t room, struct buffer *out)
{
    const struct schema *schema = &zone->kind->schema;
    const char *name = value_as_text(map_get(&zone->fields, "name"), "");
    buffer_add_text(out, *name ? name : zone->kind->name);
    if (schema->count > 0 && schema->fields[0].choice_count > 1 &&
        !value_is(object_field(zone, schema->fields[0].name), VALUE_NULL)) {
        buffer_add_char(out, ' ');
        const size_t name_size = out->size;
        field_format(&schema->fields[0], object_field(zone, schema->fields[0].name), out);
        buffer_splice(out, 0, out->size > room ? name_size : 0, NULL, 0);
    }
}

/* On the level, objects and labels are the only bold characters. */
static bool is_free(const struct canvas *canvas, struct cell at, int32_t width)
{
    for (int32_t x = at.x - 1; x <= at.x + width; x++) {
        const struct canvas_cell *cell = canvas_at(canvas, (struct cell){x, at.y});
        if (cell && cell->style.emphasis & EMPHASIS_BOLD) {
            return false;
        }
    }
    return true;
}

/* The words of a text are wrapped in its box, and stand for its label. */
static void draw_words(struct canvas *canvas, const struct viewport *viewport, struct area shown,
                       const char *words)
{
    const struct style style = {COLOUR(0xffffff), BEHIND_OBJECTS, EMPHASIS_BOLD};
    if (viewport->camera.zoom >= 0) {
        shown.right = MIN(MAX(shown.right, shown.left + LABEL_COLUMNS - 1), viewport->area.right);
    }
    draw_wrapped(canvas, shown, words, style);
}

void viewport_draw_label(struct canvas *canvas, const struct viewport *viewport,
                         const struct object *zone)
{
    const struct area shown =
        area_intersection(viewport_object_characters(viewport, zone), viewport->area);
    const bool too_small = viewport->camera.zoom < 0 && zone->kind->role != ROLE_GOAL &&
                           (area_width(shown) < 6 || area_height(shown) < 2);
    if (area_is_empty(shown) || too_small) {
        return;
    }
    if (*object_shape_words(zone->shape)) {
        draw_words(canvas, viewport, shown, object_shape_words(zone->shape));
        return;
    }
    const int32_t room = MIN(MAX(area_width(shown), LABEL_COLUMNS), area_width(viewport->area));
    struct buffer label = {0};
    write_label(zone, (size_t)room, &label);
    const int32_t width = MIN(canvas_text_width(canvas, label.bytes, label.size), room);
    const int lightening = canvas->display.depth > DEPTH_8 && !object_is_locked(zone) ? 55 : 0;
    const struct style style = {colour_mix(zone_colour(canvas, zone), COLOUR(0xffffff), lightening),
                                BEHIND_OBJECTS, EMPHASIS_BOLD};
    struct cell at = {MIN(shown.left, viewport->area.right - width + 1), shown.top};
    const int32_t lowest =
        MIN(MIN(shown.top + LABEL_ROWS, shown.bottom + 1), viewport->area.bottom);
    while (at.y <= lowest && !is_free(canvas, at, width)) {
        at.y++;
    }
    if (at.y <= lowest) {
        canvas_text(canvas, at, width, buffer_text(&label), style);
    }
    buffer_clear(&label);
}

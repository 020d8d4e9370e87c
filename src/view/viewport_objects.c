/* What lies over a level's tiles: zones, objects, the selection, and objects about to be placed. */
#include "base/memory.h"
#include "editor/selection.h"
#include "model/object_owner.h"
#include "view/overlay.h"
#include "view/theme.h"
#include "view/viewport_parts.h"

/* More than this in view, zoomed out, would only hide the level and slow each key. */
enum { MOST_OBJECTS_FAR = 300 };

enum { LOCKED_FADING = 40 }; /* in percent */

#define LINK_ARROW COLOUR(0xffc850)

struct collector {
    struct keys keys;
    size_t most;
};

static bool collect_key(void *context, struct key key, const struct object *object)
{
    struct collector *collector = context;
    (void)object;
    keys_add(&collector->keys, key);
    return collector->keys.count <= collector->most;
}

/* Sorts the keys layer by layer, and in file order within each layer. */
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

static struct box box_in_view(const struct viewport *viewport)
{
    return layer_box(document_grid(viewport->document), camera_cells(&viewport->camera));
}

/* The objects in view, in the order of drawing. Gives none, and false, if there are too many. */
static bool find_visible(const struct viewport *viewport, struct keys *out)
{
    const struct document *document = viewport->document;
    struct collector seen = {.most = viewport->camera.zoom < 0 ? MOST_OBJECTS_FAR : SIZE_MAX - 1};
    level_visit_objects(document->level, box_in_view(viewport), collect_key, &seen);
    const bool few = seen.keys.count <= seen.most;
    if (!few) {
        seen.keys.count = 0;
    }
    sort_for_drawing(document->level, &seen.keys);
    *out = seen.keys;
    return few;
}

static int fading_of(const struct document *document, const struct object *object)
{
    const int fading = viewport_fading(document, level_layer(document->level, object->layer));
    return object_is_locked(object) ? MAX(fading, LOCKED_FADING) : fading;
}

/* As level_find_role, but it skips the search if no object has the role, or only `previous`. */
static struct key find_role_again(const struct level *level, enum role role, struct key previous)
{
    size_t count = 0;
    for (size_t i = 0; i < level->game->kind_count; i++) {
        const struct kind *kind = level->game->kinds[i];
        count += kind->role == role ? level_count_kind(level, kind) : 0;
    }
    const struct object *object = level_object(level, previous);
    if (count == 1 && object && object->kind->role == role) {
        return previous;
    }
    return count > 0 ? level_find_role(level, role) : (struct key){0};
}

/* Finding them can take a pass over all objects, so they are remembered until the next edit. */
static void draw_spawn_and_goal(struct canvas *canvas, const struct viewport *viewport)
{
    static const enum role roles[] = {ROLE_GOAL, ROLE_SPAWN};
    const struct document *document = viewport->document;
    struct overviews *known = document->overviews;
    const uint64_t serial = history_serial(document->history);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const bool stale = !known->has_landmarks || known->landmarks_serial != serial;
        if (stale) {
            known->landmarks[i] = find_role_again(document->level, roles[i], known->landmarks[i]);
        }
        const struct object *object = level_object(document->level, known->landmarks[i]);
        if (object && fading_of(document, object) < 100) {
            viewport_draw_symbol(canvas, viewport, object);
        }
    }
    known->has_landmarks = true;
    known->landmarks_serial = serial;
}

/* As find_visible, but it remembers until the next edit that the view held too many. */
static void find_visible_unless_crowded(const struct viewport *viewport, struct keys *out)
{
    struct overviews *known = viewport->document->overviews;
    const uint64_t serial = history_serial(viewport->document->history);
    const struct box box = box_in_view(viewport);
    *out = (struct keys){0};
    if (!known->has_crowded || known->crowded_serial != serial || !box_equal(known->crowded, box)) {
        known->has_crowded = !find_visible(viewport, out);
        known->crowded = box;
        known->crowded_serial = serial;
    }
}

void viewport_draw_landmarks(struct canvas *canvas, const struct viewport *viewport)
{
    struct keys keys;
    find_visible_unless_crowded(viewport, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *object = level_object(viewport->document->level, keys.items[i]);
        if (fading_of(viewport->document, object) < 100 &&
            !viewport_draw_picture(canvas, viewport, object) && object->kind->role == ROLE_PICKUP) {
            viewport_draw_symbol(canvas, viewport, object);
        }
    }
    draw_spawn_and_goal(canvas, viewport);
    keys_clear(&keys);
}

static bool is_absent(const struct viewport *viewport, struct key key)
{
    for (size_t i = 0; viewport->absent && i < viewport->absent->count; i++) {
        if (key_equal(viewport->absent->items[i], key)) {
            return true;
        }
    }
    return false;
}

/* A text without a size still has words to show. */
static bool has_label(const struct object *object)
{
    return object_is_area(object) || *object_shape_words(object->shape);
}

/* Paths and arrows come after the objects, so that they can stop short of them. */
static void draw_connections(struct canvas *canvas, const struct viewport *viewport,
                             const struct keys *keys)
{
    struct keys shown = {0};
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(viewport->document->level, keys->items[i]);
        if (fading_of(viewport->document, object) < 100 && !is_absent(viewport, keys->items[i])) {
            viewport_draw_paths(canvas, viewport, object, object->kind->look.foreground);
            keys_add(&shown, keys->items[i]);
        }
    }
    viewport_draw_links(canvas, viewport, &shown, LINK_ARROW);
    keys_clear(&shown);
}

static void draw_objects(struct canvas *canvas, const struct viewport *viewport, colour air)
{
    const struct level *level = viewport->document->level;
    struct keys keys;
    struct keys labelled = {0};
    if (!find_visible(viewport, &keys) && viewport->preview) {
        canvas_text(canvas, area_corner(viewport->area), area_width(viewport->area),
                    " zoom in to see all objects ", theme_for(canvas->display)->bar);
    }
    for (int zones = 1; zones >= 0; zones--) {
        for (size_t i = 0; i < keys.count; i++) {
            const struct object *object = level_object(level, keys.items[i]);
            const int fading = fading_of(viewport->document, object);
            if (fading == 100 || has_label(object) != zones || is_absent(viewport, keys.items[i]) ||
                viewport_draw_picture(canvas, viewport, object)) {
                continue;
            }
            if (zones) {
                viewport_draw_zone(canvas, viewport, object, fading);
                keys_add(&labelled, keys.items[i]);
            } else {
                viewport_draw_marker(canvas, viewport, object, fading, air);
            }
        }
    }
    if (viewport->camera.zoom < 0) {
        draw_spawn_and_goal(canvas, viewport);
    }
    for (size_t i = 0; i < labelled.count; i++) {
        viewport_draw_label(canvas, viewport, level_object(level, labelled.items[i]));
    }
    draw_connections(canvas, viewport, &keys);
    keys_clear(&labelled);
    keys_clear(&keys);
}

static void draw_region(struct canvas *canvas, const struct viewport *viewport)
{
    const struct cell_set selected = selection_cells(viewport->document);
    const struct area whole = viewport_characters(viewport, selected.area);
    if (!selected.mask) {
        overlay_highlight(canvas, viewport, whole);
        return;
    }
    const struct area shown = area_intersection(whole, viewport->area);
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            const struct cell position = {x - viewport->area.left, y - viewport->area.top};
            if (cell_set_contains(&selected, camera_cell_at(&viewport->camera, position))) {
                overlay_highlight(canvas, viewport, (struct area){x, y, x, y});
            }
        }
    }
}

static void draw_selection(struct canvas *canvas, const struct viewport *viewport)
{
    const struct document *document = viewport->document;
    if (selection_has_region(document)) {
        draw_region(canvas, viewport);
        return;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        if (object) {
            viewport_draw_paths(canvas, viewport, object, SELECTION);
        }
        if (object && viewport_shows_outline(object)) {
            viewport_draw_outline(canvas, viewport, object, SELECTION);
        } else if (object && object_is_zone(object)) {
            overlay_outline(canvas, viewport, viewport_object_characters(viewport, object),
                            SELECTION);
        } else if (object) {
            overlay_highlight(canvas, viewport, viewport_object_characters(viewport, object));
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
        viewport_draw_paths(canvas, viewport, &preview->ghosts[i], SELECTION);
        if (has_label(&preview->ghosts[i])) {
            viewport_draw_zone(canvas, viewport, &preview->ghosts[i], 0);
            viewport_draw_label(canvas, viewport, &preview->ghosts[i]);
        } else {
            viewport_draw_marker(canvas, viewport, &preview->ghosts[i], 0, air);
        }
    }
}

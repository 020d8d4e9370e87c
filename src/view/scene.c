/* What lies over a level's tiles: zones, objects, the selection and the cursor. */
#include "view/scene.h"

#include "base/memory.h"
#include "editor/selection.h"
#include "view/glyph.h"
#include "view/theme.h"

#define NIGHT COLOUR(0x10141c)
#define SELECTION COLOUR(0x78c4ff)

enum {
    BACKDROP_FADING = 45,
    DIMMED_FADING = 70,
    LARGE_COLUMNS = 16,
    LARGE_ROWS = 8,
    /* More than this in view, zoomed out, would only hide the level and slow each key. */
    MOST_OBJECTS_FAR = 300,
};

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

/* The characters that show some cells, reaching at most one past the scene's area. */
static struct area characters_of(const struct scene *scene, struct area cells)
{
    const struct area dots = camera_dots(&scene->camera, cells);
    const struct area rows = {dots.left, dots.top < 0 ? -1 : dots.top / 2, dots.right,
                              dots.bottom < 0 ? -1 : dots.bottom / 2};
    return area_shifted(rows, scene->area.left, scene->area.top);
}

static const char *rim_piece(struct area area, struct cell at)
{
    const bool top = at.y == area.top;
    if (at.x != area.left && at.x != area.right) {
        return "─";
    }
    if (top == (at.y == area.bottom)) {
        return "│";
    }
    if (at.x == area.left) {
        return top ? "┌" : "└";
    }
    return top ? "┐" : "┘";
}

/* Marks the rim of an area wherever that would hide nothing. */
static void outline(struct canvas *canvas, const struct scene *scene, struct area whole,
                    colour shade)
{
    const struct area area = area_intersection(whole, scene->area);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const bool edge = y == whole.top || y == whole.bottom;
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct cell at = {x, y};
            const bool side = x == whole.left || x == whole.right;
            const uint32_t character = canvas_at(canvas, at)->character;
            if ((edge || side) &&
                (character == ' ' || character == '.' || character == MIDDLE_DOT)) {
                canvas_text(canvas, at, 1, rim_piece(whole, at), (struct style){shade});
            }
        }
    }
}

/* Washes an area with a colour; a large one only faintly, so that what is in it stays clear. */
static void tint(struct canvas *canvas, const struct scene *scene, struct area whole, colour shade,
                 int percent)
{
    const struct area area = area_intersection(whole, scene->area);
    const bool large = area_width(whole) > LARGE_COLUMNS && area_height(whole) > LARGE_ROWS;
    /* Without its rim, a wash could pass for ground. */
    if (area_size(whole) > 2) {
        outline(canvas, scene, whole,
                colour_mix(shade, COLOUR(0xffffff), canvas->display.depth > DEPTH_8 ? 25 : 0));
    }
    /* Few colours have no faint ones: a light wash would turn some things and not others. */
    if (canvas->display.depth <= (large ? DEPTH_256 : DEPTH_8)) {
        return;
    }
    percent = large ? percent / 3 : percent;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            struct style *style = &canvas_at(canvas, (struct cell){x, y})->style;
            style->ink = colour_mix(style->ink, shade, percent);
            style->paper = colour_mix(style->paper, shade, percent);
        }
    }
}

/* Makes a selection stand out at any size, and at any depth of colour. */
static void highlight(struct canvas *canvas, const struct scene *scene, struct area area)
{
    const struct area shown = area_intersection(area, scene->area);
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            struct canvas_cell *cell = canvas_at(canvas, (struct cell){x, y});
            struct style *style = &cell->style;
            if (canvas->display.depth > DEPTH_8) {
                style->ink = colour_mix(style->ink, SELECTION, style->emphasis ? 0 : 40);
                style->paper = colour_mix(style->paper, SELECTION, 40);
            } else if (cell->character == ' ') {
                /* Reversed, air would look like ground, and a full block like air. */
                cell->character = '/';
                style->ink = SELECTION;
            } else {
                cell->character = cell->character == FULL_BLOCK ? '/' : cell->character;
                style->emphasis |= EMPHASIS_REVERSE;
            }
        }
    }
}

static struct area characters_of_object(const struct scene *scene, const struct object *object)
{
    const struct layer *grid = document_grid(scene->document);
    const struct box box = object_box(object);
    /* One no larger than a cell looks larger if it is drawn in all the cells that it touches. */
    if (!object->kind->is_zone && box.right - box.left <= grid->cell_width &&
        box.bottom - box.top <= grid->cell_height) {
        const struct cell middle = layer_cell_at(
            grid, (struct point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
        return characters_of(scene, area_between(middle, middle));
    }
    return characters_of(scene, object_cells(object, grid));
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

static void draw_zone(struct canvas *canvas, const struct scene *scene, const struct object *zone,
                      int fading)
{
    const struct area whole = characters_of_object(scene, zone);
    const struct area shown = area_intersection(whole, scene->area);
    const colour shade = zone->kind->look.ink;
    tint(canvas, scene, whole, shade, fading > 0 ? 12 : 38);
    if (area_width(shown) < 2 ||
        (scene->camera.zoom < 0 && (area_width(shown) < 6 || area_height(shown) < 2))) {
        return;
    }
    struct buffer label = {0};
    const int32_t room = MIN(MAX(area_width(shown), 6), scene->area.right - shown.left + 1);
    const int lightening = canvas->display.depth > DEPTH_8 ? 70 : 0;
    write_label(zone, (size_t)room, &label);
    canvas_text(canvas, area_corner(shown), room, buffer_text(&label),
                (struct style){colour_mix(shade, COLOUR(0xffffff), lightening)});
    buffer_clear(&label);
}

static void draw_marker(struct canvas *canvas, const struct scene *scene,
                        const struct object *object, int fading, colour air)
{
    const struct area whole = characters_of_object(scene, object);
    const struct area shown = area_intersection(whole, scene->area);
    struct glyph glyph = glyph_of_kind(object->kind, canvas->display);
    if (area_is_empty(shown)) {
        return;
    }
    if (scene->camera.zoom < -1 && area_width(shown) == 1) {
        glyph.characters[0] = BULLET;
    }
    if (object->size.x != 0 && area_size(whole) > 2) {
        tint(canvas, scene, whole, object->kind->look.ink, 30);
    }
    glyph = fading > 0 ? glyph_faded(glyph, air, fading, canvas->display) : glyph;
    const struct cell at = {shown.left + MAX(area_width(shown) - 2, 0) / 4 * 2,
                            shown.top + (area_height(shown) - 1) / 2};
    for (int32_t i = 0; i < MIN(area_width(shown), 2); i++) {
        /* On bright ground, a bright glyph needs shade to stand out. */
        const colour ground = canvas_at(canvas, (struct cell){at.x + i, at.y})->style.paper;
        if (canvas->display.depth > DEPTH_8 && colour_luma(ground) > 70 &&
            scene->camera.zoom >= -1) {
            glyph.styles[i].paper = colour_mix(ground, COLOUR(0), 65);
        }
        canvas_put(canvas, (struct cell){at.x + i, at.y}, glyph.characters[i], glyph.styles[i]);
    }
}

struct gathering {
    struct keys keys;
    size_t most;
};

static bool gather(void *context, struct key key, const struct object *object)
{
    struct gathering *gathering = context;
    (void)object;
    keys_add(&gathering->keys, key);
    return gathering->keys.count <= gathering->most;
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

static void draw_objects(struct canvas *canvas, const struct scene *scene, colour air)
{
    const struct document *document = scene->document;
    const struct level *level = document->level;
    struct gathering seen = {.most = scene->camera.zoom < 0 ? MOST_OBJECTS_FAR : SIZE_MAX - 1};
    level_visit_objects(level, layer_box(document_grid(document), camera_cells(&scene->camera)),
                        gather, &seen);
    if (seen.keys.count > seen.most) {
        canvas_text(canvas, area_corner(scene->area), scene->preview ? area_width(scene->area) : 0,
                    " zoom in to see objects ", theme_for(canvas->display)->bar);
        seen.keys.count = 0;
    }
    sort_for_drawing(level, &seen.keys);
    for (int zones = 1; zones >= 0; zones--) {
        for (size_t i = 0; i < seen.keys.count; i++) {
            const struct object *object = level_object(level, seen.keys.items[i]);
            const int fading = scene_fading(document, level_layer(level, object->layer));
            if (fading == 100 || object->kind->is_zone != zones ||
                scene_draw_picture(canvas, scene, object)) {
                continue;
            }
            if (zones) {
                draw_zone(canvas, scene, object, fading);
            } else {
                draw_marker(canvas, scene, object, fading, air);
            }
        }
    }
    keys_clear(&seen.keys);
}

static void draw_selection(struct canvas *canvas, const struct scene *scene)
{
    const struct document *document = scene->document;
    if (selection_has_region(document)) {
        highlight(canvas, scene, characters_of(scene, document->region));
        return;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        /* Passing over a zone selects it, which must not repaint the screen. */
        if (object && object->kind->is_zone && document->selected.count > 1) {
            outline(canvas, scene, characters_of_object(scene, object), SELECTION);
        } else if (object && !object->kind->is_zone) {
            highlight(canvas, scene, characters_of_object(scene, object));
        }
    }
}

static void draw_cursor(struct canvas *canvas, const struct scene *scene)
{
    const struct cell cursor = scene->document->cursor;
    const struct area whole = characters_of(scene, area_between(cursor, cursor));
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
    draw_objects(canvas, scene, air);
    if (!preview) {
        return;
    }
    draw_selection(canvas, scene);
    for (size_t i = 0; i < preview->ghost_count; i++) {
        if (preview->ghosts[i].kind->is_zone) {
            draw_zone(canvas, scene, &preview->ghosts[i], 0);
        } else {
            draw_marker(canvas, scene, &preview->ghosts[i], 0, air);
        }
    }
    if (preview->has_outline) {
        outline(canvas, scene, characters_of(scene, preview->outline), SELECTION);
    }
    draw_cursor(canvas, scene);
}

void minimap_draw(struct canvas *canvas, struct area area, const struct document *document)
{
    struct scene scene = {document, {.size = {area_width(area), area_height(area)}}, area};
    const struct area view = camera_cells(&document->camera);
    camera_fit(&scene.camera, area_union(document_reach(document),
                                         area_between(area_centre(view), area_centre(view))));
    if (scene.camera.zoom == 0) {
        const struct cell centre = area_centre(camera_cells(&scene.camera));
        scene.camera.zoom = -1;
        camera_centre(&scene.camera, centre);
    }
    scene_draw_dots(canvas, &scene, scene_air(document->level, canvas->display));
    const struct area seen = area_intersection(characters_of(&scene, view), area);
    if (!area_is_empty(seen)) {
        const struct style style = {COLOUR(0xffffff), COLOUR_NONE, EMPHASIS_BOLD};
        canvas_text(canvas, (struct cell){seen.left, seen.bottom}, 1, "└", style);
        canvas_text(canvas, (struct cell){seen.right, seen.bottom}, 1, "┘", style);
        canvas_text(canvas, (struct cell){seen.left, seen.top}, 1, "┌", style);
        canvas_text(canvas, (struct cell){seen.right, seen.top}, 1, "┐", style);
    }
}

#include "diff/text_view.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "diff/describe.h"
#include "format/registry.h"
#include "model/derived.h"

enum { BYTES_BETWEEN_FLUSHES = 64 * 1024 };

struct view {
    const struct level *level;
    const char *name; /* may be NULL */
    const char *folder;
    text_sink *sink;
    bool failed;
    struct buffer text;
    struct buffer heading; /* the text that starts each line of the current part */

    /* These hold a run of equal tiles in one row, which has not been written yet. */
    const struct layer *run_layer;
    struct area run;
    tile_id run_tile;
};

static struct buffer *begin_line(struct view *view)
{
    if (view->name) {
        describe_word(view->name, &view->text);
        buffer_add_text(&view->text, ": ");
    }
    buffer_add(&view->text, view->heading.bytes, view->heading.size);
    buffer_add_text(&view->text, ": ");
    return &view->text;
}

static void end_line(struct view *view)
{
    buffer_add_char(&view->text, '\n');
    if (view->text.size >= BYTES_BETWEEN_FLUSHES) {
        view->failed = view->failed || !view->sink(&view->text);
        buffer_truncate(&view->text, 0);
    }
}

static void write_property(void *context, const struct property *property,
                           const struct property_value *value)
{
    struct view *view = context;
    if (property->class != PROPERTY_DERIVED) {
        describe_property(property, begin_line(view));
        buffer_add_char(&view->text, '=');
        describe_value(property, value, view->folder, &view->text);
        end_line(view);
    }
}

/* A tile's number may depend on the rest of its file. Its symbol, if it has one, does not. */
static void write_run_tile(struct view *view)
{
    const struct tile tile = level_tile(view->level, view->run_tile);
    const char *symbol = NULL;
    for (const struct format *const *format = formats; *format && !symbol; format++) {
        if ((*format)->tile_symbol) {
            symbol = (*format)->tile_symbol(view->level, view->run_layer, tile);
        }
    }
    if (symbol) {
        describe_word(symbol, &view->text);
    } else {
        describe_tile(view->level, view->run_tile, &view->text);
    }
}

static void end_run(struct view *view)
{
    if (view->run_tile != TILE_EMPTY) {
        describe_area(view->run, begin_line(view));
        buffer_add_char(&view->text, ' ');
        write_run_tile(view);
        end_line(view);
        view->run_tile = TILE_EMPTY;
    }
}

static bool write_cell(void *context, struct cell cell, tile_id id)
{
    struct view *view = context;
    if (id == view->run_tile && cell.y == view->run.top && cell.x == view->run.right + 1) {
        view->run.right++;
        return true;
    }
    end_run(view);
    view->run = area_between(cell, cell);
    view->run_tile = id;
    return !view->failed;
}

/* Formats differ in how they interleave kinds, so each kind comes by itself. */
static int compare_objects(const void *left, const void *right)
{
    const struct object *a = *(const struct object *const *)left;
    const struct object *b = *(const struct object *const *)right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return strcmp(a->kind->name, b->kind->name);
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* `objects` are the layer's own. */
static void write_layer(struct view *view, const struct layer *layer,
                        const struct object *const *objects)
{
    buffer_truncate(&view->heading, 0);
    buffer_add_text(&view->heading, "layer ");
    describe_word(layer->name, &view->heading);
    buffer_printf(begin_line(view), "type=%s", layer_type_name(layer->type));
    end_line(view);
    properties_visit((struct subject){SUBJECT_LAYER, layer}, write_property, view);

    buffer_truncate(&view->heading, 0);
    describe_word(layer->name, &view->heading);
    view->run_layer = layer;
    if (!layer_is_derived(layer)) {
        grid_visit(&layer->grid, BY_ROWS, write_cell, view);
    }
    end_run(view);
    for (size_t i = 0; i < layer->object_count && !view->failed; i++) {
        describe_object(view->level, objects[i], begin_line(view));
        describe_properties((struct subject){SUBJECT_OBJECT, objects[i]}, view->folder,
                            &view->text);
        end_line(view);
    }
}

static void write_layers(struct view *view)
{
    const struct level *level = view->level;
    const struct object **objects = memory_new(level->objects.count, sizeof *objects);
    size_t *starts = memory_new((size_t)level->last_layer_id + 1, sizeof *starts);
    for (size_t i = 0; i < level->objects.count; i++) {
        objects[i] = level_object_at(level, i);
    }
    qsort(objects, level->objects.count, sizeof *objects, compare_objects);
    for (size_t i = level->objects.count; i > 0; i--) {
        starts[objects[i - 1]->layer] = i - 1;
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        write_layer(view, level->layers[i], objects + starts[level->layers[i]->id]);
    }
    free(starts);
    free(objects);
}

bool text_view_write(const struct level *level, const char *name, const char *folder,
                     text_sink *sink)
{
    struct view view = {.level = level, .name = name, .folder = folder, .sink = sink};
    buffer_add_text(&view.heading, "level");
    buffer_add_text(begin_line(&view), "game=");
    describe_word(level->game->name, &view.text);
    end_line(&view);
    properties_visit((struct subject){SUBJECT_LEVEL, level}, write_property, &view);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        const struct tileset *tileset = &level->tilesets.items[i];
        buffer_truncate(&view.heading, 0);
        buffer_printf(&view.heading, "tileset %" PRId32, tileset->source);
        properties_visit((struct subject){SUBJECT_TILESET, tileset}, write_property, &view);
    }
    write_layers(&view);
    const bool ok = !view.failed && sink(&view.text);
    buffer_clear(&view.text);
    buffer_clear(&view.heading);
    return ok;
}

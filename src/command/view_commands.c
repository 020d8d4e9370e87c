/* Commands that move the cursor and the camera, and choose what is shown. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "command/table.h"
#include "command/tool_commands.h"
#include "editor/background.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "mode/viewer.h"
#include "model/tour.h"

/* A step is a cell, or a dot when a dot holds several. */
static bool read_steps(const struct call *call, struct cell *by)
{
    const struct cell step = camera_step(&call->document->camera);
    const int32_t most = LIMIT_COORDINATE / MAX(step.x, step.y);
    *by = (struct cell){0};
    if (!call_int(call, 0, -most, most, &by->x) || !call_int(call, 1, -most, most, &by->y)) {
        return false;
    }
    *by = (struct cell){by->x * step.x, by->y * step.y};
    return true;
}

static bool run_cursor(struct call *call)
{
    const struct cell from = call->document->cursor;
    struct cell by;
    return read_steps(call, &by) &&
           tool_move_cursor(call, (struct cell){from.x + by.x, from.y + by.y});
}

static bool run_pan(struct call *call)
{
    struct document *document = call->document;
    struct cell by;
    if (!read_steps(call, &by)) {
        return false;
    }
    document->camera.origin.x += by.x;
    document->camera.origin.y += by.y;
    return tool_move_cursor(call,
                            (struct cell){document->cursor.x + by.x, document->cursor.y + by.y});
}

static bool run_centre(struct call *call)
{
    camera_centre(&call->document->camera, call->document->cursor);
    return true;
}

static bool go_to_object(const struct call *call, struct key key)
{
    struct document *document = call->document;
    const struct object *object = level_object(document->level, key);
    if (!object) {
        return error_set(call->error, "there is no such object");
    }
    const bool ok =
        tool_move_cursor(call, area_corner(object_cells(object, document_grid(document))));
    if (!mode_gesture(call->editor) && !document->gathering) {
        selection_set_object(document, key);
    }
    return ok;
}

static bool run_goto(struct call *call)
{
    struct document *document = call->document;
    const char *name = call->words[0];
    const struct value *mark = map_get(&document->marks, name);
    const struct kind *kind = game_kind(document->level->game, name);
    struct cell cell;
    struct key key;
    if (call->count == 2) {
        return call_cell(call, 0, &cell) && tool_move_cursor(call, cell);
    }
    if (mark) {
        return tool_move_cursor(call, document_mark_cell(document, mark));
    }
    if (key_read(name, &key)) {
        return go_to_object(call, key);
    }
    const char *comma = strchr(name, ',');
    if (comma && !strpbrk(name, "\" ")) {
        return call_run(call, "goto %.*s %s", (int)(comma - name), name, comma + 1);
    }
    if (!kind) {
        return error_set(call->error, "expected X Y, a mark, a kind or an @ID, not '%s'", name);
    }
    return call_run_word(call, "next", name);
}

static bool run_mark(struct call *call)
{
    struct document *document = call->document;
    const struct point spot = layer_centre(document_grid(document), document->cursor);
    document_set_mark(document, call->words[0], spot);
    call_say(call, "marked %s", call->words[0]);
    return true;
}

static bool visit_next(const struct call *call, bool forward)
{
    const struct document *document = call->document;
    const struct level *level = document->level;
    const struct layer *grid = document_grid(document);
    const struct kind *kind =
        call->count > 0 ? game_require_kind(level->game, call->words[0], call->error) : NULL;
    const struct object *selected = document->gathering ? NULL : selection_first(document);
    struct tour_stop here = {document->cursor, forward ? UINT64_MAX : 0};
    if (call->count > 0 && !kind) {
        return false;
    }
    if (selected && cell_equal(area_corner(object_cells(selected, grid)), here.cell)) {
        here.order = selected->order;
    }
    return go_to_object(call, tour_step(level, grid, kind, here, forward));
}

static bool run_next(struct call *call)
{
    return visit_next(call, true);
}

static bool run_previous(struct call *call)
{
    return visit_next(call, false);
}

/* `next-finding` stops at each place of a finding, or once at one that has no place. */
static size_t count_stops(const struct findings *findings, size_t end)
{
    size_t stops = 0;
    for (size_t i = 0; i < end; i++) {
        stops += MAX(findings->items[i].place_count, 1);
    }
    return stops;
}

static bool visit_finding(const struct call *call, size_t index, size_t place)
{
    const struct document *document = call->document;
    const struct finding *finding = &document->findings.items[index];
    struct buffer text = {0};
    if (place == 0) {
        finding_describe(finding, &text);
    } else {
        buffer_printf(&text, "%s (%zu of %zu like it, at %d,%d)", finding->message, place + 1,
                      finding->count, (int)finding->places[place].x, (int)finding->places[place].y);
    }
    editor_say(call->editor, NOTE_WARNING, "%zu of %zu: %s: %s", index + 1,
               document->findings.count, finding->rule, buffer_text(&text));
    buffer_clear(&text);
    return finding->place_count == 0 ||
           tool_move_cursor(call, document_cell_from_main(document, finding->places[place]));
}

static bool run_next_finding(struct call *call)
{
    struct document *document = call->document;
    const struct findings *findings = &document->findings;
    int32_t number = 0;
    background_finish(call->editor);
    if (findings->count == 0) {
        call_say(call, "the check finds nothing wrong");
        return true;
    }
    if (!call_int(call, 0, 1, (int32_t)findings->count, &number)) {
        return false;
    }
    size_t stop = number > 0 ? count_stops(findings, (size_t)number - 1)
                             : document->findings_visited % count_stops(findings, findings->count);
    document->findings_visited = stop + 1;
    document->marks_findings = true;
    size_t index = 0;
    while (stop >= MAX(findings->items[index].place_count, 1)) {
        stop -= MAX(findings->items[index].place_count, 1);
        index++;
    }
    return visit_finding(call, index, stop);
}

/* The tiles, and the cursor, the spawn and the goal, which may lie beyond them. */
static struct area whole_level(const struct document *document)
{
    static const enum role roles[] = {ROLE_SPAWN, ROLE_GOAL};
    const struct level *level = document->level;
    struct area whole =
        area_union(document_reach(document), area_between(document->cursor, document->cursor));
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const struct object *object = level_object(level, level_find_role(level, roles[i]));
        if (object) {
            const struct cell middle = area_centre(object_cells(object, document_grid(document)));
            whole = area_union(whole, area_between(middle, middle));
        }
    }
    return whole;
}

static bool run_zoom(struct call *call)
{
    static const char *const steps[] = {
        [ZOOM_IN] = "in", [ZOOM_OUT] = "out", [ZOOM_FIT] = "fit", [ZOOM_NORMAL] = "normal"};
    const struct mode *panel = mode_panel(call->editor);
    struct document *document = call->document;
    enum zoom_step step = ZOOM_IN;
    while (!call_has(call, 0, steps[step])) {
        step++;
    }
    editor_refresh(call->editor);
    if (panel && panel->zoom) {
        panel->zoom(call->editor, step);
        return true;
    }
    if (!document) {
        return error_set(call->error, "no level is open");
    }
    camera_zoom(&document->camera, step, document->cursor, whole_level(document));
    return true;
}

static bool run_panel(struct call *call)
{
    return call_switch(call, 0, &call->editor->settings.panel);
}

static bool run_minimap(struct call *call)
{
    return call_switch(call, 0, &call->editor->settings.minimap);
}

static bool load_image(const struct call *call, struct image *image)
{
    struct buffer bytes = {0};
    char *path = call_path(call, 0);
    const bool ok = file_read_at_most(path, LIMIT_IMAGE_BYTES, &bytes, call->error) &&
                    (png_decode(bytes.bytes, bytes.size, image, call->error) ||
                     error_in_file(call->error, path));
    buffer_clear(&bytes);
    free(path);
    return ok;
}

static bool run_view(struct call *call)
{
    struct image image;
    if (!load_image(call, &image)) {
        return false;
    }
    viewer_open(call->editor, call_path(call, 0), image);
    return true;
}

static bool run_underlay(struct call *call)
{
    struct document *document = call->document;
    struct cell corner = document->cursor;
    struct image image = {0};
    int32_t width = 0;
    if (call->count > 0 &&
        ((call->count > 1 && !call_cell(call, 1, &corner)) ||
         !call_int(call, 3, 1, LIMIT_COORDINATE, &width) || !load_image(call, &image))) {
        return false;
    }
    image_clear(&document->underlay.image);
    if (image.pixels) {
        const struct layer *grid = document_grid(document);
        const struct point start = layer_corner(grid, corner);
        const double scale = width > 0 ? (double)width / image.width : 1;
        document->underlay.image = image;
        document->underlay.box =
            (struct box){start.x, start.y, start.x + image.width * scale * grid->cell_width,
                         start.y + image.height * scale * grid->cell_height};
        call_say(call, "tracing over %s; ':underlay' alone removes it", path_name(call->words[0]));
    }
    return true;
}

const struct command view_commands[] = {
    {"cursor", "DX DY", ON_LEVEL, run_cursor, "Move the cursor"},
    {"pan", "DX DY", ON_LEVEL, run_pan, "Move the camera, and the cursor with it"},
    {"centre", "", ON_LEVEL, run_centre, "Centre the camera on the cursor"},
    {"goto", "WHERE [Y]", ON_LEVEL, run_goto, "Go to X Y, a mark, the next of a kind, or an @ID"},
    {"mark", "NAME", ON_LEVEL, run_mark, "Remember this place"},
    {"next", "[KIND]", ON_LEVEL, run_next, "Jump to the next object, from left to right"},
    {"previous", "[KIND]", ON_LEVEL, run_previous, "Jump to the previous object"},
    {"next-finding", "[N]", ON_LEVEL, run_next_finding,
     "Jump to the next thing that the check found"},
    {"zoom", "in|out|fit|normal", 0, run_zoom,
     "Zoom; 'fit' shows the whole level, or returns from it"},
    {"panel", "[yes|no]", 0, run_panel, "Show or fold the side panel"},
    {"minimap", "[yes|no]", 0, run_minimap, "Show or hide the minimap"},
    {"view", "PATH", ON_DISK, run_view, "Look at a PNG"},
    {"underlay", "[PATH] [X Y] [WIDTH]", ON_LEVEL | ON_DISK, run_underlay,
     "Put a PNG behind the level to trace, WIDTH cells wide; or remove it"},
    {0},
};

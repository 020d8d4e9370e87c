#include "runner/call.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "editor/phrase.h"

void call_say(const struct call *call, const char *format, ...)
{
    if (!call->interactive) {
        return;
    }
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    editor_say(call->editor, NOTE_INFO, "%s", buffer_text(&text));
    buffer_clear(&text);
}

bool call_run(const struct call *call, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const bool ok =
        command_run(call->runner, buffer_text(&line), call->interactive, call->reply, call->error);
    buffer_clear(&line);
    return ok;
}

bool call_run_word(const struct call *call, const char *verb, const char *word)
{
    char *line = menu_command(verb, word);
    const bool ok = call_run(call, "%s", line);
    free(line);
    return ok;
}

bool call_has(const struct call *call, size_t index, const char *word)
{
    return index < call->count && text_equal_nocase(call->words[index], word);
}

bool call_int(const struct call *call, size_t index, int32_t low, int32_t high, int32_t *out)
{
    int64_t number = *out;
    if (index < call->count &&
        !number_parse_int(call->words[index], low, high, &number, call->error)) {
        return false;
    }
    *out = (int32_t)number;
    return true;
}

bool call_switch(const struct call *call, size_t index, bool *out)
{
    bool wanted = !*out;
    if (index < call->count && !text_to_bool(call->words[index], &wanted)) {
        return error_set(call->error, "expected yes or no, not '%s'", call->words[index]);
    }
    *out = wanted;
    return true;
}

static bool read_pixels(const char *word, double *out, struct error *error)
{
    char *number = text_copy(word);
    number[strlen(word) - 2] = '\0';
    const bool ok =
        number_parse_real(number, out, error) &&
        (fabs(*out) <= LIMIT_COORDINATE * 16.0 ||
         error_set(error, "%s lies past the limit of %d cells", word, LIMIT_COORDINATE));
    free(number);
    return ok;
}

bool call_coordinate(const struct call *call, size_t index, struct coordinate *out)
{
    if (index >= call->count) {
        return error_set(call->error, "expected both X and Y");
    }
    const char *word = call->words[index];
    const bool relative = word[0] == '.' && (word[1] == '\0' || word[1] == '+' || word[1] == '-');
    const char *digits = word + relative;
    int64_t cells = 0;
    *out = (struct coordinate){relative ? FROM_CURSOR : IN_CELLS};
    if ((relative && *digits == '\0') || (number_scan_int(&digits, &cells) && *digits == '\0')) {
        out->amount = (double)cells;
        return (cells >= -LIMIT_COORDINATE && cells <= LIMIT_COORDINATE) ||
               error_set(call->error, "%s lies past the limit of %d cells", word, LIMIT_COORDINATE);
    }
    if (text_ends_with_nocase(word, "px")) {
        out->unit = IN_PIXELS;
        return read_pixels(word, &out->amount, call->error);
    }
    return error_set(call->error, "expected a whole number of cells, not '%s'", word);
}

static bool read_pair(const struct call *call, size_t index, struct coordinate pair[2])
{
    if (!call_coordinate(call, index, &pair[0]) || !call_coordinate(call, index + 1, &pair[1])) {
        return false;
    }
    pair[0].amount += pair[0].unit == FROM_CURSOR ? call->document->cursor.x : 0;
    pair[1].amount += pair[1].unit == FROM_CURSOR ? call->document->cursor.y : 0;
    return true;
}

bool call_cell(const struct call *call, size_t index, struct cell *out)
{
    struct coordinate pair[2];
    if (!read_pair(call, index, pair)) {
        return false;
    }
    if (pair[0].unit == IN_PIXELS || pair[1].unit == IN_PIXELS) {
        return error_set(call->error, "expected cells; pixels are only for objects");
    }
    *out = (struct cell){(int32_t)pair[0].amount, (int32_t)pair[1].amount};
    return area_contains(area_everything(), *out) || cell_fail_too_far(call->error);
}

bool call_area(const struct call *call, size_t index, struct area *out)
{
    struct cell a;
    struct cell b;
    if (!call_cell(call, index, &a) || !call_cell(call, index + 2, &b)) {
        return false;
    }
    *out = area_between(a, b);
    return true;
}

/* The pixels that a pair stands for: a cell of `layer`, a cell of the cursor's grid, or a point. */
static struct box extent_of(const struct call *call, const struct coordinate pair[2],
                            const struct layer *layer)
{
    const struct layer *grid = document_grid(call->document);
    const struct cell cell = {(int32_t)pair[0].amount, (int32_t)pair[1].amount};
    const struct area area = area_between(cell, cell);
    const struct box across = layer_box(pair[0].unit == FROM_CURSOR ? grid : layer, area);
    const struct box down = layer_box(pair[1].unit == FROM_CURSOR ? grid : layer, area);
    struct box box = {across.left, down.top, across.right, down.bottom};
    if (pair[0].unit == IN_PIXELS) {
        box.left = box.right = pair[0].amount;
    }
    if (pair[1].unit == IN_PIXELS) {
        box.top = box.bottom = pair[1].amount;
    }
    return box;
}

/* The first cell of `layer` within what a pair stands for. */
static struct cell cell_of(const struct call *call, const struct coordinate pair[2],
                           const struct layer *layer)
{
    if (pair[0].unit == IN_CELLS && pair[1].unit == IN_CELLS) {
        return (struct cell){(int32_t)pair[0].amount, (int32_t)pair[1].amount};
    }
    const struct box box = extent_of(call, pair, layer);
    const struct point inside = {box.left + MIN(box.right - box.left, layer->cell_width) / 2,
                                 box.top + MIN(box.bottom - box.top, layer->cell_height) / 2};
    return layer_cell_at(layer, inside);
}

bool call_position(const struct call *call, size_t index, const struct kind *kind,
                   const struct layer *layer, struct point *out, struct units *units)
{
    struct coordinate pair[2];
    if (!read_pair(call, index, pair)) {
        return false;
    }
    *out = kind_position_on(kind, layer, cell_of(call, pair, layer));
    *units = (struct units){UNIT_AUTO, UNIT_AUTO};
    if (pair[0].unit == IN_PIXELS) {
        out->x = pair[0].amount;
        units->x = UNIT_PIXELS;
    }
    if (pair[1].unit == IN_PIXELS) {
        out->y = pair[1].amount;
        units->y = UNIT_PIXELS;
    }
    return true;
}

bool call_box(const struct call *call, size_t index, const struct layer *layer, struct box *out)
{
    struct coordinate first[2];
    struct coordinate second[2];
    if (!read_pair(call, index, first) || !read_pair(call, index + 2, second)) {
        return false;
    }
    const struct box a = extent_of(call, first, layer);
    const struct box b = extent_of(call, second, layer);
    *out = (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
    return true;
}

bool call_tile(const struct call *call, size_t index, struct tile *out)
{
    return game_parse_tile(call->document->level->game, call->words[index], out, call->error);
}

bool call_object_id(const struct call *call, const char *word, struct key *out)
{
    if (!key_read(word, out)) {
        return error_set(call->error, "expected an ID as 'list' prints it, like @4.1, not '%s'",
                         word);
    }
    return level_object(call->document->level, *out) ||
           error_set(call->error, "there is no object %s", word);
}

const struct kind *call_kind_or_new(const struct call *call, const char *name, bool is_zone)
{
    const struct game *game = call->document->level->game;
    if (game->open && !game_kind(game, name)) {
        return history_adopt_kind(call->document->history, name, is_zone, call->error);
    }
    return game_require_kind(game, name, call->error);
}

bool call_check_layer_name(const struct call *call, const char *name, const struct layer *owner)
{
    const struct layer *other = level_layer_named(call->document->level, name);
    if (*name == '\0') {
        return error_set(call->error, "a layer's name cannot be empty");
    }
    return !other || other == owner || error_set(call->error, "there is a layer %s already", name);
}

const struct layer *call_layer(const struct call *call, size_t index)
{
    const struct level *level = call->document->level;
    if (index >= call->count && level->layer_count > 0) {
        return document_grid(call->document);
    }
    const char *name = index < call->count ? call->words[index] : "";
    const struct layer *layer = level_layer_named(level, name);
    const char *digits = name + (*name == '#');
    int64_t number;
    if (!layer && *name == '#' && number_scan_int(&digits, &number) && *digits == '\0' &&
        number >= 1 && (uint64_t)number <= level->layer_count) {
        layer = level->layers[number - 1];
    }
    return layer ? layer : level_require_layer(level, name, call->error);
}

const struct layer *call_prefixed_layer(const struct call *call, size_t index)
{
    const char *word = call->words[index];
    if (!text_starts_with(word, LAYER_PREFIX)) {
        error_set(call->error, "expected level or " LAYER_PREFIX "NAME, not '%s'", word);
        return NULL;
    }
    const char *name = word + strlen(LAYER_PREFIX);
    struct call bare = *call;
    bare.words = &name;
    bare.count = 1;
    return call_layer(&bare, 0);
}

const struct layer *call_tile_layer(const struct call *call)
{
    const struct layer *layer = document_grid(call->document);
    if (layer->type != LAYER_TILES) {
        error_set(call->error, "this level has no tile layer; 'add-layer' makes one");
        return NULL;
    }
    return document_may_edit(call->document, layer, call->error) ? layer : NULL;
}

char *call_path(const struct call *call, size_t index)
{
    return path_expand_home(call->words[index]);
}

void write_from_cursor(const struct document *document, struct cell cell, struct buffer *out)
{
    buffer_printf(out, ".%+" PRId32 " .%+" PRId32, cell.x - document->cursor.x,
                  cell.y - document->cursor.y);
}

#include "format/level/place.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/level/game_reference.h"
#include "format/level/placeholder_game.h"
#include "syntax/data/data_value.h"
#include "syntax/data/lines.h"

struct measure {
    double number;
    bool in_pixels;
};

struct measures {
    struct measure x, y;
};

bool place_identical(struct point a, struct point b)
{
    const struct value numbers[] = {value_real(a.x), value_real(b.x), value_real(a.y),
                                    value_real(b.y)};
    return value_identical(&numbers[0], &numbers[1]) && value_identical(&numbers[2], &numbers[3]);
}

/* Other formats can hold numbers that are not finite, and these must come back too. */
static bool scan_number(const char **at, double *out)
{
    static const struct {
        const char *name;
        double number;
    } others[] = {{"nan", (double)NAN}, {"inf", (double)INFINITY}, {"-inf", -(double)INFINITY}};
    if (number_scan_real(at, out)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (text_starts_with(*at, others[i].name)) {
            *at += strlen(others[i].name);
            *out = others[i].number;
            return true;
        }
    }
    return false;
}

static bool scan_measure(const char **at, struct measure *out)
{
    if (!scan_number(at, &out->number)) {
        return false;
    }
    *at = blanks_skip(*at);
    out->in_pixels = strncasecmp(*at, "px", 2) == 0;
    *at = blanks_skip(*at + (out->in_pixels ? 2 : 0));
    return true;
}

static bool scan_measures(const char *at, struct measures *out)
{
    if (!scan_measure(&at, &out->x) || *at != ',') {
        return false;
    }
    at = blanks_skip(at + 1);
    return scan_measure(&at, &out->y) && *at == '\0';
}

bool place_has_one_px(const char *text)
{
    struct measures measures;
    return text_ends_with_nocase(text, "px") && scan_measures(text, &measures) &&
           !measures.x.in_pixels && measures.x.number != 0;
}

static bool check_measure(const struct data_entry *pair, struct measure measure,
                          struct error *error)
{
    if (!measure.in_pixels && measure.number != trunc(measure.number)) {
        return data_fail_value(pair, "whole cells, or pixels ending in px", error);
    }
    return measure.in_pixels || fabs(measure.number) <= LIMIT_COORDINATE ||
           error_at(error, pair->line, pair->value_column, "'%s' passes the limit of %d from 0",
                    pair->value, LIMIT_COORDINATE);
}

static bool read_measures(const struct data_entry *pair, struct measures *out, struct error *error)
{
    *out = (struct measures){0};
    if (!scan_measures(pair->value, out)) {
        return data_fail_value(pair, "X,Y in cells, as 3,-2, or in pixels, as 40.5px,8px", error);
    }
    return check_measure(pair, out->x, error) && check_measure(pair, out->y, error);
}

static struct cell cell_of(struct measures measures)
{
    return (struct cell){measures.x.in_pixels ? 0 : (int32_t)measures.x.number,
                         measures.y.in_pixels ? 0 : (int32_t)measures.y.number};
}

/* The pixels that were given, and `otherwise` where cells were. */
static struct point pixels_or(struct measures measures, struct point otherwise)
{
    return (struct point){measures.x.in_pixels ? measures.x.number : otherwise.x,
                          measures.y.in_pixels ? measures.y.number : otherwise.y};
}

bool place_read_cell(const struct data_entry *pair, struct cell *out, struct error *error)
{
    struct measures measures;
    if (!pair) {
        return true;
    }
    if (!read_measures(pair, &measures, error)) {
        return false;
    }
    *out = cell_of(measures);
    return !(measures.x.in_pixels || measures.y.in_pixels) ||
           data_fail_value(pair, "a cell, as 3,-2", error);
}

bool place_read_lengths(const struct data_entry *pair, const struct layer *layer, struct point *out,
                        struct error *error)
{
    struct measures measures;
    if (!pair) {
        return true;
    }
    if (!read_measures(pair, &measures, error)) {
        return false;
    }
    *out = pixels_or(measures, (struct point){measures.x.number * layer->cell_width,
                                              measures.y.number * layer->cell_height});
    return true;
}

static void add_measure(struct buffer *text, struct measure measure)
{
    if (!measure.in_pixels) {
        number_add_int(text, (int64_t)measure.number);
    } else {
        number_add_real(text, measure.number);
        buffer_add_text(text, "px");
    }
}

static void write_measures(struct data_writer *out, const char *key, struct measures measures)
{
    struct buffer *text = data_begin_pair(out, key);
    add_measure(text, measures.x);
    buffer_add_char(text, ',');
    add_measure(text, measures.y);
    data_end_pair(out);
}

void place_write_pixels(struct data_writer *out, const char *key, struct point pixels)
{
    write_measures(out, key, (struct measures){{pixels.x, true}, {pixels.y, true}});
}

static void write_anchor(struct data_writer *out, struct point anchor)
{
    struct buffer *text = data_begin_pair(out, "Anchor");
    number_add_real(text, anchor.x);
    buffer_add_char(text, ',');
    number_add_real(text, anchor.y);
    data_end_pair(out);
}

static bool fills_cells(const struct object *object, const struct layer *frame, struct area *area)
{
    struct object snapped = *object;
    *area = object_cells(object, frame);
    object_set_box(&snapped, layer_box(frame, *area));
    return place_identical(snapped.position, object->position) &&
           place_identical(snapped.size, object->size);
}

static bool is_sizeless_zone(const struct level *level, const struct kind *kind)
{
    return kind->is_zone && kind->size.x == 0 && kind->size.y == 0 &&
           !game_is_placeholder(level->game);
}

static bool read_corners(const struct data_entry *from, const struct data_entry *to,
                         const struct layer *frame, struct object *object, struct error *error)
{
    struct box boxes[2];
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        struct measures corner;
        if (!read_measures(i == 0 ? from : to, &corner, error)) {
            return false;
        }
        const struct box cell = layer_box(frame, area_between(cell_of(corner), cell_of(corner)));
        const struct point start = pixels_or(corner, (struct point){cell.left, cell.top});
        const struct point end = pixels_or(corner, (struct point){cell.right, cell.bottom});
        boxes[i] = (struct box){start.x, start.y, end.x, end.y};
    }
    object_set_box(object,
                   (struct box){MIN(boxes[0].left, boxes[1].left), MIN(boxes[0].top, boxes[1].top),
                                MAX(boxes[0].right, boxes[1].right),
                                MAX(boxes[0].bottom, boxes[1].bottom)});
    return true;
}

static bool read_anchor(const struct data_entry *pair, struct point *out, struct error *error)
{
    struct measures anchor;
    if (!pair) {
        return true;
    }
    if (!scan_measures(pair->value, &anchor) || anchor.x.in_pixels || anchor.y.in_pixels) {
        return data_fail_value(pair, "two fractions of the size, as 0.5,1", error);
    }
    *out = (struct point){anchor.x.number, anchor.y.number};
    return true;
}

/* The box takes the cell that was given. Pixels stay its position. */
static void fill_one_cell(struct measures at, const struct layer *frame, struct object *object)
{
    object_set_box(object, layer_box(frame, area_between(cell_of(at), cell_of(at))));
    object->position = pixels_or(at, object->position);
}

/* Up along each axis that was typed in cells; down for pixels that would pass for From and To. */
static void nudge_size(const struct data_entry *pair, const struct layer *frame,
                       struct object *object)
{
    struct measures typed = {0};
    struct area area;
    scan_measures(pair->value, &typed);
    object->size.x += typed.x.in_pixels ? 0 : PLACEHOLDER_NUDGE;
    object->size.y += typed.y.in_pixels ? 0 : PLACEHOLDER_NUDGE;
    if (fills_cells(object, frame, &area)) {
        object->size.x -= PLACEHOLDER_NUDGE;
    }
}

bool place_read_object(const struct data_entry *node, const struct level *level,
                       const struct kind *kind, struct object *object, struct error *error)
{
    const struct layer *frame = level_layer(level, object->layer);
    const struct data_entry *at = data_find(node, "At");
    const struct data_entry *size = data_find(node, "Size");
    const struct data_entry *from = data_find(node, "From");
    const struct data_entry *to = data_find(node, "To");
    object->size = kind->size;
    object->anchor = kind->anchor;
    if (!read_anchor(data_find(node, "Anchor"), &object->anchor, error)) {
        return false;
    }
    if (from && to && !at && !size) {
        return read_corners(from, to, frame, object, error);
    }
    if (!at || from || to) {
        return error_at(error, node->line, node->column,
                        "expected either At, with any Size, or both From and To in {%s", node->key);
    }
    struct measures position;
    if (!read_measures(at, &position, error)) {
        return false;
    }
    object->position = pixels_or(position, kind_position_on(kind, frame, cell_of(position)));
    if (!size && is_sizeless_zone(level, kind)) {
        fill_one_cell(position, frame, object);
    }
    if (!place_read_lengths(size, frame, &object->size, error)) {
        return false;
    }
    if (size && game_is_placeholder(level->game)) {
        nudge_size(size, frame, object);
    }
    return true;
}

static bool is_on_cell(const struct object *object, const struct layer *frame, struct cell *cell)
{
    return object_on_cell(object, frame, cell) &&
           place_identical(kind_position_on(object->kind, frame, *cell), object->position);
}

/* In cells along each axis that was typed so, since a stand-in cannot convert them. */
static void write_as_typed(struct data_writer *out, const struct object *object,
                           const struct layer *frame)
{
    const struct point at = object->position;
    const struct cell cell = layer_cell_at(frame, at);
    const struct point corner = layer_corner(frame, cell);
    const bool x_on_cell = at.x == corner.x + PLACEHOLDER_NUDGE;
    const bool y_on_cell = at.y == corner.y + PLACEHOLDER_NUDGE;
    write_measures(out, "At",
                   (struct measures){{x_on_cell ? cell.x : at.x, !x_on_cell},
                                     {y_on_cell ? cell.y : at.y, !y_on_cell}});
}

static struct measure length_as_typed(double length, double unnudged, int32_t cell_pixels)
{
    const double cells = unnudged / cell_pixels;
    const bool in_cells =
        length > unnudged && cells == trunc(cells) && fabs(cells) <= LIMIT_COORDINATE;
    return (struct measure){in_cells ? cells : unnudged, !in_cells};
}

static void write_size(struct data_writer *out, const struct level *level,
                       const struct object *object)
{
    const struct layer *frame = level_layer(level, object->layer);
    const struct point plain = placeholder_unnudged(level->game, object->size);
    write_measures(out, "Size",
                   (struct measures){length_as_typed(object->size.x, plain.x, frame->cell_width),
                                     length_as_typed(object->size.y, plain.y, frame->cell_height)});
}

static void write_position(struct data_writer *out, const struct level *level,
                           const struct kind *kind, const struct object *object)
{
    const struct layer *frame = level_layer(level, object->layer);
    struct object defined = *object;
    struct cell cell;
    defined.kind = kind;
    if (game_is_placeholder(level->game)) {
        write_as_typed(out, object, frame);
    } else if (!kind->is_zone && is_on_cell(&defined, frame, &cell)) {
        data_write_ints(out, "At", cell.x, cell.y);
    } else {
        place_write_pixels(out, "At", object->position);
    }
}

void place_write_object(struct data_writer *out, const struct level *level, const struct kind *kind,
                        const struct object *object)
{
    const bool placeholder = game_is_placeholder(level->game);
    /* Another format's stand-in cannot say what the real game would assume, so nothing is. */
    const bool in_full = placeholder && !game_reference_origin(level->game);
    struct area area;
    if ((kind->is_zone || placeholder) && !in_full &&
        fills_cells(object, level_layer(level, object->layer), &area)) {
        data_write_ints(out, "From", area.left, area.top);
        data_write_ints(out, "To", area.right, area.bottom);
    } else {
        write_position(out, level, kind, object);
        if (in_full || is_sizeless_zone(level, kind) ||
            !place_identical(object->size, kind->size)) {
            write_size(out, level, object);
        }
    }
    if (in_full || !place_identical(object->anchor, kind->anchor)) {
        write_anchor(out, object->anchor);
    }
}

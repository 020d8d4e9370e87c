#include "format/level/place.h"

#include <math.h>
#include <string.h>

#include "base/ascii.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/level/game_reference.h"
#include "syntax/data/data_value.h"
#include "syntax/data/lines.h"

struct measure {
    double number;
    bool in_pixels;
};

struct measures {
    struct measure x, y;
};

static bool same_double(double a, double b)
{
    return a == b ? !signbit(a) == !signbit(b) : isnan(a) && isnan(b);
}

bool place_identical(struct point a, struct point b)
{
    return same_double(a.x, b.x) && same_double(a.y, b.y);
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
    out->in_pixels = ascii_lower((*at)[0]) == 'p' && ascii_lower((*at)[1]) == 'x';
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

bool place_unit_is_ambiguous(const char *text)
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

/* Returns `otherwise`, with each coordinate replaced whose measure was given in pixels. */
static struct point override_with_pixel_measures(struct measures measures, struct point otherwise)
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
    *out = override_with_pixel_measures(measures,
                                        (struct point){measures.x.number * layer->cell_width,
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

/*
 * Returns whether the object's box is exactly that of the cells that it stores in `area`. Unlike
 * object_fills_cells, this tells 0 from -0, which a file must keep apart.
 */
static bool fills_cells(const struct object *object, const struct layer *layer, struct area *area)
{
    struct object snapped = *object;
    *area = object_cells(object, layer);
    object_set_box(&snapped, layer_box(layer, *area));
    return units_are_auto(object->size_units) &&
           place_identical(snapped.position, object->position) &&
           place_identical(snapped.size, object->size);
}

static bool is_sizeless_zone(const struct level *level, const struct kind *kind)
{
    return kind->is_zone && kind->size.x == 0 && kind->size.y == 0 &&
           !game_is_placeholder(level->game);
}

static bool read_corners(const struct data_entry *from, const struct data_entry *to,
                         const struct layer *layer, struct object *object, struct error *error)
{
    struct box boxes[2];
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        struct measures corner;
        if (!read_measures(i == 0 ? from : to, &corner, error)) {
            return false;
        }
        const struct box cell = layer_box(layer, area_between(cell_of(corner), cell_of(corner)));
        const struct point start =
            override_with_pixel_measures(corner, (struct point){cell.left, cell.top});
        const struct point end =
            override_with_pixel_measures(corner, (struct point){cell.right, cell.bottom});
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

/* Makes the object one cell large, on the cell `at`. A number in pixels is its position instead. */
static void fill_one_cell(struct measures at, const struct layer *layer, struct object *object)
{
    object_set_box(object, layer_box(layer, area_between(cell_of(at), cell_of(at))));
    object->position = override_with_pixel_measures(at, object->position);
}

/* Notes how At and Size were typed, for a level whose game is missing. `size` may be NULL. */
static void note_units(struct measures at, const struct data_entry *size, struct object *object)
{
    struct measures typed;
    object->position_units = (struct units){at.x.in_pixels ? UNIT_PIXELS : UNIT_AUTO,
                                            at.y.in_pixels ? UNIT_PIXELS : UNIT_AUTO};
    if (size && scan_measures(size->value, &typed)) {
        object->size_units = (struct units){typed.x.in_pixels ? UNIT_PIXELS : UNIT_CELLS,
                                            typed.y.in_pixels ? UNIT_PIXELS : UNIT_CELLS};
    }
}

bool place_read_object(const struct data_entry *node, const struct level *level,
                       const struct kind *kind, struct object *object, struct error *error)
{
    const struct layer *layer = level_layer(level, object->layer);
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
        return read_corners(from, to, layer, object, error);
    }
    if (!at || from || to) {
        return error_at(error, node->line, node->column,
                        "expected either At, with any Size, or both From and To in {%s", node->key);
    }
    struct measures position;
    if (!read_measures(at, &position, error)) {
        return false;
    }
    object->position =
        override_with_pixel_measures(position, kind_position_on(kind, layer, cell_of(position)));
    if (!size && is_sizeless_zone(level, kind)) {
        fill_one_cell(position, layer, object);
    }
    if (game_is_placeholder(level->game)) {
        note_units(position, size, object);
    }
    return place_read_lengths(size, layer, &object->size, error);
}

static bool is_on_cell(const struct object *object, const struct layer *layer, struct cell *cell)
{
    return object_on_cell(object, layer, cell) &&
           place_identical(kind_position_on(object->kind, layer, *cell), object->position);
}

/* Expresses a coordinate in cells from `origin` if that is wanted and exact, or else in pixels. */
static struct measure measure_of(double pixels, bool wants_cells, double origin,
                                 int32_t cell_pixels)
{
    const double cells = round((pixels - origin) / cell_pixels);
    if (wants_cells && fabs(cells) <= LIMIT_COORDINATE && origin + cells * cell_pixels == pixels) {
        return (struct measure){cells, false};
    }
    return (struct measure){pixels, true};
}

static void write_as_typed(struct data_writer *out, const struct object *object,
                           const struct layer *layer)
{
    /* The edge of a box that was given by its corners is no cell that At could name. */
    const bool had_corners = object_is_boxed(object) && units_are_auto(object->size_units);
    const struct point at = object->position;
    const struct units units = object->position_units;
    const struct measures measures = {
        measure_of(at.x, !had_corners && units.x == UNIT_AUTO, layer->offset.x, layer->cell_width),
        measure_of(at.y, !had_corners && units.y == UNIT_AUTO, layer->offset.y, layer->cell_height),
    };
    write_measures(out, "At", measures);
}

static void write_size(struct data_writer *out, const struct object *object,
                       const struct layer *layer)
{
    const struct measures measures = {
        measure_of(object->size.x, object->size_units.x == UNIT_CELLS, 0, layer->cell_width),
        measure_of(object->size.y, object->size_units.y == UNIT_CELLS, 0, layer->cell_height),
    };
    write_measures(out, "Size", measures);
}

static void write_position(struct data_writer *out, const struct kind *kind,
                           const struct object *object, const struct layer *layer)
{
    struct object defined = *object;
    struct cell cell;
    defined.kind = kind;
    if (!kind->is_zone && is_on_cell(&defined, layer, &cell)) {
        data_write_ints(out, "At", cell.x, cell.y);
    } else {
        place_write_pixels(out, "At", object->position);
    }
}

void place_write_object(struct data_writer *out, const struct level *level, const struct kind *kind,
                        const struct object *object)
{
    const struct layer *layer = level_layer(level, object->layer);
    const bool placeholder = game_is_placeholder(level->game);
    /* From another format, and without its game: the defaults are unknown, so none is relied on. */
    const bool in_full = placeholder && !game_reference_origin(level->game);
    struct area area;
    if (in_full) {
        place_write_pixels(out, "At", object->position);
        place_write_pixels(out, "Size", object->size);
    } else if ((kind->is_zone || placeholder) && fills_cells(object, layer, &area)) {
        data_write_ints(out, "From", area.left, area.top);
        data_write_ints(out, "To", area.right, area.bottom);
    } else {
        if (placeholder) {
            write_as_typed(out, object, layer);
        } else {
            write_position(out, kind, object, layer);
        }
        if (is_sizeless_zone(level, kind) || !place_identical(object->size, kind->size) ||
            !units_are_auto(object->size_units)) {
            write_size(out, object, layer);
        }
    }
    if (in_full || !place_identical(object->anchor, kind->anchor)) {
        write_anchor(out, object->anchor);
    }
}

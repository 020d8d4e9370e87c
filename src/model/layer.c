#include "model/layer.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

const char *const draw_order_names[] = {"topdown", "index", NULL};

const char *layer_type_name(enum layer_type type)
{
    static const char *const names[] = {
        [LAYER_TILES] = "tiles",
        [LAYER_OBJECTS] = "objects",
        [LAYER_OPAQUE] = "opaque",
    };
    return names[type];
}

struct layer layer_blank(enum layer_type type, int32_t cell_width, int32_t cell_height)
{
    return (struct layer){
        .type = type,
        .cell_width = cell_width,
        .cell_height = cell_height,
        .source = ANY_SOURCE,
        .opacity = 1,
    };
}

struct layer *layer_new_like(const struct layer *model)
{
    struct layer *layer = memory_copy(model, sizeof *model);
    layer->name = text_copy(model->name);
    layer->grid = (struct grid){0};
    layer->object_count = 0;
    layer->image = value_copy(&model->image);
    layer->fields = value_copy(&model->fields);
    layer->residue = value_copy(&model->residue);
    return layer;
}

void layer_free(struct layer *layer)
{
    if (layer) {
        free(layer->name);
        grid_clear(&layer->grid);
        value_clear(&layer->image);
        value_clear(&layer->fields);
        value_clear(&layer->residue);
        free(layer);
    }
}

static bool drawn_alike(const struct layer *a, const struct layer *b)
{
    return a->hidden == b->hidden && a->hidden_itself == b->hidden_itself &&
           a->opacity == b->opacity && a->tint == b->tint && a->object_colour == b->object_colour &&
           a->draw_order == b->draw_order && value_equal(&a->image, &b->image);
}

bool layer_same_settings(const struct layer *a, const struct layer *b)
{
    const bool same_fields =
        a->fields.count + b->fields.count == 0 || value_equal(&a->fields, &b->fields);
    return text_equal(a->name, b->name) && a->type == b->type && a->group == b->group &&
           a->locked == b->locked && layer_shares_cells(a, b) && drawn_alike(a, b) && same_fields &&
           residue_equal(&a->residue, &b->residue);
}

bool layer_identical_settings(const struct layer *a, const struct layer *b)
{
    return layer_same_settings(a, b) && a->source == b->source && a->backdrop == b->backdrop &&
           value_identical(&a->fields, &b->fields) && value_identical(&a->residue, &b->residue);
}

bool layer_shares_cells(const struct layer *a, const struct layer *b)
{
    return a->cell_width == b->cell_width && a->cell_height == b->cell_height &&
           point_equal(a->offset, b->offset);
}

static int32_t to_coordinate(double whole)
{
    return isnan(whole) ? 0 : (int32_t)CLAMP(whole, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

struct cell layer_cell_at(const struct layer *layer, struct point point)
{
    return (struct cell){to_coordinate(floor((point.x - layer->offset.x) / layer->cell_width)),
                         to_coordinate(floor((point.y - layer->offset.y) / layer->cell_height))};
}

struct area layer_cells_under(const struct layer *layer, struct box box)
{
    const struct cell first = layer_cell_at(layer, (struct point){box.left, box.top});
    const int32_t right =
        to_coordinate(ceil((box.right - layer->offset.x) / layer->cell_width) - 1);
    const int32_t bottom =
        to_coordinate(ceil((box.bottom - layer->offset.y) / layer->cell_height) - 1);
    return (struct area){first.x, first.y, MAX(first.x, right), MAX(first.y, bottom)};
}

struct point layer_corner(const struct layer *layer, struct cell cell)
{
    return (struct point){layer->offset.x + (double)cell.x * layer->cell_width,
                          layer->offset.y + (double)cell.y * layer->cell_height};
}

struct point layer_centre(const struct layer *layer, struct cell cell)
{
    const struct point corner = layer_corner(layer, cell);
    return (struct point){corner.x + layer->cell_width / 2.0, corner.y + layer->cell_height / 2.0};
}

struct box layer_box(const struct layer *layer, struct area area)
{
    const struct point start = layer_corner(layer, area_corner(area));
    const struct point end = layer_corner(layer, (struct cell){area.right + 1, area.bottom + 1});
    return (struct box){start.x, start.y, end.x, end.y};
}

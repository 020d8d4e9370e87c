#include "format/released_form.h"

#include "format/stored.h"
#include "model/level_projection.h"

struct level released_level(const struct level *level)
{
    struct level copy = *level;
    copy.residue = stored_level_residue(level);
    copy.size = level_size_in_tiles(level);
    copy.groups = (struct groups){0};
    copy.projection = (struct projection){.render_order = level->projection.render_order};
    return copy;
}

struct layer released_layer(const struct level *level, const struct layer *layer)
{
    const struct cell cell = level_cell_in_tiles(level, layer);
    const struct layer blank = layer_blank(layer->type, cell.x, cell.y);
    struct layer copy = *layer;
    copy.residue = stored_layer_residue(level, layer);
    copy.cell_width = blank.cell_width;
    copy.cell_height = blank.cell_height;
    copy.group = blank.group;
    copy.opacity = blank.opacity;
    copy.tint = blank.tint;
    copy.image = blank.image;
    copy.fields = blank.fields;
    return copy;
}

struct object released_object(const struct level *level, const struct object *object)
{
    struct object packed = {0};
    struct object copy = *object;
    copy.residue = value_copy(&stored_object(level, object, &packed)->residue);
    if (!stored_shape_needs_key(level, object)) {
        copy.shape = NULL;
    }
    object_clear(&packed);
    return copy;
}

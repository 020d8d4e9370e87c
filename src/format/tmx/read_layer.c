/* Layers, and the groups that they are taken out of. */
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "format/tmx/attributes.h"
#include "format/tmx/reader.h"
#include "format/tmx/structure.h"

static bool read_offset(const struct value *element, const char *name, double *sum,
                        struct error *error)
{
    double own = 0;
    if (!attribute_real(element, name, &own, error)) {
        return false;
    }
    *sum += own;
    return fabs(*sum) <= LIMIT_COORDINATE ||
           error_set(error, "%s passes the limit of %d pixels", name, LIMIT_COORDINATE);
}

/* As in Tiled, only the number 0 hides a layer. Not even the word "false" does. */
static bool read_visible(const struct tmx_reader *from, const struct value *element)
{
    int32_t visible = 1;
    struct error error;
    if (!attribute_int(element, "visible", INT32_MIN, INT32_MAX, &visible, &error) &&
        !text_equal_nocase(xml_attribute(element, "visible"), "true")) {
        report_add(from->input->report, NOTE_WARNING, "%s; it is shown, as in Tiled",
                   error.message);
    }
    return visible != 0;
}

/* What layers and groups have alike. `layer` is in the innermost open group. */
static bool read_common(const struct tmx_reader *from, const struct value *element,
                        struct layer *layer, struct error *error)
{
    const struct open_group *group = &from->groups[from->depth];
    const char *name = xml_attribute(element, "name");
    int32_t id = 0;
    text_replace(&layer->name, name ? name : "");
    layer->cell_width = from->map.cell.x;
    layer->cell_height = from->map.cell.y;
    layer->source = ANY_SOURCE;
    layer->offset = group->layer.offset;
    if (!attribute_int(element, "id", 0, INT32_MAX, &id, error) ||
        !read_offset(element, "offsetx", &layer->offset.x, error) ||
        !read_offset(element, "offsety", &layer->offset.y, error)) {
        return false;
    }
    if (from->map.isometric && !point_equal(layer->offset, group->layer.offset)) {
        report_add(from->input->report, NOTE_INFO,
                   "'%s' has an offset, so a region may cover other cells of it than in Tiled",
                   layer->name);
    }
    const bool visible = read_visible(from, element);
    layer->hidden = group->layer.hidden || !visible;
    if (group->layer.hidden && !visible) {
        residue_set(&layer->residue, CONTENT, HIDDEN_ITSELF, value_bool(true));
    }
    if (id > 0) {
        residue_set(&layer->residue, STYLE, "id", value_int(id));
    }
    if (group->number > 0) {
        residue_set(&layer->residue, CONTENT, IN_GROUP, value_int((int64_t)group->number));
    }
    return true;
}

static void apply_notes(const struct tmx_reader *from, const struct value *notes,
                        struct layer *layer)
{
    const int64_t source = value_as_int(map_get(notes, "source"), ANY_SOURCE);
    struct cell cell;
    layer->source = (int32_t)CLAMP(source, INT32_MIN, INT32_MAX);
    layer->backdrop = value_as_bool(map_get(notes, "backdrop"),
                                    tmx_default_backdrop(from->level->game, layer->name));
    if (layer->grid.count == 0 &&
        pair_read_size(map_get(notes, "cell"), LIMIT_CELL_PIXELS, &cell)) {
        layer->cell_width = cell.x;
        layer->cell_height = cell.y;
    }
    if (layer->type == LAYER_OBJECTS && layer->object_count == 0 && map_get(notes, "opaque")) {
        layer->type = LAYER_OPAQUE;
    }
}

static bool keep_rest(const struct tmx_reader *from, struct value *element, struct layer *layer,
                      struct error *error)
{
    const struct tmx_map *map = &from->map;
    const struct property_owner owner = {map->folder};
    struct value notes = {0};
    const bool ok = properties_read(&owner, element, NULL, &notes, &layer->residue, error) &&
                    tmx_residue_take(&layer->residue, element, layer_rules, error);
    const struct point shift = tmx_layer_shift(layer, map->cell);
    layer->offset = (struct point){layer->offset.x + shift.x, layer->offset.y + shift.y};
    tmx_residue_note_spellings(
        &layer->residue, element,
        tmx_default_layer(layer, &from->groups[from->depth].layer,
                          value_as_int(residue_get(&layer->residue, STYLE, "id"), 0), map->cell,
                          map->infinite ? map->size : from->layer_size));
    apply_notes(from, &notes, layer);
    value_clear(&notes);
    return ok;
}

static bool read_size(struct tmx_reader *from, const struct value *element, struct error *error)
{
    const int32_t least = from->map.infinite ? 0 : 1;
    struct cell *size = &from->layer_size;
    struct cell place = {0};
    *size = from->map.size;
    if (!attribute_int(element, "width", least, LIMIT_COORDINATE, &size->x, error) ||
        !attribute_int(element, "height", least, LIMIT_COORDINATE, &size->y, error) ||
        !attribute_int(element, "x", INT16_MIN, INT16_MAX, &place.x, error) ||
        !attribute_int(element, "y", INT16_MIN, INT16_MAX, &place.y, error)) {
        return false;
    }
    if (!from->map.infinite && !cell_equal(*size, from->map.size)) {
        residue_set(&from->layer->residue, STYLE, "size",
                    pair_from((struct point){size->x, size->y}));
    }
    return true;
}

bool tmx_read_layer_begin(struct tmx_reader *from, const struct value *element,
                          enum layer_type type, struct error *error)
{
    from->has_data = false;
    from->layer = level_add_layer(from->level, "", type, error);
    if (!from->layer || !read_common(from, element, from->layer, error)) {
        return false;
    }
    if (type == LAYER_OPAQUE) {
        residue_set(&from->layer->residue, CONTENT, OPAQUE_ELEMENT, value_text(xml_name(element)));
    }
    return type != LAYER_TILES || read_size(from, element, error);
}

bool tmx_read_layer_end(struct tmx_reader *from, struct value *element, struct error *error)
{
    if (from->layer->type == LAYER_TILES && !from->has_data) {
        report_add(from->input->report, NOTE_WARNING,
                   "the layer '%s' has no <data>, so it is empty", from->layer->name);
    }
    return keep_rest(from, element, from->layer, error);
}

bool tmx_read_group_begin(struct tmx_reader *from, const struct value *element, struct error *error)
{
    if (from->depth == DEEPEST_GROUP) {
        return error_set(error, "groups are nested past the limit of %d levels", DEEPEST_GROUP);
    }
    if (from->group_list.count == LIMIT_LAYERS) {
        return error_set(error, "more than the limit of %zu groups", LIMIT_LAYERS);
    }
    list_add(&from->group_list, (struct value){0});
    struct open_group *group = &from->groups[from->depth + 1];
    group->layer = layer_blank(LAYER_OPAQUE, from->map.cell.x, from->map.cell.y);
    group->number = from->group_list.count;
    group->earlier_layers = from->level->layer_count;
    const bool ok = read_common(from, element, &group->layer, error);
    from->depth++;
    return ok;
}

bool tmx_read_group_end(struct tmx_reader *from, struct value *element, struct error *error)
{
    struct open_group *group = &from->groups[from->depth--];
    bool ok = keep_rest(from, element, &group->layer, error);
    if (from->level->layer_count > group->earlier_layers) {
        from->group_list.items[group->number - 1] =
            tmx_group_entry(&group->layer, value_take(&group->layer.residue));
    } else {
        /* No layer would lead back to it, so it becomes one. */
        from->group_list.count--;
        residue_set(&group->layer.residue, CONTENT, OPAQUE_ELEMENT, value_text("group"));
        ok = ok && level_add_layer_like(from->level, &group->layer, error);
    }
    free(group->layer.name);
    value_clear(&group->layer.residue);
    *group = (struct open_group){0};
    return ok;
}

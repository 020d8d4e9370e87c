/* Reads objects, with what their templates add. */
#include "base/number.h"
#include "format/tmx/appearance.h"
#include "format/tmx/attributes.h"
#include "format/tmx/carried_numbers.h"
#include "format/tmx/gid.h"
#include "format/tmx/object_kind.h"
#include "format/tmx/reader.h"
#include "format/tmx/shape.h"

/* What an <object> says, before it has a kind. */
struct placed {
    const struct value *element;
    const struct value *model; /* the <object> of its template, or NULL */
    int32_t id;
    uint32_t gid;          /* in the map's numbering, or 0 */
    uint32_t template_gid; /* likewise */
    bool shows_tile;
    const char *tile_class; /* or NULL */
    struct point position, size;
    double template_rotation;
};

/* The gid in this map of the tile that a template shows, or 0 if the map lacks its tileset. */
static uint32_t adopt_gid(const struct tmx_reader *from, const struct value *template, uint32_t gid)
{
    const struct value *reference = xml_child(template, "tileset");
    const char *path = xml_attribute(reference, "source");
    int32_t first = 1;
    struct error ignored;
    attribute_int(reference, "firstgid", 1, GID_NUMBER, &first, &ignored);
    for (size_t i = 0; path && i < from->level->tilesets.count; i++) {
        const struct value *residue = &from->level->tilesets.items[i].residue;
        const int64_t own_first = value_as_int(residue_get(residue, STYLE, "firstgid"), 1);
        const int64_t number = (int64_t)(gid & GID_NUMBER) - first + own_first;
        if (text_equal(value_as_text(residue_get(residue, STYLE, "file"), NULL), path) &&
            number >= own_first && number <= GID_NUMBER) {
            return (uint32_t)number | (gid & ~GID_NUMBER);
        }
    }
    return 0;
}

/* A template only helps to show the object, so a fault in it is no reason to refuse the map. */
static void inherit(struct tmx_reader *from, struct placed *placed)
{
    const struct value *path = map_get(xml_attributes(placed->element), "template");
    const struct value *template = tmx_read_file(from, path, "template");
    struct error ignored;
    struct point size = {0};
    uint32_t gid = 0;
    placed->model = xml_child(template, "object");
    if (placed->model) {
        tmx_read_template_prototype(from, path, placed->model);
    }
    if (attribute_real(placed->model, "width", &size.x, &ignored) &&
        attribute_real(placed->model, "height", &size.y, &ignored)) {
        placed->size = size;
    }
    if (!attribute_real(placed->model, "rotation", &placed->template_rotation, &ignored)) {
        placed->template_rotation = 0;
    }
    if (tmx_read_gid(placed->model, &gid, &ignored) && (gid & GID_NUMBER)) {
        placed->shows_tile = true;
        placed->template_gid = adopt_gid(from, template, gid);
    }
    if (placed->gid == 0) {
        placed->gid = placed->template_gid;
    }
}

static bool read_placing(struct tmx_reader *from, struct placed *placed, struct error *error)
{
    const struct value *element = placed->element;
    if (!tmx_read_gid(element, &placed->gid, error)) {
        return false;
    }
    placed->shows_tile = (placed->gid & GID_NUMBER) != 0;
    if (!placed->shows_tile) {
        placed->gid = 0;
    }
    inherit(from, placed);
    placed->tile_class = tmx_class_of_tile(from, placed->gid);
    return attribute_int(element, "id", 0, INT32_MAX, &placed->id, error) &&
           attribute_real(element, "x", &placed->position.x, error) &&
           attribute_real(element, "y", &placed->position.y, error) &&
           attribute_real(element, "width", &placed->size.x, error) &&
           attribute_real(element, "height", &placed->size.y, error);
}

static const char *kind_name(const struct placed *placed)
{
    const char *const names[] = {
        tmx_named_kind(xml_attributes(placed->element)),
        placed->model ? tmx_named_kind(xml_attributes(placed->model)) : NULL,
        placed->tile_class,
        tmx_shape_kind(placed->element, placed->model),
        placed->shows_tile ? "tile" : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i]) {
            return names[i];
        }
    }
    const bool is_unknown = !placed->model && xml_attribute(placed->element, "template");
    return is_unknown ? UNKNOWN_TEMPLATE_KIND : "rectangle";
}

/* The tiles of a collection each have a size of their own. */
static struct point size_of_tile(const struct tileset *tileset, struct tile tile)
{
    const struct tile_data *data = tile_data_find(&tileset->tile_data, (uint64_t)tile.x);
    if (tileset->columns == 0 && data && data->image.size.x > 0 && data->image.size.y > 0) {
        return (struct point){data->image.size.x, data->image.size.y};
    }
    return (struct point){tileset->tile_width, tileset->tile_height};
}

/* Sets the fields that are attributes, and the size and anchor that Tiled goes by. */
static bool read_attribute_fields(struct tmx_reader *from, const struct placed *placed,
                                  struct object *object, struct error *error)
{
    const char *name = xml_attribute(placed->element, "name");
    const struct tileset *tileset = NULL;
    struct tile tile;
    if (name) {
        map_add(&object->fields, "name", value_text(name));
    }
    if (placed->gid != 0) {
        if (!tmx_read_tile(from, placed->gid, &tile, error)) {
            return false;
        }
        struct buffer text = {0};
        tile_write(tile, &text);
        map_add(&object->fields, "tile", value_text(buffer_text(&text)));
        buffer_clear(&text);
        tileset = level_tileset(from->level, tile.source);
    }
    object->size = placed->size;
    if (tileset && !from->map.names_game && object->size.x == 0 && object->size.y == 0) {
        object->size = size_of_tile(tileset, tile);
    }
    object->anchor = placed->shows_tile ? tmx_tile_anchor(&from->map, tileset) : (struct point){0};
    if (!xml_attribute(placed->element, "rotation") && placed->template_rotation == 0) {
        return true;
    }
    struct value *rotation =
        map_add(&object->fields, "rotation", value_real(placed->template_rotation));
    return attribute_real(placed->element, "rotation", &rotation->real, error);
}

/*
 * Returns whether `found` is what wowed wrote for `exact`, or that in the six digits that Tiled
 * keeps.
 */
static bool is_exact_or_rounded(double found, double exact)
{
    return found == exact || found == number_tidy(exact) || found == real_as_tiled_saves(exact);
}

/* Gives the object its exact place again, unless it was moved or resized since. */
static void restore_exact(const struct tmx_reader *from, const struct placed *placed,
                          const struct value *exact, struct object *object)
{
    if (!value_is(exact, VALUE_LIST) || exact->count != 4) {
        return;
    }
    struct object old = *object;
    const struct value *numbers = exact->items;
    old.position = (struct point){value_as_real(&numbers[0], 0), value_as_real(&numbers[1], 0)};
    old.size = (struct point){value_as_real(&numbers[2], 0), value_as_real(&numbers[3], 0)};
    const struct point by = tmx_displacement(&from->map, &old, from->layer->offset);
    if (is_exact_or_rounded(placed->position.x, old.position.x + by.x) &&
        is_exact_or_rounded(placed->position.y, old.position.y + by.y) &&
        is_exact_or_rounded(placed->size.x, old.size.x) &&
        is_exact_or_rounded(placed->size.y, old.size.y)) {
        *object = old;
    }
}

static void set_anchor_and_position(const struct tmx_reader *from, const struct placed *placed,
                                    const struct value *notes, struct object *object)
{
    if (from->map.names_game && !xml_attribute(placed->element, "template")) {
        object->anchor = object->kind->anchor;
        pair_read(map_get(notes, "anchor"), &object->anchor);
    }
    const struct point by = tmx_displacement(&from->map, object, from->layer->offset);
    object->position = (struct point){number_tidy(placed->position.x - by.x),
                                      number_tidy(placed->position.y - by.y)};
    restore_exact(from, placed, map_get(notes, "exact"), object);
}

/* A bare <point/> says nothing that the object's size does not. */
static bool take_point(struct value *element)
{
    struct value *last = &element->items[element->count - 1];
    const bool bare =
        xml_is(last, "point") && last->count == XML_FIRST_CHILD && xml_attributes(last)->count == 0;
    if (bare) {
        value_clear(last);
        *last = value_int(1);
    }
    return bare;
}

/* Has a gid that only flips the template's tile be left out again, once it is flipped back. */
static void note_flipped_template(const struct placed *placed, struct value *residue)
{
    const uint32_t difference = placed->gid ^ placed->template_gid;
    if (difference != 0 && (difference & GID_NUMBER) == 0) {
        tmx_residue_note_absent(residue, "gid", attribute_from_int(placed->template_gid));
    }
}

/* Without the template, only this tells the writer whether the kind was changed. */
static void note_unknown_template(const struct placed *placed, struct object *object)
{
    const struct value *attributes = xml_attributes(placed->element);
    if (!map_get(attributes, "type") && text_equal(object->kind->name, UNKNOWN_TEMPLATE_KIND)) {
        tmx_residue_note_absent(&object->residue, "type", value_text(UNKNOWN_TEMPLATE_KIND));
    }
}

static bool read_rest(const struct tmx_reader *from, const struct placed *placed,
                      struct value *element, struct object *object, struct error *error)
{
    const struct tmx_map *map = &from->map;
    const struct property_owner owner = {
        .folder = map->folder,
        .schema = &object->kind->schema,
        .reserved = OBJECT_ATTRIBUTES,
        .report = from->level->game->open ? NULL : from->input->report,
    };
    const bool is_point = take_point(element);
    struct value notes = {0};
    const bool ok =
        properties_read(&owner, element, &object->fields, &notes, &object->residue, error) &&
        tmx_residue_take(&object->residue, element, object_rules, error);
    set_anchor_and_position(from, placed, &notes, object);
    tmx_shape_inherit(object, placed->model);
    tmx_shape_unpack(object);
    tmx_numbers_unpack(&object->residue);
    tmx_unpack_object_appearance(object);
    /* The first release takes a capsule without size for a point, unless its residue says not. */
    if (is_point != tmx_default_is_point(object) ||
        (object_shape_type(object) == OBJECT_CAPSULE && !object_is_area(object))) {
        residue_set(&object->residue, STYLE, "point", value_bool(is_point));
    }
    tmx_residue_note_spellings(
        &object->residue, element,
        tmx_default_object(map, object, from->layer->offset, placed->id, placed->gid));
    note_flipped_template(placed, &object->residue);
    note_unknown_template(placed, object);
    if (placed->template_rotation != 0) {
        residue_set(&object->residue, STYLE, TEMPLATE_ROTATED, value_bool(true));
    }
    value_clear(&notes);
    return ok;
}

bool tmx_make_object(struct tmx_reader *from, struct value *element, struct object *out,
                     struct error *error)
{
    struct level *level = from->level;
    struct placed placed = {.element = element};
    if (!read_placing(from, &placed, error)) {
        return false;
    }
    const bool is_zone = !placed.shows_tile && (placed.size.x != 0 || placed.size.y != 0);
    const struct kind *known =
        level->game->open ? NULL : game_kind(level->game, kind_name(&placed));
    const char *name = known && known->defined ? known->name : kind_name(&placed);
    const struct kind *kind = game_adopt_kind(level->game, name, is_zone, error);
    if (!kind) {
        return false;
    }
    struct object object = object_of_kind(kind, from->layer->id);
    object.file_id = placed.id > 0 ? placed.id : NO_FILE_ID;
    if (!read_attribute_fields(from, &placed, &object, error) ||
        !read_rest(from, &placed, element, &object, error)) {
        object_clear(&object);
        return false;
    }
    *out = object;
    return true;
}

bool tmx_read_object(struct tmx_reader *from, struct value *element, struct error *error)
{
    struct level *level = from->level;
    struct object object;
    return tmx_make_object(from, element, &object, error) &&
           level_add_object(level, object, NULL, error) &&
           format_progress(from->input->options, level->objects.count, LIMIT_OBJECTS, error);
}

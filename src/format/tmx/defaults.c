#include "format/tmx/defaults.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"

#define WRITTEN_VERSION "1.8"

/* The kinds of objects that have no type. */
static const char shape_kinds[] = "rectangle point tile ellipse polygon polyline text template";

const struct attribute_rule map_rules[] = {
    {"version"},
    {"tiledversion"},
    {"class", ""},
    {"orientation", "orthogonal"},
    {"renderorder"},
    {"compressionlevel"},
    {"width"},
    {"height"},
    {"tilewidth"},
    {"tileheight"},
    {"infinite"},
    {"hexsidelength", "0"},
    {"staggeraxis", ""},
    {"staggerindex", ""},
    {"parallaxoriginx", "0"},
    {"parallaxoriginy", "0"},
    {"backgroundcolor", ""},
    {"nextlayerid"},
    {"nextobjectid"},
    {0},
};

const struct attribute_rule tileset_rules[] = {
    {"firstgid"},
    {"source"},
    {"version"},
    {"tiledversion"},
    {"name"},
    {"class", ""},
    {"tilewidth"},
    {"tileheight"},
    {"spacing"},
    {"margin"},
    {"tilecount"},
    {"columns"},
    {"objectalignment"},
    {0},
};

const struct attribute_rule layer_rules[] = {
    {"color"},          {"draworder"},    {"id"},           {"name"},
    {"class", ""},      {"x", "0"},       {"y", "0"},       {"width"},
    {"height"},         {"visible"},      {"locked"},       {"opacity", "1"},
    {"tintcolor", ""},  {"offsetx"},      {"offsety"},      {"parallaxx", "1"},
    {"parallaxy", "1"}, {"repeatx", "0"}, {"repeaty", "0"}, {0},
};

const struct attribute_rule object_rules[] = {
    {"id"}, {"template", ""}, {"name"},   {"type"},     {"class"},        {"gid"}, {"x"},
    {"y"},  {"width"},        {"height"}, {"rotation"}, {"visible", "1"}, {0},
};

static void add_int(struct value *attributes, const char *name, int64_t number)
{
    map_add(attributes, name, attribute_from_int(number));
}

static void add_unless_zero(struct value *attributes, const char *name, double number)
{
    if (number != 0 && isfinite(number)) {
        map_add(attributes, name, attribute_from_real(number));
    }
}

static void add_place(struct value *attributes, const char *name, double number)
{
    map_add(attributes, name, attribute_from_real(isfinite(number) ? number_tidy(number) : 0));
}

bool tmx_names_game(const struct level *level)
{
    const bool tiled = text_equal(level->game->name, TILED_GAME) && !level->game->path;
    return !tiled && !residue_get(&level->residue, STYLE, "unmarked");
}

struct cell tmx_cells_covering(const struct tmx_map *map, struct point pixels)
{
    const double across = ceil(pixels.x / map->cell.x);
    const double down = ceil(pixels.y / map->cell.y);
    return (struct cell){(int32_t)CLAMP(across, 1, LIMIT_COORDINATE),
                         (int32_t)CLAMP(down, 1, LIMIT_COORDINATE)};
}

struct value tmx_default_map(const struct tmx_map *map, int64_t next_layer, int64_t next_object)
{
    struct value attributes = value_map();
    if (!residue_get(&map->level->residue, STYLE, "next ids")) {
        map_add(&attributes, "version", value_text(WRITTEN_VERSION));
    }
    map_add(&attributes, "orientation", value_text("orthogonal"));
    map_add(&attributes, "renderorder", value_text("right-down"));
    add_int(&attributes, "width", map->size.x);
    add_int(&attributes, "height", map->size.y);
    add_int(&attributes, "tilewidth", map->cell.x);
    add_int(&attributes, "tileheight", map->cell.y);
    add_int(&attributes, "infinite", map->infinite);
    add_unless_zero(&attributes, "nextlayerid", (double)next_layer);
    add_unless_zero(&attributes, "nextobjectid", (double)next_object);
    return attributes;
}

int64_t tmx_tile_count(const struct tileset *tileset)
{
    return tileset->image.type == VALUE_LIST ? (int64_t)tileset->image.count
                                             : (int64_t)tileset->columns * tileset->rows;
}

struct value tmx_default_tileset(const struct tileset *tileset, uint32_t first, int32_t columns,
                                 int64_t count)
{
    struct value attributes = value_map();
    const struct value *file = residue_get(&tileset->residue, STYLE, "file");
    add_int(&attributes, "firstgid", first);
    if (file) {
        map_add(&attributes, "source", value_copy(file));
        return attributes;
    }
    map_add(&attributes, "name", value_text(tileset->name ? tileset->name : ""));
    add_int(&attributes, "tilewidth", MAX(tileset->tile_width, 1));
    add_int(&attributes, "tileheight", MAX(tileset->tile_height, 1));
    add_unless_zero(&attributes, "spacing", tileset->spacing.x);
    add_unless_zero(&attributes, "margin", tileset->margin.x);
    add_int(&attributes, "tilecount", count);
    add_int(&attributes, "columns", columns);
    return attributes;
}

static double residue_number(const struct value *residue, const char *name)
{
    const char *text = value_as_text(residue_get(residue, CONTENT, name), "");
    int64_t number;
    return number_scan_int(&text, &number) ? (double)number : 0;
}

struct point tmx_layer_shift(const struct layer *layer, struct cell cell)
{
    if (layer->type != LAYER_TILES) {
        return (struct point){0};
    }
    return (struct point){residue_number(&layer->residue, "x") * cell.x,
                          residue_number(&layer->residue, "y") * cell.y};
}

bool tmx_default_backdrop(const struct game *game, const char *name)
{
    for (size_t i = 0; i < game->layer_count; i++) {
        if (text_equal(game->layers[i]->name, name)) {
            return game->layers[i]->backdrop;
        }
    }
    return false;
}

struct value tmx_default_layer(const struct layer *layer, const struct layer *group, int64_t id,
                               struct cell cell, struct cell size)
{
    struct value attributes = value_map();
    add_unless_zero(&attributes, "id", (double)id);
    if (*layer->name) {
        map_add(&attributes, "name", value_text(layer->name));
    }
    if (layer->type == LAYER_TILES) {
        add_int(&attributes, "width", size.x);
        add_int(&attributes, "height", size.y);
    }
    if ((layer->hidden && !group->hidden) || residue_get(&layer->residue, CONTENT, HIDDEN_ITSELF)) {
        add_int(&attributes, "visible", 0);
    }
    const struct point shift = tmx_layer_shift(layer, cell);
    const struct point own = {layer->offset.x - group->offset.x - shift.x,
                              layer->offset.y - group->offset.y - shift.y};
    if (own.x != 0 || own.y != 0) {
        add_place(&attributes, "offsetx", own.x);
        add_place(&attributes, "offsety", own.y);
    }
    return attributes;
}

bool tmx_is_attribute(const char *name, const struct value *value)
{
    struct tile ignored;
    if (text_equal(name, "rotation")) {
        return isfinite(value_as_real(value, (double)NAN));
    }
    if (!value_is(value, VALUE_TEXT)) {
        return false;
    }
    return text_equal(name, "name") ? xml_can_hold(value->bytes, value->count)
                                    : text_equal(name, "tile") && tile_read(value->bytes, &ignored);
}

static const struct value *field_if_xml_attribute(const struct object *object, const char *name)
{
    const struct value *value = map_get(&object->fields, name);
    return tmx_is_attribute(name, value) ? value : NULL;
}

bool tmx_object_tile(const struct object *object, struct tile *out)
{
    const struct value *text = field_if_xml_attribute(object, "tile");
    return text && tile_read(text->bytes, out);
}

struct point tmx_tile_anchor(const struct tmx_map *map, const struct tileset *tileset)
{
    struct point anchor = {map->isometric ? 0.5 : 0, 1};
    if (tileset) {
        pair_read(residue_get(&tileset->residue, STYLE, "anchor"), &anchor);
    }
    return anchor;
}

static struct point tiled_anchor(const struct tmx_map *map, const struct object *object)
{
    struct tile tile;
    if (tmx_object_tile(object, &tile)) {
        return tmx_tile_anchor(map, level_tileset(map->level, tile.source));
    }
    /* A template may give it a tile of a tileset that the map does not list. */
    return residue_get(&object->residue, CONTENT, "template") ? object->anchor : (struct point){0};
}

struct point tmx_displacement(const struct tmx_map *map, const struct object *object,
                              struct point offset)
{
    const struct point anchor = tiled_anchor(map, object);
    const double across = (anchor.x - object->anchor.x) * object->size.x;
    const double down = (anchor.y - object->anchor.y) * object->size.y;
    const double turn = value_as_real(field_if_xml_attribute(object, "rotation"), 0) * (M_PI / 180);
    return (struct point){across * cos(turn) - down * sin(turn) - offset.x,
                          across * sin(turn) + down * cos(turn) - offset.y};
}

bool tmx_default_is_point(const struct object *object)
{
    static const char *const shapes[] = {"template",  "<point>",    "<ellipse>",
                                         "<polygon>", "<polyline>", "<text>"};
    const struct value *content = map_get(&object->residue, CONTENT);
    for (size_t i = 0; content && i < COUNT_OF(shapes); i++) {
        if (map_get(content, shapes[i])) {
            return false;
        }
    }
    return !object->shape && object->size.x == 0 && object->size.y == 0 &&
           !field_if_xml_attribute(object, "tile");
}

bool tmx_is_point(const struct object *object)
{
    const struct value *noted = residue_get(&object->residue, STYLE, "point");
    return value_as_bool(noted, tmx_default_is_point(object));
}

/* The kind that the reader gives to an object without a type. */
static const char *implied_kind(const struct object *object)
{
    if (tmx_is_point(object)) {
        return "point";
    }
    /* The first release knew no capsules, and stored them under the kind "rectangle". */
    if (object->shape &&
        (object->shape->type != OBJECT_CAPSULE || !map_get(&object->residue, CONTENT))) {
        return shape_type_name(object->shape->type);
    }
    return field_if_xml_attribute(object, "tile") ? "tile" : "rectangle";
}

static bool has_type(const struct tmx_map *map, const struct object *object)
{
    const char *name = object->kind->name;
    const bool capitals = name[strspn(name, "abcdefghijklmnopqrstuvwxyz")] != '\0';
    if (map->names_game || capitals || !text_lists(shape_kinds, name)) {
        return true;
    }
    /* A template or an element that stayed in the residue may be what names the kind. */
    const struct value *content = map_get(&object->residue, CONTENT);
    return !(content && content->count > 0) && !text_equal(name, implied_kind(object));
}

struct value tmx_default_object(const struct tmx_map *map, const struct object *object,
                                struct point offset, int64_t id, uint32_t gid)
{
    const struct value *name = field_if_xml_attribute(object, "name");
    const struct value *rotation = field_if_xml_attribute(object, "rotation");
    const struct point displacement = tmx_displacement(map, object, offset);
    struct value attributes = value_map();
    add_unless_zero(&attributes, "id", (double)id);
    if (name) {
        map_add(&attributes, "name", value_text(name->bytes));
    }
    if (has_type(map, object)) {
        map_add(&attributes, "type", value_text(object->kind->name));
    }
    add_unless_zero(&attributes, "gid", gid);
    add_place(&attributes, "x", object->position.x + displacement.x);
    add_place(&attributes, "y", object->position.y + displacement.y);
    add_unless_zero(&attributes, "width", object->size.x);
    add_unless_zero(&attributes, "height", object->size.y);
    if (rotation) {
        map_add(&attributes, "rotation", attribute_from_real(value_as_real(rotation, 0)));
    }
    return attributes;
}

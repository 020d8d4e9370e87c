#include "format/tmx/json_vocabulary.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"

#define IMAGE_KEYS "imagewidth imageheight transparentcolor"

enum { LONGEST_NOTE = 40 };

const struct json_part json_parts[] = {
    {"map", "editorsettings", FORM_OBJECT, "editorsettings"},
    {"editorsettings", "chunksize", FORM_OBJECT, "chunksize"},
    {"editorsettings", "export", FORM_OBJECT, "export"},
    {"tileset", "tileoffset", FORM_OBJECT, "tileoffset"},
    {"tileset", "grid", FORM_OBJECT, "grid"},
    {"tileset", "transformations", FORM_OBJECT, "transformations"},
    {"imagelayer", "image", FORM_IMAGE, "image", .other_keys = IMAGE_KEYS},
    {NULL, "properties", FORM_PROPERTIES, "properties", .other_keys = "propertytypes"},
    {"map", "tilesets", FORM_LIST, "tileset"},
    {"map", "layers", FORM_LAYERS},
    {"group", "layers", FORM_LAYERS},
    {"layer", "data", FORM_CELLS, "data",
     .other_keys = "chunks encoding compression startx starty"},
    {"objectgroup", "objects", FORM_LIST, "object"},
    {"object", "ellipse", FORM_FLAG, "ellipse"},
    {"object", "capsule", FORM_FLAG, "capsule"},
    {"object", "polygon", FORM_POINTS, "polygon"},
    {"object", "polyline", FORM_POINTS, "polyline"},
    {"object", "text", FORM_OBJECT, "text"},
    {"object", "point", FORM_FLAG, "point"},
    {"template", "tileset", FORM_OBJECT, "tileset"},
    {"template", "object", FORM_OBJECT, "object"},
    {"tileset", "image", FORM_IMAGE, "image", .other_keys = IMAGE_KEYS},
    {"tileset", "terrains", FORM_LIST, "terrain", "terraintypes"},
    {"tileset", "tiles", FORM_LIST, "tile", .other_keys = "tileproperties tilepropertytypes"},
    {"tileset", "wangsets", FORM_LIST, "wangset", "wangsets"},
    {"tile", "image", FORM_IMAGE, "image", .other_keys = IMAGE_KEYS},
    {"tile", "objectgroup", FORM_OBJECT, "objectgroup"},
    {"tile", "animation", FORM_LIST, "frame", "animation"},
    {"wangset", "edgecolors", FORM_LIST, "wangedgecolor"},
    {"wangset", "cornercolors", FORM_LIST, "wangcornercolor"},
    {"wangset", "colors", FORM_LIST, "wangcolor"},
    {"wangset", "wangtiles", FORM_LIST, "wangtile"},
    {0},
};

const struct json_default json_defaults[] = {
    {"map", "type", "\"map\"", true},
    {"map", "compressionlevel", "-1", true},
    {"map", "layers", "[]", true},
    {"map", "tilesets", "[]", true},
    {"layer", "name", "\"\"", true},
    {"layer", "opacity", "1", true},
    {"layer", "visible", "true", true},
    {"layer", "x", "0", true},
    {"layer", "y", "0", true},
    {"group", "layers", "[]", true},
    {"imagelayer", "image", "\"\"", true},
    {"objectgroup", "draworder", "\"topdown\"", true},
    {"objectgroup", "objects", "[]", true},
    {"data", "compression", "\"\"", true},
    {"object", "name", "\"\"", true},
    {"object", "type", "\"\"", true},
    {"object", "class", "\"\"", false},
    {"object", "width", "0", true},
    {"object", "height", "0", true},
    {"object", "rotation", "0", true},
    {"object", "opacity", "1", false},
    {"object", "visible", "true", true},
    {"tileset", "margin", "0", true},
    {"tileset", "spacing", "0", true},
    {"tileset", "tiles", "[]", false},
    {"wangset", "edgecolors", "[]", false},
    {"wangset", "cornercolors", "[]", false},
    {"wangset", "colors", "[]", false},
    {"wangset", "wangtiles", "[]", true},
    {0},
};

const char *const json_image_keys[][2] = {
    {"transparentcolor", "trans"}, {"imagewidth", "width"}, {"imageheight", "height"}, {0}};

const char *const json_bounds_keys[4] = {"startx", "starty", "width", "height"};

static const struct {
    const char *type, *element;
} layers[] = {{"tilelayer", "layer"},
              {"objectgroup", "objectgroup"},
              {"imagelayer", "imagelayer"},
              {"group", "group"}};

const char *json_layer_element(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (text_equal(layers[i].type, type)) {
            return layers[i].element;
        }
    }
    return NULL;
}

const char *json_layer_type(const char *element)
{
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (text_equal(layers[i].element, element)) {
            return layers[i].type;
        }
    }
    return NULL;
}

bool json_part_is_of(const struct json_part *part, const char *element)
{
    return !part->owner || text_equal(part->owner, element);
}

bool json_default_is_of(const struct json_default *row, const char *element)
{
    return text_equal(row->element, element) ||
           (text_equal(row->element, "layer") && json_layer_type(element));
}

const char *json_key_that_suspends_defaults(const char *element)
{
    return text_equal(element, "tileset") ? "source" : "template";
}

static bool is_among(const char *const *keys, const char *key)
{
    while (*keys && !text_equal(*keys, key)) {
        keys++;
    }
    return *keys != NULL;
}

enum key_type json_key_type(const char *key)
{
    static const char *const numbers[] = {"id",
                                          "x",
                                          "y",
                                          "width",
                                          "height",
                                          "rotation",
                                          "gid",
                                          "opacity",
                                          "firstgid",
                                          "tilewidth",
                                          "tileheight",
                                          "offsetx",
                                          "offsety",
                                          "parallaxx",
                                          "parallaxy",
                                          "parallaxoriginx",
                                          "parallaxoriginy",
                                          "skewx",
                                          "skewy",
                                          "compressionlevel",
                                          "hexsidelength",
                                          "nextlayerid",
                                          "nextobjectid",
                                          "columns",
                                          "tilecount",
                                          "margin",
                                          "spacing",
                                          "probability",
                                          "tile",
                                          "tileid",
                                          "duration",
                                          "pixelsize",
                                          NULL};
    static const char *const bools[] = {"visible",   "locked",    "infinite", "repeatx",
                                        "repeaty",   "wrap",      "bold",     "italic",
                                        "underline", "strikeout", "kerning",  "hflip",
                                        "vflip",     "dflip",     "rotate",   "preferuntransformed",
                                        NULL};
    if (is_among(numbers, key)) {
        return KEY_NUMBER;
    }
    if (is_among(bools, key)) {
        return KEY_BOOL;
    }
    return text_equal(key, "wangid") || text_equal(key, "terrain") ? KEY_NUMBERS : KEY_TEXT;
}

bool dialect_has(const struct value *dialect, const char *key)
{
    return value_as_bool(map_get(dialect, key), false);
}

struct note_key {
    char text[LONGEST_NOTE];
};

static struct note_key note_key_of(const struct json_default *row)
{
    struct note_key key;
    snprintf(key.text, sizeof key.text, "%s.%s", row->element, row->key);
    return key;
}

bool dialect_writes_default(const struct value *dialect, const struct json_default *row)
{
    const struct note_key key = note_key_of(row);
    return value_as_bool(map_get(dialect, key.text), row->is_written);
}

void dialect_note_default(struct value *dialect, const struct json_default *row, bool is_written)
{
    const struct note_key key = note_key_of(row);
    map_set(dialect, key.text, value_bool(is_written || dialect_has(dialect, key.text)));
}

void dialect_drop_usual_defaults(struct value *dialect)
{
    for (const struct json_default *row = json_defaults; row->element; row++) {
        const struct note_key key = note_key_of(row);
        if (dialect_writes_default(dialect, row) == row->is_written) {
            map_remove(dialect, key.text);
        }
    }
}

void json_bounds_add(struct value *bounds, const struct value *chunk)
{
    static const char *const keys[][2] = {{"x", "width"}, {"y", "height"}};
    const bool is_first = bounds->count == 0;
    while (bounds->count < COUNT_OF(json_bounds_keys)) {
        list_add(bounds, value_int(0));
    }
    for (size_t axis = 0; axis < COUNT_OF(keys); axis++) {
        int64_t *start = &bounds->items[axis].integer;
        int64_t *size = &bounds->items[COUNT_OF(keys) + axis].integer;
        const int64_t low = (int32_t)value_as_int(map_get(chunk, keys[axis][0]), 0);
        const int64_t high = low + (int32_t)value_as_int(map_get(chunk, keys[axis][1]), 0);
        const int64_t end = is_first ? high : MAX(high, *start + *size);
        *start = is_first ? low : MIN(low, *start);
        *size = end - *start;
    }
}

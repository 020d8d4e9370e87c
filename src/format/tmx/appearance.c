#include "format/tmx/appearance.h"

#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "format/tmx/defaults.h"
#include "format/tmx/residue.h"

/* Tiled writes a colour key with or without its "#". `text` may be NULL. */
static colour colour_key_from(const char *text)
{
    uint32_t rgb;
    if (!text) {
        return COLOUR_NONE;
    }
    text += *text == '#';
    return number_scan_hex(&text, 6, &rgb) && *text == '\0' ? COLOUR(rgb) : COLOUR_NONE;
}

static const char *text_member(const struct value *map, const char *key)
{
    return value_as_text(map_get(map, key), NULL);
}

static int32_t read_count_attribute(const struct value *element, const char *name, int32_t fallback)
{
    struct error ignored;
    attribute_int(element, name, 0, LIMIT_COORDINATE, &fallback, &ignored);
    return fallback;
}

static void read_tile(const struct value *tile, struct tileset *tileset)
{
    const struct value *frame = xml_child(xml_child(tile, "animation"), "frame");
    const int32_t number = read_count_attribute(tile, "id", -1);
    const int32_t first_frame = read_count_attribute(frame, "tileid", -1);
    const struct cell corner = {read_count_attribute(tile, "x", 0),
                                read_count_attribute(tile, "y", 0)};
    const struct cell size = {read_count_attribute(tile, "width", 0),
                              read_count_attribute(tile, "height", 0)};
    const struct value *image = xml_child(tile, "image");
    const struct cell whole = {read_count_attribute(image, "width", 0),
                               read_count_attribute(image, "height", 0)};
    const struct tile_picture picture = {
        .is_animated = first_frame >= 0,
        .is_cropped = size.x > 0 && size.y > 0,
        .first_frame = first_frame,
        .part = {corner.x, corner.y, corner.x + (size.x - 1), corner.y + (size.y - 1)},
        .size = size.x > 0 && size.y > 0 ? size : whole,
    };
    if (number >= 0 && (picture.is_animated || picture.is_cropped || image)) {
        tile_data_edit(&tileset->tile_data, (uint64_t)number)->image = picture;
    }
}

static void read_tileset(const struct value *attributes, const struct value *image_attributes,
                         const struct value *children, struct tileset *tileset)
{
    const char *key = text_member(image_attributes, "trans");
    tileset->colour_key = colour_key_from(key ? key : text_member(attributes, "transparentcolor"));
    tileset->fills_cell = text_equal(text_member(attributes, "tilerendersize"), "grid");
    tileset->keeps_aspect = text_equal(text_member(attributes, "fillmode"), "preserve-aspect-fit");
    for (size_t i = 0; value_is(children, VALUE_LIST) && i < children->count; i++) {
        if (xml_is(&children->items[i], "tile")) {
            read_tile(&children->items[i], tileset);
        }
    }
}

void tmx_read_appearance(const struct value *element, struct tileset *tileset)
{
    if (element) {
        read_tileset(xml_attributes(element), xml_attributes(xml_child(element, "image")), element,
                     tileset);
    }
}

void tmx_unpack_tileset_appearance(struct tileset *tileset)
{
    const struct value *content = map_get(&tileset->residue, CONTENT);
    if (!residue_get(&tileset->residue, STYLE, "file")) {
        read_tileset(content, map_get(content, IMAGE_DETAILS), map_get(content, "<tile>"), tileset);
    }
}

void tmx_unpack_layer_appearance(struct layer *layer)
{
    const struct value *content = map_get(&layer->residue, CONTENT);
    const struct value *image = value_get_nested(&layer->residue, CONTENT ".<image>.0");
    layer->repeats_x = text_equal(text_member(content, "repeatx"), "1");
    layer->repeats_y = text_equal(text_member(content, "repeaty"), "1");
    layer->colour_key =
        colour_key_from(xml_is(image, "image") ? xml_attribute(image, "trans") : NULL);
}

void tmx_unpack_object_appearance(struct object *object)
{
    object->hidden = text_equal(text_member(map_get(&object->residue, CONTENT), "visible"), "0");
}

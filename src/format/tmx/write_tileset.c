/* Each <tileset>, and one more for the tiles that fit none. */
#include <inttypes.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/swatch.h"
#include "format/tmx/writer.h"

#define ORPHANS_NAME "other tiles"

enum { MOST_SWATCHES = 256 }; /* in one tileset */

/* If the game gives only the image's name, uses the map's old path to it, or the map's folder. */
static struct value locate_art(const struct tmx_writer *to, const struct numbered_set *set)
{
    const struct tileset *tileset = set->tileset;
    char *key = text_format("art %" PRId32, tileset->source);
    const struct value *known = residue_get(&to->map.level->residue, STYLE, key);
    free(key);
    if (value_is(known, VALUE_PATH)) {
        return value_copy(known);
    }
    char *path = path_resolve(to->map.folder, tileset->image.bytes);
    const struct value beside = value_path(path, NULL);
    if (set->used > 0 && !to->output->options->alone && !file_exists(path)) {
        report_add(to->output->report, NOTE_INFO,
                   "to see the tiles of %s in Tiled, put %s beside the map", tileset->name,
                   tileset->image.bytes);
    }
    free(path);
    return beside;
}

static int64_t pixels_for(int64_t tiles, int64_t tile, const struct tileset *tileset)
{
    const int64_t pixels =
        2 * (int64_t)tileset->margin.x + tiles * (tile + tileset->spacing.x) - tileset->spacing.x;
    return CLAMP(pixels, 0, INT32_MAX);
}

static void add_details(const struct numbered_set *set, struct value *attributes)
{
    const struct tileset *tileset = set->tileset;
    const struct value *details = residue_get(&tileset->residue, CONTENT, IMAGE_DETAILS);
    if (!details) {
        details = residue_get(&tileset->residue, STYLE, IMAGE_DETAILS);
    }
    if (value_is(details, VALUE_MAP)) {
        for (size_t i = 0; i < details->count; i++) {
            map_set(attributes, details->members[i].key, value_copy(&details->members[i].value));
        }
    } else if (set->pixels.x > 0) {
        map_add(attributes, "width", attribute_from_int(set->pixels.x));
        map_add(attributes, "height", attribute_from_int(set->pixels.y));
    } else if (set->columns > 0 && tileset->rows > 0) {
        map_add(attributes, "width",
                attribute_from_int(pixels_for(set->columns, tileset->tile_width, tileset)));
        map_add(attributes, "height",
                attribute_from_int(pixels_for(tileset->rows, tileset->tile_height, tileset)));
    }
}

static void embed(struct value *image, const struct value *bytes)
{
    struct buffer text = {0};
    struct value *data = list_add(image, xml_element("data"));
    base64_encode(bytes->bytes, bytes->count, &text);
    map_add(xml_edit_attributes(data), "encoding", value_text("base64"));
    list_add(data, value_text(buffer_text(&text)));
    buffer_clear(&text);
}

static struct value image_element(const struct tmx_writer *to, const struct numbered_set *set)
{
    const struct value *image = &set->tileset->image;
    struct value element = xml_element("image");
    struct value *attributes = xml_edit_attributes(&element);
    if (image->type != VALUE_BYTES) {
        map_add(attributes, "source",
                image->type == VALUE_PATH ? value_copy(image) : locate_art(to, set));
    } else if (!set->numbered_by_map) {
        map_add(attributes, "format", value_text("png"));
    }
    add_details(set, attributes);
    if (image->type == VALUE_BYTES) {
        embed(&element, image);
    }
    return element;
}

static struct value tile_element(size_t id)
{
    struct value tile = xml_element("tile");
    map_add(xml_edit_attributes(&tile), "id", attribute_from_int((int64_t)id));
    return tile;
}

/* Takes `node`. */
static void write_child(struct tmx_writer *to, struct tmx_element *parent, struct value node)
{
    tmx_element_advance(parent);
    xml_write_node(&to->xml, &node);
    value_clear(&node);
}

/* Lets Tiled show a tile that has no art. Older versions load embedded images only in a <tile>. */
static void write_swatch(struct tmx_writer *to, size_t id, struct tile tile, struct cell size,
                         struct tmx_element *parent)
{
    struct value bytes = swatch_png(to->map.level->game, tile, size);
    if (bytes.type == VALUE_BYTES) {
        struct value element = tile_element(id);
        struct value *image = list_add(&element, xml_element("image"));
        map_add(xml_edit_attributes(image), "format", value_text("png"));
        embed(image, &bytes);
        write_child(to, parent, element);
    }
    value_clear(&bytes);
}

static void write_swatches(struct tmx_writer *to, const struct numbered_set *set,
                           struct tmx_element *parent)
{
    const struct tileset *tileset = set->tileset;
    const struct cell size = {tileset->tile_width, tileset->tile_height};
    for (int32_t id = 0; id < MIN(set->count, MOST_SWATCHES); id++) {
        write_swatch(to, (size_t)id, tile_with_id(tileset->source, set->columns, id), size, parent);
    }
}

static void write_pictures(struct tmx_writer *to, const struct numbered_set *set,
                           struct tmx_element *parent)
{
    const struct value *images = &set->tileset->image;
    if (value_as_text(images, NULL) || images->type == VALUE_BYTES) {
        write_child(to, parent, image_element(to, set));
    } else if (images->type == VALUE_NULL && set->of_game) {
        write_swatches(to, set, parent);
    }
    /* A collection from a map has kept its <tile> elements. */
    const bool from_map = residue_get(&set->tileset->residue, STYLE, "firstgid") != NULL;
    for (size_t i = 0; images->type == VALUE_LIST && !from_map && i < images->count; i++) {
        if (images->items[i].type == VALUE_PATH) {
            struct value tile = tile_element(i);
            struct value *image = list_add(&tile, xml_element("image"));
            map_add(xml_edit_attributes(image), "source", value_copy(&images->items[i]));
            write_child(to, parent, tile);
        }
    }
}

/* `position` counts from 1, and is the source that a reader assumes. */
static void write_tileset(struct tmx_writer *to, const struct numbered_set *set, int32_t position)
{
    const struct tileset *tileset = set->tileset;
    const struct value none = {0};
    const struct value *residue = set->of_game ? &none : &tileset->residue;
    const bool external = residue_get(residue, STYLE, "file");
    const struct property_owner owner = {to->map.folder};
    struct value notes = {0};
    if (!external && (to->map.names_game || set->of_game || tileset->source != position)) {
        map_add(&notes, "source", value_int(tileset->source));
    }
    if (tileset->margin.x != tileset->margin.y || tileset->spacing.x != tileset->spacing.y) {
        report_add(
            to->output->report, NOTE_LOSS,
            "the vertical margin and spacing of tileset %s, which differ from the horizontal",
            tileset->name);
    }
    const struct value defaults =
        tmx_default_tileset(tileset, set->first, set->columns, set->count);
    struct tmx_element element;
    tmx_element_begin(&element, &to->xml, "tileset",
                      tmx_residue_attributes(residue, defaults, tileset_rules),
                      properties_write(&owner, NULL, notes, residue), residue);
    if (!external) {
        write_pictures(to, set, &element);
    }
    tmx_element_end(&element);
}

static void write_orphans(struct tmx_writer *to)
{
    const struct tile_table *orphans = &to->numbering.orphans;
    const struct value none = {0};
    struct value notes = {0};
    struct value *listed = map_add(&notes, "tiles", value_list());
    struct buffer text = {0};
    for (size_t i = 0; i < orphans->count; i++) {
        buffer_truncate(&text, 0);
        tile_write(orphans->tiles[i], &text);
        list_add(listed, value_text(buffer_text(&text)));
    }
    buffer_clear(&text);
    report_add(to->output->report, NOTE_INFO,
               "%zu tile%s, such as %s, had no place in a tileset and went into '" ORPHANS_NAME "'",
               orphans->count, text_plural(orphans->count), listed->items[0].bytes);

    char name[] = ORPHANS_NAME;
    const struct cell size = to->map.cell;
    const struct tileset tileset = {.name = name, .tile_width = size.x, .tile_height = size.y};
    const struct property_owner owner = {to->map.folder};
    struct tmx_element element;
    tmx_element_begin(
        &element, &to->xml, "tileset",
        tmx_default_tileset(&tileset, to->numbering.first_orphan, 0, (int64_t)orphans->count),
        properties_write(&owner, NULL, notes, &none), &none);
    for (size_t id = 0; id < MIN(orphans->count, MOST_SWATCHES); id++) {
        write_swatch(to, id, orphans->tiles[id], size, &element);
    }
    tmx_element_end(&element);
}

void tmx_write_tilesets(struct tmx_writer *to, struct tmx_element *parent)
{
    int32_t position = 0;
    for (size_t i = 0; i < to->numbering.count; i++) {
        if (to->numbering.sets[i].first > 0) {
            tmx_element_advance(parent);
            write_tileset(to, &to->numbering.sets[i], ++position);
        }
    }
    if (to->numbering.orphans.count > 0) {
        tmx_element_advance(parent);
        write_orphans(to);
    }
}

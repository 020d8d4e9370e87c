/* Reads tilesets, in the map or in files of their own. */
#include <inttypes.h>
#include <string.h>

#include "base/base64.h"
#include "base/path.h"
#include "format/tileset_image.h"
#include "format/tmx/appearance.h"
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/reader.h"
#include "format/tmx/tile_data.h"

/* For all image collections together, gaps included. Tiles past it only lack their picture. */
#define MOST_COLLECTION_SLOTS MEBI

static bool read_image(const struct value *image, struct value *out, struct error *error)
{
    const struct value *source = map_get(xml_attributes(image), "source");
    const char *text = xml_text(xml_child(image, "data"));
    if (value_is(source, VALUE_PATH)) {
        *out = value_copy(source);
    } else if (*text) {
        struct buffer bytes = {0};
        const bool ok = base64_decode(text, strlen(text), &bytes, error);
        *out = value_bytes(buffer_text(&bytes), bytes.size);
        buffer_clear(&bytes);
        return ok;
    }
    return true;
}

static bool read_collection(struct tmx_reader *from, const struct value *element,
                            struct value *images, struct error *error)
{
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        const struct value *tile = &element->items[i];
        const struct value *source = map_get(xml_attributes(xml_child(tile, "image")), "source");
        int32_t id = 0;
        if (!xml_is(tile, "tile") || !value_is(source, VALUE_PATH)) {
            continue;
        }
        if (!attribute_required(tile, "id", 0, INT32_MAX, &id, error)) {
            return false;
        }
        const size_t added = (size_t)id < images->count ? 0 : (size_t)id + 1 - images->count;
        if (added > MOST_COLLECTION_SLOTS - from->collection_slots) {
            continue;
        }
        from->collection_slots += added;
        while (images->count <= (size_t)id) {
            list_add(images, (struct value){0});
        }
        value_clear(&images->items[id]);
        images->items[id] = value_copy(source);
    }
    return true;
}

static void read_alignment(const struct value *element, struct tileset *tileset)
{
    for (int i = 0; alignment_names[ALIGN_TOP_LEFT + i]; i++) {
        if (text_equal(xml_attribute(element, "objectalignment"),
                       alignment_names[ALIGN_TOP_LEFT + i])) {
            const div_t place = div(i, 3);
            residue_set(&tileset->residue, STYLE, "anchor",
                        pair_from((struct point){place.rem / 2.0, place.quot / 2.0}));
        }
    }
}

/* Only drawing needs this, so a bad number counts as 0. */
static void read_offset(const struct value *element, struct tileset *tileset)
{
    const struct value *offset = xml_child(element, "tileoffset");
    struct cell by = {0};
    struct error ignored;
    attribute_int(offset, "x", INT32_MIN, INT32_MAX, &by.x, &ignored);
    attribute_int(offset, "y", INT32_MIN, INT32_MAX, &by.y, &ignored);
    if (by.x != 0 || by.y != 0) {
        residue_set(&tileset->residue, STYLE, "offset", pair_from((struct point){by.x, by.y}));
    }
}

/* Old files give neither columns nor a count, and the oldest not even the image's size. */
static bool read_layout(const struct tmx_reader *from, const struct value *element,
                        struct tileset *tileset, struct error *error)
{
    const struct value *image = xml_child(element, "image");
    struct cell pixels = {0};
    int32_t count = 0;
    if (!attribute_int(element, "columns", 0, INT32_MAX, &tileset->columns, error) ||
        !attribute_int(element, "tilecount", 0, INT32_MAX, &count, error) ||
        !attribute_int(image, "width", 0, INT32_MAX, &pixels.x, error) ||
        !attribute_int(image, "height", 0, INT32_MAX, &pixels.y, error)) {
        return false;
    }
    if (tileset->columns == 0 && pixels.x == 0 && !from->input->options->alone) {
        image_measure(&tileset->image, &pixels);
    }
    const struct cell fitting = image_tiles_in(tileset, pixels);
    if (tileset->image.type == VALUE_LIST) {
        tileset->columns = 0;
    } else if (tileset->columns == 0 && image) {
        tileset->columns = fitting.x;
    }
    if (tileset->columns > 0) {
        tileset->rows = count > 0 ? (count - 1) / tileset->columns + 1 : fitting.y;
    }
    return true;
}

/* Fills in what the model has of a <tileset>, in the map or in a file of its own. */
static bool read_definition(struct tmx_reader *from, const struct value *element,
                            struct tileset *tileset, struct error *error)
{
    const int32_t most = LIMIT_CELL_PIXELS;
    const struct value *image = xml_child(element, "image");
    if (xml_attribute(element, "name")) {
        text_replace(&tileset->name, xml_attribute(element, "name"));
    }
    if (!attribute_int(element, "tilewidth", 0, INT32_MAX, &tileset->tile_width, error) ||
        !attribute_int(element, "tileheight", 0, INT32_MAX, &tileset->tile_height, error) ||
        !attribute_int(element, "margin", 0, most, &tileset->margin.x, error) ||
        !attribute_int(element, "spacing", 0, most, &tileset->spacing.x, error)) {
        return false;
    }
    tileset->tile_width = CLAMP(tileset->tile_width, 1, most);
    tileset->tile_height = CLAMP(tileset->tile_height, 1, most);
    tileset->margin.y = tileset->margin.x;
    tileset->spacing.y = tileset->spacing.x;
    read_alignment(element, tileset);
    read_offset(element, tileset);
    tmx_read_appearance(element, tileset);
    return (image ? read_image(image, &tileset->image, error)
                  : read_collection(from, element, &tileset->image, error)) &&
           read_layout(from, element, tileset, error);
}

static void read_external(struct tmx_reader *from, const struct value *path,
                          struct tileset *tileset, struct value *notes)
{
    const struct value *root = tmx_read_file(from, path, "tileset");
    const struct property_owner owner = {from->map.folder};
    struct value unwanted = {0}; /* residue, which stays in the tileset's own file */
    struct error error;
    free(tileset->name);
    tileset->name = path_stem(path->bytes);
    residue_set(&tileset->residue, STYLE, "file", value_copy(path));
    if (root && !(read_definition(from, root, tileset, &error) &&
                  properties_read(&owner, root, NULL, notes, &unwanted, &error))) {
        report_add(from->input->report, NOTE_WARNING, "%s: %s", path->bytes, error.message);
    }
    tmx_read_tile_data(root, tileset);
    value_clear(&unwanted);
}

/* Leaves of <image> only what the writer cannot make again. */
static void take_image(struct value *element, struct tileset *tileset)
{
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        struct value *image = &element->items[i];
        if (!xml_is(image, "image")) {
            continue;
        }
        if (tileset->image.type != VALUE_NULL) {
            const bool is_content = xml_attribute(image, "trans");
            struct value details = value_take(xml_edit_attributes(image));
            map_remove(&details, "source");
            residue_set(&tileset->residue, is_content ? CONTENT : STYLE, IMAGE_DETAILS, details);
            value_clear(image);
            *image = value_int(1);
        }
        return;
    }
}

static bool read_element(struct tmx_reader *from, struct value *element, uint32_t first,
                         struct tileset *tileset, struct value *notes, struct error *error)
{
    const struct value *path = map_get(xml_attributes(element), "source");
    const struct property_owner owner = {from->map.folder};
    if (path && path->count > 0) {
        read_external(from, path, tileset, notes);
    } else if (read_definition(from, element, tileset, error)) {
        take_image(element, tileset);
    } else {
        return false;
    }
    if (!properties_read(&owner, element, NULL, notes, &tileset->residue, error) ||
        !tmx_residue_take(&tileset->residue, element, tileset_rules, error)) {
        return false;
    }
    residue_set(&tileset->residue, STYLE, "firstgid", value_int(first));
    tmx_residue_note_spellings(
        &tileset->residue, element,
        tmx_default_tileset(tileset, first, tileset->columns, tmx_tile_count(tileset)));
    return true;
}

static bool source_is_unused(const struct tmx_reader *from, int64_t source)
{
    return source >= INT32_MIN && source <= INT32_MAX &&
           !table_get(&from->sources, (uint64_t)source);
}

/* The source number in its wowed.* property, else the tileset's place in the map, from 1. */
static int32_t choose_source(struct tmx_reader *from, const struct value *note)
{
    const struct tilesets *of_game = &from->level->game->tilesets;
    int64_t source = value_as_int(note, INT64_MAX);
    if (!source_is_unused(from, source)) {
        source = (int64_t)from->sources.count + 1;
        while (!source_is_unused(from, source) ||
               (from->map.names_game && tilesets_find(of_game, (int32_t)source))) {
            source++;
        }
    }
    table_set(&from->sources, (uint64_t)source, 1);
    return (int32_t)source;
}

/*
 * Returns whether the tileset is only wowed's export of `original`, the game's, with nothing added.
 */
static bool matches_game_tileset(const struct tileset *tileset, const struct tileset *original)
{
    const struct value *image = &tileset->image;
    const bool is_its_art = original->image.type == VALUE_TEXT && image->type == VALUE_PATH &&
                            text_equal(path_name(image->bytes), original->image.bytes);
    const bool same_image =
        is_its_art || image->type == VALUE_NULL || value_equal(image, &original->image);
    return same_image && text_equal(tileset->name, original->name) &&
           tileset->tile_width == original->tile_width &&
           tileset->tile_height == original->tile_height &&
           cell_equal(tileset->margin, original->margin) &&
           cell_equal(tileset->spacing, original->spacing) &&
           !map_get(&tileset->residue, CONTENT) && !residue_get(&tileset->residue, STYLE, "file") &&
           !residue_get(&tileset->residue, STYLE, "anchor");
}

static void adopt(struct tmx_reader *from, struct tileset *tileset, bool noted)
{
    struct level *level = from->level;
    const struct tileset *original = tilesets_find(&level->game->tilesets, tileset->source);
    if (!noted || !original || !matches_game_tileset(tileset, original)) {
        tilesets_add_copy(&level->tilesets, tileset);
    } else if (original->image.type == VALUE_NULL) {
        /* To Tiled it is a collection, whose columns the user may change to suit the window. */
        tileset->columns = original->columns;
    } else if (original->image.type == VALUE_TEXT && tileset->image.type == VALUE_PATH) {
        /* The game knows its art only by name, and the map knows where it lies. */
        char *key = text_format("art %" PRId32, tileset->source);
        residue_set(&level->residue, STYLE, key, value_copy(&tileset->image));
        free(key);
    }
}

bool tmx_read_tileset(struct tmx_reader *from, struct value *element, struct error *error)
{
    int32_t first = 0;
    if (!attribute_required(element, "firstgid", 1, GID_NUMBER, &first, error)) {
        return false;
    }
    if ((uint32_t)first <= from->highest_number) {
        return error_set(error, "a tileset must come before the layers that use it");
    }
    if (from->range_count >= LIMIT_TILESETS) {
        return error_set(error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
    }
    struct tilesets scratch = {0};
    struct tileset *tileset = tilesets_add(&scratch, 0, "");
    struct value notes = {0};
    tileset->tile_width = from->map.cell.x;
    tileset->tile_height = from->map.cell.y;
    const bool ok = read_element(from, element, (uint32_t)first, tileset, &notes, error);
    if (ok && value_is(map_get(&notes, "tiles"), VALUE_LIST)) {
        tmx_add_gid_range(from,
                          (struct gid_range){(uint32_t)first, .listed = map_take(&notes, "tiles")});
    } else if (ok) {
        tileset->source = choose_source(from, map_get(&notes, "source"));
        adopt(from, tileset, map_get(&notes, "source"));
        tmx_read_tile_prototypes(from, tileset);
        tmx_add_gid_range(from,
                          (struct gid_range){(uint32_t)first, tileset->source, tileset->columns});
    }
    value_clear(&notes);
    tilesets_clear(&scratch);
    return ok;
}

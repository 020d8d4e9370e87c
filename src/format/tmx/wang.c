#include "format/tmx/wang.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/residue.h"

enum { BITS_OF_OLD_COLOUR = 4, OLD_COLOUR_MASK = 0xF };

/* Each element may be NULL. `tiles` is a list or an element, with <tile>s among its items. */
struct sources {
    const struct value *tiles, *wangsets, *terraintypes, *transformations;
};

struct wang_reader {
    struct tileset *tileset;
    const struct value *tiles;
    struct table tile_positions; /* by a tile's id: where it is in `tiles`, plus one */
};

static size_t item_count(const struct value *list)
{
    return list && list->type == VALUE_LIST ? list->count : 0;
}

static const char *text_or_empty(const struct value *element, const char *attribute)
{
    const char *text = xml_attribute(element, attribute);
    return text ? text : "";
}

static bool is_set(const struct value *element, const char *attribute)
{
    return text_lists("1 true", text_or_empty(element, attribute));
}

static double probability_of(const struct value *element)
{
    struct error ignored;
    double probability = 1;
    return attribute_real(element, "probability", &probability, &ignored) ? MAX(probability, 0) : 1;
}

/* Returns the tile id that the attribute holds, or -1 if it holds none. */
static int32_t read_id(const struct value *element, const char *attribute)
{
    struct error ignored;
    int32_t id = -1;
    return attribute_int(element, attribute, 0, INT32_MAX, &id, &ignored) ? id : -1;
}

static void add_tile(const struct wang_reader *reader, int32_t id, struct wang_tile tile,
                     struct wang_set *set)
{
    const uint32_t position = table_get(&reader->tile_positions, (uint64_t)id);
    tile.tile = tile_with_id(0, reader->tileset->columns, id);
    tile.probability = position > 0 ? probability_of(&reader->tiles->items[position - 1]) : 1;
    *ARRAY_PUSH(set->tiles, set->tile_count) = tile;
}

static size_t add_colours(const struct value *parent, const char *name, struct wang_set *set)
{
    const size_t before = set->colour_count;
    for (size_t i = 0; i < item_count(parent); i++) {
        const struct value *item = &parent->items[i];
        if (xml_is(item, name)) {
            wang_set_add_colour(set, text_or_empty(item, "name"), probability_of(item));
        }
    }
    return set->colour_count - before;
}

/* Eight numbers with commas, or before 1.5 a hexadecimal digit for each, the first one last. */
static bool read_wang_id(const char *text, int64_t *colours)
{
    const bool is_old = text_starts_with(text, "0x");
    const unsigned long digits = is_old ? strtoul(text, NULL, 0) : 0;
    for (size_t i = 0; i < NEIGHBOUR_COUNT; i++) {
        colours[i] = (int64_t)(digits >> i * BITS_OF_OLD_COLOUR & OLD_COLOUR_MASK);
        if (!is_old && !number_scan_int(&text, &colours[i])) {
            return false;
        }
        text += strspn(text, ", ");
    }
    return true;
}

/* Before 1.5, corners had colours of their own, which the set lists after `edge_colours` others. */
static bool read_places(const struct value *element, const char *type, size_t edge_colours,
                        struct wang_tile *tile)
{
    static const uint8_t clockwise_from_top[NEIGHBOUR_COUNT] = {0, 5, 3, 7, 1, 6, 2, 4};
    int64_t colours[NEIGHBOUR_COUNT];
    if (!read_wang_id(text_or_empty(element, "wangid"), colours)) {
        return false;
    }
    for (size_t i = 0; i < NEIGHBOUR_COUNT; i++) {
        const bool is_corner = i % 2 == 1;
        const size_t skipped = is_corner ? edge_colours : 0;
        if (colours[i] < 0 || (uint64_t)colours[i] > MOST_WANG_COLOURS - skipped) {
            return false;
        }
        if (colours[i] > 0 && !text_equal(type, is_corner ? "edge" : "corner")) {
            tile->places[clockwise_from_top[i]] = (uint8_t)((size_t)colours[i] + skipped);
        }
    }
    return true;
}

static void read_set(const struct wang_reader *reader, const struct value *element,
                     struct wang_set *set)
{
    const size_t edge_colours = add_colours(element, "wangedgecolor", set);
    add_colours(element, "wangcornercolor", set);
    add_colours(element, "wangcolor", set);
    for (size_t i = XML_FIRST_CHILD; i < element->count; i++) {
        const struct value *item = &element->items[i];
        const int32_t id = xml_is(item, "wangtile") ? read_id(item, "tileid") : -1;
        struct wang_tile tile = {0};
        /* Old files may list a tile again as it is when flipped, which Tiled now ignores too. */
        if (id >= 0 && !is_set(item, "hflip") && !is_set(item, "vflip") && !is_set(item, "dflip") &&
            read_places(item, xml_attribute(element, "type"), edge_colours, &tile)) {
            add_tile(reader, id, tile, set);
        }
    }
}

/* A tile's `terrain` numbers its corners from 0, row by row, and leaves out those without one. */
static void read_old_terrains(const struct wang_reader *reader, const struct value *types,
                              struct wang_set *set)
{
    static const struct cell corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    add_colours(types, "terrain", set);
    for (size_t i = 0; i < item_count(reader->tiles); i++) {
        const struct value *element = &reader->tiles->items[i];
        const char *text = xml_attribute(element, "terrain");
        const int32_t id = text && xml_is(element, "tile") ? read_id(element, "id") : -1;
        if (id < 0) {
            continue;
        }
        struct wang_tile tile = {0};
        for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
            int64_t number;
            if (number_scan_int(&text, &number) && number >= 0 && number < MOST_WANG_COLOURS) {
                tile.places[wang_place_toward(corners[corner])] = (uint8_t)(number + 1);
            }
            text += *text == ',';
        }
        add_tile(reader, id, tile, set);
    }
}

static void read_sets(const struct sources *from, struct tileset *tileset)
{
    if (!from->wangsets && !from->terraintypes) {
        return;
    }
    struct wang_sets *sets = &tileset->wang_sets;
    struct wang_reader reader = {tileset, from->tiles};
    for (size_t i = 0; i < item_count(from->tiles); i++) {
        if (xml_is(&from->tiles->items[i], "tile")) {
            const int32_t id = read_id(&from->tiles->items[i], "id");
            table_set(&reader.tile_positions, (uint64_t)id, (uint32_t)i + 1);
        }
    }
    wang_sets_clear(sets);
    if (from->terraintypes) {
        read_old_terrains(&reader, from->terraintypes, wang_sets_add(sets, "Terrains"));
    }
    for (size_t i = 0; i < item_count(from->wangsets); i++) {
        const struct value *element = &from->wangsets->items[i];
        if (xml_is(element, "wangset")) {
            read_set(&reader, element, wang_sets_add(sets, text_or_empty(element, "name")));
        }
    }
    for (size_t i = 0; i < sets->count; i++) {
        sets->items[i].transformations = (struct wang_transformations){
            .rotate = is_set(from->transformations, "rotate"),
            .mirror = is_set(from->transformations, "hflip"),
            .flip = is_set(from->transformations, "vflip"),
            .prefer_untransformed = is_set(from->transformations, "preferuntransformed"),
        };
    }
    table_clear(&reader.tile_positions);
}

void tmx_read_wang_sets(const struct value *root, struct tileset *tileset)
{
    const struct sources from = {root, xml_child(root, "wangsets"), xml_child(root, "terraintypes"),
                                 xml_child(root, "transformations")};
    read_sets(&from, tileset);
}

static const struct value *first_kept(const struct tileset *tileset, const char *key)
{
    const struct value *elements = residue_get(&tileset->residue, CONTENT, key);
    return item_count(elements) > 0 ? &elements->items[0] : NULL;
}

void tmx_unpack_wang_sets(struct tileset *tileset)
{
    const struct sources from = {
        residue_get(&tileset->residue, CONTENT, "<tile>"),
        first_kept(tileset, "<wangsets>"),
        first_kept(tileset, "<terraintypes>"),
        first_kept(tileset, "<transformations>"),
    };
    read_sets(&from, tileset);
}

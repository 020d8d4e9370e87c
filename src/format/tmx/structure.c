#include "format/tmx/structure.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/appearance.h"
#include "format/tmx/attributes.h"
#include "format/tmx/carried_numbers.h"
#include "format/tmx/defaults.h"
#include "format/tmx/settings.h"
#include "format/tmx/tile_data.h"
#include "format/tmx/wang.h"
#include "model/level_projection.h"

/* Null if the residue lacks it, or has a value of another type. */
static struct value take_content(struct value *residue, const char *key, enum value_type type)
{
    if (!value_is(residue_get(residue, CONTENT, key), type)) {
        return (struct value){0};
    }
    return map_take(map_find(residue, CONTENT), key);
}

/* Unpacking leaves emptied parts in place, so that packing keeps their order. */
static void drop_empty_parts(struct value *residue)
{
    static const char *const parts[] = {CONTENT, STYLE};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const struct value *part = map_get(residue, parts[i]);
        if (part && part->count == 0) {
            map_remove(residue, parts[i]);
        }
    }
}

/* Where an image layer's <image> names its file, or NULL. */
static struct value *image_source(struct value *residue)
{
    struct value *image = value_find_nested(residue, CONTENT ".<image>.0");
    return xml_is(image, "image") ? map_find(xml_edit_attributes(image), "source") : NULL;
}

/* `groups` are those that the layer may lie in. */
static void unpack_layer(const struct groups *groups, struct layer *layer)
{
    struct value *residue = &layer->residue;
    const int64_t number = value_as_int(residue_get(residue, CONTENT, IN_GROUP), 0);
    if (number > 0 && (uint64_t)number <= groups->count) {
        layer->group = groups->items[number - 1]->id;
        take_content(residue, IN_GROUP, VALUE_INT);
    }
    layer->hidden_itself = take_content(residue, HIDDEN_ITSELF, VALUE_BOOL).boolean;
    layer->fields = take_content(residue, CUSTOM_PROPERTIES, VALUE_MAP);
    struct value *source = image_source(residue);
    if (source) {
        layer->image = value_take(source);
    }
    tmx_settings_unpack(tmx_layer_settings, residue, layer);
    tmx_numbers_unpack(residue);
    tmx_unpack_layer_appearance(layer);
}

struct value tmx_pack_layer(const struct level *level, const struct layer *layer)
{
    struct value residue = value_copy(&layer->residue);
    const size_t position = groups_position(&level->groups, layer->group);
    if (position < level->groups.count) {
        struct value *content = map_find(&residue, CONTENT);
        if (!value_is(content, VALUE_MAP)) {
            content = map_set(&residue, CONTENT, value_map());
        }
        map_remove(content, IN_GROUP);
        map_insert(content, 0, IN_GROUP, value_int((int64_t)position + 1));
    }
    if (layer->hidden_itself) {
        tmx_residue_insert(&residue, layer_rules, HIDDEN_ITSELF, value_bool(true));
    }
    if (layer->fields.count > 0) {
        tmx_residue_insert(&residue, layer_rules, CUSTOM_PROPERTIES, value_copy(&layer->fields));
    }
    if (layer->image.type != VALUE_NULL) {
        if (!image_source(&residue)) {
            struct value *images = residue_set(&residue, CONTENT, "<image>", value_list());
            struct value *image = list_add(images, xml_element("image"));
            map_add(xml_edit_attributes(image), "source", (struct value){0});
        }
        value_clear(image_source(&residue));
        *image_source(&residue) = value_copy(&layer->image);
    }
    tmx_numbers_pack(&residue);
    tmx_settings_pack(tmx_layer_settings, layer_rules, layer, &residue);
    drop_empty_parts(&residue);
    return residue;
}

/* Tiled's id where there is one, so that a group has the same id in every version of its map. */
static uint32_t group_id(const struct groups *groups, const struct value *residue)
{
    const int64_t id = value_as_int(residue_get(residue, STYLE, "id"), 0);
    if (id > 0 && id <= INT32_MAX && groups_position(groups, (uint32_t)id) == groups->count) {
        return (uint32_t)id;
    }
    return UINT32_MAX - (uint32_t)groups->count;
}

static void unpack_groups(struct level *level)
{
    struct value list = take_content(&level->residue, LAYER_GROUPS, VALUE_LIST);
    for (size_t i = 0; i < MIN(list.count, LIMIT_LAYERS); i++) {
        const struct value *entry = &list.items[i];
        const struct value *residue = map_get(entry, "residue");
        const struct layer blank = layer_blank(LAYER_OPAQUE, 1, 1);
        struct layer *group = layer_new_like(&blank);
        group->id = group_id(&level->groups, residue);
        group->name = text_copy(value_as_text(map_get(entry, "name"), ""));
        group->hidden = value_as_bool(map_get(entry, "hidden"), false);
        pair_read(map_get(entry, "offset"), &group->offset);
        if (value_is(residue, VALUE_MAP)) {
            group->residue = value_copy(residue);
        }
        unpack_layer(&level->groups, group);
        groups_add(&level->groups, group);
    }
    value_clear(&list);
}

struct value tmx_group_entry(const struct layer *group, struct value residue)
{
    struct value entry = value_map();
    map_add(&entry, "name", value_text(group->name));
    if (group->offset.x != 0 || group->offset.y != 0) {
        map_add(&entry, "offset", pair_from(group->offset));
    }
    if (group->hidden) {
        map_add(&entry, "hidden", value_bool(true));
    }
    map_add(&entry, "residue", residue);
    return entry;
}

struct value tmx_pack_map(const struct level *level)
{
    struct value residue = value_copy(&level->residue);
    struct value list = {0};
    tmx_numbers_pack(&residue);
    tmx_settings_pack(tmx_map_settings, map_rules, &level->projection, &residue);
    for (size_t i = 0; i < level->groups.count; i++) {
        const struct layer *group = level->groups.items[i];
        list_add(&list, tmx_group_entry(group, tmx_pack_layer(level, group)));
    }
    if (list.count > 0) {
        residue_set(&residue, CONTENT, LAYER_GROUPS, list);
    }
    drop_empty_parts(&residue);
    return residue;
}

/* The offset and the tiles' data are only read: their elements stay in the residue. */
static void unpack_tileset(struct tileset *tileset)
{
    const struct value *first = residue_get(&tileset->residue, STYLE, "firstgid");
    const int64_t number = value_as_int(first, 0);
    struct point offset;
    tileset->reflows = first != NULL;
    tileset->first_number = (int32_t)CLAMP(number, 0, INT32_MAX);
    if (pair_read(residue_get(&tileset->residue, STYLE, "offset"), &offset) &&
        MAX(fabs(offset.x), fabs(offset.y)) <= LIMIT_CELL_PIXELS) {
        tileset->offset = offset;
    }
    tmx_settings_unpack(tmx_tileset_settings, &tileset->residue, tileset);
    tmx_numbers_unpack(&tileset->residue);
    tmx_read_tile_data(residue_get(&tileset->residue, CONTENT, "<tile>"), tileset);
    tmx_unpack_wang_sets(tileset);
    tmx_unpack_tileset_appearance(tileset);
}

struct value tmx_pack_tileset(const struct tileset *tileset)
{
    struct value residue = value_copy(&tileset->residue);
    if (tileset->reflows) {
        residue_set(&residue, STYLE, "firstgid", value_int(tileset->first_number));
    }
    tmx_numbers_pack(&residue);
    tmx_settings_pack(tmx_tileset_settings, tileset_rules, tileset, &residue);
    return residue;
}

void tmx_unpack_structure(struct level *level)
{
    tmx_settings_unpack(tmx_map_settings, &level->residue, &level->projection);
    tmx_numbers_unpack(&level->residue);
    level->wide_picture = !tmx_names_game(level);
    unpack_groups(level);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        unpack_tileset(&level->tilesets.items[i]);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        unpack_layer(&level->groups, level->layers[i]);
    }
}

static void replace_value(struct value *old, struct value new)
{
    value_clear(old);
    *old = new;
}

struct level tmx_pack_structure(const struct level *level)
{
    struct level packed = level_view_in_tiles(level);
    packed.residue = tmx_pack_map(level);
    packed.groups = groups_copy(&level->groups);
    packed.tilesets.items = memory_new(level->tilesets.count, sizeof *packed.tilesets.items);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        packed.tilesets.items[i] = level->tilesets.items[i];
        packed.tilesets.items[i].residue = tmx_pack_tileset(&level->tilesets.items[i]);
    }
    for (size_t i = 0; i < level->groups.count; i++) {
        replace_value(&packed.groups.items[i]->residue,
                      tmx_pack_layer(level, level->groups.items[i]));
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        packed.layers[i]->residue = tmx_pack_layer(level, level->layers[i]);
    }
    return packed;
}

void tmx_packed_clear(struct level *packed)
{
    for (size_t i = 0; i < packed->tilesets.count; i++) {
        value_clear(&packed->tilesets.items[i].residue);
    }
    for (size_t i = 0; i < packed->layer_count; i++) {
        value_clear(&packed->layers[i]->residue);
    }
    free(packed->tilesets.items);
    groups_clear(&packed->groups);
    value_clear(&packed->residue);
    level_view_clear(packed);
}

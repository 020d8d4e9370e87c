/* The keys for games that follow from one level. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "base/path.h"
#include "format/ldtk/fields.h"
#include "format/ldtk/refresh.h"
#include "format/tileset_image.h"

static struct value colour_text(colour shade)
{
    struct buffer text = {0};
    buffer_printf(&text, "#%06" PRIX32, shade & 0xFFFFFF);
    return value_take_text(&text);
}

static struct value clamped_number(const struct value *definition, double number, bool is_whole)
{
    number = fmax(number, value_as_real(map_get(definition, "min"), number));
    number = fmin(number, value_as_real(map_get(definition, "max"), number));
    return tree_new_number(is_whole ? trunc(number) : round(number * 1000) / 1000);
}

/* Text of whole numbers as an object with those keys; null if it is anything else. */
static struct value named_numbers(const char *text, const char *const *keys, size_t count,
                                  struct value out)
{
    int32_t numbers[4];
    if (!scan_coordinates(text, count, numbers)) {
        value_clear(&out);
        return out;
    }
    for (size_t i = 0; i < count; i++) {
        map_add(&out, keys[i], value_int(numbers[i]));
    }
    return out;
}

/* What a game reads for one item, which may be NULL. */
static struct value value_for_games(const struct value *definition, const struct value *item)
{
    static const char *const point_keys[] = {"cx", "cy"};
    static const char *const tile_keys[] = {"x", "y", "w", "h"};
    const enum ldtk_type type = ldtk_field_type(definition);
    const struct value *own = ldtk_item_parameter(item);
    if (!own && type != LDTK_PATH) {
        own = ldtk_item_parameter(map_get(definition, "defaultOverride"));
    }
    const char *text = value_as_text(own, "");
    struct value tile = {0};
    if (!own && (type == LDTK_PATH || type > LDTK_COLOUR || tree_flag(definition, "canBeNull"))) {
        return (struct value){0};
    }
    switch (type) {
    case LDTK_INT:
    case LDTK_FLOAT:
        return clamped_number(definition, value_as_real(own, 0), type == LDTK_INT);
    case LDTK_BOOL:
        return value_bool(value_as_bool(own, false));
    case LDTK_TEXT:
        return ldtk_unescape_text(text);
    case LDTK_COLOUR:
        return colour_text((colour)tree_whole(own, 0));
    case LDTK_POINT:
        return named_numbers(text, point_keys, COUNT_OF(point_keys), value_map());
    case LDTK_TILE:
        map_add(&tile, "tilesetUid", tree_copy(definition, "tilesetUid"));
        return named_numbers(text, tile_keys, COUNT_OF(tile_keys), tile);
    default:
        return value_text(text);
    }
}

static const struct value *first_value(const struct value *instance)
{
    const struct value *value = map_get(instance, "__value");
    if (value_is(value, VALUE_LIST)) {
        return value->count > 0 ? value->items : NULL;
    }
    return value;
}

static const struct value *enum_value(const struct value *defs, const struct value *definition,
                                      const struct value *id)
{
    const bool is_enum = ldtk_field_type(definition) == LDTK_ENUM;
    return is_enum ? tree_find(ldtk_field_enum(defs, definition), "values", "id", id) : NULL;
}

static void refresh_field(const struct value *defs, const struct value *definition,
                          struct value *instance)
{
    const struct value *items = tree_list(instance, "realEditorValues");
    struct value value = value_list();
    if (tree_flag(definition, "isArray")) {
        for (size_t i = 0; i < items->count; i++) {
            list_add(&value, value_for_games(definition, &items->items[i]));
        }
    } else {
        value = value_for_games(definition, items->count > 0 ? items->items : NULL);
    }
    tree_update(instance, "__value", value);
    const struct value *first = first_value(instance);
    if (first && ldtk_field_type(definition) != LDTK_TILE) {
        first = map_get(enum_value(defs, definition, first), "tileRect");
    }
    const bool shows = first && tree_says(definition, "editorDisplayMode", "EntityTile");
    tree_update(instance, "__tile", shows ? value_copy(first) : (struct value){0});
}

static void refresh_fields(const struct ldtk_project *project, const struct value *definitions,
                           struct value *owner)
{
    for (size_t i = 0; i < definitions->count; i++) {
        const struct value *definition = &definitions->items[i];
        struct value *instance = ldtk_field_instance(owner, definition);
        if (instance && ldtk_field_type(definition) < LDTK_REFERENCE) {
            refresh_field(project->defs, definition, instance);
        }
    }
}

/* The colour that the owner's fields give it, else the one that `fallback` spells. */
static colour smart_colour(const struct value *defs, const struct value *definitions,
                           const struct value *owner, const char *fallback)
{
    colour shade = COLOUR(0);
    for (size_t i = 0; i < definitions->count; i++) {
        const struct value *definition = &definitions->items[i];
        const struct value *instance = ldtk_field_instance(owner, definition);
        const struct value *list = tree_list(instance, "__value");
        for (size_t at = 0; tree_flag(definition, "useForSmartColor") && at < MAX(list->count, 1);
             at++) {
            const struct value *value = list->count > 0 ? &list->items[at] : first_value(instance);
            const struct value *choice = enum_value(defs, definition, value);
            if (choice) {
                return COLOUR(tree_int(choice, "color", 0));
            }
            if (ldtk_field_type(definition) == LDTK_COLOUR &&
                colour_parse(value_as_text(value, ""), &shade)) {
                return shade;
            }
        }
    }
    colour_parse(fallback, &shade);
    return shade;
}

static struct value entity_tile(const struct value *definition, const struct value *entity)
{
    FOR_ITEMS(field, entity, "fieldInstances")
    {
        if (tree_get(field, "__tile")) {
            return tree_copy(field, "__tile");
        }
    }
    return tree_copy(definition, "tileRect");
}

static void refresh_entity(const struct ldtk_project *project, const struct value *body,
                           int32_t grid, struct value *entity)
{
    const struct value *definition =
        ldtk_definition(project->defs, "entities", map_get(entity, "defUid"));
    const struct value *fields = tree_list(definition, "fieldDefs");
    const struct cell pixel = tree_pair(entity, "px");
    refresh_fields(project, fields, entity);
    tree_update(entity, "__grid",
                tree_new_pair((pixel.x - (tree_real(definition, "pivotX", 0) == 1)) / grid,
                              (pixel.y - (tree_real(definition, "pivotY", 0) == 1)) / grid));
    if (map_get(definition, "tileRect")) {
        tree_update(entity, "__tile", entity_tile(definition, entity));
    }
    tree_update(
        entity, "__smartColor",
        colour_text(smart_colour(project->defs, fields, entity, tree_text(definition, "color"))));
    tree_update(entity, "__worldX", value_int(pixel.x + tree_int(body, "worldX", 0)));
    tree_update(entity, "__worldY", value_int(pixel.y + tree_int(body, "worldY", 0)));
}

static void refresh_layer(const struct ldtk_project *project, const struct value *body,
                          struct value *instance)
{
    const struct value *definition =
        ldtk_definition(project->defs, "layers", map_get(instance, "layerDefUid"));
    const struct value *tileset = ldtk_layer_tileset(project->defs, definition, instance);
    const struct cell size = ldtk_layer_size(body, definition, instance);
    tree_update(instance, "__cWid", value_int(size.x));
    tree_update(instance, "__cHei", value_int(size.y));
    tree_update(
        instance, "__pxTotalOffsetX",
        value_int(tree_int(instance, "pxOffsetX", 0) + tree_int(definition, "pxOffsetX", 0)));
    tree_update(
        instance, "__pxTotalOffsetY",
        value_int(tree_int(instance, "pxOffsetY", 0) + tree_int(definition, "pxOffsetY", 0)));
    tree_update(instance, "__tilesetDefUid", tree_copy(tileset, "uid"));
    tree_update(instance, "__tilesetRelPath", tree_copy(tileset, "relPath"));
    tree_update(instance, "levelId", tree_copy(body, "uid"));
    FOR_ITEMS(entity, instance, "entityInstances")
    {
        refresh_entity(project, body, ldtk_grid_size(definition), entity);
    }
}

static struct value number_list(const double *numbers, size_t count)
{
    struct value list = value_list();
    for (size_t i = 0; i < count; i++) {
        list_add(&list, tree_new_number(numbers[i]));
    }
    return list;
}

bool ldtk_measure_background(const struct ldtk_project *project, const struct value *body,
                             struct cell *size)
{
    char *absolute = path_resolve(project->folder, tree_text(body, "bgRelPath"));
    struct value image = value_path(absolute, NULL);
    const bool measured = image_measure(&image, size) && size->x > 0 && size->y > 0;
    value_clear(&image);
    free(absolute);
    return measured;
}

/* Where the background image lies. It stays as it is if the image cannot be measured. */
static void refresh_background(const struct ldtk_project *project, struct value *body)
{
    if (!tree_get(body, "bgRelPath")) {
        tree_update(body, "__bgPos", (struct value){0});
        return;
    }
    struct cell size;
    if (!ldtk_measure_background(project, body, &size)) {
        return;
    }
    const struct point room = {MAX(tree_int(body, "pxWid", 1), 1),
                               MAX(tree_int(body, "pxHei", 1), 1)};
    const struct point pivot = {tree_real(body, "bgPivotX", 0), tree_real(body, "bgPivotY", 0)};
    struct point scale = {room.x / size.x, room.y / size.y};
    if (tree_says(body, "bgPos", "Contain")) {
        scale.x = scale.y = MIN(scale.x, scale.y);
    } else if (tree_says(body, "bgPos", "Cover")) {
        scale.x = scale.y = MAX(scale.x, scale.y);
    } else if (!tree_says(body, "bgPos", "CoverDirty")) {
        scale.x = scale.y = 1;
    }
    const struct point crop = {MIN(size.x, room.x / scale.x), MIN(size.y, room.y / scale.y)};
    const double corner[] = {trunc(pivot.x * (room.x - crop.x * scale.x)),
                             trunc(pivot.y * (room.y - crop.y * scale.y))};
    const double rectangle[] = {pivot.x * (size.x - crop.x), pivot.y * (size.y - crop.y), crop.x,
                                crop.y};
    struct value place = value_map();
    map_add(&place, "topLeftPx", number_list(corner, COUNT_OF(corner)));
    map_add(&place, "scale", number_list((double[]){scale.x, scale.y}, 2));
    map_add(&place, "cropRect", number_list(rectangle, COUNT_OF(rectangle)));
    tree_update(body, "__bgPos", place);
}

static int lightened(int channel)
{
    return (int)round(channel + 0.45 * (255 - channel));
}

void ldtk_refresh_summary(const struct ldtk_level *level)
{
    const struct value *body = ldtk_level_body(level);
    for (size_t i = 0; level->own_file && body->type == VALUE_MAP && i < body->count; i++) {
        const struct member *member = &body->members[i];
        if (!text_lists("layerInstances externalRelPath __neighbours", member->key)) {
            tree_update(level->summary, member->key, value_copy(&member->value));
        }
    }
}

void ldtk_refresh_level(const struct ldtk_project *project, const struct ldtk_level *level)
{
    struct value *body = ldtk_level_body(level);
    const struct value *fields = tree_list(project->defs, "levelFields");
    refresh_fields(project, fields, body);
    const char *backdrop = value_as_text(map_get(body, "bgColor"),
                                         tree_text(&project->file.root, "defaultLevelBgColor"));
    const colour smart = smart_colour(project->defs, fields, body, backdrop);
    tree_update(body, "__bgColor", value_text(backdrop));
    tree_update(
        body, "__smartColor",
        colour_text(colour_from(lightened(colour_red(smart)), lightened(colour_green(smart)),
                                lightened(colour_blue(smart)))));
    refresh_background(project, body);
    FOR_ITEMS(instance, body, "layerInstances")
    {
        refresh_layer(project, body, instance);
    }
    ldtk_refresh_summary(level);
}

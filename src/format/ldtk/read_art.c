/* Which tile LDtk shows an entity with. */
#include "format/ldtk/fields.h"
#include "format/ldtk/read.h"

static enum art_fit fit_of(const struct value *entity)
{
    static const struct {
        const char *name;
        enum art_fit fit;
    } modes[] = {
        {"FitInside", FIT_INSIDE},     {"Cover", FIT_COVER},
        {"FullSizeCropped", FIT_CROP}, {"FullSizeUncropped", FIT_FULL_SIZE},
        {"Repeat", FIT_REPEAT},        {"NineSlice", FIT_REPEAT},
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (tree_says(entity, "tileRenderMode", modes[i].name)) {
            return modes[i].fit;
        }
    }
    return FIT_STRETCH;
}

/* `owner` is an entity's definition or an enum's value. Before 1.0 it had only a `tileId`. */
static bool find_tile(const struct value *defs, const struct value *owner,
                      const struct value *tileset_uid, struct art_option *out)
{
    const struct value *rectangle = tree_get(owner, "tileRect");
    if (rectangle) {
        const struct cell corner = {tree_int(rectangle, "x", 0), tree_int(rectangle, "y", 0)};
        out->source = tree_int(rectangle, "tilesetUid", -1);
        out->pixels = (struct area){corner.x, corner.y, corner.x + tree_int(rectangle, "w", 0) - 1,
                                    corner.y + tree_int(rectangle, "h", 0) - 1};
        return true;
    }
    const struct value *tileset = ldtk_definition(defs, "tilesets", tileset_uid);
    const int32_t id = tree_int(owner, "tileId", -1);
    if (!tileset || id < 0) {
        return false;
    }
    struct value tile = ldtk_new_tile(tileset, (struct cell){0}, id, 0);
    const struct cell corner = tree_pair(&tile, "src");
    const int32_t last = tree_int(tileset, "tileGridSize", 1) - 1;
    value_clear(&tile);
    out->source = tree_int(tileset, "uid", -1);
    out->pixels = (struct area){corner.x, corner.y, corner.x + last, corner.y + last};
    return true;
}

static void add_options_of_field(const struct value *defs, const struct value *field,
                                 struct kind_art *art)
{
    const char *name = tree_text(field, "identifier");
    const enum ldtk_type type = ldtk_field_type(field);
    if (type == LDTK_TILE) {
        *ARRAY_PUSH(art->options, art->count) =
            (struct art_option){text_copy(name), .source = tree_int(field, "tilesetUid", -1)};
    }
    const struct value *choices = type == LDTK_ENUM ? ldtk_field_enum(defs, field) : NULL;
    FOR_ITEMS(choice, choices, "values")
    {
        struct art_option option;
        if (find_tile(defs, choice, tree_get(choices, "iconTilesetUid"), &option)) {
            option.field = text_copy(name);
            option.value = value_text(tree_text(choice, "id"));
            *ARRAY_PUSH(art->options, art->count) = option;
        }
    }
}

struct kind_art ldtk_read_art(const struct value *defs, const struct value *entity)
{
    struct kind_art art = {.fit = fit_of(entity)};
    const struct value *borders =
        tree_list(entity, "nineSliceBorders"); /* clockwise from the top */
    if (tree_says(entity, "tileRenderMode", "NineSlice") && borders->count == 4) {
        art.near_borders =
            (struct cell){tree_whole(&borders->items[3], 0), tree_whole(&borders->items[0], 0)};
        art.far_borders =
            (struct cell){tree_whole(&borders->items[1], 0), tree_whole(&borders->items[2], 0)};
    }
    FOR_ITEMS(field, entity, "fieldDefs")
    {
        if (tree_says(field, "editorDisplayMode", "EntityTile")) {
            add_options_of_field(defs, field, &art);
        }
    }
    struct art_option usual = {0};
    if (find_tile(defs, entity, tree_get(entity, "tilesetId"), &usual)) {
        *ARRAY_PUSH(art.options, art.count) = usual;
    }
    return art;
}

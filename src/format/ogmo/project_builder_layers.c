/* Builds the layers and tilesets of a generated project. */
#include <inttypes.h>
#include <string.h>

#include "base/base64.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/attachments.h"
#include "format/ogmo/atlas.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/project_builder.h"
#include "format/ogmo/stand_in.h"
#include "model/attachment.h"
#include "syntax/png/png.h"

static size_t find_source(struct project_builder *builder, int32_t source)
{
    if (table_get(&builder->source_index, (uint32_t)source) == 0) {
        ARRAY_PUSH(builder->sources, builder->source_count)->source = source;
        table_set(&builder->source_index, (uint32_t)source, (uint32_t)builder->source_count);
    }
    return table_get(&builder->source_index, (uint32_t)source) - 1;
}

static void add_tiles(struct project_builder *builder, const struct tile_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const struct tile tile = table->tiles[i];
        const size_t position = find_source(builder, tile.source);
        struct export_source *source = &builder->sources[position];
        source->flipped |= tile.flips != 0;
        tile_table_add(&source->tiles,
                       (struct tile){.source = tile.source, .x = tile.x, .y = tile.y});
    }
}

static void choose_label(struct project_builder *builder, struct export_source *source,
                         const char *name)
{
    bool taken = !name || *name == '\0';
    for (const struct export_source *other = builder->sources; other < source; other++) {
        taken = taken || text_equal(other->label, name);
    }
    source->label = taken
                        ? text_format("%s %" PRId32, name && *name ? name : "tiles", source->source)
                        : text_copy(name);
}

/* Adds the image's bytes if it is a PNG that can be read. Anything else must not be embedded. */
static void load_image(const struct output *output, const struct value *image, struct buffer *bytes)
{
    struct error ignored;
    if (image->type == VALUE_BYTES) {
        buffer_add(bytes, image->bytes, image->count);
    } else if (value_as_text(image, NULL) && !output->options->alone) {
        char *path = path_resolve(output->folder, image->bytes);
        file_read_at_most(path, LIMIT_IMAGE_BYTES, bytes, &ignored);
        free(path);
    }
    if (!png_has_signature(bytes->bytes, bytes->size)) {
        buffer_clear(bytes);
    }
}

/*
 * The image's path from the project, which the caller frees. Ogmo cannot open a project in which
 * that is empty, so an image without a file of its own is given one.
 */
static char *place_image(struct output *output, const struct value *image, const char *label,
                         const struct buffer *bytes)
{
    if (image->type == VALUE_PATH) {
        return path_relative(image->bytes, output->folder);
    }
    if (*value_as_text(image, "")) {
        return text_copy(image->bytes);
    }
    struct value file = attachment_new(label, "png", buffer_text(bytes), bytes->size);
    struct value placed = attachment_place(&file, NULL, NULL, output);
    const char *stored = attachment_missing_path(&placed);
    char *path = stored ? text_copy(path_name(stored)) : text_format("%s.png", label);
    value_clear(&placed);
    value_clear(&file);
    return path;
}

/* Sets the template's "path", and its "image", which is the copy that Ogmo falls back on. */
static void describe_image(struct output *output, const struct value *image, const char *label,
                           const struct buffer *bytes, struct value *template)
{
    char *path = place_image(output, image, label, bytes);
    struct buffer uri = {0};
    buffer_add_text(&uri, PNG_DATA_URI);
    base64_encode(bytes->bytes, bytes->size, &uri);
    map_add(template, "path", value_text(path));
    map_add(template, "image", value_take_text(&uri));
    free(path);
}

/* Ids are what most loaders expect, but only coordinates are safe where the width is unknown. */
static bool fits_ids(const struct export_source *source, int32_t columns)
{
    for (size_t i = 0; i < source->tiles.count; i++) {
        if (source->tiles.tiles[i].x >= columns) {
            return false;
        }
    }
    return columns > 0;
}

static struct value describe_tileset(const struct project_builder *builder,
                                     struct export_source *source, const struct tileset *tileset)
{
    const struct game *game = builder->level->game;
    struct report *report = builder->output->report;
    struct tileset measured = *tileset; /* borrows all that it points to */
    measured.tile_width = tileset->tile_width > 0 ? tileset->tile_width : game->cell_width;
    measured.tile_height = tileset->tile_height > 0 ? tileset->tile_height : game->cell_height;

    struct value template = value_map();
    struct buffer bytes = {0};
    map_add(&template, "label", value_text(source->label));
    load_image(builder->output, &tileset->image, &bytes);
    const bool has_art = atlas_measure(&measured, buffer_text(&bytes), bytes.size);
    if (has_art) {
        source->as_ids = fits_ids(source, measured.columns);
    } else {
        buffer_clear(&bytes);
        if (!stand_in_draw(game, &measured, &source->tiles, &bytes)) {
            report_add(report, NOTE_WARNING,
                       "tileset '%s' is too large for stand-in art, and Ogmo drops the tiles that "
                       "its image lacks",
                       source->label);
        }
    }
    describe_image(builder->output, &tileset->image, source->label, &bytes, &template);
    if (tileset->image.type == VALUE_LIST) {
        report_add(report, NOTE_LOSS, "the separate images of tileset '%s'", source->label);
    } else if (!has_art) {
        report_add(
            report, NOTE_WARNING,
            "Ogmo will need an image for tileset '%s': %s; until then it shows plain colours",
            source->label, lenient_text(&template, "path", ""));
    }
    buffer_clear(&bytes);
    map_add(&template, "tileWidth", value_int(measured.tile_width));
    map_add(&template, "tileHeight", value_int(measured.tile_height));
    map_add(&template, "tileSeparationX", value_int(tileset->spacing.x));
    map_add(&template, "tileSeparationY", value_int(tileset->spacing.y));
    map_add(&template, "tileMarginX", value_int((int64_t)tileset->margin.x - tileset->spacing.x));
    map_add(&template, "tileMarginY", value_int((int64_t)tileset->margin.y - tileset->spacing.y));
    return template;
}

/* Tiles without a picture become the symbols of a grid, if there are few and none is flipped. */
static struct value describe_sources(struct project_builder *builder)
{
    static const struct tileset unknown = {0};
    struct value tilesets = value_list();
    for (size_t i = 0; i < builder->source_count; i++) {
        struct export_source *source = &builder->sources[i];
        const struct tileset *tileset = level_tileset(builder->level, source->source);
        if (!tileset) {
            tileset = &unknown;
        }
        choose_label(builder, source, tileset->name);
        source->as_grid = tileset->image.type == VALUE_NULL && !source->flipped &&
                          source->tiles.count < strlen(DEFAULT_SYMBOLS);
        if (!source->as_grid) {
            list_add(&tilesets, describe_tileset(builder, source, tileset));
        }
    }
    return tilesets;
}

static struct value describe_legend(const struct project_builder *builder,
                                    const struct export_source *source)
{
    struct value legend = value_map();
    map_add(&legend, "0", value_text("#00000000"));
    if (source->tiles.count == 0) {
        /* Ogmo takes the legend's second symbol as its brush, and fails without one. */
        map_add(&legend, "1", ogmo_colour(colour_from_seed(0)));
    }
    for (size_t i = 0; i < source->tiles.count; i++) {
        const struct tile_type *type = game_tile_type(builder->level->game, source->tiles.tiles[i]);
        const struct look look = type ? type->look : (struct look){0};
        const colour shade = look.background != COLOUR_NONE ? look.background : look.foreground;
        const char symbol[] = {DEFAULT_SYMBOLS[i + 1], '\0'};
        map_add(&legend, symbol, ogmo_colour(shade != COLOUR_NONE ? shade : colour_from_seed(i)));
    }
    return legend;
}

static struct value describe_layer(const struct project_builder *builder,
                                   const struct export_layer *layer, bool is_first)
{
    const struct layer *from = layer->from;
    const struct export_source *source =
        from->type == LAYER_TILES ? &builder->sources[layer->source] : NULL;
    char *name = is_first || !source ? text_copy(from->name)
                                     : text_format("%s (%s)", from->name, source->label);
    const char *definition = source && source->as_grid ? "grid" : "tile";
    struct value template = value_map();
    map_add(&template, "definition", value_text(source ? definition : "entity"));
    map_add(&template, "name", value_text(name));
    map_add(&template, "gridSize", ogmo_vector(from->cell_width, from->cell_height));
    map_add(&template, "exportID", value_text(""));
    if (!source) {
        map_add(&template, "requiredTags", value_list());
        map_add(&template, "excludedTags", value_list());
    } else if (source->as_grid) {
        map_add(&template, "arrayMode", value_int(0));
        map_add(&template, "legend", describe_legend(builder, source));
    } else {
        map_add(&template, "exportMode", value_int(source->as_ids ? 0 : 1));
        map_add(&template, "arrayMode", value_int(0));
        map_add(&template, "defaultTileset", value_text(source->label));
    }
    free(name);
    return template;
}

struct layer_split {
    struct project_builder *builder;
    const struct layer *layer;
    struct table seen; /* the sources that have been met */
};

static void add_layer_for_source(struct layer_split *split, int32_t source)
{
    struct project_builder *builder = split->builder;
    if (table_get(&split->seen, (uint32_t)source) == 0) {
        const struct export_layer layer = {split->layer, find_source(builder, source)};
        *ARRAY_PUSH(builder->layers, builder->layer_count) = layer;
        table_set(&split->seen, (uint32_t)source, 1);
    }
}

static bool split_by_cell(void *context, struct cell cell, tile_id id)
{
    struct layer_split *split = context;
    (void)cell;
    add_layer_for_source(split, level_tile(split->builder->level, id).source);
    return true;
}

static void split_layer(struct project_builder *builder, const struct layer *layer)
{
    struct layer_split split = {builder, layer, {0}};
    grid_visit(&layer->grid, BY_ROWS, split_by_cell, &split);
    if (layer->grid.count == 0) {
        const int32_t any = builder->source_count > 0 ? builder->sources[0].source : 0;
        add_layer_for_source(&split, layer->source != ANY_SOURCE ? layer->source : any);
    }
    table_clear(&split.seen);
}

bool builder_add_layers(struct project_builder *builder, struct error *error)
{
    const struct level *level = builder->level;
    for (size_t i = 0; i < level->tilesets.count; i++) {
        find_source(builder, level->tilesets.items[i].source);
    }
    add_tiles(builder, &level->game->tile_index);
    add_tiles(builder, &level->tiles);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->type == LAYER_TILES) {
            split_layer(builder, layer);
        } else if (layer->type == LAYER_OBJECTS) {
            ARRAY_PUSH(builder->layers, builder->layer_count)->from = layer;
        } else {
            report_add(builder->output->report, NOTE_LOSS, "layer '%s'", layer->name);
        }
    }
    if (builder->source_count > LIMIT_TILESETS || builder->layer_count > LIMIT_LAYERS) {
        return error_set(error, "its project would pass the limit of %zu tilesets or %zu layers",
                         LIMIT_TILESETS, LIMIT_LAYERS);
    }
    const struct value tilesets = describe_sources(builder);
    struct value templates = value_list();
    for (size_t i = builder->layer_count; i > 0; i--) {
        const bool is_first = i == 1 || builder->layers[i - 2].from != builder->layers[i - 1].from;
        list_add(&templates, describe_layer(builder, &builder->layers[i - 1], is_first));
    }
    map_set(&builder->project, "layers", templates);
    map_set(&builder->project, "tilesets", tilesets);
    return true;
}

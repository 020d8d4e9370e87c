/* A project's definitions as a game. Tiles have the uid of their tileset or IntGrid as source. */
#include "base/path.h"
#include "format/ldtk/auto_layers.h"
#include "format/ldtk/fields.h"
#include "format/ldtk/read.h"
#include "model/residue.h"

const char *const ldtk_level_settings[] = {"worldX", "worldY", "worldDepth", "bgColor", NULL};
const char *const ldtk_rule_keys[] = {"seed", "optionalRules", NULL};

static colour colour_of(const struct value *map, const char *key)
{
    colour shade = COLOUR_NONE;
    colour_parse(tree_text(map, key), &shade);
    return shade;
}

static void add_tileset(const struct ldtk_project *project, const struct value *json,
                        struct game *game)
{
    struct tileset *tileset =
        tilesets_add(&game->tilesets, tree_int(json, "uid", 0), tree_text(json, "identifier"));
    const char *spelling = tree_text(json, "relPath");
    const int32_t side = tree_int(json, "tileGridSize", 1);
    tileset->tile_width = tileset->tile_height = CLAMP(side, 1, LIMIT_CELL_PIXELS);
    tileset->margin.x = tileset->margin.y = tree_int(json, "padding", 0);
    tileset->spacing.x = tileset->spacing.y = tree_int(json, "spacing", 0);
    tileset->columns = ldtk_tileset_columns(json);
    tileset->rows = ldtk_tileset_rows(json);
    if (*spelling) {
        char *path = path_resolve(project->folder, spelling);
        tileset->image = value_path(path, spelling);
        free(path);
    }
}

/* The value N is the tile N,0. */
static void add_int_grid_values(const struct value *definition, struct game *game)
{
    const char *layer = tree_text(definition, "identifier");
    const int32_t source = tree_int(definition, "uid", 0);
    struct tileset *tileset = tilesets_add(&game->tilesets, source, layer);
    tileset->tile_width = tileset->tile_height = ldtk_grid_size(definition);
    tileset->lacks_flips = true;
    int32_t position = 0;
    FOR_ITEMS(json, definition, "intGridValues")
    {
        const struct tile tile = {source, tree_int(json, "value", ++position)};
        char *long_name = text_format("%s_%d", layer, (int)tile.x);
        const char *name = tree_text(json, "identifier");
        struct tile_type *type = *name ? game_add_tile(game, tile, name, layer) : NULL;
        type = type ? type : game_add_tile(game, tile, long_name, layer);
        if (type) {
            type->look = (struct look){"  ", colour_of(json, "color"), colour_of(json, "color")};
            type->solid = true;
        }
        free(long_name);
    }
}

struct layer *ldtk_new_layer(const struct value *defs, const struct value *definition,
                             const struct value *instance)
{
    const int32_t grid = ldtk_grid_size(definition);
    const bool holds_entities = tree_says(definition, "type", "Entities");
    const bool is_int_grid = tree_says(definition, "type", "IntGrid");
    const struct layer blank =
        layer_blank(holds_entities ? LAYER_OBJECTS : LAYER_TILES, grid, grid);
    const double opacity = tree_real(definition, "displayOpacity", 1);
    struct layer *layer = layer_new_like(&blank);
    text_replace(&layer->name, tree_text(definition, "identifier"));
    layer->offset.x = tree_int(definition, "pxOffsetX", 0) + tree_int(instance, "pxOffsetX", 0);
    layer->offset.y = tree_int(definition, "pxOffsetY", 0) + tree_int(instance, "pxOffsetY", 0);
    layer->hidden = !value_as_bool(map_get(instance, "visible"), true);
    layer->opacity = CLAMP(opacity, 0, 1);
    if (!holds_entities) {
        layer->source =
            tree_int(is_int_grid ? definition : ldtk_layer_tileset(defs, definition, instance),
                     "uid", ANY_SOURCE);
    }
    if (ldtk_layer_has_rules(defs, definition)) {
        residue_set(&layer->residue, LDTK_CONTENT, "seed",
                    value_int(tree_int(instance, "seed", tree_int(definition, "uid", 0))));
        residue_set(&layer->residue, LDTK_CONTENT, "optionalRules",
                    value_copy(tree_list(instance, "optionalRules")));
    }
    if (tree_says(definition, "type", "AutoLayer")) {
        layer_mark_derived(layer);
    }
    return layer;
}

static void add_layers(const struct value *defs, const struct value *definition, struct game *game)
{
    struct layer *layer = ldtk_new_layer(defs, definition, NULL);
    *ARRAY_PUSH(game->layers, game->layer_count) = layer;
    if (!tree_says(definition, "type", "IntGrid")) {
        return;
    }
    add_int_grid_values(definition, game);
    if (ldtk_layer_has_rules(defs, definition)) {
        struct layer *picture = layer_new_like(layer);
        free(picture->name);
        picture->name = ldtk_picture_name(definition);
        picture->source = tree_int(ldtk_layer_tileset(defs, definition, NULL), "uid", ANY_SOURCE);
        value_clear(&picture->residue);
        layer_mark_derived(picture);
        *ARRAY_PUSH(game->layers, game->layer_count) = picture;
    }
}

/* The name of the top layer whose tags admit the entity, or NULL if every layer does. */
static const char *layer_for(const struct value *defs, const struct value *entity)
{
    const char *first = NULL;
    bool any_refuses = false;
    FOR_ITEMS(layer, defs, "layers")
    {
        const bool admits = !ldtk_has_any_tag(entity, tree_list(layer, "excludedTags")) &&
                            (tree_list(layer, "requiredTags")->count == 0 ||
                             ldtk_has_any_tag(entity, tree_list(layer, "requiredTags")));
        if (tree_says(layer, "type", "Entities")) {
            first = !first && admits ? tree_text(layer, "identifier") : first;
            any_refuses |= !admits;
        }
    }
    return any_refuses ? first : NULL;
}

static void add_kind(const struct ldtk_project *project, const struct value *json,
                     struct game *game)
{
    const bool resizable = tree_flag(json, "resizableX") || tree_flag(json, "resizableY");
    struct kind *kind = game_add_kind(game, tree_text(json, "identifier"), resizable);
    kind->help = text_copy(value_as_text(map_get(json, "doc"), NULL));
    kind->layer = text_copy(layer_for(project->defs, json));
    kind->size =
        (struct point){MAX(tree_int(json, "width", 1), 1), MAX(tree_int(json, "height", 1), 1)};
    kind->anchor = (struct point){tree_real(json, "pivotX", 0), tree_real(json, "pivotY", 0)};
    kind->look.foreground = colour_of(json, "color");
    kind->art = ldtk_read_art(project->defs, json);
    if (!tree_says(json, "limitScope", "PerLayer")) {
        kind->limit = (size_t)MAX(tree_int(json, "maxCount", 0), 0);
    }
    for (size_t i = 0; i < game->layer_count; i++) {
        const struct layer *layer = game->layers[i];
        if (layer->type == LAYER_OBJECTS &&
            (!kind->layer || text_equal(kind->layer, layer->name))) {
            kind->inset.x = (int32_t)(CLAMP(kind->anchor.x, 0, 1) * layer->cell_width);
            kind->inset.y = (int32_t)(CLAMP(kind->anchor.y, 0, 1) * layer->cell_height);
        }
    }
    ldtk_define_fields(
        &(struct ldtk_field_place){project, tree_list(json, "fieldDefs"), .entity = json},
        &kind->schema);
}

bool ldtk_defines_level_field(const struct ldtk_project *project, const char *name)
{
    FOR_ITEMS(field, project->defs, "levelFields")
    {
        if (tree_says(field, "identifier", name)) {
            return true;
        }
    }
    return false;
}

static void define_level_fields(const struct ldtk_project *project, struct schema *schema)
{
    ldtk_define_fields(&(struct ldtk_field_place){project, tree_list(project->defs, "levelFields")},
                       schema);
    for (const char *const *name = ldtk_level_settings; *name; name++) {
        if (!ldtk_defines_level_field(project, *name)) {
            struct field *field =
                schema_add(schema, *name, text_equal(*name, "bgColor") ? FIELD_COLOUR : FIELD_INT);
            value_clear(&field->fallback);
        }
    }
    if (tree_list(&project->file.root, "worlds")->count > 1 &&
        !ldtk_defines_level_field(project, LDTK_WORLD_FIELD)) {
        struct field *field = schema_add(schema, LDTK_WORLD_FIELD, FIELD_CHOICE);
        FOR_ITEMS(world, &project->file.root, "worlds")
        {
            field_add_choice(field, tree_text(world, "identifier"), tree_copy(world, "identifier"));
        }
        value_clear(&field->fallback);
        field->fallback = value_copy(&field->choices->value);
    }
}

/* Definitions of each sort are within a limit, and no two share a uid or a name. */
static bool check_definitions(const struct ldtk_project *project, const char *sort, size_t limit,
                              struct table *taken, struct error *error)
{
    if (tree_list(project->defs, sort)->count > limit) {
        error_set(error, "more than the limit of %zu %s", limit, sort);
        return ldtk_file_blame(&project->file, map_get(project->defs, sort), error);
    }
    FOR_ITEMS(json, project->defs, sort)
    {
        const char *name = tree_text(json, "identifier");
        const int32_t uid = tree_int(json, "uid", -1);
        const uint64_t key = hash_bytes(tree_hash_text(sort), name, strlen(name));
        const int32_t grid = tree_int(json, "gridSize", 0);
        if (*name == '\0' || uid < 0 || table_get(taken, key) || table_get(taken, (uint32_t)uid)) {
            error_set(error, "each of the %s needs an \"identifier\" and a \"uid\" of its own",
                      sort);
            return ldtk_file_blame(&project->file, json, error);
        }
        if (text_equal(sort, "layers") &&
            (grid != ldtk_grid_size(json) ||
             !text_lists("IntGrid Entities Tiles AutoLayer", tree_text(json, "type")))) {
            error_set(error, "layer %s needs a known \"type\", and a \"gridSize\" from 1 to %d",
                      name, LIMIT_CELL_PIXELS);
            return ldtk_file_blame(&project->file, json, error);
        }
        table_set(taken, key, 1);
        table_set(taken, (uint32_t)uid, 1);
    }
    return true;
}

static void note_art_that_is_not_png(const struct value *tileset, struct report *report)
{
    const char *path = tree_text(tileset, "relPath");
    if (*path && !text_ends_with_nocase(path, ".png")) {
        report_add(report, NOTE_INFO, "%s is not a PNG, so its tiles are shown in plain colours",
                   path);
    }
}

struct game *ldtk_read_game(const struct ldtk_project *project, struct report *report,
                            struct error *error)
{
    struct table taken = {0};
    const bool ok = check_definitions(project, "layers", LIMIT_LAYERS / 2, &taken, error) &&
                    check_definitions(project, "entities", LIMIT_KINDS, &taken, error) &&
                    check_definitions(project, "tilesets", LIMIT_TILESETS / 2, &taken, error);
    table_clear(&taken);
    if (!ok) {
        return NULL;
    }
    const struct value *root = &project->file.root;
    const struct value *worlds = tree_list(root, "worlds");
    const struct value *world = worlds->count > 0 ? worlds->items : root;
    const int32_t grid = tree_int(root, "defaultGridSize", 16);
    struct game *game = game_new(LDTK_GAME);
    game->title = text_copy(path_name(project->file.path));
    game->path = path_join(project->folder, path_name(project->file.path));
    game->cell_width = game->cell_height = CLAMP(grid, 1, LIMIT_CELL_PIXELS);
    game->size = (struct point){MAX(tree_int(world, "defaultLevelWidth", 256), 1),
                                MAX(tree_int(world, "defaultLevelHeight", 256), 1)};
    game->backdrop = colour_of(root, "defaultLevelBgColor");
    FOR_ITEMS(tileset, project->defs, "tilesets")
    {
        add_tileset(project, tileset, game);
        note_art_that_is_not_png(tileset, report);
    }
    const struct value *layers = tree_list(project->defs, "layers");
    for (size_t i = layers->count; i > 0; i--) {
        add_layers(project->defs, &layers->items[i - 1], game);
    }
    FOR_ITEMS(entity, project->defs, "entities")
    {
        add_kind(project, entity, game);
    }
    define_level_fields(project, &game->schema);
    *ARRAY_PUSH(game->rules, game->rule_count) =
        (struct rule){text_copy("forbidden-link"), SEVERITY_WARNING};
    game->stacks_tiles = true;
    game->deriver = ldtk_deriver_new(project->defs);
    return game;
}

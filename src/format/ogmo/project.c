#include "format/ogmo/project.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/ogmo/atlas.h"
#include "format/ogmo/entity_template.h"
#include "format/ogmo/kind_images.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/style.h"
#include "model/residue.h"
#include "syntax/json/json.h"

enum { TOOL_DECALS = 5 };

const struct layer_payload payloads[] = {
    {"data", PAYLOAD_TILES, false, false},
    {"data2D", PAYLOAD_TILES, false, true},
    {"dataCoords", PAYLOAD_TILES, true, false},
    {"dataCoords2D", PAYLOAD_TILES, true, true},
    {"grid", PAYLOAD_GRID, false, false},
    {"grid2D", PAYLOAD_GRID, false, true},
    {"entities", PAYLOAD_ENTITIES, false, false},
    {"decals", PAYLOAD_DECALS, false, false},
    {0},
};

const struct layer_payload *payload_by_modes(enum payload_type type, const struct value *modes)
{
    const bool as_coordinates = type == PAYLOAD_TILES && lenient_real(modes, "exportMode", 0) == 1;
    const bool in_rows = type <= PAYLOAD_GRID && lenient_real(modes, "arrayMode", 0) == 1;
    const struct layer_payload *payload = payloads;
    while (payload->type != type || payload->as_coordinates != as_coordinates ||
           payload->in_rows != in_rows) {
        payload++;
    }
    return payload;
}

const char *payload_flags_key(const struct layer_payload *payload)
{
    return payload->in_rows ? "tileFlags2D" : "tileFlags";
}

const struct layer_payload *payload_of_template(const struct value *template)
{
    static const char *const definitions[] = {"tile", "grid", "entity", "decal"};
    for (size_t type = 0; type < COUNT_OF(definitions); type++) {
        if (text_equal(lenient_text(template, "definition", ""), definitions[type])) {
            return payload_by_modes((enum payload_type)type, template);
        }
    }
    return NULL;
}

enum layer_type payload_layer_type(const struct layer_payload *payload)
{
    if (!payload) {
        return LAYER_OPAQUE;
    }
    return payload->type <= PAYLOAD_GRID ? LAYER_TILES : LAYER_OBJECTS;
}

const struct value *project_of(const struct game *game)
{
    return residue_get(&game->residue, OGMO_STYLE, "project");
}

const struct value *project_kind_template(const struct kind *kind)
{
    return residue_get(&kind->residue, OGMO_STYLE, "template");
}

const struct kind *project_decal_kind(const struct game *game, const struct value *layer_template)
{
    for (size_t i = 0; layer_template && i < game->kind_count; i++) {
        const struct value *template = project_kind_template(game->kinds[i]);
        if (template && value_identical(template, layer_template)) {
            return game->kinds[i];
        }
    }
    return NULL;
}

const struct layer *project_layer(const struct game *game, const char *export_id, const char *name)
{
    const struct layer *same_name = NULL;
    for (size_t i = 0; project_of(game) && i < game->layer_count; i++) {
        const struct layer *layer = game->layers[i];
        if (export_id &&
            text_equal(lenient_text(ogmo_style(&layer->residue), "_eid", ""), export_id)) {
            return layer;
        }
        if (text_equal(layer->name, name)) {
            same_name = layer;
        }
    }
    return same_name;
}

const struct value *project_layer_template(const struct game *game, const struct layer *layer)
{
    const struct value *templates = lenient_list(project_of(game), "layers");
    for (size_t i = 0; i < MIN(templates->count, game->layer_count); i++) {
        if (game->layers[i] == layer) {
            return &templates->items[templates->count - 1 - i];
        }
    }
    return NULL;
}

char *project_invent_id(uint64_t salt, const char *name)
{
    return text_format("%08" PRIu64, hash_number(hash_bytes(salt, name, strlen(name))) % 100000000);
}

bool project_load(const char *path, struct value *json, struct error *error)
{
    struct buffer bytes = {0};
    *json = (struct value){0};
    const bool ok = file_read_at_most(path, LIMIT_JSON_BYTES, &bytes, error) &&
                    json_read(buffer_text(&bytes), bytes.size, json, error);
    buffer_clear(&bytes);
    return ok || error_in_file(error, path);
}

static bool check_template(const struct value *template, struct error *error)
{
    if (!spelling_check(template, error)) {
        return false;
    }
    return (lenient_text(template, "name", NULL) && lenient_text(template, "exportID", NULL)) ||
           error_set(error, "'name' and 'exportID' must both be text");
}

/* A tile layer whose default is unknown starts with the first tileset, as in Ogmo. */
static int32_t default_source(const struct game *game, const struct value *template)
{
    const struct tileset *named =
        atlas_labelled(&game->tilesets, lenient_text(template, "defaultTileset", ""));
    if (named) {
        return named->source;
    }
    return lenient_list(project_of(game), "tilesets")->count > 0 ? 0 : ANY_SOURCE;
}

static bool define_layer(struct game *game, const struct value *template, struct error *error)
{
    if (!check_template(template, error)) {
        return false;
    }
    const struct layer_payload *payload = payload_of_template(template);
    const struct value *grid_size = map_get(template, "gridSize");
    struct layer *layer =
        game_add_layer(game, lenient_text(template, "name", ""), payload_layer_type(payload));
    residue_set(&layer->residue, OGMO_STYLE, "_eid",
                value_text(lenient_text(template, "exportID", "")));
    if (payload && payload->type == PAYLOAD_TILES) {
        layer->source = default_source(game, template);
    }
    return (lenient_read_side(grid_size, "x", &layer->cell_width, error) &&
            lenient_read_side(grid_size, "y", &layer->cell_height, error)) ||
           error_within(error, "gridSize");
}

/* Ogmo lists layers from the top down. */
static bool define_layers(struct game *game, const struct value *templates, struct error *error)
{
    for (size_t i = templates->count; i > 0; i--) {
        if (!define_layer(game, &templates->items[i - 1], error)) {
            return error_within(error, "layer %zu", i);
        }
    }
    int32_t source = MAX(FIRST_LEGEND_SOURCE, (int32_t)game->tilesets.count);
    for (size_t i = 0; i < templates->count; i++) {
        const struct layer_payload *payload = payload_of_template(&templates->items[i]);
        struct layer *layer = game->layers[templates->count - 1 - i];
        if (payload && payload->type == PAYLOAD_GRID) {
            layer->source = source++;
            legend_define(game, layer, map_get(&templates->items[i], "legend"));
        }
    }
    return true;
}

/* The game's cell size and ground tile come from the layer that level_main_layer would choose. */
static void use_main_layer(struct game *game)
{
    const struct layer *chosen = NULL;
    for (size_t i = 0; i < game->layer_count; i++) {
        const struct layer *layer = game->layers[i];
        if (layer->type == LAYER_TILES && !(chosen && text_equal(chosen->name, "main"))) {
            chosen = layer;
        }
    }
    if (chosen) {
        const struct tileset *tileset = tilesets_find(&game->tilesets, chosen->source);
        game->cell_width = chosen->cell_width;
        game->cell_height = chosen->cell_height;
        game->has_ground = tileset != NULL;
        game->ground = (struct tile){.source = chosen->source, .x = legend_is(tileset) ? 1 : 0};
    }
}

static size_t count_shared(const struct value *tags, const struct value *others)
{
    size_t count = 0;
    for (size_t i = 0; i < tags->count; i++) {
        count += lenient_list_has(others, value_as_text(&tags->items[i], ""));
    }
    return count;
}

/* Returns the top entity layer that takes these tags, or NULL. */
static const char *layer_for_tags(const struct value *project, const struct value *tags)
{
    const struct value *layers = lenient_list(project, "layers");
    for (size_t i = 0; i < layers->count; i++) {
        const struct value *layer = &layers->items[i];
        const struct value *required = lenient_list(layer, "requiredTags");
        if (text_equal(lenient_text(layer, "definition", ""), "entity") &&
            (required->count == 0 || count_shared(tags, required) > 0) &&
            count_shared(tags, lenient_list(layer, "excludedTags")) == 0) {
            return lenient_text(layer, "name", "");
        }
    }
    return NULL;
}

/* Ogmo lets templates share a name; a later one gets `qualifier` after it. */
static struct kind *add_kind(struct game *game, const struct entity_template *template,
                             const char *name, const char *qualifier, struct error *error)
{
    if (game->kind_count >= LIMIT_KINDS) {
        error_set(error, "more than the limit of %zu kinds of object", LIMIT_KINDS);
        return NULL;
    }
    struct buffer unique = {0};
    buffer_add_text(&unique, name);
    for (int tries = 1;; tries++) {
        const struct kind *existing = game_kind(game, buffer_text(&unique));
        if (!existing || !text_equal(existing->name, buffer_text(&unique))) {
            break;
        }
        buffer_truncate(&unique, strlen(name));
        if (tries == 1) {
            buffer_printf(&unique, ".%s", qualifier);
        } else {
            buffer_printf(&unique, ".%zu", game->kind_count + (size_t)tries);
        }
    }
    const bool is_zone =
        lenient_flag(template->json, "resizeableX") && lenient_flag(template->json, "resizeableY");
    struct kind *kind = game_add_kind(game, buffer_text(&unique), is_zone);
    buffer_clear(&unique);
    residue_set(&kind->residue, OGMO_STYLE, "template", value_copy(template->json));
    const struct value *values = lenient_list(template->json, "values");
    return template_define_fields(template, values, &kind->schema, error) ? kind : NULL;
}

static bool define_entity(struct game *game, const struct value *json, struct error *error)
{
    const struct entity_template template = {entity_builtins, json};
    struct kind *kind = check_template(json, error)
                            ? add_kind(game, &template, lenient_text(json, "name", ""),
                                       lenient_text(json, "exportID", ""), error)
                            : NULL;
    if (!kind) {
        return false;
    }
    const struct point origin = lenient_point(json, "origin", (struct point){0});
    kind->size = lenient_point(json, "size", (struct point){0});
    kind->anchor.x = kind->size.x != 0 ? origin.x / kind->size.x : 0;
    kind->anchor.y = kind->size.y != 0 ? origin.y / kind->size.y : 0;
    /* With any limit above 0, Ogmo keeps only the last such entity when it loads a level. */
    kind->limit = lenient_real(json, "limit", 0) > 0 ? 1 : 0;
    kind_images_define_entity(game, json, kind);
    kind->layer = text_copy(layer_for_tags(project_of(game), lenient_list(json, "tags")));
    colour foreground;
    if (colour_parse(lenient_text(json, "color", ""), &foreground)) {
        kind->look.foreground = foreground;
    }
    return true;
}

static bool define_kinds(struct game *game, const struct value *project, struct error *error)
{
    const struct value *entities = lenient_list(project, "entities");
    for (size_t i = 0; i < entities->count; i++) {
        if (!define_entity(game, &entities->items[i], error)) {
            return error_within(error, "entity %zu", i + 1);
        }
        text_replace(&game->tool_names[TOOL_OBJECTS], "Entities");
    }
    const struct value *layers = lenient_list(project, "layers");
    for (size_t i = 0; i < layers->count; i++) {
        const struct entity_template template = {decal_builtins, &layers->items[i]};
        const char *name = lenient_text(template.json, "name", "");
        if (!text_equal(lenient_text(template.json, "definition", ""), "decal")) {
            continue;
        }
        struct kind *kind = add_kind(game, &template, DECAL_KIND, name, error);
        if (!kind) {
            return error_within(error, "layer %zu", i + 1);
        }
        kind->layer = text_copy(name);
        kind->tool = TOOL_DECALS;
        kind_images_define_decal(game, template.json, kind);
        text_replace(&game->tool_names[TOOL_DECALS], "Decals");
    }
    return true;
}

static void define_rules(struct game *game)
{
    static const struct {
        const char *name;
        enum severity severity;
    } rules[] = {
        {"duplicate-id", SEVERITY_WARNING}, {"missing-tileset", SEVERITY_WARNING},
        {"over-limit", SEVERITY_WARNING},   {"field-range", SEVERITY_ERROR},
        {"duplicate", SEVERITY_WARNING},    {"unknown-tile", SEVERITY_WARNING},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        *ARRAY_PUSH(game->rules, game->rule_count) =
            (struct rule){.name = text_copy(rules[i].name), .severity = rules[i].severity};
    }
}

static bool define_game(struct game *game, const struct value *json, struct report *report,
                        struct error *error)
{
    const struct value *layers = map_get(json, "layers");
    if (!value_is(layers, VALUE_LIST) || !value_is(map_get(json, "entities"), VALUE_LIST)) {
        return error_set(error, "an Ogmo project must have the lists 'layers' and 'entities'");
    }
    if (layers->count > LIMIT_LAYERS) {
        return error_set(error, "more than the limit of %zu layers", LIMIT_LAYERS);
    }
    residue_set(&game->residue, OGMO_STYLE, "project", value_copy(json));
    game->title = text_copy(lenient_text(json, "name", NULL));
    game->size = lenient_point(json, "levelDefaultSize", (struct point){320, 240});
    colour backdrop;
    if (colour_parse(lenient_text(json, "backgroundColor", ""), &backdrop)) {
        game->backdrop = backdrop;
    }
    define_rules(game);
    if (!template_define_fields(&(struct entity_template){0}, lenient_list(json, "levelValues"),
                                &game->schema, error)) {
        return error_within(error, "levelValues");
    }
    if (!atlas_define_all(game, lenient_list(json, "tilesets"), report, error) ||
        !define_layers(game, layers, error)) {
        return false;
    }
    use_main_layer(game);
    return define_kinds(game, json, error);
}

struct game *project_to_game(const struct value *json, const char *path, struct report *report,
                             struct error *error)
{
    /* It is named after the file, so that a project titled "wow" is not taken for that game. */
    struct game *game = game_new(path_name(path));
    game->path = text_copy(path);
    if (!define_game(game, json, report, error)) {
        game_free(game);
        return NULL;
    }
    return game;
}

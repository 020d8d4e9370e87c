/* The <map> itself, and which step each element goes to. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/game/game_file.h"
#include "format/tmx/attributes.h"
#include "format/tmx/project.h"
#include "format/tmx/reader.h"
#include "format/tmx/structure.h"
#include "model/level_projection.h"

enum part {
    PART_KEPT, /* anything that is not modelled, and all within it */
    PART_MAP,
    PART_TILESET,
    PART_GROUP,
    PART_TILE_LAYER,
    PART_OBJECT_LAYER,
    PART_IMAGE_LAYER,
    PART_DATA,
    PART_CHUNK,
    PART_CELL,
    PART_OBJECT,
};

#define WITHIN(part) (1U << (part))
#define WITH_LAYERS (WITHIN(PART_MAP) | WITHIN(PART_GROUP))

static const struct {
    const char *name;
    enum part part;
    unsigned parents;
} parts[] = {
    {"tile", PART_CELL, WITHIN(PART_DATA) | WITHIN(PART_CHUNK)},
    {"object", PART_OBJECT, WITHIN(PART_OBJECT_LAYER)},
    {"chunk", PART_CHUNK, WITHIN(PART_DATA)},
    {"data", PART_DATA, WITHIN(PART_TILE_LAYER)},
    {"tileset", PART_TILESET, WITHIN(PART_MAP)},
    {"group", PART_GROUP, WITH_LAYERS},
    {"layer", PART_TILE_LAYER, WITH_LAYERS},
    {"objectgroup", PART_OBJECT_LAYER, WITH_LAYERS},
    {"imagelayer", PART_IMAGE_LAYER, WITH_LAYERS},
    {"image", PART_KEPT, WITHIN(PART_TILESET) | WITHIN(PART_IMAGE_LAYER)},
    {"properties", PART_KEPT, ~(WITHIN(PART_DATA) | WITHIN(PART_CHUNK) | WITHIN(PART_CELL))},
};

static bool assign_element_role(struct xml_open *open, struct error *error)
{
    const char *name = xml_name(&open->element);
    const int outer = open->parent->role;
    if (!open->parent->parent) {
        open->role = PART_MAP;
        return text_equal(name, "map") || error_set(error, "expected <map>, not <%s>", name);
    }
    for (size_t i = 0; outer != PART_KEPT && i < COUNT_OF(parts); i++) {
        if ((parts[i].parents & WITHIN(outer)) && text_equal_nocase(name, parts[i].name)) {
            open->role = (int)parts[i].part;
            /* Keeping it as unknown would open a map with a part missing. */
            return text_equal(name, parts[i].name) ||
                   error_set(error, "expected <%s>, not <%s>: letter case matters", parts[i].name,
                             name);
        }
    }
    return (outer != PART_DATA && outer != PART_CHUNK && outer != PART_CELL) ||
           error_set(error, "<%s> cannot stand among a layer's cells", name);
}

/* Keeps the name, so that the map is saved as it was. */
static struct game *placeholder_for(const struct value *reference)
{
    char *name =
        reference->type == VALUE_PATH ? path_stem(reference->bytes) : text_copy(reference->bytes);
    struct game *game =
        game_new_placeholder(name, reference->type == VALUE_PATH ? reference->bytes : NULL);
    free(name);
    return game;
}

static struct game *load_game(const struct input *input, const struct value *reference,
                              struct error *error)
{
    if (input->options->game || !reference) {
        const char *name = input->options->game ? input->options->game : TILED_GAME;
        return game_load(name, NULL, input->report, error);
    }
    if (input->options->alone && reference->type == VALUE_PATH) {
        return placeholder_for(reference);
    }
    struct error cause;
    struct game *game = game_load(reference->bytes, input->folder, input->report, &cause);
    if (!game) {
        report_failure(input->report, "opened without its game", &cause);
    }
    return game ? game : placeholder_for(reference);
}

static bool start_level(struct tmx_reader *from, const struct value *map, struct error *error)
{
    if (from->level) {
        return true;
    }
    const struct value *reference = properties_peek(map, GAME_PROPERTY);
    if (reference && reference->count == 0) {
        reference = NULL;
    }
    struct game *game = load_game(from->input, reference, error);
    if (!game) {
        return false;
    }
    from->level = level_new(game);
    from->map.level = from->level;
    if (!reference && tmx_names_game(from->level)) {
        residue_set(&from->level->residue, STYLE, "unmarked", value_bool(true));
    }
    from->map.names_game = tmx_names_game(from->level);
    if (!from->map.names_game) {
        game->cell_width = from->map.cell.x;
        game->cell_height = from->map.cell.y;
    }
    return true;
}

static bool begin_map(struct tmx_reader *from, const struct value *element, struct error *error)
{
    struct tmx_map *map = &from->map;
    const char *orientation = xml_attribute(element, "orientation");
    int32_t infinite = 0;
    if (!attribute_int(element, "infinite", 0, 1, &infinite, error)) {
        return false;
    }
    map->infinite = infinite;
    map->isometric = text_equal(orientation, "isometric");
    if (orientation && !text_equal(orientation, "orthogonal")) {
        report_add(from->input->report, NOTE_INFO,
                   "this map is %s; it is edited on a square grid and saved as it was",
                   orientation);
    }
    return attribute_required(element, "width", !infinite, LIMIT_COORDINATE, &map->size.x, error) &&
           attribute_required(element, "height", !infinite, LIMIT_COORDINATE, &map->size.y,
                              error) &&
           attribute_required(element, "tilewidth", 1, LIMIT_CELL_PIXELS, &map->cell.x, error) &&
           attribute_required(element, "tileheight", 1, LIMIT_CELL_PIXELS, &map->cell.y, error);
}

static void set_size(struct tmx_reader *from, const struct value *note)
{
    const struct tmx_map *map = &from->map;
    struct level *level = from->level;
    struct point exact;
    if (pair_read(note, &exact) && cell_equal(tmx_cells_covering(map, exact), map->size) &&
        exact.x > 0 && exact.y > 0) {
        level->size = exact;
    } else if (map->infinite) {
        residue_set(&level->residue, STYLE, "size",
                    pair_from((struct point){map->size.x, map->size.y}));
    } else {
        level->size =
            (struct point){(double)map->size.x * map->cell.x, (double)map->size.y * map->cell.y};
    }
    if (level->layer_count == 0) {
        residue_set(&level->residue, STYLE, "cell",
                    pair_from((struct point){map->cell.x, map->cell.y}));
    }
}

static bool end_map(struct tmx_reader *from, struct value *map, struct error *error)
{
    struct level *level = from->level;
    const struct property_owner owner = {
        .folder = from->map.folder,
        .schema = &level->game->schema,
        .report = level->game->open ? NULL : from->input->report,
    };
    struct value notes = {0};
    struct cell next = {0};
    const bool ok = attribute_int(map, "nextlayerid", 0, INT32_MAX, &next.x, error) &&
                    attribute_int(map, "nextobjectid", 0, INT32_MAX, &next.y, error) &&
                    properties_read(&owner, map, &level->fields, &notes, &level->residue, error) &&
                    tmx_residue_take(&level->residue, map, map_rules, error);
    set_size(from, map_get(&notes, "size"));
    value_clear(&notes);
    level->highest_id = MAX(level->highest_id, next.y - 1);
    residue_set(&level->residue, STYLE, "next ids", pair_from((struct point){next.x, next.y}));
    tmx_residue_note_spellings(&level->residue, map, tmx_default_map(&from->map, next.x, next.y));
    if (from->group_list.count > 0) {
        residue_set(&level->residue, CONTENT, LAYER_GROUPS, value_take(&from->group_list));
    }
    return ok;
}

static bool names_game(const struct xml_open *open)
{
    return xml_is(&open->element, "property") && open->parent->parent->role == PART_MAP &&
           text_equal(xml_attribute(&open->element, "name"), GAME_PROPERTY);
}

static bool begin_element(void *context, struct xml_open *open, struct error *error)
{
    struct tmx_reader *from = context;
    const struct value *element = &open->element;
    if (!assign_element_role(open, error)) {
        return false;
    }
    if (open->role != PART_KEPT && open->parent->role == PART_MAP &&
        !start_level(from, &open->parent->element, error)) {
        return false;
    }
    attribute_mark_path(&open->element, from->map.folder);
    open->streamed = open->role == PART_DATA || open->role == PART_CHUNK;
    switch (open->role) {
    case PART_MAP:
        return begin_map(from, element, error);
    case PART_GROUP:
        return tmx_read_group_begin(from, element, error);
    case PART_TILE_LAYER:
        return tmx_read_layer_begin(from, element, LAYER_TILES, error);
    case PART_OBJECT_LAYER:
        return tmx_read_layer_begin(from, element, LAYER_OBJECTS, error);
    case PART_IMAGE_LAYER:
        return tmx_read_layer_begin(from, element, LAYER_OPAQUE, error);
    case PART_DATA:
        return tmx_read_data_begin(from, element, error);
    case PART_CHUNK:
        return tmx_read_chunk_begin(from, element, error);
    case PART_CELL:
        return tmx_read_cell(from, element, error);
    default:
        return !from->level || !names_game(open) ||
               error_set(error, "%s must come before the tilesets and layers", GAME_PROPERTY);
    }
}

/* Cells are written afresh, so the comments among them move to just before them. */
static void lift_comments(struct xml_open *open)
{
    for (size_t i = XML_FIRST_CHILD; i < open->element.count; i++) {
        if (open->element.items[i].type == VALUE_LIST) {
            list_add(&open->parent->element, value_take(&open->element.items[i]));
        }
    }
}

static bool end_part(struct tmx_reader *from, struct xml_open *open, struct error *error)
{
    struct value *element = &open->element;
    switch (open->role) {
    case PART_MAP:
        return start_level(from, element, error) && end_map(from, element, error);
    case PART_TILESET:
        return tmx_read_tileset(from, element, error);
    case PART_GROUP:
        return tmx_read_group_end(from, element, error);
    case PART_DATA:
    case PART_CHUNK:
        lift_comments(open);
        return tmx_read_block_end(from, error);
    case PART_CELL:
        return true;
    case PART_OBJECT:
        return tmx_read_object(from, element, error);
    default:
        return tmx_read_layer_end(from, element, error);
    }
}

static bool end_element(void *context, struct xml_open *open, struct error *error)
{
    if (open->role == PART_KEPT) {
        return true;
    }
    if (!end_part(context, open, error)) {
        return false;
    }
    value_clear(&open->element);
    tmx_residue_count_modelled(&open->parent->element);
    return true;
}

static void reader_free(struct tmx_reader *from)
{
    for (size_t i = 0; i < from->range_count; i++) {
        value_clear(&from->ranges[i].listed);
    }
    for (size_t i = 0; i <= from->depth; i++) {
        free(from->groups[i].layer.name);
        value_clear(&from->groups[i].layer.residue);
    }
    free(from->ranges);
    table_clear(&from->sources);
    value_clear(&from->files);
    free(from->project);
    value_clear(&from->types);
    table_clear(&from->file_index);
    value_clear(&from->group_list);
    buffer_clear(&from->block.base64);
    level_free(from->level);
    free(from);
}

static void keep_text_around_root(struct level *level, struct value *document, bool crlf)
{
    struct value around = value_list();
    for (size_t i = XML_FIRST_CHILD; i < document->count; i++) {
        list_add(&around, value_take(&document->items[i]));
    }
    if (around.count > 1) {
        residue_set(&level->residue, STYLE, "document", value_take(&around));
    }
    if (crlf) {
        residue_set(&level->residue, STYLE, "crlf", value_bool(true));
    }
    value_clear(&around);
}

struct level *tmx_read_with(tmx_parser *parse, struct input *input, struct error *error)
{
    struct tmx_reader *from = memory_new(1, sizeof *from);
    const struct xml_handler handler = {from, begin_element, tmx_read_cell_text, end_element};
    const char *text = buffer_text(&input->bytes);
    const bool crlf = text_starts_with(text + strcspn(text, "\r\n"), "\r\n");
    struct value document;
    struct level *level = NULL;
    from->input = input;
    from->map.folder = input->folder;
    if (!input->options->alone) {
        from->project = project_find(input->folder);
        from->types = project_load_types(from->project, input->report);
    }
    if (parse(from, &handler, &document, error)) {
        tmx_read_classes(from);
        tmx_offer_templates(from);
        level = from->level;
        from->level = NULL;
        keep_text_around_root(level, &document, crlf);
        tmx_unpack_structure(level);
        level_measure_in_steps(level);
    }
    value_clear(&document);
    reader_free(from);
    return level;
}

static bool parse_xml(struct tmx_reader *from, const struct xml_handler *handler,
                      struct value *document, struct error *error)
{
    return xml_read(&from->input->bytes, handler, document, error);
}

struct level *tmx_read(struct input *input, struct error *error)
{
    return tmx_read_with(parse_xml, input, error);
}

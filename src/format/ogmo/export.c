#include "format/ogmo/export.h"

#include <math.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/ogmo/encode.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/project_builder.h"
#include "format/ogmo/write.h"
#include "model/residue.h"
#include "syntax/json/json.h"

enum {
    DEFAULT_COLUMNS = 20,
    DEFAULT_ROWS = 15,
    DEFAULT_MOST_PIXELS = 4096,
    MOST_PROJECT_NAMES = 1000
};

static void include_box(struct box *frame, struct box box)
{
    *frame = (struct box){fmin(frame->left, box.left), fmin(frame->top, box.top),
                          fmax(frame->right, box.right), fmax(frame->bottom, box.bottom)};
}

/* An Ogmo level has edges and starts at 0,0. Returns the box, in pixels, that it must cover. */
static struct box find_frame(const struct level *level)
{
    const double width = level->game->cell_width;
    const double height = level->game->cell_height;
    const bool has_edges = level_has_edges(level);
    struct box frame = {0, 0, level->size.x, level->size.y};
    if (!has_edges) {
        frame = (struct box){HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        const struct area bounds = grid_bounds(&layer->grid);
        if (layer->grid.count > 0 &&
            !(has_edges && area_encloses(level_cells_within(level, layer), bounds))) {
            include_box(&frame, layer_box(layer, bounds));
        }
    }
    for (size_t i = 0; !has_edges && i < level->objects.count; i++) {
        include_box(&frame, object_box(level_object_at(level, i)));
    }
    if (has_edges) {
        return frame;
    }
    if (frame.left > frame.right) {
        return (struct box){0, 0, DEFAULT_COLUMNS * width, DEFAULT_ROWS * height};
    }
    /* Coordinates stay as they are unless some are negative. */
    frame.left = fmin(floor(frame.left / width) * width, 0);
    frame.top = fmin(floor(frame.top / height) * height, 0);
    frame.right = fmax(ceil(frame.right / width) * width, frame.left + width);
    frame.bottom = fmax(ceil(frame.bottom / height) * height, frame.top + height);
    return frame;
}

static void add_settings(struct project_builder *builder, struct box frame)
{
    const struct level *level = builder->level;
    const struct game *game = level->game;
    const struct value *fields = &level->fields;
    const double most =
        fmax(DEFAULT_MOST_PIXELS, fmax(frame.right - frame.left, frame.bottom - frame.top));
    struct value *project = &builder->project;
    map_add(project, "name", value_text(game->title ? game->title : game->name));
    map_add(project, "ogmoVersion", value_text(ogmo_default_version(NULL)));
    list_add(map_add(project, "levelPaths", value_list()), value_text("."));
    map_add(project, "backgroundColor",
            ogmo_colour(game->backdrop != COLOUR_NONE ? game->backdrop : COLOUR(0x202428)));
    map_add(project, "gridColor", value_text("#40444cc0"));
    map_add(project, "anglesRadians", value_bool(false));
    map_add(project, "directoryDepth", value_int(5));
    map_add(project, "layerGridDefaultSize", ogmo_vector(game->cell_width, game->cell_height));
    map_add(project, "levelDefaultSize",
            ogmo_vector(DEFAULT_COLUMNS * game->cell_width, DEFAULT_ROWS * game->cell_height));
    map_add(project, "levelMinSize", ogmo_vector(1, 1));
    map_add(project, "levelMaxSize", ogmo_vector(most, most));
    map_add(project, "levelValues", builder_value_templates(&game->schema, &fields, 1));
    map_add(project, "defaultExportMode", value_text(".json"));
    map_add(project, "compactExport", value_bool(false));
    map_add(project, "entityTags", value_list());
    map_add(project, "layers", value_list());
    map_add(project, "entities", value_list());
}

/* Export ids are a hash of the project, so that a level never matches an outdated one. */
static void assign_ids(struct value *project)
{
    static const char *const lists[] = {"layers", "entities"};
    struct buffer text = {0};
    struct table taken = {0};
    json_write(project, JSON_COMPACT, 0, &text);
    uint64_t salt = hash_bytes(0, text.bytes, text.size);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        struct value *templates = map_find(project, lists[i]);
        for (size_t j = 0; j < templates->count;) {
            char *id = project_invent_id(salt++, lists[i]);
            const uint64_t key = strtoull(id, NULL, 10);
            if (table_get(&taken, key) == 0) {
                table_set(&taken, key, 1);
                map_set(&templates->items[j++], "exportID", value_text(id));
            }
            free(id);
        }
    }
    table_clear(&taken);
    buffer_clear(&text);
}

struct layer_copy {
    struct level *level;
    const struct level *from;
    struct layer *layer;
    const struct export_source *source;
    struct cell shift;
    struct error *error;
};

static bool copy_cell(void *context, struct cell cell, tile_id id)
{
    const struct layer_copy *copy = context;
    const struct export_source *source = copy->source;
    struct tile tile = level_tile(copy->from, id);
    if (tile.source != source->source) {
        return true;
    }
    if (source->as_grid) {
        const struct tile plain = {.source = tile.source, .x = tile.x, .y = tile.y};
        tile.x = (int32_t)tile_table_find(&source->tiles, plain);
        tile.y = 0;
    }
    tile.source = copy->layer->source;
    const struct cell moved = {cell.x + copy->shift.x, cell.y + copy->shift.y};
    return level_put_cell(copy->level, copy->layer, moved, level_tile_id(copy->level, tile),
                          copy->error);
}

/* Ogmo keeps a layer's offset within one cell before 0. Returns the whole cells beyond that. */
static int32_t split_offset(double pixels, int32_t side, double *offset)
{
    const double cells = ceil(pixels / side);
    *offset = pixels - cells * side;
    return (int32_t)fmax(fmin(cells, 2 * LIMIT_COORDINATE), -2 * LIMIT_COORDINATE);
}

static bool copy_layers(const struct project_builder *builder, struct point shift,
                        struct level *level, struct error *error)
{
    for (size_t i = 0; i < builder->layer_count; i++) {
        const struct layer *from = builder->layers[i].from;
        struct layer *layer = level->layers[i];
        layer->hidden = from->hidden;
        if (from->type != LAYER_TILES) {
            layer->offset = from->offset;
            continue;
        }
        struct layer_copy copy = {
            level, builder->level, layer, &builder->sources[builder->layers[i].source], {0}, error};
        copy.shift.x = split_offset(from->offset.x + shift.x, from->cell_width, &layer->offset.x);
        copy.shift.y = split_offset(from->offset.y + shift.y, from->cell_height, &layer->offset.y);
        if (!grid_visit(&from->grid, BY_ROWS, copy_cell, &copy) ||
            !format_progress(builder->output->options, i, builder->layer_count, error)) {
            return false;
        }
    }
    return true;
}

static void copy_field(const struct schema *from, const struct member *member,
                       const struct entity_template *template, const struct schema *to,
                       struct value *out)
{
    char *value_name = template_field_name(template, member->key);
    const struct field *field = schema_find_exact(to, value_name);
    if (!field) {
        field = schema_find_exact(to, member->key);
    }
    if (field) {
        map_set(out, field->name,
                builder_convert_value(schema_find_exact(from, member->key), &member->value,
                                      field->type));
    } else if (member->value.type != VALUE_NULL) {
        map_set(out, value_name, value_copy(&member->value));
    }
    free(value_name);
}

/* Default values are stored too, since Ogmo's defaults for built-in fields may differ. */
static struct value copy_fields(const struct schema *from, const struct value *fields,
                                const struct entity_template *template, const struct schema *to)
{
    struct value out = {0};
    for (size_t i = 0; i < from->count; i++) {
        const struct member borrowed = {from->fields[i].name, from->fields[i].fallback};
        copy_field(from, &borrowed, template, to, &out);
    }
    for (size_t i = 0; i < fields->count; i++) {
        copy_field(from, &fields->members[i], template, to, &out);
    }
    return out;
}

static bool copy_objects(const struct project_builder *builder, struct point shift,
                         struct level *level, struct error *error)
{
    struct table layers = {0}; /* the id of a layer, from old to new */
    struct keys keys = {0};
    for (size_t i = 0; i < builder->layer_count; i++) {
        table_set(&layers, builder->layers[i].from->id, level->layers[i]->id);
    }
    level_objects(builder->level, NULL, &keys);
    bool ok = true;
    for (size_t i = 0; ok && i < keys.count; i++) {
        const struct object *from = level_object(builder->level, keys.items[i]);
        const struct kind *kind = level->game->kinds[builder_kind_position(builder, from->kind)];
        const struct entity_template template = {entity_builtins, project_kind_template(kind)};
        struct object object = object_of_kind(kind, table_get(&layers, from->layer));
        object.file_id = from->file_id;
        object.position = from->position;
        if (from->size.x != 0 || from->size.y != 0 || kind->is_zone) {
            object.size = from->size;
            object.anchor = from->anchor;
        }
        object.fields = copy_fields(&from->kind->schema, &from->fields, &template, &kind->schema);
        object.residue = value_copy(&from->residue);
        map_remove(&object.residue, OGMO_STYLE);
        object_shift(&object, shift);
        ok = level_add_object(level, object, NULL, error);
    }
    keys_clear(&keys);
    table_clear(&layers);
    return ok;
}

/* Moves the frame's corner to 0,0. The level's offsetX and offsetY record where it was. */
static bool copy_level(const struct project_builder *builder, struct box frame, struct level *level,
                       struct error *error)
{
    const struct level *from = builder->level;
    const struct point shift = {-frame.left, -frame.top};
    level->size = (struct point){frame.right - frame.left, frame.bottom - frame.top};
    level->fields = copy_fields(&from->game->schema, &from->fields, &(struct entity_template){0},
                                &level->game->schema);
    level->residue = value_copy(&from->residue);
    map_remove(&level->residue, OGMO_STYLE);
    if (frame.left != 0 || frame.top != 0) {
        residue_set(&level->residue, OGMO_CONTENT, "offsetX", ogmo_number(frame.left));
        residue_set(&level->residue, OGMO_CONTENT, "offsetY", ogmo_number(frame.top));
        report_add(builder->output->report, NOTE_INFO,
                   "Ogmo levels start at 0,0, so everything moves by %.15g,%.15g pixels; offsetX "
                   "and offsetY say where it was",
                   shift.x + 0, shift.y + 0);
    }
    return encode_check_size(level, error) && copy_layers(builder, shift, level, error) &&
           copy_objects(builder, shift, level, error);
}

static bool holds_project(const char *path, const struct value *project)
{
    struct value existing;
    struct error ignored;
    const bool same = project_load(path, &existing, &ignored) && value_equal(&existing, project);
    value_clear(&existing);
    return same;
}

/* NAME.ogmo beside NAME.json; or NAME-2.ogmo and so on, where a different project has that name. */
static bool add_project(const struct value *project, struct output *output, struct error *error)
{
    if (text_equal(output->path, "-") || output->options->alone) {
        report_add(output->report, NOTE_WARNING,
                   "the project that Ogmo needs is written only beside a file");
        return true;
    }
    char *stem = path_stem(output->path);
    bool done = false;
    for (int number = 1; !done && number <= MOST_PROJECT_NAMES; number++) {
        char *name =
            number == 1 ? text_format("%s.ogmo", stem) : text_format("%s-%d.ogmo", stem, number);
        char *path = path_join(output->folder, name);
        const bool is_free = !file_exists(path);
        if (is_free) {
            json_write(project, JSON_INDENTED, 0, output_add_companion(output, path));
        }
        if (is_free && number > 1) {
            report_add(output->report, NOTE_WARNING,
                       "%s.ogmo is a different project, so this level's is %s", stem, name);
        }
        done = is_free || holds_project(path, project);
        free(path);
        free(name);
    }
    free(stem);
    return done || error_set(error, "no name is free for its project");
}

static void builder_clear(struct project_builder *builder)
{
    for (size_t i = 0; i < builder->source_count; i++) {
        tile_table_clear(&builder->sources[i].tiles);
        free(builder->sources[i].label);
    }
    free(builder->sources);
    free(builder->layers);
    table_clear(&builder->source_index);
    table_clear(&builder->kinds);
    value_clear(&builder->project);
}

bool export_with_project(const struct level *level, struct output *output, struct error *error)
{
    const struct box frame = find_frame(level);
    struct project_builder builder = {.level = level, .output = output};
    add_settings(&builder, frame);
    if (!builder_add_layers(&builder, error)) {
        builder_clear(&builder);
        return false;
    }
    builder_add_entities(&builder);
    assign_ids(&builder.project);

    char *path = path_join(output->folder, "draft.ogmo");
    struct game *game = project_to_game(&builder.project, path, NULL, error);
    struct level *converted = game ? level_new_default(game) : NULL;
    const bool ok = converted && copy_level(&builder, frame, converted, error) &&
                    ogmo_write_level(converted, output, error) &&
                    add_project(&builder.project, output, error);
    level_free(converted);
    free(path);
    builder_clear(&builder);
    return ok;
}

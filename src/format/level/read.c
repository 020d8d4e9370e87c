/* Reads the top level of a .level, and its tilesets. */
#include "base/limits.h"
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/notation.h"
#include "format/level/reading.h"
#include "format/stored.h"
#include "model/level_projection.h"

static bool read_image(struct reading *from, const struct data_entry *node, struct value *image)
{
    const struct data_entry *pair = data_find(node, "Image");
    const struct data_entry *list = data_find_node(node, "Image");
    if (pair && list) {
        return data_fail_repeated(MAX(pair, list), MIN(pair, list)->line, from->error);
    }
    return !(pair || list) || notation_read(pair ? pair : list, from->folder, image, from->error);
}

static bool read_tileset(struct reading *from, const struct data_entry *node)
{
    struct level *level = from->level;
    struct error *error = from->error;
    int32_t source = 0;
    if (!data_check(node, "Source! Name Image {Image Size Margin Spacing Columns Rows Residue.",
                    error) ||
        !data_int(data_find(node, "Source"), INT32_MIN, INT32_MAX, &source, error)) {
        return false;
    }
    if (tilesets_find(&level->tilesets, source) || level->tilesets.count >= LIMIT_TILESETS) {
        return error_at(error, node->line, node->column,
                        "each tileset needs its own Source, and the limit is %zu of them",
                        LIMIT_TILESETS);
    }
    struct tileset *set = tilesets_add(&level->tilesets, source, "tiles");
    set->tile_width = level->game->cell_width;
    set->tile_height = level->game->cell_height;
    return reading_text(from, data_find(node, "Name"), &set->name) &&
           read_image(from, node, &set->image) &&
           data_pixels(data_find(node, "Size"), 0, &set->tile_width, &set->tile_height, error) &&
           data_pixels(data_find(node, "Margin"), 0, &set->margin.x, &set->margin.y, error) &&
           data_pixels(data_find(node, "Spacing"), 0, &set->spacing.x, &set->spacing.y, error) &&
           data_int(data_find(node, "Columns"), 0, INT32_MAX, &set->columns, error) &&
           data_int(data_find(node, "Rows"), 0, INT32_MAX, &set->rows, error) &&
           reading_residue(from, node, &set->residue);
}

static bool read_tilesets(struct reading *from)
{
    for (const struct data_entry *node = data_first(from->node); node;
         node = data_next(from->node, node)) {
        if (data_is_node(node, "Tileset") && !read_tileset(from, node)) {
            return false;
        }
    }
    return true;
}

static bool read_size(struct reading *from)
{
    const struct data_entry *pair = data_find(from->node, "Size");
    const struct game *game = from->level->game;
    const struct layer cells = {.cell_width = game->cell_width, .cell_height = game->cell_height};
    struct point *size = &from->level->size;
    *size = game->size;
    return place_read_lengths(pair, &cells, size, from->error) &&
           (!pair || level_size_is_valid(*size) ||
            data_fail_value(pair, "a size from 0 to the limit on coordinates", from->error));
}

bool reading_fill_level(struct reading *from)
{
    struct level *level = from->level;
    if (!reading_fields(from, from->node, LEVEL_KEYS, &level->game->schema, &level->fields) ||
        !reading_residue(from, from->node, &level->residue) || !read_size(from) ||
        !read_tilesets(from) || !reading_layers(from)) {
        return false;
    }
    stored_unpack_structure(level);
    return reading_objects(from);
}

const struct data_entry *reading_find_level(const struct data_file *file, struct error *error)
{
    /* The format comes first: whatever else is strange in a newer file follows from that. */
    const struct data_entry *node = data_find_node(file->entries, "Level");
    const bool ok = (!node || data_check_format(node, LEVEL_FORMAT, error)) &&
                    data_check(file->entries, "{Level!", error);
    return ok ? node : NULL;
}

static struct level *read_node(const struct data_entry *node, struct input *input,
                               struct error *error)
{
    struct game *game = game_reference_load(node, input, error);
    if (!game) {
        return NULL;
    }
    struct reading from = {
        .level = level_new(game),
        .folder = input->folder,
        .options = input->options,
        .report = input->report,
        .error = error,
        .node = node,
    };
    if (!data_pixels(data_find(node, "Cell"), 1, &game->cell_width, &game->cell_height, error) ||
        !reading_fill_level(&from)) {
        level_free(from.level);
        from.level = NULL;
    } else {
        reading_warnings(&from, &input->bytes);
    }
    reading_clear(&from);
    return from.level;
}

struct level *level_read(struct input *input, struct error *error)
{
    struct data_file file;
    const bool parsed = data_file_read(&file, input->bytes.bytes, input->bytes.size, error);
    const struct data_entry *node = parsed ? reading_find_level(&file, error) : NULL;
    struct level *level = node ? read_node(node, input, error) : NULL;
    data_file_clear(&file);
    if (level) {
        level_measure_in_steps(level);
        stored_read_inheritance(level, input->options->alone);
        level->source = input->bytes;
        input->bytes = (struct buffer){0};
    }
    return level;
}

/* Tiled's JSON maps. They are read as the elements of TMX, and written by way of TMX. */
#include "base/limits.h"
#include "format/game/game_file.h"
#include "format/tmx/json_reader.h"
#include "format/tmx/json_writer.h"
#include "format/tmx/project.h"
#include "format/tmx/reader.h"
#include "format/tmx/tileset_file.h"
#include "format/tmx/tmx.h"
#include "format/tmx/world.h"
#include "format/tmx/writer.h"
#include "syntax/json/json.h"

static bool names_world(const struct input *input)
{
    return text_ends_with_nocase(input->path, ".world");
}

static bool probe(const struct input *input)
{
    if (names_world(input) && !input->is_folder) {
        return true;
    }
    if (!json_probe_object(input->bytes.bytes, input->bytes.size)) {
        return false;
    }
    if (text_ends_with_nocase(format_true_path(input->path, input->options), ".tmj")) {
        return true;
    }
    struct value keys = json_probe_keys(input->bytes.bytes, input->bytes.size);
    const bool is_map = map_get(&keys, "layers") && map_get(&keys, "tilewidth") &&
                        (map_get(&keys, "tilesets") || map_get(&keys, "orientation"));
    value_clear(&keys);
    return is_map;
}

static bool parse_map(struct tmx_reader *from, const struct xml_handler *handler,
                      struct value *document, struct error *error)
{
    struct json_reader reader = {&from->types, value_map()};
    const bool ok =
        json_read_elements(&reader, &from->input->bytes, "map", handler, document, error);
    if (ok && reader.dialect.count > 0) {
        residue_set(&from->level->residue, STYLE, JSON_DIALECT, value_take(&reader.dialect));
    }
    value_clear(&reader.dialect);
    return ok;
}

/* Like any project, a world that is loaded as a level gives a new one. */
static struct level *start_level_in_world(const struct input *input, struct error *error)
{
    struct texts maps = {0};
    struct game *game = world_list_maps(input->path, &maps, error)
                            ? game_load(TILED_GAME, NULL, input->report, error)
                            : NULL;
    texts_clear(&maps);
    return game ? level_new_default(game) : NULL;
}

static struct level *read_tmj(struct input *input, struct error *error)
{
    return names_world(input) ? start_level_in_world(input, error)
                              : tmx_read_with(parse_map, input, error);
}

static bool write_tmj(const struct level *level, struct output *output, struct error *error)
{
    struct value types =
        output->options->alone ? value_map() : project_read_types(output->folder, NULL);
    struct json_writer writer = {residue_get(&level->residue, STYLE, JSON_DIALECT), &types,
                                 output->report};
    const bool ok =
        tmx_write(level, output, error) && json_write_document(&writer, &output->bytes, error);
    value_clear(&types);
    if (!ok) {
        return false;
    }
    tmx_restore_line_ends(level, &output->bytes);
    return output->bytes.size <= LIMIT_JSON_BYTES ||
           error_set(error, "the map would pass the limit of %zu MiB for JSON; TMX holds more",
                     LIMIT_JSON_BYTES / MEBI);
}

static bool borrows_extension(const char *extension, const struct level *level)
{
    return text_equal_nocase(extension, "json") && text_equal(level->game->name, TILED_GAME);
}

const struct format format_tmj = {
    .name = "tmj",
    .title = "Tiled map in JSON",
    .extensions = "tmj",
    .default_game = TILED_GAME,
    .git_attributes = "diff=wowed merge=wowed",
    .probe = probe,
    .read = read_tmj,
    .write = write_tmj,
    .borrows_extension = borrows_extension,
    .project_extension = "world",
    .list_levels = world_list_maps,
    .tileset_extensions = "tsj json",
    .read_tileset = tmx_read_tileset_file,
    .creates_alike = true,
};

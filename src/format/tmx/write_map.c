/* Writes the document and its <map> element. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/tmx/attributes.h"
#include "format/tmx/reader.h"
#include "format/tmx/structure.h"
#include "format/tmx/writer.h"

enum { LARGEST_CHUNK_SIDE = 1024, HIGHEST_COMPRESSION = 22 };

static struct cell chunk_size_of(const struct level *level)
{
    const struct value *order = residue_get(&level->residue, STYLE, "children");
    for (size_t i = 0; value_is(order, VALUE_LIST) && i < order->count; i++) {
        const struct value *setting =
            xml_child(value_get_nested(&order->items[i], "1"), "chunksize");
        struct cell size = {CHUNK_SIDE, CHUNK_SIDE};
        struct error ignored;
        if (setting && attribute_int(setting, "width", 1, LARGEST_CHUNK_SIDE, &size.x, &ignored) &&
            attribute_int(setting, "height", 1, LARGEST_CHUNK_SIDE, &size.y, &ignored)) {
            return size;
        }
    }
    return (struct cell){CHUNK_SIDE, CHUNK_SIDE};
}

static void load_stored_settings(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    const struct value *residue = &level->residue;
    const char *compression = value_as_text(
        map_get(residue_get(residue, STYLE, ATTRIBUTE_SPELLINGS), "compressionlevel"), "");
    int64_t number = -1;
    struct point next = {1, 1};
    number_scan_int(&compression, &number);
    pair_read(residue_get(residue, STYLE, "next ids"), &next);
    to->map.names_game = tmx_names_game(level);
    to->map.isometric = level->projection.orientation == ORIENTATION_ISOMETRIC;
    to->compression_level = (int)CLAMP(number, -1, HIGHEST_COMPRESSION);
    to->chunk_size = chunk_size_of(level);
    to->next_layer_id = (int64_t)CLAMP(next.x, 0, INT32_MAX);
    to->next_object_id = (int64_t)CLAMP(next.y, 0, INT32_MAX);
}

static struct value notes_for(const struct tmx_map *map)
{
    const struct level *level = map->level;
    const struct game *game = level->game;
    const bool whole_cells = level->size.x == (double)map->size.x * map->cell.x &&
                             level->size.y == (double)map->size.y * map->cell.y;
    struct value notes = {0};
    if (map->names_game) {
        map_add(&notes, "game", game->path ? value_path(game->path, NULL) : value_text(game->name));
    }
    if (level_has_edges(level) && (map->infinite || !whole_cells)) {
        map_add(&notes, "size", pair_from(level->size));
    }
    return notes;
}

static bool write_map(struct tmx_writer *to, struct error *error)
{
    const struct tmx_map *map = &to->map;
    const struct level *level = map->level;
    const struct property_owner owner = {map->folder, &level->game->schema, NULL, map->names_game};
    const struct value defaults = tmx_default_map(map, to->next_layer_id, to->next_object_id);
    struct tmx_element element;
    tmx_element_begin(
        &element, &to->xml, "map", tmx_residue_attributes(&level->residue, defaults, map_rules),
        properties_write(&owner, &level->fields, notes_for(map), &level->residue), &level->residue);
    tmx_write_tilesets(to, &element);
    const bool ok = tmx_write_layers(to, &element, error);
    tmx_element_end(&element);
    return ok;
}

void tmx_restore_line_ends(const struct level *level, struct buffer *bytes)
{
    if (!residue_get(&level->residue, STYLE, "crlf")) {
        return;
    }
    struct buffer out = {0};
    for (const char *at = buffer_text(bytes); *at;) {
        const size_t length = strcspn(at, "\n");
        buffer_add(&out, at, length);
        buffer_add_text(&out, at[length] == '\n' ? "\r\n" : "");
        at += length + (at[length] == '\n');
    }
    buffer_clear(bytes);
    *bytes = out;
}

/* The kept document lists the comments beside the map, and a number where the map was. */
static bool write_document(struct tmx_writer *to, struct error *error)
{
    const struct value *residue = &to->map.level->residue;
    const struct value *around = residue_get(residue, STYLE, "document");
    const size_t count = value_is(around, VALUE_LIST) ? around->count : 0;
    size_t next = 0;
    to->xml = xml_write_start(&to->output->bytes, to->map.folder);
    while (next < count && around->items[next].type != VALUE_INT) {
        xml_write_node(&to->xml, &around->items[next++]);
    }
    if (!write_map(to, error)) {
        return false;
    }
    while (++next < count) {
        xml_write_node(&to->xml, &around->items[next]);
    }
    buffer_add_char(&to->output->bytes, '\n');
    tmx_restore_line_ends(to->map.level, &to->output->bytes);
    if (to->xml.damaged) {
        report_add(to->output->report, NOTE_LOSS, "characters or names that XML does not allow");
    }
    return tmx_within_limit(to, error);
}

static void writer_clear(struct tmx_writer *to)
{
    for (size_t i = 0; i < to->map.level->layer_count; i++) {
        grid_clear(&to->contents[i].spread);
    }
    numbering_clear(&to->numbering);
    free(to->contents);
    free(to->entries);
    free(to->entry_ids);
    free(to->objects);
    free(to->object_ids);
    free(to->gid_texts);
}

/* Residue that was in a .level may have been changed into anything, such as a second <data>. */
static bool reads_back(const struct output *output, struct error *error)
{
    const struct format_options options = {.alone = true};
    struct input input = {.path = output->path, .folder = output->folder, .options = &options};
    buffer_add(&input.bytes, output->bytes.bytes, output->bytes.size);
    struct level *level = tmx_read(&input, error);
    const bool ok = level || error_set(error, "the map would not open again: %s", error->message);
    level_free(level);
    buffer_clear(&input.bytes);
    return ok;
}

bool tmx_write(const struct level *level, struct output *output, struct error *error)
{
    struct level packed = tmx_pack_structure(level);
    struct tmx_writer to = {.output = output, .map = {&packed, output->folder}};
    load_stored_settings(&to);
    tmx_plan_grid(&to);
    tmx_plan_layers(&to);
    tmx_plan_objects(&to);
    const bool ok = numbering_init(&to.numbering, &to.map, output->options, error) &&
                    write_document(&to, error);
    writer_clear(&to);
    tmx_packed_clear(&packed);
    const bool straight_from_tmx =
        level->source.size == 0 && residue_get(&level->residue, STYLE, "next ids");
    return ok && (straight_from_tmx || reads_back(output, error));
}

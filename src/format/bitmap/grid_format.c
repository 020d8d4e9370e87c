/*
 * JSON grids: an object whose "data" holds rows of whole numbers, and whose other keys are the
 * level's fields. The style "position" is how many keys precede the rows, or null without rows.
 */
#include <string.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/bitmap/bitmap.h"
#include "format/bitmap/grid_rows.h"
#include "format/game/game_file.h"
#include "format/registry.h"
#include "model/residue.h"
#include "syntax/json/json.h"

static bool probe_grid(const struct input *input)
{
    return json_probe_object(input->bytes.bytes, input->bytes.size);
}

static bool check_size(size_t size, struct error *error)
{
    return size <= LIMIT_JSON_BYTES ||
           error_set(error, "larger than the limit of %zu MiB for JSON", LIMIT_JSON_BYTES / MEBI);
}

/* The title of another format that the file is in, told by two of its keys; or NULL. */
static const char *other_format(const struct value *json, const char *path)
{
    static const struct {
        const char *keys[2];
        const char *title;
    } others[] = {
        {{"tilecount", "tilewidth"}, "a Tiled tileset"},
        {{"object", "type"}, "a Tiled object template"},
        {{"maps", "type"}, "a Tiled world"},
        {{"patterns", "type"}, "a Tiled world"},
        {{"layerInstances", "pxWid"}, "an LDtk level that is not named .ldtkl"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (map_get(json, others[i].keys[0]) && map_get(json, others[i].keys[1])) {
            return others[i].title;
        }
    }
    return text_equal(path_name(path), "package.json") ? "the manifest of an npm package" : NULL;
}

/* Any JSON object would pass for a grid without rows, so one needs more than that to open. */
static bool check_without_rows(const struct value *json, const struct input *input,
                               struct error *error)
{
    if (input->options->format) {
        return true;
    }
    const char *path = format_true_path(input->path, input->options);
    const char *other = other_format(json, path);
    if (other) {
        return error_set(error, "this is %s, which wowed does not open as a level", other);
    }
    const char *extension = path_extension(path);
    if (*extension && !text_lists(format_grid.extensions, extension)) {
        return error_set(error, "this JSON is no level: it has neither the \"" GRID_ROWS_KEY
                                "\" of a grid nor the \"layers\" of an Ogmo level");
    }
    report_add(input->report, NOTE_WARNING,
               "this JSON has no \"" GRID_ROWS_KEY "\", so it opens as fields without cells");
    return true;
}

static bool read_fields(const struct buffer *text, const struct input *input, struct level *level,
                        struct error *error)
{
    if (!json_read(buffer_text(text), text->size, &level->fields, error)) {
        return false;
    }
    if (level->fields.type != VALUE_MAP) {
        value_clear(&level->fields);
        return error_at(error, 1, 1, "expected an object, as {\"" GRID_ROWS_KEY "\": [[5,0]]}");
    }
    const size_t position = map_position(&level->fields, GRID_ROWS_KEY);
    const bool has_rows = position < level->fields.count;
    if (!has_rows && !check_without_rows(&level->fields, input, error)) {
        return false;
    }
    map_remove(&level->fields, GRID_ROWS_KEY);
    if (!has_rows || position > 0 || !int_grid_is_numbered(level)) {
        residue_set(&level->residue, INT_GRID_STYLE, "position",
                    has_rows ? value_int((int64_t)position) : (struct value){0});
    }
    return true;
}

static struct level *read_grid(struct input *input, struct error *error)
{
    const char *name = input->options->game ? input->options->game : INT_GRID_GAME;
    struct game *game = game_load(name, NULL, input->report, error);
    if (!game) {
        return NULL;
    }
    struct level *level = int_grid_new_level(game);
    const struct layer *layer = int_grid_layer(level, NULL, error);
    struct buffer rest = {0};
    bool ok =
        layer && check_size(input->bytes.size, error) && encoding_decode(&input->bytes, error);
    ok = ok && grid_rows_read(buffer_text(&input->bytes), input, level,
                              level_edit_layer(level, layer->id), &rest, error);
    buffer_clear(&input->bytes);
    ok = ok && read_fields(&rest, input, level, error);
    buffer_clear(&rest);
    if (!ok) {
        level_free(level);
        return NULL;
    }
    return level;
}

static void write_key(const char *key, struct buffer *out)
{
    struct value text = value_text(key);
    buffer_add_text(out, out->size > 1 ? ",\n  " : "\n  ");
    json_write(&text, JSON_COMPACT, 0, out);
    buffer_add_text(out, ": ");
    value_clear(&text);
}

/* JSON lacks some of what a value can be, and the surest test is to read the field back. */
static void write_field(const struct member *field, struct output *output)
{
    struct buffer text = {0};
    struct value read_back = {0};
    struct error ignored;
    buffer_add_char(&text, '{');
    write_key(field->key, &text);
    const size_t value_start = text.size;
    json_write(&field->value, JSON_INDENTED, 1, &text);
    buffer_add_char(&text, '}');
    const bool readable = !text_equal(field->key, GRID_ROWS_KEY) &&
                          json_read(text.bytes, text.size, &read_back, &ignored);
    const struct value *counterpart = map_get(&read_back, field->key);
    if (!counterpart || !value_equal(counterpart, &field->value)) {
        report_add(output->report, NOTE_LOSS, "the level's field '%s'", field->key);
    }
    if (readable) {
        write_key(field->key, &output->bytes);
        buffer_add(&output->bytes, text.bytes + value_start, text.size - 1 - value_start);
    }
    value_clear(&read_back);
    buffer_clear(&text);
}

static bool write_members(const struct level *level, const struct int_grid *int_grid,
                          struct output *output, struct error *error)
{
    const struct value *style = residue_get(&level->residue, INT_GRID_STYLE, "position");
    const bool has_rows = !value_is(style, VALUE_NULL) || !area_is_empty(int_grid->area);
    const size_t count = level->fields.count;
    const size_t position = MIN((size_t)value_as_int(style, style ? INT64_MAX : 0), count);
    for (size_t i = 0; i <= count; i++) {
        if (i == position && has_rows) {
            write_key(GRID_ROWS_KEY, &output->bytes);
            if (!grid_rows_write(level, int_grid, output, error)) {
                return false;
            }
        }
        if (i < count) {
            write_field(&level->fields.members[i], output);
        }
    }
    return true;
}

static bool check_unmistakable(const struct output *output, struct error *error)
{
    const struct input written = {
        .path = output->path,
        .folder = output->folder,
        .bytes = output->bytes,
        .options = output->options,
    };
    const struct format *read_as = format_probe(&written);
    return !read_as || read_as == &format_grid ||
           error_set(error, "with these fields the grid would be read back as another format: %s",
                     read_as->title);
}

static bool write_grid(const struct level *level, struct output *output, struct error *error)
{
    struct int_grid int_grid;
    if (!int_grid_choose(level, output, &int_grid, error)) {
        return false;
    }
    buffer_add_char(&output->bytes, '{');
    const bool ok = write_members(level, &int_grid, output, error);
    buffer_add_text(&output->bytes, "\n}\n\n");
    free(int_grid.used);
    return ok && check_size(output->bytes.size, error) &&
           (level->fields.count == 0 || check_unmistakable(output, error));
}

const struct format format_grid = {
    .name = "grid",
    .title = "JSON grid",
    .extensions = "json",
    .game = INT_GRID_GAME,
    .is_int_grid = true,
    .probe = probe_grid,
    .read = read_grid,
    .write = write_grid,
};

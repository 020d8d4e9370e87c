/* The file is read through a map that names it, so the result is what opening a map would give. */
#include "format/tmx/tileset_file.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "format/tmx/reader.h"

static void write_map_around(const char *path, const char *folder, struct buffer *out)
{
    static const char *const sizes[] = {"width", "height", "tilewidth", "tileheight"};
    struct value map = xml_element("map");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        map_add(xml_edit_attributes(&map), sizes[i], value_text("1"));
    }
    struct value *attributes = xml_edit_attributes(list_add(&map, xml_element("tileset")));
    map_add(attributes, "firstgid", value_text("1"));
    map_add(attributes, "source", value_path(path, NULL));
    struct xml_writer xml = xml_write_start(out, folder);
    xml_write_node(&xml, &map);
    value_clear(&map);
}

/* A map only warns of a tileset that it cannot read, and names the file before the cause. */
static bool check_no_warning(const struct report *report, const char *path, struct error *error)
{
    for (size_t i = 0; i < report->count; i++) {
        const char *named = strstr(report->notes[i].text, path);
        if (named) {
            const char *cause = named + strlen(path);
            return error_set(error, "%s", cause + strspn(cause, ": "));
        }
    }
    return true;
}

bool tmx_read_tileset_file(const char *path, struct tileset *out, struct error *error)
{
    const struct format_options options = {0};
    struct report report = {0};
    char *folder = path_folder(path);
    struct input input = {.path = path, .folder = folder, .options = &options, .report = &report};
    write_map_around(path, folder, &input.bytes);
    struct level *level = tmx_read(&input, error);
    const bool ok = level && check_no_warning(&report, path, error) &&
                    (level->tilesets.count > 0 || error_set(error, "it has no tiles of its own"));
    if (ok) {
        *out = tileset_copy(&level->tilesets.items[0]);
    }
    level_free(level);
    buffer_clear(&input.bytes);
    report_clear(&report);
    free(folder);
    return ok;
}

#include "format/tmx/inheritance.h"

#include "base/memory.h"
#include "format/tmx/appearance.h"
#include "format/tmx/reader.h"
#include "format/tmx/tile_data.h"
#include "model/effective_fields.h"

static void read_tilesets(struct tmx_reader *from)
{
    for (size_t i = 0; i < from->level->tilesets.count; i++) {
        struct tileset *tileset = &from->level->tilesets.items[i];
        const struct value *path = residue_get(&tileset->residue, STYLE, "file");
        const struct value *root = tmx_read_file(from, path, "tileset");
        tmx_read_tile_data(root, tileset);
        tmx_read_appearance(root, tileset);
        tmx_read_tile_prototypes(from, tileset);
    }
}

static void read_templates(struct tmx_reader *from)
{
    struct keys keys = {0};
    level_objects(from->level, NULL, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *object = level_object(from->level, keys.items[i]);
        const struct value *path = residue_get(&object->residue, CONTENT, TEMPLATE_KEY);
        const struct value *model = xml_child(tmx_read_file(from, path, "template"), "object");
        if (model) {
            tmx_read_template_prototype(from, path, model);
        }
    }
    keys_clear(&keys);
}

void tmx_read_inheritance(struct level *level, bool alone)
{
    struct report unwanted = {0};
    const struct format_options options = {.alone = alone};
    struct input input = {.options = &options, .report = &unwanted};
    struct tmx_reader *from = memory_new(1, sizeof *from);
    from->input = &input;
    from->level = level;
    read_tilesets(from);
    read_templates(from);
    value_clear(&from->files);
    table_clear(&from->file_index);
    free(from);
    report_clear(&unwanted);
}

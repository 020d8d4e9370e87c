#include "format/tmx/inheritance.h"

#include "base/memory.h"
#include "base/path.h"
#include "format/tmx/appearance.h"
#include "format/tmx/project.h"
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

/* A level does not record its project, which is found from where its tilesets lie. */
static void read_project(struct tmx_reader *from)
{
    const struct tilesets *tilesets = &from->level->tilesets;
    if (tilesets->count == 0) {
        return;
    }
    const struct value *file = residue_get(&tilesets->items[0].residue, STYLE, "file");
    const struct value *path = file ? file : &tilesets->items[0].image;
    if (path->type == VALUE_PATH) {
        char *folder = path_folder(path->bytes);
        from->types = project_read_types(folder, NULL);
        tmx_read_classes(from);
        free(folder);
    }
}

void tmx_read_inheritance(struct level *level, bool alone)
{
    struct report unwanted = {0};
    const struct format_options options = {.alone = alone};
    struct input input = {.options = &options, .report = &unwanted};
    struct tmx_reader *from = memory_new(1, sizeof *from);
    from->input = &input;
    from->level = level;
    if (!alone && text_equal(level->game->name, TILED_GAME)) {
        read_project(from);
    }
    read_tilesets(from);
    read_templates(from);
    value_clear(&from->files);
    value_clear(&from->types);
    table_clear(&from->file_index);
    free(from);
    report_clear(&unwanted);
}

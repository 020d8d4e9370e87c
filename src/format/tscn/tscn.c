#include "format/tscn/tscn.h"

#include "base/path.h"
#include "format/game/game_file.h"
#include "format/tscn/merge.h"
#include "model/residue.h"

static bool probe(const struct input *input)
{
    return scene_text_probe(input->bytes.bytes, input->bytes.size);
}

static struct level *read_scene(struct input *input, struct error *error)
{
    struct game *game = game_load("godot", NULL, input->report, error);
    if (!game) {
        return NULL;
    }
    struct scene scene = {.level = level_new(game)};
    struct level *level = NULL;
    scene.tree.files.alone = input->options->alone;
    scene.tree.files.report = input->report;
    if (scene_read(&scene, buffer_text(&input->bytes), input->bytes.size, input->folder, error)) {
        level = scene.level;
        scene.level = NULL;
        residue_set(&level->residue, SCENE_STYLE, "text", value_take_text(&input->bytes));
        residue_set(&level->residue, SCENE_STYLE, "folder", value_path(input->folder, NULL));
        const char *name = path_name(format_true_path(input->path, input->options));
        residue_set(&level->residue, SCENE_STYLE, "name", value_text(name));
        residue_set(&level->residue, SCENE_STYLE, "alone", value_bool(input->options->alone));
    }
    scene_clear(&scene);
    return level;
}

const struct format format_tscn = {
    .name = "tscn",
    .title = "Godot scene",
    .extensions = "tscn",
    .default_game = "godot",
    .git_attributes = "merge=wowed",
    .probe = probe,
    .read = read_scene,
    .write = tscn_write,
    .merge_file = tscn_merge_file,
};

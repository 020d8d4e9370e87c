/* Reads a scene as a level. */
#include "format/tscn/objects.h"
#include "model/level_projection.h"

bool scene_read(struct scene *scene, const char *text, size_t size, const char *folder,
                struct error *error)
{
    const bool ok = node_tree_read(&scene->tree, text, size, folder, error) &&
                    scene_read_layers(scene, error) && scene_read_objects(scene, error);
    if (ok) {
        level_measure_in_steps(scene->level);
    }
    return ok;
}

void scene_clear(struct scene *scene)
{
    for (size_t i = 0; i < scene->layer_count; i++) {
        buffer_clear(&scene->layers[i].records);
    }
    free(scene->layers);
    tile_sets_clear(&scene->tile_sets);
    free(scene->objects);
    table_clear(&scene->object_ids);
    level_free(scene->level);
    node_tree_clear(&scene->tree);
}

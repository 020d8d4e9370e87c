#include "format/tscn/inheritance.h"

#include "format/tscn/scene.h"
#include "model/residue.h"

/* Moves what is not stored from a tileset that has just been read. */
static void take_tiles(struct tileset *stored, struct tileset *fresh)
{
    tile_data_table_clear(&stored->tile_data);
    wang_sets_clear(&stored->wang_sets);
    stored->declares_tiles = fresh->declares_tiles;
    stored->centred_on = fresh->centred_on;
    stored->tile_data = fresh->tile_data;
    stored->wang_sets = fresh->wang_sets;
    fresh->tile_data = (struct tile_data_table){0};
    fresh->wang_sets = (struct wang_sets){0};
}

void tscn_read_inheritance(struct level *level, bool alone)
{
    const struct value *text = residue_get(&level->residue, SCENE_STYLE, "text");
    const char *folder = value_as_text(residue_get(&level->residue, SCENE_STYLE, "folder"), NULL);
    if (!value_is(text, VALUE_TEXT) || !folder) {
        return;
    }
    struct error ignored;
    struct scene scene = {.level = level_new(game_new(level->game->name))};
    scene.tree.files.alone =
        alone || value_as_bool(residue_get(&level->residue, SCENE_STYLE, "alone"), false);
    if (node_tree_read(&scene.tree, text->bytes, text->count, folder, &ignored)) {
        scene_read_tile_sets(&scene);
    }
    for (size_t i = 0; i < scene.level->tilesets.count; i++) {
        struct tileset *fresh = &scene.level->tilesets.items[i];
        const struct tileset *stored = tilesets_find(&level->tilesets, fresh->source);
        if (stored && tileset_same(stored, fresh)) {
            take_tiles(&level->tilesets.items[stored - level->tilesets.items], fresh);
        }
    }
    scene_clear(&scene);
}

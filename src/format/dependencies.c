#include "format/dependencies.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

struct search {
    const char *output;
    const char *art_folder;
    struct table tried; /* the hashes of paths, since many objects may share a template */
};

/* Whether any path within `value` leads to the output. */
static bool refers_to_output(struct search *search, const struct value *value)
{
    if (value->type == VALUE_PATH) {
        const uint64_t hash = hash_bytes(0, value->bytes, value->count);
        const bool tried = table_get(&search->tried, hash);
        table_set(&search->tried, hash, 1);
        return !tried && file_same(value->bytes, search->output);
    }
    bool found = false;
    for (size_t i = 0; !found && value_child(value, i); i++) {
        found = refers_to_output(search, value_child(value, i));
    }
    return found;
}

static bool is_named_art(const struct search *search, const struct value *image)
{
    if (image->type != VALUE_TEXT || !search->art_folder) {
        return false;
    }
    char *path = path_join(search->art_folder, image->bytes);
    const bool same = file_same(path, search->output);
    free(path);
    return same;
}

static bool is_image_of(struct search *search, const struct object *object)
{
    char *path = object_image_path(object);
    const bool named = path && file_same(path, search->output);
    free(path);
    return named || refers_to_output(search, &object->kind->image);
}

static bool check_tilesets(struct search *search, const struct tilesets *tilesets,
                           struct error *error)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        const struct tileset *tileset = &tilesets->items[i];
        if (refers_to_output(search, &tileset->image) || is_named_art(search, &tileset->image) ||
            refers_to_output(search, &tileset->residue)) {
            return error_set(error, "not written: the level's tileset '%s' needs this file",
                             tileset->name);
        }
    }
    return true;
}

static bool check_layers_and_objects(struct search *search, const struct level *level,
                                     struct error *error)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        if (refers_to_output(search, &level->layers[i]->image)) {
            return error_set(error, "not written: the level's layer '%s' shows this image",
                             level->layers[i]->name);
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (refers_to_output(search, &object->residue) || is_image_of(search, object)) {
            return error_set(error, "not written: the level's object '%s' needs this file",
                             object->kind->name);
        }
    }
    return true;
}

static bool check_game(const struct search *search, const struct game *game, struct error *error)
{
    return !game->path || !file_same(game->path, search->output) ||
           error_set(error, "not written: this file defines the level's game");
}

bool dependencies_check_output(const struct level *level, const char *art_folder, const char *path,
                               struct error *error)
{
    if (!file_exists(path)) {
        return true;
    }
    struct search search = {.output = path, .art_folder = art_folder};
    const bool ok = check_game(&search, level->game, error) &&
                    check_tilesets(&search, &level->tilesets, error) &&
                    check_tilesets(&search, &level->game->tilesets, error) &&
                    check_layers_and_objects(&search, level, error);
    table_clear(&search.tried);
    return ok || error_in_file(error, path);
}

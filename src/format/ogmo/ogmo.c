#include "format/ogmo/ogmo.h"

const struct format format_ogmo = {
    .name = "ogmo",
    .title = "Ogmo 3 level",
    .extensions = "json",
};

bool ogmo_is_native(const struct level *level)
{
    return map_get(&level->residue, "ogmo") != NULL;
}

struct game *ogmo_read_game(const char *path, struct report *report, struct error *error)
{
    (void)report;
    error_set(error, "wowed cannot read Ogmo projects");
    error_in_file(error, path);
    return NULL;
}

bool ogmo_list_levels(const char *path, struct texts *paths, struct error *error)
{
    (void)paths;
    return ogmo_read_game(path, NULL, error) != NULL;
}

#include "format/ogmo/kind_images.h"

#include <string.h>
#include <unistd.h>

#include "base/base64.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "format/ogmo/atlas.h"
#include "format/ogmo/lenient.h"

/*
 * Resolves a path from the project's folder, or returns NULL if the project has no file. The caller
 * frees the path.
 */
static char *path_from_project(const struct game *game, const char *spelling)
{
    if (!game->path) {
        return NULL;
    }
    char *folder = path_folder(game->path);
    char *path = path_resolve(folder, spelling);
    free(folder);
    return path;
}

/* Returns the bytes of a PNG data URI, or a null value if `uri` is not one. */
static struct value embedded_image(const char *uri)
{
    struct buffer bytes = {0};
    struct error ignored;
    const size_t skipped = strlen(PNG_DATA_URI);
    const bool ok = text_starts_with(uri, PNG_DATA_URI) &&
                    base64_decode(uri + skipped, strlen(uri) - skipped, &bytes, &ignored);
    const struct value image =
        ok ? value_bytes(buffer_text(&bytes), bytes.size) : (struct value){0};
    buffer_clear(&bytes);
    return image;
}

/* The copy in the project may be stale, so the file comes first. */
void kind_images_define_entity(const struct game *game, const struct value *template,
                               struct kind *kind)
{
    const char *spelling = lenient_text(template, "texture", "");
    char *path = *spelling ? path_from_project(game, spelling) : NULL;
    if (!path || access(path, R_OK) != 0) {
        kind->image = embedded_image(lenient_text(template, "textureImage", ""));
    }
    if (path && kind->image.type == VALUE_NULL) {
        kind->image = value_path(path, spelling);
    }
    free(path);
}

void kind_images_define_decal(const struct game *game, const struct value *template,
                              struct kind *kind)
{
    const char *folder = lenient_text(template, "folder", "");
    kind->image_folder = path_from_project(game, *folder ? folder : ".");
}

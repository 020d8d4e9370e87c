#include "format/ldtk/ldtk.h"

#include "base/file.h"
#include "base/path.h"
#include "format/ldtk/members.h"
#include "format/ldtk/merge.h"
#include "format/ldtk/read.h"
#include "format/ldtk/store.h"
#include "format/ldtk/write.h"
#include "syntax/json/json.h"

static bool probe(const struct input *input)
{
    const char *text = buffer_text(&input->bytes);
    if (input->is_folder || input->bytes.size == 0) {
        return false;
    }
    return text_lists(format_ldtk.extensions,
                      path_extension(format_true_path(input->path, input->options))) ||
           (json_probe_object(text, input->bytes.size) && strstr(text, "\"jsonVersion\"") &&
            strstr(text, "\"defs\""));
}

static struct ldtk_level *open_level(const struct input *input, struct ldtk_project *project,
                                     struct error *error)
{
    const char *home = format_true_path(input->path, input->options);
    if (ldtk_is_level_file(home)) {
        struct ldtk_level *entry = ldtk_read_project_of(home, project, error);
        if (!entry) {
            return NULL;
        }
        entry->own_file = memory_new(1, sizeof *entry->own_file);
        return ldtk_file_read(input->path, &input->bytes, entry->own_file, error) ? entry : NULL;
    }
    struct ldtk_level *entry = ldtk_project_read(home, &input->bytes, input->folder, project, error)
                                   ? ldtk_level_require(project, input->member, error)
                                   : NULL;
    return entry && ldtk_level_load(project, entry, error) ? entry : NULL;
}

static struct level *read_level(struct input *input, struct error *error)
{
    struct ldtk_project project;
    const struct ldtk_level *entry = open_level(input, &project, error);
    struct level *level = entry ? ldtk_read_level(&project, entry, input->report, error) : NULL;
    ldtk_project_clear(&project);
    return level;
}

static struct game *read_game(const char *path, struct report *report, struct error *error)
{
    struct ldtk_project project;
    struct game *game = ldtk_project_read(path, NULL, NULL, &project, error)
                            ? ldtk_read_game(&project, report, error)
                            : NULL;
    ldtk_project_clear(&project);
    return game;
}

static char *address_of(const char *path, const struct ldtk_level *level)
{
    return text_format("%s#%s", path, tree_text(level->summary, "identifier"));
}

static bool list_levels(const char *path, struct texts *addresses, struct error *error)
{
    struct ldtk_project project;
    const bool ok = ldtk_project_read(path, NULL, NULL, &project, error);
    for (size_t i = 0; ok && i < project.level_count; i++) {
        *ARRAY_PUSH(addresses->items, addresses->count) = address_of(path, &project.levels[i]);
    }
    ldtk_project_clear(&project);
    return ok;
}

static bool place_members(const char *path, struct level_places *places, struct error *error)
{
    struct ldtk_project project;
    const bool ok = ldtk_project_read(path, NULL, NULL, &project, error);
    for (size_t i = 0; ok && i < project.level_count; i++) {
        const struct ldtk_level *level = &project.levels[i];
        *ARRAY_PUSH(places->items, places->count) = (struct level_place){
            text_copy(tree_text(level->summary, "identifier")),
            text_copy(tree_text(level->world, "identifier")),
            ldtk_level_box(&project, level),
        };
    }
    ldtk_project_clear(&project);
    return ok;
}

static char *file_of_member(const char *path, const char *member)
{
    /* Such files are in a folder named after the project. Without one it need not be read. */
    char *stem = path_stem(path);
    char *folder = path_sibling(path, stem);
    struct ldtk_project project = {0};
    struct error ignored; /* opening it will say what is wrong */
    const struct ldtk_level *entry =
        file_is_folder(folder) && ldtk_project_read(path, NULL, NULL, &project, &ignored)
            ? ldtk_level_named(&project, member)
            : NULL;
    char *file = entry ? ldtk_level_path(&project, entry) : NULL;
    ldtk_project_clear(&project);
    free(folder);
    free(stem);
    return file;
}

static char *level_of_part(const char *path)
{
    if (!ldtk_is_level_file(path)) {
        return NULL;
    }
    struct ldtk_project project;
    struct error ignored; /* opening it will say what is wrong */
    const struct ldtk_level *entry = ldtk_read_project_of(path, &project, &ignored);
    char *address = entry ? address_of(project.file.path, entry) : NULL;
    ldtk_project_clear(&project);
    return address;
}

static bool is_native(const struct level *level)
{
    return text_equal(level->game->name, LDTK_GAME);
}

const struct format format_ldtk = {
    .name = "ldtk",
    .title = "LDtk project",
    .extensions = "ldtk ldtkl",
    .git_attributes = "merge=wowed",
    .tidies = true,
    .patches = true,
    .probe = probe,
    .read = read_level,
    .write = ldtk_write,
    .store = ldtk_store,
    .is_native = is_native,
    .level_of_part = level_of_part,
    .project_extension = "ldtk",
    .has_members = true,
    .read_game = read_game,
    .list_levels = list_levels,
    .remove_member = ldtk_remove_level,
    .place_members = place_members,
    .merge_file = ldtk_merge_file,
    .file_of_member = file_of_member,
};

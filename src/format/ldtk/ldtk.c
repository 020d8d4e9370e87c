#include "format/ldtk/ldtk.h"

#include "base/file.h"
#include "base/path.h"
#include "format/address.h"
#include "format/ldtk/dangling.h"
#include "format/ldtk/describe.h"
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

/* The input is a level's own file, or a version of it. */
static struct ldtk_level *open_own_file(const struct input *input, const char *home,
                                        struct ldtk_project *project, struct error *error)
{
    struct ldtk_level *entry = ldtk_read_project_of(home, project, error);
    if (!entry || !ldtk_level_parse(entry, input->path, &input->bytes, error)) {
        return NULL;
    }
    return entry;
}

static bool open_project(const struct input *input, struct ldtk_project *project,
                         struct error *error)
{
    char *home = address_path(format_true_path(input->path, input->options));
    const bool ok = ldtk_project_read(home, &input->bytes, input->folder, project, error);
    free(home);
    return ok;
}

static struct ldtk_level *open_level(const struct input *input, struct ldtk_project *project,
                                     struct error *error)
{
    const char *home = format_true_path(input->path, input->options);
    if (ldtk_is_level_file(home)) {
        return open_own_file(input, home, project, error);
    }
    struct ldtk_level *entry = open_project(input, project, error)
                                   ? ldtk_level_require(project, input->member, error)
                                   : NULL;
    return entry && ldtk_level_load(project, entry, error) ? entry : NULL;
}

static struct level *read_level(struct input *input, struct error *error)
{
    struct ldtk_project project;
    const struct ldtk_level *entry = open_level(input, &project, error);
    struct texts dangling = {0};
    if (entry && !input->options->alone) {
        dangling = ldtk_find_dangling(&project, entry);
    }
    struct level *level =
        entry ? ldtk_read_level(&project, entry, &dangling, input->report, error) : NULL;
    texts_clear(&dangling);
    ldtk_project_clear(&project);
    return level;
}

static bool add_member(const struct ldtk_project *project, const struct ldtk_level *entry,
                       struct file_contents *out, struct error *error)
{
    struct level *level = ldtk_read_level(project, entry, NULL, NULL, error);
    if (level) {
        *ARRAY_PUSH(out->levels, out->count) =
            (struct named_level){text_copy(tree_text(entry->summary, "identifier")), level};
    }
    return level != NULL;
}

/* An old version of a level's file may fit no project at hand, and is then described as it is. */
static bool read_own_file(const struct input *input, const char *home, struct file_contents *out,
                          struct error *error)
{
    struct ldtk_project project;
    struct error ignored;
    const struct ldtk_level *entry = open_own_file(input, home, &project, &ignored);
    const bool fits = entry && tree_same_member(entry->summary, ldtk_level_body(entry), "iid") &&
                      add_member(&project, entry, out, &ignored);
    ldtk_project_clear(&project);
    if (fits) {
        return true;
    }
    struct ldtk_file file;
    const bool ok = ldtk_file_read(input->path, &input->bytes, &file, error);
    ldtk_describe(&file.root, &out->rest);
    ldtk_file_clear(&file);
    return ok;
}

static bool read_contents(const struct input *input, struct file_contents *out, struct error *error)
{
    const char *home = format_true_path(input->path, input->options);
    if (ldtk_is_level_file(home)) {
        return read_own_file(input, home, out, error);
    }
    struct ldtk_project project;
    bool ok = open_project(input, &project, error);
    for (size_t i = 0; ok && i < project.level_count; i++) {
        const struct ldtk_level *entry = &project.levels[i];
        if (tree_get(entry->summary, "layerInstances")) {
            ok = add_member(&project, entry, out, error);
            ldtk_drop_what_was_read(entry->summary);
        }
    }
    if (ok) {
        ldtk_describe(&project.file.root, &out->rest);
    }
    ldtk_project_clear(&project);
    return ok;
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
    .git_attributes = "diff=wowed merge=wowed",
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
    .rename_member = ldtk_rename_level,
    .read_contents = read_contents,
    .place_members = place_members,
    .merge_file = ldtk_merge_file,
    .file_of_member = file_of_member,
};

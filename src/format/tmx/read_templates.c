/* Finds the templates near a map, and offers each as a kind that can be placed. */
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/tmx/reader.h"

/* A search of a whole project must not hold up the opening of a map. */
enum { MOST_FOLDERS = 256, MOST_TEMPLATES = 1024 };

/* Takes `object`, unless the kind has an example already. */
static void keep_example(struct level *level, const char *kind, struct object object)
{
    const uint64_t key = prototype_key_of_example(kind);
    if (prototypes_find(&level->prototypes, key)) {
        object_clear(&object);
        return;
    }
    struct object *example = memory_new(1, sizeof *example);
    *example = object;
    prototypes_add(&level->prototypes, key)->example = example;
}

/* The kind that places the template is named after its file. Its objects have their own kind. */
static void offer_template(struct tmx_reader *from, const char *path)
{
    struct value element = xml_element("object");
    const struct value *file =
        map_add(xml_edit_attributes(&element), "template", value_path(path, NULL));
    struct object object;
    struct error ignored; /* the map does not need this template */
    if (xml_child(tmx_read_file(from, file, "template"), "object") &&
        tmx_make_object(from, &element, &object, &ignored)) {
        game_adopt_kind(from->level->game, path_name(path), false, &ignored);
        if (!text_lists("tile point rectangle", object.kind->name)) {
            keep_example(from->level, object.kind->name, object_copy(&object));
        }
        keep_example(from->level, path_name(path), object);
    }
    value_clear(&element);
}

static void add_folder(struct texts *folders, const char *folder)
{
    if (folders->count < MOST_FOLDERS && !texts_contain(folders, folder)) {
        texts_add(folders, folder);
    }
}

/* Within a project every folder is searched. Elsewhere only one named "templates" is entered. */
static void search_folder(const char *folder, bool in_project, struct texts *folders,
                          struct texts *templates)
{
    struct texts names = {0};
    struct error ignored; /* a folder that cannot be listed offers nothing */
    file_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count && templates->count < MOST_TEMPLATES; i++) {
        const char *name = names.items[i];
        const char *extension = path_extension(name);
        const bool is_template = *extension && text_lists("tx tj", extension);
        const bool may_enter = in_project ? !*extension : text_equal_nocase(name, "templates");
        char *path = path_join(folder, name);
        if (is_template && *name != '.' && !texts_contain(templates, path)) {
            texts_add(templates, path);
        } else if (may_enter && *name != '.' && file_is_folder(path)) {
            add_folder(folders, path);
        }
        free(path);
    }
    texts_clear(&names);
}

static void find_templates(const struct tmx_reader *from, struct texts *templates)
{
    struct texts folders = {0};
    char *root = from->project ? path_folder(from->project) : NULL;
    add_folder(&folders, from->map.folder);
    for (size_t i = 0; i < from->files.count && templates->count < MOST_TEMPLATES; i++) {
        const struct member *file = &from->files.members[i];
        if (xml_is(&file->value, "template")) {
            char *folder = path_folder(file->key);
            texts_add(templates, file->key);
            add_folder(&folders, folder);
            free(folder);
        }
    }
    if (root) {
        add_folder(&folders, root);
    }
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        search_folder(folder, root && text_starts_with(folder, root), &folders, templates);
    }
    texts_clear(&folders);
    free(root);
}

void tmx_offer_templates(struct tmx_reader *from)
{
    if (from->input->options->alone || from->map.names_game) {
        return;
    }
    struct texts templates = {0};
    struct layer nowhere = {0};
    struct report *report = from->input->report;
    from->input->report = NULL;
    from->layer = &nowhere;
    find_templates(from, &templates);
    for (size_t i = 0; i < templates.count; i++) {
        offer_template(from, templates.items[i]);
    }
    from->layer = NULL;
    from->input->report = report;
    texts_clear(&templates);
}

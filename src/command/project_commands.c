/* Commands that find levels: the start screen, the file browser and projects. */
#include <string.h>
#include <time.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "command/table.h"
#include "command/world_map.h"
#include "editor/files.h"
#include "format/address.h"
#include "format/game/game_file.h"
#include "format/registry.h"
#include "mode/list.h"

static struct menu_item *add_level_item(struct menu *menu, const char *label, const char *detail,
                                        const char *path)
{
    struct menu_item *item = menu_add(menu, label, detail);
    item->command = menu_command("open", path);
    item->preview = format_of_project(path) ? NULL : text_copy(path);
    menu->has_previews = true;
    return item;
}

/* Adds the folders in `folder`, to be entered with `verb`, or else its levels. */
static void add_entries(struct menu *menu, const char *folder, const struct texts *names,
                        const char *verb)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        char *path = path_join(folder, name);
        const bool is_level = *name != '.' && address_seems_level(path);
        if (!verb && is_level) {
            const struct format *format = format_for_name(path, NULL);
            add_level_item(menu, name, NULL, path)->other_command =
                format && format->is_image ? menu_command("view", path) : NULL;
        } else if (verb && !is_level && *name != '.' && file_is_folder(path)) {
            char *label = text_format("%s/", name);
            menu_add(menu, label, NULL)->command = menu_command(verb, path);
            free(label);
        }
        free(path);
    }
}

/* Opens a list of what the folder holds. Takes `folder`. */
static bool show_folder(const struct call *call, char *folder, bool as_project)
{
    struct texts names = {0};
    const bool ok = file_list(folder, &names, call->error);
    if (ok) {
        struct menu *menu = list_open(call->editor, folder);
        char *parent = path_folder(folder);
        menu->has_previews = true;
        menu->other_label = "view a PNG";
        add_entries(menu, folder, &names, NULL);
        if (as_project) {
            menu_add_prompt(menu, "create a level...", NULL, "create ");
        }
        add_entries(menu, folder, &names, "browse");
        menu_add(menu, "../", NULL)->command = menu_command("browse", parent);
        menu_filter(menu);
        free(parent);
    }
    texts_clear(&names);
    free(folder);
    return ok;
}

static bool run_browse(struct call *call)
{
    return show_folder(call,
                       call->count > 0 ? settings_expand_path(call->words[0], NULL)
                                       : files_working_folder(call->editor),
                       false);
}

static bool show_level_list(const struct call *call, const char *path)
{
    struct texts paths = {0};
    const bool ok = address_list(path, &paths, call->error);
    if (ok) {
        struct menu *menu = list_open(call->editor, path);
        char *folder = path_folder(path);
        for (size_t i = 0; i < paths.count; i++) {
            char *absolute = path_absolute(paths.items[i]);
            char *label = path_relative(absolute, folder);
            add_level_item(menu, label, NULL, paths.items[i]);
            free(label);
            free(absolute);
        }
        if (format_of_project(path)->read_game) {
            menu_add(menu, "start a new level", NULL)->command = menu_command("new", path);
        }
        menu_filter(menu);
        free(folder);
    }
    texts_clear(&paths);
    return ok;
}

static bool run_project(struct call *call)
{
    struct editor *editor = call->editor;
    const char *name = call->words[0];
    const bool by_name =
        !strchr(name, '/') && *name != '~' && !format_of_project(name) && !file_is_folder(name);
    if (by_name && !editor->settings.projects) {
        return error_set(call->error, "there is no home folder to keep projects in; give a path");
    }
    char *path = settings_expand_path(name, by_name ? editor->settings.projects : NULL);
    bool ok;
    if (format_of_project(path)) {
        ok = show_level_list(call, path);
    } else {
        ok = file_make_folders(path, 0777, call->error) && show_folder(call, text_copy(path), true);
        text_replace(&editor->project, ok ? path : editor->project);
    }
    free(path);
    return ok;
}

static bool run_world(struct call *call)
{
    const struct document *document = call->document;
    const char *member = document->path ? address_member(document->path) : NULL;
    if (!member || !document->format || !document->format->place_members) {
        return error_set(call->error, "this level is not part of a world");
    }
    char *path = address_path(document->path);
    struct level_places places = {0};
    const bool ok = document->format->place_members(path, &places, call->error);
    if (ok) {
        world_map_write(&places, member, &call->reply->output);
    }
    level_places_clear(&places);
    free(path);
    return ok;
}

static bool run_sample(struct call *call)
{
    return files_open_sample(call->editor, call->words[0], &call->reply->report, call->error);
}

static void add_orphans(struct menu *menu)
{
    struct orphans orphans = {0};
    journal_find_orphans(NULL, &orphans);
    menu_add_heading(menu, "unsaved edits to recover");
    for (size_t i = 0; i < orphans.count; i++) {
        const struct orphan *orphan = &orphans.items[i];
        const time_t seconds = (time_t)orphan->time;
        struct tm parts;
        char when[32] = "";
        if (localtime_r(&seconds, &parts)) {
            strftime(when, sizeof when, "%Y-%m-%d %H:%M", &parts);
        }
        struct menu_item *item =
            menu_add(menu, orphan->path ? path_name(orphan->path) : "untitled", when);
        item->command = menu_command("recover", orphan->journal);
        item->other_command = menu_command("forget", orphan->journal);
        menu->other_label = "discard edits";
    }
    orphans_clear(&orphans);
}

static void add_beginnings(struct menu *menu, const char *game_name)
{
    struct error ignored; /* choosing it will say what is wrong */
    struct game *game =
        game_load(game_name ? game_name : format_default_game(NULL), NULL, NULL, &ignored);
    menu_add_heading(menu, "begin");
    menu_add(menu, "new level", game ? game->title : NULL)->command = text_copy("new");
    game_free(game);
    menu_add(menu, "open a file...", "")->command = text_copy("browse");
    menu_add_prompt(menu, "new level of...", "another game", "new ");
    menu_add_prompt(menu, "new project...", "a folder of levels", "project ");
    menu_add(menu, "quit", "")->command = text_copy("quit");
}

static void add_samples(struct menu *menu)
{
    menu_add_heading(menu, "samples");
    for (const struct embedded_file *file = embedded_files; file->name; file++) {
        char *name = path_stem(file->name);
        if (text_lists(lossless_format->extensions, path_extension(file->name))) {
            struct menu_item *item = menu_add(menu, name, NULL);
            item->command = menu_command("sample", name);
            item->preview = text_copy(file->name);
        }
        free(name);
    }
}

static void add_projects(struct menu *menu, const char *heading, const char *folder)
{
    struct texts names = {0};
    struct error ignored; /* the folder need not exist */
    if (folder && file_list(folder, &names, &ignored)) {
        menu_add_heading(menu, heading);
        add_entries(menu, folder, &names, "project");
        add_entries(menu, folder, &names, NULL);
    }
    texts_clear(&names);
}

static void add_other_editors_projects(struct menu *menu)
{
    char *own = path_of_user(USER_DATA, "");
    if (!own) {
        return;
    }
    char *data = path_folder(own);
    for (const struct format *const *format = formats; *format; format++) {
        if ((*format)->projects_folder) {
            char *folder = path_join(data, (*format)->projects_folder);
            add_projects(menu, "the official editor's projects", folder);
            free(folder);
        }
    }
    free(data);
    free(own);
}

static bool run_start(struct call *call)
{
    const struct settings *settings = &call->editor->settings;
    struct menu *menu = list_open(call->editor, "Start");
    menu->has_previews = true;
    add_orphans(menu);
    add_beginnings(menu, call->editor->game);
    menu_add_heading(menu, "recent");
    for (size_t i = 0; i < settings->recent.count; i++) {
        const char *path = settings->recent.items[i];
        char *folder = path_folder(path);
        if (address_exists(path)) {
            add_level_item(menu, path_name(path), folder, path);
        }
        free(folder);
    }
    add_samples(menu);
    add_projects(menu, "your projects", settings->projects);
    add_other_editors_projects(menu);
    menu_filter(menu);
    return true;
}

const struct command project_commands[] = {
    {"start", "", 0, run_start, "Show the start screen"},
    {"browse", "[PATH]", ON_DISK, run_browse, "Browse files, with a preview"},
    {"project", "PATH", ON_DISK, run_project,
     "Open a project, or make one: a name, a folder or an .ogmo file"},
    {"world", "", ON_LEVEL, run_world, "Draw how the project's levels are laid out, as last saved"},
    {"sample", "NAME", 0, run_sample, "Open a copy of a sample level"},
    {0},
};

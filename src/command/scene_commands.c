/* Commands for several open levels. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "command/table.h"
#include "editor/files.h"
#include "format/address.h"
#include "format/registry.h"
#include "mode/list.h"

static int32_t position_of_current(const struct editor *editor)
{
    int32_t position = 0;
    while (editor->documents[position] != editor->document) {
        position++;
    }
    return position;
}

/* By its number from 1, or the current one if the argument is absent. */
static struct document *read_scene(const struct call *call)
{
    const struct editor *editor = call->editor;
    const int32_t count = (int32_t)editor->document_count;
    int32_t number = position_of_current(editor) + 1;
    if (call_has(call, 0, "next") || call_has(call, 0, "previous")) {
        return editor
            ->documents[number_wrap(call_has(call, 0, "next") ? number : number - 2, count)];
    }
    return call_int(call, 0, 1, count, &number) ? editor->documents[number - 1] : NULL;
}

static bool run_scene(struct call *call)
{
    struct document *document = read_scene(call);
    if (document) {
        editor_switch_to(call->editor, document);
    }
    return document != NULL;
}

static bool run_scenes(struct call *call)
{
    const struct editor *editor = call->editor;
    struct menu *menu = list_open(call->editor, "Scenes");
    menu->other_label = "close the level";
    for (size_t i = 0; i < editor->document_count; i++) {
        const struct document *document = editor->documents[i];
        char *detail = text_format("%s%s", document_is_modified(document) ? "unsaved  " : "",
                                   document->path ? document->path : "");
        struct menu_item *item = menu_add(menu, document_title(document), detail);
        item->command = text_format("scene %zu", i + 1);
        item->other_command = text_format("close %zu", i + 1);
        free(detail);
    }
    menu_add_heading(menu, "more");
    menu_add_prompt(menu, "create...", "a new level in this project", "create ");
    menu_add_prompt(menu, "create like this one...", "with its layers and tilesets",
                    "create-like ");
    menu_add_prompt(menu, "rename...", "this level's file", "rename ");
    menu_add(menu, "delete...", "this level's file")->command = text_copy("remove");
    menu_add(menu, "open...", "browse files")->command = text_copy("browse");
    menu_add(menu, "start", "recent levels, projects and samples")->command = text_copy("start");
    menu_filter(menu);
    menu_choose_item(menu, (size_t)position_of_current(editor));
    return true;
}

static bool close_scene(const struct call *call, struct document *document)
{
    files_close(call->editor, document);
    return call->editor->document || !call->interactive || call_run(call, "start");
}

static bool run_close(struct call *call)
{
    struct document *document = read_scene(call);
    if (!document) {
        return false;
    }
    if (!document_is_modified(document) || call->force) {
        return close_scene(call, document);
    }
    if (!call->interactive) {
        return error_set(call->error, "%s has unsaved changes; 'close!' drops them",
                         document_title(document));
    }
    editor_switch_to(call->editor, document);
    editor_ask(call->editor, "%s has unsaved changes.", document_title(document));
    editor_add_answer(call->editor, 's', "save and close", text_copy("save"))->then = "close";
    editor_add_answer(call->editor, 'd', "drop them and close", text_copy("close!"));
    return true;
}

/* A new file's path, from a name that may lack its extension. NULL if it is taken. */
static char *unused_path(const struct call *call, const char *folder, const char *extension)
{
    const char *name = call->words[0];
    if (strchr(name, '/') || *name == '.' || *name == '\0') {
        error_set(call->error, "expected a plain name, not '%s'", name);
        return NULL;
    }
    const bool complete = text_equal_nocase(path_extension(name), extension);
    char *path =
        text_format("%s/%s%s%s", folder, name, complete ? "" : ".", complete ? "" : extension);
    if (file_exists(path) || files_find(call->editor, path)) {
        error_set(call->error, "%s exists", path);
        text_replace(&path, NULL);
    }
    return path;
}

/* A level that was started from a project file has no folder yet, but its siblings have. */
static char *folder_for_sibling(const struct call *call)
{
    const char *project = call->document->level->game->path;
    if (call->document->path || call->editor->project || !project || !format_of_project(project)) {
        return files_working_folder(call->editor);
    }
    struct texts siblings = {0};
    struct error ignored; /* then the project's own folder will do */
    address_list(project, &siblings, &ignored);
    char *folder = path_folder(siblings.count > 0 ? siblings.items[0] : project);
    texts_clear(&siblings);
    return folder;
}

/* The extension of a level like the current one, unless its name ends in that of a format. */
static const char *extension_for_sibling(const struct call *call)
{
    const struct document *document = call->document;
    if (format_for_name(call->words[0], document->level)) {
        return path_extension(call->words[0]);
    }
    if (document->path && !address_member(document->path) && *path_extension(document->path)) {
        return path_extension(document->path);
    }
    const bool has_plain_format = document->format && document->format->creates_alike;
    return (has_plain_format ? document->format : lossless_format)->extensions;
}

/* The level is opened from its new file, so that it gets all that a reader finds beside that. */
static bool run_create_like(struct call *call)
{
    const struct level *model = call->document->level;
    const struct format_options options = {0};
    struct report *report = &call->reply->report;
    struct level *level = level_new_like(files_fresh_game(model), model);
    char *folder = folder_for_sibling(call);
    char *path = unused_path(call, folder, extension_for_sibling(call));
    const struct format *format =
        path ? format_for_output(path, level, &options, call->error) : NULL;
    const bool ok = format && format_save(level, path, format, &options, report, call->error) &&
                    files_open(call->editor, path, report, call->error);
    if (ok) {
        call_say(call, "created %s", path);
    }
    free(path);
    free(folder);
    level_free(level);
    return ok;
}

/* Scripts rely on getting NAME.level whatever is open, so only the editor follows the format. */
static bool run_create(struct call *call)
{
    const struct format *format = call->document ? call->document->format : NULL;
    if (call->interactive && format && format->creates_alike && call->count == 1) {
        return run_create_like(call);
    }
    const struct game *current = call->document ? call->document->level->game : NULL;
    const char *game = current && current->path ? current->path : NULL;
    if (current && !game) {
        game = current->name;
    }
    char *folder = files_working_folder(call->editor);
    char *path = unused_path(call, folder, lossless_format->extensions);
    const bool ok = path &&
                    files_new(call->editor, call->count > 1 ? call->words[1] : game, path,
                              &call->reply->report, call->error) &&
                    call_run(call, "save");
    free(path);
    free(folder);
    return ok;
}

static bool need_plain_file(const struct call *call)
{
    const struct document *document = call->document;
    if (!document->path || !file_exists(document->path)) {
        return error_set(call->error, "this level has no file yet");
    }
    return !document->format || !document->format->folder_marker ||
           error_set(call->error, "this level is a whole folder; use the shell for that");
}

/* Whether the level is one of several in a project, even if it was opened by a file of its own. */
static bool is_member(const struct document *document)
{
    char *address = document->path ? address_canonical(document->path) : NULL;
    const bool has_member = address && address_member(address);
    free(address);
    return has_member && document->format && document->format->has_members;
}

static bool run_rename(struct call *call)
{
    const struct document *document = call->document;
    const bool in_project = is_member(document);
    if (!in_project && !need_plain_file(call)) {
        return false;
    }
    if (document_is_modified(document) || files_changed_on_disk(document)) {
        return error_set(call->error, "save the level first");
    }
    if (in_project) {
        return files_rename_member(call->editor, call->words[0], &call->reply->report, call->error);
    }
    char *folder = path_folder(document->path);
    char *path = unused_path(call, folder, path_extension(document->path));
    const bool ok = path && files_rename(call->editor, path, &call->reply->report, call->error);
    free(path);
    free(folder);
    return ok;
}

static bool run_remove(struct call *call)
{
    struct document *document = call->document;
    const bool in_project = is_member(document);
    if (!in_project && !need_plain_file(call)) {
        return false;
    }
    if (!call->force && !call->interactive) {
        return error_set(call->error, "this deletes %s for good; 'remove!' confirms it",
                         document->path);
    }
    if (!call->force) {
        editor_ask(call->editor, "Delete %s for good?", document->path);
        editor_add_answer(call->editor, 'y', "delete it", text_copy("remove!"));
        return true;
    }
    if (in_project && !files_remove_member(call->editor, &call->reply->report, call->error)) {
        return false;
    }
    if (!in_project && unlink(document->path) != 0) {
        error_set(call->error, "cannot delete: %s", strerror(errno));
        return error_in_file(call->error, document->path);
    }
    call_say(call, "deleted %s", document->path);
    return close_scene(call, document);
}

const struct command scene_commands[] = {
    {"scenes", "", ON_LEVEL, run_scenes,
     "List the open levels, to switch, create, rename or delete"},
    {"scene", "WHICH", ON_LEVEL, run_scene,
     "Switch to an open level: its number, 'next' or 'previous'"},
    {"create", "NAME [GAME]", ON_DISK, run_create,
     "Create NAME.level; at the keyboard beside a Tiled or Ogmo level, one like it"},
    {"create-like", "NAME", ON_LEVEL | ON_DISK, run_create_like,
     "Create an empty level with this one's format, layers and tilesets"},
    {"rename", "NAME", ON_LEVEL | ON_DISK, run_rename,
     "Rename this level's file, or the level in its project"},
    {"close", "[N]", ON_LEVEL | FORCIBLE, run_close, "Close a level"},
    {"remove", "", ON_LEVEL | FORCIBLE | ON_DISK, run_remove,
     "Delete this level's file, and close it"},
    {0},
};

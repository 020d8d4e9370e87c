#include "cli/git_tools.h"

#include "base/memory.h"
#include "cli/console.h"
#include "cli/edit.h"
#include "editor/conflicts.h"
#include "editor/files.h"
#include "editor/unsaved.h"
#include "format/address.h"
#include "format/registry.h"

struct mergetool {
    const struct merge_files *files;
    const char *path;
    struct conflicts conflicts;
};

/*
 * The level is merged afresh, since the file need not hold a merge: git leaves ours there, or
 * markers, if the driver did not run.
 */
static bool open_merge(struct editor *editor, void *context, struct report *report,
                       struct error *error)
{
    struct mergetool *tool = context;
    struct level *level = conflicts_start(&tool->conflicts, tool->files, tool->path, report, error);
    if (!level) {
        return false;
    }
    const struct format_options options = {.game = editor->game};
    struct error ignored; /* a file that cannot be read is simply replaced */
    struct level *on_disk = files_read(tool->path, &options, NULL, NULL, &ignored);
    const bool differs = !on_disk || !level_equal(on_disk, level);
    if (on_disk && differs && !address_same(tool->path, tool->files->paths[OURS])) {
        report_add(report, NOTE_WARNING,
                   "%s differs from this merge, and saving will replace it; 'changes' shows how",
                   tool->path);
    }
    level_free(on_disk);
    tool->conflicts.is_done = !differs && tool->conflicts.count == 0;
    files_adopt(editor, level, tool->path, differs, report)->conflicts = &tool->conflicts;
    return true;
}

static int fail_unfinished(const struct conflicts *conflicts)
{
    const size_t unsettled = conflicts_unsettled(conflicts);
    struct error error;
    if (unsettled > 0) {
        error_set(&error, "%zu of %zu conflict%s left unsettled", unsettled, conflicts->count,
                  text_plural(conflicts->count));
    } else {
        error_set(&error, "the finished merge was not saved");
    }
    error_in_file(&error, conflicts->path);
    return console_fail(&error);
}

int run_mergetool(const struct arguments *arguments, const struct merge_files *files,
                  const char *path)
{
    struct mergetool tool = {files, path};
    int status = edit_with(arguments, &(struct opener){open_merge, &tool, "conflicts"});
    if (status == STATUS_DONE && !tool.conflicts.is_done) {
        status = fail_unfinished(&tool.conflicts);
    }
    conflicts_clear(&tool.conflicts);
    return status;
}

struct difftool {
    const char *old, *new;
    const char *home; /* where the level really lives; may be NULL */
};

/* A version that is only a temporary copy opens untitled, so that nobody saves work into it. */
static bool open_newer(struct editor *editor, void *context, struct report *report,
                       struct error *error)
{
    const struct difftool *tool = context;
    const bool was_deleted = text_equal(tool->new, NO_VERSION);
    if (!was_deleted && (!tool->home || address_same(tool->home, tool->new))) {
        return files_open(editor, tool->new, report, error);
    }
    const struct format_options options = {.game = editor->game, .home = tool->home};
    struct level *level =
        files_read(was_deleted ? tool->old : tool->new, &options, NULL, report, error);
    if (!level) {
        return false;
    }
    if (was_deleted) {
        struct level *nothing = level_new(files_fresh_game(level));
        level_free(level);
        level = nothing;
    }
    files_adopt(editor, level, NULL, false, report)->home = text_copy(tool->home);
    return true;
}

static int show_changes(const struct arguments *arguments, struct difftool tool)
{
    char *command = menu_command("changes", tool.old);
    const int status = edit_with(arguments, &(struct opener){open_newer, &tool, command});
    free(command);
    return status;
}

static const struct level *level_named(const struct file_contents *contents, const char *name)
{
    for (size_t i = 0; i < contents->count; i++) {
        if (text_equal(contents->levels[i].name, name)) {
            return contents->levels[i].level;
        }
    }
    return NULL;
}

/* `files` are the whole files, and `old` and `new` are the member in each, or NULL. */
static int show_member(const struct arguments *arguments, struct difftool files, const char *name,
                       const struct level *old, const struct level *new)
{
    char *old_address = old ? text_format("%s#%s", files.old, name) : text_copy(NO_VERSION);
    char *new_address = new ? text_format("%s#%s", files.new, name) : text_copy(NO_VERSION);
    char *home = files.home ? text_format("%s#%s", files.home, name) : NULL;
    const int status = show_changes(arguments, (struct difftool){old_address, new_address, home});
    free(home);
    free(new_address);
    free(old_address);
    return status;
}

static int show_changed_members(const struct arguments *arguments, struct difftool files,
                                const struct file_contents *old, const struct file_contents *new)
{
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < new->count; i++) {
        const struct named_level *member = &new->levels[i];
        const struct level *before = level_named(old, member->name);
        if (!before || !level_equal(before, member->level)) {
            status = show_member(arguments, files, member->name, before, member->level);
        }
    }
    for (size_t i = 0; status == STATUS_DONE && i < old->count; i++) {
        const struct named_level *member = &old->levels[i];
        if (!level_named(new, member->name)) {
            status = show_member(arguments, files, member->name, member->level, NULL);
        }
    }
    if (!text_equal(buffer_text(&old->rest), buffer_text(&new->rest))) {
        struct report report = {0};
        report_add(&report, NOTE_INFO, "it also differs outside its levels; 'git diff' shows how");
        console_report(files.home ? files.home : files.new, &report);
    }
    return status;
}

static bool load_version(const char *path, const struct format *format,
                         const struct format_options *options, struct file_contents *out,
                         struct error *error)
{
    return text_equal(path, NO_VERSION) || format_load_contents(path, format, options, out, error);
}

int run_difftool(const struct arguments *arguments)
{
    char *const *paths = arguments->operands.items;
    const struct difftool tool = {paths[0], paths[1], arguments_get(arguments, "--path")};
    const struct format_options options = {.home = tool.home};
    const char *present = text_equal(tool.new, NO_VERSION) ? tool.old : tool.new;
    const struct format *format = format_of_whole_file(present, &options);
    if (!format || !format_of_project(format_true_path(present, &options)) ||
        address_member(tool.old)) {
        return show_changes(arguments, tool);
    }
    struct file_contents old = {0};
    struct file_contents new = {0};
    struct error error;
    const bool ok = load_version(tool.old, format, &options, &old, &error) &&
                    load_version(tool.new, format, &options, &new, &error);
    const int status =
        ok ? show_changed_members(arguments, tool, &old, &new) : console_fail(&error);
    file_contents_clear(&old);
    file_contents_clear(&new);
    return status;
}

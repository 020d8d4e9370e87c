#include "editor/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "editor/conflicts.h"
#include "editor/file_version.h"
#include "editor/resume.h"
#include "format/address.h"
#include "format/game/game_file.h"
#include "format/registry.h"

/* Returns the format that the file's name implies, or NULL if it implies none. */
static const struct format *format_by_name(const char *path, const struct level *level)
{
    const struct format_options options = {0};
    struct error ignored;
    return path ? format_for_output(path, level, &options, &ignored) : NULL;
}

bool files_changed_on_disk(const struct document *document)
{
    const uint64_t version = file_version_of(document->path, document->format);
    return version != 0 && version != document->file_version;
}

bool files_is_exported(const struct document *document, const char *path)
{
    const uint64_t version = file_version_of(path, format_by_name(path, document->level));
    return version != 0 && table_get(&document->exports, version) != 0;
}

void files_note_export(struct editor *editor, const char *path)
{
    struct document *document = editor->document;
    document_note_export(document, path,
                         file_version_of(path, format_by_name(path, document->level)));
}

bool files_is_own(const struct document *document, const char *path)
{
    return document->path && address_same(document->path, path);
}

struct document *files_find(const struct editor *editor, const char *path)
{
    for (size_t i = 0; i < editor->document_count; i++) {
        if (files_is_own(editor->documents[i], path)) {
            return editor->documents[i];
        }
    }
    return NULL;
}

char *files_working_folder(const struct editor *editor)
{
    if (editor->project) {
        return text_copy(editor->project);
    }
    return editor->document && editor->document->path ? path_folder(editor->document->path)
                                                      : path_absolute(".");
}

struct format_options files_options(struct editor *editor, const char *doing)
{
    editor->doing = doing;
    return (struct format_options){
        .progress = editor->host.progress,
        .progress_context = editor->host.context,
    };
}

static void note_recent(struct editor *editor, const char *path, bool exists, struct report *report)
{
    struct error error;
    if (editor->on_screen && !settings_note_recent(&editor->settings, path, exists, &error)) {
        report_add(report, NOTE_WARNING, "the recent levels were not stored: %s: %s", error.file,
                   error.message);
    }
}

static void start_journal(const struct editor *editor, struct document *document,
                          struct report *report)
{
    const long holder = document->path ? journal_holder(document->path) : 0;
    struct error error;
    if (holder != 0) {
        report_add(report, NOTE_WARNING, "%s is open in another wowed (process %ld)",
                   document->path, holder);
    }
    if (!editor->on_screen) {
        return;
    }
    document->journal = journal_start(document->history, document->path, document->file_version,
                                      document_is_modified(document), &error);
    if (!document->journal) {
        report_add(report, NOTE_WARNING, "edits are not being journalled, so save often: %s%s%s",
                   error.file, error.file[0] ? ": " : "", error.message);
    }
}

static void offer_recovery(struct editor *editor, const char *path)
{
    struct orphans orphans = {0};
    if (editor->on_screen) {
        journal_find_orphans(path, &orphans);
    }
    if (orphans.count > 0) {
        editor_ask(editor, "%s has unsaved edits from an editor that did not finish. Recover them?",
                   path_name(path));
        editor_add_answer(editor, 'r', "recover",
                          menu_command("recover", orphans.items[0].journal));
        editor_add_answer(editor, 'd', "discard them",
                          menu_command("forget!", orphans.items[0].journal));
    }
    orphans_clear(&orphans);
}

/* Only a person's place is stored or restored, so that a script always starts the same way. */
static void store_place(struct editor *editor, const struct document *document)
{
    struct error error;
    if (editor->on_screen && !resume_store(document, &error)) {
        error_within(&error, "the place in the level was not stored");
        editor_say_error(editor, &error);
    }
}

static void restore_place(struct editor *editor, struct document *document)
{
    struct error error;
    if (editor->on_screen && !resume_restore(document, &error)) {
        error_within(&error, "the place in the level was not restored");
        editor_say_error(editor, &error);
    }
}

/* Takes `level`. The new document takes the place of `replaced`, unless that is NULL. */
static struct document *add_document(struct editor *editor, struct level *level, const char *path,
                                     const struct format *format, struct document *replaced)
{
    struct document *document = document_new(level, editor->settings.tileset);
    document->path = text_copy(path);
    document->format = format;
    document->file_version = path ? file_version_of(path, format) : 0;
    size_t position = 0;
    while (position < editor->document_count && editor->documents[position] != replaced) {
        position++;
    }
    if (replaced) {
        store_place(editor, replaced);
    }
    if (document->file_version != 0) {
        restore_place(editor, document);
    }
    if (replaced) {
        mode_leave_all(editor); /* a mode may borrow from the level that is about to be freed */
        document->camera = replaced->camera;
        document_move_cursor(document, replaced->cursor);
        journal_discard(replaced->journal);
        replaced->journal = NULL;
        document_free(replaced);
        editor->documents[position] = document;
    } else {
        *ARRAY_PUSH(editor->documents, editor->document_count) = document;
    }
    editor_switch_to(editor, document);
    editor->tool.digit = TOOL_SELECT;
    return document;
}

/* `game` and `path` may be NULL. A new member belongs to the game that its file defines. */
static struct game *game_of_new_level(const char *game, const char *path, struct report *report,
                                      struct error *error)
{
    if (path && address_member(path)) {
        char *project = address_path(path);
        struct game *definition = game_load(project, NULL, report, error);
        free(project);
        return definition;
    }
    return game_load(game ? game : format_default_game(format_by_name(path, NULL)), NULL, report,
                     error);
}

bool files_new(struct editor *editor, const char *game, const char *path, struct report *report,
               struct error *error)
{
    struct game *definition = game_of_new_level(game ? game : editor->game, path, report, error);
    if (!definition) {
        return false;
    }
    struct level *level = level_new_default(definition);
    struct document *document =
        add_document(editor, level, path, format_by_name(path, level), NULL);
    if (path && !address_member(path)) {
        document->file_version = 0; /* whatever is there is not this level */
    }
    start_journal(editor, document, report);
    if (path) {
        offer_recovery(editor, path);
    }
    return true;
}

struct level *files_read(const char *path, const struct format_options *options,
                         const struct format **format, struct report *report, struct error *error)
{
    if (text_equal(path, "-")) {
        error_set(error, "standard input carries commands, so it cannot also be the level");
        return NULL;
    }
    return format_load(path, options, format, report, error);
}

static bool load_document(struct editor *editor, const char *path, struct document *replaced,
                          struct report *report, struct error *error)
{
    struct format_options options = files_options(editor, "Opening");
    const struct format *format;
    options.game = editor->game;
    struct level *level = files_read(path, &options, &format, report, error);
    if (!level) {
        return false;
    }
    /* A project that opens without naming a member has only that one. */
    struct texts members = {0};
    struct error ignored;
    const struct format *project = format_of_project(path);
    if (project && project->has_members && address_list(path, &members, &ignored) &&
        members.count == 1) {
        path = members.items[0];
    }
    const bool untitled = project && members.count != 1;
    struct document *document =
        add_document(editor, level, untitled ? NULL : path, format, replaced);
    texts_clear(&members);
    start_journal(editor, document, report);
    if (document->path) {
        note_recent(editor, document->path, true, report);
        offer_recovery(editor, document->path);
    }
    return true;
}

bool files_open(struct editor *editor, const char *path, struct report *report, struct error *error)
{
    struct document *open = files_find(editor, path);
    if (open && (document_is_modified(open) || !files_changed_on_disk(open))) {
        editor_switch_to(editor, open);
        return true;
    }
    return load_document(editor, path, open, report, error);
}

bool files_reload(struct editor *editor, struct report *report, struct error *error)
{
    if (!editor->document->path) {
        return error_set(error, "this level has no file to reload");
    }
    char *path = text_copy(editor->document->path);
    const bool ok = load_document(editor, path, editor->document, report, error);
    free(path);
    return ok;
}

bool files_open_sample(struct editor *editor, const char *name, struct report *report,
                       struct error *error)
{
    const struct format_options options = {0};
    char *file_name = text_format("levels/%s.%s", name, lossless_format->extensions);
    const struct embedded_file *file = embedded_find(file_name);
    free(file_name);
    if (!file) {
        return error_set(error, "no sample is named '%s'", name);
    }
    struct level *level = format_load_bytes(path_name(file->name), file->bytes, file->size,
                                            &options, NULL, report, error);
    if (level) {
        start_journal(editor, add_document(editor, level, NULL, NULL, NULL), report);
    }
    return level != NULL;
}

struct document *files_adopt(struct editor *editor, struct level *level, const char *path,
                             bool differs, struct report *report)
{
    struct document *document =
        add_document(editor, level, path, format_by_name(path, level), NULL);
    if (differs) {
        document->saved_serial = NO_SERIAL;
    }
    start_journal(editor, document, report);
    return document;
}

bool files_recover(struct editor *editor, const struct orphan *orphan, struct report *report,
                   struct error *error)
{
    struct document *open = orphan->path ? files_find(editor, orphan->path) : NULL;
    if (open && document_is_modified(open)) {
        return error_set(error, "%s has been edited since; save it elsewhere or close it first",
                         open->path);
    }
    struct level *level = journal_recover(orphan, report, error);
    if (!level) {
        return false;
    }
    const struct format *format = open ? open->format : format_by_name(orphan->path, level);
    struct document *document =
        add_document(editor, level, open ? open->path : orphan->path, format, open);
    document->saved_serial = NO_SERIAL;
    document->file_version = orphan->file_version;
    if (document->path && files_changed_on_disk(document)) {
        report_add(report, NOTE_WARNING, "%s has changed on disk since these edits began",
                   document->path);
    }
    start_journal(editor, document, report);

    /* The old journal goes only once the new one holds the edits. */
    struct error journal_error;
    if (document->journal) {
        journal_sync(document->journal);
    }
    if (document->journal && !journal_take_error(document->journal, &journal_error)) {
        journal_remove_orphan(orphan);
    }
    return true;
}

void files_close(struct editor *editor, struct document *document)
{
    size_t position = 0;
    while (editor->documents[position] != document) {
        position++;
    }
    store_place(editor, document);
    editor->document_count--;
    memmove(&editor->documents[position], &editor->documents[position + 1],
            (editor->document_count - position) * sizeof *editor->documents);
    if (editor->document == document) {
        const size_t left = editor->document_count;
        editor_switch_to(editor, left > 0 ? editor->documents[MIN(position, left - 1)] : NULL);
    }
    journal_discard(document->journal);
    document->journal = NULL;
    document_free(document);
}

static void take_path(struct editor *editor, const char *path, const struct format *format,
                      struct report *report)
{
    struct document *document = editor->document;
    text_replace(&document->path, path);
    document->format = format;
    document->file_version = file_version_of(document->path, format);
    document->saved_serial = history_serial(document->history);
    if (document->journal) {
        journal_saved(document->journal, document->path, document->file_version);
    }
    note_recent(editor, document->path, true, report);
}

/*
 * The other open members of the file at `address` that are up to date with it. What this editor
 * then writes there is no change on disk to them. The caller passes the result to
 * refresh_file_versions.
 */
static bool *find_current_members(const struct editor *editor, const char *address)
{
    bool *current = memory_new(editor->document_count, sizeof *current);
    char *path = address_path(address);
    for (size_t i = 0; address_member(address) && i < editor->document_count; i++) {
        const struct document *other = editor->documents[i];
        char *other_path = other->path ? address_path(other->path) : NULL;
        current[i] = other_path && file_same(path, other_path) && !files_is_own(other, address) &&
                     !files_changed_on_disk(other);
        free(other_path);
    }
    free(path);
    return current;
}

/* Updates the file version of each document that `current` marks, and frees `current`. */
static void refresh_file_versions(struct editor *editor, bool *current)
{
    for (size_t i = 0; i < editor->document_count; i++) {
        struct document *other = editor->documents[i];
        if (current[i]) {
            other->file_version = file_version_of(other->path, other->format);
        }
    }
    free(current);
}

bool files_remove_member(struct editor *editor, struct report *report, struct error *error)
{
    const struct document *document = editor->document;
    if (!document->format->remove_member) {
        return error_set(error, "this level shares its file, and its format cannot remove it");
    }
    char *address = address_canonical(document->path);
    char *path = address_path(address);
    bool *current = find_current_members(editor, address);
    const bool ok = document->format->remove_member(path, address_member(address), report, error);
    refresh_file_versions(editor, current);
    free(path);
    free(address);
    return ok;
}

bool files_rename_member(struct editor *editor, const char *name, struct report *report,
                         struct error *error)
{
    const struct document *document = editor->document;
    if (!document->format->rename_member) {
        return error_set(error, "this level shares its file, and its format cannot rename it");
    }
    char *address = address_canonical(document->path);
    char *path = address_path(address);
    bool *current = find_current_members(editor, address);
    const bool ok = document->format->rename_member(path, address_member(address), name, error);
    refresh_file_versions(editor, current);
    if (ok) {
        char *renamed = text_format("%s#%s", path, name);
        note_recent(editor, document->path, false, report);
        take_path(editor, renamed, document->format, report);
        free(renamed);
    }
    free(path);
    free(address);
    return ok;
}

/* As format_save. To the other open members of the file, this is no change on disk. */
static bool save(struct editor *editor, const struct level *level, const char *path,
                 const struct format *format, const struct format_options *options,
                 struct report *report, struct error *error)
{
    bool *current = find_current_members(editor, path);
    const bool ok = format_save(level, path, format, options, report, error);
    refresh_file_versions(editor, current);
    return ok;
}

bool files_save(struct editor *editor, const char *path, bool lossy, struct report *report,
                struct error *error)
{
    const struct document *document = editor->document;
    struct format_options options = files_options(editor, "Saving");
    options.lossy = lossy;
    const struct format *format = files_is_own(document, path) ? document->format : NULL;
    if (!format) {
        format = format_for_output(path, document->level, &options, error);
    }
    if (!format || !save(editor, document->level, path, format, &options, report, error)) {
        return false;
    }
    if (document->conflicts) {
        conflicts_note_save(document->conflicts, path);
    }
    history_forget_file(document->history);
    editor->document->checked_serial = NO_SERIAL;
    take_path(editor, path, format, report);
    return true;
}

bool files_export(struct editor *editor, const struct level *level, const char *path, bool lossy,
                  struct report *report, struct error *error)
{
    struct format_options options = files_options(editor, "Exporting");
    const struct layer *grid = document_grid(editor->document);
    options.lossy = lossy;
    options.is_copy = true;
    options.layer = grid->type == LAYER_TILES ? grid->name : NULL;
    const struct format *format = format_for_output(path, level, &options, error);
    if (!format || !save(editor, level, path, format, &options, report, error)) {
        return false;
    }
    table_set(&editor->document->exports, file_version_of(path, format), 1);

    /* Over its own file: not a change by another program, but the export may be lossy. */
    if (files_is_own(editor->document, path)) {
        editor->document->file_version = file_version_of(path, editor->document->format);
        editor->document->saved_serial = NO_SERIAL;
    }
    return true;
}

bool files_rename(struct editor *editor, const char *path, struct report *report,
                  struct error *error)
{
    struct document *document = editor->document;
    if (rename(document->path, path) != 0) {
        error_set(error, "cannot rename: %s", strerror(errno));
        return error_in_file(error, document->path);
    }
    note_recent(editor, document->path, false, report);
    take_path(editor, path, document->format, report);
    return true;
}

struct game *files_fresh_game(const struct level *level)
{
    const struct game *own = level->game;
    struct error ignored; /* kinds are adopted by name, so a bare game will do */
    struct game *game = game_load(own->path ? own->path : own->name, NULL, NULL, &ignored);
    return game ? game : game_new(own->name);
}

struct level *files_new_clip(const struct level *level)
{
    return level_new(files_fresh_game(level));
}

/* Commands that read and write levels. Where a script would fail, a person is asked. */
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "command/table.h"
#include "editor/files.h"
#include "editor/unsaved.h"
#include "format/address.h"
#include "format/registry.h"

static bool run_new(struct call *call)
{
    return files_new(call->editor, call->count > 0 ? call->words[0] : NULL, NULL,
                     &call->reply->report, call->error);
}

static bool run_open(struct call *call)
{
    char *path = call_path(call, 0);
    const bool is_place =
        format_of_project(path) || (file_is_folder(path) && !address_seems_level(path));
    const bool ok = is_place && call->interactive
                        ? call_run_word(call, "project", path)
                        : files_open(call->editor, path, &call->reply->report, call->error);
    free(path);
    return ok;
}

/* Turns a refusal over losses into a question, or into advice. */
static bool refuse_loss(const struct call *call, const char *forced_command, const char *path)
{
    struct report *report = &call->reply->report;
    if (call->error->kind != ERROR_WOULD_LOSE) {
        return false;
    }
    if (!call->interactive) {
        error_set(call->error, "not written; '%s' writes it without these", forced_command);
        return error_in_file(call->error, path);
    }
    struct buffer losses = {0};
    for (size_t i = 0; i < report->count; i++) {
        if (report->notes[i].kind == NOTE_LOSS) {
            buffer_add_text(&losses, "\n  ");
            note_describe(&report->notes[i], &losses);
        }
    }
    editor_ask(call->editor, "%s cannot hold:%s", path, buffer_text(&losses));
    editor_add_answer(call->editor, 'w', "write it without them",
                      menu_command(forced_command, path));
    editor_add_answer(call->editor, 's', "save elsewhere", menu_command("prompt", "save "));
    buffer_clear(&losses);
    return true;
}

static bool write_level(const struct call *call, const char *path)
{
    const struct document *other = files_find(call->editor, path);
    if (other && other != call->document && document_is_modified(other)) {
        return error_set(call->error, "%s is open in another scene, with unsaved changes", path);
    }
    if (text_equal(path, "-")) {
        return error_set(call->error,
                         "a level is saved to a file; 'wowed convert' writes to a pipe");
    }
    if (!files_save(call->editor, path, call->force, &call->reply->report, call->error)) {
        return refuse_loss(call, "save!", path);
    }
    call_say(call, "saved %s", path);
    return true;
}

static void ask_about_replacing(struct editor *editor, const char *path, bool changed)
{
    editor_ask(editor, changed ? "%s has changed on disk since it was opened." : "%s exists.",
               path);
}

static bool refuse_overwrite(const struct call *call, const char *path, bool changed)
{
    if (!call->interactive) {
        error_set(call->error,
                  changed
                      ? "changed on disk since it was opened; 'reload', 'save!' or save elsewhere"
                      : "the file exists; 'save!' replaces it");
        return error_in_file(call->error, path);
    }
    ask_about_replacing(call->editor, path, changed);
    if (changed) {
        editor_add_answer(call->editor, 'r', "reload it", text_copy("reload!"));
    }
    editor_add_answer(call->editor, 'o', "overwrite it", menu_command("overwrite", path));
    editor_add_answer(call->editor, 's', "save elsewhere", menu_command("prompt", "save "));
    return true;
}

/*
 * Returns whether something exists at `path`. An empty folder does not count, as it holds nothing
 * to lose.
 */
static bool is_taken(const char *path)
{
    struct texts names = {0};
    struct error ignored;
    const bool empty = file_list(path, &names, &ignored) && names.count == 0;
    texts_clear(&names);
    return address_exists(path) && !empty;
}

/* The first argument. A person may leave the extension of `usual` out. The caller frees it. */
static char *output_path(const struct call *call, const struct format *usual)
{
    char *path = call_path(call, 0);
    if (!call->interactive || *path_name(path) == '\0' || *path_extension(path) != '\0' ||
        text_equal(path, "-") || file_exists(path)) {
        return path;
    }
    char *whole = text_format("%s.%s", path, usual->extensions);
    free(path);
    return whole;
}

/* `verb` is the command to offer for a level that has no name yet. */
static bool save(const struct call *call, const char *verb)
{
    const struct document *document = call->document;
    if (call->count == 0 && !document->path) {
        call_say(call, "name the file: .level is text, .wowlv is for the game");
        return call->interactive
                   ? call_run(call, "prompt \"%s \"", verb)
                   : error_set(call->error, "this level has no file yet; expected: save PATH");
    }
    char *path = call->count > 0 ? output_path(call, lossless_format) : text_copy(document->path);
    const bool own = files_is_own(document, path);
    const bool at_risk = own ? files_changed_on_disk(document) : is_taken(path);
    const bool ok = at_risk && !call->force
                        ? refuse_overwrite(call, path, own && document->file_version != 0)
                        : write_level(call, path);
    free(path);
    return ok;
}

static bool run_save(struct call *call)
{
    return save(call, "save");
}

static bool run_overwrite(struct call *call)
{
    char *path = call_path(call, 0);
    const bool ok = write_level(call, path);
    free(path);
    return ok;
}

static bool write_copy(const struct call *call, const char *path)
{
    if (!files_export(call->editor, call->document->level, path, call->force, &call->reply->report,
                      call->error)) {
        return refuse_loss(call, "export!", path);
    }
    files_note_export(call->editor, path);
    call_say(call, "exported %s", path);
    return true;
}

static bool refuse_export_over(const struct call *call, const char *path, bool changed)
{
    if (!call->interactive) {
        error_set(call->error, "changed on disk since it was opened; 'export-over' replaces it");
        return error_in_file(call->error, path);
    }
    ask_about_replacing(call->editor, path, changed);
    editor_add_answer(call->editor, 'o', "overwrite it", menu_command("export-over", path));
    editor_add_answer(call->editor, 's', "export elsewhere", menu_command("prompt", "export "));
    return true;
}

/* A script overwrites without asking. A person, who may have mistyped the name, is asked once. */
static bool run_export(struct call *call)
{
    const struct document *document = call->document;
    char *path = output_path(call, format_playable(document->level, document->format));
    const bool own = files_is_own(document, path);
    const bool at_risk =
        own ? files_changed_on_disk(document)
            : call->interactive && is_taken(path) && !files_is_exported(document, path);
    const bool ok =
        at_risk && !call->force ? refuse_export_over(call, path, own) : write_copy(call, path);
    free(path);
    return ok;
}

static bool run_export_over(struct call *call)
{
    char *path = call_path(call, 0);
    const bool ok = write_copy(call, path);
    free(path);
    return ok;
}

static bool run_export_again(struct call *call)
{
    const char *path = call->document->export_path;
    if (!path) {
        return call->interactive
                   ? call_run(call, "prompt \"export \"")
                   : error_set(call->error, "nothing has been exported yet; expected: export PATH");
    }
    return call_run_word(call, "export", path);
}

static bool run_reload(struct call *call)
{
    if (document_is_modified(call->document) && !call->force) {
        return error_set(call->error, "there are unsaved changes; 'reload!' drops them");
    }
    return files_reload(call->editor, &call->reply->report, call->error);
}

/* If the current level's file cannot be read, the question is asked without the totals. */
static void ask_about_quitting(struct editor *editor, bool others_unsaved)
{
    struct unsaved unsaved = {0};
    struct buffer totals = {0};
    struct error ignored;
    if (unsaved_read(&unsaved, editor, &ignored) && unsaved.count > 0) {
        buffer_add_text(&totals, "\nChanged: ");
        unsaved_summarise(&unsaved, &totals);
        buffer_add_char(&totals, '.');
    }
    editor_ask(editor, "%s has unsaved changes%s.%s", document_title(editor->document),
               others_unsaved ? ", and so do others" : "", buffer_text(&totals));
    editor_add_answer(editor, 's', "save and quit", text_copy("wq"));
    editor_add_answer(editor, 'd', others_unsaved ? "drop them all and quit" : "drop them and quit",
                      text_copy("quit!"));
    editor_add_answer(editor, 'c', "see", text_copy("changes"));
    buffer_clear(&totals);
    unsaved_clear(&unsaved);
}

static bool run_quit(struct call *call)
{
    struct editor *editor = call->editor;
    size_t unsaved = 0;
    struct document *first = NULL;
    for (size_t i = 0; i < editor->document_count; i++) {
        struct document *document = editor->documents[i];
        if (document_is_modified(document)) {
            unsaved++;
            if (!first || document == editor->document) {
                first = document;
            }
        }
    }
    if (first && call->interactive && !call->force) {
        editor_switch_to(editor, first);
        ask_about_quitting(editor, unsaved > 1);
        return true;
    }
    while (call->force && editor->document_count > 0) {
        files_close(editor, editor->documents[0]);
    }
    editor->quitting = true;
    return true;
}

static bool run_save_and_quit(struct call *call)
{
    const struct editor *editor = call->editor;
    if (!save(call, "wq")) {
        return false;
    }
    call->force = false;
    return editor->question.text || editor->prompt.open || run_quit(call);
}

/* Calls `act` on the orphan with that journal, or on the newest of the current level. */
static bool act_on_orphaned_journal(const struct call *call,
                                    bool (*act)(const struct call *, const struct orphan *))
{
    const char *level = call->document ? call->document->path : NULL;
    struct orphans orphans = {0};
    const struct orphan *found = NULL;
    if (call->count > 0 || level) {
        journal_find_orphans(call->count > 0 ? NULL : level, &orphans);
    }
    for (size_t i = 0; !found && i < orphans.count; i++) {
        if (call->count == 0 || text_equal(orphans.items[i].journal, call->words[0])) {
            found = &orphans.items[i];
        }
    }
    const bool ok =
        found ? act(call, found) : error_set(call->error, "there are no such edits to recover");
    orphans_clear(&orphans);
    return ok;
}

static bool recover(const struct call *call, const struct orphan *orphan)
{
    if (!files_recover(call->editor, orphan, &call->reply->report, call->error)) {
        return false;
    }
    call_say(call, "recovered; the edits are not saved yet");
    return true;
}

static bool discard_edits(const struct call *call, const struct orphan *orphan)
{
    if (call->interactive && !call->force) {
        editor_ask(call->editor, "Discard the unsaved edits of %s for good?",
                   orphan->path ? path_name(orphan->path) : "an untitled level");
        editor_add_answer(call->editor, 'd', "discard them",
                          menu_command("forget!", orphan->journal));
        return true;
    }
    journal_remove_orphan(orphan);
    return call->editor->document || call_run(call, "start");
}

static bool run_recover(struct call *call)
{
    return act_on_orphaned_journal(call, recover);
}

static bool run_forget(struct call *call)
{
    return act_on_orphaned_journal(call, discard_edits);
}

/* The level's name, with the extension of its game's own format, in the user's state folder. */
static char *prepare_playtest_export_path(const struct call *call)
{
    const struct document *document = call->document;
    char *folder = path_of_user(USER_STATE, "play");
    char *stem = path_stem(document->path && *path_name(document->path) ? document->path : "level");
    char *path = NULL;
    if (!folder) {
        error_set(call->error, "there is no home folder to export into");
    } else if (file_make_folders(folder, 0700, call->error)) {
        path = text_format("%s/%s.%s", folder, stem,
                           format_playable(document->level, document->format)->extensions);
    }
    free(stem);
    free(folder);
    return path;
}

static bool run_play(struct call *call)
{
    struct editor *editor = call->editor;
    struct words words = {0};
    struct texts arguments = {0};
    if (!editor->settings.play || !editor->host.run_program) {
        return error_set(
            call->error,
            "set 'play = PROGRAM' in config.ini first; it is given the exported level");
    }
    char *path = prepare_playtest_export_path(call);
    bool ok = path &&
              files_export(editor, call->document->level, path, false, &call->reply->report,
                           call->error) &&
              words_split(&words, editor->settings.play, call->error);
    if (ok) {
        for (size_t i = 0; i < words.count; i++) {
            *ARRAY_PUSH(arguments.items, arguments.count) = path_expand_home(words.items[i]);
        }
        texts_add(&arguments, path);
        ok = editor->host.run_program(editor->host.context, &arguments, call->error);
    }
    texts_clear(&arguments);
    words_clear(&words);
    free(path);
    return ok;
}

const struct command file_commands[] = {
    {"new", "[GAME]", 0, run_new, "Start a new level"},
    {"open", "PATH", ON_DISK, run_open, "Open a level, beside those that are open"},
    {"save", "[PATH]", ON_LEVEL | FORCIBLE | ON_DISK, run_save,
     "Save; with a path, go on editing that file"},
    {"w", "[PATH]", ON_LEVEL | FORCIBLE | ON_DISK, run_save, "The same as save"},
    {"overwrite", "PATH", ON_LEVEL | ON_DISK, run_overwrite,
     "Save over whatever is there, but lose nothing of the level"},
    {"export", "PATH", ON_LEVEL | FORCIBLE | ON_DISK, run_export,
     "Write a copy; the name says the format, as .wowlv for the game"},
    {"export-over", "PATH", ON_LEVEL | ON_DISK, run_export_over,
     "Export over whatever is there, but lose nothing of the level"},
    {"export-again", "", ON_LEVEL | ON_DISK, run_export_again,
     "Export to the same file as last time; the first time, ask where"},
    {"play", "", ON_LEVEL | ON_DISK, run_play, "Export, and run your play command on the copy"},
    {"reload", "", ON_LEVEL | FORCIBLE | ON_DISK, run_reload, "Read the level's file again"},
    {"recover", "[JOURNAL]", ON_DISK, run_recover, "Bring back edits that were never saved"},
    {"forget", "[JOURNAL]", FORCIBLE | ON_DISK, run_forget, "Discard such edits"},
    {"quit", "", FORCIBLE, run_quit, "Quit"},
    {"q", "", FORCIBLE, run_quit, "The same as quit"},
    {"wq", "[PATH]", ON_LEVEL | FORCIBLE | ON_DISK, run_save_and_quit, "Save, then quit"},
    {0},
};

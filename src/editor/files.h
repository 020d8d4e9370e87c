/* Levels entering and leaving the editor. The only question asked here is about recovery. */
#ifndef WOWED_EDITOR_FILES_H
#define WOWED_EDITOR_FILES_H

#include <stdbool.h>

#include "editor/editor.h"

/*
 * Each makes a level current. After a failure the editor is as it was. A new level of `game`
 * (NULL for the usual one) will be saved to `path`, or is untitled if that is NULL.
 */
bool files_new(struct editor *editor, const char *game, const char *path, struct report *report,
               struct error *error);
bool files_open(struct editor *editor, const char *path, struct report *report,
                struct error *error);
bool files_open_sample(struct editor *editor, const char *name, struct report *report,
                       struct error *error);

/*
 * Takes a level that was not read from `path`, but will be saved there; NULL leaves it untitled.
 * It counts as modified if it `differs` from that file.
 */
struct document *files_adopt(struct editor *editor, struct level *level, const char *path,
                             bool differs, struct report *report);

/* The level comes back modified, in place of any unmodified copy of its file that is open. */
bool files_recover(struct editor *editor, const struct orphan *orphan, struct report *report,
                   struct error *error);

/* Replaces the current level with what is in its file. */
bool files_reload(struct editor *editor, struct report *report, struct error *error);

/* As format_load, for a level that is not to be opened. Standard input is refused. */
struct level *files_read(const char *path, const struct format_options *options,
                         const struct format **format, struct report *report, struct error *error);

/* Drops the level and its journal, saved or not. */
void files_close(struct editor *editor, struct document *document);

/* Records a copy of the current level as the one that `export-again` replaces. */
void files_note_export(struct editor *editor, const char *path);

/* The open level that has this file, or NULL. */
struct document *files_find(const struct editor *editor, const char *path);

/* Whether `path` is the level's own file, even if that does not exist yet. */
bool files_is_own(const struct document *document, const char *path);
bool files_changed_on_disk(const struct document *document);

/* Whether the file is a copy that this level exported, and nothing has touched it since. */
bool files_is_exported(const struct document *document, const char *path);

/* Each replaces whatever is at `path`. After a save, that is the current level's file. */
bool files_save(struct editor *editor, const char *path, bool lossy, struct report *report,
                struct error *error);
bool files_export(struct editor *editor, const struct level *level, const char *path, bool lossy,
                  struct report *report, struct error *error);

/* Moves the file of the current level, which must be saved, and goes on editing it at `path`. */
bool files_rename(struct editor *editor, const char *path, struct report *report,
                  struct error *error);

/* The project's folder, else the current level's, else the current one. The caller frees it. */
char *files_working_folder(const struct editor *editor);

/* Options that show progress and let the user cancel. */
struct format_options files_options(struct editor *editor, const char *doing);

/* Another copy of the level's game, as it is defined. The caller owns it. */
struct game *files_fresh_game(const struct level *level);

/* A level without layers, of the same game as `level`: for the clipboard. */
struct level *files_new_clip(const struct level *level);

/* For an open level that is one of several in a project. To be renamed, it must be saved. */
bool files_rename_member(struct editor *editor, const char *name, struct report *report,
                         struct error *error);
bool files_remove_member(struct editor *editor, struct report *report, struct error *error);

#endif

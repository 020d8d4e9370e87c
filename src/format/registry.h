/* The formats that wowed knows, and the one way in and out of a file. */
#ifndef WOWED_FORMAT_REGISTRY_H
#define WOWED_FORMAT_REGISTRY_H

#include <stdbool.h>

#include "format/format.h"

/* How the message starts when a save fails only because it would lose something. */
#define FORMAT_REFUSAL "not written"

/* NULL ends the list. */
extern const struct format *const formats[];

const struct format *format_named(const char *name, struct error *error);

/*
 * The format that a file of this name should have, or `options->format` if that is set. Where two
 * share an extension, `level` decides; it may be NULL.
 */
const struct format *format_for_output(const char *path, const struct level *level,
                                       const struct format_options *options, struct error *error);

/* The game of a new level in this format, unless the user names another. */
const char *format_usual_game(const struct format *format);

/* The format in which the level's game plays it; `own`, which may be NULL, if the game has none. */
const struct format *format_playable(const struct level *level, const struct format *own);

/* Whether the file is another editor's project: loading it gives a new level, with no file yet. */
bool format_is_level_list(const char *path);

/* Adds the paths of such a project's levels. */
bool format_list_levels(const char *path, struct texts *paths, struct error *error);

/* Where other editors keep their projects on this machine; the folders may not exist. */
void format_project_folders(struct texts *folders);

/* Whether two paths lead to one stored level, as a project's folder and any of its files do. */
bool format_same_level(const char *a, const char *b);

/* Whether its name suggests that a file or folder holds a level. It reads no file. */
bool format_seems_level(const char *path);

/*
 * Reads a level, recognised by its content; "-" is standard input. The caller frees it. `format`,
 * which may be NULL, receives the format that it had. `report` may be NULL.
 */
struct level *format_load(const char *path, const struct format_options *options,
                          const struct format **format, struct report *report, struct error *error);

/* The same from memory, as if the bytes had been read from `path`. */
struct level *format_load_bytes(const char *path, const void *bytes, size_t size,
                                const struct format_options *options, const struct format **format,
                                struct report *report, struct error *error);

/*
 * Writes a level. If that would lose something it lists the losses in `report` and, unless
 * `options->lossy`, fails having touched no file. `report` is required.
 */
bool format_save(const struct level *level, const char *path, const struct format *format,
                 const struct format_options *options, struct report *report, struct error *error);

/* The same into memory, as if for `path`. Companions are dropped. */
bool format_save_bytes(const struct level *level, const char *path, const struct format *format,
                       const struct format_options *options, struct buffer *out,
                       struct report *report, struct error *error);

#endif

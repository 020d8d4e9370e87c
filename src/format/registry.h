/* The formats that wowed knows, and the one way in and out of a file. */
#ifndef WOWED_FORMAT_REGISTRY_H
#define WOWED_FORMAT_REGISTRY_H

#include <stdbool.h>

#include "format/format.h"

/* These three are in formats.c. NULL ends the list. */
extern const struct format *const formats[];
extern const struct format *const lossless_format; /* wowed's own, which holds any level */
extern const char default_game[];

/* Choosing a format. Each gives NULL if there is none. */

const struct format *format_named(const char *name, struct error *error);

/* Returns the first format whose probe recognises the input, or NULL if none does. */
const struct format *format_probe(const struct input *input);

/* Finds a format by extension. Where formats share one, `level` decides; it may be NULL. */
const struct format *format_for_name(const char *path, const struct level *level);

/* The same for an address, unless the options name a format, or name a project as the game. */
const struct format *format_for_output(const char *address, const struct level *level,
                                       const struct format_options *options, struct error *error);

/* The format whose project file this is, by its extension. Loading one gives a new level. */
const struct format *format_of_project(const char *path);

/* The format in which the level's game plays it; else `own`, which may be NULL. Never NULL. */
const struct format *format_playable(const struct level *level, const struct format *own);

/* The game of a new level in this format, which may be NULL, unless the user names another. */
const char *format_default_game(const struct format *format);

/* Loading and saving. format/address.h says what an address is. */

/*
 * Reads a level, recognised by its content; "-" is standard input. The caller frees it. `format`,
 * which may be NULL, receives the format that it had. `report` may be NULL.
 */
struct level *format_load(const char *address, const struct format_options *options,
                          const struct format **format, struct report *report, struct error *error);

/* The same from memory, as if the bytes had been read from `address`. */
struct level *format_load_bytes(const char *address, const void *bytes, size_t size,
                                const struct format_options *options, const struct format **format,
                                struct report *report, struct error *error);

/* The format that has `read_contents` for the file, if the address names no member; else NULL. */
const struct format *format_of_whole_file(const char *address,
                                          const struct format_options *options);

/* Reads all of such a file. The caller clears `out`, even after a failure. */
bool format_load_contents(const char *path, const struct format *format,
                          const struct format_options *options, struct file_contents *out,
                          struct error *error);

/*
 * Writes a level. If that would lose something it lists the losses in `report` and, unless
 * `options->lossy`, fails with ERROR_WOULD_LOSE, having touched no file. `report` is required.
 */
bool format_save(const struct level *level, const char *address, const struct format *format,
                 const struct format_options *options, struct report *report, struct error *error);

/* The same into memory, as if for `address`. Companions are dropped. */
bool format_save_bytes(const struct level *level, const char *address, const struct format *format,
                       const struct format_options *options, struct buffer *out,
                       struct report *report, struct error *error);

#endif

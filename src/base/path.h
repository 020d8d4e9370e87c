/*
 * File names as text. Nothing here looks at the disk, so paths to missing files work too.
 * Every `char *` returned is the caller's to free.
 */
#ifndef WOWED_BASE_PATH_H
#define WOWED_BASE_PATH_H

#include "base/attributes.h"

/* The last component, and what follows its last dot ("" if nothing). Both point into `path`. */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* The last component without its extension. */
NEVER_NULL char *path_stem(const char *path);

NEVER_NULL char *path_join(const char *folder, const char *name);

/* `name` in the folder of `path`, which is kept as spelt, since folders in it may be links. */
NEVER_NULL char *path_sibling(const char *path, const char *name);

/* Returns the path from the root, without ".", ".." or a trailing slash. */
NEVER_NULL char *path_absolute(const char *path);

/* The absolute folder that holds `path`. */
NEVER_NULL char *path_folder(const char *path);

/*
 * What a path written in a file means: `spelling`, with backslashes taken as slashes, from the
 * absolute `folder` or, if that is NULL, the current one.
 */
NEVER_NULL char *path_resolve(const char *folder, const char *spelling);

/* The way from `folder` to `path`, both absolute. */
NEVER_NULL char *path_relative(const char *path, const char *folder);

/*
 * How a file in `folder` should refer to the absolute `path`: by its old `spelling` (which may be
 * NULL) if that still leads there, otherwise relatively.
 */
NEVER_NULL char *path_spell(const char *path, const char *spelling, const char *folder);

enum user_folder { USER_CONFIG, USER_DATA, USER_STATE };

/* `name` within wowed's XDG folder of that sort. NULL if the user has no home. */
char *path_of_user(enum user_folder folder, const char *name);

/* With the home folder for a leading "~", as a shell has it. The caller frees it. */
NEVER_NULL char *path_expand_home(const char *typed);

#endif

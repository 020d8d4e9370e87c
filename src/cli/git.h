/* Running git, in the repository of the current folder. */
#ifndef WOWED_CLI_GIT_H
#define WOWED_CLI_GIT_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

#define GIT_RECURSIVE_KEY "merge.wowed.recursive"

/* NULL ends `words`. Adds what git prints to `out`; what it complains of goes to the user. */
bool git_run(const char *const *words, struct buffer *out, struct error *error);

/* Sets a key for this repository alone. */
bool git_set_config(const char *key, const char *value, struct error *error);
bool git_has_config(const char *key);

/*
 * Where two branches have several common ancestors, git first merges those, and ignores a conflict.
 * Since the driver keeps our side at a conflict, one branch's choice would then vanish. The setting
 * merge.wowed.recursive prevents that, but release 1.0 did not make it. If git is running such a
 * merge without the setting, this makes it and returns true.
 */
bool git_mend_criss_cross_setup(void);

/*
 * git gives a temporary copy the name of the file, but not its folder. This is the path of the
 * first tracked file of that name, which the caller frees; or NULL.
 */
char *git_find_home(const char *copy);

#endif

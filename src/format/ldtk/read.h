/* Private to format/ldtk: from a project to a game, and from one of its levels to a level. */
#ifndef WOWED_FORMAT_LDTK_READ_H
#define WOWED_FORMAT_LDTK_READ_H

#include "base/report.h"
#include "format/ldtk/project.h"
#include "model/level.h"

#define LDTK_GAME "ldtk"

/* The level's field that names its world, in a project of several. */
#define LDTK_WORLD_FIELD "world"

/* Keys of a level that are fields in the model, unless the project defines a field of that name. */
extern const char *const ldtk_level_settings[]; /* ended by NULL */

/* Keys of a level with a background image, and of a layer, that are residue. Ended by NULL. */
extern const char *const ldtk_background_keys[];
extern const char *const ldtk_rule_keys[];

bool ldtk_defines_level_field(const struct ldtk_project *project, const char *name);

/* Each gives NULL after an error, and the caller frees the result. */
struct game *ldtk_read_game(const struct ldtk_project *project, struct report *report,
                            struct error *error);

/* A reference to one of the `dangling` iids, which may be NULL, becomes a link to no object. */
struct level *ldtk_read_level(const struct ldtk_project *project, const struct ldtk_level *entry,
                              const struct texts *dangling, struct report *report,
                              struct error *error);

/* For the definition of an entity. The caller clears the result. */
struct kind_art ldtk_read_art(const struct value *defs, const struct value *entity);

/* Removes from a body what ldtk_read_level has made a level of, and leaves its name. */
void ldtk_drop_what_was_read(struct value *body);

/* The layer without its content; `instance` may be NULL. The caller frees it with layer_free. */
struct layer *ldtk_new_layer(const struct value *defs, const struct value *definition,
                             const struct value *instance);

#endif

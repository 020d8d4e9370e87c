/* Private to format/ldtk: a project's files as trees of values, and the levels in them. */
#ifndef WOWED_FORMAT_LDTK_PROJECT_H
#define WOWED_FORMAT_LDTK_PROJECT_H

#include "base/error.h"
#include "format/ldtk/definitions.h"
#include "syntax/json/json_tree.h"

/* The parts of a residue. A .level stores these names. */
#define LDTK_CONTENT "ldtk"
#define LDTK_STYLE "ldtk.style"

/* A .ldtk or a .ldtkl. Zeroed, it is empty. */
struct ldtk_file {
    char *path;
    struct buffer text; /* the file's text as it was read */
    struct json *json;  /* the same, parsed; NULL for a file that is not on the disk yet */
    struct value root;  /* the file's content as a tree, which a save changes */
};

/* A level of the project. */
struct ldtk_level {
    struct value *world;        /* the project's root, if it has only one world */
    struct value *summary;      /* the level's item in the world's `levels` */
    struct ldtk_file *own_file; /* the level's own file, once it has been read; else NULL */
};

struct ldtk_project {
    struct ldtk_file file;
    char *folder; /* absolute; all paths start here, even those in a level's own file */
    const struct value *defs;
    struct ldtk_level *levels; /* the levels of all worlds, in file order */
    size_t level_count;
};

/* Each copies `bytes`, or reads `path` if that is NULL. The caller clears `out` even on failure. */
bool ldtk_file_read(const char *path, const struct buffer *bytes, struct ldtk_file *out,
                    struct error *error);
bool ldtk_project_read(const char *path, const struct buffer *bytes, const char *folder,
                       struct ldtk_project *out, struct error *error);

/* Reads the project that a level's own file belongs to, by the name of the file's folder. */
bool ldtk_read_project_above(const char *path, struct ldtk_project *out, struct error *error);

/* The same, and gives the file's level there, or NULL. */
struct ldtk_level *ldtk_read_project_of(const char *path, struct ldtk_project *out,
                                        struct error *error);

void ldtk_file_clear(struct ldtk_file *file);
void ldtk_project_clear(struct ldtk_project *project);

/* Adds the place of `value`, which lies in the unchanged file, to the error. Returns false. */
bool ldtk_file_blame(const struct ldtk_file *file, const struct value *value, struct error *error);

/* Makes it a copy that lives at `path`, which may be "-". Every level must be loaded. */
void ldtk_project_move(struct ldtk_project *project, const char *path, const char *folder);

/* Lists the levels again after some were added or removed. Their own files stay with them. */
void ldtk_project_relist(struct ldtk_project *project);

/* NULL if there is none. The second then says which levels there are; its `name` may be NULL. */
struct ldtk_level *ldtk_level_named(const struct ldtk_project *project, const char *name);
struct ldtk_level *ldtk_level_require(const struct ldtk_project *project, const char *name,
                                      struct error *error);

/* The absolute path of the level's own file, which the caller frees; NULL if it has none. */
char *ldtk_level_path(const struct ldtk_project *project, const struct ldtk_level *level);

/* The `externalRelPath` of a level's own file of that name. The caller clears it. */
struct value ldtk_own_file_spelling(const char *project_path, const char *file_name);

/* Gives a level that has not been loaded its own file, as ldtk_file_read reads it. */
bool ldtk_level_parse(struct ldtk_level *level, const char *path, const struct buffer *bytes,
                      struct error *error);

/* Reads the level's own file, if it has one that has not been read yet. */
bool ldtk_level_load(const struct ldtk_project *project, struct ldtk_level *level,
                     struct error *error);
bool ldtk_project_load_levels(struct ldtk_project *project, struct error *error);

/* What LDtk loads: the root of the level's own file, or else its summary. */
struct value *ldtk_level_body(const struct ldtk_level *level);

/* Whether the project was saved by that version of LDtk, or a later one. */
bool ldtk_project_since(const struct ldtk_project *project, int major, int minor);

bool ldtk_world_is_linear(const struct value *world);

/* The level's box in its world. A linear world has its levels end to end. */
struct box ldtk_level_box(const struct ldtk_project *project, const struct ldtk_level *level);

#endif

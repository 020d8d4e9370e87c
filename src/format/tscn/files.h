/* Private to format/tscn. A scene's file, and the scenes and resources that it refers to. */
#ifndef WOWED_FORMAT_TSCN_FILES_H
#define WOWED_FORMAT_TSCN_FILES_H

#include "base/report.h"
#include "base/table.h"
#include "syntax/godot/scene_text.h"

#define PROJECT_PREFIX "res://"

struct scene_file {
    char *path;                 /* absolute; NULL for the scene that is being edited */
    char *folder;               /* where its relative paths start */
    struct scene_text text;     /* without sections if the file could not be read */
    struct scene_section *root; /* its first [node], if it is a scene */
    struct scene_section **resources;
    size_t resource_count;
    struct table resource_index; /* by the hash of tag and id, to a position plus one */
    bool has_cells;              /* it holds a tile layer, or so does a scene that it instances */
    bool is_loading;
};

struct scene_files {
    struct scene_file **items; /* the first is the scene that is being edited */
    size_t count;
    struct table index; /* by the hash of the path */
    size_t byte_count;
    char *project; /* the folder that res:// stands for */
    bool alone;    /* no other file may be read */
    struct report *report;
};

/* A [sub_resource], or the [resource] of a .tres, with the file whose ids it uses. */
struct resource {
    const struct scene_file *file;
    struct scene_section *section; /* NULL if it was not found */
};

/*
 * Reads the text of a scene in `folder`, and every scene that it instances. A missing one is only
 * warned of. The caller sets `alone` and `report` before, and clears `files` even after a failure.
 */
bool scene_files_read(struct scene_files *files, const char *text, size_t size, const char *folder,
                      struct error *error);
void scene_files_clear(struct scene_files *files);

/* The nearest folder with a project.godot, from `folder` up, or NULL. The caller frees it. */
char *scene_find_project(const char *folder);

/* Lets references find a resource that has been added to the file's text. */
void scene_file_index(struct scene_file *file, struct scene_section *resource);

/* The section for the ExtResource("id") or SubResource("id") that `value` starts with, or NULL. */
struct scene_section *scene_file_find(const struct scene_file *file, const char *value);

/* The absolute path of an [ext_resource], or NULL for any other section. The caller frees it. */
char *scene_files_path(const struct scene_files *files, const struct scene_file *file,
                       const struct scene_section *resource);

/* The scene that a [node] of `file` instances; NULL if it instances none, or one that is missing.
 */
const struct scene_file *scene_files_instanced(const struct scene_files *files,
                                               const struct scene_file *file,
                                               const struct scene_section *node);

/* The file at a res:// path, or NULL if nothing has led to it yet. */
const struct scene_file *scene_files_loaded(const struct scene_files *files, const char *path);

/* Reads the scene at a res:// path, if need be, and every scene that it instances. */
const struct scene_file *scene_files_load(struct scene_files *files, const char *path,
                                          struct error *error);

/* Follows a reference, into a .tres if need be. One that cannot be read is warned of. */
struct resource scene_files_resource(struct scene_files *files, const struct scene_file *file,
                                     const char *value);

/* Whether the section has this tag; or this `type`. The second accepts NULL. */
bool section_is(const struct scene_section *section, const char *tag);
bool section_has_type(const struct scene_section *section, const char *type);

/* The content of a quoted attribute, or NULL. The caller frees it. */
char *section_text(const struct scene_section *section, const char *attribute);
void section_set_text(struct scene_section *section, const char *attribute, const char *text);

/* Whether a [node] is a tile layer, by its class or, as in an override, by its keys. */
bool section_has_cells(const struct scene_section *section);

/* Whether the key is "tile_map_data" or "layer_N/tile_data". */
bool key_holds_cells(const char *key);

/* The N of a TileMap's key "layer_N/...", or -1 for another key. */
int64_t tile_map_layer_of(const char *key);

#endif

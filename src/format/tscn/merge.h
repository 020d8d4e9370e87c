/* Private to format/tscn. Three-way merge of a scene's text, by section, entry and cell. */
#ifndef WOWED_FORMAT_TSCN_MERGE_H
#define WOWED_FORMAT_TSCN_MERGE_H

#include "format/file_merge.h"
#include "format/tscn/matches.h"
#include "format/tscn/scene.h"

/* Godot keeps these up by itself, so a change to one is no edit. */
#define BOOKKEEPING_KEYS "unique_id parent_id_path from_uid_path to_uid_path uid load_steps"

/* An object's node and embedded shape, in the side whose geometry it is to have. */
struct chosen_shape {
    const struct scene_section *node, *shape;
};

struct scene_merge {
    struct file_merge *job;
    bool has_base;                        /* false if both sides added the file */
    struct scene versions[VERSION_COUNT]; /* the base is zeroed if there is none */
    struct table layers[VERSION_COUNT];   /* by node path and index, to a position plus one */
    struct table objects[VERSION_COUNT];  /* by the address of its section, likewise */
    struct texts made;                    /* values that neither side has */
    struct table geometry_winners; /* by the id of a section in conflict, to a side plus one */
    struct chosen_shape *shapes;
    size_t shape_count;
};

/* The versions of one section, which are NULL where it is absent, and what conflicts call it. */
struct section_versions {
    const struct scene_section *in[VERSION_COUNT];
    const char *name; /* for a node, its path */
    uint64_t id;
};

/* merge.c */

bool tscn_merge_file(struct file_merge *job, struct error *error);

/* merge_names.c */

/* Renames their new resources and numbered nodes where ours gave the same name to others. */
void separate_new_names(struct scene_merge *merge);

/* merge_sections.c. Adds the text of the merged scene to `out`. */
void merge_sections(struct scene_merge *merge, struct buffer *out);

/* merge_removals.c. Decides which of the matched sections are kept. */
void merge_removals(struct scene_merge *merge, struct matches *sections);

/* merge_geometry.c */

/* Takes each shared object's geometry from one side. It is a conflict if both changed it. */
void merge_geometry(struct scene_merge *merge, struct matches *sections);

/* Gives each object its chosen shape where the merged one differs, copying one that is shared. */
void restore_chosen_shapes(const struct scene_merge *merge, struct tree *merged);

/* merge_entries.c */

/* Whether the entry of an object's node, or of its shape, is part of its geometry. */
bool is_geometry_key(const struct scene_section *section, const char *key);

/* How a conflict shows a value, which may be NULL. */
const char *describe_entry_value(const char *value);

/*
 * The result borrows its texts from the versions and from `merge`, so the caller frees only its two
 * arrays of entries. Both sides must have the section.
 */
struct scene_section merge_section(struct scene_merge *merge,
                                   const struct section_versions *section);

/* The site of a conflict in the section, which is on the map if the section is an object. */
struct conflict_site section_site(const struct scene_merge *merge,
                                  const struct section_versions *section, const char *topic);

/* merge_cells.c. The merged value of a layer's key, or NULL if it is not known to hold cells. */
char *merge_layer_cells(struct scene_merge *merge, const struct section_versions *section,
                        const char *key);
uint64_t merge_layer_key(const char *path, int64_t index);

#endif

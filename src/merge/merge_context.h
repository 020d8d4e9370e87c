/* Private to the merge: what its stages share. */
#ifndef WOWED_MERGE_MERGE_CONTEXT_H
#define WOWED_MERGE_MERGE_CONTEXT_H

#include "base/sequence.h"
#include "diff/match.h"
#include "diff/property.h"
#include "merge/merge.h"

/* One layer through the three versions; each is NULL where the layer does not exist. */
struct layer_match {
    const struct layer *base;
    const struct layer *sides[SIDE_COUNT];
    struct layer *merged;     /* ours, or the one added for them */
    bool touched[SIDE_COUNT]; /* whether that side has changed it or put something on it */
    bool restored; /* we removed it, and theirs was chosen: all that they have on it comes back */
};

struct merge_context {
    struct merge *out;
    const struct level *base;
    struct level *ours; /* the result; changed through the history wherever that is possible */
    const struct level *theirs;
    const struct merge_options *options;
    struct report *report;
    struct error *error;

    /* A layer's identity is its index here. Those of the base come first, in order. */
    struct layer_match *layer_matches;
    size_t layer_match_count;
    uint32_t *identities[SIDE_COUNT]; /* of each side's layers, by their positions at the start */
    size_t layer_counts[SIDE_COUNT];

    struct table link_targets; /* the ids of objects that their own side links to */
};

/* merge_context.c: recording conflicts. */

/* The site of a conflict that has no place on the map. `topic` and `number` make its id. */
struct conflict_site conflict_site_of(const char *topic, uint64_t number);

/* The side to take if there turns out to be a conflict at that site. */
enum side conflict_choice(const struct merge_context *merge, struct conflict_site site);

/* Whether the next conflict will be listed, and so needs its texts. */
bool conflict_is_listed(const struct merge_context *merge);

/* Takes the three texts, and leaves the buffers empty. Returns the side to take. */
enum side conflict_add(struct merge_context *merge, struct conflict_site site, struct buffer *place,
                       struct buffer sides[SIDE_COUNT]);

/* The same where `remover` removed something that the other side changed. */
enum side conflict_add_removal(struct merge_context *merge, struct conflict_site site,
                               struct buffer *place, enum side remover, const char *other_change);

/* The place of a conflict about something with a name, as "layer main". The caller clears it. */
struct buffer conflict_label(const char *noun, const char *name);

/* merge_properties.c */

/* Changes `ours` in place. `base` may be NULL. `site` and `place` are those of the whole subject.
 */
void merge_properties(struct merge_context *merge, enum subject_type type, const void *base,
                      void *ours, const void *theirs, struct conflict_site site, const char *place);

/* Merges the spellings in a residue as well. Where they differ, ours wins with no conflict. */
void merge_style(const struct value *base, struct value *ours, const struct value *theirs);

/* merge_sources.c. This comes before the stages below. */
void renumber_tilesets(struct level *base, const struct level *ours, struct level *theirs);

/* merge_tilesets.c. Tilesets are removed last, once it is known what is still in use. */
bool merge_tilesets(struct merge_context *merge);
void apply_tileset_removals(struct merge_context *merge);

/* merge_layers.c. Layers are removed last, once objects have had the chance to leave them. */
void match_all_layers(struct merge_context *merge);
bool merge_layers(struct merge_context *merge);
void apply_layer_removals(struct merge_context *merge);

/* merge_cells.c. `our_size` is the level's size from before its properties were merged. */
bool merge_cells(struct merge_context *merge, struct point our_size);

/* Tile numbers from two files may overlap. This leaves it to the writer to give out new ones. */
void forget_tile_numbers(struct merge_context *merge);

/* Gives our level their tileset of that source, which we had removed. */
void restore_tileset(struct merge_context *merge, int32_t source);

/* Erases our cells outside the edges, and those of a removed source unless that is ANY_SOURCE. */
void erase_stranded_cells(struct merge_context *merge, int32_t removed_source);

/* merge_ids.c. It needs the layers matched, and must come before any field is merged. */
void merge_ids(struct merge_context *merge, struct level *theirs);
void report_new_id(struct merge_context *merge, const struct object *theirs);

/* Warns of each link that one side made to an object that the other removed. It comes last. */
void warn_of_broken_links(struct merge_context *merge);

/* merge_objects.c */
bool merge_objects(struct merge_context *merge);

#endif

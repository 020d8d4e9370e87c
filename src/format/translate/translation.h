/* Private to format/translate/: the state and the steps of one translation. */
#ifndef WOWED_FORMAT_TRANSLATE_TRANSLATION_H
#define WOWED_FORMAT_TRANSLATE_TRANSLATION_H

#include "format/translate/mapping.h"

enum translation_mode {
    TRANSLATE_COPY,    /* to the same game, or one that takes anything: what is not mapped stays */
    TRANSLATE_TO_GAME, /* to another game: what has no counterpart is lost */
    TRANSLATE_TO_INT_GRID, /* to a bitmap or a grid: one layer, on which everything is solid */
};

struct translation {
    const struct level *from;
    struct level *to;
    enum translation_mode mode;
    const struct format_options *options;
    struct mapping mapping;
    struct map_term ground; /* what solid tiles become unless they are mapped; may be empty */
    bool ground_used;
    bool warns_of_merged_tiles; /* set if the output could have told the merged tiles apart */

    /*
     * The cell size and offset of each level's main layer. A cell of the first, moved by `shift`,
     * is a cell of the second.
     */
    struct layer from_frame, to_frame;
    struct cell shift;

    size_t *kind_counts; /* how many objects each limited kind has, indexed like the kinds */
    uint64_t painted;    /* cells that objects have been turned into */

    struct report *report;
    struct report *losses; /* the same, or NULL where nothing counts as lost */
    struct error *error;
};

/* Carries the cells of `layer` to `target`, or turns them into objects. */
bool translate_cells(struct translation *translation, const struct layer *layer,
                     struct layer *target);

/* Carries every object. `targets` has the counterpart of each layer by position, or NULL. */
bool translate_objects(struct translation *translation, struct layer *const *targets);

/* Makes the object that `pair` asks for, on those cells of `layer`. */
bool translate_cells_to_object(struct translation *translation, const struct map_pair *pair,
                               const struct layer *layer, struct area area);

/* Adds to `out` the fields that the schema `to` can take; `owner` is for messages. */
void translate_fields(const struct translation *translation, const char *owner,
                      const struct schema *from, const struct value *fields,
                      const struct schema *to, struct value *out);

#endif

/* One translation under way: what the files of this folder share. */
#ifndef WOWED_FORMAT_TRANSLATE_TRANSLATION_H
#define WOWED_FORMAT_TRANSLATE_TRANSLATION_H

#include "format/translate/mapping.h"

enum manner {
    MANNER_VERBATIM, /* to the same game, or one that takes anything: what is not mapped stays */
    MANNER_FOREIGN,  /* to another game: what has no counterpart is lost */
    MANNER_FLAT,     /* to a bitmap or a grid: one layer, on which everything is solid */
};

struct translation {
    const struct level *from;
    struct level *to;
    enum manner manner;
    const struct format_options *options;
    struct mapping mapping;
    struct thing ground; /* what solid tiles become for want of better; may be empty */
    bool ground_used;

    /* A cell of the first, moved by `shift`, is a cell of the second. They hold no cells. */
    struct layer from_frame, to_frame;
    struct cell shift;

    size_t *made;     /* how many objects there are of each limited kind, by its index */
    uint64_t painted; /* cells that objects have been turned into */

    struct report *report;
    struct report *losses; /* the same, or NULL where nothing counts as lost */
    struct error *error;
};

/* Carries the cells of `layer` to `target`, or turns them into objects. */
bool translate_cells(struct translation *work, const struct layer *layer, struct layer *target);

/* Carries every object. `targets` has the counterpart of each layer by position, or NULL. */
bool translate_objects(struct translation *work, struct layer *const *targets);

/* Makes the object that `pair` asks for, on those cells of `layer`. */
bool translate_cells_to_object(struct translation *work, const struct pair *pair,
                               const struct layer *layer, struct area area);

/* Adds to `out` the fields that the schema `to` can take; `owner` is for messages. */
void translate_fields(const struct translation *work, const char *owner, const struct schema *from,
                      const struct value *fields, const struct schema *to, struct value *out);

#endif

/* What changed between two levels, in a designer's terms. */
#ifndef WOWED_DIFF_DIFF_H
#define WOWED_DIFF_DIFF_H

#include <stddef.h>

#include "base/buffer.h"
#include "diff/changed_area.h"
#include "diff/property.h"
#include "model/level.h"

enum change_type {
    CHANGE_GAME,
    CHANGE_SUBJECT, /* added if `old` is NULL, removed if `new` is, otherwise edited */
    CHANGE_TILES,   /* the subjects are layers, of which one may be NULL */
    CHANGE_ORDER,   /* of the layers; or of a kind on a layer, and the subjects are one of them */
};

struct change {
    enum change_type type;
    enum subject_type subject;
    const void *old, *new;
    uint32_t area; /* for tiles: an index into the diff's areas */
};

/* A diff borrows both levels, which must not change while it lasts. */
struct diff {
    const struct level *old, *new;
    struct change *changes; /* empty exactly when level_equal holds */
    size_t count;
    struct changed_area *areas;
    size_t area_count;
    uint32_t *old_layers; /* for each new layer, its position in `old`, or UNMATCHED */
};

struct diff diff_levels(const struct level *old, const struct level *new);
void diff_clear(struct diff *diff);

/* The layer, object or other item that changed: the old one, unless it was added. */
const void *change_instance(const struct change *change);

/* For an edited object: whether it went to another layer. */
bool change_crosses_layers(const struct diff *diff, const struct change *change);

/* diff_write.c. Adds one line, or one for each setting of the level. */
void change_write(const struct diff *diff, const struct change *change, struct buffer *out);

/* diff_json.c. The caller clears it. doc/git.md lists its keys. */
struct value change_as_json(const struct diff *diff, const struct change *change);

#endif

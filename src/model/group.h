/*
 * The tree of groups that a level's layers may lie in. A group is a struct layer without content,
 * whose id is unique among groups; layers and groups name their parent in `group`.
 */
#ifndef WOWED_MODEL_GROUP_H
#define WOWED_MODEL_GROUP_H

#include "model/layer.h"

struct groups {
    struct layer **items; /* parents come before their children */
    size_t count;
};

void groups_clear(struct groups *groups);
struct groups groups_copy(const struct groups *groups);
bool groups_equal(const struct groups *a, const struct groups *b);

/* Takes `group`. */
void groups_add(struct groups *groups, struct layer *group);

/* Puts parents before children again. A group that would lie within itself moves to the top. */
void groups_sort(struct groups *groups);

/* The group's index, or `count` if there is none. */
size_t groups_position(const struct groups *groups, uint32_t id);

/* The group that holds the layer or group, or NULL at the top of the tree. */
const struct layer *groups_parent(const struct groups *groups, const struct layer *layer);

/* Whether `layer`, which may be NULL, is `group` or lies anywhere inside it. */
bool groups_hold(const struct groups *groups, const struct layer *group, const struct layer *layer);

/* Whether the layer or group would be hidden even if all the groups around it were shown. */
bool groups_own_hidden(const struct groups *groups, const struct layer *layer);

/* The layer's opacity, multiplied by that of each group around it. */
double groups_opacity(const struct groups *groups, const struct layer *layer);

/* The layer's tint, multiplied by that of each group around it. It may be none. */
colour groups_tint(const struct groups *groups, const struct layer *layer);

#endif

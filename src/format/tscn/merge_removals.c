/*
 * Decides which sections are kept. A node that one side removed forms a group with all that depends
 * on it: the nodes below it, its connections, its resources, and the node that it became if it was
 * renamed or moved. A whole group comes from one side, so that no choice leaves a broken scene.
 */
#include "format/tscn/merge.h"
#include "model/digest.h"
#include "syntax/godot/scene_value.h"

struct member_of_group {
    struct match *leader; /* the removed section that heads its group; NULL if it is in none */
    struct match *target_leader; /* for a connection, the same for the node that it leads to */

    /* Only in a leader. */
    bool is_in_conflict;
    const struct scene_section *successors[SIDE_COUNT]; /* what each side turned it into */
    enum side winner;
};

struct removals {
    struct scene_merge *merge;
    struct matches *sections;
    struct member_of_group *members;  /* parallel to the sections */
    struct table removed[SIDE_COUNT]; /* by each likeness, to a position in sections plus one */
};

enum { LIKENESS_COUNT = 3 };

static struct member_of_group *member_for(const struct removals *state, const struct match *match)
{
    return &state->members[match - state->sections->items];
}

static enum side other_side(enum side side)
{
    return side == OURS ? THEIRS : OURS;
}

static bool is_resource(const struct scene_section *section)
{
    return text_lists("ext_resource sub_resource", section->tag);
}

static bool is_changed(const struct match *match, enum side side)
{
    return !match->in[BASE] || section_digest(match->in[BASE], BOOKKEEPING_KEYS " index") !=
                                   section_digest(match->in[side], BOOKKEEPING_KEYS " index");
}

/* The leader of the node that an attribute names, or of the nearest above it that has one. */
static struct match *leader_above(const struct removals *state, const struct scene_section *section,
                                  const char *attribute, enum side side)
{
    char *path = section_text(section, attribute);
    struct match *leader = NULL;
    for (char *end = path ? path + strlen(path) : NULL; end && !leader; end = strrchr(path, '/')) {
        *end = '\0';
        const struct match *node = matches_find(state->sections, section_id("node", path));
        /* Removing an override leaves its node in place. */
        if (node && node->in[side] && section_defines_node(node->in[side])) {
            leader = member_for(state, node)->leader;
        }
    }
    free(path);
    return leader;
}

static const char *path_attribute(const struct scene_section *section)
{
    if (section_is(section, "node")) {
        return "parent";
    }
    return section_is(section, "connection") ? "from" : "path";
}

/* A digest that stays the same when a section gets another name; or zero. */
static uint64_t likeness(const struct scene_section *section, size_t which)
{
    const char *unique_id = section_attribute(section, "unique_id");
    if (section_is(section, "connection")) {
        return which == 0 ? section_digest(section, BOOKKEEPING_KEYS " to method") : 0;
    }
    if (!section_defines_node(section)) {
        return 0;
    }
    if (which == 0) {
        return unique_id ? digest_text(0, unique_id) : 0;
    }
    return section_digest(section, which == 1 ? BOOKKEEPING_KEYS " index name"
                                              : BOOKKEEPING_KEYS " index parent");
}

static void index_removed(struct removals *state, enum side side)
{
    for (size_t i = 0; i < state->sections->count; i++) {
        const struct match *match = &state->sections->items[i];
        for (size_t j = 0; match->in[BASE] && !match->in[side] && j < LIKENESS_COUNT; j++) {
            table_set(&state->removed[side], likeness(match->in[BASE], j), (uint32_t)i + 1);
        }
    }
}

/* The section that `side` removed in order to add this one, or NULL. */
static struct match *predecessor_of(const struct removals *state, const struct scene_section *added,
                                    enum side side)
{
    for (size_t i = 0; i < LIKENESS_COUNT; i++) {
        const uint64_t digest = likeness(added, i);
        const uint32_t number = digest ? table_get(&state->removed[side], digest) : 0;
        if (number > 0 && !state->members[number - 1].successors[side]) {
            state->members[number - 1].successors[side] = added;
            return &state->sections->items[number - 1];
        }
    }
    return NULL;
}

static struct match *leader_of_predecessor(const struct removals *state,
                                           const struct scene_section *added, enum side side)
{
    struct match *old = predecessor_of(state, added, side);
    /* It is in no group if the other side removed it too. */
    return old && member_for(state, old)->leader ? member_for(state, old)->leader : old;
}

/* A node that both sides gave the same new name is merged from what it was before. */
static void find_bases_of_renamed(const struct removals *state, enum side side)
{
    for (size_t i = 0; i < state->sections->count; i++) {
        struct match *match = &state->sections->items[i];
        if (match->in[OURS] && match->in[THEIRS] && !match->in[BASE]) {
            const struct match *old = predecessor_of(state, match->in[side], side);
            match->in[BASE] = old && !old->in[other_side(side)] ? old->in[BASE] : NULL;
        }
    }
}

/* Notes whether the section, which only `side` has, puts the group in conflict. Returns `leader`.
 */
static struct match *join(const struct removals *state, const struct match *match, enum side side,
                          struct match *leader)
{
    if (leader && (leader->in[side] ? is_changed(match, side) : !leader->in[other_side(side)])) {
        member_for(state, leader)->is_in_conflict = true;
    }
    return leader;
}

/* Brings into the group those of the section's resources that were removed with it. */
static void join_resources(struct removals *state, const struct match *user, enum side side)
{
    const struct scene_section *section = user->in[side];
    const struct scene_file *file = state->merge->versions[side].tree.file;
    for (size_t i = 0; i < section->entries.count; i++) {
        const char *at = section->entries.items[i].value;
        for (; (at = scene_find_call(at, "SubResource")); at++) {
            struct match *used = matches_find_section(state->sections, scene_file_find(file, at));
            if (used && used->in[BASE] && !used->in[other_side(side)] &&
                !member_for(state, used)->leader) {
                member_for(state, used)->leader =
                    join(state, used, side, member_for(state, user)->leader);
            }
        }
    }
}

/* Groups what only `side` has: either those of its sections that are in the base, or the others. */
static void group_sections(struct removals *state, enum side side, bool in_base)
{
    const struct sequence *order = &state->sections->orders[side];
    for (size_t i = 0; i < order->count; i++) {
        struct match *match = &state->sections->items[order->items[i]];
        const struct scene_section *section = match->in[side];
        if (match->in[other_side(side)] || (match->in[BASE] != NULL) != in_base ||
            is_resource(section)) {
            continue;
        }
        struct match *leader = leader_above(state, section, path_attribute(section), side);
        struct match *target_leader = leader_above(state, section, "to", side);
        if (!leader && !target_leader) {
            leader = in_base ? match : leader_of_predecessor(state, section, side);
        }
        member_for(state, match)->leader = join(state, match, side, leader);
        member_for(state, match)->target_leader = join(state, match, side, target_leader);
    }
}

/* Backwards, since a resource comes before all that uses it. */
static void group_resources(struct removals *state, enum side side)
{
    const struct sequence *order = &state->sections->orders[side];
    for (size_t i = order->count; i > 0; i--) {
        struct match *match = &state->sections->items[order->items[i - 1]];
        if (match->in[BASE] && !match->in[other_side(side)]) {
            if (is_resource(match->in[side]) && !member_for(state, match)->leader) {
                member_for(state, match)->leader = join(state, match, side, match);
            }
            join_resources(state, match, side);
        }
    }
}

/* What one side did to a leader. The caller frees it. */
static char *describe(const struct removals *state, const struct match *leader, enum side side)
{
    const struct scene_section *successor = member_for(state, leader)->successors[side];
    if (!successor) {
        return text_copy(leader->in[side] ? "changed" : "removed");
    }
    char *name = section_name(successor);
    char *text = text_format("now %s", name);
    free(name);
    return text;
}

static enum side add_conflict(const struct removals *state, const struct match *leader)
{
    const struct scene_section *base = leader->in[BASE];
    char *name = section_name(base);
    const struct section_versions section = {
        {leader->in[OURS], leader->in[THEIRS], base}, name, leader->id};
    char *place = text_format("%s %s", base->tag, name);
    char *ours = describe(state, leader, OURS);
    char *theirs = describe(state, leader, THEIRS);
    const enum side winner = file_merge_conflict(
        state->merge->job, section_site(state->merge, &section, ""), place, ours, theirs);
    free(theirs);
    free(ours);
    free(place);
    free(name);
    return winner;
}

/* Whether the section is from the side that has its way in the group; `leader` may be NULL. */
static bool is_on_winning_side(const struct removals *state, const struct match *match,
                               const struct match *leader)
{
    return !leader || match->in[member_for(state, leader)->winner];
}

void merge_removals(struct scene_merge *merge, struct matches *sections)
{
    struct removals state = {merge, sections, memory_new(sections->count, sizeof *state.members)};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        index_removed(&state, side);
        find_bases_of_renamed(&state, side);
        group_sections(&state, side, true);
        group_resources(&state, side);
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        group_sections(&state, side, false);
        table_clear(&state.removed[side]);
    }
    for (size_t i = 0; i < sections->count; i++) {
        const struct match *match = &sections->items[i];
        const enum side remover = match->in[OURS] ? THEIRS : OURS;
        state.members[i].winner =
            state.members[i].is_in_conflict ? add_conflict(&state, match) : remover;
    }
    for (size_t i = 0; i < sections->count; i++) {
        struct match *match = &sections->items[i];
        match->is_kept = (match->in[OURS] || match->in[THEIRS]) &&
                         is_on_winning_side(&state, match, state.members[i].leader) &&
                         is_on_winning_side(&state, match, state.members[i].target_leader);
    }
    free(state.members);
}

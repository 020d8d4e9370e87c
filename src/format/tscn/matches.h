/* Private to format/tscn. Finds the same section, or entry, in the three versions of a merge. */
#ifndef WOWED_FORMAT_TSCN_MATCHES_H
#define WOWED_FORMAT_TSCN_MATCHES_H

#include "base/sequence.h"
#include "syntax/godot/scene_text.h"

struct match {
    uint64_t id;
    const void *in[VERSION_COUNT]; /* NULL in a version that lacks it */
    uint64_t tie_break;            /* as in struct order_entry */
    bool is_kept;
};

/* Zeroed, it is empty and ready. */
struct matches {
    struct match *items;
    size_t count;
    struct table index;                  /* by id, to a position plus one */
    struct table repeats[VERSION_COUNT]; /* by id, how often it has been added */
    struct sequence orders[VERSION_COUNT];
};

/* Adds a version's next item. Where it repeats an id, the repeats are matched in their order. */
struct match *matches_add(struct matches *matches, size_t version, uint64_t id, const void *item);
void matches_clear(struct matches *matches);

/* NULL if there is none. */
struct match *matches_find(const struct matches *matches, uint64_t id);

/* Adds the positions of the kept items to `out`, as sequence_merge does. */
bool matches_order(const struct matches *matches, enum side preferred, struct sequence *out);

/* What tells a section from others of its tag, such as a node's path. The caller frees it. */
NEVER_NULL char *section_name(const struct scene_section *section);
uint64_t section_id(const char *tag, const char *name);

/* The match for the section, from any version; NULL if there is none, or if it is NULL. */
struct match *matches_find_section(const struct matches *matches,
                                   const struct scene_section *section);

/* A digest of the section without the keys that `omitted` lists, which ignores their order. */
uint64_t section_digest(const struct scene_section *section, const char *omitted);

/* Whether a [node] makes a node, rather than overriding one. */
bool section_defines_node(const struct scene_section *section);

#endif

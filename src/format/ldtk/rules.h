/* Private to format/ldtk: the rules that make a layer's auto tiles from an IntGrid. */
#ifndef WOWED_FORMAT_LDTK_RULES_H
#define WOWED_FORMAT_LDTK_RULES_H

#include "format/ldtk/definitions.h"

/* How far from a cell the largest pattern looks, and so how far the effect of an edit spreads. */
enum { LDTK_RULE_RADIUS = 4 };

struct ldtk_rules;

/* For the layer of that definition. It borrows all three. Never NULL. */
struct ldtk_rules *ldtk_rules_new(const struct value *defs, const struct value *definition,
                                  const struct value *tileset);
void ldtk_rules_free(struct ldtk_rules *rules);

/* Whether a layer has auto tiles at all. */
bool ldtk_layer_has_rules(const struct value *defs, const struct value *definition);

/* The definition of the IntGrid that the layer's rules read, or NULL. */
const struct value *ldtk_rules_source(const struct value *defs, const struct value *definition);

/* How many cells from its own a rule may put a tile. */
int32_t ldtk_rules_reach(const struct ldtk_rules *rules);

/* The position of the rule with that uid among those that are active; -1 if there is none. */
int32_t ldtk_rules_rank(const struct ldtk_rules *rules, int32_t uid);

/* What the rules need to know of one level. */
struct ldtk_rule_input {
    const struct value *settings; /* a map with the layer's `seed` and `optionalRules` */
    const struct value *biome;    /* an enum value or a list; NULL if the level has no such field */
    struct cell source_size;
    int32_t (*value_at)(const void *context, struct cell cell); /* within the source */
    bool (*is_covered)(const void *context, struct cell cell);
    const void *context;
};

struct ldtk_auto_tile {
    int32_t rule, rank; /* the rule's uid and its rank */
    struct cell cell;   /* the cell that the rule matched */
    struct cell pixel;
    int32_t id;
    uint32_t flips;
    double alpha;
    size_t serial;           /* the tile's index in its list when it was added */
    struct value *unchanged; /* for the caller's use: the tile's item in the file, or NULL */
};

/* Zeroed, it is empty and ready. The owner frees `items`. */
struct ldtk_auto_tiles {
    struct ldtk_auto_tile *items;
    size_t count;
};

void ldtk_auto_tiles_add(struct ldtk_auto_tiles *tiles, struct ldtk_auto_tile tile);

/* Adds the tiles of those cells to `out`. False if they would be more than a file can hold. */
bool ldtk_rules_apply(const struct ldtk_rules *rules, const struct ldtk_rule_input *input,
                      struct area cells, struct ldtk_auto_tiles *out);

/* Sorts auto tiles into the order in which they are drawn and saved. */
void ldtk_auto_tiles_sort(struct ldtk_auto_tiles *tiles);

#endif

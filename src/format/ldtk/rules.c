#include "format/ldtk/rules.h"

#include <math.h>

#include "base/table.h"
#include "format/ldtk/noise.h"
#include "model/tile.h"

enum {
    ANY_VALUE = 1000001, /* in a pattern */
    GROUP_STEP = 1000,   /* a pattern names group K as this times K + 1 */
    BLOCK_SIDE = 10,
    MOST_OCTAVES = 16,
    MOST_REACH = 16,
    FEWEST_BYTES_PER_TILE = 32,
};

struct condition {
    struct cell step;
    int32_t wanted;
};

struct rule_of_layer {
    const struct value *json, *group;
    int32_t uid, radius;
    struct condition *conditions;
    size_t condition_count;
    struct value choices; /* a list of lists of tile ids */
    struct cell modulo, offset;
    bool checkered_rows, checkered_columns;
    double chance;
    uint32_t flips;
    bool has_noise;
    const struct value *outside; /* the value of cells outside the source, or NULL */
};

struct ldtk_rules {
    const struct value *definition, *tileset;
    struct rule_of_layer *items;
    size_t count;
    struct table ranks; /* maps a rule's uid to its rank, plus one */
    /* Maps an IntGrid value to the number by which a pattern names its group. */
    struct table groups;
    int32_t reach;
};

const struct value *ldtk_rules_source(const struct value *defs, const struct value *definition)
{
    return tree_says(definition, "type", "IntGrid")
               ? definition
               : ldtk_definition(defs, "layers", tree_get(definition, "autoSourceLayerDefUid"));
}

bool ldtk_layer_has_rules(const struct value *defs, const struct value *definition)
{
    return tree_says(definition, "type", "AutoLayer") ||
           (tree_says(definition, "type", "IntGrid") && ldtk_layer_tileset(defs, definition, NULL));
}

static struct value read_choices(const struct value *json)
{
    struct value choices = value_list();
    FOR_ITEMS(choice, json, "tileRectsIds")
    {
        list_add(&choices, choice->type == VALUE_LIST ? value_copy(choice) : value_list());
    }
    /* Older files have one list, which is either one stamp or a choice of single tiles. */
    const bool is_stamp = tree_says(json, "tileMode", "Stamp");
    FOR_ITEMS(id, map_get(json, "tileRectsIds") ? NULL : json, "tileIds")
    {
        if (!is_stamp || choices.count == 0) {
            list_add(&choices, value_list());
        }
        list_add(&choices.items[choices.count - 1], value_copy(id));
    }
    return choices;
}

static struct rule_of_layer read_rule(const struct value *json, const struct value *group)
{
    const int32_t size = CLAMP(tree_int(json, "size", 1), 1, 2 * LDTK_RULE_RADIUS + 1);
    struct rule_of_layer rule = {
        .json = json,
        .group = group,
        .uid = tree_int(json, "uid", 0),
        .radius = size / 2,
        .choices = read_choices(json),
        .modulo = {MAX(tree_int(json, "xModulo", 1), 1), MAX(tree_int(json, "yModulo", 1), 1)},
        .offset = {tree_int(json, "xOffset", 0), tree_int(json, "yOffset", 0)},
        .checkered_rows = tree_says(json, "checker", "Vertical"),
        .checkered_columns = tree_says(json, "checker", "Horizontal"),
        .chance = tree_real(json, "chance", 0),
        .flips =
            (tree_flag(json, "flipX") ? FLIP_H : 0U) | (tree_flag(json, "flipY") ? FLIP_V : 0U),
        .has_noise = tree_flag(json, "perlinActive"),
        .outside = tree_get(json, "outOfBoundsValue"),
    };
    const struct value *pattern = tree_list(json, "pattern");
    for (int32_t at = 0; at < size * size && (size_t)at < pattern->count; at++) {
        const struct condition condition = {{at % size - rule.radius, at / size - rule.radius},
                                            tree_whole(&pattern->items[at], 0)};
        if (condition.wanted != 0) {
            *ARRAY_PUSH(rule.conditions, rule.condition_count) = condition;
        }
    }
    return rule;
}

/* The box that the tiles of a choice take up in their tileset. */
static struct area stamp_area(const struct ldtk_rules *rules, const struct value *choice)
{
    const int32_t columns = ldtk_tileset_columns(rules->tileset);
    struct area area = AREA_EMPTY;
    for (size_t i = 0; i < choice->count; i++) {
        const int32_t id = tree_whole(&choice->items[i], 0);
        const struct cell place = {id % columns, id / columns};
        area = area_union(area, area_between(place, place));
    }
    return area;
}

/* The sum of the sizes of a rule's offsets in pixels, which is 0 if it never moves a tile. */
static int32_t sum_of_tile_offsets(const struct value *json)
{
    static const char *const keys[] = {"tileXOffset",    "tileYOffset",    "tileRandomXMin",
                                       "tileRandomXMax", "tileRandomYMin", "tileRandomYMax"};
    int32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        total += abs(tree_int(json, keys[i], 0));
    }
    return total;
}

static int32_t reach_of(const struct ldtk_rules *rules, const struct rule_of_layer *rule)
{
    int32_t stamp = 0;
    for (size_t i = 0; i < rule->choices.count; i++) {
        const struct area area = stamp_area(rules, &rule->choices.items[i]);
        stamp = MAX(stamp, MAX(area_width(area), area_height(area)));
    }
    return stamp + sum_of_tile_offsets(rule->json) / ldtk_grid_size(rules->definition);
}

struct ldtk_rules *ldtk_rules_new(const struct value *defs, const struct value *definition,
                                  const struct value *tileset)
{
    struct ldtk_rules *rules = memory_new(1, sizeof *rules);
    *rules = (struct ldtk_rules){definition, tileset};
    const struct value *source = ldtk_rules_source(defs, definition);
    FOR_ITEMS(value, source, "intGridValues")
    {
        table_set(&rules->groups, (uint32_t)tree_int(value, "value", 0),
                  GROUP_STEP * ((uint16_t)tree_int(value, "groupUid", 0) + 1U));
    }
    FOR_ITEMS(group, source && tileset ? definition : NULL, "autoRuleGroups")
    {
        FOR_ITEMS(json, group, "rules")
        {
            if (tree_flag(json, "active")) {
                struct rule_of_layer *rule = ARRAY_PUSH(rules->items, rules->count);
                *rule = read_rule(json, group);
                table_set(&rules->ranks, (uint32_t)rule->uid, (uint32_t)rules->count);
                const int32_t reach = reach_of(rules, rule);
                rules->reach = CLAMP(reach, rules->reach, MOST_REACH);
            }
        }
    }
    return rules;
}

void ldtk_rules_free(struct ldtk_rules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        free(rules->items[i].conditions);
        value_clear(&rules->items[i].choices);
    }
    free(rules->items);
    table_clear(&rules->ranks);
    table_clear(&rules->groups);
    free(rules);
}

int32_t ldtk_rules_reach(const struct ldtk_rules *rules)
{
    return rules->reach;
}

int32_t ldtk_rules_rank(const struct ldtk_rules *rules, int32_t uid)
{
    return (int32_t)table_get(&rules->ranks, (uint32_t)uid) - 1;
}

static bool group_applies(const struct value *group, const struct ldtk_rule_input *input)
{
    const size_t required = tree_list(group, "requiredBiomeValues")->count;
    if (tree_flag(group, "active") && required > 0 && input->biome) {
        size_t held = 0;
        FOR_ITEMS(value, group, "requiredBiomeValues")
        {
            held += value_equal(input->biome, value) || tree_list_has(input->biome, value);
        }
        return tree_int(group, "biomeRequirementMode", 0) == 0 ? held > 0 : held == required;
    }
    return (tree_flag(group, "active") && !tree_flag(group, "isOptional")) ||
           tree_list_has(tree_list(input->settings, "optionalRules"), map_get(group, "uid"));
}

/* One rule being tried on one cell. */
struct attempt {
    const struct ldtk_rules *rules;
    const struct ldtk_rule_input *input;
    int64_t seed; /* the layer's random seed */
    const struct rule_of_layer *rule;
    struct cell cell;
};

static bool passes_filters(const struct attempt *attempt)
{
    const struct rule_of_layer *rule = attempt->rule;
    const struct cell cell = attempt->cell;
    const int32_t row =
        cell.y + (rule->checkered_rows ? cell.x / rule->modulo.x % 2 : -rule->offset.y);
    const int32_t column =
        cell.x + (rule->checkered_columns ? cell.y / rule->modulo.y % 2 : -rule->offset.x);
    return row % rule->modulo.y == 0 && column % rule->modulo.x == 0 &&
           (rule->chance >= 1 ||
            ldtk_random(attempt->seed + rule->uid, cell, 100) < rule->chance * 100);
}

static bool passes_noise(const struct attempt *attempt)
{
    const struct value *json = attempt->rule->json;
    const double scale = tree_real(json, "perlinScale", 0);
    const struct point point = {attempt->cell.x * scale, attempt->cell.y * scale};
    const int32_t octaves = tree_int(json, "perlinOctaves", 0);
    return ldtk_noise(attempt->seed + tree_int(json, "perlinSeed", 0), point,
                      MIN(octaves, MOST_OCTAVES)) >= 0;
}

/* Returns whether a cell's value matches `wanted`, a positive entry of a rule's pattern. */
static bool value_meets(const struct ldtk_rules *rules, int32_t value, int32_t wanted)
{
    if (wanted == ANY_VALUE) {
        return value != 0;
    }
    if (wanted >= GROUP_STEP) {
        return value != 0 && table_get(&rules->groups, (uint32_t)value) == (uint32_t)wanted;
    }
    return value == wanted;
}

/* LDtk skips a rule unless each value that it wants occurs in the blocks of cells around it. */
static bool occurs_nearby(const struct attempt *attempt, int32_t wanted)
{
    const struct ldtk_rule_input *input = attempt->input;
    const struct area under =
        area_grown(area_between(attempt->cell, attempt->cell), attempt->rule->radius);
    const int32_t right = MIN((under.right / BLOCK_SIDE + 1) * BLOCK_SIDE, input->source_size.x);
    const int32_t bottom = MIN((under.bottom / BLOCK_SIDE + 1) * BLOCK_SIDE, input->source_size.y);
    for (int32_t y = under.top / BLOCK_SIDE * BLOCK_SIDE; y < bottom; y++) {
        for (int32_t x = under.left / BLOCK_SIDE * BLOCK_SIDE; x < right; x++) {
            if (value_meets(attempt->rules, input->value_at(input->context, (struct cell){x, y}),
                            wanted)) {
                return true;
            }
        }
    }
    return false;
}

static struct cell signs_of(uint32_t flips)
{
    return (struct cell){flips & FLIP_H ? -1 : 1, flips & FLIP_V ? -1 : 1};
}

static bool pattern_matches(const struct attempt *attempt, uint32_t flips)
{
    const struct rule_of_layer *rule = attempt->rule;
    const struct ldtk_rule_input *input = attempt->input;
    const struct area source = {0, 0, input->source_size.x - 1, input->source_size.y - 1};
    const struct cell sign = signs_of(flips);
    for (size_t i = 0; i < rule->condition_count; i++) {
        const struct cell step = rule->conditions[i].step;
        const int32_t wanted = rule->conditions[i].wanted;
        const struct cell cell = {attempt->cell.x + sign.x * step.x,
                                  attempt->cell.y + sign.y * step.y};
        const bool inside = area_contains(source, cell);
        if (!inside && !rule->outside) {
            return false;
        }
        const int32_t value =
            inside ? input->value_at(input->context, cell) : tree_whole(rule->outside, 0);
        if (value_meets(attempt->rules, value, abs(wanted)) != (wanted > 0) ||
            (!inside && wanted > 0 && wanted != ANY_VALUE && !occurs_nearby(attempt, wanted))) {
            return false;
        }
    }
    return true;
}

static struct cell random_shift(const struct attempt *attempt, uint32_t flips)
{
    const struct value *json = attempt->rule->json;
    const int64_t seed = attempt->seed + attempt->rule->uid;
    const struct cell least = {tree_int(json, "tileRandomXMin", 0),
                               tree_int(json, "tileRandomYMin", 0)};
    const struct cell most = {tree_int(json, "tileRandomXMax", 0),
                              tree_int(json, "tileRandomYMax", 0)};
    return (struct cell){
        tree_int(json, "tileXOffset", 0) + least.x +
            ldtk_random(seed + flips, attempt->cell, most.x - least.x + 1),
        tree_int(json, "tileYOffset", 0) + least.y +
            ldtk_random(seed + 1, attempt->cell, most.y - least.y + 1),
    };
}

/* Where one tile of a stamp lies, in pixels from the cell that the rule matched. */
static struct point stamp_shift(const struct attempt *attempt, struct area stamp, int32_t id)
{
    const struct value *json = attempt->rule->json;
    const struct value *layer = attempt->rules->definition;
    if (!tree_says(json, "tileMode", "Stamp")) {
        return (struct point){0};
    }
    const int32_t columns = ldtk_tileset_columns(attempt->rules->tileset);
    const struct cell place = {id % columns - stamp.left, id / columns - stamp.top};
    const double x = place.x - tree_real(json, "pivotX", 0) * (stamp.right - stamp.left);
    const double y = place.y - tree_real(json, "pivotY", 0) * (stamp.bottom - stamp.top);
    return (struct point){trunc((x + tree_real(layer, "tilePivotX", 0)) * ldtk_grid_size(layer)),
                          trunc((y + tree_real(layer, "tilePivotY", 0)) * ldtk_grid_size(layer))};
}

static bool is_opaque(const struct value *tileset, int32_t id)
{
    const struct value *flags = map_get(map_get(tileset, "cachedPixelData"), "opaqueTiles");
    return value_is(flags, VALUE_TEXT) && id >= 0 && (size_t)id < flags->count &&
           flags->bytes[id] == '1';
}

void ldtk_auto_tiles_add(struct ldtk_auto_tiles *tiles, struct ldtk_auto_tile tile)
{
    tile.serial = tiles->count;
    *ARRAY_PUSH(tiles->items, tiles->count) = tile;
}

static int32_t whole_pixel(double pixel)
{
    return (int32_t)CLAMP(pixel, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

/* Adds the tiles of one choice, and returns whether any of them is opaque. */
static bool emit_choice(const struct attempt *attempt, uint32_t flips, struct ldtk_auto_tiles *out)
{
    const struct rule_of_layer *rule = attempt->rule;
    const struct cell cell = attempt->cell;
    const struct value *choice = &rule->choices.items[ldtk_random(
        attempt->seed + rule->uid + flips, cell, (int32_t)rule->choices.count)];
    const struct area stamp = stamp_area(attempt->rules, choice);
    const struct cell shift = random_shift(attempt, flips);
    const struct cell sign = signs_of(flips);
    const double grid = ldtk_grid_size(attempt->rules->definition);
    bool any_opaque = false;
    for (size_t i = 0; i < choice->count; i++) {
        const int32_t id = tree_whole(&choice->items[i], 0);
        const struct point part = stamp_shift(attempt, stamp, id);
        const struct ldtk_auto_tile tile = {
            .rule = rule->uid,
            .rank = (int32_t)(rule - attempt->rules->items),
            .cell = cell,
            .pixel = {whole_pixel(cell.x * grid + sign.x * (part.x + shift.x)),
                      whole_pixel(cell.y * grid + sign.y * (part.y + shift.y))},
            .id = id,
            .flips = flips,
            .alpha = tree_real(rule->json, "alpha", 1),
        };
        ldtk_auto_tiles_add(out, tile);
        any_opaque |= is_opaque(attempt->rules->tileset, id);
    }
    return any_opaque;
}

/* Returns whether the rule closes the cell to later rules. */
static bool try_rule(const struct attempt *attempt, struct ldtk_auto_tiles *out)
{
    const struct rule_of_layer *rule = attempt->rule;
    bool any_opaque = false;
    for (uint32_t flips = 0; flips <= rule->flips; flips++) {
        if ((flips & rule->flips) != flips || !pattern_matches(attempt, flips) ||
            (rule->has_noise && !passes_noise(attempt))) {
            continue;
        }
        any_opaque |= emit_choice(attempt, flips, out);
        if (tree_flag(rule->json, "breakOnMatch")) {
            return true;
        }
    }
    return any_opaque && tree_real(rule->json, "alpha", 1) >= 1 &&
           sum_of_tile_offsets(rule->json) == 0;
}

bool ldtk_rules_apply(const struct ldtk_rules *rules, const struct ldtk_rule_input *input,
                      struct area cells, struct ldtk_auto_tiles *out)
{
    const size_t most = LIMIT_JSON_BYTES / FEWEST_BYTES_PER_TILE;
    bool *applies = memory_new(rules->count, sizeof *applies);
    for (size_t i = 0; i < rules->count; i++) {
        applies[i] =
            rules->items[i].choices.count > 0 && group_applies(rules->items[i].group, input);
    }
    struct attempt attempt = {rules, input, tree_int(input->settings, "seed", 0)};
    for (int32_t y = cells.top; y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right && out->count <= most; x++) {
            attempt.cell = (struct cell){x, y};
            bool closed = input->is_covered(input->context, attempt.cell);
            for (size_t i = 0; !closed && i < rules->count; i++) {
                attempt.rule = &rules->items[i];
                closed = applies[i] && passes_filters(&attempt) && try_rule(&attempt, out);
            }
        }
    }
    free(applies);
    return out->count <= most;
}

static int compare_drawing_order(const void *left, const void *right)
{
    const struct ldtk_auto_tile *a = left;
    const struct ldtk_auto_tile *b = right;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    if (a->cell.y != b->cell.y) {
        return a->cell.y < b->cell.y ? -1 : 1;
    }
    if (a->cell.x != b->cell.x) {
        return a->cell.x < b->cell.x ? -1 : 1;
    }
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void ldtk_auto_tiles_sort(struct ldtk_auto_tiles *tiles)
{
    if (tiles->count > 0) {
        qsort(tiles->items, tiles->count, sizeof *tiles->items, compare_drawing_order);
    }
}

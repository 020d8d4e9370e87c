#include "format/ldtk/merge_tree.h"

#include <inttypes.h>

#include "base/memory.h"
#include "format/ldtk/tree.h"
#include "model/digest.h"
#include "syntax/json/json.h"

enum { LONGEST_SHOWN = 60 };

struct merger {
    struct file_merge *job;
    struct buffer place; /* the names that lead to the value that is being merged */
    const char *level;   /* the name of the level that it lies in, if all versions have that */
    bool is_derived;     /* the value being merged is remade afterwards, so it cannot conflict */
};

static struct versions members_of(struct versions maps, const char *key)
{
    return (struct versions){map_get(maps.base, key), map_get(maps.ours, key),
                             map_get(maps.theirs, key)};
}

/* The caller frees it. */
static char *describe_conflicting_value(const struct value *value)
{
    if (!value) {
        return text_copy("removed");
    }
    struct buffer text = {0};
    json_write(value, JSON_ONE_LINE, 0, &text);
    char *shown = text_copy(text.size > LONGEST_SHOWN ? "changed" : buffer_text(&text));
    buffer_clear(&text);
    return shown;
}

/* The version that holds, of a value that cannot be merged in parts. */
static const struct value *choose_version(struct merger *merger, struct versions value)
{
    if (tree_same(value.base, value.theirs) || tree_same(value.ours, value.theirs)) {
        return value.ours;
    }
    if (tree_same(value.base, value.ours)) {
        return value.theirs;
    }
    const uint64_t id = merger->level ? CONFLICT_IN_MEMBER : CONFLICT_ELSEWHERE;
    if (!merger->is_derived) {
        const char *place = merger->place.size > 0 ? merger->place.bytes + 1 : "the file";
        char *ours = describe_conflicting_value(value.ours);
        char *theirs = describe_conflicting_value(value.theirs);
        file_merge_member_conflict(merger->job, merger->level, place, ours, theirs);
        free(ours);
        free(theirs);
    }
    return choices_get(merger->job->choices, id) == THEIRS ? value.theirs : value.ours;
}

static const struct value *choose_cell(struct merger *merger, struct versions cell, size_t number,
                                       int32_t width)
{
    if (tree_same(cell.base, cell.theirs)) {
        return cell.ours;
    }
    const size_t length = merger->place.size;
    buffer_printf(&merger->place, " at %zu,%zu", number % (size_t)width, number / (size_t)width);
    const struct value *chosen = choose_version(merger, cell);
    buffer_truncate(&merger->place, length);
    return chosen;
}

static bool merge_int_grid(struct merger *merger, struct versions lists, int32_t width,
                           struct value *out)
{
    if (!value_is(lists.base, VALUE_LIST) || lists.base->count != lists.ours->count ||
        lists.base->count != lists.theirs->count) {
        return false;
    }
    *out = value_list();
    for (size_t i = 0; i < lists.base->count; i++) {
        const struct versions cell = {&lists.base->items[i], &lists.ours->items[i],
                                      &lists.theirs->items[i]};
        list_add(out, value_copy(choose_cell(merger, cell, i, width)));
    }
    return true;
}

/* The items of `gridTiles` as a map from a cell's number to its stack. Adds the keys to `cells`. */
static struct value stacks_by_cell(const struct value *tiles, struct texts *cells)
{
    struct value stacks = value_map();
    for (size_t i = 0; value_is(tiles, VALUE_LIST) && i < tiles->count; i++) {
        char *key = text_format("%09" PRId32, tree_pair(&tiles->items[i], "d").x);
        struct value *stack = map_find(&stacks, key);
        list_add(stack ? stack : map_add(&stacks, key, value_list()), value_copy(&tiles->items[i]));
        *ARRAY_PUSH(cells->items, cells->count) = key;
    }
    return stacks;
}

static void merge_tiles(struct merger *merger, struct versions lists, int32_t width,
                        struct value *out)
{
    struct texts cells = {0};
    struct value stacks[] = {stacks_by_cell(lists.base, &cells), stacks_by_cell(lists.ours, &cells),
                             stacks_by_cell(lists.theirs, &cells)};
    texts_sort(&cells);
    *out = value_list();
    for (size_t i = 0; i < cells.count; i++) {
        if (i > 0 && text_equal(cells.items[i], cells.items[i - 1])) {
            continue;
        }
        const struct versions cell =
            members_of((struct versions){&stacks[0], &stacks[1], &stacks[2]}, cells.items[i]);
        const struct value *stack =
            choose_cell(merger, cell, strtoul(cells.items[i], NULL, 10), width);
        for (size_t at = 0; stack && at < stack->count; at++) {
            list_add(out, value_copy(&stack->items[at]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        value_clear(&stacks[i]);
    }
    texts_clear(&cells);
}

/* What an item of a list is known by, or 0. Entities from before LDtk 1.0 have nothing. */
static uint64_t identity_of(const struct value *item)
{
    static const char *const keys[] = {"iid",       "uid",      "layerDefUid", "iids",
                                       "entityIid", "levelIid", "value",       "identifier"};
    const struct value *id = map_get(item, "realEditorValues") ? map_get(item, "defUid") : NULL;
    for (size_t i = 0; !id && i < COUNT_OF(keys); i++) {
        id = tree_get(item, keys[i]);
    }
    id = value_is(id, VALUE_MAP) ? map_get(id, "entityIid") : id;
    return id ? digest_text((uint32_t)tree_whole(id, 0) + 1ULL, value_as_text(id, "")) : 0;
}

/* Maps each identity to its position plus one. False unless each item has one of its own. */
static bool index_items(const struct value *list, struct table *out)
{
    for (size_t i = 0; value_is(list, VALUE_LIST) && i < list->count; i++) {
        const uint64_t identity = identity_of(&list->items[i]);
        if (identity == 0 || table_get(out, identity)) {
            return false;
        }
        table_set(out, identity, (uint32_t)i + 1);
    }
    return true;
}

static const struct value *find_item_with_same_identity(const struct value *list,
                                                        const struct table *index,
                                                        const struct value *item)
{
    const uint32_t position = table_get(index, identity_of(item));
    return position > 0 ? &list->items[position - 1] : NULL;
}

static bool merge_value(struct merger *merger, struct versions value, const char *key,
                        int32_t width, struct value *out);

static bool is_level_in_all(struct versions item)
{
    return tree_get(item.base, "layerInstances") && tree_get(item.ours, "layerInstances") &&
           tree_get(item.theirs, "layerInstances") &&
           tree_same_member(item.base, item.ours, "identifier") &&
           tree_same_member(item.base, item.theirs, "identifier");
}

static void merge_item(struct merger *merger, struct versions item, struct value *list)
{
    const struct value *any = item.ours ? item.ours : item.theirs;
    const size_t length = merger->place.size;
    struct value merged;
    buffer_printf(&merger->place, " %s%s", tree_text(any, "identifier"),
                  tree_text(any, "__identifier"));
    const char *outer_level = merger->level;
    if (is_level_in_all(item)) {
        merger->level = tree_text(any, "identifier");
    }
    if (merge_value(merger, item, "", 1, &merged)) {
        list_add(list, merged);
    }
    merger->level = outer_level;
    buffer_truncate(&merger->place, length);
}

static bool has_same_order(const struct value *a, const struct value *b)
{
    bool same_order = value_is(a, VALUE_LIST) && a->count == b->count;
    for (size_t i = 0; same_order && i < a->count; i++) {
        same_order = identity_of(&a->items[i]) == identity_of(&b->items[i]);
    }
    return same_order;
}

/* The order is theirs if only they have changed it; otherwise ours, and then their additions. */
static bool merge_lists(struct merger *merger, struct versions lists, struct value *out)
{
    struct table base = {0};
    struct table ours = {0};
    struct table theirs = {0};
    const bool known = index_items(lists.base, &base) && index_items(lists.ours, &ours) &&
                       index_items(lists.theirs, &theirs);
    const bool theirs_lead = has_same_order(lists.base, lists.ours);
    *out = value_list();
    for (int turn = 0; known && turn < 2; turn++) {
        const struct value *list = theirs_lead == (turn == 0) ? lists.theirs : lists.ours;
        for (size_t i = 0; i < list->count; i++) {
            const struct value *own = &list->items[i];
            const struct versions item = {find_item_with_same_identity(lists.base, &base, own),
                                          find_item_with_same_identity(lists.ours, &ours, own),
                                          find_item_with_same_identity(lists.theirs, &theirs, own)};
            if (turn == 0 || !item.ours || !item.theirs) {
                merge_item(merger, item, out);
            }
        }
    }
    table_clear(&base);
    table_clear(&ours);
    table_clear(&theirs);
    return known;
}

static void merge_member(struct merger *merger, struct versions maps, const char *key,
                         struct value *map)
{
    const struct merger outer = *merger;
    const int32_t width = tree_int(maps.ours, "__cWid", 1);
    struct value merged;
    if (!text_lists("levels worlds layerInstances entityInstances fieldInstances realEditorValues "
                    "intGridCsv gridTiles",
                    key)) {
        buffer_printf(&merger->place, " %s", key);
    }
    merger->is_derived |=
        text_starts_with(key, "__") || text_lists("toc autoLayerTiles appBuildId", key);
    if (merge_value(merger, members_of(maps, key), key, MAX(width, 1), &merged)) {
        map_add(map, key, merged);
    }
    merger->is_derived = outer.is_derived;
    buffer_truncate(&merger->place, outer.place.size);
}

bool ldtk_is_same_level(const struct value *level, const struct value *other)
{
    return identity_of(level) == identity_of(other);
}

static bool has_same_size(const struct value *level, const struct value *other)
{
    return tree_same_member(level, other, "pxWid") && tree_same_member(level, other, "pxHei");
}

/* Resizing renumbers the cells. And the files of two different levels may have been named alike. */
static bool can_merge_level_in_parts(struct versions level)
{
    return ldtk_is_same_level(level.ours, level.theirs) &&
           has_same_size(level.ours, level.theirs) &&
           (!level.base || has_same_size(level.base, level.ours));
}

static bool merge_maps(struct merger *merger, struct versions maps, struct value *out)
{
    if (tree_get(maps.ours, "layerInstances") && !can_merge_level_in_parts(maps)) {
        return false;
    }
    *out = value_map();
    for (size_t i = 0; i < maps.ours->count; i++) {
        merge_member(merger, maps, maps.ours->members[i].key, out);
    }
    for (size_t i = 0; i < maps.theirs->count; i++) {
        if (!map_get(maps.ours, maps.theirs->members[i].key)) {
            merge_member(merger, maps, maps.theirs->members[i].key, out);
        }
    }
    return true;
}

/* Returns false if the value can only be taken whole. */
static bool merge_in_parts(struct merger *merger, struct versions value, const char *key,
                           int32_t width, struct value *out)
{
    if (value_is(value.ours, VALUE_MAP) && value_is(value.theirs, VALUE_MAP)) {
        return merge_maps(merger, value, out);
    }
    if (text_equal(key, "nextUid") && value_is(value.ours, VALUE_INT) &&
        value_is(value.theirs, VALUE_INT)) {
        *out = value_int(MAX(value.ours->integer, value.theirs->integer));
        return true;
    }
    if (!value_is(value.ours, VALUE_LIST) || !value_is(value.theirs, VALUE_LIST)) {
        return false;
    }
    if (text_equal(key, "gridTiles")) {
        merge_tiles(merger, value, width, out);
        return true;
    }
    return text_equal(key, "intGridCsv") ? merge_int_grid(merger, value, width, out)
                                         : merge_lists(merger, value, out);
}

/* Returns false if the merged version lacks the value. `width` is that of the layer, if any. */
static bool merge_value(struct merger *merger, struct versions value, const char *key,
                        int32_t width, struct value *out)
{
    const bool both_changed =
        !tree_same(value.base, value.ours) && !tree_same(value.base, value.theirs);
    if (both_changed && merge_in_parts(merger, value, key, width, out)) {
        return true;
    }
    const struct value *chosen = choose_version(merger, value);
    *out = chosen ? value_copy(chosen) : (struct value){0};
    return chosen != NULL;
}

/* A renamed level file keeps its new name, even where its content is the other side's. */
static void keep_rename(struct versions level, struct value *merged)
{
    const struct value *renamed =
        tree_same_member(level.base, level.ours, "identifier") ? level.theirs : level.ours;
    if (tree_same_member(level.base, merged, "identifier") &&
        !tree_same_member(level.base, renamed, "identifier")) {
        tree_update(merged, "identifier", tree_copy(renamed, "identifier"));
        tree_update(merged, "useAutoIdentifier", tree_copy(renamed, "useAutoIdentifier"));
    }
}

struct value ldtk_merge_trees(struct file_merge *job, struct versions roots)
{
    struct merger merger = {job};
    struct value merged;
    merge_value(&merger, roots, "", 1, &merged);
    if (tree_get(roots.base, "layerInstances")) {
        keep_rename(roots, &merged);
    }
    buffer_clear(&merger.place);
    return merged;
}

#include "model/tile_stack.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "model/residue.h"

/*
 * This part of the residue maps each stack's digest to a list, which holds the numbers below for
 * each of its tiles.
 */
#define STACKS_PART "stacks.style"
enum { AT_X, AT_Y, AT_FLIPS, AT_SHIFT_X, AT_SHIFT_Y, AT_OPACITY, NUMBERS_PER_TILE };

enum { DIGESTS = 999999999 };

struct stack_key {
    char text[16];
};

static struct stack_key key_of(int32_t digest)
{
    struct stack_key key;
    snprintf(key.text, sizeof key.text, "%" PRId32, digest);
    return key;
}

void tile_stack_push(struct tile_stack *stack, struct tile tile)
{
    *ARRAY_PUSH(stack->items, stack->count) = (struct stacked_tile){tile, .opacity = UINT8_MAX};
}

static struct stacked_tile mirror_stacked_tile(struct stacked_tile item, uint32_t flips)
{
    item.tile.flips ^= flips;
    item.shift.x *= flips & FLIP_H ? -1 : 1;
    item.shift.y *= flips & FLIP_V ? -1 : 1;
    return item;
}

struct tile level_stack_tiles(struct level *level, const struct tile_stack *stack)
{
    const struct stacked_tile top = stack->items[stack->count - 1];
    if (stack->count == 1 && top.opacity == UINT8_MAX && cell_equal(top.shift, (struct cell){0})) {
        return top.tile;
    }
    /* It is listed with its top tile unflipped, so that its mirror image has the same digest. */
    struct value numbers = value_list();
    uint64_t hash = 0;
    for (size_t i = 0; i < stack->count; i++) {
        const struct stacked_tile item = mirror_stacked_tile(stack->items[i], top.tile.flips);
        const int32_t parts[NUMBERS_PER_TILE] = {
            item.tile.x,  item.tile.y,  (int32_t)item.tile.flips,
            item.shift.x, item.shift.y, item.opacity,
        };
        for (size_t at = 0; at < NUMBERS_PER_TILE; at++) {
            list_add(&numbers, value_int(parts[at]));
            hash = hash_number(hash + 1 + (uint32_t)parts[at]);
        }
    }
    for (struct tile tile = top.tile;; hash++) {
        tile.alternative = (int32_t)(hash % DIGESTS) + 1;
        const struct stack_key key = key_of(tile.alternative);
        const struct value *known = residue_get(&level->residue, STACKS_PART, key.text);
        if (!known) {
            residue_set(&level->residue, STACKS_PART, key.text, numbers);
            return tile;
        }
        if (value_equal(known, &numbers)) {
            value_clear(&numbers);
            return tile;
        }
    }
}

bool level_tile_is_stack(const struct level *level, struct tile tile)
{
    return level->game->stacks_tiles && tile.alternative != 0;
}

tile_id level_adopt_tile(struct level *level, const struct level *from, struct tile tile)
{
    if (level_tile_is_stack(from, tile)) {
        const struct stack_key key = key_of(tile.alternative);
        const struct value *stack = map_get(level_stacks(from), key.text);
        if (stack && !map_get(level_stacks(level), key.text)) {
            level_restore_stack(level, key.text, value_copy(stack));
        }
    }
    return level_tile_id(level, tile);
}

const struct value *level_stacks(const struct level *level)
{
    const struct value *stacks = map_get(&level->residue, STACKS_PART);
    return value_is(stacks, VALUE_MAP) ? stacks : NULL;
}

void level_restore_stack(struct level *level, const char *key, struct value stack)
{
    residue_set(&level->residue, STACKS_PART, key, stack);
}

static int32_t number_at(const struct value *numbers, size_t at)
{
    const int64_t number = value_as_int(&numbers[at], 0);
    return (int32_t)CLAMP(number, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

bool level_unstack_tile(const struct level *level, struct tile tile, struct tile_stack *out)
{
    const struct value *list =
        tile.alternative ? residue_get(&level->residue, STACKS_PART, key_of(tile.alternative).text)
                         : NULL;
    out->count = 0;
    if (!list || list->type != VALUE_LIST || list->count < NUMBERS_PER_TILE) {
        tile_stack_push(out, (struct tile){tile.source, tile.x, tile.y, .flips = tile.flips});
        return tile.alternative == 0;
    }
    for (size_t i = 0; i + NUMBERS_PER_TILE <= list->count; i += NUMBERS_PER_TILE) {
        const struct value *numbers = &list->items[i];
        const struct stacked_tile item = {
            {tile.source, number_at(numbers, AT_X), number_at(numbers, AT_Y),
             .flips = (uint32_t)number_at(numbers, AT_FLIPS) & (FLIP_H | FLIP_V)},
            {number_at(numbers, AT_SHIFT_X), number_at(numbers, AT_SHIFT_Y)},
            (uint8_t)number_at(numbers, AT_OPACITY),
        };
        *ARRAY_PUSH(out->items, out->count) = mirror_stacked_tile(item, tile.flips);
    }
    return true;
}

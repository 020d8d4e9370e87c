#include "term/scroll.h"

#include "base/memory.h"

/* A scroll must save sending this many cells to be worth its own escape sequences. */
enum { MINIMUM_SAVING = 24 };

/* Bounds the search on a huge screen. */
enum { FARTHEST = 40 };

struct candidate {
    struct scrolling scrolling;
    int32_t saving;
};

/* Cells compared at once; a constant count lets the compiler use vector instructions. */
enum { BATCH = 16 };

/*
 * A canvas with each cell hashed to 16 bits, which are much quicker to compare. A collision only
 * makes the estimate less exact. Rows are padded with zeros to whole batches.
 */
struct hashed_canvas {
    uint16_t *cells;
    size_t row_size;
    int32_t height;
};

static struct hashed_canvas hash_canvas(const struct canvas *canvas)
{
    const size_t row_size = ((size_t)canvas->width + BATCH - 1) / BATCH * BATCH;
    uint16_t *cells = memory_new(row_size * (size_t)canvas->height, sizeof *cells);
    for (int32_t y = 0; y < canvas->height; y++) {
        const struct canvas_cell *cell = canvas_at(canvas, (struct cell){0, y});
        for (size_t x = 0; x < (size_t)canvas->width; x++, cell++) {
            const uint32_t mixed = cell->character * 0x9E3779B1U +
                                   cell->style.foreground * 0x85EBCA6BU +
                                   cell->style.background * 0xC2B2AE35U;
            cells[(size_t)y * row_size + x] = (uint16_t)(mixed >> 16);
        }
    }
    return (struct hashed_canvas){cells, row_size, canvas->height};
}

static int32_t count_equal(const struct hashed_canvas *old, int32_t old_y,
                           const struct hashed_canvas *hashed, int32_t y)
{
    const uint16_t *before = &old->cells[(size_t)old_y * old->row_size];
    const uint16_t *after = &hashed->cells[(size_t)y * hashed->row_size];
    uint16_t count = 0;
    for (size_t x = 0; x < hashed->row_size; x += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            count = (uint16_t)(count + (before[x + i] == after[x + i]));
        }
    }
    return count;
}

/* `in_place` says, for each row, how many of its cells are right already. */
static struct candidate try_distance(const struct hashed_canvas *old,
                                     const struct hashed_canvas *hashed, const int32_t *in_place,
                                     int32_t up)
{
    struct candidate best = {0};
    int32_t first = MAX(0, -up);
    int32_t saving = 0;
    for (int32_t y = first; y < hashed->height - MAX(0, up); y++) {
        if (saving < 0) {
            first = y;
            saving = 0;
        }
        saving += count_equal(old, y + up, hashed, y) - in_place[y];
        if (saving > best.saving) {
            best = (struct candidate){{first + MIN(0, up), y + MAX(0, up), up}, saving};
        }
    }
    return best;
}

static struct scrolling best_scrolling(const struct hashed_canvas *old,
                                       const struct hashed_canvas *hashed)
{
    int32_t *in_place = memory_new((size_t)hashed->height, sizeof *in_place);
    int32_t changed = 0;
    for (int32_t y = 0; y < hashed->height; y++) {
        in_place[y] = count_equal(old, y, hashed, y);
        changed += (int32_t)hashed->row_size - in_place[y];
    }
    /* A small saving in a large change is chance: the picture moved some other way. */
    struct candidate best = {.saving = MAX(MINIMUM_SAVING, changed / 3)};
    const int32_t farthest = MIN(hashed->height * 2 / 3, FARTHEST);
    for (int32_t up = -farthest; changed > MINIMUM_SAVING && up <= farthest; up++) {
        const struct candidate candidate = try_distance(old, hashed, in_place, up);
        if (candidate.saving > best.saving) {
            best = candidate;
        }
    }
    free(in_place);
    return best.scrolling;
}

struct scrolling scroll_find(const struct canvas *old, const struct canvas *canvas)
{
    const struct hashed_canvas before = hash_canvas(old);
    const struct hashed_canvas after = hash_canvas(canvas);
    const struct scrolling scrolling = best_scrolling(&before, &after);
    free(before.cells);
    free(after.cells);
    return scrolling;
}

#include "term/scroll.h"

#include <string.h>

#include "base/memory.h"

/* Unless it spares sending this many cells, scrolling does not pay for its own bytes. */
enum { LEAST_SAVING = 24 };

/* Bounds the search on a huge screen. */
enum { FARTHEST = 40 };

struct candidate {
    struct scrolling scrolling;
    int32_t saving;
};

static int32_t count_alike(const struct canvas *old, int32_t old_y, const struct canvas *canvas,
                           int32_t y)
{
    const struct canvas_cell *before = canvas_at(old, (struct cell){0, old_y});
    const struct canvas_cell *after = canvas_at(canvas, (struct cell){0, y});
    int32_t count = 0;
    for (int32_t x = 0; x < canvas->width; x++) {
        count += memcmp(&before[x], &after[x], sizeof *after) == 0;
    }
    return count;
}

/* `in_place` says, for each row, how many of its cells are right already. */
static struct candidate try_distance(const struct canvas *old, const struct canvas *canvas,
                                     const int32_t *in_place, int32_t up)
{
    struct candidate best = {0};
    int32_t first = MAX(0, -up);
    int32_t saving = 0;
    for (int32_t y = first; y < canvas->height - MAX(0, up); y++) {
        if (saving < 0) {
            first = y;
            saving = 0;
        }
        saving += count_alike(old, y + up, canvas, y) - in_place[y];
        if (saving > best.saving) {
            best = (struct candidate){{first + MIN(0, up), y + MAX(0, up), up}, saving};
        }
    }
    return best;
}

struct scrolling scroll_find(const struct canvas *old, const struct canvas *canvas)
{
    int32_t *in_place = memory_new((size_t)canvas->height, sizeof *in_place);
    int32_t changed = 0;
    for (int32_t y = 0; y < canvas->height; y++) {
        in_place[y] = count_alike(old, y, canvas, y);
        changed += canvas->width - in_place[y];
    }
    /* A small saving in a large change is chance: the picture moved some other way. */
    struct candidate best = {.saving = MAX(LEAST_SAVING, changed / 3)};
    const int32_t farthest = MIN(canvas->height * 2 / 3, FARTHEST);
    for (int32_t up = -farthest; changed > LEAST_SAVING && up <= farthest; up++) {
        const struct candidate candidate = try_distance(old, canvas, in_place, up);
        best = candidate.saving > best.saving ? candidate : best;
    }
    free(in_place);
    return best.scrolling;
}

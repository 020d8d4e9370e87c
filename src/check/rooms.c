#include "check/rooms.h"

#include "base/limits.h"
#include "base/memory.h"
#include "check/walls.h"

/* Further out than any cell. */
enum { BEYOND = 2 * LIMIT_COORDINATE };

struct span {
    int32_t left, right;
    uint32_t parent; /* union-find: an earlier span of its room; the root is its own parent */
    bool entered;    /* valid only in a root */
};

/* Identical rows, from `top` down to the next band. Its spans run up to the next band's first. */
struct band {
    int32_t top;
    uint32_t first;
};

struct rooms {
    struct cancel_check *cancel;
    struct span *spans;
    size_t span_count;
    struct band *bands;
    size_t band_count;
};

static uint32_t room_of(struct rooms *rooms, uint32_t span)
{
    struct span *spans = rooms->spans;
    while (spans[span].parent != span) {
        spans[span].parent = spans[spans[span].parent].parent;
        span = spans[span].parent;
    }
    return span;
}

static uint32_t band_end(const struct rooms *rooms, size_t band)
{
    return band + 1 < rooms->band_count ? rooms->bands[band + 1].first
                                        : (uint32_t)rooms->span_count;
}

static void add_span(struct rooms *rooms, int32_t left, int32_t right)
{
    const struct span span = {left, right, (uint32_t)rooms->span_count, false};
    *ARRAY_PUSH(rooms->spans, rooms->span_count) = span;
}

/* Joins the newest band's spans to those that they touch in the band above. */
static void join_upward(struct rooms *rooms)
{
    const uint32_t first = rooms->bands[rooms->band_count - 1].first;
    uint32_t upper = rooms->bands[rooms->band_count - 2].first;
    uint32_t lower = first;
    while (upper < first && lower < rooms->span_count && may_continue(rooms->cancel, WORK_STEP)) {
        const struct span above = rooms->spans[upper];
        const struct span below = rooms->spans[lower];
        if (above.left <= below.right + 1 && below.left <= above.right + 1) {
            const uint32_t one = room_of(rooms, upper);
            const uint32_t other = room_of(rooms, lower);
            rooms->spans[MAX(one, other)].parent = MIN(one, other);
        }
        if (above.right < below.right) {
            upper++;
        } else {
            lower++;
        }
    }
}

/* Adds the band at `top`, whose walls are those in row `line` of the blocks. */
static void add_band(struct rooms *rooms, int32_t top, const struct mask *blocks, size_t count,
                     int32_t line)
{
    const struct band band = {top, (uint32_t)rooms->span_count};
    *ARRAY_PUSH(rooms->bands, rooms->band_count) = band;
    int32_t open_from = -BEYOND;
    for (size_t i = 0; i < count && may_continue(rooms->cancel, WORK_STEP); i++) {
        int32_t x = blocks[i].corner.x;
        for (uint32_t row = blocks[i].rows[line]; row != 0; row >>= 1, x++) {
            if (row & 1) {
                if (open_from < x) {
                    add_span(rooms, open_from, x - 1);
                }
                open_from = x + 1;
            }
        }
    }
    add_span(rooms, open_from, BEYOND);
    if (rooms->band_count > 1) {
        join_upward(rooms);
    }
}

struct rooms *rooms_new(const struct level *level, const struct layer *frame,
                        enum obstacles obstacles, struct cancel_check *cancel)
{
    struct rooms *rooms = memory_new(1, sizeof *rooms);
    rooms->cancel = cancel;
    struct masks walls = walls_find(level, frame, obstacles, cancel);
    const struct mask *blocks = walls.items;
    const size_t count = walls.count;
    add_band(rooms, -BEYOND, NULL, 0, 0);
    for (size_t start = 0, end = 0; start < count && !cancel->stopped; start = end) {
        const int32_t top = blocks[start].corner.y;
        while (end < count && blocks[end].corner.y == top) {
            end++;
        }
        for (int32_t line = 0; line < CHUNK_SIDE; line++) {
            add_band(rooms, top + line, blocks + start, end - start, line);
        }
        if (end == count || blocks[end].corner.y > top + CHUNK_SIDE) {
            add_band(rooms, top + CHUNK_SIDE, NULL, 0, 0);
        }
    }
    masks_clear(&walls);
    return rooms;
}

void rooms_free(struct rooms *rooms)
{
    if (rooms) {
        free(rooms->spans);
        free(rooms->bands);
        free(rooms);
    }
}

static size_t band_at(const struct rooms *rooms, int32_t y)
{
    size_t low = 0;
    for (size_t high = rooms->band_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (rooms->bands[middle].top <= y) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The band's first span that reaches `x` or lies to the right of it. There always is one. */
static uint32_t span_from(const struct rooms *rooms, size_t band, int32_t x)
{
    uint32_t low = rooms->bands[band].first;
    for (uint32_t high = band_end(rooms, band) - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (rooms->spans[middle].right < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool band_reaches(const struct rooms *rooms, size_t band, struct area area)
{
    return band < rooms->band_count && rooms->bands[band].top <= area.bottom &&
           may_continue(rooms->cancel, WORK_STEP);
}

/* Tries each room that has a cell in `area`, until `test` holds for one. */
static bool any_room(struct rooms *rooms, struct area area, bool (*test)(struct span *room))
{
    for (size_t band = band_at(rooms, area.top); band_reaches(rooms, band, area); band++) {
        const uint32_t end = band_end(rooms, band);
        for (uint32_t span = span_from(rooms, band, area.left);
             span < end && rooms->spans[span].left <= area.right; span++) {
            if (test(&rooms->spans[room_of(rooms, span)])) {
                return true;
            }
        }
    }
    return false;
}

static bool mark_entered(struct span *room)
{
    room->entered = true;
    return false;
}

static bool is_room(struct span *room)
{
    return room != NULL;
}

static bool is_entered(struct span *room)
{
    return room->entered;
}

void rooms_enter(struct rooms *rooms, struct area area)
{
    any_room(rooms, area, mark_entered);
}

bool rooms_any_open(struct rooms *rooms, struct area area)
{
    return any_room(rooms, area, is_room);
}

bool rooms_any_entered(struct rooms *rooms, struct area area)
{
    return any_room(rooms, area, is_entered);
}

bool rooms_any_solid(struct rooms *rooms, struct area area)
{
    for (size_t band = band_at(rooms, area.top); band_reaches(rooms, band, area); band++) {
        const struct span *span = &rooms->spans[span_from(rooms, band, area.left)];
        if (span->left > area.left || span->right < area.right) {
            return true;
        }
    }
    return false;
}

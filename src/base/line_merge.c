#include "base/line_merge.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The search takes memory in proportion to the square of this. */
enum { MOST_EDITS = 4096 };

struct lines {
    const char **starts; /* one more than `count`: the last is the end of the text */
    ptrdiff_t count;
};

/* The lines from `first` up to, but not including, `end`. */
struct range {
    const struct lines *lines;
    ptrdiff_t first, end;
};

static struct lines split(const char *text)
{
    const char **starts = NULL;
    size_t count = 0;
    *ARRAY_PUSH(starts, count) = text;
    while (*text) {
        text += strcspn(text, "\n");
        text += *text == '\n';
        *ARRAY_PUSH(starts, count) = text;
    }
    return (struct lines){starts, (ptrdiff_t)count - 1};
}

static size_t size_of(struct range range)
{
    return (size_t)(range.lines->starts[range.end] - range.lines->starts[range.first]);
}

static bool same_text(struct range a, struct range b)
{
    return size_of(a) == size_of(b) &&
           memcmp(a.lines->starts[a.first], b.lines->starts[b.first], size_of(a)) == 0;
}

static void add_range(struct range range, struct buffer *out)
{
    buffer_add(out, range.lines->starts[range.first], size_of(range));
}

/* A way from the start of two texts that takes `edits` edits, of which `deletions` delete. */
struct path {
    ptrdiff_t edits, deletions;
};

static ptrdiff_t index_of(struct path path)
{
    return path.edits * (path.edits + 1) / 2 + path.deletions;
}

/* The shorter path that `path` continues. `reach` says how far into the old text each one gets. */
static struct path previous_path(const ptrdiff_t *reach, struct path path)
{
    const struct path inserts = {path.edits - 1, path.deletions};
    const struct path deletes = {path.edits - 1, path.deletions - 1};
    if (path.deletions == 0 || path.deletions == path.edits) {
        return path.deletions == 0 ? inserts : deletes;
    }
    return reach[index_of(deletes)] < reach[index_of(inserts)] ? inserts : deletes;
}

/* The line of the old text that follows the path's last edit. */
static ptrdiff_t line_after_edit(const ptrdiff_t *reach, struct path path)
{
    if (path.edits == 0) {
        return 0;
    }
    const struct path previous = previous_path(reach, path);
    return reach[index_of(previous)] + path.deletions - previous.deletions;
}

/* How many lines further on the path is in the new text than in the old. */
static ptrdiff_t shift_of(struct path path)
{
    return path.edits - 2 * path.deletions;
}

/*
 * Myers' algorithm. Gives for each old line its position in the new text, or -1 if it is not there,
 * and the same for the end of the text. Past the limit of edits, no line is found. The caller
 * frees it.
 */
static ptrdiff_t *match_lines(const struct lines *old, const struct lines *new)
{
    ptrdiff_t *positions = memory_new((size_t)old->count + 1, sizeof *positions);
    for (ptrdiff_t x = 0; x <= old->count; x++) {
        positions[x] = x < old->count ? -1 : new->count;
    }
    ptrdiff_t *reach = NULL;
    size_t count = 0;
    struct path path = {0, 0};
    for (;;) {
        ptrdiff_t x = line_after_edit(reach, path);
        ptrdiff_t y = x + shift_of(path);
        while (x < old->count && y < new->count &&same_text((struct range){old, x, x + 1},
                                                            (struct range){new, y, y + 1})) {
            x++;
            y++;
        }
        *ARRAY_PUSH(reach, count) = x;
        if (x == old->count && y == new->count) {
            break;
        }
        path = path.deletions < path.edits ? (struct path){path.edits, path.deletions + 1}
                                           : (struct path){path.edits + 1, 0};
        if (path.edits > MOST_EDITS) {
            free(reach);
            return positions;
        }
    }
    for (; path.edits >= 0; path = previous_path(reach, path)) {
        for (ptrdiff_t x = line_after_edit(reach, path); x < reach[index_of(path)]; x++) {
            positions[x] = x + shift_of(path);
        }
    }
    free(reach);
    return positions;
}

/* A marker needs a line of its own, even after a last line that has no end. */
static void add_marker(const char *marker, const char *line_end, struct buffer *out)
{
    if (out->size > 0 && out->bytes[out->size - 1] != '\n') {
        buffer_add_text(out, line_end);
    }
    buffer_printf(out, "%s%s", marker, line_end);
}

static bool merge_ranges(struct range base, struct range ours, struct range theirs,
                         const char *line_end, struct buffer *out)
{
    if (same_text(base, ours)) {
        add_range(theirs, out);
        return true;
    }
    if (same_text(base, theirs) || same_text(ours, theirs)) {
        add_range(ours, out);
        return true;
    }
    add_marker("<<<<<<< ours", line_end, out);
    add_range(ours, out);
    add_marker("=======", line_end, out);
    add_range(theirs, out);
    add_marker(">>>>>>> theirs", line_end, out);
    return false;
}

bool line_merge(const char *base, const char *ours, const char *theirs, struct buffer *out)
{
    const struct lines lines[] = {split(base), split(ours), split(theirs)};
    ptrdiff_t *in_ours = match_lines(&lines[0], &lines[1]);
    ptrdiff_t *in_theirs = match_lines(&lines[0], &lines[2]);
    struct range old = {&lines[0]};
    struct range our = {&lines[1]};
    struct range their = {&lines[2]};
    const char *line_end = strstr(ours, "\r\n") ? "\r\n" : "\n";
    bool ok = true;
    /* Each line that both sides kept ends a range in which either may have made changes. */
    for (ptrdiff_t kept = 0; kept <= lines[0].count; kept++) {
        if (in_ours[kept] < 0 || in_theirs[kept] < 0) {
            continue;
        }
        old.end = kept;
        our.end = in_ours[kept];
        their.end = in_theirs[kept];
        ok = merge_ranges(old, our, their, line_end, out) && ok;
        add_range((struct range){&lines[0], kept, MIN(kept + 1, lines[0].count)}, out);
        old.first = old.end + 1;
        our.first = our.end + 1;
        their.first = their.end + 1;
    }
    free(in_ours);
    free(in_theirs);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        free(lines[i].starts);
    }
    return ok;
}

#include "syntax/data/data_patch.h"

#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "syntax/data/data_writer.h"
#include "syntax/data/lines.h"

struct span {
    const char *start;
    size_t size;
};

struct old_line {
    uint32_t start; /* the line's offset in `text` */
    bool removed;
};

struct insertion {
    uint32_t before;
    bool replaces;      /* the text replaces line `before`, so it follows other insertions there */
    size_t start, size; /* where the inserted text lies in `added` */
};

struct data_patch {
    enum encoding encoding;
    struct buffer text;
    struct old_line *lines; /* line N is at N - 1; one more marks the end */
    size_t line_count;
    struct span margin; /* the indentation of a top-level node */
    struct span step;   /* the further indentation for each level of nesting */
    struct buffer added;
    struct insertion *insertions;
    size_t insertion_count;
};

static struct line line_numbered(const struct data_patch *patch, uint32_t number)
{
    struct line line = {.next = patch->text.bytes + patch->lines[number - 1].start};
    line_next(&line);
    line.number = number;
    return line;
}

static struct span indentation_of(const struct line *line)
{
    return (struct span){line->start, (size_t)(line->text - line->start)};
}

static void detect_indentation(struct data_patch *patch, const struct data_entry *top)
{
    const struct data_entry *child = data_first(top);
    const struct line outer = line_numbered(patch, top->line);
    const struct line inner = line_numbered(patch, child ? child->line : top->line);
    const struct span whole = indentation_of(&inner);
    patch->margin = indentation_of(&outer);
    if (whole.size < patch->margin.size ||
        memcmp(whole.start, patch->margin.start, patch->margin.size) != 0) {
        patch->margin.size = 0;
    }
    patch->step = (struct span){whole.start + patch->margin.size, whole.size - patch->margin.size};
}

struct data_patch *data_patch_new(const char *bytes, size_t size, const struct data_entry *top)
{
    struct data_patch *patch = memory_new(1, sizeof *patch);
    struct error unreachable; /* these bytes have been read once already */
    patch->encoding = encoding_of(bytes, size);
    buffer_add(&patch->text, bytes, size);
    encoding_decode(&patch->text, &unreachable);
    struct line line = {.next = buffer_text(&patch->text)};
    do {
        ARRAY_PUSH(patch->lines, patch->line_count)->start =
            (uint32_t)(line.next - buffer_text(&patch->text));
    } while (line_next(&line));
    detect_indentation(patch, top);
    return patch;
}

void data_patch_free(struct data_patch *patch)
{
    buffer_clear(&patch->text);
    buffer_clear(&patch->added);
    free(patch->lines);
    free(patch->insertions);
    free(patch);
}

/* A new line ends as the one that it replaces does, or else the one above it. */
static void end_line(struct data_patch *patch, uint32_t before, bool replaces)
{
    const char *end = patch->text.bytes + patch->lines[replaces ? before : before - 1].start;
    const size_t size = end[-1] == '\n' && end[-2] == '\r' ? 2 : 1;
    buffer_add(&patch->added, end - size, size);
}

/* Notes that everything added since `start` goes before that line. */
static void add_insertion(struct data_patch *patch, uint32_t before, bool replaces, size_t start)
{
    *ARRAY_PUSH(patch->insertions, patch->insertion_count) =
        (struct insertion){before, replaces, start, patch->added.size - start};
}

static void insert_line(struct data_patch *patch, uint32_t before, bool replaces,
                        const struct line *line)
{
    const size_t start = patch->added.size;
    buffer_add(&patch->added, patch->margin.start, patch->margin.size);
    for (size_t depth = indentation_of(line).size / DATA_INDENT; depth > 0; depth--) {
        buffer_add(&patch->added, patch->step.start, patch->step.size);
    }
    buffer_add(&patch->added, line->text, line->size);
    end_line(patch, before, replaces);
    add_insertion(patch, before, replaces, start);
}

void data_patch_insert(struct data_patch *patch, uint32_t before, const char *lines, size_t size)
{
    struct line line = {.next = lines};
    while (line.next < lines + size && line_next(&line)) {
        insert_line(patch, before, false, &line);
    }
}

/* Returns where the line's value starts, or NULL if the line holds a brace instead. */
static const char *find_value_start(const struct line *line)
{
    const char *equals = memchr(line->text, '=', line->size);
    return equals ? blanks_skip(equals + 1) : NULL;
}

static void insert_value(struct data_patch *patch, uint32_t before, bool replaces,
                         const struct line *model, struct span value)
{
    const size_t start = patch->added.size;
    buffer_add(&patch->added, model->start, (size_t)(find_value_start(model) - model->start));
    buffer_add(&patch->added, value.start, value.size);
    end_line(patch, before, replaces);
    add_insertion(patch, before, replaces, start);
}

void data_patch_insert_like(struct data_patch *patch, uint32_t before,
                            const struct data_entry *model, const char *value)
{
    const struct line line = line_numbered(patch, model->line);
    insert_value(patch, before, false, &line, (struct span){value, strlen(value)});
}

void data_patch_replace_like(struct data_patch *patch, const struct data_entry *pair,
                             const struct data_entry *model, const char *value)
{
    const struct line line = line_numbered(patch, model->line);
    patch->lines[pair->line - 1].removed = true;
    insert_value(patch, pair->line, true, &line, (struct span){value, strlen(value)});
}

void data_patch_remove(struct data_patch *patch, const struct data_entry *entry, bool keep_comments)
{
    for (uint32_t number = entry->line; number <= entry->end_line; number++) {
        const struct line line = line_numbered(patch, number);
        patch->lines[number - 1].removed = !keep_comments || !line_is_blank_or_comment(&line);
    }
}

struct lines {
    struct line *items;
    size_t count;
};

static bool same_text(const struct line *a, const struct line *b)
{
    return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

static size_t key_size(const struct line *pair)
{
    return blanks_trim(pair->text, strcspn(pair->text, "="));
}

/*
 * Returns whether both lines are pairs with the same key. `any_case` is for an entry's own key, the
 * only one known to mean the same in any letter case.
 */
static bool same_key(const struct line *a, const struct line *b, bool any_case)
{
    return find_value_start(a) && find_value_start(b) && key_size(a) == key_size(b) &&
           (any_case ? strncasecmp : strncmp)(a->text, b->text, key_size(a)) == 0;
}

static void replace_line(struct data_patch *patch, const struct line *old, const struct line *line,
                         bool any_case)
{
    if (same_text(old, line)) {
        return;
    }
    patch->lines[old->number - 1].removed = true;
    if (same_key(old, line, any_case)) {
        const char *value = find_value_start(line);
        insert_value(patch, old->number, true, old,
                     (struct span){value, line->size - (size_t)(value - line->text)});
    } else {
        insert_line(patch, old->number, true, line);
    }
}

/* Equal lines at the bottom are left alone; the rest are paired from the top. */
static void replace_lines(struct data_patch *patch, struct lines old, struct lines now,
                          bool any_case)
{
    while (old.count > 1 && now.count > 1 &&
           same_text(&old.items[old.count - 1], &now.items[now.count - 1])) {
        old.count--;
        now.count--;
    }
    for (size_t i = 0; i < MAX(old.count, now.count); i++) {
        if (i >= now.count) {
            patch->lines[old.items[i].number - 1].removed = true;
        } else if (i >= old.count) {
            insert_line(patch, old.items[old.count - 1].number + 1, false, &now.items[i]);
        } else {
            replace_line(patch, &old.items[i], &now.items[i], any_case);
        }
    }
}

void data_patch_replace(struct data_patch *patch, const struct data_entry *entry, const char *lines,
                        size_t size)
{
    struct lines old = {0};
    struct lines now = {0};
    for (uint32_t number = entry->line; number <= entry->end_line; number++) {
        const struct line line = line_numbered(patch, number);
        if (!line_is_blank_or_comment(&line)) {
            *ARRAY_PUSH(old.items, old.count) = line;
        }
    }
    struct line line = {.next = lines};
    while (line.next < lines + size && line_next(&line)) {
        *ARRAY_PUSH(now.items, now.count) = line;
    }
    if (old.count > 0) {
        replace_lines(patch, old, now, entry->value != NULL);
    }
    free(old.items);
    free(now.items);
}

static int compare_insertions(const void *left, const void *right)
{
    const struct insertion *a = left;
    const struct insertion *b = right;
    if (a->before != b->before) {
        return a->before < b->before ? -1 : 1;
    }
    if (a->replaces != b->replaces) {
        return a->replaces ? 1 : -1;
    }
    return (a->start > b->start) - (a->start < b->start);
}

void data_patch_apply(struct data_patch *patch, struct buffer *out)
{
    struct buffer text = {0};
    size_t next = 0;
    if (patch->insertion_count > 1) {
        qsort(patch->insertions, patch->insertion_count, sizeof *patch->insertions,
              compare_insertions);
    }
    for (size_t i = 0; i + 1 < patch->line_count; i++) {
        for (; next < patch->insertion_count && patch->insertions[next].before == i + 1; next++) {
            const struct insertion *insertion = &patch->insertions[next];
            buffer_add(&text, patch->added.bytes + insertion->start, insertion->size);
        }
        const struct old_line *line = &patch->lines[i];
        if (!line->removed) {
            buffer_add(&text, patch->text.bytes + line->start, line[1].start - line->start);
        }
    }
    encoding_encode(buffer_text(&text), text.size, patch->encoding, out);
    buffer_clear(&text);
}

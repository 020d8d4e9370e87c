#include "merge/comments.h"

#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"

/* A comment's place is known by up to this many of the lines below it. */
enum { MOST_CONTEXT = 4 };

#define AMBIGUOUS UINT32_MAX

struct line {
    const char *start;
    size_t length; /* without its end */
    size_t end_length;
    uint64_t digest; /* indentation aside */
    bool is_comment;
    struct buffer above; /* comments to be put above it */
};

struct page {
    struct line *lines;
    size_t count;
    struct table comments; /* by digest: how often each occurs */
    uint32_t *code;        /* the indices of the lines that are neither comments nor blank */
    size_t code_count;
    struct table contexts; /* by digest_context: an index into `code` plus one, or AMBIGUOUS */
};

static uint64_t digest_context(const struct page *page, size_t first, size_t length)
{
    uint64_t digest = length;
    for (size_t i = first; i < MIN(first + length, page->code_count); i++) {
        digest = hash_number(digest ^ page->lines[page->code[i]].digest);
    }
    return digest;
}

static bool starts_comment(char first)
{
    return first == '#' || first == ';';
}

bool has_comments(const char *text)
{
    while (*text) {
        text += strspn(text, " \t\r\n");
        if (starts_comment(*text)) {
            return true;
        }
        text += strcspn(text, "\r\n");
    }
    return false;
}

static struct page page_of(const char *text)
{
    struct page page = {0};
    while (*text) {
        struct line line = {text, strcspn(text, "\r\n")};
        const size_t indent = strspn(text, " \t");
        text += line.length;
        line.end_length = text_starts_with(text, "\r\n") ? 2 : *text != '\0';
        text += line.end_length;
        line.digest = hash_bytes(0, line.start + indent, line.length - indent);
        line.is_comment = starts_comment(line.start[indent]);
        if (line.is_comment) {
            table_increment(&page.comments, line.digest);
        } else if (line.length > indent) {
            *ARRAY_PUSH(page.code, page.code_count) = (uint32_t)page.count;
        }
        *ARRAY_PUSH(page.lines, page.count) = line;
    }
    return page;
}

static void index_contexts(struct page *page)
{
    for (uint32_t i = 0; i < page->code_count; i++) {
        for (size_t length = 1; length <= MOST_CONTEXT; length++) {
            const uint64_t context = digest_context(page, i, length);
            table_set(&page->contexts, context,
                      table_get(&page->contexts, context) ? AMBIGUOUS : i + 1);
        }
    }
}

static void page_clear(struct page *page)
{
    for (size_t i = 0; i < page->count; i++) {
        buffer_clear(&page->lines[i].above);
    }
    free(page->lines);
    free(page->code);
    table_clear(&page->comments);
    table_clear(&page->contexts);
}

/* The line of `merged` that stands for their line of code number `below`, or NULL. */
static struct line *find_place(const struct page *theirs, size_t below, struct page *merged)
{
    for (size_t length = 1; length <= MOST_CONTEXT && below < theirs->code_count; length++) {
        const uint64_t context = digest_context(theirs, below, length);
        const uint32_t found = table_get(&merged->contexts, context);
        if (found != 0 && found != AMBIGUOUS &&
            table_get(&theirs->contexts, context) != AMBIGUOUS) {
            return &merged->lines[merged->code[found - 1]];
        }
    }
    return NULL;
}

static bool add_their_comments(const struct page *base, const struct page *theirs,
                               struct page *merged, struct report *report)
{
    bool changed = false;
    size_t below = 0;
    for (size_t i = 0; i < theirs->count; i++) {
        const struct line *line = &theirs->lines[i];
        below += below < theirs->code_count && theirs->code[below] < i;
        const uint32_t in_base = table_get(&base->comments, line->digest);
        const uint32_t wanted = table_get(&theirs->comments, line->digest);
        if (!line->is_comment ||
            wanted <= MAX(in_base, table_get(&merged->comments, line->digest))) {
            continue;
        }
        /* If the base has the same words elsewhere, nothing tells which of theirs is the new one.
         */
        struct line *place = in_base == 0 ? find_place(theirs, below, merged) : NULL;
        if (place) {
            buffer_add(&place->above, line->start, line->length);
            buffer_add(&place->above, merged->lines[0].start + merged->lines[0].length,
                       merged->lines[0].end_length);
            changed = true;
        } else {
            report_add(report, NOTE_WARNING, "their comment on line %zu was not brought over: %.*s",
                       i + 1, (int)line->length, line->start);
        }
    }
    return changed;
}

bool merge_comments(const char *base_text, const char *their_text, const char *merged_text,
                    struct buffer *out, struct report *report)
{
    struct page base = page_of(base_text);
    struct page theirs = page_of(their_text);
    struct page merged = page_of(merged_text);
    if (theirs.comments.count > 0) {
        index_contexts(&theirs);
        index_contexts(&merged);
    }
    bool changed = add_their_comments(&base, &theirs, &merged, report);
    for (const struct line *line = merged.lines; line < merged.lines + merged.count; line++) {
        const bool is_removed =
            line->is_comment && !table_get(&theirs.comments, line->digest) &&
            table_get(&base.comments, line->digest) >= table_get(&merged.comments, line->digest);
        buffer_add(out, line->above.bytes, line->above.size);
        buffer_add(out, line->start, is_removed ? 0 : line->length + line->end_length);
        changed = changed || is_removed;
    }
    page_clear(&base);
    page_clear(&theirs);
    page_clear(&merged);
    return changed;
}

/* What format/format.h declares for files that hold several levels. */
#include "base/memory.h"
#include "format/format.h"

void file_merge_add_conflict(struct file_merge *merge, const char *line, const char *member)
{
    struct buffer printable = {0};
    text_add_printable(&printable, line);
    *ARRAY_PUSH(merge->conflicts, merge->conflict_count) =
        (struct file_conflict){buffer_take(&printable), text_copy(member)};
}

void file_merge_clear(struct file_merge *merge)
{
    for (size_t i = 0; i < merge->conflict_count; i++) {
        free(merge->conflicts[i].line);
        free(merge->conflicts[i].member);
    }
    free(merge->conflicts);
    merge->conflicts = NULL;
    merge->conflict_count = 0;
    buffer_clear(&merge->result);
}

void file_contents_clear(struct file_contents *contents)
{
    for (size_t i = 0; i < contents->count; i++) {
        free(contents->levels[i].name);
        level_free(contents->levels[i].level);
    }
    free(contents->levels);
    buffer_clear(&contents->rest);
    *contents = (struct file_contents){0};
}

#include "format/file_merge.h"

#include "base/memory.h"
#include "base/text.h"

static char *printable(const char *text)
{
    struct buffer out = {0};
    text_add_printable(&out, text);
    return buffer_take(&out);
}

enum side file_merge_conflict(struct file_merge *merge, struct conflict_site site,
                              const char *place, const char *ours, const char *theirs)
{
    merge->conflict_count++;
    if (merge->lists_all || merge->listed < MOST_CONFLICTS_LISTED) {
        *ARRAY_PUSH(merge->conflicts, merge->listed) =
            (struct conflict){site, printable(place), {printable(ours), printable(theirs)}};
    }
    return choices_get(merge->choices, site.id);
}

enum side file_merge_member_conflict(struct file_merge *merge, const char *member,
                                     const char *place, const char *ours, const char *theirs)
{
    const size_t index = merge->listed;
    const struct conflict_site site = {.id = member ? CONFLICT_IN_MEMBER : CONFLICT_ELSEWHERE};
    const enum side side = file_merge_conflict(merge, site, place, ours, theirs);
    if (index < merge->listed) {
        merge->conflicts[index].member = text_copy(member);
    }
    return side;
}

void file_merge_clear(struct file_merge *merge)
{
    buffer_clear(&merge->result);
    conflict_list_free(merge->conflicts, merge->listed);
    merge->conflicts = NULL;
    merge->listed = 0;
    merge->conflict_count = 0;
}

/* What format/format.h declares for files that hold several levels. */
#include "base/memory.h"
#include "format/format.h"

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

#include "format/level/reading.h"

void reading_clear(struct reading *from)
{
    free(from->layer_nodes);
    table_clear(&from->lines_seen);
    buffer_clear(&from->name);
}

bool reading_progress(struct reading *from, const struct data_entry *entry)
{
    return format_progress(from->options, entry->line, from->node->end_line, from->error);
}

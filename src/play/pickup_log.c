#include "play/pickup_log.h"

#include "base/memory.h"

void pickup_log_clear(struct pickup_log *log)
{
    free(log->entries);
    table_clear(&log->index);
    *log = (struct pickup_log){0};
}

uint32_t pickup_log_add(struct pickup_log *log, uint32_t list, uint32_t thing)
{
    const uint64_t key = (uint64_t)list << 32 | thing;
    if (table_get(&log->index, key) == 0) {
        *ARRAY_PUSH(log->entries, log->count) = (struct pickup_entry){list, thing};
        table_set(&log->index, key, (uint32_t)log->count);
    }
    return table_get(&log->index, key);
}

bool pickup_log_contains(const struct pickup_log *log, uint32_t list, uint32_t thing)
{
    while (list > 0 && log->entries[list - 1].thing != thing) {
        list = log->entries[list - 1].previous;
    }
    return list > 0;
}

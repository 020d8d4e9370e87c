#include "format/tmx/ids.h"

#include <stdbool.h>

#include "base/memory.h"
#include "base/table.h"

enum { WANTS_NEW = -1 };

size_t ids_assign(int64_t *ids, size_t count, int64_t *next)
{
    const bool counted = *next > 0;
    struct table taken = {0};
    int64_t fresh = MAX(*next, 1);
    size_t refused = 0;
    for (size_t i = 0; i < count; i++) {
        if (ids[i] > 0 && ids[i] <= INT32_MAX && !table_get(&taken, (uint64_t)ids[i])) {
            table_set(&taken, (uint64_t)ids[i], 1);
            fresh = MAX(fresh, ids[i] + 1);
        } else {
            refused += ids[i] > 0;
            ids[i] = ids[i] > 0 || counted ? WANTS_NEW : 0;
        }
    }
    int64_t gap = 0;
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == WANTS_NEW && fresh < INT32_MAX) {
            ids[i] = fresh++;
        }
        /* The counter has run out, which leaves the numbers that nothing has. */
        while (ids[i] == WANTS_NEW) {
            ids[i] = table_get(&taken, (uint64_t)++gap) ? WANTS_NEW : gap;
        }
    }
    table_clear(&taken);
    *next = counted ? MIN(fresh, INT32_MAX) : 0;
    return refused;
}

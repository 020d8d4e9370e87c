#include "base/conflict.h"

#include <stdlib.h>

const char *const side_names[SIDE_COUNT] = {"ours", "theirs"};

void conflict_list_free(struct conflict *conflicts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(conflicts[i].place);
        free(conflicts[i].member);
        free(conflicts[i].sides[OURS]);
        free(conflicts[i].sides[THEIRS]);
    }
    free(conflicts);
}

void choices_set(struct choices *choices, const struct conflict_site *site, enum side side)
{
    for (uint64_t i = 0; i <= site->more_ids; i++) {
        table_set(&choices->exceptions, site->id + i, (uint32_t)side + 1);
    }
}

enum side choices_get(const struct choices *choices, uint64_t id)
{
    const uint32_t number = table_get(&choices->exceptions, id);
    return number > 0 ? (enum side)(number - 1) : choices->usual;
}

bool choices_name(const struct choices *choices, uint64_t id, enum side side)
{
    return table_get(&choices->exceptions, id) == (uint32_t)side + 1;
}

void choices_clear(struct choices *choices)
{
    table_clear(&choices->exceptions);
}

#include "model/prototype.h"

#include "base/memory.h"
#include "model/digest.h"

uint64_t prototype_key_of_tile(struct tile tile)
{
    return digest_number((uint32_t)tile.source, table_pair(tile.x, tile.y));
}

uint64_t prototype_key_of_template(const char *path)
{
    return digest_text(0, path);
}

struct prototype *prototypes_add(struct prototypes *prototypes, uint64_t key)
{
    struct prototype *added = ARRAY_PUSH(prototypes->items, prototypes->count);
    *added = (struct prototype){0};
    table_set(&prototypes->index, key, (uint32_t)prototypes->count);
    return added;
}

const struct prototype *prototypes_find(const struct prototypes *prototypes, uint64_t key)
{
    const uint32_t number = table_get(&prototypes->index, key);
    return number > 0 ? &prototypes->items[number - 1] : NULL;
}

void prototypes_clear(struct prototypes *prototypes)
{
    for (size_t i = 0; i < prototypes->count; i++) {
        free(prototypes->items[i].kind);
        value_clear(&prototypes->items[i].fields);
    }
    free(prototypes->items);
    table_clear(&prototypes->index);
    *prototypes = (struct prototypes){0};
}

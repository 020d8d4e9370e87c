#include "model/tileset.h"

#include "base/memory.h"
#include "base/text.h"

void tilesets_clear(struct tilesets *tilesets)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        free(tilesets->items[i].name);
        value_clear(&tilesets->items[i].image);
        value_clear(&tilesets->items[i].residue);
    }
    free(tilesets->items);
    *tilesets = (struct tilesets){0};
}

struct tileset *tilesets_add(struct tilesets *tilesets, int32_t source, const char *name)
{
    struct tileset *tileset = ARRAY_PUSH(tilesets->items, tilesets->count);
    tileset->source = source;
    tileset->name = text_copy(name);
    return tileset;
}

struct tileset *tilesets_add_copy(struct tilesets *tilesets, const struct tileset *tileset)
{
    struct tileset copy = *tileset;
    copy.name = text_copy(tileset->name);
    copy.image = value_copy(&tileset->image);
    copy.residue = value_copy(&tileset->residue);
    struct tileset *added = ARRAY_PUSH(tilesets->items, tilesets->count);
    *added = copy;
    return added;
}

const struct tileset *tilesets_find(const struct tilesets *tilesets, int32_t source)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        if (tilesets->items[i].source == source) {
            return &tilesets->items[i];
        }
    }
    return NULL;
}

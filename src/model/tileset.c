#include "model/tileset.h"

#include "base/memory.h"
#include "base/text.h"

const char *const alignment_names[] = {
    "unspecified", "topleft",    "top",    "topright",    "left", "center",
    "right",       "bottomleft", "bottom", "bottomright", NULL,
};

void tileset_clear(struct tileset *tileset)
{
    free(tileset->name);
    value_clear(&tileset->image);
    tile_data_table_clear(&tileset->tile_data);
    wang_sets_clear(&tileset->wang_sets);
    value_clear(&tileset->residue);
}

struct tileset tileset_copy(const struct tileset *tileset)
{
    struct tileset copy = *tileset;
    copy.name = text_copy(tileset->name);
    copy.image = value_copy(&tileset->image);
    copy.tile_data = tile_data_table_copy(&tileset->tile_data);
    copy.wang_sets = wang_sets_copy(&tileset->wang_sets);
    copy.residue = value_copy(&tileset->residue);
    return copy;
}

bool tileset_same(const struct tileset *a, const struct tileset *b)
{
    if (a->image.type == VALUE_NULL || b->image.type == VALUE_NULL) {
        return text_equal(a->name, b->name);
    }
    return value_equal(&a->image, &b->image) && a->tile_width == b->tile_width &&
           a->tile_height == b->tile_height && cell_equal(a->margin, b->margin) &&
           cell_equal(a->spacing, b->spacing);
}

void tilesets_clear(struct tilesets *tilesets)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        tileset_clear(&tilesets->items[i]);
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
    const struct tileset copy = tileset_copy(tileset);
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

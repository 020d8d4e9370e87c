#include "model/source_map.h"

#include "base/memory.h"
#include "base/text.h"

void source_map_clear(struct source_map *map)
{
    table_clear(&map->index);
    free(map->sources);
    *map = (struct source_map){0};
}

void source_map_set(struct source_map *map, int32_t old, int32_t new)
{
    *ARRAY_PUSH(map->sources, map->count) = new;
    table_set(&map->index, (uint32_t)old, (uint32_t)map->count);
}

int32_t source_map_get(const struct source_map *map, int32_t source)
{
    const uint32_t number = table_get(&map->index, (uint32_t)source);
    return number > 0 ? map->sources[number - 1] : source;
}

bool field_names_tile(const struct object *object, const struct member *field, struct tile *out)
{
    const struct field *known = schema_find(&object->kind->schema, field->key);
    return (known ? known->type == FIELD_TILE : text_equal(field->key, "tile")) &&
           tile_read(value_as_text(&field->value, ""), out);
}

void source_map_apply(const struct source_map *map, struct object *object)
{
    for (size_t i = 0; i < object->fields.count; i++) {
        struct member *field = &object->fields.members[i];
        struct tile tile;
        if (field_names_tile(object, field, &tile) &&
            source_map_get(map, tile.source) != tile.source) {
            struct buffer text = {0};
            tile.source = source_map_get(map, tile.source);
            tile_write(tile, &text);
            value_clear(&field->value);
            field->value = value_take_text(&text);
        }
    }
}

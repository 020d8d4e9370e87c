#include "model/tile_data.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

bool polygon_read(const char *text, char separator, struct polygon *out)
{
    struct point point;
    while (number_scan_real(&text, &point.x) && *text++ == ',' &&
           number_scan_real(&text, &point.y)) {
        *ARRAY_PUSH(out->points, out->count) = point;
        if (*text != separator) {
            return *text == '\0' && out->count >= 3;
        }
        text++;
    }
    return false;
}

void tile_data_table_clear(struct tile_data_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const struct tile_data *data = &table->entries[i].data;
        for (size_t j = 0; j < data->shape_count; j++) {
            free(data->shapes[j].points);
        }
        free(data->shapes);
        free(data->name);
    }
    free(table->entries);
    table_clear(&table->index);
    *table = (struct tile_data_table){0};
}

struct tile_data_table tile_data_table_copy(const struct tile_data_table *table)
{
    struct tile_data_table copy = {0};
    for (size_t i = 0; i < table->count; i++) {
        const struct tile_data *from = &table->entries[i].data;
        struct tile_data *to = tile_data_edit(&copy, table->entries[i].number);
        *to = (struct tile_data){.one_way = from->one_way, .image = from->image};
        to->name = text_copy(from->name);
        for (size_t j = 0; j < from->shape_count; j++) {
            struct polygon shape = from->shapes[j];
            shape.points = memory_copy(shape.points, shape.count * sizeof *shape.points);
            *ARRAY_PUSH(to->shapes, to->shape_count) = shape;
        }
    }
    return copy;
}

const struct tile_data *tile_data_find(const struct tile_data_table *table, uint64_t number)
{
    const uint32_t found = table_get(&table->index, number);
    return found > 0 ? &table->entries[found - 1].data : NULL;
}

struct tile_data *tile_data_edit(struct tile_data_table *table, uint64_t number)
{
    if (table_get(&table->index, number) == 0) {
        *ARRAY_PUSH(table->entries, table->count) = (struct tile_data_entry){number};
        table_set(&table->index, number, (uint32_t)table->count);
    }
    return &table->entries[table_get(&table->index, number) - 1].data;
}
